// How a material asks for a texture, and the numbers by which a shader finds it: see shaders/sheets.glsl.
#pragma once

#include <array>
#include <compare>

namespace motes::render {

/// The ways of reading a texture that change what is stored for it.
struct TextureUse {
  bool isData = false;     ///< A normal map or the like: a shader reads back just the numbers that the file holds.
  bool pixelated = false;  ///< The nearest texel, at any size.
  bool cutsOut = false;    ///< Its alpha is tested against a half, and must cover as much from afar as from near.
  int columns = 1, rows = 1;

  friend auto operator<=>(const TextureUse&, const TextureUse&) = default;
};

struct Sampling : TextureUse {
  bool repeats = false;  ///< Beyond the edges of a frame. Otherwise the edge goes on.
};

/// Rows of a material table, in the order of the GLSL struct of this name.
using TextureDescriptor = std::array<std::array<float, 4>, 3>;

}  // namespace motes::render
