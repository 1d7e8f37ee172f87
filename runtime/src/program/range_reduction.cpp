#include "program/range_reduction.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

namespace motes {
namespace {

/// A period, to 48 bits. With 24, a phase would be lost after some million periods.
struct Period {
  Expr high = 1, low = 0;

  static Period normalized(const Expr& high, const Expr& low) {
    const Expr sum = high + low, rest = low - (sum - high);
    // What is left of 1 / 0.1 beside 10 is rounding, and would spoil whole remainders.
    const std::optional<float> share = constantOf(rest / sum);
    return {sum, share && std::abs(*share) < 0x1p-44F ? 0 : rest};
  }

  [[nodiscard]] bool isOne() const { return isConstant(high, 1) && isConstant(low, 0); }

  [[nodiscard]] Period times(const Expr& factor) const {
    if (isOne()) return normalized(factor, residueOf(factor));
    return normalized(high * factor, apply(Op::ProductError, {high, factor}) + low * factor + high * residueOf(factor));
  }

  [[nodiscard]] Period over(const Expr& divisor) const {
    const Expr quotient = high / divisor;
    const Expr missed = (high - quotient * divisor) - apply(Op::ProductError, {quotient, divisor});
    return normalized(quotient, (missed + low - quotient * residueOf(divisor)) / divisor);
  }
};

/// The whole periods that were taken out of a value, as terms of a sum.
using Counts = std::vector<Expr>;

class Reducer {
 public:
  /// `replacements` stands in for each node, unless it is empty.
  explicit Reducer(Graph& graph, std::span<const NodeId> replacements = {}, Rate fastest = Rate::Particle)
      : graph_(graph), replacements_(replacements), fastest_(fastest) {}

  /// The node's value in one float.
  [[nodiscard]] Expr whole(NodeId id) const {
    return graph_.exprOfNode(replacements_.empty() ? id : replacements_[id]);
  }

  Expr reduced(NodeId id, const Period& period) {
    Counts unwanted;
    return reduce(id, period, unwanted);
  }

  TwoParts split(NodeId id) {
    Counts counts;
    TwoParts parts{0, reduce(id, {}, counts)};
    for (const Expr& count : counts) {
      const Expr sum = parts.coarse + count;
      if (!isConstant(parts.coarse, 0)) {
        // What the sum rounded away, by Knuth's two-sum.
        const Expr taken = sum - parts.coarse;
        parts.fine = parts.fine + ((parts.coarse - (sum - taken)) + (count - taken));
      }
      parts.coarse = sum;
    }
    return parts;
  }

  Expr difference(NodeId a, NodeId b) {
    // What doesn't grow is taken off the coarse part, which it may cancel.
    const auto partsOf = [&](NodeId id) {
      return graph_.nodes()[id].growth == Growth::None ? TwoParts{whole(id), 0} : split(id);
    };
    const TwoParts first = partsOf(a), second = partsOf(b);
    return (first.coarse - second.coarse) + (first.fine - second.fine);
  }

  /// The period, multiplied or divided by a node. In `2 * pi / count`, each factor keeps all its digits.
  [[nodiscard]] Period scaled(const Period& period, NodeId factor, bool divides, int depth = 4) const {
    const Node node = graph_.nodes()[factor];
    if (depth == 0 || node.rate != Rate::Instance || (node.op != Op::Multiply && node.op != Op::Divide)) {
      return divides ? period.over(whole(factor)) : period.times(whole(factor));
    }
    return scaled(scaled(period, node.arguments[0], divides, depth - 1), node.arguments[1],
                  divides != (node.op == Op::Divide), depth - 1);
  }

 private:
  /// Far more than a program that can be played asks for.
  static constexpr int kMostVisits = 1 << 16;

