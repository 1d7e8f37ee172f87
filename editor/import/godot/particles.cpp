#include "import/godot/particles.h"

#include <algorithm>

namespace motes::foreign::godot {

Particles::Particles(const Node& source, Object behaviour, EmitterDraft emitter, Vector centre)
    : node(source),
      settings(source.object),
      process(std::move(behaviour)),
      draft(emitter),
      is2d(settings.type.ends_with("2D")),
      isGpu(settings.type.starts_with("GPU")),
      isLocal(settings.flag("local_coords")),
      isPlanar((is2d && !isGpu) || process.flag("particle_flag_disable_z")),
      unit(is2d ? draft.conversion.usePixels() : 1),
      pace(settings.number("speed_scale", 1)) {
  if (pace < 1e-4) {
    draft.lose("a speed_scale of 0");
    pace = 1;
  }
  const Vector earth{0, -9.8, 0};
  gravity = process.vector("gravity", is2d && !isGpu ? Vector{0, 980, 0} : earth);
  // Godot takes a material that still has its 3D defaults for a fresh one, and makes it fit for 2D.
  if (is2d && !isPlanar && gravity.isNear(earth)) {
    gravity = {0, 98, 0};
    isPlanar = true;
  }
  if (isPlanar) gravity.z = 0;

  const Affine given = transformOf(source, is2d);
  transform = {upright(given.x), upright(given.y) * (is2d ? -1 : 1), given.z, upright(given.origin - centre) * unit};
  stretch = transform.stretch();
  const double meanStretch =
      is2d ? (std::abs(stretch.x) + std::abs(stretch.y)) / 2 : (std::abs(stretch.x) + stretch.y + stretch.z) / 3;
  reach = unit * (isLocal ? meanStretch : 1);
  if (!(transform.turn().x * stretch.x).isNear(transform.x)) draft.lose("the skew of its transform");
  draft.set({"position", transform.origin});
  draft.set({"rotation", transform.angles()});
  if (isLocal) draft.set({"space", "local"});
}

Term Particles::range(const std::string& name, double fallback) const {
  const double least = process.number(name + "_min", fallback), most = process.number(name + "_max", fallback);
  // Godot loads the minimum and then the maximum, and each pulls the other along.
  if (least > most) return process.find(name + "_max") ? most : least;
  return between(least, most);
}

Term Particles::curve(const std::string& name) const {
  return curveOf(process.resource(name + "_curve"), draft).value_or(1);
}

Term Particles::family(const std::string& name, double factor) const { return range(name) * factor * curve(name); }

Vector Particles::inEffect(Vector v) const { return (isLocal ? transform.direction(upright(v)) : upright(v)) * unit; }

double Particles::stepsPerSecond() const {
  const double fixed = settings.number("fixed_fps", isGpu ? 30 : 0);
  return fixed > 0 ? fixed : 60;
}

}  // namespace motes::foreign::godot
