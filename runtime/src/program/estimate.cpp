#include "program/estimate.h"

#include <algorithm>

namespace motes {
namespace {

bool dependsOnArguments(const Node& node) {
  return node.argumentCount > 0 && node.op != Op::Table && node.op != Op::Random;
}

}  // namespace

Estimate::Estimate(const Expr& number) {
  const ExprPart root = partOf(number);
  if (!root.graph) {
    nodes_.push_back({.interval = intervalOf(number)});
    return;
  }
  const std::vector<Node>& all = root.graph->nodes();
  std::vector<NodeId> newId(root.word + 1, 0);
  newId[root.word] = 1;
  for (NodeId id = root.word + 1; id-- > 0;) {
    if (newId[id] == 0 || !dependsOnArguments(all[id])) continue;
    for (const NodeId argument : all[id].inputs()) newId[argument] = 1;
  }
  for (NodeId id = 0; id <= root.word; ++id) {
    if (newId[id] == 0) continue;
    newId[id] = static_cast<NodeId>(nodes_.size());
    Node& node = nodes_.emplace_back(all[id]);
    if (!dependsOnArguments(node)) node.argumentCount = 0;
    for (int i = 0; i < node.argumentCount; ++i) node.arguments[i] = newId[node.arguments[i]];
  }
}

Interval Estimate::within(std::span<const float> known, std::uint32_t firstKnown,
                          std::pmr::vector<Interval>& scratch) const {
  scratch.clear();
  for (const Node& node : nodes_) {
    if (node.op == Op::Uniform && node.immediate >= firstKnown && node.immediate - firstKnown < known.size()) {
      scratch.push_back(Interval::exactly(known[node.immediate - firstKnown]));
    } else if (node.argumentCount == 0) {
      scratch.push_back(node.interval);
    } else {
      std::array<Interval, kMaxArguments> arguments;
      std::ranges::transform(node.inputs(), arguments.begin(), [&](NodeId id) { return scratch[id]; });
      scratch.push_back(intervalOf(node.op, {arguments.data(), node.argumentCount}));
    }
  }
  return scratch.back();
}

}  // namespace motes
