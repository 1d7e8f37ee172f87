// What the real effect will do, beyond the time and the size of a trial.
#pragma once

#include "check/trial.h"

namespace motes::check {

/// Births a second, if the emitter's particles outlast the trial and were still coming steadily at its end; or else 0.
double pilingRate(const Trial& trial, int emitter);

/// How many of the emitter's particles there would be at that time, if its capacity had no limit.
double aliveAt(double time, const Trial& trial, int emitter);

struct PrewarmCost {
  double seconds = 0;  ///< As authoring/cost.h counts them.
  double steps = 0;
};

PrewarmCost costOfPrewarm(const Trial& trial);

}  // namespace motes::check
