// What moves a Godot particle on each step.
#include <algorithm>

#include "import/core/text.h"
#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

enum class Collision { Off, Bounce, Vanish };

/// Each costs every particle a sweep.
constexpr int kMostColliders = 8;

/// The space of `velocity`, in a formula.
Setting spaceOfGravity(const Particles& particles) { return {"space", particles.isLocal ? "effect" : "world"}; }

/// Godot's +z, about which a turn from its +x to its +y is anticlockwise.
Vector planeAxis(const Particles& particles) {
  return particles.inEffect(kAxisX).cross(particles.inEffect(kAxisY)).unitOr(kAxisZ);
}

Vector pivotOf(const Particles& particles) {
  return particles.transform.place(particles.upright(particles.process.vector("velocity_pivot")) * particles.unit);
}

void addRadial(const Particles& particles) {
  const Term radial = particles.family("radial_accel", particles.accelerationUnit());
  Term tangential = particles.family("tangential_accel", particles.accelerationUnit());
  Vector axis = planeAxis(particles);
  if (!particles.isPlanar) {
    // Along d × gravity, which a mirror reverses.
    const double handedness = axis.dot(particles.inEffect(kAxisZ)) < 0 ? -1 : 1;
    axis = particles.inEffect(particles.gravity).unitOr({}) * -handedness;
  }
  if (axis == Vector{}) tangential = 0;
  if (radial.is(0) && tangential.is(0)) return;
  // The same turn, about an axis that faces the viewer.
  const double sense = particles.is2d && axis.z < 0 ? -1 : 1;
  particles.draft.desc().modules.push_back(blockOf("radial", {{"radial", radial},
                                                              {"tangential", tangential * sense},
                                                              {"position", particles.transform.origin},
                                                              {"axis", tangential.is(0) ? kAxisY : axis * sense}}));
}

void addDamping(const Particles& particles, Vector gravity) {
  const EmitterDraft& draft = particles.draft;
  if (particles.range("damping").bounds().second <= 0) return;
  if (particles.process.flag("particle_flag_damping_as_friction")) {
    const Term friction = draft.share("friction", particles.family("damping", 0.05 / std::max(particles.reach, 1e-9)));
    return draft.addModule("drag", {{"rate", friction * formula("speed")}});
  }
  // A steady loss of speed, which can hold a particle against gravity but never turns it back.
  const Term damping = draft.share("damping", particles.family("damping", particles.accelerationUnit()));
  const Term unchecked = gravity == Vector{} ? formula("velocity") : formula("velocity + {} * dt", {gravity});
  const Term braking =
      formula("-normalize({}) * min({}, length({}) / max(dt, 0.0001))", {unchecked, damping, unchecked});
  draft.addModule("force", {{"acceleration", braking}});
}

void addOrbit(const Particles& particles) {
  const EmitterDraft& draft = particles.draft;
  const Term turns = particles.range("orbit_velocity") * (360 * particles.pace);
  if (turns.is(0)) return;
  if (particles.isPlanar) {
    const Vector centre = particles.isGpu ? pivotOf(particles) : particles.transform.origin;
    return draft.addModule("orbit", {{"speed", turns * particles.curve("orbit_velocity")},
                                     {"position", centre},
                                     {"axis", planeAxis(particles) * -1}});
  }
  const auto curves = curvesOf(particles.process.resource("orbit_velocity_curve"), 0, draft);
  if (!particles.isGpu || !curves) return;
  const Term shared = draft.share("orbitSpeed", turns);
  const Affine axes = particles.transform.turn();
  const std::array<Vector, 3> about = {axes.x * (particles.is2d ? -1 : 1), axes.y, axes.z * (particles.is2d ? -1 : 1)};
  for (std::size_t i = 0; i < 3; ++i) {
    draft.addModule("orbit", {{"speed", shared * (*curves)[i]}, {"position", pivotOf(particles)}, {"axis", about[i]}});
  }
}

/// Particles that start still on the pivot have no way that is outward, so each is given one of its own.
Term nudgeOffPivot(const Particles& particles) {
  constexpr double kNudge = 1e-4;
  const Object& process = particles.process;
  if (process.whole("emission_shape") != 0 || !particles.range("initial_velocity").is(0) || particles.isChild ||
      !process.vector("emission_shape_offset").isNear(process.vector("velocity_pivot"))) {
    return 0;
  }
  const Term way = headingAt(particles.draft.share("outwardAngle", between(0, 360)));
  if (particles.isPlanar) return way * kNudge;
  const Term height = particles.draft.share("outwardDepth", between(-1, 1));
  return formula("{} * sqrt(1 - {} * {}) + vec3(0, 0, {})", {way, height, height, height}) * kNudge;
}

