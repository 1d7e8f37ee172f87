#include "import/godot/particles.h"

#include <algorithm>

namespace motes::foreign::godot {
namespace {

/// Godot skips these on a CPU node, where only a hand can have written them.
Object withoutGpuProperties(Object object) {
  constexpr std::string_view kOnlyOnGpu[] = {"alpha_curve",           "amount_ratio",          "collision_",
                                             "directional_velocity_", "emission_curve",        "emission_shape_",
                                             "inherit_velocity_",     "particle_flag_damping", "radial_velocity_",
                                             "scale_over_",           "sub_emitter",           "trail_",
                                             "transform_align",       "turbulence_",           "velocity_"};
  if (!object.type.starts_with("CPU")) return object;
  for (const std::string& key : object.keys()) {
    if (std::ranges::any_of(kOnlyOnGpu, [&](std::string_view start) { return key.starts_with(start); }))
      object.erase(key);
  }
  return object;
}

}  // namespace

Particles::Particles(const Node& source, Object behaviour, EmitterDraft emitter, ProjectOptions options, Vector centre)
    : node(source),
      settings(withoutGpuProperties(source.object)),
      process(withoutGpuProperties(std::move(behaviour))),
      draft(emitter),
      project(options),
      is2d(settings.type.ends_with("2D")),
      isGpu(settings.type.starts_with("GPU")),
      isGodot3(process.isGodot3),
      isLocal(settings.flag("local_coords")),
      isPlanar((is2d && !isGpu) || process.flag("particle_flag_disable_z")),
      unit(is2d ? draft.conversion.usePixels() : 1),
      pace(settings.number("speed_scale", 1)),
      trailLength(std::max(process.whole("trail_divisor", 1), 1)) {
  if (pace < 1e-4) {
    draft.lose("a speed_scale of 0");
    pace = 1;
  }
  const Vector earth{0, -9.8, 0};
  gravity = process.vector("gravity", is2d && !isGpu ? Vector{0, 980, 0} : earth);
  // Godot takes a material that still has its 3D defaults for a fresh one, and makes it fit for 2D.
  if (is2d && !isPlanar && isNear(gravity, earth)) {
    gravity = {0, 98, 0};
    isPlanar = true;
  }
  if (isPlanar) gravity.z = 0;

  const Affine given = transformOf(source, is2d);
  transform = {upright(given[0]), upright(given[1]) * (is2d ? -1.0 : 1.0), given[2],
               upright(given[kOrigin] - centre) * unit};
  if (!isLocal && is2d && !isFlat()) transform[2] = kAxisZ;
  if (!isLocal && !is2d && isPlanar) {
    // The plane is the world's, wherever the node is.
    transform[0].z = transform[1].z = transform[kOrigin].z = 0;
    transform[2] = kAxisZ * length(transform[0]);
  }
  stretch = scaleOf(transform);
  const double meanStretch =
      is2d ? (std::abs(stretch.x) + std::abs(stretch.y)) / 2 : (std::abs(stretch.x) + stretch.y + stretch.z) / 3;
  reach = unit * (isLocal ? meanStretch : 1);
  if (!isNear(rotationOf(transform)[0] * stretch.x, transform[0])) draft.lose("the skew of its transform");
  draft.set({"position", transform[kOrigin]});
  draft.set({"rotation", anglesOf(transform)});
  if (isLocal) draft.set({"space", "local"});
  if (trailLength > 1) draft.approximate("trail_divisor", "the trails take the same paths whatever the seed");
  startScale = range(isGpu ? "scale" : "scale_amount", 1);
  if (collision() != Collision::Off && process.flag("collision_use_scale"))
    startScale = draft.share("startScale", startScale);
}

Term Particles::drawn(double from, double to) const {
  if (trailLength == 1 || from == to) return between(from, to);
  // `random` is each particle's own, so the number of the trail is scrambled in its place.
  const Term scrambled = formula("fract(sin(floor(index / {}) * 12.9898 + {}) * 43758.5)",
                                 {static_cast<double>(trailLength), ++trailDraws_ + node.number * 0.37});
  return formula("mix({}, {}, {})", {from, to, scrambled});
}

Term Particles::scatter(const std::string& name, double value) const {
  const bool canReverse = name == "angular_velocity" || name == "hue_variation";
  // A scale is drawn towards 1, and the others towards 0 or their opposites.
  const double farthest = name.starts_with("scale") ? 1 : canReverse ? -value : 0;
  return drawn(value, std::lerp(value, farthest, process.number(name + "_random")));
}

Term Particles::range(const std::string& name, double byDefault) const {
  if (isGodot3) return scatter(name, process.number(name + "_base", byDefault));
  const double least = process.number(name + "_min", byDefault), most = process.number(name + "_max", byDefault);
  // Godot loads the minimum and then the maximum, and each pulls the other along.
  if (least > most) return process.find(name + "_max") ? most : least;
  return between(least, most);
}

Term Particles::curve(const std::string& name) const {
  return curveOf(process.resource(name + "_curve"), draft).value_or(1);
}

Term Particles::family(const std::string& name, double factor) const {
  if (!isGodot3) return range(name) * factor * curve(name);
  const std::optional<Term> added = curveOf(process.resource(name + "_curve"), draft);
  if (!added) return range(name) * factor;
  const Term sum = (*added + process.number(name + "_base")) * factor;
  return sum.number() ? scatter(name, *sum.number()) : sum * scatter(name, 1);
}

Vector Particles::inEffect(Vector v) const {
  return (isLocal ? glm::dmat3(transform) * upright(v) : upright(v)) * unit;
}

double Particles::stepsPerSecond() const {
  const double fixed = settings.number("fixed_fps", isGpu ? 30 : 0);
  // The speed_scale of Godot 4's GPU nodes takes more steps, and any other longer ones.
  return fixed > 0 ? fixed * (isGpu && !isGodot3 ? pace : 1) : 60;
}

bool Particles::isFlat() const {
  if (isPlanar || !is2d) return isPlanar;
  constexpr std::array kRanges = {"linear_accel", "radial_accel", "tangential_accel", "damping", "radial_velocity"};
  constexpr std::array kCurves = {"orbit_velocity_curve", "velocity_limit_curve", "scale_over_velocity_curve"};
  return std::ranges::none_of(kRanges, [&](const char* name) { return has(name); }) &&
         std::ranges::none_of(kCurves, [&](const char* key) { return process.find(key) != nullptr; });
}

bool Particles::isUneven() const {
  const double width = std::abs(stretch.x);
  return !isNear(Vector{width, stretch.y, is2d || isPlanar ? width : stretch.z}, kOnes * width);
}

}  // namespace motes::foreign::godot
