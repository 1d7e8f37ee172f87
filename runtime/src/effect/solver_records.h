// What a pass's gather program gives for each particle, in the effect's space. All of it is finite.
#pragma once

#include <array>
#include <cstdint>

#include "motes/types.h"

namespace motes::solvers {

/// Breaks every tie, so that no result depends on the order of particles in memory.
struct ParticleId {
  std::uint32_t low, high;
  [[nodiscard]] std::uint64_t value() const { return std::uint64_t{high} << 32U | low; }
};

/// Which run a particle is in, since each run is solved alone, and how that run's effect stands.
struct FrameRecord {
  ParticleId run;
  Vec3 x, y, z;  ///< The effect's axes in the emitter's space.
  float unused;
};

/// It is pushed by `gravity` times the field of all masses, plus `electric` times the field of all charges.
struct NBodyRecord {
  Vec3 position;  ///< At the middle of the step.
  float mass;
  ParticleId id;
  float charge, softeningSquared;
  float gravity, electric;
  /// The velocity and the distance that a steady push of 1 m/s² gives it by the end of the step, against its drag.
  float coast, travel;
  Vec3 velocity;
  float drag;
};

/// The plane that touches a collider nearest to a particle, as the step begins: dot(normal, position) >= offset is
/// outside.
struct Wall {
  Vec3 normal;
  float offset;
};

inline constexpr int kMaxWalls = 3;

/// How a particle would move through the step without the solver.
struct Body {
  Vec3 position;
  float coast;    ///< The velocity that a steady push of 1 m/s² gives it by the end of the step, against its drag.
  Vec3 velocity;  ///< With its drift.
  float mass;
  Vec3 acceleration;  ///< The mean over the step, drag included.
  float lead;  ///< With drag, a change of velocity comes before the middle of the step: by so many seconds, on average.
  std::array<Wall, kMaxWalls> walls;        ///< The nearest first.
  std::array<float, kMaxWalls> wallSpeeds;  ///< Along their normals.
  float wallTurn;  ///< The most that one of them turns in the step, in radians. Their normals are those of its end.
  ParticleId id;
};

/// A pair uses the mean of each number but the last.
struct FluidRecord {
  Body body;
  float distance;
  float pull, push;  ///< The strength, times the cohesion and times the repulsion.
  float viscosity;
  float maxAcceleration;
  float unused;
};

struct ContactRecord {
  Body body;
  float radius, bounce, friction;
  float give;  ///< The most overlap that acts as a spring.
  std::array<float, 2> unused;
};

struct LinkRecord {
  Body body;
  float chain, index;  ///< Which chain it is in, and its order there.
  Vec3 root;
  float length;  ///< Of the link to the particle before it.
  Vec3 aim;
  float isLinked;  ///< 0 until the solver has first seen it.
  Vec3 direction;
  float stiffness;
  float damping, straighten, grip;
  float coarseIndex;  ///< The rest of `index`.
  Vec3 carried;       ///< The velocity with which the effect moves past it.
  float padding;
};

struct TargetRecord {
  float key;  ///< The one that it must now be matched for, or -1.
  std::array<float, 3> unused;
};

/// A particle, and the point that it drew from a key's shape. The points are dealt out again among the particles.
struct MatchRecord {
  Vec3 position;
  float isWanted;
  Vec3 target;  ///< Where the point now is.
  float unused;
  ParticleId id;
  std::array<float, 7> point;  ///< Its position within the shape, and its colour.
  std::array<float, 3> padding;
};

}  // namespace motes::solvers
