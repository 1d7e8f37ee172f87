// Programs as machine code. Each run of small operations becomes one loop that keeps its values in the processor's
// registers. The interpreter still steers, and the large operations are still its kernels.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cpu/executable.h"

namespace motes {

struct Kernels;

/// Where a loop finds a batch. Generated code knows this layout.
struct LoopInputs {
  float* registers = nullptr;
  float* hoisted = nullptr;
  const std::uint32_t* constants = nullptr;
  /// A stream of a chunk lies at the sum of these two, whether the chunk is loose, in a page or in rows.
  const std::uintptr_t* streamAddresses = nullptr;
  const std::uintptr_t* chunkAddresses = nullptr;
  const std::uintptr_t* comingAddresses = nullptr;         ///< Of chunks that loops fetch into the cache meanwhile.
  std::array<std::uint8_t, kBatchChunks> instanceLanes{};  ///< Each chunk's lane of Space::Hoisted.
};

/// Runs on one vector of each chunk that has a bit in `chunks`, which can't be 0. The vector starts that many bytes in.
using Loop = void (*)(const LoopInputs* inputs, std::uint32_t chunks, std::size_t vectorOffset);

/// The executable pages that hold one effect's loops.
class CodePages;

struct MachineCode {
  const Kernels* kernels = nullptr;  ///< Of the target that it was written for.
  /// As the Executable's, with each run of small operations replaced by an Op::Loop.
  std::vector<Instruction> prologue, body;
  std::vector<Loop> loops;
  /// The hoisted values that kernels read, which need their Shared rows. Loops read Space::Hoisted itself.
  std::vector<std::uint32_t> sharedForKernels;
  std::vector<std::uint32_t> constants;
  std::vector<std::uintptr_t> streamOffsets;  ///< In bytes, from the start of a chunk that is in no page.
  std::shared_ptr<const CodePages> pages;
};

/// Gives each program its MachineCode, for a target with AVX2 or AVX-512. For any other, or if the system gives no
/// executable memory, they are left to the interpreter.
void generateMachineCode(std::span<Executable* const> programs, const Kernels& kernels);

}  // namespace motes
