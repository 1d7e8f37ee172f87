// Each operation here must give the bits of its kernel in kernels.cpp.
#include "cpu/x86/loop_writer.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

#include "base/hashing.h"
#include "cpu/x86/xbyak.h"

namespace motes::x86 {
namespace {

/// The constants that operations need for themselves, which come before a program's own.
enum Fixed : std::uint8_t { kZero, kOne, kMagnitude, kFirstMultiplier, kSecondMultiplier, kRandomUnit, kFixedCount };
constexpr std::array<std::uint32_t, kFixedCount> kFixed = {
    0, std::bit_cast<std::uint32_t>(1.F), 0x7fffffffU, kMixFirst, kMixSecond, std::bit_cast<std::uint32_t>(0x1p-24F)};

// The immediates of vcmpps and vroundps.
constexpr std::uint8_t kIsEqual = 0, kIsLess = 1, kIsLessOrEqual = 2, kIsUnequal = 4, kDownQuietly = 9;

constexpr int kNowhere = -1;
constexpr int kMostArguments = 3;
constexpr std::size_t kMostValues = (kMostArguments + 1) * kLongestLoop;

/// An argument or a result within one loop. Its home is where the interpreter would keep it, so a value that has to
/// leave its register goes there.
struct Value {
  Operand home;
  bool isAtHome = true;
  /// Whether it is surely no denormal. vminps and vmaxps would flush one, where a comparison and a choice don't.
  bool isFlushed = false;
  int vector = kNowhere, mask = kNowhere;  ///< The registers that hold it, and whether it isn't 0.
  std::uint64_t readers = 0;               ///< A bit for each instruction that has yet to read it.
  bool isOnlyTested = true;                ///< By Selects, which need just its mask.
};
static_assert(kLongestLoop <= 64);

}  // namespace

bool isSmall(Op op) {
  return (op >= Op::Copy && op <= Op::Select) || op == Op::Difference || op == Op::Hash || op == Op::Random;
}

class LoopWriter::Assembler : Xbyak::CodeGenerator {
 public:
  Assembler(int lanes, std::vector<std::uint8_t> buffer)
      : CodeGenerator(buffer.size(), buffer.data()), buffer_(std::move(buffer)), isWide_(lanes == 16) {}

  std::span<const std::uint8_t> write(const LoopSource& source) {
    resetSize();
    findValues(source);
    streamStride_ = streamStride(source.program.source.layout);
    inVector_.fill(nullptr);
    inMask_.fill(nullptr);
    Xbyak::util::StackFrame frame(this, 3, 7, kSavedVectors * 16, false);
    keepCallersVectors(true);
    const Xbyak::Reg64 inputs = frame.p[0], offset = frame.p[2];
    const Xbyak::Reg32 chunks = frame.p[1].cvt32();
    registers_ = frame.t[0], hoisted_ = frame.t[1], constants_ = frame.t[2];
    streams_ = frame.t[3], chunk_ = frame.t[4], shared_ = frame.t[5], coming_ = frame.t[6];
    isToFetch_ = source.isToFetch;
    mov(constants_, ptr[inputs + offsetof(LoopInputs, constants)]);
    if (uses(Space::Stream)) mov(streams_, ptr[inputs + offsetof(LoopInputs, streamAddresses)]);
    if (uses(Space::Shared)) mov(hoisted_, ptr[inputs + offsetof(LoopInputs, hoisted)]);

    const std::uint8_t* top = getCurr();
    tzcnt(eax, chunks);
    if (uses(Space::Stream)) {
      mov(chunk_, ptr[inputs + offsetof(LoopInputs, chunkAddresses)]);
      mov(chunk_, ptr[chunk_ + rax * 8]);
      if (!isWide_) add(chunk_, offset);
      mov(coming_, ptr[inputs + offsetof(LoopInputs, comingAddresses)]);
      mov(coming_, ptr[coming_ + rax * 8]);
    }
    if (uses(Space::Shared)) movzx(shared_.cvt32(), byte[inputs + rax + offsetof(LoopInputs, instanceLanes)]);
    imul(registers_, rax, sizeof(Lanes));
    if (!isWide_) add(registers_, offset);
    // Only a prologue has these, and only a body has Space::Shared.
    if (uses(Space::Hoisted)) {
      mov(hoisted_, registers_);
      add(hoisted_, ptr[inputs + offsetof(LoopInputs, hoisted)]);
    }
    add(registers_, ptr[inputs + offsetof(LoopInputs, registers)]);
    for (turn_ = 0; turn_ < source.instructions.size(); ++turn_)
      writeInstruction(source.instructions[turn_].op, source.isReadLater[turn_] != 0);
    blsr(chunks, chunks);
    jnz(top);
    vzeroupper();
    keepCallersVectors(false);
    frame.close();
    return {getCode(), getSize()};
  }

