// What carries a Godot particle along on top of its own velocity, and the limit on the two together.
#include <algorithm>

#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

bool isIdentity(const glm::dmat3& axes) { return isNear(axes[0], kAxisX) && isNear(axes[1], kAxisY); }

Vector pivotOf(const Particles& particles) {
  const Vector pivot = particles.process.vector("velocity_pivot") * Vector{1, 1, particles.isPlanar ? 0.0 : 1.0};
  return transformPoint(particles.transform, particles.upright(pivot) * particles.unit);
}

/// This and those below give the velocity that they add.
Term addOrbit(const Particles& particles, const Term& degreesPerSecond, Vector centre, Vector axis) {
  if (degreesPerSecond.is(0)) return 0;
  const Term speed = particles.shareIfLimited("orbitSpeed", degreesPerSecond);
  particles.draft.addModule("orbit", {{"speed", speed}, {"position", centre}, {"axis", axis}});
  if (!particles.isLimited()) return 0;
  const Term spin = particles.draft.share("orbitSpin", formula("radians({}) * {}", {speed, axis}));
  const Term tangent = formula("cross({}, {})", {spin, formula("localPosition") - centre});
  // The chord of a step leans in from the tangent.
  return formula("{} + cross({}, {}) * dt / 2", {tangent, spin, tangent});
}

/// Godot finds each step's chord in the world, and then turns and scales it with the node once more. So on a node that
/// is turned or scaled, the orbit is a spiral.
Term addSpiral(const Particles& particles, const Term& degreesPerSecond) {
  const EmitterDraft& draft = particles.draft;
  const double steps = particles.stepsPerSecond();
  const Term angle = draft.share("orbitStep", degreesPerSecond * (glm::radians(1.0) / steps));
  const auto velocityAt = [&](const Term& offset, const std::string& role) {
    const Term chord = draft.share(role + "Chord", formula("{} * (cos({}) - 1) + cross({}, {}) * sin({})",
                                                           {offset, angle, -particles.planeAxis(), offset, angle}));
    return draft.share(role + "Velocity", formula("{} * {}.x + {} * {}.y", {particles.transform[0] * steps, chord,
                                                                            particles.transform[1] * steps, chord}));
  };
  const Term first = velocityAt(formula("localPosition") - particles.transform[kOrigin], "orbit");
  // Shorter steps than Godot's would bend the path more, by this much.
  Term velocity = first - velocityAt(first, "bend") * formula("({} - dt) / 2", {1 / steps});
  draft.addModule("velocity", {{"value", velocity}});
  return velocity;
}

Term addOrbits(const Particles& particles) {
  const EmitterDraft& draft = particles.draft;
  if (particles.isGodot3) {
    if (!particles.isPlanar) return 0;
    return addOrbit(particles, particles.family("orbit_velocity", 360 * particles.pace), particles.transform[kOrigin],
                    -particles.planeAxis());
  }
  Term turns = particles.range("orbit_velocity");
  if (particles.isGpu) {
    // A material skips any orbit slower than this. Within a wide range, those few don't show.
    constexpr double kSlowest = 0.01;
    const auto [least, most] = turns.bounds();
    const double fastest = std::max(-least, most);
    if (fastest < kSlowest) return 0;
    if (least < kSlowest && most > -kSlowest && fastest < 10 * kSlowest) {
      turns = draft.share("orbitTurns", turns);
      turns = formula("abs({}) < {} ? 0 : {}", {turns, kSlowest, turns});
    }
  }
  if (turns.is(0)) return 0;
  turns = turns * (360 * particles.pace);
  const Object resource = particles.process.resource("orbit_velocity_curve");
  const auto curves = curvesOf(resource, 1, draft);
  if (particles.isPlanar) {
    // It goes round the node, whatever the velocity_pivot.
    const Term speed = curves ? turns * (*curves)[resource.type == "CurveXYZTexture" ? 2 : 0] : turns;
    if (particles.isGpu && !particles.isLocal && !isIdentity(particles.transform)) return addSpiral(particles, speed);
    return addOrbit(particles, speed, particles.transform[kOrigin], -particles.planeAxis());
  }
  if (!particles.isGpu || !curves) return 0;
  if (particles.isUneven() && !particles.isLocal) {
    draft.approximate("an orbit on a node with an uneven scale", "it is round");
  }
  const Term shared = draft.share("orbitRate", turns);
  const glm::dmat3 axes = rotationOf(particles.transform);
  // A mirror reverses the turns about the two other axes: y is mirrored in 2D, and x by a negative scale.
  const double flipX = particles.stretch.x < 0 ? -1 : 1, flipY = particles.is2d ? -1 : 1;
  const std::array<Vector, 3> about = {axes[0] * flipY, axes[1] * flipX, axes[2] * (flipX * flipY)};
  Term sum;
  for (std::size_t i = 0; i < 3; ++i)
    sum = sum + addOrbit(particles, shared * (*curves)[i], pivotOf(particles), about[i]);
  return sum;
}

