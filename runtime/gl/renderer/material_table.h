// A draw list's materials as rows of floats, which the shaders look up for each particle.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "gl/renderer/asset_cache.h"

namespace motes::gl {

class MaterialTable {
 public:
  explicit MaterialTable(const Api& gl) : gl_(gl), buffer_(gl) {}

  /// Loads what the materials need, binds the table and the atlas to their units, and adds what failed to `problems`.
  void upload(std::span<const Material* const> materials, AssetCache& assets, std::vector<Diagnostic>& problems);

 private:
  using Row = std::array<float, 4>;

  /// Where a texture is in the atlas.
  struct Slot {
    Row region;
    float layer, coarsestMip, columns, rows;
  };

  /// As shaders/particle.glsl reads it.
  struct Entry {
    Slot texture;
    Row mode, shape, surface, shading;
    std::array<Slot, 4> maps;
    std::array<Row, 2> unused;
    std::array<Color, 32> gradient;
  };
  static_assert(sizeof(Entry) == 48 * sizeof(Row));

  struct Loaded {
    std::array<const AtlasImage*, 5> images{};  ///< The texture and the four maps. A map may be null.
    bool isBroken = false;
  };

  static Loaded load(const Material& material, AssetCache& assets, std::vector<Diagnostic>& problems);
  static Slot slotOf(const AtlasImage* image, int atlasSide, int columns, int rows);
  static Entry entryOf(const Material& material, const Loaded& loaded, int atlasSide);

  const Api& gl_;
  TextureBuffer buffer_;
  std::vector<Loaded> loaded_;
  std::vector<Entry> entries_;
};

}  // namespace motes::gl
