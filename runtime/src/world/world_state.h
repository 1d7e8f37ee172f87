// Everything behind a World.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <memory>
#include <optional>

#include "compile/population.h"
#include "world/casting.h"
#include "world/event_queue.h"
#include "world/jobs.h"
#include "world/memory.h"
#include "world/stepper.h"

namespace motes {

/// The instances of one effect, which are stepped and drawn together.
struct Cohort {
  std::shared_ptr<const CompiledEffect> effect;  ///< Null while the cohort is spare.
  /// In the order of their plays. It may still name some that have ended: see WorldState::find.
  std::pmr::vector<Handle> members;
};

struct Group {
  double timeScale = 1;
  std::uint32_t seed = 0;
  std::uint64_t plays = 0;
};

struct WorldState {
  explicit WorldState(const WorldOptions& options);

  /// Null for a stale handle.
  [[nodiscard]] Instance* find(Handle handle) {
    Instance* instance = handle.index < instances.size() ? &instances[handle.index] : nullptr;
    return instance && instance->effect && instance->handle == handle ? instance : nullptr;
  }
  /// The same, for a change that the next drawing must show.
  [[nodiscard]] Instance* findToChange(Handle handle);

  [[nodiscard]] double timeScaleOf(const Instance& instance) const {
    return instance.timeScale * groups[instance.group].timeScale;
  }

  // These two get the memory that would otherwise be needed when nothing can be refused any more. They may throw.
  /// For updating that many instances.
  void reserveSlots(std::size_t count);
  /// For stepping the effect, and for that many more instances to join it.
  Cohort& reserveCohort(const std::shared_ptr<const CompiledEffect>& effect, std::size_t newMembers);

  /// A fresh instance that has yet to be rewound. Null if there is no memory. `identity` is a digest of what is played.
  Instance* create(const std::shared_ptr<const CompiledEffect>& effect, std::uint64_t identity);
  void destroy(Instance& instance);
  /// Forgets ended instances, and lets go of effects that nothing plays.
  void tidyCohorts();

  /// Gives back the scratch that can grow again.
  void releaseScratch();

  /// Steps these instances, which are in order of cohort, towards their targetStep.
  void advance(std::span<Instance* const> instancesToStep, const CatchUpLimit& limit);
  /// The same with the limit of one update.
  void advanceWithinBudget(std::span<Instance* const> instancesToStep);
  /// Takes an instance to a time with no signals and no cap.
  void seek(Instance& instance, Ticks time);
  /// Brings every instance's preview and uniforms to the present. After it, and until the world next changes:
  /// an emitter's particles are those of its `live` store, drawn by DrawProgram::betweenSteps if the instance's
  /// uniforms::kAhead is above 0 and otherwise by `atStep`, and those of its `preview` store, always by `atStep`.
  /// Run them with forEachBatch, on steppers[worker].machine inside jobs.forEach.
  void prepareToDraw();
  /// The same for one instance.
  void prepareToDraw(Instance& instance);

  WorldMemory memory;
  Pool& pool;
  const Kernels& kernels;
  Jobs jobs;
  WorldCaster caster;
  bool profile;
  Device* device;
  std::vector<Diagnostic> diagnostics;  ///< Until the game takes them.
  WorldSpace space;
  Budget budget{};
  std::pmr::vector<Place> viewers;

  std::pmr::vector<Instance> instances;
  std::pmr::vector<std::uint32_t> freeSlots;
  std::pmr::vector<Cohort> cohorts;
  bool cohortsNeedTidying = false;
  bool hasSuspended = false;  ///< False promises that no instance is suspended.
  std::array<Group, 256> groups{};
  std::uint64_t plays = 0;
  std::atomic<std::uint64_t> birthsOverBudget = 0;

  std::deque<Stepper> steppers;  ///< One for each worker.
  EventQueue events;

  // Scratch, kept so that a steady frame allocates nothing.
  std::pmr::vector<Instance*> chosen, moved;
  std::pmr::vector<std::span<Instance* const>> tasks;
  std::pmr::vector<Interval> intervals;
  PopulationForecast forecast{&memory};
  std::optional<DrawList> listForBounds;
};

}  // namespace motes
