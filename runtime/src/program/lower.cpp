// From a graph to a program: drops dead code, hoists what is shared, fuses, and allocates registers.
#include <algorithm>
#include <limits>
#include <optional>

#include "base/words.h"
#include "program/program.h"
#include "program/range_reduction.h"

namespace motes {
namespace {

constexpr NodeId kNone = std::numeric_limits<NodeId>::max();
constexpr NodeId kForEver = kNone - 1;

struct Use {
  std::uint32_t count = 0;
  NodeId last = 0;               ///< The last node that reads it.
  NodeId fusedProduct = kNone;   ///< For a sum: the product that it computes on the way.
  std::uint32_t stream = kNone;  ///< The stream that it is written to, if any.
  std::uint32_t gate = kNoGate;  ///< See Instruction::gate.
  bool fused = false;
  bool ownsRegister = false;
  std::optional<Operand> place{}, sharedPlace{};
  std::array<NodeId, 4> results{kNone, kNone, kNone, kNone};
};

void countGatedRuns(std::span<Instruction> instructions) {
  for (std::size_t i = instructions.size(); i-- > 1;) {
    if (instructions[i].gate != kNoGate && instructions[i - 1].gate == instructions[i].gate)
      instructions[i - 1].gatedAfter = instructions[i].gatedAfter + 1;
  }
}

class Lowering {
 public:
  Lowering(const Graph& graph, Layout layout) : nodes_(graph.nodes()), uses_(nodes_.size()), layout_(layout) {
    program_.tables = graph.tables();
  }

  Program run(std::span<const std::pair<std::uint32_t, NodeId>> writes, std::span<const NodeId> outputs) && {
    for (const auto& [stream, node] : writes) {
      keep(node);
      uses_[node].stream = stream;
      written_.push_back(stream);
    }
    for (const NodeId node : outputs) keep(node);
    findUses();

    // The prologue's registers are free again once its results are shared, so the two sections reuse them.
    for (const bool prologue : {true, false}) {
      free_.clear();
      nextRegister_ = 0;
      for (const NodeId id : live_) {
        if (isHoisted(id) == prologue) emit(id);
      }
    }

    for (const NodeId node : outputs) program_.outputs.push_back(survivingPlace(node));
    std::vector<Operand> sources;
    sources.reserve(writes.size());
    for (const auto& write : writes) sources.push_back(survivingPlace(write.second));
    for (std::size_t i = 0; i < writes.size(); ++i) {
      const Operand target = streamOperand(writes[i].first);
      if (sources[i].space != Space::Stream || sources[i].offset != target.offset) emitCopy(target, sources[i]);
    }
    std::ranges::sort(program_.streamsUsed);
    countGatedRuns(program_.prologue);
    countGatedRuns(program_.body);
    return std::move(program_);
  }

 private:
  void keep(NodeId node) {
    ++uses_[node].count;
    uses_[node].last = kForEver;
  }

  [[nodiscard]] bool isHoisted(NodeId id) const {
    return layout_ == Layout::Chunks && nodes_[id].rate == Rate::Instance;
  }

  /// A value is behind a gate if all that read it are, or take it as the first choice of a Select on that uniform.
  void countUsesBy(NodeId id) {
    const Node& node = nodes_[id];
    const Node& first = nodes_[node.arguments[0]];
    const bool isGate = node.op == Op::Select && first.op == Op::Uniform && uses_[id].gate == kNoGate;
    for (int i = 0; i < node.argumentCount; ++i) {
      Use& use = uses_[node.arguments[i]];
      const std::uint32_t gate = isGate && i == 1 ? first.immediate : uses_[id].gate;
      use.gate = use.count++ == 0 || use.gate == gate ? gate : kNoGate;
    }
  }

  void findUses() {
    for (auto id = static_cast<NodeId>(nodes_.size()); id-- > 0;) {
      if (uses_[id].count == 0) continue;
      live_.push_back(id);
      countUsesBy(id);
      if (nodes_[id].op == Op::Result) uses_[nodes_[id].arguments[0]].results[nodes_[id].immediate] = id;
    }
    std::ranges::reverse(live_);
    for (const NodeId id : live_) {
      if (nodes_[id].op == Op::Stream) streamNodes_.push_back(id);
      if (nodes_[id].op == Op::Add) fuseProduct(id);
    }
    for (const NodeId id : live_) {
      if (uses_[id].fused) continue;
      forEachArgument(id, [&](NodeId argument) {
        const NodeId until = isHoisted(argument) && !isHoisted(id) ? kForEver : id;
        uses_[argument].last = std::max(uses_[argument].last, until);
      });
    }
  }

  void fuseProduct(NodeId sum) {
    for (const NodeId term : nodes_[sum].inputs()) {
      if (nodes_[term].op != Op::Multiply || uses_[term].count != 1 || isHoisted(term) != isHoisted(sum)) continue;
      uses_[sum].fusedProduct = term;
      uses_[term].fused = true;
      return;
    }
  }

  template <class Visit>
  void forEachArgument(NodeId id, Visit visit) const {
    const NodeId product = uses_[id].fusedProduct;
    if (product != kNone) std::ranges::for_each(nodes_[product].inputs(), visit);
    for (const NodeId argument : nodes_[id].inputs()) {
      if (argument != product) visit(argument);
    }
  }

  Operand streamOperand(std::uint32_t stream) {
    if (std::ranges::find(program_.streamsUsed, stream) == program_.streamsUsed.end()) {
      program_.streamsUsed.push_back(stream);
    }
    return {Space::Stream, stream * (layout_ == Layout::Chunks ? kChunkLanes : kBatchLanes)};
  }

