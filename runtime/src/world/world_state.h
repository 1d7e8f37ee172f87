// Everything behind a World, and the order in which its parts take their turns in a frame.
#pragma once

#include <optional>

#include "world/hierarchy.h"
#include "world/particle_budget.h"
#include "world/sleep.h"
#include "world/step_dispatcher.h"
#include "world/successors.h"

namespace motes {

/// Only api/ and extraction see the whole of it. The parts get the context, and whichever other parts they use.
struct WorldState : WorldContext {
  explicit WorldState(const WorldOptions& options)
      : WorldContext(options),
        dispatcher(*this, instances, options.rayCaster),
        sleep(*this, instances, dispatcher, options.sleeping),
        hierarchy(*this, instances, sleep, options.locator) {}

  // These two get the memory that would otherwise be needed when nothing can be refused any more. They may throw.
  /// For updating that many instances.
  void reserveSlots(std::size_t count);
  /// For stepping the effect, and for that many more instances to join it.
  EffectBatch& reserveBatch(const std::shared_ptr<const CompiledEffect>& effect, std::size_t newMembers);

  /// Reserves, and then does as InstanceTable::create.
  Instance* create(const std::shared_ptr<const CompiledEffect>& effect, std::uint64_t identity);
  /// Gives back the scratch that can grow again.
  void releaseScratch();

  // These two are null for a stale handle. They wake the instance, so that it is just as if it had never slept.
  /// For a question about its particles.
  Instance* findAwake(Handle handle);
  /// For a change to how it plays, which the next drawing must show.
  Instance* findToDisturb(Handle handle);

  void update(double seconds);
  /// Brings every instance's uniforms and `preview` stores to the present. Until the world next changes, `preview` is
  /// drawn by DrawProgram::atStep, and `live` by `betweenSteps` if uniforms::kAhead is above 0, or else by `atStep`.
  void prepareToDraw();
  /// The same for one instance.
  void prepareToDraw(Instance& instance);

  /// Calls `visit` with each instance of which a part is on the device.
  template <class Visit>
  void forEachOnDevice(Visit visit) {
    for (Instance& instance : device ? instances.slots() : std::span<Instance>()) {
      if (instance.device) visit(instance);
    }
  }

  InstanceTable instances{memory};
  StepDispatcher dispatcher;
  Sleep sleep;
  Hierarchy hierarchy;
  Successors successors{&memory};
  EventQueue events{&memory};
  ParticleBudget particleBudget{*this, instances, events};
  std::optional<DrawList> listForBounds;  ///< Scratch.

 private:
  void passOnSignals(FallibleList<RaisedEvent>& signals);
  void passOnNotices(Instance& instance);
  void publishEvents(bool anyNotices);

  std::size_t reservedSlots_ = 0;
  /// Scratch: those that an update or a drawing steps, and those that it has more to do for afterwards.
  std::pmr::vector<Instance*> toStep_{&memory}, afterSteps_{&memory};
};

}  // namespace motes
