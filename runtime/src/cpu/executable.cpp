#include "cpu/executable.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "base/words.h"

namespace motes {
namespace {

constexpr ValueId kNone = std::numeric_limits<ValueId>::max();
constexpr ValueId kForEver = kNone - 1;

struct Use {
  std::uint32_t count = 0;
  ValueId last = 0;              ///< The last statement that reads it.
  ValueId fusedProduct = kNone;  ///< For a sum: the product that it computes on the way.
  std::uint32_t stream = kNone;  ///< The stream that it is written to, if any.
  std::uint32_t gate = kNoGate;  ///< See Instruction::gate.
  bool fused = false;
  bool ownsRegister = false;
  std::optional<Operand> operand{}, sharedOperand{};
  std::array<ValueId, 4> results{kNone, kNone, kNone, kNone};
};

void countGatedRuns(std::span<Instruction> instructions) {
  for (std::size_t i = instructions.size(); i-- > 1;) {
    if (instructions[i].gate != kNoGate && instructions[i - 1].gate == instructions[i].gate)
      instructions[i - 1].gatedAfter = instructions[i].gatedAfter + 1;
  }
}

class CodeGenerator {
 public:
  explicit CodeGenerator(const Program& source)
      : source_(source), statements_(source.statements), uses_(statements_.size()) {}

  Executable run() && {
    for (const auto& [stream, value] : source_.stores) {
      keep(value);
      uses_[value].stream = stream;
    }
    for (const ValueId value : source_.outputs) keep(value);
    findUses();

    // The prologue's registers are free again once its results are shared, so the two sections reuse them.
    for (const bool prologue : {true, false}) {
      free_.clear();
      nextRegister_ = 0;
      for (ValueId id = 0; id < uses_.size(); ++id) {
        if (isHoisted(id) == prologue) emit(id);
      }
    }

    for (const ValueId value : source_.outputs) executable_.outputs.push_back(finalOperand(value));
    const std::vector<StreamStore>& stores = source_.stores;
    std::vector<Operand> sources;
    sources.reserve(stores.size());
    for (const StreamStore& store : stores) sources.push_back(finalOperand(store.value));
    for (std::size_t i = 0; i < stores.size(); ++i) {
      const Operand target = streamOperand(stores[i].stream);
      if (sources[i].space != Space::Stream || sources[i].offset != target.offset) emitCopy(target, sources[i]);
    }
    std::ranges::sort(executable_.streamsUsed);
    countGatedRuns(executable_.prologue);
    countGatedRuns(executable_.body);
    return std::move(executable_);
  }

 private:
  void keep(ValueId id) {
    ++uses_[id].count;
    uses_[id].last = kForEver;
  }

  [[nodiscard]] bool isHoisted(ValueId id) const {
    return source_.layout == Layout::Chunks && statements_[id].rate == Rate::Instance;
  }

  /// A value is behind a gate if each of its readers is behind that gate too, or is the Select that the gate controls.
  void countUsesBy(ValueId id) {
    const std::span<const ValueId> arguments = source_.argumentsOf(id);
    const bool isGate =
        statements_[id].op == Op::Select && statements_[arguments[0]].op == Op::Uniform && uses_[id].gate == kNoGate;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      Use& use = uses_[arguments[i]];
      const std::uint32_t gate = isGate && i == 1 ? statements_[arguments[0]].immediate : uses_[id].gate;
      use.gate = use.count++ == 0 || use.gate == gate ? gate : kNoGate;
    }
  }

  void findUses() {
    for (auto id = static_cast<ValueId>(statements_.size()); id-- > 0;) {
      countUsesBy(id);
      if (statements_[id].op == Op::Result) uses_[source_.argumentsOf(id)[0]].results[statements_[id].immediate] = id;
    }
    for (ValueId id = 0; id < uses_.size(); ++id) {
      if (statements_[id].op == Op::Stream) streamReads_.push_back(id);
      if (statements_[id].op == Op::Add) fuseProduct(id);
    }
    for (ValueId id = 0; id < uses_.size(); ++id) {
      if (uses_[id].fused) continue;
      forEachArgument(id, [&](ValueId argument) {
        const ValueId until = isHoisted(argument) && !isHoisted(id) ? kForEver : id;
        uses_[argument].last = std::max(uses_[argument].last, until);
      });
    }
  }

  void fuseProduct(ValueId sum) {
    for (const ValueId term : source_.argumentsOf(sum)) {
      if (statements_[term].op != Op::Multiply || uses_[term].count != 1 || isHoisted(term) != isHoisted(sum)) continue;
      uses_[sum].fusedProduct = term;
      uses_[term].fused = true;
      return;
    }
  }

  template <class Visit>
  void forEachArgument(ValueId id, Visit visit) const {
    const ValueId product = uses_[id].fusedProduct;
    if (product != kNone) std::ranges::for_each(source_.argumentsOf(product), visit);
    for (const ValueId argument : source_.argumentsOf(id)) {
      if (argument != product) visit(argument);
    }
  }

