// A pass over all of one emitter's particles, for what a program can't do: let them act on one another.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/executable.h"

namespace motes {

/// In the order in which they run. Each sees the push of those before it as one more force.
enum class SolverKind : std::uint8_t { NBody, Fluid, Contacts, Chain, Targets };

enum class NBodyMethod : std::uint8_t { Tree, Direct, Mipmap };

/// Passes run before the emitter's update program, on the particles that the last step left. A pass adds an
/// acceleration to `push`, which the update uses and sets back to 0, and may add a correction to `position` or
/// `velocity`. It works in the effect's space, so that its answer doesn't depend on how the instance stands.
struct SolverPass {
  SolverKind kind = SolverKind::NBody;
  /// Gives one of the records of effect/solver_records.h for each stored particle. It writes nothing.
  Executable gather{};
  /// Streams. Targets have neither.
  std::array<std::uint32_t, 3> position{}, velocity{}, push{};
  /// The streams of the solver's own attributes that it writes.
  std::vector<std::uint32_t> state{};

  // NBody
  NBodyMethod method = NBodyMethod::Tree;
  float opening = 0;  ///< The tree takes a node as a whole if its radius is at most this share of its distance.
  std::uint32_t clusters = 0;
  bool hasGravity = false, hasCharge = false;
  /// The most that one particle adds to the stiffness of another (see solver_laws.h). Huge if that isn't known.
  float stiffestPair = 0;

  // Fluid, Contacts and Chain
  int substeps = 1;
  int walls = 0;                   ///< How many of Body::walls are in use.
  std::uint32_t maxNeighbors = 0;  ///< 0 is no cap.
  bool hasViscosity = false, hasFriction = false;
  bool isPinned = false, hasSprings = false, hasGoal = false;

  /// For each key of Targets: a MatchRecord.
  std::vector<Executable> samplers{};
};

}  // namespace motes
