// One run of small operations as a loop of AVX2 or AVX-512 instructions.
#pragma once

#include <span>
#include <vector>

#include "cpu/machine_code.h"

namespace motes::x86 {

/// Whether a loop can hold the operation.
bool isSmall(Op op);

struct LoopSource {
  const Executable& program;
  std::span<const Instruction> instructions;
  /// For each of them, whether anything after the loop reads its result.
  std::span<const std::uint8_t> isReadLater;
  /// For each stream, whether the loop is to fetch the coming chunk's if it uses it. It clears those that it does.
  std::span<std::uint8_t> isToFetch;
};

class LoopWriter {
 public:
  /// `lanes` is 8 or 16.
  explicit LoopWriter(int lanes);
  ~LoopWriter();
  LoopWriter(const LoopWriter&) = delete;
  LoopWriter& operator=(const LoopWriter&) = delete;

  /// What a program's LoopInputs::constants must point to.
  static std::vector<std::uint32_t> constantsOf(const Executable& program);
  /// The code of a Loop, which may be moved anywhere. It is valid until the next call.
  std::span<const std::uint8_t> write(const LoopSource& source);

 private:
  class Assembler;
  std::unique_ptr<Assembler> assembler_;
};

/// Longer runs are cut, so that the processor can overlap one chunk's work with the next one's.
inline constexpr std::size_t kLongestLoop = 64;

}  // namespace motes::x86
