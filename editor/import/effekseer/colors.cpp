#include "import/effekseer/colors.h"

#include <algorithm>
#include <set>

#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {
namespace {

constexpr std::array<std::string_view, 4> kChannels = {"R", "G", "B", "A"};
constexpr double kFull = 255, kFullTurnOfHue = 252;

Rgba clipped(Rgba color) {
  for (double& part : color) part = std::clamp(part, 0.0, 1.0);
  return color;
}

Rgba fromHsv(const Rgba& hsv) {
  const auto part = [&](double shift) {
    const double pure = std::clamp(std::abs(std::fmod(hsv[0] * 6 + shift, 6) - 3) - 1, 0.0, 1.0);
    return std::lerp(1, pure, hsv[1]) * hsv[2];
  };
  return {part(0), part(4), part(2), hsv[3]};
}

/// Each channel is drawn on its own.
struct RandomColor {
  RandomColor(const Node& node, Element setting, double defaultAlpha, bool inHsv)
      : isHsv(inHsv), isForWholeRun(node.drawing() == Drawing::Track) {
    for (std::size_t i = 0; i < 4; ++i) {
      const Bounds bounds = setting[kChannels[i]].bounds(i == 3 ? defaultAlpha * kFull : kFull);
      const double full = isHsv && i == 0 ? kFullTurnOfHue : kFull;
      low[i] = std::clamp(bounds.low / full, 0.0, 1.0);
      high[i] = std::clamp(bounds.high / full, 0.0, 1.0);
    }
  }

  [[nodiscard]] Rgba inRgb(const Rgba& color) const { return isHsv ? fromHsv(color) : color; }
  [[nodiscard]] bool isPlainRange() const {
    return std::equal(low.begin(), low.end() - (isForWholeRun ? 0 : 1), high.begin());
  }
  /// Only if it isPlainRange: nothing but alpha is random.
  [[nodiscard]] Term asRange() const {
    const Term from = colorOf(inRgb(low));
    return low == high ? from : Term(Value{Range{{from.value, colorOf(inRgb(high)).value}}});
  }
  [[nodiscard]] Term asNumbers() const {
    if (low == high) return constantOf(low, 4);
    return formula(isForWholeRun ? "mix({}, {}, fract(runRandom * vec4(1, 13, 169, 2197)))" : "random({}, {})",
                   {constantOf(low, 4), constantOf(high, 4)});
  }
  [[nodiscard]] Term inLight(const Term& numbers) const {
    return formula(isHsv ? "toLinear(hsv({}))" : "toLinear({})", {numbers});
  }

