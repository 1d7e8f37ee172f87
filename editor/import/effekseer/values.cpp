#include "import/effekseer/values.h"

#include <algorithm>

namespace motes::foreign::effekseer {
namespace {

constexpr std::array<std::string_view, 4> kAxes = {"X", "Y", "Z", "W"};
constexpr int kBySpeeds = 0, kLinear = 1;

Element partOf(Element setting, int width, int part) { return width == 1 ? setting : setting[kAxes[part]]; }

Term joined(const std::array<Term, 4>& parts, int width) {
  Parts numbers{};
  bool isConstant = true;
  for (int i = 0; i < width; ++i) {
    isConstant = isConstant && parts[i].number();
    numbers[i] = parts[i].number().value_or(0);
  }
  if (isConstant) return constantOf(numbers, width);
  if (width == 1) return parts[0];
  if (width == 2) return formula("vec2({}, {})", {parts[0], parts[1]});
  return width == 3 ? formula("vec3({}, {}, {})", {parts[0], parts[1], parts[2]})
                    : formula("vec4({}, {}, {}, {})", {parts[0], parts[1], parts[2], parts[3]});
}

/// The two ends of a random setting.
std::pair<Term, Term> endsOf(const Node& node, Element setting, int width, const Parts& byDefault) {
  Parts low{}, high{};
  for (int i = 0; i < width; ++i) {
    const Bounds bounds = partOf(setting, width, i).bounds(byDefault[i]);
    std::tie(low[i], high[i]) = std::pair(bounds.low, bounds.high);
  }
  return {joined(applyEquation(node, setting["DynamicEquationMin"], low), width),
          joined(applyEquation(node, setting["DynamicEquationMax"], high), width)};
}

Tangents speedsOf(Element setting) {
  const auto slope = [&](std::string_view name) {
    return std::tan(glm::radians(45 + std::clamp(setting[name].number(), -30.0, 30.0)));
  };
  return {slope("StartSpeed"), slope("EndSpeed")};
}

double bounceOut(double t) {
  if (t < 4 / 11.0) return std::pow(t * 11 / 4, 2);
  const double half = t < 8 / 11.0 ? 2 / 11.0 : t < 10 / 11.0 ? 1 / 11.0 : 0.5 / 11;
  const double middle = t < 8 / 11.0 ? 6 / 11.0 : t < 10 / 11.0 ? 9 / 11.0 : 10.5 / 11;
  return 1 + 8 * (std::pow(t - middle, 2) - half * half);
}

/// A named easing, from 0 to 1, as cubics. Its tens are its family, and its units say in, out or both.
std::vector<Key> namedEasing(int type) {
  const int family = type / 10, ends = type % 10;
  if (family < 1 || family > 6 || ends > 2) return {{0, Term(0).value}, {1, Term(1).value}};
  const auto in = [&](double t) {
    return family == 6 ? 1 - bounceOut(1 - t) : family == 5 ? (2.8 * t - 1.8) * t * t : std::pow(t, family + 1);
  };
  const auto share = [&](double t) {
    if (ends < 2) return ends == 0 ? in(t) : 1 - in(1 - t);
    return t <= 0.5 ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
  };
  // Between these, the easing in is a cubic or very near one.
  std::vector<double> joints{0, 1};
  if (family == 3 || family == 4) joints = {0, 0.4, 0.7, 1};
  if (family == 6) joints = {0, 0.5 / 11, 1 / 11.0, 2 / 11.0, 3 / 11.0, 5 / 11.0, 7 / 11.0, 1};
  std::vector<double> xs;
  for (const double joint : joints) {
    if (ends != 1) xs.push_back(ends == 0 ? joint : joint / 2);
    if (ends != 0 && (ends == 1 || joint < 1)) xs.push_back(ends == 1 ? 1 - joint : 1 - joint / 2);
  }
  std::ranges::sort(xs);
  std::vector<Key> keys;
  for (std::size_t i = 0; i + 1 < xs.size(); ++i) {
    constexpr double kStep = 1e-7;
    const double from = xs[i], to = xs[i + 1], slope = (share(to) - share(from)) / (to - from);
    const auto speed = [&](double x) { return std::round((share(x + kStep) - share(x)) / kStep / slope * 1e4) / 1e4; };
    keys.push_back({from, Term(share(from)).value, Ease::Cubic, Tangents{speed(from), speed(to - kStep)}});
  }
  keys.push_back({1, Term(1).value});
  return keys;
}

std::vector<Key> progressKeys(Element setting, int type) {
  return type == kBySpeeds ? std::vector{easedKey(setting, 0, 0), Key{1, Term(1).value}} : namedEasing(type);
}

Term alongLife(std::vector<Key> keys, const Timeline& timeline) {
  for (Key& key : keys) key.x = timeline.at(key.x);
  return Term(Value{Curve{std::move(keys), timeline.over}});
}

/// A natural spline through three points, which passes the middle one in proportion to the distances.
Term throughMiddle(const Node& node, const std::string& role, const std::array<Term, 3>& points, const Term& progress) {
  const auto share = [&](const char* name, const Term& term) { return node.draft.share(role + name, term); };
  const Term start = share("Start", points[0]), middle = share("Middle", points[1]), end = share("End", points[2]);
  const Term split = share("Split", formula("clamp(distance({}, {}) / max(distance({}, {}) + distance({}, {}), 1e-6), "
                                            "0.0001, 0.9999)",
                                            {start, middle, start, middle, middle, end}));
  // From 0 at either end to 1 at the middle.
  const Term near = share("Near", formula("max({} < {} ? {} / {} : (1 - {}) / (1 - {}), 0)",
                                          {progress, split, progress, split, progress, split}));
  return formula("mix({} < {} ? {} : {}, {}, {}) + ({} - 2 * {} + {}) * ({} * {} - 1) * {} / 4",
                 {progress, split, start, end, middle, near, start, middle, end, near, near, near});
}

/// Axes in one random group share a draw.
Term readGrouped(const Node& node, const std::string& role, Element setting, Element point, const Parts& byDefault) {
  const auto [low, high] = endsOf(node, point, 3, byDefault);
  if (low.value == high.value) return low;
  std::string swizzle;
  std::vector<int> groups;
  for (int i = 0; i < 3; ++i) {
    groups.push_back(setting["RandomGroup" + std::string(kAxes[i])].whole(i));
    swizzle += "xyz"[std::ranges::find(groups, groups.back()) - groups.begin()];
  }
  const Term draw = node.draft.share(role + "Draw", between(Vector(0), kOnes));
  return formula("mix({}, {}, {}." + swizzle + ')', {low, high, draw});
}

}  // namespace

Term constantOf(const Parts& parts, int width) {
  Constant constant{.width = width};
  std::copy_n(parts.begin(), width, constant.parts.begin());
  return Term(Value{constant});
}

Term rangeOf(const Parts& low, const Parts& high, int width) {
  const Term from = constantOf(low, width), to = constantOf(high, width);
  return from.value == to.value ? from : Term(Value{Range{{from.value, to.value}}});
}

Term spellable(const Node& node, const std::string& role, const Term& term) {
  return term.hasCurve() ? node.draft.share(role, term) : term;
}

Term readRandom(const Node& node, Element setting, int width, const Parts& byDefault) {
  const auto [low, high] = endsOf(node, setting, width, byDefault);
  return low.value == high.value ? low : Term(Value{Range{{low.value, high.value}}});
}

Term readFixed(const Node& node, Element setting, int width, const Parts& byDefault) {
  Parts parts{};
  for (int i = 0; i < width; ++i) parts[i] = partOf(setting, width, i).number(byDefault[i]);
  return joined(applyEquation(node, setting["DynamicEquation"], parts), width);
}

bool hasEquation(Element setting) {
  return std::ranges::any_of(setting.children(), [](Element child) {
    return child.name().starts_with("DynamicEquation") && child.whole(-1) >= 0;
  });
}

Key easedKey(Element setting, double x, const Term& y) {
  if (setting["StartSpeed"].number() == 0 && setting["EndSpeed"].number() == 0) return {x, y.value};
  const auto brief = [](double speed) { return std::round(speed * 1e4) / 1e4; };
  return {x, y.value, Ease::Cubic, Tangents{brief(speedsOf(setting).in), brief(speedsOf(setting).out)}};
}

double easedShare(Element setting, double share) { return evaluateCurve(progressKeys(setting, kBySpeeds), share); }

Term readEasing(const Node& node, const Timeline& timeline, const std::string& role, Element setting, int width,
                const Parts& byDefault) {
  const auto point = [&](const std::string& name) {
    return width == 3 && setting["IsRandomGroupEnabled"].flag()
               ? readGrouped(node, role + name, setting, setting[name], byDefault)
               : readRandom(node, setting[name], width, byDefault);
  };
  Term start = point("Start"), end = point("End");
  const bool hasMiddle = setting["IsMiddleEnabled"].flag();
  if (!hasMiddle && start.as<Constant>() && start.value == end.value) return start;

  std::array<int, 3> types{};
  for (int i = 0; i < 3; ++i) {
    types[i] = setting["IsIndividualTypeEnabled"].flag()
                   ? setting[width == 1 ? "Type_A" : "Type" + std::string(kAxes[i])].whole(kLinear)
                   : setting["Type"].whole(kBySpeeds);
  }
  const bool isAlike = types[0] == types[1] && types[0] == types[2];
  std::vector<Key> keys = progressKeys(setting, types[0]);
  if (isAlike && !hasMiddle && (keys.size() == 2 || (start.as<Constant>() && end.as<Constant>()))) {
    for (Key& key : keys) {
      const double share = Term(key.y).number().value_or(0);
      key.y = (key.x == 0 ? start : key.x == 1 ? end : start + (end - start) * share).value;
    }
    return alongLife(std::move(keys), timeline);
  }
  const auto progressOf = [&](int axis) {
    return node.draft.share(role + "Ease", alongLife(progressKeys(setting, types[axis]), timeline));
  };
  const Term progress =
      isAlike || width < 3
          ? progressOf(0)
          : node.draft.share(role + "Ease", formula("vec3({}, {}, {})", {progressOf(0), progressOf(1), progressOf(2)}));
  if (hasMiddle) return throughMiddle(node, role, {start, point("Middle"), end}, progress);
  return formula("mix({}, {}, {})", {start, end, progress});
}

Term motionOf(const Node& node, const std::string& role, const Term& start, const Term& perFrame, const Term& gain) {
  const Term velocity = perFrame * kRate, half = gain * (kRate * kRate / 2);
  const auto named = [&](const char* name, const Term& term) { return node.draft.share(role + name, term); };
  if (velocity.is(0) && half.is(0)) return start;
  const Term age = formula("age");
  Term sum = named("Start", start);
  if (!velocity.is(0)) sum = sum + age * named("Speed", velocity);
  return half.is(0) ? sum : sum + formula("age * age * {}", {named("Gain", half)});
}

}  // namespace motes::foreign::effekseer
