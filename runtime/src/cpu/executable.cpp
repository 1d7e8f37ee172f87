#include "cpu/executable.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "base/words.h"
#include "cpu/column_loads.h"
#include "cpu/guards.h"

namespace motes {
namespace {

constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint32_t kForEver = kNone - 1;
constexpr std::uint32_t kSlotsInLoad = resultCount(Op::Uniforms);

struct Use {
  std::uint32_t count = 0;
  std::uint32_t last = 0;        ///< The turn, within its section, of the last entry that reads it.
  ValueId fusedProduct = kNone;  ///< For a sum: the product that it computes on the way.
  std::uint32_t stream = kNone;  ///< The stream that it is written to, if any.
  bool fused = false;
  bool ownsRegister = false;
  std::optional<Operand> operand{};
  std::array<ValueId, 4> results{kNone, kNone, kNone, kNone};
};

class CodeGenerator {
 public:
  explicit CodeGenerator(const Program& source)
      : source_(source), statements_(source.statements), uses_(statements_.size()) {}

  Executable run() && {
    const StatementOrder order = orderStatements(source_);
    for (const auto& [stream, value] : source_.stores) {
      keep(value);
      uses_[value].stream = stream;
    }
    for (const ValueId value : source_.outputs) keep(value);
    countUses();
    findLastUses(order.prologue, true);
    findLastUses(order.body, false);
    executable_.operands.reserve(source_.arguments.size() + statements_.size());

    // The prologue's registers are free again once it has run, so the two sections reuse them.
    emitSection(order.prologue, executable_.prologue);
    emitSection(order.body, executable_.body);

    for (const ValueId value : source_.outputs) executable_.outputs.push_back(outputOperand(value));
    const std::vector<StreamStore>& stores = source_.stores;
    std::vector<Operand> sources;
    sources.reserve(stores.size());
    for (const StreamStore& store : stores) sources.push_back(storedOperand(store.value));
    for (std::size_t i = 0; i < stores.size(); ++i) {
      if (const Operand target = streamOperand(stores[i].stream); sources[i] != target) emitCopy(target, sources[i]);
    }
    std::ranges::sort(executable_.streamsUsed);
    findOutputRows();
    return std::move(executable_);
  }

 private:
  void findOutputRows() {
    std::vector<std::uint32_t>& constants = executable_.constantsInRows;
    executable_.outputRows.reserve(executable_.outputs.size() + 3);
    for (const auto [space, offset] : executable_.outputs) {
      const auto index = static_cast<std::uint32_t>(std::ranges::find(constants, offset) - constants.begin());
      if (space == Space::Constant && index == constants.size()) constants.push_back(offset);
      executable_.outputRows.push_back(space == Space::Register ? offset
                                                                : (executable_.registerCount + index) * kRowStride);
    }
    executable_.outputRows.insert(executable_.outputRows.end(), 3, 0);
    executable_.registerCount += static_cast<std::uint32_t>(constants.size());
  }

  void keep(ValueId id) {
    ++uses_[id].count;
    uses_[id].last = kForEver;
  }

  [[nodiscard]] bool isHoisted(ValueId id) const { return motes::isHoisted(source_, id); }

  void countUses() {
    for (const ValueId argument : source_.arguments) ++uses_[argument].count;
    for (ValueId id = 0; id < uses_.size(); ++id) {
      if (statements_[id].op == Op::Result) uses_[source_.argumentsOf(id)[0]].results[statements_[id].immediate] = id;
      if (statements_[id].op == Op::Stream) streamReads_.push_back(id);
      if (statements_[id].op == Op::Add) fuseProduct(id);
      if (statements_[id].op == Op::Uniform) lastSlot_ = std::max(lastSlot_, statements_[id].immediate);
    }
  }

