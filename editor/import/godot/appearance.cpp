#include "import/godot/appearance.h"

#include <algorithm>

namespace motes::foreign::godot {
namespace {

/// One curve if the three agree.
void addAxisCurves(const Particles& particles, std::array<Term, 3> curves, const std::string& role) {
  const EmitterDraft& draft = particles.draft;
  // A negative scale mirrors a material's particle, and hides a CPU node's.
  const bool mirrors = particles.isGpu && curves[0].bounds().first < 0;
  if (curves[0].value == curves[1].value && (particles.is2d || curves[0].value == curves[2].value)) {
    return draft.addFactor(mirrors ? "scale" : "size", curves[0]);
  }
  if (!particles.isGpu) {
    for (Term& curve : curves) curve = atLeast(curve, 0);
  }
  draft.addFactor("scale",
                  formula("vec3({}, {}, {})", {draft.share(role + 'X', curves[0]), draft.share(role + 'Y', curves[1]),
                                               particles.is2d ? 1 : draft.share(role + 'Z', curves[2])}));
}

void addScaleOverVelocity(const Particles& particles) {
  const Object& process = particles.process;
  auto curves = curvesOf(process.resource("scale_over_velocity_curve"), 1, particles.draft);
  if (!curves) return;
  const double span = std::max(
      (process.number("scale_over_velocity_max") - process.number("scale_over_velocity_min")) * particles.speedUnit(),
      1e-4);
  for (Term& each : *curves) {
    auto* curve = std::get_if<Curve>(&each.value.form);
    if (!curve) continue;
    curve->over = Over::Speed;
    for (Key& key : curve->keys) {
      key.x *= span;
      if (key.tangents) key.tangents = Tangents{key.tangents->in / span, key.tangents->out / span};
    }
  }
  addAxisCurves(particles, *curves, "speedScale");
}

}  // namespace

Blending::Blending(const Object& material, bool readsAlpha, bool inLinearLight)
    : mode(static_cast<BlendMode>(material.whole("blend_mode"))) {
  if (mode == BlendMode::Add) name = "additive";
  if (mode == BlendMode::Subtract) name = "subtract";
  if (mode == BlendMode::Multiply) name = "multiply";
  if (!readsAlpha || mode == BlendMode::Multiply) {
    if (name == "alpha") name = "opaque";
    alpha = AlphaUse::Ignored;
    texture = AlphaEdit::Drop;
  } else if (mode == BlendMode::Premultiplied) {
    name = "mixed";
    alpha = AlphaUse::OnlyCovers;
    texture = inLinearLight ? AlphaEdit::UnpremultiplyLight : AlphaEdit::Unpremultiply;
  }
}

Object readableMaterial(Object material, const EmitterDraft& draft) {
  if (!material || isLost(material, draft)) return {};
  if (material.type == "CanvasItemMaterial" || material.type == "StandardMaterial3D" ||
      material.type == "ORMMaterial3D") {
    return material;
  }
  draft.lose("the " + material.type + " that draws it");
  return {};
}

Term alongTrail(const Particles& particles, const Term& curve) {
  if (!curve.hasCurve()) return curve;
  const double length = particles.trailLength;
  return readAt(curve, particles.draft.share("placeInTrail", formula("mod(index, {}) / {}", {length, length - 1})));
}

void convertScale(const Particles& particles, Vector size) {
  const Object& process = particles.process;
  const std::string name = particles.isGpu ? "scale" : "scale_amount";
  Term width = particles.startScale * std::abs(size.x);
  Term proportions = size.x != 0 ? size * (1 / std::abs(size.x)) : kOnes;
  if (particles.isGpu && width.bounds().first < 0) {
    width = particles.draft.share("width", width);
    proportions = formula("sign({})", {width}) * proportions;
    width = formula("abs({})", {width});
  }
  particles.draft.setInitial({"size", width});
  particles.draft.setInitial({"scale", proportions});
  if (!particles.isGpu && process.flag("split_scale")) {
    if (!particles.is2d &&
        (process.flag("particle_flag_align_y") || particles.has("angle") || particles.has("angular_velocity"))) {
      particles.draft.approximate("split_scale on particles that turn", "it follows their axes, and not the scene's");
    }
    const auto axis = [&](const char* key) { return curveOf(process.resource(key), particles.draft).value_or(1); };
    addAxisCurves(particles, {axis("scale_curve_x"), axis("scale_curve_y"), axis("scale_curve_z")}, "scale");
  } else if (const auto curves = curvesOf(process.resource(name + "_curve"), 1, particles.draft)) {
    addAxisCurves(particles, *curves, "scale");
  }
  if (const Object curve = process.resource("scale_amount_curve");
      particles.isGodot3 && curve && !curve.isUnreadFile() && !curve.find("_data")) {
    particles.draft.warn("its empty scale_amount_curve hides it in Godot 3; it is imported as showing");
  }
  addScaleOverVelocity(particles);
  if (particles.trailLength > 1) {
    const Term taper = curveOf(process.resource("trail_size_modifier"), particles.draft).value_or(1);
    particles.draft.addFactor("size", alongTrail(particles, taper));
  }
}

Term angleOf(const Particles& particles, double sense) {
  // The curve scales all that has been turned so far, and not only the next step.
  const Term speed =
      particles.draft.share("angularVelocity", particles.family("angular_velocity", sense * particles.pace));
  return particles.draft.share("angle", particles.family("angle", sense)) + speed * formula("age");
}

void convertSpin(const Particles& particles, double sense, double base, std::optional<Vector> axis) {
  const EmitterDraft& draft = particles.draft;
  const std::string attribute = axis ? "orientation" : "rotation";
  const Term about = axis ? Term(*axis) : Term(1);
  const Term angle = particles.family("angle", sense),
             speed = particles.family("angular_velocity", sense * particles.pace);
  if (angle.hasCurve() || speed.hasCurve())
    return draft.addAssignment(attribute, (angleOf(particles, sense) + base) * about);
  if (!(angle + base).is(0)) draft.setInitial({attribute, (angle + base) * about});
  draft.addModule("spin", {{axis ? "tumble" : "speed", speed * about}});
}

Vector convertFlipbook(const Particles& particles, const Object& material, Block& renderer) {
  const double columns = std::clamp(material.whole("particles_anim_h_frames", 1), 1, 256);
  const double rows = std::clamp(material.whole("particles_anim_v_frames", 1), 1, 256), frames = columns * rows;
  if (frames == 1) return kOnes;
  renderer.set(Setting("flipbook", pairOf(columns, rows)));
  const bool loops = material.flag("particles_anim_loop") || particles.process.flag("anim_loop");
  const Term speed = particles.family("anim_speed", 1);
  const Term offset = particles.isGpu && !particles.isGodot3
                          ? particles.range("anim_offset") +
                                curveOf(particles.process.resource("anim_offset_curve"), particles.draft).value_or(0)
                          : particles.family("anim_offset", 1);
  const auto [slowest, fastest] = speed.bounds();
  const auto [earliest, latest] = offset.bounds();
  const bool isPlain = !speed.hasCurve() && !offset.hasCurve() && slowest >= 0 && earliest >= 0;
  // A renderer drops the part of a frame in its startFrame.
  const bool startsOnFrame = earliest == latest && rounded(earliest * frames) == std::round(earliest * frames);
  if (isPlain && speed.is(0) && (loops || latest < 1 || (latest == 1 && earliest < 1))) {
    renderer.set(Setting("animate", "none"));
    renderer.set(Setting("startFrame", offset * frames));
  } else if (isPlain && startsOnFrame && (loops || latest + fastest <= 1) && !speed.is(0)) {
    renderer.set(Setting("blendFrames", false));
    renderer.set(Setting("cycles", speed));
    renderer.set(Setting("startFrame", offset * frames));
  } else {
    const Term progress =
        particles.draft.share("animOffset", offset) + particles.draft.share("animSpeed", speed) * formula("life");
    renderer.set(Setting("animate", "none"));
    renderer.set(Setting("startFrame", loops ? formula("fract({}) * {}", {progress, frames})
                                             : clamped(progress * frames, 0, frames - 1)));
  }
  return {columns, rows, 1};
}

void alignToVelocity(const Particles& particles, Block& sprite) {
  sprite.set(Setting("facing", "velocity"));
  sprite.set(Setting("stretch", 0.0));
  if (!particles.isGpu && particles.isPlanar && particles.has("orbit_velocity")) {
    particles.draft.approximate("particle_flag_align_y on a CPU node", "it follows the orbit too");
  }
}

void setDrawOrder(const Particles& particles, BlendMode mode, Block& sprite) {
  constexpr int kReverseLifetime = 2;
  const bool canReverse = particles.isGpu && !particles.settings.isGodot3;
  const int order = particles.settings.whole("draw_order"), viewDepth = canReverse ? 3 : 2;
  // Only these two hide one another.
  if (mode != BlendMode::Mix && mode != BlendMode::Premultiplied) return;
  if (canReverse && order == kReverseLifetime) {
    sprite.set(Setting("order", "oldestOnTop"));
  } else if (particles.is2d ? !particles.isFlat() : order != viewDepth) {
    sprite.set(Setting("order", "newestOnTop"));
  }
}

Block trailOf(const Particles& particles) {
  particles.draft.approximate("a trail", "it runs out after its particle dies, and doesn't vanish with it");
  const double seconds = particles.settings.number("trail_lifetime", 0.3) / particles.pace;
  return blockOf(
      "trail",
      {{"lifetime", seconds}, {"space", particles.isLocal ? "local" : "world"}, {"texture", "builtin:square"}});
}

}  // namespace motes::foreign::godot