void addCarrying(const Particles& particles) {
  const EmitterDraft& draft = particles.draft;
  if (const Term outward = particles.family("radial_velocity", particles.speedUnit()); !outward.is(0)) {
    const Term away = formula("localPosition") - pivotOf(particles) + nudgeOffPivot(particles);
    draft.addModule("velocity",
                    {{"value", formula("normalize({}) * {}", {away, draft.share("radialSpeed", outward)})}});
  }
  const auto curves = curvesOf(particles.process.resource("directional_velocity_curve"), 0, draft);
  if (!curves) return;
  const Term speed =
      draft.share("directionalSpeed", particles.range("directional_velocity", 1) * (particles.unit * particles.pace));
  const std::array<Vector, 3> axes = {kAxisX, kAxisY, kAxisZ};
  for (std::size_t i = 0; i < (particles.isPlanar ? 2U : 3U); ++i) {
    const Term along = (*curves)[i] * speed * particles.transform.direction(particles.upright(axes[i]));
    draft.addModule("velocity", {{"value", along}});
  }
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
  const Term place = draft.share("turbulencePlace",
                                 formula("localPosition") * frequency + formula("time") * (scroll * particles.pace));
  const Term depth = particles.isPlanar || particles.is2d ? Term(0) : formula("noise({} + 62.7)", {place});
  const Term way = draft.share(
      "turbulenceWay", formula("normalize(vec3(noise({} + 11.3), noise({} + 31.4), {}))", {place, place, depth}));
  const Term influence = draft.share(
      "turbulenceInfluence", particles.range("turbulence_influence", 0.1) *
                                 curveOf(process.resource("turbulence_influence_over_life"), draft).value_or(1));
  draft.addAssignment("velocity", formula("mix(velocity, {} * speed * {}, 1 - pow(1 - min({}, 0.999), dt * {}))",
                                          {way, 1.2 - influence * 0.2, influence, particles.stepsPerSecond()}));
  if (const Term shift = particles.range("turbulence_initial_displacement") * particles.unit; !shift.is(0)) {
    const Property* offset = draft.desc().initial.find("offset");
    const Vector reach{1, 1, particles.isPlanar ? 0.0 : 1.0};
    const Term displacement = formula("normalize({}) * {}", {between(reach * -1, reach), shift});
    draft.setInitial({"offset", (offset ? Term(std::get<Value>(offset->data)) : 0) + displacement});
  }
}

/// Another node of a 3D scene, as the effect sees it.
struct Neighbour {
  Neighbour(const Node& node, Vector centre) : transform(transformOf(node, false)) {
    transform.origin = transform.origin - centre;
    const Vector stretch = transform.stretch();
    const bool isRound = node.object.type.find("Sphere") != std::string::npos;
    size = (isRound ? kOnes * 2 * node.object.number("radius", 1) : node.object.vector("size", kOnes * 2)) *
           Vector{std::abs(stretch.x), stretch.y, stretch.z};
  }

  /// Godot lets it act only on particle nodes whose visibility_aabb it touches.
  [[nodiscard]] bool touches(const Particles& particles) const {
    std::vector<double> box = particles.settings.numbers("visibility_aabb", 6);
    if (box.empty()) box = {-4, -4, -4, 8, 8, 8};
    const Vector half = Vector{box[3], box[4], box[5]} * 0.5;
    const Vector gap = particles.transform.place(Vector{box[0], box[1], box[2]} + half) - transform.origin;
    const auto extent = [](const Affine& axes, Vector sides, Vector along) {
      return std::abs(axes.x.dot(along) * sides.x) + std::abs(axes.y.dot(along) * sides.y) +
             std::abs(axes.z.dot(along) * sides.z);
    };
    return std::ranges::all_of(std::array{kAxisX, kAxisY, kAxisZ}, [&](Vector along) {
      return std::abs(gap.dot(along)) <
             extent(particles.transform, half, along) + extent(transform.turn(), size * 0.5, along);
    });
  }

  Affine transform;
  Vector size;
};

