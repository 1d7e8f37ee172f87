#include <algorithm>
#include <bit>

#include "compile/values.h"
#include "model/curve_math.h"

namespace motes {
namespace {

/// Up to here, summing every segment is quicker than searching for one.
constexpr std::size_t kMostSummedKeys = 16;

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
    value = value + rise * eased(keys[i].ease, t, [](const Expr& angle) { return sin(angle); });
    if (keys[i].ease == Ease::Smooth) {
      const int width = value.width();
      value = value + tangentOffset(t, slopes(keys, i, width, &Tangents::out) * span,
                                    slopes(keys, i + 1, width, &Tangents::in) * span);
    }
  }
  return value;
}

Expr searchedSegment(Graph& graph, std::span<const Key> keys, std::span<const Expr> heights, const Expr& x) {
  const auto tableOf = [&](auto entry) {
    auto entries = std::make_shared<std::vector<float>>(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) (*entries)[i] = entry(i);
    return Table(entries);
  };
  const Table xs = tableOf([&](std::size_t i) { return static_cast<float>(keys[i].x); });
  const Expr key = search(graph, xs, x);
  const Expr from = graph.lookUp(xs, key);
  const Expr t = clamp((x - from) / (graph.lookUp(xs, key + 1) - from), 0, 1);
  return vectorOf(heights[0].width(), [&](int part) {
    const Table ys = tableOf([&](std::size_t i) { return *constantOf(heights[i][part]); });
    return mix(graph.lookUp(ys, key), graph.lookUp(ys, key + 1), t);
  });
}

}  // namespace

Expr curveAt(Graph& graph, std::span<const Key> keys, std::span<const Expr> heights, const Expr& x) {
  const bool searchable = keys.size() > kMostSummedKeys &&
                          std::ranges::all_of(keys, [](const Key& key) { return key.ease == Ease::Linear; }) &&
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
