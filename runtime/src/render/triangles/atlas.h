// The one texture that triangles use: pictures that are baked as they are needed, until it is full and starts over.
#pragma once

#include <vector>

#include "motes/triangles.h"
#include "render/triangles/recipe.h"
#include "render/triangles/response.h"

namespace motes::render {

/// One encoding of a picture.
struct Tile {
  static constexpr int kThumbnailSide = 16;

  /// Of the top left corner, in the atlas's coordinates. 0 until it has been baked.
  Vec2 corner{};
  glm::vec4 mean{};
  std::uint32_t thumbnail = 0;  ///< Its first texel among Atlas::thumbnails.
};

/// A material at one size, with one set of a particle's values.
struct Picture {
  /// For a host with no premultiplied blending, one more tile holds the alpha, and the others have none.
  static constexpr int kAlphaTile = kResponses;

  std::uint64_t key = 0;
  int width = 0, height = 0;
  int thumbnailWidth = 0, thumbnailHeight = 0;
  Vec2 size{};  ///< In the atlas's coordinates.
  PictureSummary summary{};
  std::array<Tile, kResponses + 1> tiles{};
};

class Atlas {
 public:
  Atlas(int side, bool premultiplied);

  /// It is valid until the next call. `tile` then gives its tiles.
  const Picture& picture(const Recipe& recipe, PixelInputs& particle, Vec2 pixels, MaterialBaker& baker);
  /// For the same recipe and particle. If there is no room, the tile means nothing and the atlas is full.
  const Tile& tile(int index, const Recipe& recipe, const PixelInputs& particle, MaterialBaker& baker) {
    Tile& found = pictures_[current_].tiles[index];
    if (found.corner.x == 0) bakeTile(index, recipe, particle, baker);
    return found;
  }
  /// Coordinates at which it is opaque white.
  [[nodiscard]] Vec2 white() const { return {2.F / static_cast<float>(side_), 2.F / static_cast<float>(side_)}; }
  [[nodiscard]] const Rgba8* thumbnail(const Tile& tile) const { return &thumbnails_[tile.thumbnail]; }

  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] bool isFull() const { return isFull_; }
  [[nodiscard]] float usedShare() const { return static_cast<float>(bottom_) / static_cast<float>(side_); }
  void clear();
  /// What has been baked since the last call. It is valid until the next.
  std::span<const AtlasUpdate> takeUpdates() {
    taken_.swap(updates_);
    updates_.clear();
    return taken_;
  }

  float sharpness = 1;   ///< Multiplies the sizes at which pictures are baked.
  float smoothness = 1;  ///< Multiplies the number of pictures of what changes.

 private:
  /// A row of tiles of one height.
  struct Shelf {
    int top, height, used;
  };

  /// Null if there is no room.
  Rgba8* place(int width, int height);
  void bakeTexels(const Recipe& recipe, const PixelInputs& particle, MaterialBaker& baker);
  void bakeTile(int index, const Recipe& recipe, const PixelInputs& particle, MaterialBaker& baker);
  void makeThumbnail(const Picture& picture, const Rgba8* texels, Tile& tile);

  int side_;
  bool premultiplied_;
  std::vector<Rgba8> texels_, thumbnails_;
  std::vector<Shelf> shelves_;
  int bottom_ = 0;
  bool isFull_ = false;
  std::vector<AtlasUpdate> updates_, taken_;

  std::vector<Picture> pictures_;
  std::vector<std::uint32_t> slots_;  ///< A hash table of one more than each picture's index.
  std::uint32_t current_ = 0;
  std::vector<glm::vec4> baked_;  ///< The texels of the picture whose key is `bakedKey_`.
  std::uint64_t bakedKey_ = 0;
};

}  // namespace motes::render
