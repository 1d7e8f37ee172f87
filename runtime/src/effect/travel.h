// How far particles can get, from bounds on their births and on what acts on them. It follows compile/motion.cpp.
#pragma once

#include <optional>

#include "effect/interval_box.h"
#include "effect/reach_plan.h"

namespace motes {

/// In the emitter's space.
struct MotionBounds {
  IntervalBox position, velocity;
};

struct Journey {
  MotionBounds birth;
  float seconds = 0;      ///< The longest that it lasts.
  float stepSeconds = 0;  ///< Of the emitter's own.
  bool isRigid = true;    ///< Whether a circle in the effect is one in the emitter's space too.
};

/// Holds every moment of the journey, between steps too. `outputs` are those of ReachPlan::motion, and must hold
/// throughout. None if there is no bound.
std::optional<MotionBounds> boundTravel(const Journey& journey, const ReachPlan& plan,
                                        std::span<const Interval> outputs);

}  // namespace motes
