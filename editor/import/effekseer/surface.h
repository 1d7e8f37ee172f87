// What a node's renderer does to a pixel.
#pragma once

#include <optional>

#include "import/effekseer/node.h"

namespace motes::foreign::effekseer {

/// `shading` multiplies the colour of each pixel, in sRGB numbers.
void addSurface(const Node& node, Block& renderer, const std::optional<Term>& shading = {});

/// The path is relative to the file `from`. None if it is empty and, with a warning, if the picture can't be read.
std::optional<Texture> loadTexture(Source& source, const std::string& path, const std::string& from);

/// What a texture's coordinates and custom data go by. All the points of a strip share one clock.
Timeline surfaceTimeline(const Node& node);

/// The part of a texture that is shown, in shares of its size.
struct UvRect {
  Term scale = pairOf(1, 1), offset = pairOf(0, 0), scroll = pairOf(0, 0);

  /// A pixel's coordinates, as a formula.
  [[nodiscard]] Term coordinates(const Node& node) const;
};
/// `settings` holds `UV`, `UVFixed` and the rest.
UvRect readUv(const Node& node, Element settings, const std::optional<Texture>& texture);

/// Adds a texture that formulas can `sample`, as the file's own numbers, and gives its name.
std::string addNamedTexture(Block& renderer, const std::string& name, const std::string& asset, bool clamps,
                            bool pixelated = false);

/// Gives the pixel in sRGB numbers. None, with a warning, if the node's .efkmat can't be used.
struct MaterialPixel {
  Term color;
  bool isOpaque = false;  ///< Its alpha is only ever 0 or 1.
};
std::optional<MaterialPixel> applyMaterial(const Node& node, Block& renderer);

}  // namespace motes::foreign::effekseer
