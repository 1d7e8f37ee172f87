// When spawners give birth.
#pragma once

#include "cpu/machine.h"
#include "world/birth_run.h"

namespace motes {

class Scheduler {
 public:
  /// It borrows the machine to work out amounts that vary.
  Scheduler(Machine& machine, std::pmr::memory_resource* memory);

  /// Advances an emitter's spawners through the instance's window, and adds their births.
  void schedule(Instance& instance, int emitter, std::pmr::vector<BirthRun>& runs);
  /// Advances all the instance's spawners through these steps with no births, to the same state as `schedule`.
  void skip(Instance& instance, std::int64_t lastSkipped, const WorldSpace& space);

 private:
  /// One spawner, within a window on its emitter's own timeline.
  struct Turn {
    Instance& instance;
    int emitterIndex;
    const CompiledEmitter& emitter;
    const CompiledSpawner& spawner;
    SpawnerState& state;
    Ticks begin, end;
    std::pmr::vector<BirthRun>* runs;  ///< Null while skipping.
  };

  void advance(Instance& instance, int emitter, std::pmr::vector<BirthRun>* runs);
  void stream(const Turn& turn);
  void bursts(const Turn& turn);
  static void emit(const Turn& turn, std::uint64_t before, std::uint64_t after, double firstRemaining, double spacing);
  double amount(const Turn& turn, Ticks time, std::int64_t draw);

  Machine* machine_;
  std::pmr::vector<Lanes> rows_;
};

/// Adds the births that the game has asked for by the end of the window.
BirthRun birthsByHand(Instance& instance, const HandSpawn& request);

/// Where an emitter's spawners were, that long before the end of the window. A stopped one stays where it stopped.
Pose spawnerPose(const Instance& instance, double secondsBeforeEnd);

}  // namespace motes
