// Colours from tools that mix them as sRGB numbers, where Motes mixes linear light.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "import/core/term.h"

namespace motes::foreign {

/// Red, green and blue in sRGB, and then alpha.
using Rgba = std::array<double, 4>;

inline constexpr Rgba kWhite{1, 1, 1, 1};

struct ColorStop {
  double at = 0;
  Rgba color = kWhite;
};

/// What a particle's alpha does to the scene behind it.
enum class AlphaUse {
  Fades,
  Ignored,
  OnlyCovers,  ///< It hides less of the scene, and adds as much light.
};

/// Red, green and blue through the sRGB curve, one way and the other.
Rgba decoded(Rgba srgb);
Rgba encoded(Rgba light);
Rgba product(const Rgba& a, const Rgba& b);
Rgba mixed(const Rgba& a, const Rgba& b, double share);
/// Between stops that are in order, mixed as sRGB numbers. With none it is white.
Rgba colorAt(const std::vector<ColorStop>& stops, double at);

/// As hex where that loses nothing.
Term colorOf(const Rgba& color);
/// A gradient over life through the stops, with more between them wherever it would visibly stray from `exact`.
Term gradientOf(const std::vector<ColorStop>& stops, const std::function<Rgba(double)>& exact);
/// The same, for stops that are mixed as sRGB numbers.
Term gradientOf(const std::vector<ColorStop>& stops);
Term steppedGradientOf(const std::vector<ColorStop>& stops);

/// The formula for the light of three sRGB numbers, which it uses three times.
Term linearOf(const Term& srgb);

}  // namespace motes::foreign
