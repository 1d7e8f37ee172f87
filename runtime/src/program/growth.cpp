#include "program/growth.h"

#include <algorithm>

namespace motes {
namespace {

/// Range reduction walks every path to a coarse part, so this bounds its time and its stack.
constexpr int kMostGrowingNodes = 128;

bool hasTerm(std::span<const Node> nodes, NodeId sum, NodeId term, int depth) {
  const Node& node = nodes[sum];
  if (sum == term) return true;
  if (depth == 0 || (node.op != Op::Add && node.op != Op::Subtract)) return false;
  return hasTerm(nodes, node.arguments[0], term, depth - 1) ||
         (node.op == Op::Add && hasTerm(nodes, node.arguments[1], term, depth - 1));
}

/// The arguments whose coarse parts reach the result.
std::span<const NodeId> growingInputs(const Node& node, std::span<const Node> nodes) {
  switch (node.op) {
    case Op::Subtract:
      if (isFract(node, nodes) || modulusOf(node, nodes)) return {};
      [[fallthrough]];
    case Op::Add:
    case Op::Min:
    case Op::Max:
    case Op::Floor: return node.inputs();
    case Op::Multiply: return node.inputs().subspan(growingFactor(node, nodes), 1);
    case Op::Divide: return node.inputs().first(1);
    case Op::Select: return node.inputs().subspan(1);
    default: return {};
  }
}

}  // namespace

bool mayBeLarge(const Interval& interval) { return interval.low < -kLargeValue || interval.high > kLargeValue; }

Expr asCoarse(const Expr& whole, Growth kind) {
  const ExprPart part = partOf(whole);
  if (!part.graph) return whole;
  return part.graph->add(
      {Op::Coarse, rateOf(whole), 1, static_cast<std::uint32_t>(kind), {part.word}, intervalOf(whole), kind, 1});
}

Expr joined(Graph& graph, const TwoParts& parts, Growth kind, const Interval& bounds) {
  const NodeId coarse = graph.nodeOf(asCoarse(parts.coarse, kind)), fine = graph.nodeOf(parts.fine);
  return graph.add({Op::Add, Rate::Particle, 2, 0, {coarse, fine}, bounds, kind, 2});
}

TwoParts carried(const TwoParts& parts) {
  constexpr float kUnit = 256;
  const Expr coarse = parts.coarse + floor(parts.fine * (1 / kUnit) + 0.5F) * kUnit;
  return {coarse, parts.fine - (coarse - parts.coarse)};
}

Growth growthOf(const Expr& number) {
  const ExprPart part = partOf(number);
  return part.graph ? part.graph->nodes()[part.word].growth : Growth::None;
}

bool isSumWith(const Expr& sum, const Expr& term) {
  constexpr int kMostTerms = 8;
  const ExprPart whole = partOf(sum), part = partOf(term);
  return whole.graph && part.graph && hasTerm(whole.graph->nodes(), whole.word, part.word, kMostTerms);
}

void inheritGrowth(Node& node, std::span<const Node> nodes) {
  Growth growth = Growth::None;
  int count = 1;
  for (const NodeId input : growingInputs(node, nodes)) {
    growth = std::max(growth, nodes[input].growth);
    count += nodes[input].growingNodes;
  }
  if (growth == Growth::None || count > kMostGrowingNodes || !mayBeLarge(node.interval)) return;
  node.growth = growth;
  node.growingNodes = static_cast<std::uint8_t>(count);
}

int growingFactor(const Node& product, std::span<const Node> nodes) {
  return nodes[product.arguments[1]].growth > nodes[product.arguments[0]].growth ? 1 : 0;
}

bool isFract(const Node& node, std::span<const Node> nodes) {
  const Node& taken = nodes[node.arguments[1]];
  return node.op == Op::Subtract && taken.op == Op::Floor && taken.arguments[0] == node.arguments[0];
}

std::optional<NodeId> modulusOf(const Node& node, std::span<const Node> nodes) {
  const Node& taken = nodes[node.arguments[1]];
  if (node.op != Op::Subtract || taken.op != Op::Multiply) return std::nullopt;
  for (const int side : {0, 1}) {
    const NodeId modulus = taken.arguments[side];
    const Node& periods = nodes[taken.arguments[1 - side]];
    if (periods.op != Op::Floor) continue;
    const Node& quotient = nodes[periods.arguments[0]];
    if (quotient.op == Op::Divide && quotient.arguments[0] == node.arguments[0] && quotient.arguments[1] == modulus) {
      return modulus;
    }
  }
  return std::nullopt;
}

}  // namespace motes
