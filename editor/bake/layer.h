// A frame stored as its effect on any background, and the conversion of that to 8-bit pixels.
#pragma once

#include <array>
#include <vector>

#include "bake/settings.h"
#include "stage/headless.h"

namespace motes::bake {

using Rgb = std::array<float, 3>;

/// A background b becomes `light` + `through` · b.
struct Texel {
  Rgb light{};
  float through = 1;
};

/// From the top row down.
struct Layer {
  int width = 0, height = 0;
  Space space = Space::Linear;
  std::vector<Texel> texels{};
};

/// The sRGB transfer function, fast enough for every pixel.
float toLinear(float encoded);
float toEncoded(float linear);

/// The one share of the background that best explains what a pixel shows over black and over white. A channel at
/// `ceiling` has clipped, so it allows any share above some least one. If all have, it is the nearest to `guess`.
float fitThrough(const Rgb& overBlack, const Rgb& overWhite, float ceiling, float guess);

/// Moves `layer` towards `other`, which has the same size and space.
void mix(Layer& layer, const Layer& other, float share);
/// Fades each edge into `outside`, over that share of the shorter side.
void feather(Layer& layer, float share, const Texel& outside);
/// Changes the blending space. The result over black stays the same, and that over white as near as it can.
void convert(Layer& layer, Space space);

/// With straight alpha, light that adds to the background has to hide some of it, and clear pixels take the colour of
/// their neighbours, so that filtering makes no dark fringe.
stage::Picture toPicture(const Layer& layer, Alpha alpha);
/// Lays a picture over an opaque one of the same size, as an engine would.
void layOver(stage::Picture& background, const stage::Picture& picture, Alpha alpha, Space space);

}  // namespace motes::bake
