// Advances instances of one effect together, so that tiny instances fill whole batches. Each job has its own.
//
// A lack of memory never stops a step. Moving particles on and removing the dead need nothing that `play` hasn't
// reserved, so memory always comes back. What can't be stored is dropped: births, signals, or a solver's pass.
#pragma once

#include <optional>
#include <span>

#include "world/admission.h"
#include "world/batches.h"
#include "world/bookmark.h"
#include "world/catch_up.h"
#include "world/schedule.h"
#include "world/solvers/solvers.h"

namespace motes {

struct WorldState;

class Stepper {
 public:
  /// The most instances in one call.
  static constexpr std::size_t kMaxInstances = 256;

  /// It takes nothing from the world's memory yet.
  explicit Stepper(WorldState& world);

  /// Gets what stepping the effect's particles can't do without. It may throw.
  void reserveFor(const CompiledEffect& effect);
  /// Gives back the rest of its scratch, which grows again as it is needed.
  void releaseScratch(bool keepSolvers);

  /// Steps each instance towards its targetStep. Only the calling thread of the world may `spread` work over the
  /// others.
  void advance(std::span<Instance* const> instances, const CatchUpLimit& limit, bool spread);
  /// Gives birth to what has been born since each instance's last step, into its preview stores, and leaves its
  /// uniforms at the present. Nothing else changes.
  void preview(std::span<Instance* const> instances);

  Interpreter interpreter;
  // For the world to collect.
  FallibleList<RaisedEvent> signals;
  bool hasNotices = false;  ///< Whether any instance's Notices may have changed.

 private:
  /// Some of a run's births, in the batch being filled.
  struct Segment {
    Instance* instance;
    int firstLane, count;
  };

  void planCatchUp(Instance& instance, std::size_t together, const CatchUpLimit& limit, bool spread);
  /// Starts afresh after the skipped steps, and steps to the trial's end. If a birth finds no room, it undoes all that
  /// and returns false.
  bool tryJump(Instance& instance, const Jump& jump, bool spread);
  void step(bool spread);
  void finishStep(Instance& instance);
  void runSolvers(int emitter, bool spread);
  void updateEmitter(int emitter, bool spread);
  void runUpdate(Interpreter& on, int emitter, std::span<const ChunkRange> ranges, Harvest& harvest) const;
  void removeDead(int emitter, Harvest& harvest) const;
  void collect(Harvest& harvest);
  void collectRanges(int emitter);
  void scheduleBirths(Instance& instance, const Detail& detail);
  void giveBirths();
  void admitPending(int emitter, const Detail& detail);
  void dropBirths(const BirthRun& run, std::span<const EventSeries> series);
  void spawn(int emitter, std::span<const BirthRun> runs);
  /// False if there was no memory for some.
  bool flushBirths(int emitter);
  void countRefused(EmitterState& state, std::uint64_t births);
  template <class Work>
  void timed(int emitter, Work work);

  WorldState& world_;
  const CompiledEffect* effect_ = nullptr;
  bool previewing_ = false;
  Scheduler scheduler_;
  Admission admission_;
  CatchUpPlanner planner_;
  Bookmark bookmark_;
  std::optional<Solvers> solvers_;

  // These three have a fixed bound, and are reserved once.
  std::vector<Instance*> due_;
  std::vector<ChunkRange> ranges_;
  std::vector<Segment> segments_;

  std::span<Instance* const> active_;  ///< Those in the present step: `due_`, or one that tries a jump.
  /// One for each piece of a large emitter. The first serves everything else too.
  std::pmr::vector<Harvest> harvests_;
  std::pmr::vector<FallibleList<BirthRun>> pending_;  ///< For each emitter.
  FallibleList<EventSeries> pendingSeries_;           ///< Of them all.
  Harvest forDevice_;
  std::pmr::vector<Lanes> rows_;
  std::array<const float*, kBatchLanes> laneUniforms_{};
  std::array<Instance*, kBatchLanes> laneInstances_{};
  int lanes_ = 0;
  std::pmr::vector<Counters> savedCounters_;
  std::pmr::vector<SpawnerState> savedSpawners_;
};

}  // namespace motes
