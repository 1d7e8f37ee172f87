// Advances instances of one effect together, so that tiny instances fill whole batches. Each job has its own.
#pragma once

#include <span>

#include "solvers/solvers.h"
#include "world/admission.h"
#include "world/batches.h"
#include "world/bookmark.h"
#include "world/horizon.h"
#include "world/schedule.h"

namespace motes {

struct WorldState;

class Stepper {
 public:
  explicit Stepper(WorldState& world);

  /// Steps each instance to its targetStep. Only the calling thread of the world may `spread` work over the others.
  void advance(std::span<Instance* const> instances, bool spread);
  /// Gives birth to what has been born since each instance's last step, into its preview stores, and leaves its
  /// uniforms at the present. Nothing else changes.
  void preview(std::span<Instance* const> instances);

  Machine machine;
  /// For the world to collect.
  std::pmr::vector<RaisedEvent> events;

 private:
  /// Some of a run's births, in the batch being filled.
  struct Segment {
    Instance* instance;
    int firstLane, count;
  };

  void planCatchUp(Instance& instance, bool spread);
  /// Starts afresh after `lastSkipped` and steps to `until`. If a birth finds no room, it undoes all that.
  void tryJump(Instance& instance, std::int64_t lastSkipped, std::int64_t until, bool spread);
  void step(bool spread);
  void finishStep(Instance& instance);
  void updateEmitter(int emitter, bool spread);
  void runUpdate(Machine& on, const CompiledEmitter& emitter, std::span<const ChunkRange> ranges,
                 Harvest& harvest) const;
  void removeDead(int emitter, Harvest& harvest) const;
  void collect(Harvest& harvest);
  void collectRanges(int emitter);
  void giveBirths();
  void spawn(int emitter, std::span<const BirthRun> runs);
  void flushBirths(int emitter);
  template <class Work>
  void timed(int emitter, Work work);

  WorldState& world_;
  const CompiledEffect* effect_ = nullptr;
  bool previewing_ = false;
  Scheduler scheduler_;
  Admission admission_;
  HorizonFinder horizon_;
  Bookmark bookmark_;
  Solvers solvers_;

  std::pmr::vector<Instance*> due_;
  std::span<Instance* const> active_;  ///< Those in the present step: `due_`, or one that tries a jump.
  std::pmr::vector<ChunkRange> ranges_;
  std::pmr::vector<Harvest> harvests_;
  std::pmr::vector<std::pmr::vector<BirthRun>> pending_;  ///< For each emitter.
  std::pmr::vector<Lanes> rows_;
  std::pmr::vector<Segment> segments_;
  std::array<const float*, kBatchLanes> laneUniforms_{};
  std::array<Instance*, kBatchLanes> laneInstances_{};
  int lanes_ = 0;
  std::pmr::vector<Counters> savedCounters_;
  std::pmr::vector<SpawnerState> savedSpawners_;
};

}  // namespace motes
