// Textures on the server. Small ones share pages, so that sorted sprites of many materials take one draw call.
#pragma once

#include <memory>

#include "paint/server.h"
#include "render/texture_packer.h"
#include "render/texture_sheet.h"

namespace motes::godot {

struct TexturePage {
  int id = 0, width = 0, height = 0;
  WritableTexture texture{};
  std::optional<render::PagePacker> packer{};  ///< If it is shared.
  bool hasChanged = false;
};

/// A sheet's room in a page.
class StoredSheet {
 public:
  StoredSheet(std::shared_ptr<TexturePage> page, const render::SheetLayout& layout, int x, int y)
      : page_(std::move(page)), layout_(layout), place_{page_->id, page_->width, page_->height, x, y} {}
  ~StoredSheet() {
    if (page_->packer) page_->packer->remove(place_.x, place_.y);
  }
  StoredSheet(const StoredSheet&) = delete;
  StoredSheet& operator=(const StoredSheet&) = delete;

  [[nodiscard]] int page() const { return place_.page; }
  [[nodiscard]] render::TextureWords words(const render::Sampling& sampling) const {
    return render::wordsOf(layout_, place_, sampling);
  }

 private:
  std::shared_ptr<TexturePage> page_;
  render::SheetLayout layout_;
  render::SheetPlace place_;
};

/// Godot's renderers disagree on decoding sRGB, so a page is plain bytes and the shader decodes. Colour is
/// premultiplied after it is encoded, which keeps filtering from drawing a dark fringe.
class TexturePages {
 public:
  /// The sheet must have four bytes a texel.
  std::unique_ptr<StoredSheet> store(const render::TextureSheet& sheet);
  /// Sends the pages that have changed.
  void upload();
  [[nodiscard]] Rid ridOf(int page) const;

 private:
  std::shared_ptr<TexturePage> addPage(int width, int height);

  std::vector<std::weak_ptr<TexturePage>> pages_;
};

}  // namespace motes::godot