  Operand allocateRegister() {
    if (free_.empty()) free_.push_back(nextRegister_++ * kBatchLanes);
    program_.registerCount = std::max(program_.registerCount, nextRegister_);
    const std::uint32_t offset = free_.back();
    free_.pop_back();
    return {Space::Register, offset};
  }

  /// Where the body finds a value.
  Operand bodyPlace(NodeId id) {
    Use& use = uses_[id];
    if (!isHoisted(id)) return *use.place;
    if (!use.sharedPlace) {
      use.sharedPlace = {Space::Shared, static_cast<std::uint32_t>(program_.shared.size()) * kBatchLanes};
      program_.shared.push_back(*use.place);
    }
    return *use.sharedPlace;
  }

  /// The same, moved out of the way if it is the old value of a stream that is about to be written.
  Operand survivingPlace(NodeId id) {
    Use& use = uses_[id];
    if (nodes_[id].op == Op::Stream && use.place->space == Space::Stream &&
        std::ranges::find(written_, nodes_[id].immediate) != written_.end()) {
      const Operand saved = allocateRegister();
      emitCopy(saved, *use.place);
      use.place = saved;
    }
    return bodyPlace(id);
  }

  void emitCopy(Operand to, Operand from) {
    program_.body.push_back({Op::Copy, 0, static_cast<std::uint32_t>(program_.operands.size())});
    program_.operands.push_back(to);
    program_.operands.push_back(from);
  }

  /// A result goes straight into its stream when nothing later needs the old value.
  [[nodiscard]] bool writesInPlace(NodeId id) const {
    if (uses_[id].stream == kNone || isHoisted(id)) return false;
    return std::ranges::none_of(
        streamNodes_, [&](NodeId old) { return nodes_[old].immediate == uses_[id].stream && uses_[old].last > id; });
  }

  void emit(NodeId id) {
    const Node& node = nodes_[id];
    Use& use = uses_[id];
    if (use.fused || node.op == Op::Result) return;
    if (node.op == Op::Stream) {
      use.place = streamOperand(node.immediate);
    } else if (node.op == Op::Constant) {
      // Made by the first section that wants it.
      if (!use.place) use.place = constantOperand(node.immediate);
    } else {
      emitOperation(id);
    }
  }

  Operand constantOperand(std::uint32_t bits) {
    for (float& lane : program_.constants.emplace_back().values) storeWord(bits, lane);
    return {Space::Constant, static_cast<std::uint32_t>(program_.constants.size() - 1) * kChunkLanes};
  }

  void emitOperation(NodeId id) {
    const Node& node = nodes_[id];
    const int results = resultCount(node.op);
    const auto first = static_cast<std::uint32_t>(program_.operands.size());
    (isHoisted(id) ? program_.prologue : program_.body)
        .push_back(
            {uses_[id].fusedProduct == kNone ? node.op : Op::MultiplyAdd, node.immediate, first, uses_[id].gate});
    program_.operands.resize(first + results);
    forEachArgument(id, [&](NodeId argument) {
      if (nodes_[argument].op == Op::Constant) emit(argument);
      program_.operands.push_back(isHoisted(id) ? *uses_[argument].place : bodyPlace(argument));
    });
    // Kernels read all of a lane's arguments before they write it, so a result may take an argument's register.
    forEachArgument(id, [&](NodeId argument) {
      Use& used = uses_[argument];
      if (used.last != id || !used.ownsRegister) return;
      used.ownsRegister = false;
      free_.push_back(used.place->offset);
    });

    if (results == 1) {
      uses_[id].ownsRegister = !writesInPlace(id);
      uses_[id].place = uses_[id].ownsRegister ? allocateRegister() : streamOperand(uses_[id].stream);
      program_.operands[first] = *uses_[id].place;
      return;
    }
    for (int i = 0; i < results; ++i) program_.operands[first + i] = allocateRegister();
    for (int i = 0; i < results; ++i) {
      if (const NodeId result = uses_[id].results[i]; result != kNone) {
        uses_[result].place = program_.operands[first + i];
        uses_[result].ownsRegister = true;
      } else {
        free_.push_back(program_.operands[first + i].offset);
      }
    }
  }

  const std::vector<Node>& nodes_;
  std::vector<Use> uses_;
  Layout layout_;
  std::vector<NodeId> live_, streamNodes_;
  std::vector<std::uint32_t> written_, free_;
  std::uint32_t nextRegister_ = 0;
  Program program_;
};

}  // namespace

Program lower(Graph& graph, Layout layout, std::span<const StreamWrite> writes, std::span<const Expr> outputs) {
  std::vector<NodeId> roots;
  roots.reserve(writes.size() + outputs.size());
  for (const StreamWrite& write : writes) roots.push_back(graph.nodeOf(write.value));
  for (const Expr& output : outputs) {
    for (int i = 0; i < output.width(); ++i) roots.push_back(graph.nodeOf(output[i]));
  }
  reduceRanges(graph, roots);

  std::vector<std::pair<std::uint32_t, NodeId>> writtenNodes;
  for (std::size_t i = 0; i < writes.size(); ++i) {
    const Node& node = graph.nodes()[roots[i]];
    if (node.op != Op::Stream || node.immediate != writes[i].stream)
      writtenNodes.emplace_back(writes[i].stream, roots[i]);
  }
  return Lowering(graph, layout).run(writtenNodes, std::span(roots).subspan(writes.size()));
}

}  // namespace motes
