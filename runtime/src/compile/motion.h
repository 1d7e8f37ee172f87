// How a particle moves through one step: integration and collision.
#pragma once

#include "compile/particle_builder.h"
#include "compile/placed_solid.h"

namespace motes {

/// A flight under one steady acceleration and drag. Velocities include the drift.
struct Flight {
  Expr from, to, startVelocity, endVelocity, seconds, acceleration;
};

/// The first impact of a step.
struct Contact {
  Expr happens = 0, position = vec({0, 0, 0}), normal = vec({0, 0, 0});
  Expr approach = vec({0, 0, 0}), rebound = vec({0, 0, 0});
  Expr secondsLeft = 0;  ///< Of the flight.
};

struct Landing {
  Expr position, velocity;
  Contact contact{};
  Expr killed = 0;
  Expr secondsLeft = 0;  ///< Of the flight, when an obstacle killed it or it arrived.
  Expr arrived = 0;      ///< At its homing's target, which kills it.
};

Flight choose(const Expr& condition, const Flight& a, const Flight& b);

/// Exact for a steady acceleration and drag. With forces taken at the middle of the step, it is the symplectic
/// leapfrog.
Flight integrate(const Expr& position, const Expr& velocity, const ParticleBuilder::Forces& forces,
                 const Expr& seconds);

/// The same, with neither speed nor travel beyond the forces' limit.
Flight integrateWithinLimit(const Expr& position, const Expr& velocity, const ParticleBuilder::Forces& forces,
                            const Expr& seconds);
/// The vector, shortened if it is longer than the most.
Expr limited(const Expr& vector, const std::optional<Expr>& most);

/// Sweeps a flight against the builder's obstacles.
Landing collide(ParticleBuilder& builder, const Flight& flight);

}  // namespace motes
