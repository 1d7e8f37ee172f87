#include <algorithm>
#include <bit>

#include "compile/values.h"
#include "model/curve_math.h"

namespace motes {
namespace {

/// Up to here, summing every segment is quicker than searching for one.
constexpr std::size_t kMostSummedKeys = 16, kMostSummedEasedKeys = 24;

Expr easedShare(Ease ease, const Expr& t) {
  return eased(ease, t, [](const Expr& angle) { return sin(angle); });
}

Expr slopes(std::span<const Key> keys, std::size_t key, int width, double Tangents::* side) {
  return vectorOf(width, [&](int part) { return preciseConstant(tangentsAt(keys, key, part).*side); });
}

/// Each segment adds its rise as x passes through it, so no lane needs to branch.
Expr sumOfSegments(std::span<const Key> keys, std::span<const Expr> heights, const Expr& x) {
  Expr value = heights[0];
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
    const auto span = static_cast<float>(keys[i + 1].x - keys[i].x);
    const Expr rise = heights[i + 1] - heights[i];
    if (span < 1e-30F || keys[i].ease == Ease::Step) {
      value = value + rise * (x >= static_cast<float>(keys[i + 1].x));
      continue;
    }
    const Expr t = clamp((x - static_cast<float>(keys[i].x)) * (1 / span), 0, 1);
    if (keys[i].ease == Ease::Cubic) {
      const auto [leaving, arriving] = speedsOfCubic(keys[i]);
      const auto cubed = static_cast<float>(leaving + arriving - 2),
                 squared = static_cast<float>(3 - 2 * leaving - arriving);
      value = value + rise * (((t * cubed + squared) * t + static_cast<float>(leaving)) * t);
      continue;
    }
    value = value + rise * easedShare(keys[i].ease, t);
    if (keys[i].ease == Ease::Smooth) {
      const int width = value.width();
      value = value + tangentOffset(t, slopes(keys, i, width, &Tangents::out) * span,
                                    slopes(keys, i + 1, width, &Tangents::in) * span);
    }
  }
  return value;
}

/// For constant heights. Its cost grows with the logarithm of the number of keys.
Expr searchedSegment(Graph& graph, std::span<const Key> keys, std::span<const Expr> heights, const Expr& x) {
  const auto tableOf = [&](auto entry) {
    auto entries = std::make_shared<std::vector<float>>(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) (*entries)[i] = static_cast<float>(entry(i));
    return Table(entries);
  };
  const auto uses = [&](Ease ease) { return std::ranges::count(keys, ease, &Key::ease) > 0; };
  const Table xs = tableOf([&](std::size_t i) { return keys[i].x; });
  const Expr key = search(graph, xs, x);
  const Expr from = graph.lookUp(xs, key), span = graph.lookUp(xs, key + 1) - from;
  const Expr t = clamp((x - from) / span, 0, 1);

  const Expr ease = graph.lookUp(tableOf([&](std::size_t i) { return static_cast<int>(keys[i].ease); }), key);
  Expr share = easedShare(keys[0].ease, t);
  std::vector<Ease> seen = {keys[0].ease};
  for (const Key& each : keys) {
    if (std::ranges::count(seen, each.ease) > 0) continue;
    share = select(equal(ease, static_cast<float>(each.ease)), easedShare(each.ease, t), share);
    seen.push_back(each.ease);
  }
  return vectorOf(heights[0].width(), [&](int part) {
    const Table ys = tableOf([&](std::size_t i) { return *constantOf(heights[i][part]); });
    const Expr value = mix(graph.lookUp(ys, key), graph.lookUp(ys, key + 1), share);
    if (!uses(Ease::Smooth)) return value;
    const auto rises = [&](std::size_t end, double Tangents::* side) {
      return tableOf([&](std::size_t i) {
        const bool bends = keys[i].ease == Ease::Smooth && i + 1 < keys.size();
        return bends ? tangentsAt(keys, i + end, part).*side * (keys[i + 1].x - keys[i].x) : 0;
      });
    };
    return value +
           tangentOffset(t, graph.lookUp(rises(0, &Tangents::out), key), graph.lookUp(rises(1, &Tangents::in), key));
  });
}

}  // namespace

Expr curveAt(Graph& graph, std::span<const Key> keys, std::span<const Expr> heights, const Expr& x) {
  const bool isLinear = std::ranges::all_of(keys, [](const Key& key) { return key.ease == Ease::Linear; });
  const bool searchable = keys.size() > (isLinear ? kMostSummedKeys : kMostSummedEasedKeys) &&
                          std::ranges::count(keys, Ease::Cubic, &Key::ease) == 0 &&
                          std::ranges::all_of(heights, [](const Expr& y) { return rateOf(y) == Rate::Constant; });
  return searchable ? searchedSegment(graph, keys, heights, x) : sumOfSegments(keys, heights, x);
}

Expr search(Graph& graph, const Table& table, const Expr& x) {
  const auto last = static_cast<float>(table->size() - 1);
  Expr index = 0;
  for (std::size_t stride = std::bit_floor(table->size() - 1); stride > 0; stride /= 2) {
    const Expr candidate = min(index + static_cast<float>(stride), last);
    index = select(graph.lookUp(table, candidate) <= x, candidate, index);
  }
  return index;
}

}  // namespace motes
