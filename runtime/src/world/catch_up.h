// How an instance that is many steps behind its clock gets there, and how far it may go in one update.
// docs/time.md gives the rules.
#pragma once

#include <optional>

#include "world/horizon.h"

namespace motes {

/// What each instance may do in one update. The default is no limit, as for a seek.
struct CatchUpLimit {
  std::size_t steps = Budget::kUnlimited;  ///< As Budget::stepsPerUpdate.
  double share = 1;                        ///< Of the work that the update has to spare.
  std::size_t together = 1;                ///< How many instances of its effect there are, to share batches with.
};

/// The steps that an instance takes in an update whatever they cost: those of twelve frames at 60 Hz.
std::int64_t freeSteps(const Instance& instance, double timeScale);

/// The most steps that an instance may take for a frame that began at the step `from`; the rest of that time is
/// dropped. It goes by the forecast cost and not by the particles, so the answer is the same whether or not the
/// instance sleeps.
std::optional<std::int64_t> mostStepsOfRoutine(const Instance& instance, const Routine& routine, std::int64_t from,
                                               double timeScale, const CatchUpLimit& limit);

/// Steps that need not be taken, since nothing born in them would leave a trace.
struct Jump {
  std::int64_t lastSkipped;
  /// If set, a capacity may be reached: the jump holds only if no birth is dropped up to this step.
  std::optional<std::int64_t> trialEnd;
  bool isPartial;  ///< The allowance doesn't reach further, and the next update goes on with it.
};

struct CatchUpPlan {
  std::optional<Jump> jump{};
  /// If set, the time beyond this many steps after the jump is to be dropped.
  std::optional<std::int64_t> mostSteps{};
};

class CatchUpPlanner {
 public:
  explicit CatchUpPlanner(std::pmr::memory_resource* memory) : forecast_(memory) {}

  /// Also gives the instance a WorkAllowance, if its work may run past the limit.
  CatchUpPlan plan(Instance& instance, double timeScale, const CatchUpLimit& limit);

 private:
  struct Route {
    std::optional<Jump> jump;
    std::int64_t steps;  ///< The most that are left to take.
    bool isBounded;      ///< Whether `steps` is at most a horizon or two, however long the frame.
  };

  Route findRoute(const Instance& instance);

  PopulationForecast forecast_;
};

/// Takes the step that the instance is just ending from its allowance.
void chargeStep(Instance& instance);
/// Ends the update of an instance that had an allowance. Of the steps that it hasn't taken, some stay owed to it and
/// the rest are dropped.
void closeAllowance(Instance& instance);

}  // namespace motes
