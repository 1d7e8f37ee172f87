// The interpreter's own form of a program: instructions whose operands are registers, streams and constants.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "ir/program.h"

namespace motes {

/// A program runs on this many chunks at a time, which may belong to different instances.
inline constexpr int kBatchChunks = 16;
inline constexpr int kBatchLanes = kChunkLanes * kBatchChunks;

/// A page has a block for each stream, so a program reads only the streams that it uses, and in long runs.
inline constexpr std::uint32_t kPageChunks = 256, kPageLanes = kPageChunks * kChunkLanes;

/// From one row of a batch to the next, be it a register or an input of births. With a power of two, a chunk's rows
/// would compete for a few sets of the cache. A chunk can be written or read from any lane of a row.
inline constexpr std::uint32_t kRowChunks = kBatchChunks + 1, kRowStride = kRowChunks * kChunkLanes;

/// The prologue runs for this many instances at a time. More would push its results out of the nearest cache.
inline constexpr int kPrologueLanes = 64;
inline constexpr std::uint32_t kHoistedStride = kPrologueLanes + kChunkLanes;

enum class Space : std::uint8_t {
  Stream,    ///< The particles' own storage. In Layout::Rows, a row for each stream.
  Register,  ///< Scratch, a lane for each particle.
  Hoisted,   ///< The prologue's results that the body reads: a row for each, with a lane for each instance.
  Shared,    ///< The same as the body sees them: a row for each, in which an instance's value fills a chunk.
  Constant,
};
inline constexpr int kSpaces = 5;

struct Operand {
  Space space = Space::Constant;
  std::uint32_t offset = 0;  ///< In floats, from a chunk's start in that space.

  friend bool operator==(const Operand&, const Operand&) = default;
};

/// Which hoisted value an operand in Space::Shared stands for.
constexpr std::uint32_t hoistedIndex(Operand shared) { return shared.offset / kBatchLanes; }

/// From the offset of one stream to that of the next.
constexpr std::uint32_t streamStride(Layout layout) { return layout == Layout::Chunks ? kChunkLanes : kRowStride; }

/// An Op::Guard has one argument, and as many instructions after it as its immediate says run only on the chunks in
/// which some particle's isn't 0. An Op::Loop runs the one of MachineCode::loops that its immediate names.
/// Op::Uniforms loads the four slots from its immediate on. It reads past none that the program uses, but for the first
/// four. The immediate of an Op::Find is an index in Executable::searchedTables. An Op::Columns loads four columns of
/// the rows that its argument, a Find, has found. Its immediate is the Find's times kMaxColumns, plus the first column.
struct Instruction {
  Op op = Op::Copy;
  std::uint8_t argumentCount = 0;
  std::uint32_t immediate = 0;
  std::uint32_t firstOperand = 0;  ///< In Executable::operands: its results, and then its arguments.
};

struct MachineCode;

struct Executable {
  Program source;  ///< What it was made from. Other back ends start from this.
  /// What is the same for all of an instance's particles. It runs with a lane for each instance.
  std::vector<Instruction> prologue;
  std::vector<Instruction> body;
  std::vector<Operand> operands;
  std::vector<Lanes> constants;
  std::vector<Operand> outputs;  ///< Where each of the source's outputs lies after a run: a register or a constant.
  /// The same as offsets of registers, for packing records. A constant has a register of its own, which nothing writes.
  /// Three more follow, so that any record can be padded to a multiple of four.
  std::vector<std::uint32_t> outputRows;
  std::vector<std::uint32_t> constantsInRows;  ///< The offsets of those constants. Their registers are the last.
  std::vector<std::uint32_t> streamsUsed;      ///< Read or written, in order.
  std::vector<std::uint32_t> searchedTables;   ///< By each Op::Find.
  std::uint32_t registerCount = 0, hoistedCount = 0;
  std::shared_ptr<const MachineCode> machineCode;  ///< Null if it is only interpreted.

  [[nodiscard]] std::span<const Operand> resultsOf(const Instruction& instruction) const {
    return std::span(operands).subspan(instruction.firstOperand, resultCount(instruction.op));
  }
  [[nodiscard]] std::span<const Operand> argumentsOf(const Instruction& instruction) const {
    return std::span(operands).subspan(instruction.firstOperand + resultCount(instruction.op),
                                       instruction.argumentCount);
  }
};

/// Hoists what an instance's particles share, guards what is seldom needed, fuses products into sums, and allocates
/// registers.
Executable makeExecutable(Program program);

}  // namespace motes
