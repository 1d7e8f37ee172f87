// Values that grow without end, such as `time` and `index`.
//
// One float can't hold them for long, so each is a sum of two: a coarse part, which is a whole number and is 0 at
// first, and a small fine part. The graph follows a coarse part through sums and products, and range_reduction.h takes
// whole periods out of it wherever the low digits matter. Everywhere else, the rounded sum does.
#pragma once

#include <optional>
#include <span>

#include "program/graph.h"

namespace motes {

/// Below this size, one float is enough: it holds a time to a tenth of a millisecond.
inline constexpr float kLargeValue = 1024;

struct TwoParts {
  Expr coarse, fine;
};

bool mayBeLarge(const Interval& interval);

/// Marks a whole number as the coarse part of whatever it is added to. An Op::Difference holds its own fine part.
Expr asCoarse(const Expr& whole, Growth kind);
/// The sum of two stored parts, which is known to lie within `bounds`.
Expr joined(Graph& graph, const TwoParts& parts, Growth kind, const Interval& bounds);
/// The same sum, with most of a large fine part moved to the coarse one, so that adding to it stays precise.
TwoParts carried(const TwoParts& parts);

Growth growthOf(const Expr& number);
/// Whether `sum` is `term` with something added or taken away.
bool isSumWith(const Expr& sum, const Expr& term);

/// Sets the growth of a node that is about to join these.
void inheritGrowth(Node& node, std::span<const Node> nodes);

/// Of a product, the index of the argument whose coarse part is followed. The other is taken as a plain factor.
int growingFactor(const Node& product, std::span<const Node> nodes);
/// Whether the node is a - floor(a).
bool isFract(const Node& node, std::span<const Node> nodes);
/// b, if the node is a - b * floor(a / b).
std::optional<NodeId> modulusOf(const Node& node, std::span<const Node> nodes);

}  // namespace motes
