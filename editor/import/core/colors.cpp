#include "import/core/colors.h"

#include <algorithm>

#include "authoring/model.h"

namespace motes::foreign {
namespace {

/// Four levels in 255. Any closer takes more keys than are pleasant to edit.
constexpr double kTolerance = 4 / 255.0;
constexpr int kMostHalvings = 5;

bool strays(const ColorStop& from, const ColorStop& to, const std::function<Rgba(double)>& exact) {
  // The briefer an error, the less it shows.
  const double tolerance = kTolerance * std::max(1.0, 0.2 / (to.at - from.at));
  const auto light = [](double part) { return linearFromSrgb(std::max(part, 0.0)); };
  for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    const Rgba wanted = exact(std::lerp(from.at, to.at, share));
    if (std::abs(std::lerp(from.color[3], to.color[3], share) - wanted[3]) > tolerance) return true;
    // An error in a dark channel shows less beside a bright channel.
    const double brightest = std::max({wanted[0], wanted[1], wanted[2]}), glare = light(brightest) / 10;
    for (std::size_t part = 0; part < 3; ++part) {
      const double got = std::lerp(light(from.color[part]), light(to.color[part]), share);
      const double error = srgbFromLinear(got + glare) - srgbFromLinear(light(wanted[part]) + glare);
      if (std::abs(error) > tolerance * std::max(brightest, 1.0)) return true;
    }
  }
  return false;
}

void addBetween(std::vector<Key>& keys, const ColorStop& from, const ColorStop& to,
                const std::function<Rgba(double)>& exact, int halvings) {
  if (halvings == 0 || to.at - from.at < 0.01 || !strays(from, to, exact)) return;
  const double at = (from.at + to.at) / 2;
  ColorStop middle{at, exact(at)};
  for (double& part : middle.color) part = std::round(part * 255) / 255;
  addBetween(keys, from, middle, exact, halvings - 1);
  keys.push_back({at, colorOf(middle.color).value});
  addBetween(keys, middle, to, exact, halvings - 1);
}

Term asGradient(std::vector<Key> keys) {
  if (keys.empty()) return colorOf(kWhite);
  Term result = curveOf(std::move(keys));
  if (auto* curve = std::get_if<Curve>(&result.value.form)) curve->gradient = true;
  return result;
}

}  // namespace

Rgba decoded(Rgba srgb) {
  for (std::size_t part = 0; part < 3; ++part) srgb[part] = linearFromSrgb(std::max(srgb[part], 0.0));
  return srgb;
}

Rgba encoded(Rgba light) {
  for (std::size_t part = 0; part < 3; ++part) light[part] = srgbFromLinear(std::max(light[part], 0.0));
  return light;
}

Rgba product(const Rgba& a, const Rgba& b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]}; }

Rgba mixed(const Rgba& a, const Rgba& b, double share) {
  Rgba result{};
  for (std::size_t part = 0; part < 4; ++part) result[part] = std::lerp(a[part], b[part], share);
  return result;
}

Rgba colorAt(const std::vector<ColorStop>& stops, double at) {
  if (stops.empty()) return kWhite;
  const auto next = std::ranges::upper_bound(stops, at, {}, &ColorStop::at);
  if (next == stops.begin() || next == stops.end()) return (next == stops.end() ? stops.back() : stops.front()).color;
  return mixed(next[-1].color, next->color, (at - next[-1].at) / (next->at - next[-1].at));
}

Term colorOf(const Rgba& color) {
  const bool hex = std::ranges::all_of(color, [](double part) {
    return part >= 0 && part <= 1 && std::abs(part * 255 - std::round(part * 255)) < 0.02;
  });
  Constant constant{.width = 4, .hex = hex};
  for (std::size_t part = 0; part < 4; ++part) {
    const double level = hex ? std::round(color[part] * 255) / 255 : std::clamp(color[part], 0.0, 100.0);
    constant.parts[part] = part == 3 ? level : linearFromSrgb(level);
  }
  return Term(Value{constant});
}

Term gradientOf(const std::vector<ColorStop>& stops, const std::function<Rgba(double)>& exact) {
  // Many stops are close enough as they are.
  const int halvings = stops.size() > 64 ? 0 : kMostHalvings;
  std::vector<Key> keys;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    if (i > 0) addBetween(keys, stops[i - 1], stops[i], exact, halvings);
    keys.push_back({stops[i].at, colorOf(stops[i].color).value});
  }
  return asGradient(std::move(keys));
}

Term gradientOf(const std::vector<ColorStop>& stops) {
  return gradientOf(stops, [&](double at) { return colorAt(stops, at); });
}

Term steppedGradientOf(const std::vector<ColorStop>& stops) {
  std::vector<Key> keys;
  keys.reserve(stops.size());
  for (const ColorStop& stop : stops) keys.push_back({stop.at, colorOf(stop.color).value, Ease::Step});
  return asGradient(std::move(keys));
}

Term linearOf(const Term& srgb) {
  return formula("{} < 0.04045 ? {} / 12.92 : pow(({} + 0.055) / 1.055, 2.4)", {srgb, srgb, srgb});
}

}  // namespace motes::foreign
