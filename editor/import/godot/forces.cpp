// What changes a Godot particle's own velocity on each step.
#include <algorithm>

#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

Term addRadial(const Particles& particles) {
  Term radial = particles.family("radial_accel", particles.accelerationUnit());
  Term tangential = particles.family("tangential_accel", particles.accelerationUnit());
  Vector axis = particles.planeAxis();
  if (!particles.isPlanar) {
    // Along d × gravity, which a mirror reverses. A material with no gravity keeps a trace of it, to tell up by.
    const double handedness = dot(axis, particles.inEffect(kAxisZ)) < 0 ? -1 : 1;
    const Vector down = particles.isGpu && particles.gravity == Vector{} ? -kAxisY : particles.gravity;
    axis = unitOr(particles.inEffect(down), {}) * -handedness;
  }
  if (axis == Vector{}) tangential = 0;
  if (radial.is(0) && tangential.is(0)) return 0;
  // The same turn, about an axis that faces the viewer.
  const double sense = particles.is2d && axis.z < 0 ? -1 : 1;
  radial = particles.shareIfLimited("radialAccel", radial);
  particles.draft.desc().modules.push_back(blockOf("radial", {{"radial", radial},
                                                              {"tangential", tangential * sense},
                                                              {"position", particles.transform[kOrigin]},
                                                              {"axis", tangential.is(0) ? kAxisY : axis * sense}}));
  if (radial.is(0) || !particles.isLimited()) return 0;
  return formula("normalize({})", {formula("localPosition") - particles.transform[kOrigin]}) * radial;
}

Term addDamping(const Particles& particles, Vector gravity) {
  const EmitterDraft& draft = particles.draft;
  // Only on Godot 4's CPU nodes does it speed particles up when it is negative.
  const bool onlySlows = particles.isGpu || particles.isGodot3;
  const auto [least, most] = particles.range("damping").bounds();
  if (!particles.has("damping") || (most <= 0 && particles.isGpu && !particles.isGodot3)) return 0;
  if (particles.process.flag("particle_flag_damping_as_friction")) {
    const Term friction = draft.share("friction", particles.family("damping", 0.05 / std::max(particles.reach, 1e-9)));
    draft.addModule("drag", {{"rate", friction * formula("speed")}});
    return 0;
  }
  // A steady loss of speed, which can hold a particle against gravity but never turns it back.
  Term damping = draft.share("damping", particles.family("damping", particles.accelerationUnit()));
  if (onlySlows && std::min(least, particles.curve("damping").bounds().first) < 0) damping = atLeast(damping, 0);
  const Term unchecked = gravity == Vector{} ? formula("velocity") : formula("velocity + {} * dt", {gravity});
  Term braking = formula("-normalize({}) * min({}, length({}) / max(dt, 0.0001))", {unchecked, damping, unchecked});
  draft.addModule("force", {{"acceleration", braking}});
  return braking;
}

/// Godot steers towards a noise direction by a share on each of its steps. Its field is its own.
void addTurbulence(const Particles& particles) {
  const Object& process = particles.process;
  const EmitterDraft& draft = particles.draft;
  if (!process.flag("turbulence_enabled")) return;
  draft.approximate("turbulence", "it steers by another noise field");
  const double coarseness = std::clamp(process.number("turbulence_noise_scale", 9), 0.0, 10.0) / 10;
  const double frequency = 4 * (1 - std::pow(coarseness, 0.25)) / particles.unit;
  const Vector scroll = particles.upright(process.vector("turbulence_noise_speed")) +
                        kAxisZ * process.number("turbulence_noise_speed_random", 0.2);
  const Term position = draft.share("turbulencePlace", formula("localPosition") * frequency + formula("time") * scroll);
  const Term depth = particles.isPlanar || particles.is2d ? Term(0) : formula("noise({} + 62.7)", {position});
  const Term way = draft.share(
      "turbulenceWay", formula("normalize(vec3(noise({} + 11.3), noise({} + 31.4), {}))", {position, position, depth}));
  const Term influence = draft.share(
      "turbulenceInfluence", particles.range("turbulence_influence", 0.1) *
                                 curveOf(process.resource("turbulence_influence_over_life"), draft).value_or(1));
  draft.addAssignment("velocity", formula("mix(velocity, {} * speed * {}, 1 - pow(1 - min({}, 0.999), dt * {}))",
                                          {way, 1.2 - influence * 0.2, influence, particles.stepsPerSecond()}));
  if (const Term shift = particles.range("turbulence_initial_displacement") * particles.unit; !shift.is(0)) {
    const Property* offset = draft.desc().initial.find("offset");
    const Vector reach{1, 1, particles.isPlanar ? 0.0 : 1.0};
    const Term displacement = formula("normalize({}) * {}", {between(-reach, reach), shift});
    draft.setInitial({"offset", (offset ? Term(std::get<Value>(offset->data)) : 0) + displacement});
  }
}

}  // namespace

Term convertForces(const Particles& particles) {
  const EmitterDraft& draft = particles.draft;
  Vector gravity = particles.inEffect(particles.gravity) * (particles.pace * particles.pace);
  if (particles.is2d && particles.isFlat()) gravity.z = 0;
  draft.addModule("gravity", {{"acceleration", gravity}, particles.space()});
  Term push = particles.family("linear_accel", particles.accelerationUnit());
  if (!push.is(0)) {
    push = formula("normalize(velocity) * {}", {draft.share("linearAccel", push)});
    draft.addModule("force", {{"acceleration", push}});
  }
  const Term radial = addRadial(particles);
  const Term braking = addDamping(particles, gravity);
  addTurbulence(particles);
  return push + radial + braking + gravity;
}

}  // namespace motes::foreign::godot
