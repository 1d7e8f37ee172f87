// Puts off the steps of instances that no camera sees, and makes them up before anything can tell.
// docs/time.md gives the rules.
#pragma once

#include <functional>

#include "world/rest_prover.h"
#include "world/schedule.h"
#include "world/step_dispatcher.h"

namespace motes {

class Sleep {
 public:
  /// Whether a camera may see any of a box in the game's world.
  using Sees = std::function<bool(const ReachBox&)>;

  Sleep(WorldContext& world, InstanceTable& instances, StepDispatcher& dispatcher, bool isEnabled)
      : world_(world),
        instances_(instances),
        dispatcher_(dispatcher),
        scheduler_(dispatcher.interpreter(0)),
        isEnabled_(isEnabled) {}

  /// It may throw, so that nothing else here needs to.
  void reserve(std::size_t instances);

  /// Before an extraction: marks what it can't see, which may then fall asleep, and wakes the rest.
  void cull(const Sees& sees);

  // An update calls these three in this order.
  /// In place of Instance::advanceClock, for one that sleeps.
  void advanceClock(Instance& instance, double seconds) {
    InstanceClock& clock = instance.clock;
    if (clock.targetStep >= instance.rest.dueStep) runSpawners(instance);
    const std::int64_t before = clock.targetStep;
    clock.advance(seconds, false);
    if (clock.targetStep > before + 1) noteLongFrame(instance);
  }
  /// How many sleepers a long frame has left far behind. They count among those that share an update's spare work, so
  /// that sleeping changes nothing for the instances that are awake.
  [[nodiscard]] std::size_t farBehind() const { return farBehind_; }
  /// Drops the time that the limit would drop if they played. Returns whether any has a notice of that.
  bool endUpdate(const CatchUpLimit& limit);

  /// Before a question about its particles: catches it up, and keeps it awake for the next.
  void wake(Instance& instance);
  /// Before a change after which its bounds may not hold.
  void disturb(Instance& instance);
  /// Before a question about all instances: catches the sleepers up, and lets them sleep on.
  void catchUpAll();
  // These three catch up the sleepers whose past steps the change would alter.
  void prepareForReload(const CompiledEffect& effect);
  /// The positions are in the game's world.
  void prepareFor(std::span<const Vec3> viewers);
  void prepareFor(const Budget& budget);
  /// Call it after the origin has shifted.
  void followOrigin();
  [[nodiscard]] std::size_t count() const;

 private:
  void findMoreBounds(const Sees& sees);
  void cullOne(Instance& instance, const Sees& sees);
  void wakeFor(Instance& instance, std::uint64_t updates);
  /// For each sleeper that `choose` picks, which may also wake it.
  void catchUp(const std::function<bool(Instance&)>& choose);
  void catchUpDue();
  void skipToHorizon(Instance& instance);
  void runSpawners(Instance& instance);
  void noteLongFrame(Instance& instance);

  WorldContext& world_;
  InstanceTable& instances_;
  StepDispatcher& dispatcher_;
  Scheduler scheduler_;
  RestProver prover_{&world_.memory};
  bool isEnabled_;
  std::uint64_t updates_ = 0;
  /// The count of updates at the last `catchUpAll`, and that until which more are expected.
  std::optional<std::uint64_t> lastAsked_;
  std::uint64_t askedUntil_ = 0;
  std::size_t nextToBound_ = 0, farBehind_ = 0;
  /// Each instance that has bounds. Until the next `cull`, it may also name some that have lost them, or ended.
  std::pmr::vector<Handle> bounded_{&world_.memory};
  std::pmr::vector<Instance*> due_{&world_.memory};  ///< Scratch, which is empty between calls into the world.
};

}  // namespace motes
