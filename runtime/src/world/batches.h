// Running a program over stored particles, however many instances they belong to.
#pragma once

#include <array>
#include <span>

#include "cpu/interpreter.h"
#include "world/instance.h"

namespace motes {

/// Some chunks of one store.
struct ChunkRange {
  Instance* instance = nullptr;
  const ParticleStore* store = nullptr;
  std::uint32_t first = 0, end = 0;
};

inline ChunkRange wholeStore(Instance& instance, const ParticleStore& store) {
  return {&instance, &store, 0, store.chunkCount()};
}

/// A batch, and where each of its chunks came from.
struct SourcedBatch : Batch {
  // These are parallel to `uniforms`.
  std::array<Instance*, kBatchChunks> instances{};
  std::array<std::uint32_t, kBatchChunks>
      indexShifts{};  ///< From a particle's place in the batch to that in its store.

  /// Makes it the next chunks from `chunkIndex` in the first range, and moves both past them. It is empty at the end.
  void takeNext(std::span<const ChunkRange>& ranges, std::uint32_t& chunkIndex);

  // `particle` is as for Interpreter::output.
  [[nodiscard]] Instance& instanceOf(int particle) const { return *instances[owners[particle / kChunkLanes]]; }
  [[nodiscard]] std::uint32_t indexOf(int particle) const {
    return indexShifts[owners[particle / kChunkLanes]] + particle;
  }

 private:
  /// Takes as many as one page and one batch hold, and returns how many.
  std::uint32_t takeFromPage(const ChunkRange& range, std::uint32_t chunkIndex);
};

/// Runs the program on the ranges in order, and calls `visit(const SourcedBatch&)` while the interpreter holds each
/// batch's outputs.
template <class Visit>
void forEachBatch(Interpreter& interpreter, const Executable& program, std::span<const ChunkRange> ranges,
                  Visit visit) {
  if (ranges.empty()) return;
  std::uint32_t chunkIndex = ranges[0].first;
  interpreter.load(program);
  std::array<SourcedBatch, 2> batches;
  batches[0].takeNext(ranges, chunkIndex);
  for (std::size_t turn = 0; batches[turn].size > 0; turn ^= 1U) {
    batches[turn ^ 1U].takeNext(ranges, chunkIndex);
    interpreter.run(batches[turn], &batches[turn ^ 1U]);
    visit(batches[turn]);
  }
}

}  // namespace motes