  void findLastUses(std::span<const OrderEntry> section, bool isPrologue) {
    for (std::uint32_t turn = 0; turn < section.size(); ++turn) {
      const auto read = [&](ValueId id) {
        uses_[id].last = std::max(uses_[id].last, isHoisted(id) && !isPrologue ? kForEver : turn);
      };
      const auto [id, guarded] = section[turn];
      if (guarded > 0) {
        read(id);
      } else if (!uses_[id].fused) {
        forEachArgument(id, read);
      }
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
    return {Space::Stream, stream * streamStride(source_.layout)};
  }

  Operand constantOperand(std::uint32_t bits) {
    for (float& lane : executable_.constants.emplace_back().values) storeWord(bits, lane);
    return {Space::Constant, static_cast<std::uint32_t>(executable_.constants.size() - 1) * kChunkLanes};
  }

  Operand allocateRegister() {
    if (free_.empty()) free_.push_back(nextRegister_++ * kRowStride);
    executable_.registerCount = std::max(executable_.registerCount, nextRegister_);
    const std::uint32_t offset = free_.back();
    free_.pop_back();
    return {Space::Register, offset};
  }

  /// Where the section that is being emitted finds a value.
  Operand operandOf(ValueId id) {
    std::optional<Operand>& operand = uses_[id].operand;
    if (!operand) {
      const Statement& leaf = statements_[id];
      operand = leaf.op == Op::Stream ? streamOperand(leaf.immediate) : constantOperand(leaf.immediate);
    }
    if (operand->space != Space::Hoisted || section_ == &executable_.prologue) return *operand;
    return {Space::Shared, operand->offset / kHoistedStride * kBatchLanes};
  }

  Operand copiedToRegister(ValueId id) {
    const Operand saved = allocateRegister();
    emitCopy(saved, operandOf(id));
    return *(uses_[id].operand = saved);
  }

  Operand outputOperand(ValueId id) {
    const Operand operand = operandOf(id);
    return operand.space == Space::Register || operand.space == Space::Constant ? operand : copiedToRegister(id);
  }

  /// The old value of a stream that is about to be written is first copied to a register.
  Operand storedOperand(ValueId id) {
    const Operand operand = operandOf(id);
    const bool isOverwritten = statements_[id].op == Op::Stream && operand.space == Space::Stream &&
                               std::ranges::count(source_.stores, statements_[id].immediate, &StreamStore::stream) > 0;
    return isOverwritten ? copiedToRegister(id) : operand;
  }

  Instruction& addInstruction(Op op, std::uint32_t immediate = 0) {
    return section_->emplace_back(
        Instruction{op, 0, immediate, static_cast<std::uint32_t>(executable_.operands.size())});
  }

  void emitCopy(Operand to, Operand from) {
    addInstruction(Op::Copy).argumentCount = 1;
    executable_.operands.insert(executable_.operands.end(), {to, from});
  }

  /// A result goes straight into its stream when nothing later needs the old value.
  [[nodiscard]] bool writesInPlace(ValueId id) const {
    if (uses_[id].stream == kNone) return false;
    return std::ranges::none_of(streamReads_, [&](ValueId old) {
      return statements_[old].immediate == uses_[id].stream && uses_[old].last > turn_;
    });
  }

  Operand placeResult(ValueId id) {
    Use& use = uses_[id];
    if (isHoisted(id) && use.last == kForEver) {
      use.operand = {Space::Hoisted, executable_.hoistedCount++ * kHoistedStride};
    } else if (statements_[id].op != Op::Result && statements_[id].op != Op::Uniform && writesInPlace(id)) {
      use.operand = streamOperand(use.stream);
    } else {
      use.operand = allocateRegister();
      use.ownsRegister = true;
    }
    return *use.operand;
  }

  void releaseIfLastUse(ValueId id) {
    Use& use = uses_[id];
    if (use.last == turn_ && std::exchange(use.ownsRegister, false)) free_.push_back(use.operand->offset);
  }

  void emitSection(std::span<const OrderEntry> entries, std::vector<Instruction>& section) {
    section_ = &section;
    section.reserve(entries.size());
    free_.clear();
    nextRegister_ = turn_ = 0;
    emitUpTo(entries, entries.size());
  }

  void emitUpTo(std::span<const OrderEntry> entries, std::size_t end) {
    while (turn_ < end) {
      const auto [id, guarded] = entries[turn_];
      if (guarded == 0 && statements_[id].op == Op::Uniform) {
        emitUniforms(entries.first(end));
        continue;
      }
      if (guarded == 0) {
        const Op op = statements_[id].op;
        if (!uses_[id].fused && op != Op::Result && op != Op::Stream && op != Op::Constant) emitOperation(id);
        ++turn_;
        continue;
      }
      const std::size_t guard = section_->size();
      addInstruction(Op::Guard).argumentCount = 1;
      executable_.operands.push_back(operandOf(id));
      releaseIfLastUse(id);
      emitUpTo(entries, ++turn_ + guarded);
      (*section_)[guard].immediate = static_cast<std::uint32_t>(section_->size() - guard - 1);
    }
  }

  void emitOperation(ValueId id) {
    const Statement& statement = statements_[id];
    const int results = resultCount(statement.op);
    std::vector<Operand>& operands = executable_.operands;
    Instruction& instruction =
        addInstruction(uses_[id].fusedProduct == kNone ? statement.op : Op::MultiplyAdd, statement.immediate);
    const std::uint32_t first = instruction.firstOperand;
    operands.resize(first + results);
    forEachArgument(id, [&](ValueId argument) {
      operands.push_back(operandOf(argument));
      ++instruction.argumentCount;
    });
    // Kernels read all of a lane's arguments before they write it, so a result may take an argument's register.
    forEachArgument(id, [&](ValueId argument) { releaseIfLastUse(argument); });

    placeResults(std::span(operands).subspan(first, results),
                 results == 1 ? std::array<ValueId, 4>{id} : uses_[id].results);
  }

  /// Takes the next entries, as long as they load slots that one instruction reaches.
  void emitUniforms(std::span<const OrderEntry> entries) {
    std::array<ValueId, kSlotsInLoad> values{kNone, kNone, kNone, kNone};
    const std::uint32_t first = std::min(statements_[entries[turn_].value].immediate, lastSlot_ + 1 - kSlotsInLoad);
    for (; turn_ < entries.size() && entries[turn_].guarded == 0; ++turn_) {
      const Statement& load = statements_[entries[turn_].value];
      const std::uint32_t result = load.immediate - first;
      if (load.op != Op::Uniform || result >= kSlotsInLoad || values[result] != kNone) break;
      values[result] = entries[turn_].value;
    }
    addInstruction(Op::Uniforms, first);
    executable_.operands.resize(executable_.operands.size() + kSlotsInLoad);
    placeResults(std::span(executable_.operands).last(kSlotsInLoad), values);
  }

  /// A result that nothing reads still needs somewhere to go.
  void placeResults(std::span<Operand> results, const std::array<ValueId, 4>& values) {
    for (std::size_t i = 0; i < results.size(); ++i)
      results[i] = values[i] == kNone ? allocateRegister() : placeResult(values[i]);
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (values[i] == kNone) free_.push_back(results[i].offset);
    }
  }

  const Program& source_;
  const std::vector<Statement>& statements_;
  std::vector<Use> uses_;
  std::vector<ValueId> streamReads_;
  std::vector<std::uint32_t> free_;
  std::uint32_t nextRegister_ = 0, turn_ = 0, lastSlot_ = kSlotsInLoad - 1;
  std::vector<Instruction>* section_ = nullptr;
  Executable executable_;
};

}  // namespace

Executable makeExecutable(Program program) {
  const std::optional<ColumnLoads> loads = loadColumnsTogether(program);
  Executable executable = CodeGenerator(loads ? loads->program : program).run();
  if (loads) executable.searchedTables = loads->searchedTables;
  executable.source = std::move(program);
  return executable;
}

}  // namespace motes
