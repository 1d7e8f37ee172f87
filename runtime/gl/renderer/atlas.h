// Every texture in one array of square pages, so that a change of texture never ends a draw call.
#pragma once

#include <memory>
#include <vector>

#include "gl/core/objects.h"
#include "gl/renderer/mip_chain.h"

namespace motes::gl {

/// A rectangle of a page. Its sides are powers of two and it is aligned to them, so mips never mix two textures.
struct Cell {
  int layer = 0, x = 0, y = 0, width = 0, height = 0;
};

struct AtlasImage {
  MipChain mips;  ///< Kept, since a full atlas is packed afresh.
  Cell cell{};    ///< Set by Atlas::commit.
};

class Atlas {
 public:
  explicit Atlas(const Api& gl);

  /// The image's cell is freed some time after the last pointer to it has gone.
  std::shared_ptr<const AtlasImage> add(Image image, Content content);
  /// Uploads what has been added, which may move what was there, and binds the atlas to a unit.
  void commit(int unit);
  [[nodiscard]] int side() const { return side_; }

 private:
  /// Gives the image a free cell, if there is one.
  bool place(AtlasImage& image);
  void repack();
  void upload(const AtlasImage& image) const;

  const Api& gl_;
  Texture texture_;
  int maxSide_;
  int side_ = 0;
  std::vector<std::weak_ptr<AtlasImage>> images_;
  std::size_t committed_ = 0;
  std::vector<Cell> free_;
};

}  // namespace motes::gl
