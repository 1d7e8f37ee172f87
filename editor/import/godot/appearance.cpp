// A Godot particle's scale, colour, spin and frame, in 2D and 3D alike.
#include <algorithm>

#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

/// A gradient read once, at random.
Term initialRampOf(const Particles& particles) {
  Term gradient = rampOf(particles.process.resource("color_initial_ramp"), particles.draft);
  auto* curve = std::get_if<Curve>(&gradient.value.form);
  if (!curve) return gradient;
  const Term draw = particles.draft.share("colorDraw", between(0, 1));
  // Each key lengthens the formula.
  constexpr std::size_t kMostKeys = 32;
  if (curve->keys.size() > kMostKeys) {
    particles.draft.approximate("a color_initial_ramp with very many colours", "32 are kept");
    std::vector<Key> kept;
    kept.reserve(kMostKeys);
    for (std::size_t i = 0; i < kMostKeys; ++i)
      kept.push_back(curve->keys[i * (curve->keys.size() - 1) / (kMostKeys - 1)]);
    curve->keys = std::move(kept);
  }
  return particles.draft.share("initialColor", readAt(gradient, draw));
}

/// Turns the hue about the grey axis, in sRGB numbers and keeping their luma.
Term hueTurned(const Term& color, const Term& turns, const EmitterDraft& draft) {
  const Term whole = draft.share("paint", color);
  const Term rgb = draft.share("paintRgb", formula("pow({}.rgb, 0.4545)", {whole}));
  const Term angle = draft.share("hueTurn", turns * 360);
  const Term luma = formula("dot({}, vec3(0.299, 0.587, 0.114))", {rgb});
  const Term quarter = formula(
      "vec3(dot({}, vec3(0.168, 0.33, -0.497)), dot({}, vec3(-0.328, 0.035, 0.292)), dot({}, vec3(1.25, -1.05, "
      "-0.203)))",
      {rgb, rgb, rgb});
  return formula("vec4(pow(max(mix({}, {}, cos(radians({}))) + {} * sin(radians({})), 0), 2.2), {}.a)",
                 {luma, rgb, angle, quarter, angle, whole});
}

Term opaque(const Term& color) {
  Term result = color;
  if (auto* constant = std::get_if<Constant>(&result.value.form)) {
    constant->parts[3] = 1;
  } else if (auto* curve = std::get_if<Curve>(&result.value.form)) {
    for (Key& key : curve->keys) key.y = opaque(Term(key.y)).value;
  } else {
    result = formula("vec4({}.rgb, 1)", {color});
  }
  return result;
}

