#include "model/color.h"

#include <algorithm>
#include <charconv>

namespace motes {
namespace {

double power(double base, int exponent) {
  double result = 1;
  for (int i = 0; i < exponent; ++i) result *= base;
  return result;
}

// Not std::pow, whose last bit differs between platforms. From above, Newton's method falls until it arrives.
double root(double value, int degree) {
  double guess = std::max(value, 1.0);
  while (true) {
    const double next = ((degree - 1) * guess + value / power(guess, degree - 1)) / degree;
    if (!(next < guess)) return guess;
    guess = next;
  }
}

}  // namespace

double linearFromSrgb(double encoded) {
  if (encoded <= 0.04045) return encoded / 12.92;
  if (encoded == 1) return 1;
  const double squared = power((encoded + 0.055) / 1.055, 2);
  return squared * root(squared, 5);
}

double srgbFromLinear(double linear) {
  if (linear <= 0.0031308) return linear * 12.92;
  if (linear == 1) return 1;
  return 1.055 * power(root(linear, 12), 5) - 0.055;
}

std::optional<std::array<double, 4>> colorFromHex(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
  std::array<double, 4> parts{1, 1, 1, 1};
  for (std::size_t i = 0; i < text.size() / 2; ++i) {
    const char* digits = text.data() + 1 + 2 * i;
    unsigned byte = 0;
    if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) return std::nullopt;
    parts[i] = i < 3 ? linearFromSrgb(byte / 255.0) : byte / 255.0;
  }
  return parts;
}

std::string hexFromColor(const std::array<double, 4>& linear) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text = "#";
  for (std::size_t i = 0; i < 4; ++i) {
    const double part = linear[i] > 0 ? std::min(linear[i], 1.0) : 0;
    const auto byte = static_cast<std::size_t>((i < 3 ? srgbFromLinear(part) : part) * 510 + 1) / 2;
    if (i < 3 || byte < 255) text += {kDigits[byte / 16], kDigits[byte % 16]};
  }
  return text;
}

}  // namespace motes