  Operand streamOperand(std::uint32_t stream) {
    if (std::ranges::find(executable_.streamsUsed, stream) == executable_.streamsUsed.end()) {
      executable_.streamsUsed.push_back(stream);
    }
    return {Space::Stream, stream * (source_.layout == Layout::Chunks ? kChunkLanes : kBatchLanes)};
  }

  Operand allocateRegister() {
    if (free_.empty()) free_.push_back(nextRegister_++ * kBatchLanes);
    executable_.registerCount = std::max(executable_.registerCount, nextRegister_);
    const std::uint32_t offset = free_.back();
    free_.pop_back();
    return {Space::Register, offset};
  }

  /// Where the body finds a value.
  Operand bodyOperand(ValueId id) {
    Use& use = uses_[id];
    if (!isHoisted(id)) return *use.operand;
    if (!use.sharedOperand) {
      use.sharedOperand = {Space::Shared, static_cast<std::uint32_t>(executable_.shared.size()) * kBatchLanes};
      executable_.shared.push_back(*use.operand);
    }
    return *use.sharedOperand;
  }

  /// Where a value lies at the end. The old value of a stream that is about to be written is first copied to a
  /// register.
  Operand finalOperand(ValueId id) {
    Use& use = uses_[id];
    if (statements_[id].op == Op::Stream && use.operand->space == Space::Stream &&
        std::ranges::count(source_.stores, statements_[id].immediate, &StreamStore::stream) > 0) {
      const Operand saved = allocateRegister();
      emitCopy(saved, *use.operand);
      use.operand = saved;
    }
    return bodyOperand(id);
  }

  void emitCopy(Operand to, Operand from) {
    executable_.body.push_back({Op::Copy, 0, static_cast<std::uint32_t>(executable_.operands.size())});
    executable_.operands.push_back(to);
    executable_.operands.push_back(from);
  }

  /// A result goes straight into its stream when nothing later needs the old value.
  [[nodiscard]] bool writesInPlace(ValueId id) const {
    if (uses_[id].stream == kNone || isHoisted(id)) return false;
    return std::ranges::none_of(streamReads_, [&](ValueId old) {
      return statements_[old].immediate == uses_[id].stream && uses_[old].last > id;
    });
  }

  void emit(ValueId id) {
    const Statement& statement = statements_[id];
    Use& use = uses_[id];
    if (use.fused || statement.op == Op::Result) return;
    if (statement.op == Op::Stream) {
      use.operand = streamOperand(statement.immediate);
    } else if (statement.op == Op::Constant) {
      // A hoisted instruction may have asked for it already.
      if (!use.operand) use.operand = constantOperand(statement.immediate);
    } else {
      emitOperation(id);
    }
  }

  Operand constantOperand(std::uint32_t bits) {
    for (float& lane : executable_.constants.emplace_back().values) storeWord(bits, lane);
    return {Space::Constant, static_cast<std::uint32_t>(executable_.constants.size() - 1) * kChunkLanes};
  }

  void emitOperation(ValueId id) {
    const Statement& statement = statements_[id];
    const int results = resultCount(statement.op);
    const auto first = static_cast<std::uint32_t>(executable_.operands.size());
    (isHoisted(id) ? executable_.prologue : executable_.body)
        .push_back({uses_[id].fusedProduct == kNone ? statement.op : Op::MultiplyAdd, statement.immediate, first,
                    uses_[id].gate});
    executable_.operands.resize(first + results);
    forEachArgument(id, [&](ValueId argument) {
      if (statements_[argument].op == Op::Constant) emit(argument);
      executable_.operands.push_back(isHoisted(id) ? *uses_[argument].operand : bodyOperand(argument));
    });
    // Kernels read all of a lane's arguments before they write it, so a result may take an argument's register.
    forEachArgument(id, [&](ValueId argument) {
      Use& used = uses_[argument];
      if (used.last != id || !used.ownsRegister) return;
      used.ownsRegister = false;
      free_.push_back(used.operand->offset);
    });

    if (results == 1) {
      uses_[id].ownsRegister = !writesInPlace(id);
      uses_[id].operand = uses_[id].ownsRegister ? allocateRegister() : streamOperand(uses_[id].stream);
      executable_.operands[first] = *uses_[id].operand;
      return;
    }
    for (int i = 0; i < results; ++i) executable_.operands[first + i] = allocateRegister();
    for (int i = 0; i < results; ++i) {
      if (const ValueId result = uses_[id].results[i]; result != kNone) {
        uses_[result].operand = executable_.operands[first + i];
        uses_[result].ownsRegister = true;
      } else {
        free_.push_back(executable_.operands[first + i].offset);
      }
    }
  }

  const Program& source_;
  const std::vector<Statement>& statements_;
  std::vector<Use> uses_;
  std::vector<ValueId> streamReads_;
  std::vector<std::uint32_t> free_;
  std::uint32_t nextRegister_ = 0;
  Executable executable_;
};

}  // namespace

Executable makeExecutable(Program program) {
  Executable executable = CodeGenerator(program).run();
  executable.source = std::move(program);
  return executable;
}

}  // namespace motes