 private:
  /// Windows has a function keep xmm6 to xmm15 as it found them.
#ifdef XBYAK64_WIN
  static constexpr int kSavedVectors = 10;
#else
  static constexpr int kSavedVectors = 0;
#endif
  /// Vector registers 0 and 1 are scratch within an instruction, as is mask register 1.
  static constexpr int kFirstVector = 2, kFirstMask = 2, kMasks = 8;

  void keepCallersVectors(bool saves) {
    for (int i = 0; i < kSavedVectors; ++i) {
      const Xbyak::Address slot = ptr[rsp + 16 * static_cast<std::size_t>(i)];
      saves ? vmovups(slot, Xbyak::Xmm(6 + i)) : vmovups(Xbyak::Xmm(6 + i), slot);
    }
  }

  void findValues(const LoopSource& source) {
    count_ = 0;
    spaces_ = 0;
    // A hash table of the latest value that has each home, since homes are used again.
    std::array<Value*, 2 * kMostValues> latest{};
    const auto latestAt = [&](Operand home) -> Value*& {
      std::size_t slot = (home.offset / kChunkLanes * kSpaces + static_cast<std::size_t>(home.space)) % latest.size();
      while (latest[slot] && latest[slot]->home != home) slot = (slot + 1) % latest.size();
      return latest[slot];
    };
    const auto add = [&](const Value& value) {
      spaces_ |= 1U << static_cast<unsigned>(value.home.space);
      return latestAt(value.home) = &(values_[count_++] = value);
    };
    for (std::size_t turn = 0; turn < source.instructions.size(); ++turn) {
      const Instruction& instruction = source.instructions[turn];
      const std::span<const Operand> arguments = source.program.argumentsOf(instruction);
      arguments_[turn] = {};
      for (std::size_t i = 0; i < arguments.size(); ++i) {
        Value* const known = latestAt(arguments[i]);
        Value* value = known ? known : add({arguments[i]});
        if (!known && arguments[i].space == Space::Constant) {
          const auto bits =
              std::bit_cast<std::uint32_t>(source.program.constants[arguments[i].offset / kChunkLanes].values[0]);
          value->isFlushed = (bits & 0x7f800000U) != 0 || bits << 1U == 0;
        }
        value->readers |= std::uint64_t{1} << turn;
        value->isOnlyTested = value->isOnlyTested && instruction.op == Op::Select && i == 0;
        arguments_[turn][i] = value;
      }
      results_[turn] = add({.home = source.program.resultsOf(instruction)[0], .isAtHome = false});
    }
  }

  [[nodiscard]] bool uses(Space space) const { return (spaces_ >> static_cast<unsigned>(space) & 1U) != 0; }
  [[nodiscard, gnu::always_inline]] Xbyak::Xmm vector(int index) const {
    return isWide_ ? Xbyak::Xmm(index, Xbyak::Operand::ZMM, 512) : Xbyak::Xmm(index, Xbyak::Operand::YMM, 256);
  }
  static bool isOneNumber(Operand home) { return home.space >= Space::Shared; }

  /// For a stream, it is valid until the next call.
  Xbyak::RegExp addressOf(Operand home) {
    const std::size_t bytes = home.offset * sizeof(float);
    switch (home.space) {
      case Space::Register: return registers_ + bytes;
      case Space::Hoisted: return hoisted_ + bytes;
      case Space::Shared:
        return hoisted_ + shared_ * sizeof(float) + hoistedIndex(home) * sizeof(float) * kHoistedStride;
      case Space::Constant: return constants_ + (kFixedCount + home.offset / kChunkLanes) * sizeof(float);
      default:
        const std::size_t stream = home.offset / streamStride_;
        mov(rax, ptr[streams_ + stream * sizeof(std::uintptr_t)]);
        if (std::exchange(isToFetch_[stream], 0) != 0) prefetcht0(ptr[rax + coming_]);
        return rax + chunk_;
    }
  }

