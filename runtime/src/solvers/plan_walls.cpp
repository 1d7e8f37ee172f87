// The colliders nearest to a particle, as the moving planes that a solver's substeps lean on.
#include <array>

#include "solvers/plan.h"
#include "solvers/records.h"

namespace motes::solvers {
namespace {

constexpr float kFarAway = 1e15F;
/// In metres. A wall's turn is told from its speeds at places this far apart.
constexpr float kTurnProbe = 0.02F;
/// A game's collider is looked for so long before it arrives, and so many metres along a tug. One that lies farther
/// along must not stop a teleport.
constexpr float kWarningSeconds = 0.1F, kLongestTug = 0.25F;

/// As the step begins. The distance is what its speed leaves of that by the end.
struct Plane {
  Expr distance = kFarAway, normal = vec({0, 1, 0}), offset = -kFarAway, speed = 0, turn = 0;
};

Plane choose(const Expr& condition, const Plane& a, const Plane& b) {
  return {select(condition, a.distance, b.distance), select(condition, a.normal, b.normal),
          select(condition, a.offset, b.offset), select(condition, a.speed, b.speed),
          select(condition, a.turn, b.turn)};
}

/// How far the plane of a hit turns in the flight's time.
Expr turnOf(Stage& stage, const Obstacle& obstacle, const Hit& hit, const Flight& flight) {
  const Expr& normal = hit.normal;
  const Expr apart = stage.lengthFromEffect(kTurnProbe), place = obstacle.solid.cast ? hit.point : flight.from;
  const Expr one = normalize(cross(normal, select(abs(normal[0]) < 0.5F, vec({1, 0, 0}), vec({0, 1, 0})))) * apart;
  Expr isFlat = 1;
  const auto speedAt = [&](const Expr& where) {
    Expr speed = obstacle.advance(hit, where, flight.seconds);
    if (obstacle.solid.cast != CastTarget::InstanceColliders) return speed;
    constexpr float kInstant = 1e-6F;
    const Hit there = castRay(stage, *obstacle.solid.cast, where + normal * apart, where - normal * apart, kInstant);
    isFlat = isFlat && there.happens && dot(there.normal, normal) > 0.9999F;
    return speed + there.advance;
  };
  const Expr own = speedAt(place), along = speedAt(place + one), across = speedAt(place + cross(normal, one));
  const Expr turn = min(finiteOrZero(length(vec({along - own, across - own, 0})) / apart * flight.seconds), 1);
  return select(obstacle.isAnimated ? 1 : anythingMoves(stage), select(isFlat, turn, 0), 0);
}

/// From a hit on a solid as the step leaves it.
Plane planeOf(Stage& stage, const Obstacle& obstacle, const Hit& hit, const Flight& flight) {
  const Plane found{dot(flight.from - hit.point, hit.normal), hit.normal,
                    dot(hit.point, hit.normal) - hit.advance * flight.seconds, hit.advance,
                    turnOf(stage, obstacle, hit, flight)};
  return choose(hit.happens && allFinite(vec({found.normal, found.distance + found.offset})), found, {});
}

Plane nearestPlane(Stage& stage, const Obstacle& obstacle, const Flight& flight, const Expr& tug) {
  if (!obstacle.solid.cast) return planeOf(stage, obstacle, obstacle.solid.nearest(flight.from), flight);
  // All that the game can say is what lies along a path. One that is pressed onto a surface must find it.
  const auto castTo = [&](const Expr& to, const Expr& seconds) {
    Hit hit = obstacle.sweep(flight.from, to, seconds);
    hit.advance = hit.advance + obstacle.advance(hit, mix(flight.from, to, hit.fraction), seconds);
    return hit;
  };
  const bool areColliders = obstacle.solid.cast == CastTarget::InstanceColliders;
  const Expr size = stage.get(attributes::kSize);
  Expr to = flight.to + normalize(flight.acceleration) * size;
  if (areColliders) to = select(dot(tug, tug) > 0, flight.from + limited(tug, stage.lengthFromEffect(kLongestTug)), to);
  const Hit ahead = castTo(to, flight.seconds);

  // So must one that a surface drives before it, or is about to reach. A sweep back in time tells which way that lies.
  const Expr travel = flight.to - flight.from;
  Expr back = travel + normalize(travel) * size;
  if (areColliders) {
    const Hit coming = castTo(flight.from, -kWarningSeconds);
    back = select(coming.happens, coming.normal * (coming.advance * kWarningSeconds), back);
  }
  const Hit behind = castTo(flight.from - back, flight.seconds);
  const Expr isDriven = !ahead.happens && behind.advance > 0;
  const auto pick = [&](Expr Hit::* part) {
    return select(anythingMoves(stage), select(isDriven, behind.*part, ahead.*part), ahead.*part);
  };
  const Hit met{pick(&Hit::happens), 0, pick(&Hit::point), pick(&Hit::normal), pick(&Hit::advance)};
  return planeOf(stage, obstacle, met, flight);
}

/// From the emitter's space.
Plane planeInEffect(const Stage& stage, const Plane& plane) {
  if (stage.emitter().compiled.local) return plane;
  const Basis axes{stage.vectorFromEffect(vec({1, 0, 0})), stage.vectorFromEffect(vec({0, 1, 0})),
                   stage.vectorFromEffect(vec({0, 0, 1}))};
  const Expr normal = axes.transposed(plane.normal), size = length(normal);
  const Expr offset = plane.offset - dot(plane.normal, stage.pointFromEffect(vec({0, 0, 0})));
  return choose(size > 0, {plane.distance / size, normal / size, offset / size, plane.speed / size, plane.turn}, {});
}

}  // namespace

void addWalls(Stage& stage, const Flight& flight, const Expr& tug, SolverPass& pass, std::vector<Expr>& record) {
  std::array<Plane, kMaxWalls> walls;
  for (const Obstacle& obstacle : stage.obstacles) {
    if (obstacle.kills) continue;
    Plane farther = nearestPlane(stage, obstacle, flight, tug);
    for (int i = 0; i < pass.walls; ++i) {
      const Expr isNearer = farther.distance < walls[i].distance;
      const Plane kept = choose(isNearer, farther, walls[i]);
      farther = choose(isNearer, walls[i], farther);
      walls[i] = kept;
    }
    if (pass.walls < kMaxWalls) walls[pass.walls++] = farther;
  }

  Expr turn = 0;
  for (int i = 0; i < kMaxWalls; ++i) {
    walls[i] = i < pass.walls ? planeInEffect(stage, walls[i]) : Plane{};
    record.push_back(vec({walls[i].normal, walls[i].offset}));
    turn = max(turn, walls[i].turn);
  }
  for (const Plane& wall : walls) record.push_back(wall.speed);
  record.push_back(turn);
}

}  // namespace motes::solvers
