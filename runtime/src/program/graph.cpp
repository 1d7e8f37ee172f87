#include "program/graph.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/hashing.h"

namespace motes {
namespace {

std::uint32_t hashOf(const Node& node) {
  std::uint32_t hash = node.immediate * 31 + static_cast<std::uint32_t>(node.op);
  for (const NodeId argument : node.inputs()) hash = hash * 0x9e3779b1U + argument;
  return mix32(hash);
}

bool sameCalculation(const Node& a, const Node& b) {
  return a.op == b.op && a.immediate == b.immediate && a.arguments == b.arguments;
}

}  // namespace

Expr Graph::stream(std::uint32_t slot, Interval interval) {
  return add({.op = Op::Stream, .rate = Rate::Particle, .immediate = slot, .interval = interval});
}

Expr Graph::uniform(std::uint32_t slot, Interval interval) {
  return add({.op = Op::Uniform, .rate = Rate::Instance, .immediate = slot, .interval = interval});
}

Expr Graph::lookUp(const Table& table, const Expr& index) {
  const auto tableIndex = static_cast<std::uint32_t>(
      std::ranges::find_if(tables_, [&](const Table& known) { return known == table || *known == *table; }) -
      tables_.begin());
  if (tableIndex == tables_.size()) {
    const auto [low, high] = std::ranges::minmax(*table);
    const bool finite = std::ranges::all_of(*table, [](float entry) { return std::isfinite(entry); });
    tables_.push_back(table);
    tableIntervals_.push_back(finite ? Interval::between(low, high) : Interval{});
  }
  if (tableIntervals_[tableIndex].isExact()) return table->front();
  if (const std::optional<float> known = constantOf(index)) {
    return (*table)[*known > 0 ? static_cast<std::size_t>(std::min(*known, static_cast<float>(table->size() - 1))) : 0];
  }
  return add({.op = Op::Table,
              .rate = rateOf(index),
              .argumentCount = 1,
              .immediate = tableIndex,
              .arguments = {nodeOf(index)},
              .interval = tableIntervals_[tableIndex]});
}

NodeId Graph::nodeOf(const Expr& number) {
  const ExprPart part = partOf(number);
  if (part.graph) return part.word;
  return intern(
      {.immediate = part.word, .arguments = {std::bit_cast<NodeId>(part.residue)}, .interval = intervalOf(number)});
}

Expr Graph::exprOfNode(NodeId id) {
  const Node& node = nodes_[id];
  return exprOf(node.op == Op::Constant ? ExprPart{nullptr, node.immediate, std::bit_cast<float>(node.arguments[0])}
                                        : ExprPart{this, id});
}

Expr Graph::add(Node node) { return exprOf({this, intern(node)}); }

NodeId Graph::intern(const Node& node) {
  if (nodes_.size() * 2 >= index_.size()) growIndex();
  const std::size_t mask = index_.size() - 1;
  std::size_t at = hashOf(node) & mask;
  for (; index_[at] != 0; at = (at + 1) & mask) {
    if (sameCalculation(nodes_[index_[at] - 1], node)) return index_[at] - 1;
  }
  nodes_.push_back(node);
  index_[at] = static_cast<NodeId>(nodes_.size());
  return index_[at] - 1;
}

void Graph::growIndex() {
  index_.assign(std::max<std::size_t>(2048, index_.size() * 4), 0);
  nodes_.reserve(index_.size() / 2);
  const std::size_t mask = index_.size() - 1;
  for (NodeId id = 0; id < nodes_.size(); ++id) {
    std::size_t at = hashOf(nodes_[id]) & mask;
    while (index_[at] != 0) at = (at + 1) & mask;
    index_[at] = id + 1;
  }
}

Expr preciseConstant(double value) { return exprOf(roundedFrom(value, static_cast<float>(value))); }

std::optional<float> constantOf(const Expr& number) {
  const ExprPart part = partOf(number);
  return part.graph ? std::nullopt : std::optional(std::bit_cast<float>(part.word));
}

bool isConstant(const Expr& expr, float value) {
  for (int i = 0; i < expr.width(); ++i) {
    if (constantOf(expr[i]) != value) return false;
  }
  return true;
}

Interval intervalOf(const Expr& number) {
  const ExprPart part = partOf(number);
  return part.graph ? part.graph->nodes()[part.word].interval : Interval::exactly(std::bit_cast<float>(part.word));
}

Rate rateOf(const Expr& expr) {
  Rate rate = Rate::Constant;
  for (int i = 0; i < expr.width(); ++i) {
    if (const ExprPart part = partOf(expr[i]); part.graph) rate = std::max(rate, part.graph->nodes()[part.word].rate);
  }
  return rate;
}

}  // namespace motes