  bool isHsv, isForWholeRun;
  Rgba low{}, high{};
};

bool isHsv(Element setting) { return setting["ColorSpace"].whole() == 1; }

/// From a gradient over shares of the life.
Term onTimeline(Term gradient, const Timeline& timeline) {
  if (auto* curve = std::get_if<Curve>(&gradient.value.form)) {
    for (Key& key : curve->keys) key.x = timeline.at(key.x);
    curve->over = timeline.over;
  }
  return gradient;
}

Term readColorEasing(const Node& node, const std::string& role, Element easing) {
  const RandomColor start(node, easing["Start"], 1, isHsv(easing["Start"])), end(node, easing["End"], 1, start.isHsv);
  if (start.isPlainRange() && end.isPlainRange() &&
      std::equal(start.low.begin(), start.low.begin() + 3, end.low.begin())) {
    if (start.low == start.high && start.asRange().value == end.asRange().value) return start.asRange();
    const Curve fade{{easedKey(easing, 0, start.asRange()), {1, end.asRange().value}}, Over::Life, true};
    return onTimeline(Term(Value{fade}), node.timeline);
  }
  if (start.low == start.high && end.low == end.high) {
    const auto exact = [&](double share) {
      return start.inRgb(clipped(mixed(start.low, end.low, easedShare(easing, share))));
    };
    return onTimeline(gradientOf({{0, exact(0)}, {1, exact(1)}}, exact), node.timeline);
  }
  const Curve progress{{easedKey(easing, 0, 0), {1, Term(1).value}}};
  const Term share = node.draft.share(role + "Ease", onTimeline(Term(Value{progress}), node.timeline));
  return start.inLight(formula("mix({}, {}, {})", {start.asNumbers(), end.asNumbers(), share}));
}

Term readColorCurve(const Node& node, const std::string& role, Element setting) {
  const FCurve source = readFCurve(node, setting, "RGBA", kFull);
  const Term curve = source.curve(node, node.timeline), offset = source.offset();
  if (!offset.is(0))
    return formula("toLinear(clamp(({} + {}) / 255, 0, 1))", {node.draft.share(role + "Curve", curve), offset});
  const auto colorIn = [](const Value& value) {
    Rgba color = std::get<Constant>(value.form).parts;
    for (double& part : color) part = std::floor(part) / kFull;
    return clipped(color);
  };
  const auto* keyed = curve.as<Curve>();
  if (!keyed) return colorOf(colorIn(curve.value));
  const double length = keyed->keys.back().x;
  std::vector<ColorStop> stops;
  stops.reserve(keyed->keys.size());
  for (const Key& key : keyed->keys) stops.push_back({key.x / length, colorIn(key.y)});
  Term gradient = gradientOf(stops);
  if (auto* made = std::get_if<Curve>(&gradient.value.form)) {
    for (Key& key : made->keys) key.x *= length;
    made->over = keyed->over;
  }
  return gradient;
}

}  // namespace

Rgba readRgba(Element setting, const Rgba& byDefault) {
  Rgba color{};
  for (std::size_t i = 0; i < 4; ++i) color[i] = setting[kChannels[i]].number(byDefault[i] * kFull) / kFull;
  return clipped(color);
}

Term readColor(const Node& node, const std::string& role, Element setting, double defaultAlpha) {
  switch (setting["Type"].whole()) {
    case 1: {
      const RandomColor color(node, setting["Random"], defaultAlpha, isHsv(setting["Random"]));
      return color.isPlainRange() ? color.asRange() : color.inLight(color.asNumbers());
    }
    case 2: return readColorEasing(node, role, setting["Easing"]);
    case 3: return readColorCurve(node, role, setting["FCurve/FCurve"]);
    case 4: {
      std::vector<ColorStop> stops = readGradient(setting["Gradient"]).stops();
      for (ColorStop& stop : stops) stop.color = clipped(stop.color);
      return onTimeline(gradientOf(stops), node.timeline);
    }
    default: return colorOf(readRgba(setting["Fixed"], {1, 1, 1, defaultAlpha}));
  }
}

std::vector<ColorStop> Gradient::stops() const {
  Gradient sorted = *this;
  std::set<double> positions;
  for (std::vector<ColorStop>* keys : {&sorted.colors, &sorted.alphas}) {
    constexpr std::size_t kMostKeys = 8;  // Effekseer plays no more.
    keys->resize(std::min(keys->size(), kMostKeys));
    std::ranges::stable_sort(*keys, {}, &ColorStop::at);
    for (const ColorStop& key : *keys) positions.insert(key.at);
  }
  if (positions.empty()) positions.insert(0);
  std::vector<ColorStop> all;
  for (const double at : positions) {
    all.push_back({at, colorAt(sorted.colors, at)});
    all.back().color[3] = colorAt(sorted.alphas, at)[3];
  }
  return all;
}

Gradient readGradient(Element setting) {
  Gradient gradient;
  for (const Element key : setting["ColorMarkers"].children()) {
    const auto part = [&](std::string_view name) { return key[name].number() * key["Intensity"].number(1); };
    gradient.colors.push_back({key["Position"].number(), {part("ColorR"), part("ColorG"), part("ColorB"), 1}});
  }
  for (const Element key : setting["AlphaMarkers"].children())
    gradient.alphas.push_back({key["Position"].number(), {1, 1, 1, key["Alpha"].number(1)}});
  return gradient;
}

}  // namespace motes::foreign::effekseer
