// Building mipmaps. Colour is sRGB, and is premultiplied and averaged in linear light; data is plain numbers.
#pragma once

#include <span>

#include "assets/builtin/canvas.h"

namespace motes::render {

using assets::blankImage;

/// So that filtering draws no dark fringe.
void premultiply(Image& image);

/// An odd side is rounded up.
Image halve(const Image& image, bool isData);

/// Scales the alpha of each frame in each smaller level, so that as much of it is over a half as in the first.
/// Averaging alone wipes out whatever is thinner than a texel.
void keepCoverage(std::span<Image> levels, int columns, int rows);

}  // namespace motes::render
