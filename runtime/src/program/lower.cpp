#include "program/lower.h"

#include "program/range_reduction.h"

namespace motes {

Program lower(Graph& graph, Layout layout, std::span<const StreamWrite> writes, std::span<const Expr> outputs) {
  std::vector<NodeId> roots;
  roots.reserve(writes.size() + outputs.size());
  for (const StreamWrite& write : writes) roots.push_back(graph.nodeOf(write.value));
  for (const Expr& output : outputs) {
    for (int i = 0; i < output.width(); ++i) roots.push_back(graph.nodeOf(output[i]));
  }
  reduceRanges(graph, roots);

  const std::vector<Node>& nodes = graph.nodes();
  Program program;
  program.layout = layout;
  program.tables = graph.tables();
  program.outputs.assign(roots.begin() + std::ssize(writes), roots.end());
  for (std::size_t i = 0; i < writes.size(); ++i) {
    const bool isUnchanged = nodes[roots[i]].op == Op::Stream && nodes[roots[i]].immediate == writes[i].stream;
    if (!isUnchanged) program.stores.push_back({writes[i].stream, roots[i]});
  }

  std::vector<std::uint8_t> isLive(nodes.size());
  for (const StreamStore& store : program.stores) isLive[store.value] = 1;
  for (const NodeId output : program.outputs) isLive[output] = 1;
  for (std::size_t id = nodes.size(); id-- > 0;) {
    if (isLive[id] == 0) continue;
    for (const NodeId argument : nodes[id].inputs()) isLive[argument] = 1;
  }

  std::vector<ValueId> valueOf(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (isLive[id] == 0) continue;
    const Node& node = nodes[id];
    valueOf[id] = static_cast<ValueId>(program.statements.size());
    program.statements.push_back(
        {node.op, node.rate, node.argumentCount, node.immediate, static_cast<std::uint32_t>(program.arguments.size())});
    for (const NodeId argument : node.inputs()) program.arguments.push_back(valueOf[argument]);
  }
  for (StreamStore& store : program.stores) store.value = valueOf[store.value];
  for (ValueId& output : program.outputs) output = valueOf[output];
  return program;
}

}  // namespace motes
