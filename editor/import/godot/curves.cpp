#include "import/godot/curves.h"

#include <algorithm>

#include "import/core/text.h"

namespace motes::foreign::godot {
namespace {

constexpr std::size_t kMostPoints = 1000;

/// The Catmull-Rom spline from b to c.
double cubic(double a, double b, double c, double d, double t) {
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/// A segment whose tangents both lie along it needs none.
void straighten(std::vector<Key>& keys) {
  std::vector<bool> straight(keys.size(), true);
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
    const double width = keys[i + 1].x - keys[i].x, rise = *Term(keys[i + 1].y).number() - *Term(keys[i].y).number();
    straight[i] =
        std::abs(keys[i].tangents->out * width - rise) + std::abs(keys[i + 1].tangents->in * width - rise) < 1e-4;
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (straight[i] && (i == 0 || straight[i - 1])) keys[i] = {keys[i].x, keys[i].y};
  }
}

}  // namespace

bool isLost(const Object& resource, const EmitterDraft& draft) {
  if (!resource.isUnreadFile()) return false;
  draft.lose("the " + resource.type + ' ' + inQuotes(resource.path) + " (" +
             (resource.problem.empty() ? "only a .tres can be read" : resource.problem) + ')');
  return true;
}

std::optional<Term> curveOf(const Object& resource, const EmitterDraft& draft) {
  const Object curve = resource.type == "CurveTexture"      ? resource.resource("curve")
                       : resource.type == "CurveXYZTexture" ? resource.resource("curve_x")
                                                            : resource;
  if (!curve || isLost(curve, draft)) return std::nullopt;
  if (curve.type != "Curve") {
    draft.lose("a " + curve.type + " in place of a curve");
    return std::nullopt;
  }
  const Variant* data = curve.find("_data");
  // A CPU node, which takes a curve with no texture round it, fills in an empty one.
  if (!data) return resource.type == "Curve" ? 1 : 0;
  if (data->items.size() % 5 != 0 || data->items.size() > 5 * kMostPoints) {
    throw ImportError("a Curve must have five entries for each of at most 1,000 points", data->line);
  }
  std::vector<Key> keys;
  for (std::size_t i = 0; i < data->items.size(); i += 5) {
    const std::vector<double>& point = data->items[i].numbers;
    if (point.size() < 2) throw ImportError("a Curve's point must start with a Vector2", data->line);
    const Tangents slopes{rounded(data->items[i + 1].number), rounded(data->items[i + 2].number)};
    keys.push_back({rounded(point[0]), Term(rounded(point[1])).value, Ease::Smooth, slopes});
  }
  std::ranges::stable_sort(keys, {}, &Key::x);
  straighten(keys);
  return foreign::curveOf(std::move(keys));
}

std::optional<std::array<Term, 3>> curvesOf(const Object& resource, double absent, const EmitterDraft& draft) {
  if (resource.type == "CurveXYZTexture") {
    const auto channel = [&](const char* key) { return curveOf(resource.resource(key), draft).value_or(absent); };
    return std::array{channel("curve_x"), channel("curve_y"), channel("curve_z")};
  }
  const std::optional<Term> curve = curveOf(resource, draft);
  if (!curve) return std::nullopt;
  const Term others = resource.flag("texture_mode") ? 0 : *curve;
  return std::array{*curve, others, others};
}

Gradient::Gradient(const Object& resource)
    : mode_(static_cast<Mode>(resource.whole("interpolation_mode"))),
      space_(static_cast<Space>(resource.whole("interpolation_color_space"))) {
  std::vector<double> offsets = resource.find("offsets") ? resource.numbers("offsets") : std::vector{0.0, 1.0};
  const std::vector<double> parts =
      resource.find("colors") ? resource.numbers("colors") : std::vector{0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0};
  // Godot sets the colours last, and their count wins.
  if (resource.find("colors")) offsets.resize(parts.size() / 4);
  if (offsets.size() > kMostPoints) throw ImportError("a Gradient has more than the limit of 1,000 stops");
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    stops_.push_back({offsets[i], {0, 0, 0, 1}});
    if (4 * i < parts.size()) std::copy_n(&parts[4 * i], 4, stops_.back().color.begin());
  }
  if (stops_.empty()) stops_.push_back({0, {0, 0, 0, 1}});
  std::ranges::stable_sort(stops_, {}, &ColorStop::at);
}

