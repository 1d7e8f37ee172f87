// Applying operations: constants are folded, identities such as x * 1 are dropped, and the rest become nodes.
#include <algorithm>
#include <bit>
#include <cmath>

#include "cpu/kernels.h"
#include "program/graph.h"
#include "program/growth.h"

namespace motes {
namespace {

using Part = ExprPart;
using Parts = std::span<const Part>;

Part constant(float value) { return {nullptr, std::bit_cast<std::uint32_t>(value)}; }
float valueOf(Part known) { return std::bit_cast<float>(known.word); }
bool is(Part part, float value) { return !part.graph && valueOf(part) == value; }
Interval boundsOf(Part part) {
  return part.graph ? part.graph->nodes()[part.word].interval : Interval::exactly(valueOf(part));
}

/// An existing value that the operation is sure to give.
std::optional<Part> shortcut(Op op, Parts arguments) {
  const Part a = arguments[0];
  switch (op) {
    case Op::Add:
      if (is(a, 0)) return arguments[1];
      [[fallthrough]];
    case Op::Subtract:
      if (is(arguments[1], 0)) return a;
      break;
    case Op::Multiply:
      if (is(a, 0) || is(arguments[1], 0)) return constant(0);
      if (is(a, 1)) return arguments[1];
      [[fallthrough]];
    case Op::Divide:
      if (is(arguments[1], 1)) return a;
      break;
    case Op::Min:
    case Op::Max: {
      const Interval first = boundsOf(a), second = boundsOf(arguments[1]);
      if (a == arguments[1]) return a;
      if (first.maybeNan || second.maybeNan) break;
      if (first.high <= second.low) return arguments[op == Op::Min ? 0 : 1];
      if (second.high <= first.low) return arguments[op == Op::Min ? 1 : 0];
      break;
    }
    case Op::Saturate:
    case Op::Abs:
      if (const Interval known = boundsOf(a); !known.maybeNan && known.low >= 0 && (op == Op::Abs || known.high <= 1))
        return a;
      break;
    case Op::Select:
      if (!a.graph) return arguments[valueOf(a) != 0 ? 1 : 2];
      // Compared as bits, because the two may be words.
      if (arguments[1] == arguments[2]) return arguments[1];
      break;
    default: break;
  }
  return std::nullopt;
}

std::array<std::uint32_t, 3> runKernel(Op op, Parts arguments) {
  std::array<std::uint32_t, kMaxArguments> words{};
  std::ranges::transform(arguments, words.begin(), &Part::word);
  return evaluate(op, {words.data(), arguments.size()});
}

/// IEEE 754 fixes the bits of the commonest operations, so they needn't go through a kernel.
Part fold(Op op, Parts arguments) {
  const float a = valueOf(arguments[0]), b = valueOf(arguments.back());
  const double exactA = double{a} + arguments[0].residue, exactB = double{b} + arguments.back().residue;
  switch (op) {
    case Op::Add: return roundedFrom(exactA + exactB, a + b);
    case Op::Subtract: return roundedFrom(exactA - exactB, a - b);
    case Op::Multiply: return roundedFrom(exactA * exactB, a * b);
    case Op::Divide: return roundedFrom(exactA / exactB, a / b);
    case Op::Min: return arguments[a < b ? 0 : 1];
    case Op::Max: return arguments[a > b ? 0 : 1];
    case Op::Less: return constant(a < b ? 1 : 0);
    case Op::Equal: return constant(a == b ? 1 : 0);
    case Op::Select: return arguments[a != 0 ? 1 : 2];
    default: return {nullptr, runKernel(op, arguments)[0]};
  }
}

Graph* graphOf(Parts arguments) {
  const auto found = std::ranges::find_if(arguments, [](Part part) { return part.graph != nullptr; });
  return found == arguments.end() ? nullptr : found->graph;
}

/// For several results, it gives the node that holds them all.
Part record(Graph& graph, Op op, Parts arguments, std::uint32_t immediate) {
  if (const std::optional<Part> known = shortcut(op, arguments)) return *known;

  // What asks the world is never hoisted.
  Node node{.op = op, .rate = op >= Op::Cast ? Rate::Particle : Rate::Constant, .immediate = immediate};
  std::array<Interval, kMaxArguments> intervals;
  for (const Part argument : arguments) {
    const NodeId id = argument.graph ? argument.word : graph.nodeOf(exprOf(argument));
    node.rate = std::max(node.rate, graph.nodes()[id].rate);
    intervals[node.argumentCount] = graph.nodes()[id].interval;
    node.arguments[node.argumentCount++] = id;
  }
  node.interval = intervalOf(op, {intervals.data(), node.argumentCount});
  if (node.interval.isExact() && op != Op::Select) return constant(node.interval.low);
  if ((op == Op::Add || op == Op::Multiply) && node.arguments[0] > node.arguments[1]) {
    std::swap(node.arguments[0], node.arguments[1]);
  }
  inheritGrowth(node, graph.nodes());
  return partOf(graph.add(node));
}

}  // namespace

Part roundedFrom(double exact, float rounded) {
  Part part = constant(rounded);
  // A larger difference isn't rounding: the calculation has overflowed, or has cancelled to nothing.
  if (const double residue = exact - rounded; std::abs(residue) < 0x1p-12 * std::abs(double{rounded})) {
    part.residue = static_cast<float>(residue);
  }
  return part;
}

Part applyToParts(Op op, std::initializer_list<Part> arguments) {
  Graph* graph = graphOf(arguments);
  return graph ? record(*graph, op, arguments, 0) : fold(op, arguments);
}

Expr selectSeldom(const Expr& condition, const Expr& ifTrue, const Expr& ifFalse) {
  if (constantOf(condition)) return select(condition, ifTrue, ifFalse);
  return vectorOf(std::max(ifTrue.width(), ifFalse.width()),
                  [&](int i) { return apply(Op::Select, {condition, ifTrue[i], ifFalse[i]}, kSeldom); });
}

Expr apply(Op op, std::initializer_list<Expr> arguments, std::uint32_t immediate) {
  std::array<Part, kMaxArguments> room;
  const Parts parts(room.begin(), std::ranges::transform(arguments, room.begin(), partOf).out);
  Graph* graph = graphOf(parts);
  if (!graph) {
    const std::array<std::uint32_t, 3> results = runKernel(op, parts);
    return vectorOf(resultCount(op), [&](int i) { return word(results.at(i)); });
  }
  const Part whole = record(*graph, op, parts, immediate);
  if (resultCount(op) == 1) return exprOf(whole);

  const Node node = graph->nodes()[whole.word];
  return vectorOf(resultCount(op), [&](int i) {
    return graph->add({Op::Result, node.rate, 1, static_cast<std::uint32_t>(i), {whole.word}, node.interval});
  });
}

}  // namespace motes
