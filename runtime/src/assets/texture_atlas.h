// Packing a model's textures into one image.
#pragma once

#include <array>
#include <span>

#include "assets/mesh_file.h"

namespace motes::assets {

/// One axis of a texture, as a part of a model uses it.
struct TextureAxis {
  Wrap wrap = Wrap::Repeat;
  double low = 0, high = 1;  ///< The coordinates in use, which may lie beyond the texture's edges.
};

struct AtlasTile {
  Image image;
  std::array<TextureAxis, 2> axes{};
};

/// Takes one of a tile's coordinates to the atlas.
struct AxisMapping {
  double scale = 1, offset = 0;

  [[nodiscard]] float operator()(float coordinate) const { return static_cast<float>(coordinate * scale + offset); }
};

struct TextureAtlas {
  Image image;
  std::vector<std::array<AxisMapping, 2>> mappings;  ///< For each tile.
};

/// This many always fit.
inline constexpr std::size_t kMaxAtlasTiles = 1024;

/// Each tile is drawn as often as its coordinates repeat it, so that no triangle has to be cut. The largest are scaled
/// down until all fit in 4,096 pixels a side.
TextureAtlas packAtlas(std::span<const AtlasTile> tiles);

}  // namespace motes::assets