// Oklab is a straight function of the cube roots of the cone responses, so mixing those is mixing in Oklab.
Rgba Gradient::intoSpace(const Rgba& color) const {
  if (space_ == Space::Srgb) return color;
  const Rgba light = decoded(color);
  if (space_ != Space::Oklab) return light;
  const Vector rgb{light[0], light[1], light[2]};
  return {std::cbrt(dot(rgb, Vector{0.4122214708, 0.5363325363, 0.0514459929})),
          std::cbrt(dot(rgb, Vector{0.2119034982, 0.6806995451, 0.1073969566})),
          std::cbrt(dot(rgb, Vector{0.0883024619, 0.2817188376, 0.6299787005})), color[3]};
}

Rgba Gradient::outOfSpace(Rgba color) const {
  if (space_ == Space::Srgb) return color;
  if (space_ == Space::Oklab) {
    const Vector roots{color[0], color[1], color[2]}, cones = roots * roots * roots;
    color = {dot(cones, Vector{4.0767416621, -3.3077115913, 0.2309699292}),
             dot(cones, Vector{-1.2684380046, 2.6097574011, -0.3413193965}),
             dot(cones, Vector{-0.0041960863, -0.7034186147, 1.7076147010}), color[3]};
  }
  return encoded(color);
}

Rgba Gradient::at(double offset) const {
  const std::ptrdiff_t next = std::ranges::upper_bound(stops_, offset, {}, &ColorStop::at) - stops_.begin();
  const auto stop = [&](std::ptrdiff_t index) {
    return stops_[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(stops_) - 1)];
  };
  if (next == 0 || next == std::ssize(stops_) || mode_ == Mode::Stepped) return stop(next - 1).color;
  const double share = (offset - stop(next - 1).at) / (stop(next).at - stop(next - 1).at);
  const Rgba from = intoSpace(stop(next - 1).color), to = intoSpace(stop(next).color);
  Rgba color = mixed(from, to, share);
  if (mode_ == Mode::Cubic) {
    const Rgba before = intoSpace(stop(next - 2).color), after = intoSpace(stop(next + 1).color);
    for (std::size_t part = 0; part < 4; ++part)
      color[part] = cubic(before[part], from[part], to[part], after[part], share);
  }
  return outOfSpace(color);
}

Term Gradient::overLife(const Recolor& recolor) const {
  std::vector<ColorStop> stops = stops_;
  for (ColorStop& stop : stops) stop.color = recolor(stop.color);
  if (mode_ == Mode::Stepped) return steppedGradientOf(stops);
  return gradientOf(stops, [&](double offset) { return recolor(at(offset)); });
}

Term rampOf(const Object& resource, const Recolor& recolor, const EmitterDraft& draft) {
  const bool isTexture = resource.type.starts_with("GradientTexture");
  const Object gradient = isTexture ? resource.resource("gradient") : resource;
  if (!gradient || isLost(gradient, draft)) return colorOf(recolor(kWhite));
  if (gradient.type != "Gradient") {
    draft.lose("a " + gradient.type + " in place of a gradient");
    return colorOf(recolor(kWhite));
  }
  if (resource.find("fill") || resource.find("fill_from") || resource.find("fill_to")) {
    draft.lose("the fill of a GradientTexture2D that is used as a ramp");
  }
  const bool holdsBytes = isTexture && !resource.flag("use_hdr");
  return Gradient(gradient).overLife([&](Rgba color) {
    for (double& part : color) part = holdsBytes ? std::clamp(part, 0.0, 1.0) : part;
    return recolor(color);
  });
}

}  // namespace motes::foreign::godot
