// The solver for a chain that is too long, or too hard pulled, for the SIMD kernel.
#pragma once

#include "sim/solvers/chain.h"
#include "sim/solvers/doubles.h"

namespace motes::solvers {

/// Scratch for one particle of such a chain, and for the link before it.
struct ChainNode {
  Double3 position, velocity;
  Double3 wanted;   ///< The velocity that it would have with no links and no walls.
  Double3 stopped;  ///< The velocity that walls have given it.
  Chain::Rates rates;
  double mass;
  unsigned walls;  ///< A bit for each that it presses on.

  Double3 heading;
  double length;
  double strain;     ///< How far a spring is stretched, over the length of a substep.
  double impulse;    ///< Of the link's tension, in the last solve. A push is negative.
  double viscosity;  ///< The impulse on the link's two ends, for each m/s between them.
  double damping;    ///< The part of that which the file asks for.

  // From the sweep towards the root. Its velocity is `drift` + `following` · that of the one before - `yield` ·
  // `impulse`.
  Symmetric3 following;
  Double3 drift, yield;
  double impulsePerSpeed;  ///< For each m/s at which the link would otherwise lengthen.
};

/// `nodes` has one for each particle.
void solveImplicitly(const Chain& chain, std::span<ChainNode> nodes, std::span<Response> responses);

}  // namespace motes::solvers