  /// The node's value, less the periods that it adds to `counts`.
  Expr reduce(NodeId id, const Period& period, Counts& counts) {
    const Node node = graph_.nodes()[id];
    if (node.growth == Growth::None || ++visits_ > kMostVisits) return whole(id);
    const NodeId a = node.arguments[0], b = node.arguments[1];
    switch (node.op) {
      case Op::Coarse: return node.rate > fastest_ ? whole(id) : reduceCoarse(a, period, counts);
      case Op::Add: {
        const Expr first = reduce(a, period, counts);
        return first + reduce(b, period, counts);
      }
      case Op::Subtract: {
        const Expr first = reduce(a, period, counts);
        return first - reduceWeighted(b, period, -1, counts);
      }
      case Op::Multiply: {
        const int growing = growingFactor(node, graph_.nodes());
        const NodeId factor = node.arguments[1 - growing];
        const Expr rest = reduce(node.arguments[growing], scaled(period, factor, true), counts);
        return rest * whole(factor);
      }
      case Op::Divide: {
        const Expr rest = reduce(a, scaled(period, b, false), counts);
        return rest / whole(b);
      }
      case Op::Floor: return node.rate > fastest_ ? whole(id) : reduceFloor(a, period, counts);
      case Op::Min: return reduceChoice(whole(a) < whole(b), a, b, period, counts);
      case Op::Max: return reduceChoice(whole(a) > whole(b), a, b, period, counts);
      default: return reduceChoice(!!whole(a), b, node.arguments[2], period, counts);
    }
  }

  Expr reduceWeighted(NodeId id, const Period& period, const Expr& weightOfCounts, Counts& counts) {
    const std::size_t first = counts.size();
    const Expr rest = reduce(id, period, counts);
    for (Expr& count : std::span(counts).subspan(first)) count = count * weightOfCounts;
    return rest;
  }

  /// The condition is 1 or 0.
  Expr reduceChoice(const Expr& condition, NodeId ifTrue, NodeId ifFalse, const Period& period, Counts& counts) {
    const Expr first = reduceWeighted(ifTrue, period, condition, counts);
    return select(condition, first, reduceWeighted(ifFalse, period, !condition, counts));
  }

  Expr reduceCoarse(NodeId marked, const Period& period, Counts& counts) const {
    const Node node = graph_.nodes()[marked];
    if (node.op != Op::Difference) return remainder(whole(marked), period, counts);
    const Expr parts = apply(Op::SplitDifference, {whole(node.arguments[0]), whole(node.arguments[1])});
    return remainder(parts[0], period, counts) + parts[1];
  }

  Expr reduceFloor(NodeId argument, const Period& period, Counts& counts) {
    const TwoParts parts = split(argument);
    const Expr fine = floor(parts.fine);
    // The same whole number must split the same way however it was reached, or a hash of it would flicker.
    constexpr float kUnit = 8192;
    const Expr coarse = floor((parts.coarse + fine) * (1 / kUnit) + 0.5F) * kUnit;
    const Expr rest = remainder(coarse, period, counts);
    return rest + ((parts.coarse - coarse) + fine);
  }

  static Expr remainder(const Expr& coarse, const Period& period, Counts& counts) {
    const Expr results = period.isOne() ? vec({coarse, 0}) : apply(Op::Remainder, {coarse, period.high, period.low});
    counts.push_back(results[0]);
    return results[1];
  }

  Graph& graph_;
  std::span<const NodeId> replacements_;
  Rate fastest_;
  int visits_ = 0;
};

class Rewriter {
 public:
  explicit Rewriter(Graph& graph) : graph_(graph), replacements_(graph.nodes().size()), reducer_(graph, replacements_) {
    std::iota(replacements_.begin(), replacements_.end(), 0);
  }

  /// Its arguments must have been rewritten first.
  void rewrite(NodeId id) {
    const Node node = graph_.nodes()[id];
    const auto isReplaced = [&](NodeId input) { return replacements_[input] != input; };
    if (node.op == Op::Coarse) {
      replacements_[id] = replacements_[node.arguments[0]];
    } else if (std::ranges::any_of(node.inputs(), isReplaced)) {
      const std::optional<Expr> precise = inTwoParts(node);
      replacements_[id] = graph_.nodeOf(precise ? *precise : withNewArguments(node));
    }
  }

  [[nodiscard]] NodeId replacementOf(NodeId id) const { return replacements_[id]; }