void addCollider(const Particles& particles, Block solid, const Affine& transform) {
  const Object& process = particles.process;
  const bool vanishes = static_cast<Collision>(process.whole("collision_mode")) == Collision::Vanish;
  particles.draft.desc().modules.push_back(blockOf("collide", {{"shape", std::move(solid)},
                                                               {"position", transform.origin},
                                                               {"rotation", transform.angles()},
                                                               {"bounce", process.number("collision_bounce")},
                                                               {"friction", process.number("collision_friction")},
                                                               {"kill", vanishes}}));
}

}  // namespace

void convertForces(const Particles& particles) {
  const EmitterDraft& draft = particles.draft;
  Vector gravity = particles.inEffect(particles.gravity) * (particles.pace * particles.pace);
  if (particles.is2d) gravity.z = 0;
  draft.addModule("gravity", {{"acceleration", gravity}, spaceOfGravity(particles)});
  if (const Term push = particles.family("linear_accel", particles.accelerationUnit()); !push.is(0)) {
    draft.addModule("force",
                    {{"acceleration", formula("normalize(velocity) * {}", {draft.share("linearAccel", push)})}});
  }
  addRadial(particles);
  addDamping(particles, gravity);
  addOrbit(particles);
  addCarrying(particles);
  addTurbulence(particles);
  if (const auto limit = curveOf(particles.process.resource("velocity_limit_curve"), draft)) {
    const auto carries = [](const Block& module) { return module.type == "orbit" || module.type == "velocity"; };
    if (std::ranges::any_of(draft.desc().modules, carries)) {
      draft.approximate("velocity_limit_curve", "it doesn't cap the orbit, radial and directional velocities");
    }
    draft.desc().modules.push_back(blockOf("speedLimit", {{"speed", *limit * particles.speedUnit()}}));
  }
}

void convertSurroundings(const Particles& particles, const Project& project, Vector centre) {
  if (!particles.isGpu) return;
  const EmitterDraft& draft = particles.draft;
  const bool collides = static_cast<Collision>(particles.process.whole("collision_mode")) != Collision::Off;
  // A Motes particle is a point, so the solids grow by its radius.
  const double margin = particles.settings.number("collision_base_size", 0.01);
  int colliders = 0;
  bool needsWorld = false;
  for (const auto& node : project.nodes()) {
    const Object& object = node->object;
    const bool isCollider = collides && object.type.starts_with("GPUParticlesCollision");
    const bool isAttractor = object.type.starts_with("GPUParticlesAttractor") &&
                             particles.process.flag("attractor_interaction_enabled", true);
    if (collides && particles.is2d && object.type == "LightOccluder2D") draft.lose("colliding with a LightOccluder2D");
    if (particles.is2d || (!isCollider && !isAttractor)) continue;
    const Neighbour neighbour(*node, centre);
    // Only the low bits of a mask are layers, and all 32 are beyond what `number` takes.
    const Variant* mask = object.find("cull_mask");
    const auto layers =
        mask && mask->number >= 0 && mask->number < 0x1p32 ? static_cast<std::uint32_t>(mask->number) : ~0U;
    if (!neighbour.touches(particles) ||
        (layers & static_cast<std::uint32_t>(particles.settings.whole("layers", 1))) == 0)
      continue;

    const bool isRound = object.type.ends_with("Sphere3D");
    if (isAttractor && isRound && object.number("directionality") == 0) {
      if (object.number("attenuation", 1) != 1) draft.approximate("an attractor's attenuation", "it is linear");
      draft.addModule("attractor", {{"strength", object.number("strength", 1) * particles.pace * particles.pace},
                                    {"position", neighbour.transform.origin},
                                    {"falloff", "linear"},
                                    {"radius", neighbour.size.x / 2}});
    } else if (isCollider && (isRound || object.type.ends_with("Box3D")) && colliders++ < kMostColliders) {
      addCollider(particles,
                  isRound ? blockOf("sphere", {{"radius", neighbour.size.x / 2 + margin}})
                          : blockOf("box", {{"size", neighbour.size + kOnes * (2 * margin)}}),
                  neighbour.transform);
    } else {
      draft.lose("the " + object.type + ' ' + inQuotes(node->name));
      needsWorld = needsWorld || isCollider;
    }
  }
  if (collides && particles.process.flag("collision_use_scale")) draft.lose("collision_use_scale");
  if (collides && (colliders == 0 || needsWorld)) {
    draft.approximate("collision", "it meets the game's world, through the ray-cast hook");
    addCollider(particles, blockOf("world"), {});
  }
}

}  // namespace motes::foreign::godot