  void storeAtHome(Value& value) {
    vmovups(ptr[addressOf(value.home)], vector(value.vector));
    value.isAtHome = true;
  }

  /// A free register or, with none, that of the value that is wanted last.
  Xbyak::Xmm takeVector(Value& taker) {
    const std::span all = std::span(inVector_).first(isWide_ ? 32 : 16).subspan(kFirstVector);
    auto chosen = std::ranges::find(all, nullptr);
    if (chosen == all.end()) {
      chosen = std::ranges::max_element(all, {}, [](const Value* held) { return std::countr_zero(held->readers); });
      if (!(*chosen)->isAtHome) storeAtHome(**chosen);
      (*chosen)->vector = kNowhere;
    }
    *chosen = &taker;
    taker.vector = kFirstVector + static_cast<int>(chosen - all.begin());
    return vector(taker.vector);
  }

  Xbyak::Opmask takeMask(Value& taker) {
    const std::span all = std::span(inMask_).subspan(kFirstMask);
    auto chosen = std::ranges::find(all, nullptr);
    if (chosen == all.end()) {
      chosen = std::ranges::max_element(all, {}, [](const Value* held) { return std::countr_zero(held->readers); });
      Value& evicted = **chosen;
      if (!evicted.isAtHome && evicted.vector == kNowhere) {
        writeTruth(vector(0), Xbyak::Opmask(evicted.mask));
        vmovups(ptr[addressOf(evicted.home)], vector(0));
        evicted.isAtHome = true;
      }
      evicted.mask = kNowhere;
    }
    *chosen = &taker;
    taker.mask = kFirstMask + static_cast<int>(chosen - all.begin());
    return Xbyak::Opmask(taker.mask);
  }

  void release(Value& value) {
    if (value.vector != kNowhere) inVector_[std::exchange(value.vector, kNowhere)] = nullptr;
    if (value.mask != kNowhere) inMask_[std::exchange(value.mask, kNowhere)] = nullptr;
  }

  Xbyak::Xmm inRegister(Value& value) {
    if (value.vector != kNowhere) return vector(value.vector);
    const Xbyak::Xmm to = takeVector(value);
    isOneNumber(value.home) ? vbroadcastss(to, ptr[addressOf(value.home)]) : vmovups(to, ptr[addressOf(value.home)]);
    return to;
  }

  /// An instruction's last source, which may be in memory.
  struct Source {
    Xbyak::Xmm vector{};
    std::optional<Operand> home{};
  };
  Source sourceOf(Value& value) {
    const bool isLastUse = value.readers >> turn_ == 1;
    const bool staysInMemory = isOneNumber(value.home) ? isWide_ : isLastUse;
    return value.vector == kNowhere && staysInMemory ? Source{.home = value.home} : Source{inRegister(value)};
  }
  const Xbyak::Operand& operandOf(const Source& source) {
    if (!source.home) return source.vector;
    return address_.emplace((isOneNumber(*source.home) ? ptr_b : ptr)[addressOf(*source.home)]);
  }
  /// It may use vector register 1.
  const Xbyak::Operand& fixed(Fixed constant) {
    const Xbyak::RegExp where = constants_ + constant * sizeof(float);
    if (isWide_) return address_.emplace(ptr_b[where]);
    vbroadcastss(ymm1, ptr[where]);
    return ymm1;
  }

  /// Frees the registers of the arguments that are done with, and gives the result one.
  Xbyak::Xmm takeResult() {
    finishArguments();
    return takeVector(*results_[turn_]);
  }
  void finishArguments() {
    for (Value* argument : arguments_[turn_]) {
      if (!argument) continue;
      argument->readers &= ~(std::uint64_t{1} << turn_);
      if (argument->readers == 0) release(*argument);
    }
  }

