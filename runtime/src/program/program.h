// A straight-line program, ready for the interpreter.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "program/graph.h"

namespace motes {

/// Particles are stored in chunks of this many, each stream of a chunk on one cache line.
inline constexpr int kChunkLanes = 16;
/// A program runs on this many chunks at a time, which may belong to different instances.
inline constexpr int kBatchChunks = 16;
inline constexpr int kBatchLanes = kChunkLanes * kBatchChunks;

enum class Space : std::uint8_t {
  Stream,    ///< The particles' own storage.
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
  std::uint32_t firstOperand = 0;  ///< Its results, and then its arguments.
  /// A uniform's slot. For an instance in which that is 0 no Select takes the result, so it needn't be worked out.
  std::uint32_t gate = kNoGate;
  std::uint32_t gatedAfter = 0;  ///< How many of the instructions that follow have the same gate.
};

struct alignas(64) Lanes {
  std::array<float, kChunkLanes> values;
};

struct Program {
  /// What is the same for all of an instance's particles. It runs on one chunk, with a lane for each instance.
  std::vector<Instruction> prologue;
  /// The prologue's results that the body reads. The nth becomes Shared row n.
  std::vector<Operand> shared;
  std::vector<Instruction> body;
  std::vector<Operand> operands;
  std::vector<Lanes> constants;
  std::vector<Table> tables;
  /// Where each requested value lies after a run.
  std::vector<Operand> outputs;
  std::vector<std::uint32_t> streamsUsed;  ///< Read or written, in order.
  std::uint32_t registerCount = 0;
};

struct StreamWrite {
  std::uint32_t stream = 0;
  Expr value;
};

enum class Layout : std::uint8_t {
  Chunks,  ///< Stored particles. Each chunk belongs to one instance.
  Rows,    ///< Births. Each stream is a row of kBatchLanes, and each lane has an instance of its own.
};

/// Keeps what the writes and the outputs need, and nothing else. A vector output takes a place for each part.
/// Everything reads the streams as they were before the program ran.
Program lower(Graph& graph, Layout layout, std::span<const StreamWrite> writes, std::span<const Expr> outputs);

}  // namespace motes