/// One curve if the three agree.
void addAxisCurves(const Particles& particles, const std::array<Term, 3>& curves, const std::string& role) {
  const EmitterDraft& draft = particles.draft;
  if (curves[0].value == curves[1].value && (particles.is2d || curves[0].value == curves[2].value)) {
    return draft.addFactor("size", curves[0]);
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

void convertScale(const Particles& particles, Vector size) {
  const Object& process = particles.process;
  const std::string name = particles.isGpu ? "scale" : "scale_amount";
  const Term width = particles.range(name, 1) * std::abs(size.x);
  particles.draft.setInitial({"size", width.bounds().first < 0 ? formula("abs({})", {width}) : width});
  if (size.x != 0) particles.draft.setInitial({"scale", size * (1 / std::abs(size.x))});
  if (process.flag("split_scale")) {
    const auto axis = [&](const char* key) { return curveOf(process.resource(key), particles.draft).value_or(1); };
    addAxisCurves(particles, {axis("scale_curve_x"), axis("scale_curve_y"), axis("scale_curve_z")}, "scale");
  } else if (const auto curves = curvesOf(process.resource(name + "_curve"), 1, particles.draft)) {
    addAxisCurves(particles, *curves, "scale");
  }
  addScaleOverVelocity(particles);
}

void convertColor(const Particles& particles, const Rgba& tint, bool usesAlpha) {
  const Object& process = particles.process;
  const EmitterDraft& draft = particles.draft;
  const auto kept = [&](const Term& color) { return usesAlpha ? color : opaque(color); };
  const auto times = [](const Term& a, const Term& b) { return a.is(1) ? b : b.is(1) ? a : a * b; };
  const Term drawn = kept(times(initialRampOf(particles), particles.pointColor));
  const Term overLife = kept(rampOf(process.resource("color_ramp"), draft));
  // On a CPU node, a missing curve counts as 0.
  const Term hue = particles.range("hue_variation") *
                   curveOf(process.resource("hue_variation_curve"), draft).value_or(particles.isGpu ? 1 : 0);
  if (hue.is(0)) {
    draft.setInitial({"color", times(kept(colorOf(product(process.color("color"), tint))), drawn)});
    draft.addFactor("color", overLife);
  } else {
    const Term own = times(kept(colorOf(process.color("color"))), overLife);
    draft.setInitial({"color", times(kept(colorOf(tint)), particles.isGpu ? Term(1) : drawn)});
    draft.addFactor("color", hueTurned(particles.isGpu ? times(own, drawn) : own, hue, draft));
  }
  if (usesAlpha) draft.addFactor("alpha", particles.curve("alpha"));
  if (const auto glow = curveOf(process.resource("emission_curve"), draft)) {
    // A 2D canvas multiplies sRGB numbers.
    draft.addFactor("color",
                    particles.is2d ? formula("pow(max(1 + {}, 0), 2.2)", {draft.share("glow", *glow)}) : *glow + 1);
  }
}

void convertSpin(const Particles& particles, double sense, double base, std::optional<Vector> axis) {
  const EmitterDraft& draft = particles.draft;
  const std::string attribute = axis ? "orientation" : "rotation";
  const Term about = axis ? Term(*axis) : Term(1);
  const Term angle = particles.family("angle", sense),
             speed = particles.family("angular_velocity", sense * particles.pace);
  if (angle.hasCurve() || speed.hasCurve()) {
    // The curve scales all that has been turned so far, and not only the next step.
    return draft.addAssignment(
        attribute,
        (draft.share("angle", angle) + draft.share("angularVelocity", speed) * formula("age") + base) * about);
  }
  if (!(angle + base).is(0)) draft.setInitial({attribute, (angle + base) * about});
  draft.addModule("spin", {{axis ? "tumble" : "speed", speed * about}});
}

Vector convertFlipbook(const Particles& particles, const Object& material, Block& renderer) {
  const double columns = std::clamp(material.whole("particles_anim_h_frames", 1), 1, 256);
  const double rows = std::clamp(material.whole("particles_anim_v_frames", 1), 1, 256), frames = columns * rows;
  if (frames == 1) return kOnes;
  renderer.set(Setting("flipbook", pairOf(columns, rows)));
  const bool loops = material.flag("particles_anim_loop");
  const Term speed = particles.family("anim_speed", 1);
  const Term offset = particles.isGpu
                          ? particles.range("anim_offset") +
                                curveOf(particles.process.resource("anim_offset_curve"), particles.draft).value_or(0)
                          : particles.family("anim_offset", 1);
  const auto [slowest, fastest] = speed.bounds();
  const auto [earliest, latest] = offset.bounds();
  const bool isPlain = !speed.hasCurve() && !offset.hasCurve() && slowest >= 0 && earliest >= 0;
  if (isPlain && speed.is(0) && (loops || latest < 1 || (latest == 1 && earliest < 1))) {
    renderer.set(Setting("animate", "none"));
    renderer.set(Setting("startFrame", offset * frames));
  } else if (isPlain && (loops || latest + fastest <= 1) && !speed.is(0)) {
    renderer.set(Setting("blendFrames", false));
    renderer.set(Setting("cycles", speed));
    renderer.set(Setting("startFrame", offset * frames));
  } else {
    const Term place =
        particles.draft.share("animOffset", offset) + particles.draft.share("animSpeed", speed) * formula("life");
    renderer.set(Setting("animate", "none"));
    renderer.set(Setting("startFrame",
                         loops ? formula("fract({}) * {}", {place, frames}) : clamped(place * frames, 0, frames - 1)));
  }
  return {columns, rows, 1};
}

}  // namespace motes::foreign::godot
