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
    if (range != ranges.end() && place + kBatchChunks <= std::min(range->end, range->store->size() / kChunkLanes)) {
      batch.assign(range->store->chunks() + place, range->instance->uniforms);
      batch.instances.fill(range->instance);
      for (std::uint32_t i = 0; i < kBatchChunks; ++i) batch.places[i] = place + i;
      place += kBatchChunks;
      return;
    }
    batch.size = 0;
    while (!batch.full() && range != ranges.end()) {
      if (place >= range->end) {
        if (++range != ranges.end()) place = range->first;
        continue;
      }
      batch.instances[batch.size] = range->instance;
      batch.places[batch.size] = place;
      batch.add(range->store->chunk(place), range->instance->uniforms, range->store->lanesIn(place));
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
