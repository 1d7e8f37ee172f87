// Colours as files and colour pickers spell them. The arithmetic gives the same bits on every platform.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace motes {

/// The sRGB transfer function, on a scale of 0 to 1. Both continue past 1.
double linearFromSrgb(double encoded);
double srgbFromLinear(double linear);

/// "#rrggbb" or "#rrggbbaa", in any letter case, to linear parts and alpha.
std::optional<std::array<double, 4>> colorFromHex(std::string_view text);
/// The nearest hex colour, in lower case, and with no alpha if it is opaque.
std::string hexFromColor(const std::array<double, 4>& linear);

}  // namespace motes
