// Running a program over stored particles, however many instances they belong to.
#pragma once

#include <array>
#include <cstring>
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
  // `particle` is as for Interpreter::output.
  [[nodiscard]] Instance& instanceOf(int particle) const { return *instances[owners[particle / kChunkLanes]]; }
  [[nodiscard]] std::uint32_t indexOf(int particle) const {
    return indexShifts[owners[particle / kChunkLanes]] + firstLane + particle;
  }

  // These two are for each owner.
  Instance* const* instances = nullptr;
  const std::uint32_t* indexShifts = nullptr;  ///< From a particle's lane in its group to its index in its store.
  std::uint32_t firstLane = 0;                 ///< In its group.
};

/// The batches for one run of a prologue: either a part of one page, or the loose chunks of several instances.
class BatchGroup {
 public:
  /// Makes it the next chunks from `chunkIndex` in the first range, and moves both past them.
  void takeNext(std::span<const ChunkRange>& ranges, std::uint32_t& chunkIndex);

  [[nodiscard]] std::uint32_t chunkCount() const { return chunkCount_; }
  [[nodiscard]] std::span<const float* const> uniforms() const { return {uniforms_.data(), ownerCount_}; }
  /// The one that starts at that chunk.
  void getBatch(std::uint32_t first, SourcedBatch& batch) const {
    batch.size = static_cast<int>(std::min<std::uint32_t>(chunkCount_ - first, kBatchChunks));
    batch.chunks = &chunks_[first];
    batch.page = {page_.streams, page_.firstLane + first * kChunkLanes};
    std::memcpy(batch.counts.data(), &counts_[first], kBatchChunks);
    std::memcpy(batch.owners.data(), &owners_[first], kBatchChunks);
    batch.outgrowsCache = outgrowsCache_;
    batch.instances = instances_.data();
    batch.indexShifts = indexShifts_.data();
    batch.firstLane = first * kChunkLanes;
  }

 private:
  static constexpr std::uint32_t kMostChunks = kPageChunks;

  /// Takes as many as one page holds, and returns how many.
  std::uint32_t takeFromPage(const ChunkRange& range, std::uint32_t chunkIndex);

  std::uint32_t chunkCount_, ownerCount_;
  PagePart page_;
  bool outgrowsCache_;
  std::array<float*, kMostChunks + kBatchChunks> chunks_;
  std::array<std::uint8_t, kMostChunks + kBatchChunks> counts_, owners_;
  std::array<const float*, kPrologueLanes> uniforms_;
  std::array<Instance*, kPrologueLanes> instances_;
  std::array<std::uint32_t, kPrologueLanes> indexShifts_;
};

/// Runs the program on the ranges in order, and calls `visit(const SourcedBatch&)` while the interpreter holds each
/// batch's outputs.
template <class Visit>
void forEachBatch(Interpreter& interpreter, const Executable& program, std::span<const ChunkRange> ranges,
                  Visit visit) {
  if (ranges.empty()) return;
  interpreter.load(program);
  BatchGroup group;
  std::array<SourcedBatch, 2> batches;
  for (std::uint32_t chunkIndex = ranges[0].first; !ranges.empty();) {
    group.takeNext(ranges, chunkIndex);
    if (group.chunkCount() == 0) return;
    group.getBatch(0, batches[0]);
    interpreter.share(group.uniforms());
    for (std::uint32_t next = kBatchChunks, turn = 0;; next += kBatchChunks, turn ^= 1U) {
      const bool isLast = next >= group.chunkCount();
      if (!isLast) group.getBatch(next, batches[turn ^ 1U]);
      interpreter.run(batches[turn], isLast ? nullptr : &batches[turn ^ 1U]);
      visit(batches[turn]);
      if (isLast) break;
    }
  }
}

}  // namespace motes
