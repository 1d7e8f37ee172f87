// Instances of one effect that take a step together, so that tiny instances fill whole batches.
//
// A lack of memory never stops a step. Moving particles on and removing the dead need nothing that `play` hasn't
// reserved, so memory always comes back. What can't be stored is dropped: births, signals, or a solver's pass.
#pragma once

#include <chrono>

#include "world/batches.h"

namespace motes {

/// With thousands of tiny instances, waiting for each one's state in turn would take longer than stepping it.
inline void prefetchState(std::span<Instance* const> instances) {
  for (const Instance* instance : instances) {
    for (const EmitterState& emitter : instance->emitterStates()) prefetch(&emitter);
    prefetch(instance->spawners);
    prefetch(instance->uniforms + uniforms::kBasis);
    prefetch(instance->uniforms);
  }
}

struct StepTask {
  static constexpr std::size_t kMaxInstances = kBatchLanes;

  const CompiledEffect& effect;
  std::span<Instance* const> instances;
  bool spread = false;  ///< Whether it may use other threads. Only the world's calling thread may.
  bool isPreview = false, isTimed = false;

  /// Lists an emitter's living particles.
  void findRanges(int emitter, std::vector<ChunkRange>& ranges) const {
    ranges.resize(instances.size());
    ChunkRange* next = ranges.data();
    // Which stores are empty can't be predicted.
    for (Instance* instance : instances) {
      const ParticleStore& store = instance->emitters[emitter].live;
      *next = wholeStore(*instance, store);
      next += store.size() > 0 ? 1 : 0;
    }
    ranges.resize(static_cast<std::size_t>(next - ranges.data()));
  }

  /// Does the work and, if the world is being profiled, adds its time to the emitter's.
  template <class Work>
  void timed(int emitter, Work work) const {
    if (!isTimed) return work();
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<float> taken = std::chrono::steady_clock::now() - start;
    // The instances ran together, so they share the time by their particles.
    const auto weight = [&](const Instance* instance) {
      return static_cast<float>(instance->emitters[emitter].live.size() + 1);
    };
    float total = 0;
    for (const Instance* instance : instances) total += weight(instance);
    for (Instance* instance : instances)
      instance->emitters[emitter].seconds += taken.count() * weight(instance) / total;
  }
};

}  // namespace motes
