// The SIMD kernels, compiled once for each target.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cpu/executable.h"

namespace motes {

/// Neighbouring chunks of a page, in which each stream is a long row.
struct PagePart {
  float* const* streams = nullptr;
  std::uint32_t firstLane = 0;
};

/// Where a batch's chunks lie in each space.
struct BatchLayout {
  std::array<std::array<float*, kBatchChunks>, kSpaces> starts{};
  PagePart page{};              ///< If it has streams, they stand in for the starts of Space::Stream.
  bool streamsAreRows = false;  ///< Whether a stream's lanes run on from one chunk to the next, as a register's do.
  bool mixesInstances = false;  ///< Whether the lanes of one chunk may belong to several, as births do.
  int chunkCount = 0;
  /// A bit for each chunk that a guard has let through. A kernel may work on the others too, if that is quicker.
  std::uint32_t activeChunks = 0;
  /// In this space and the later ones, an operand has one value for the whole batch.
  Space firstSameSpace = Space::Constant;
  const Operand* operands = nullptr;
  const Table* tables = nullptr;

  [[nodiscard]] bool isInPage(Operand operand) const { return operand.space == Space::Stream && page.streams; }
  [[nodiscard]] float* lanes(Operand operand, int chunk) const {
    if (isInPage(operand)) return page.streams[operand.offset / kChunkLanes] + page.firstLane + chunk * kChunkLanes;
    return starts[static_cast<int>(operand.space)][chunk] + operand.offset;
  }
};

/// A bit for each lane of a batch.
using LaneBits = std::array<std::uint64_t, kBatchLanes / 64>;
/// How many lanes of each chunk hold a particle.
using LaneCounts = std::array<std::uint8_t, kBatchChunks>;

/// For that many particles with no gaps.
inline const LaneCounts& countsOfRow(int lanes) {
  // From a table, since bytes that have just been written one by one are slow to read together.
  static constexpr auto kCounts = [] {
    std::array<LaneCounts, kBatchLanes + 1> all{};
    for (int total = 0; total <= kBatchLanes; ++total) {
      for (int chunk = 0; chunk < kBatchChunks; ++chunk)
        all[total][chunk] = static_cast<std::uint8_t>(std::clamp(total - chunk * kChunkLanes, 0, kChunkLanes));
    }
    return all;
  }();
  return kCounts[lanes];
}

/// What an Op::Find has found for a batch.
struct FoundRows {
  /// The first column of each particle's row, or of a row of zeros. The lanes that hold no particle have one too.
  std::array<const float*, kBatchLanes> rows;
  std::uint32_t chunksWithOneRow;  ///< A bit for each in which all have the first lane's. Then only that one is set.
};

/// Streamed writes go round the cache, which is quicker for more records than it holds.
enum class Writes : std::uint8_t { Cached, Streamed };

struct Kernels {
  const char* target;
  int lanes;  ///< In one vector.
  /// Runs any instruction from Op::Copy to Op::Table.
  void (*execute)(const BatchLayout& frame, const Instruction& instruction);
  /// Runs an Op::Uniforms, given each lane's.
  void (*loadUniforms)(const BatchLayout& frame, const Instruction& instruction,
                       std::span<const float* const> uniforms);
  /// Runs an Op::Columns.
  void (*loadColumns)(const BatchLayout& frame, const Instruction& instruction, const LaneCounts& counts,
                      const FoundRows& found);
  /// Moves the particles of the active chunks together, at the start of a row that has a chunk to spare.
  void (*gather)(const BatchLayout& frame, Operand operand, const LaneCounts& counts, float* row);
  /// And back again.
  void (*scatter)(const BatchLayout& frame, Operand operand, const LaneCounts& counts, const float* row);
  /// Finds the particles for which a value is not 0. Those of chunks that aren't active may be among them.
  LaneBits (*nonZero)(const BatchLayout& frame, Operand operand, const LaneCounts& counts);
  /// Writes a record of the fields for each particle, and returns the end. They are the offsets of registers, and their
  /// count is a multiple of four.
  float* (*interleave)(const BatchLayout& frame, std::span<const std::uint32_t> fields, const LaneCounts& counts,
                       float* records, Writes writes);
  void (*finishStreaming)();
};

/// The widest that this processor runs.
const Kernels& bestKernels();
const Kernels& scalarKernels();
/// Every target that this processor runs, the widest first.
std::vector<const Kernels*> availableKernels();

/// One operation on constants, by the same code as a running program.
std::array<std::uint32_t, 3> evaluate(Op op, std::span<const std::uint32_t> arguments);

}  // namespace motes