  void writeTruth(const Xbyak::Xmm& to, const Xbyak::Opmask& mask) {
    vbroadcastss(to | mask | T_z, ptr[constants_ + kOne * sizeof(float)]);
  }

  void writeComparison(std::uint8_t predicate, bool isReadLater) {
    const Xbyak::Xmm a = inRegister(*arguments_[turn_][0]);
    const Source b = sourceOf(*arguments_[turn_][1]);
    if (!isWide_) {
      const Xbyak::Xmm to = takeResult();
      vcmpps(to, a, operandOf(b), predicate);
      return vandps(to, to, fixed(kOne));
    }
    Value& result = *results_[turn_];
    const Xbyak::Opmask mask = takeMask(result);
    vcmpps(mask, a, operandOf(b), predicate);
    if (result.isOnlyTested && !isReadLater) return finishArguments();
    writeTruth(takeResult(), mask);
  }

  void writeSelect() {
    const auto [condition, ifTrue, ifFalse] = arguments_[turn_];
    if (!isWide_) {
      vcmpps(ymm0, inRegister(*condition), fixed(kZero), kIsUnequal);
    } else if (condition->mask == kNowhere) {
      const Xbyak::Xmm tested = inRegister(*condition);
      const Xbyak::Opmask mask = takeMask(*condition);
      vcmpps(mask, tested, fixed(kZero), kIsUnequal);
    }
    const int mask = condition->mask;
    const Xbyak::Xmm otherwise = inRegister(*ifFalse);
    const Source chosen = sourceOf(*ifTrue);
    const Xbyak::Xmm to = takeResult();
    isWide_ ? vblendmps(to | Xbyak::Opmask(mask), otherwise, operandOf(chosen))
            : vblendvps(to, otherwise, operandOf(chosen), ymm0);
  }

  void writeExtreme(Op op) {
    Value &first = *arguments_[turn_][0], &second = *arguments_[turn_][1];
    const bool isPlain = first.isFlushed && second.isFlushed;
    const Xbyak::Xmm a = inRegister(first);
    const Source b = isPlain ? sourceOf(second) : Source{inRegister(second)};
    const Xbyak::Xmm to = takeResult();
    if (isPlain) return op == Op::Min ? vminps(to, a, operandOf(b)) : vmaxps(to, a, operandOf(b));
    const Xbyak::Xmm &low = op == Op::Min ? a : b.vector, &high = op == Op::Min ? b.vector : a;
    isWide_ ? vcmpps(k1, low, high, kIsLess) : vcmpps(ymm0, low, high, kIsLess);
    isWide_ ? vblendmps(to | k1, b.vector, a) : vblendvps(to, b.vector, a, ymm0);
  }

  void writeMultiplyAdd() {
    auto [a, b, c] = arguments_[turn_];
    if (a->vector == kNowhere) std::swap(a, b);
    const Xbyak::Xmm factor = inRegister(*a);
    const Source other = sourceOf(*b), term = sourceOf(*c);
    vmulps(vector(0), factor, operandOf(other));
    const Xbyak::Xmm to = takeResult();
    vaddps(to, vector(0), operandOf(term));
  }

  /// As mixWord.
  void writeMix(const Xbyak::Xmm& bits) {
    const auto fold = [&](std::uint8_t shift) {
      vpsrld(vector(0), bits, shift);
      isWide_ ? vpxord(bits, bits, vector(0)) : vpxor(bits, bits, vector(0));
    };
    fold(16);
    vpmulld(bits, bits, fixed(kFirstMultiplier));
    fold(15);
    vpmulld(bits, bits, fixed(kSecondMultiplier));
    fold(16);
  }

  void writeBinary(Op op) {
    Value *first = arguments_[turn_][0], *second = arguments_[turn_][1];
    const bool commutes = op != Op::Subtract && op != Op::Divide && op != Op::Difference;
    if (commutes && first->vector == kNowhere) std::swap(first, second);
    const Xbyak::Xmm a = inRegister(*first);
    const Source source = sourceOf(*second);
    const Xbyak::Xmm to = takeResult();
    const Xbyak::Operand& b = operandOf(source);
    switch (op) {
      case Op::Add: return vaddps(to, a, b);
      case Op::Subtract: return vsubps(to, a, b);
      case Op::Multiply: return vmulps(to, a, b);
      case Op::Divide: return vdivps(to, a, b);
      case Op::Difference: vpsubd(to, a, b); return vcvtdq2ps(to, to);
      default: vpaddd(to, a, b); writeMix(to);
    }
    if (op == Op::Hash) return;
    vpsrld(to, to, 8);
    vcvtdq2ps(to, to);
    vmulps(to, to, fixed(kRandomUnit));
  }

