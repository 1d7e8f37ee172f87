// What all the instances of a world share: its memory, threads and device, and what the game has set for them all.
#pragma once

#include <array>
#include <atomic>

#include "base/heap.h"
#include "base/jobs.h"
#include "cpu/kernels.h"
#include "world/instance.h"
#include "world/memory.h"

namespace motes {

struct Group {
  double timeScale = 1;
  std::uint32_t seed = 0;
  std::uint64_t plays = 0;
};

struct WorldContext {
  explicit WorldContext(const WorldOptions& options)
      : memory(options.memory ? options.memory : heap()),
        kernels(options.simd ? bestKernels() : scalarKernels()),
        jobs(options.threads, options.jobs),
        device(options.device),
        profile(options.profile),
        hasRayCaster(options.rayCaster != nullptr),
        space{.up = options.up, .unitsPerMetre = options.unitsPerMetre} {}

  [[nodiscard]] double timeScaleOf(const Instance& instance) const {
    return instance.clock.timeScale * groups[instance.group].timeScale * instance.clock.effectTimeScale;
  }

  /// The form of a loaded effect that this world plays. Either one keeps the whole effect alive.
  [[nodiscard]] std::shared_ptr<const CompiledEffect> formOf(
      const std::shared_ptr<const CompiledEffect>& effect) const {
    if (!hasRayCaster || !effect || !effect->withWorld) return effect;
    return {effect, effect->withWorld.get()};
  }

  WorldMemory memory;
  Pool& pool = memory.pool();
  const Kernels& kernels;
  Jobs jobs;
  Device* device;
  bool profile;
  bool hasRayCaster;

  WorldSpace space;
  Budget budget{};
  std::pmr::vector<WorldPosition> viewers{&memory};
  std::array<Group, 256> groups{};
  Supplies sharedSupplies{&memory};

  std::vector<Diagnostic> diagnostics;  ///< Until the game takes them.
  std::atomic<std::uint64_t> birthsOverBudget = 0;
};

}  // namespace motes
