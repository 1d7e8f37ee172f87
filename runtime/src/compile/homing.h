// How a homing particle flies through one step, and when it arrives. docs/targets.md gives the rules.
#pragma once

#include <optional>

#include "motes/expr.h"

namespace motes {

class ParticleBuilder;
struct Flight;
struct Landing;

/// In the emitter's space.
struct Homing {
  Expr hasBegun;
  Expr target, targetVelocity;  ///< At the start of the flight, and through it.
  Expr radius;
  Expr arc;
  Expr speed, turnRate;  ///< In radians a second.
  /// Set in place of the two above.
  struct Deadline {
    Expr secondsLeft, wholeSeconds;
  };
  std::optional<Deadline> deadline{};
};

/// Steers a flight that only forces have shaped, ends it where it arrives, and sweeps it against the obstacles.
Landing flyHome(ParticleBuilder& builder, const Homing& homing, const Flight& unsteered);

}  // namespace motes