  void writeUnary(Op op) {
    const Xbyak::Xmm a = inRegister(*arguments_[turn_][0]), to = takeResult();
    switch (op) {
      case Op::Saturate: vmaxps(to, a, fixed(kZero)); return vminps(to, to, fixed(kOne));
      case Op::Abs: return vandps(to, a, fixed(kMagnitude));
      case Op::Sqrt: return vsqrtps(to, a);
      case Op::Floor:
        vaddps(to, a, fixed(kZero));
        return isWide_ ? vrndscaleps(to, to, kDownQuietly) : vroundps(to, to, kDownQuietly);
      default:
        if (to != a) vmovaps(to, a);
    }
  }

  /// Arithmetic flushes its result. What only moves bits keeps a denormal, and so may a word.
  [[nodiscard]] bool givesFlushed(Op op) const {
    if (op != Op::Copy && op != Op::Abs && op != Op::Min && op != Op::Max && op != Op::Select) return op != Op::Hash;
    return std::ranges::all_of(std::span(arguments_[turn_]).subspan(op == Op::Select ? 1 : 0),
                               [](const Value* argument) { return !argument || argument->isFlushed; });
  }

  void writeInstruction(Op op, bool isReadLater) {
    switch (op) {
      case Op::MultiplyAdd: writeMultiplyAdd(); break;
      case Op::Min:
      case Op::Max: writeExtreme(op); break;
      case Op::Less: writeComparison(kIsLess, isReadLater); break;
      case Op::LessEqual: writeComparison(kIsLessOrEqual, isReadLater); break;
      case Op::Equal: writeComparison(kIsEqual, isReadLater); break;
      case Op::Select: writeSelect(); break;
      default: arguments_[turn_][1] ? writeBinary(op) : writeUnary(op);
    }
    Value& result = *results_[turn_];
    result.isFlushed = givesFlushed(op);
    if (isReadLater) storeAtHome(result);
    if (result.readers == 0) release(result);
  }

  std::vector<std::uint8_t> buffer_;
  bool isWide_;
  std::uint32_t streamStride_ = 0;
  // The starts of the spaces, for the chunk in hand. `shared_` is its instance's lane.
  Xbyak::Reg64 registers_, hoisted_, constants_, streams_, chunk_, shared_, coming_;
  std::span<std::uint8_t> isToFetch_;
  std::optional<Xbyak::Address> address_;

  std::array<Value, kMostValues> values_{};
  std::size_t count_ = 0, turn_ = 0;
  std::uint32_t spaces_ = 0;
  std::array<std::array<Value*, kMostArguments>, kLongestLoop> arguments_{};
  std::array<Value*, kLongestLoop> results_{};
  std::array<Value*, 32> inVector_{};
  std::array<Value*, kMasks> inMask_{};
};

LoopWriter::LoopWriter(int lanes) {
  // The longest, a Random on AVX2 that must make room for both arguments and its result, takes about 200 bytes.
  constexpr std::size_t kMostBytesEach = 320;
  assembler_ = std::make_unique<Assembler>(lanes, std::vector<std::uint8_t>((kLongestLoop + 2) * kMostBytesEach));
}

LoopWriter::~LoopWriter() = default;

std::vector<std::uint32_t> LoopWriter::constantsOf(const Executable& program) {
  std::vector<std::uint32_t> constants(kFixed.begin(), kFixed.end());
  for (const Lanes& lanes : program.constants) constants.push_back(std::bit_cast<std::uint32_t>(lanes.values[0]));
  return constants;
}

std::span<const std::uint8_t> LoopWriter::write(const LoopSource& source) { return assembler_->write(source); }

}  // namespace motes::x86
