// The interpreter's own form of a program: instructions whose operands are registers, streams and constants.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/program.h"

namespace motes {

/// A program runs on this many chunks at a time, which may belong to different instances.
inline constexpr int kBatchChunks = 16;
inline constexpr int kBatchLanes = kChunkLanes * kBatchChunks;

enum class Space : std::uint8_t {
  Stream,    ///< The particles' own storage. In Layout::Rows, a row of kBatchLanes for each stream.
  Register,  ///< Scratch, a lane for each particle.
  Shared,    ///< Scratch, one value for all of an instance's chunks.
  Constant,
};
inline constexpr int kSpaces = 4;

struct Operand {
  Space space = Space::Constant;
  std::uint32_t offset = 0;  ///< In floats, from a chunk's start in that space.
};

inline constexpr std::uint32_t kNoGate = ~0U;

struct Instruction {
  Op op = Op::Copy;
  std::uint32_t immediate = 0;
  std::uint32_t firstOperand = 0;  ///< In Executable::operands: its results, and then its arguments.
  /// The slot of a uniform that switches the instruction off. In `select(moves, a, b)`, with `moves` a uniform, all
  /// that only `a` needs is skipped for instances whose `moves` is 0.
  std::uint32_t gate = kNoGate;
  std::uint32_t gatedAfter = 0;  ///< How many of the instructions that follow have the same gate.
};

struct Executable {
  Program source;  ///< What it was made from. Other back ends start from this.
  /// What is the same for all of an instance's particles. It runs on one chunk, with a lane for each instance.
  std::vector<Instruction> prologue;
  /// The prologue's results that the body reads. The nth becomes Shared row n.
  std::vector<Operand> shared;
  std::vector<Instruction> body;
  std::vector<Operand> operands;
  std::vector<Lanes> constants;
  std::vector<Operand> outputs;            ///< Where each of the source's outputs lies after a run.
  std::vector<std::uint32_t> streamsUsed;  ///< Read or written, in order.
  std::uint32_t registerCount = 0;
};

/// Hoists what an instance's particles share, fuses products into sums, and allocates registers.
Executable makeExecutable(Program program);

}  // namespace motes
