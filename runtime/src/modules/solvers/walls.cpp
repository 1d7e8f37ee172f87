// The colliders nearest to a particle, as the moving planes that a solver's substeps lean on.
#include <array>

#include "effect/solver_records.h"
#include "modules/solvers/planners.h"

namespace motes::solvers {
namespace {

constexpr float kFarAway = 1e15F;
/// In metres. A wall's turn is told from its speeds at positions this far apart.
constexpr float kTurnProbe = 0.02F;
/// In metres. How far casts look for a moving surface, and along a tug: one that lies farther must not stop a teleport.
constexpr float kMoverRange = 1, kLongestTug = 0.25F;

/// A collider's tangent plane as the step begins. `distance` is from the particle's start to the plane at the end.
struct Plane {
  Expr distance = kFarAway, normal = vec({0, 1, 0}), offset = -kFarAway, speed = 0, turn = 0;
};

Plane choose(const Expr& condition, const Plane& a, const Plane& b) {
  return {select(condition, a.distance, b.distance), select(condition, a.normal, b.normal),
          select(condition, a.offset, b.offset), select(condition, a.speed, b.speed),
          select(condition, a.turn, b.turn)};
}

/// How far the plane of a hit turns in the flight's time.
Expr turnOf(ParticleBuilder& builder, const Obstacle& obstacle, const Hit& hit, const Flight& flight) {
  const Expr& normal = hit.normal;
  const Expr apart = builder.lengthFromEffect(kTurnProbe), position = obstacle.solid.cast ? hit.point : flight.from;
  const Expr one = normalize(cross(normal, select(abs(normal[0]) < 0.5F, vec({1, 0, 0}), vec({0, 1, 0})))) * apart;
  Expr isFlat = 1;
  const auto speedAt = [&](const Expr& where) {
    Expr speed = obstacle.advance(hit, where, flight.seconds);
    if (obstacle.solid.cast != CastTarget::InstanceColliders) return speed;
    constexpr float kInstant = 1e-6F;
    const Hit there = castRay(builder, *obstacle.solid.cast, where + normal * apart, where - normal * apart, kInstant,
                              obstacle.radius);
    isFlat = isFlat && there.happens && dot(there.normal, normal) > 0.9999F;
    return speed + there.advance;
  };
  const Expr own = speedAt(position), along = speedAt(position + one), across = speedAt(position + cross(normal, one));
  const Expr turn = min(finiteOrZero(length(vec({along - own, across - own, 0})) / apart * flight.seconds), 1);
  return select(obstacle.isAnimated ? 1 : anythingMoves(builder), select(isFlat, turn, 0), 0);
}

/// From a hit on a solid as the step leaves it.
Plane planeOf(ParticleBuilder& builder, const Obstacle& obstacle, const Hit& hit, const Flight& flight) {
  const Plane found{dot(flight.from - hit.point, hit.normal), hit.normal,
                    dot(hit.point, hit.normal) - hit.advance * flight.seconds, hit.advance,
                    turnOf(builder, obstacle, hit, flight)};
  return choose(hit.happens && allFinite(vec({found.normal, found.distance + found.offset})), found, {});
}

/// What the particle would meet on the way to a position.
Hit castTo(const Obstacle& obstacle, const Flight& flight, const Expr& to) {
  Hit hit = obstacle.sweep(flight.from, to, flight.seconds);
  hit.advance = hit.advance + obstacle.advance(hit, mix(flight.from, to, hit.fraction), flight.seconds);
  return hit;
}

Plane nearestPlane(ParticleBuilder& builder, const Obstacle& obstacle, const Flight& flight, const Expr& tug) {
  if (!obstacle.solid.cast) return planeOf(builder, obstacle, obstacle.solid.nearest(flight.from), flight);
  // All that the game can say is what lies along a path. One that is pressed onto a surface must find it.
  Expr to = flight.to + normalize(flight.acceleration) * builder.get(attributes::kSize);
  if (obstacle.solid.cast == CastTarget::InstanceColliders)
    to = select(dot(tug, tug) > 0, flight.from + limited(tug, builder.lengthFromEffect(kLongestTug)), to);
  return planeOf(builder, obstacle, castTo(obstacle, flight, to), flight);
}

/// A moving surface that a cast along the particle's path would miss, since it drives the particle or has yet to reach
/// it.
Plane movingPlane(ParticleBuilder& builder, const Obstacle& obstacle, const Flight& flight) {
  const Expr travel = flight.to - flight.from;
  Expr outward = normalize(travel);
  if (obstacle.solid.cast == CastTarget::InstanceColliders) {
    const Hit mover = castRay(builder, CastTarget::NearestMover, flight.from, flight.from, flight.seconds);
    outward = select(mover.happens, mover.normal, outward);
  }
  Hit hit = castTo(obstacle, flight, flight.from - outward * (length(travel) + builder.lengthFromEffect(kMoverRange)));
  hit.happens = hit.happens && abs(hit.advance) > 0;
  return choose(anythingMoves(builder), planeOf(builder, obstacle, hit, flight), {});
}

/// From the emitter's space.
Plane planeInEffect(const ParticleBuilder& builder, const Plane& plane) {
  if (builder.emitter().compiled.local) return plane;
  const Basis axes{builder.vectorFromEffect(vec({1, 0, 0})), builder.vectorFromEffect(vec({0, 1, 0})),
                   builder.vectorFromEffect(vec({0, 0, 1}))};
  const Expr normal = axes.transposed(plane.normal), size = length(normal);
  const Expr offset = plane.offset - dot(plane.normal, builder.pointFromEffect(vec({0, 0, 0})));
  return choose(size > 0, {plane.distance / size, normal / size, offset / size, plane.speed / size, plane.turn},
                Plane{});
}

}  // namespace

void addWalls(ParticleBuilder& builder, const Flight& flight, const Expr& tug, SolverPass& pass,
              std::vector<Expr>& record) {
  std::array<Plane, kMaxWalls> walls;
  const auto keepIfNear = [&](Plane farther) {
    for (int i = 0; i < pass.walls; ++i) {
      const Expr isNearer = farther.distance < walls[i].distance;
      const Plane kept = choose(isNearer, farther, walls[i]);
      farther = choose(isNearer, walls[i], farther);
      walls[i] = kept;
    }
    if (pass.walls < kMaxWalls) walls[pass.walls++] = farther;
  };
  for (const Obstacle& obstacle : builder.obstacles) {
    if (obstacle.kills) continue;
    keepIfNear(nearestPlane(builder, obstacle, flight, tug));
    // The game's world moves only as a local emitter sees it.
    if (obstacle.solid.cast && (obstacle.solid.cast != CastTarget::GameWorld || builder.emitter().compiled.local))
      keepIfNear(movingPlane(builder, obstacle, flight));
  }

  Expr turn = 0;
  for (int i = 0; i < kMaxWalls; ++i) {
    walls[i] = i < pass.walls ? planeInEffect(builder, walls[i]) : Plane{};
    record.push_back(vec({walls[i].normal, walls[i].offset}));
    turn = max(turn, walls[i].turn);
  }
  for (const Plane& wall : walls) record.push_back(wall.speed);
  record.push_back(turn);
}

}  // namespace motes::solvers
