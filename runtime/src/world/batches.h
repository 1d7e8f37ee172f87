// Running a program over stored particles, however many instances they belong to.
#pragma once

#include <array>
#include <span>

#include "cpu/machine.h"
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
  std::array<Instance*, kBatchChunks> instances{};
  std::array<std::uint32_t, kBatchChunks> places{};

  /// Makes it the range's chunks from that place on, as many as one page and one batch hold. Returns how many.
  std::uint32_t takeFromPage(const ChunkRange& range, std::uint32_t place) {
    const std::uint32_t inPage = place % kPageChunks;
    const auto count = std::min<std::uint32_t>({kBatchChunks, range.end - place, kPageChunks - inPage});
    size = static_cast<int>(count);
    page = {range.store->pageOf(place), inPage * kChunkLanes};
    isMixed = false;
    outgrowsCache = range.store->bytes() > kLargestCached;
    uniforms.fill(range.instance->uniforms);
    instances.fill(range.instance);
    counts.fill(kChunkLanes);
    counts[count - 1] = static_cast<std::uint8_t>(range.store->lanesIn(place + count - 1));
    for (std::uint32_t i = 0; i < kBatchChunks; ++i) places[i] = place + i;
    return count;
  }

  // `particle` is as for Machine::output.
  [[nodiscard]] Instance& instanceOf(int particle) const { return *instances[particle / kChunkLanes]; }
  [[nodiscard]] std::uint32_t indexOf(int particle) const {
    return places[particle / kChunkLanes] * kChunkLanes + particle % kChunkLanes;
  }
};

/// Runs the program on the ranges in order, and calls `visit(const SourcedBatch&)` while the machine holds each
/// batch's outputs.
template <class Visit>
void forEachBatch(Machine& machine, const Program& program, std::span<const ChunkRange> ranges, Visit visit) {
  if (ranges.empty()) return;
  auto range = ranges.begin();
  std::uint32_t place = range->first;
  const auto fill = [&](SourcedBatch& batch) {
    batch.size = 0;
    batch.page = {};
    while (!batch.full() && range != ranges.end()) {
      if (place >= range->end) {
        if (++range != ranges.end()) place = range->first;
        continue;
      }
      const ParticleStore& store = *range->store;
      if (place < store.pagedChunks()) {
        if (batch.size == 0) place += batch.takeFromPage(*range, place);
        return;
      }
      batch.instances[batch.size] = range->instance;
      batch.places[batch.size] = place;
      batch.add(*store.looseFrom(place), range->instance->uniforms, store.lanesIn(place));
      ++place;
    }
  };

  machine.load(program);
  std::array<SourcedBatch, 2> batches;
  fill(batches[0]);
  for (std::size_t turn = 0; batches[turn].size > 0; turn ^= 1U) {
    fill(batches[turn ^ 1U]);
    machine.run(batches[turn], &batches[turn ^ 1U]);
    visit(batches[turn]);
  }
}

}  // namespace motes