/// On the pivot no way is outward, so the first step goes in any direction, at a speed that no curve scales.
Term leavingPivot(const Particles& particles, const Term& speed, const Term& later) {
  const EmitterDraft& draft = particles.draft;
  Term way = spreadHeading(particles, particles.isPlanar ? 180 : 360, "outward");
  if (const glm::dmat3 axes = rotationOf(particles.transform);
      particles.isLocal && !particles.isPlanar && !isIdentity(axes)) {
    way = draft.share("outwardWay", way);
    way = formula("{} * {}.x + {} * {}.y + {} * {}.z", {axes[0], way, axes[1], way, axes[2], way});
  }
  // In a stream, a particle's first step is what is left of one: half, on average.
  const double firstStep = (particles.settings.number("explosiveness") < 1 ? 0.5 : 1) / particles.stepsPerSecond();
  return formula("age < max({}, dt) ? {} : {}", {firstStep, way * atLeast(speed, 0), later});
}

Term addRadialVelocity(const Particles& particles) {
  if (!particles.has("radial_velocity")) return 0;
  const EmitterDraft& draft = particles.draft;
  const Object& process = particles.process;
  const Term range = particles.range("radial_velocity") * particles.speedUnit(),
             curve = particles.curve("radial_velocity");
  const Term speed = draft.share("radialSpeed", range), away = formula("localPosition") - pivotOf(particles);
  Term outward = speed * draft.share("radialCurve", curve);
  // Going inward, it stops on the pivot.
  if (range.bounds().first < 0 || curve.bounds().first < 0) {
    outward = formula("max({}, -length({}) / max(dt, 0.0001))", {outward, away});
  }
  Term velocity = formula("normalize({}) * {}", {away, outward});
  const bool startsOnPivot = process.whole("emission_shape") == 0 && !particles.isChild &&
                             length(process.vector("emission_shape_offset") - process.vector("velocity_pivot")) <= 0.01;
  if (startsOnPivot) velocity = leavingPivot(particles, speed, velocity);
  velocity = particles.shareIfLimited("radialVelocity", velocity);
  draft.addModule("velocity", {{"value", velocity}});
  return velocity;
}

/// Like gravity, it follows the node's axes only with local_coords.
Term addDirectionalVelocity(const Particles& particles) {
  const EmitterDraft& draft = particles.draft;
  const auto curves = curvesOf(particles.process.resource("directional_velocity_curve"), 0, draft);
  if (!curves) return 0;
  const Term speed = draft.share("directionalSpeed", particles.range("directional_velocity", 1) * particles.pace);
  const std::array<Vector, 3> axes = {kAxisX, kAxisY, kAxisZ};
  Term sum;
  for (std::size_t i = 0; i < (particles.isFlat() ? 2U : 3U); ++i) {
    const Term along = particles.shareIfLimited("directional", (*curves)[i] * speed * particles.inEffect(axes[i]));
    draft.addModule("velocity", {{"value", along}, particles.space()});
    if (particles.isLimited()) sum = sum + along;
  }
  return sum;
}

/// It caps how far a step goes, and leaves the particle's own velocity to grow, which a `speedLimit` wouldn't.
void addLimit(const Particles& particles, const Term& carried, const Term& acceleration) {
  const EmitterDraft& draft = particles.draft;
  const auto curve = curveOf(particles.process.resource("velocity_limit_curve"), draft);
  if (!curve) return;
  const Term limit = formula("abs({})", {draft.share("speedLimit", *curve * particles.speedUnit())});
  if (particles.collision() == Collision::Bounce) {
    draft.approximate("velocity_limit_curve beside collision", "it caps only the particle's own velocity, for good");
    draft.desc().modules.push_back(blockOf("speedLimit", {{"speed", limit}}));
    return;
  }
  const Term gained = acceleration.is(0) ? Term(0) : acceleration * formula("dt / 2");
  const Term whole = draft.share("unlimitedVelocity", formula("velocity") + gained + carried);
  draft.addModule("velocity", {{"value", formula("normalize({}) * min({} - length({}), 0)", {whole, limit, whole})}});
}

}  // namespace

void convertVelocities(const Particles& particles, const Term& acceleration) {
  Term carried = addOrbits(particles);
  carried = carried + addRadialVelocity(particles);
  carried = carried + addDirectionalVelocity(particles);
  addLimit(particles, carried, acceleration);
}

}  // namespace motes::foreign::godot
