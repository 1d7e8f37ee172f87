// When spawners give birth.
#pragma once

#include "cpu/interpreter.h"
#include "world/birth_run.h"

namespace motes {

class Scheduler {
 public:
  /// It borrows the interpreter to work out amounts that vary.
  explicit Scheduler(Interpreter& interpreter) : interpreter_(&interpreter), rows_((births::kTime + 1) * kRowChunks) {
    waiting_.reserve(kBatchLanes);
  }

  /// Advances an emitter's spawners through each instance's window, and adds their births to the output, if any. The
  /// instances play one effect, and are at most kBatchLanes.
  void schedule(std::span<Instance* const> instances, int emitter, StepOutput* output);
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
    StepOutput* output;  ///< Null while skipping.
  };

  static void stream(const Turn& turn, double rate);
  void bursts(const Turn& turn);
  static void emit(const Turn& turn, std::uint64_t before, std::uint64_t after, double firstRemaining, double spacing);
  double countOfBurst(const Turn& turn, Ticks time, std::int64_t burst);

  // Amounts that vary are worked out for many instances at once, a lane each.
  void askForAmount(int lane, const Turn& turn, Ticks time, std::int64_t draw);
  /// False if there is no memory for it.
  bool workOutAmounts(const CompiledSpawner& spawner, int lanes);
  [[nodiscard]] double amountIn(int lane) const;

  Interpreter* interpreter_;
  std::vector<Lanes> rows_;
  std::array<const float*, kBatchLanes> uniforms_{};
  std::vector<Turn> waiting_;  ///< For their amounts.
};

/// How many of the steps up to `lastSkipped` a skip has to go through one by one, since an amount varies in them.
std::int64_t unsteadySteps(const Instance& instance, std::int64_t lastSkipped);

/// The births of one World::spawn call, as a run within the present window.
BirthRun requestedBirths(Instance& instance, const SpawnRequest& request);

/// Where an emitter's spawners were, that long before the end of the window. A stopped one stays where it stopped.
Pose spawnerPose(const Instance& instance, double secondsBeforeEnd);

}  // namespace motes