 private:
  [[nodiscard]] bool grows(NodeId id) const { return graph_.nodes()[id].growth != Growth::None; }

  /// As in `time - born`, or `time - start` with a parameter.
  [[nodiscard]] bool mayCancel(NodeId growing, NodeId other) const {
    const Node& node = graph_.nodes()[other];
    return grows(growing) && (grows(other) || (node.rate != Rate::Particle && mayBeLarge(node.interval)));
  }

  /// For an operation whose result is much smaller than its arguments.
  std::optional<Expr> inTwoParts(const Node& node) {
    const NodeId a = node.arguments[0], b = node.arguments[1];
    if (node.op == Op::Less || node.op == Op::LessEqual || node.op == Op::Equal) {
      if (grows(a) && grows(b)) return apply(node.op, {reducer_.difference(a, b), 0});
    } else if (node.op == Op::Subtract) {
      if (grows(a) && isFract(node, graph_.nodes())) return fract(reducer_.reduced(a, {}));
      if (const std::optional<NodeId> modulus = modulusOf(node, graph_.nodes()); modulus && grows(a)) {
        return mod(reducer_.reduced(a, reducer_.scaled({}, *modulus, false)), reducer_.whole(*modulus));
      }
      if (mayCancel(a, b) || mayCancel(b, a)) return reducer_.difference(a, b);
    }
    return std::nullopt;
  }

  Expr withNewArguments(const Node& node) {
    Node copy{node.op, node.rate, node.argumentCount, node.immediate, {}, node.interval};
    std::ranges::transform(node.inputs(), copy.arguments.begin(), [&](NodeId input) { return replacements_[input]; });
    if (node.op == Op::SinCos) {
      const Period turn = Period().times(preciseConstant(2 * std::numbers::pi));
      copy.arguments[0] = graph_.nodeOf(reducer_.reduced(node.arguments[0], turn));
    }
    // Noise has no period, but whole cells of its lattice can go straight into its hash.
    for (int axis = 0; (node.op == Op::Noise || node.op == Op::Curl) && axis < 3; ++axis) {
      if (!grows(node.arguments[axis])) continue;
      const TwoParts parts = reducer_.split(node.arguments[axis]);
      copy.arguments[axis] = graph_.nodeOf(parts.fine);
      copy.arguments[3] = graph_.nodeOf(
          apply(Op::Advance, {graph_.exprOfNode(copy.arguments[3]), parts.coarse, word(kNoiseStrides[axis])}));
    }
    return graph_.add(copy);
  }

  Graph& graph_;
  std::vector<NodeId> replacements_;
  Reducer reducer_;
};

}  // namespace

TwoParts splitInTwo(const Expr& number) {
  const ExprPart part = partOf(number);
  return part.graph ? Reducer(*part.graph).split(part.word) : TwoParts{0, number};
}

Expr withoutWholePeriods(const Expr& value, float period, Rate fastest) {
  return vectorOf(value.width(), [&](int i) {
    const ExprPart part = partOf(value[i]);
    return part.graph ? Reducer(*part.graph, {}, fastest).reduced(part.word, {period, 0}) : value[i];
  });
}

void reduceRanges(Graph& graph, std::span<NodeId> roots) {
  std::vector<std::uint8_t> isLive(graph.nodes().size());
  for (const NodeId root : roots) isLive[root] = 1;
  bool hasCoarseParts = false;
  for (std::size_t id = isLive.size(); id-- > 0;) {
    if (isLive[id] == 0) continue;
    hasCoarseParts = hasCoarseParts || graph.nodes()[id].op == Op::Coarse;
    for (const NodeId input : graph.nodes()[id].inputs()) isLive[input] = 1;
  }
  if (!hasCoarseParts) return;

  Rewriter rewriter(graph);
  for (NodeId id = 0; id < isLive.size(); ++id) {
    if (isLive[id] != 0) rewriter.rewrite(id);
  }
  for (NodeId& root : roots) root = rewriter.replacementOf(root);
}

}  // namespace motes
