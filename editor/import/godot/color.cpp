// A Godot particle's colour. The simulation multiplies plain numbers, and what draws it decides what they mean.
#include <algorithm>
#include <utility>

#include "import/godot/appearance.h"

namespace motes::foreign::godot {
namespace {

Term times(const Term& a, const Term& b) { return a.is(1) ? b : b.is(1) ? a : a * b; }

/// Godot 3's CPU nodes keep a colour in bytes, so it clips at 1 before any tint.
bool holdsBytes(const Particles& particles) { return particles.isGodot3 && !particles.isGpu; }

/// A gradient read once, at random.
Term drawnFrom(Term gradient, const Particles& particles) {
  const EmitterDraft& draft = particles.draft;
  auto* curve = std::get_if<Curve>(&gradient.value.form);
  if (!curve) return gradient;
  // Each key lengthens the formula.
  constexpr std::size_t kMostKeys = 32;
  if (curve->keys.size() > kMostKeys) {
    draft.approximate("a color_initial_ramp with very many colours", "32 are kept");
    std::vector<Key> kept;
    kept.reserve(kMostKeys);
    for (std::size_t i = 0; i < kMostKeys; ++i)
      kept.push_back(curve->keys[i * (curve->keys.size() - 1) / (kMostKeys - 1)]);
    curve->keys = std::move(kept);
  }
  return draft.share("initialColor", readAt(gradient, draft.share("colorDraw", particles.drawn(0, 1))));
}

Term pointColorOf(const Particles& particles, const Recolor& recolor) {
  std::vector<ColorStop> stops = particles.pointColors;
  if (stops.empty()) return colorOf(kWhite);
  for (ColorStop& stop : stops) stop.color = recolor(stop.color);
  const Term turn = particles.draft.share("point", formula("mod(index, {})", {static_cast<double>(stops.size())}));
  return readAt(steppedGradientOf(stops), turn);
}

/// The colours that Godot multiplies together.
struct Factors {
  Term constant, drawn, overLife;
  double peak;
};

/// Each factor is decoded on its own. With `isSrgb`, the constant joins a ramp first, since the light of a product
/// isn't quite the product of the lights.
Factors factorsOf(const Particles& particles, Rgba own, Rgba tint, bool isSrgb) {
  const auto shown = [&](const Rgba& color) { return isSrgb ? color : encoded(color); };
  const auto stored = [&](Rgba color) {
    for (double& part : color) part = holdsBytes(particles) ? std::clamp(part, 0.0, 1.0) : part;
    return color;
  };
  double peak = 1;
  const auto ramp = [&](const char* key) {
    const Object resource = particles.process.resource(key);
    const bool joins = resource && (isSrgb || holdsBytes(particles));
    const Rgba before = joins ? std::exchange(own, kWhite) : kWhite,
               after = joins ? std::exchange(tint, kWhite) : kWhite;
    Term gradient = rampOf(
        resource, [&](const Rgba& color) { return shown(product(stored(product(before, color)), after)); },
        particles.draft);
    peak *= gradient.bounds().second;
    return gradient;
  };
  const Term overLife = ramp("color_ramp");
  Term drawn = times(drawnFrom(ramp("color_initial_ramp"), particles), pointColorOf(particles, shown));
  if (particles.trailLength > 1) drawn = times(drawn, alongTrail(particles, ramp("trail_color_modifier")));
  const Term constant = colorOf(shown(product(stored(own), tint)));
  return {constant, drawn, overLife, peak * constant.bounds().second};
}

/// Godot applies the usual hue matrix transposed, so it keeps the sum of the channels and not their luma: a tenth of a
/// turn takes red to orange, and tints white too.
Term hueTurned(const Term& given, const Term& turns, const EmitterDraft& draft) {
  const Term rgb = draft.share("paintRgb", given), angle = draft.share("hueTurn", turns * 360);
  const Term centre = formula("vec3(0.299, 0.587, 0.114) * dot({}, vec3(1))", {rgb});
  const Term quarter =
      formula("vec3(0.168, 0.33, -0.497) * {}.r + vec3(-0.328, 0.035, 0.292) * {}.g + vec3(1.25, -1.05, -0.203) * {}.b",
              {rgb, rgb, rgb});
  return formula("mix({}, {}, cos(radians({}))) + {} * sin(radians({}))", {centre, rgb, angle, quarter, angle});
}

/// For what has to be worked out on Godot's own numbers, before they are decoded.
Term workedColor(const Particles& particles, const Factors& numbers, const Term& hue, const Term& glow,
                 const Paint& paint) {
  const EmitterDraft& draft = particles.draft;
  const auto rgbOf = [&](const char* role, const Term& color) {
    return color.is(1) ? Term(1) : formula("{}.rgb", {draft.share(role, color)});
  };
  const Term own = times(numbers.constant, numbers.overLife);
  // Only Godot 4's GPU nodes turn the hue of the colour that was drawn at birth too.
  const bool turnsAll = particles.isGpu && !particles.isGodot3;
  Term rgb = rgbOf("paint", turnsAll ? times(own, numbers.drawn) : own);
  if (!hue.is(0)) rgb = hueTurned(rgb.is(1) ? kOnes : rgb, hue, draft);
  if (!turnsAll) rgb = times(rgb, rgbOf("birthColor", numbers.drawn));
  if (holdsBytes(particles)) rgb = formula("min({}, vec3(1))", {rgb});
  const Rgba tint = paint.isSrgb ? paint.tint : decoded(paint.tint);
  rgb = times(times(rgb, draft.share("glow", glow)), Vector{tint[0], tint[1], tint[2]});
  rgb = formula("max({}, vec3(0))", {rgb});
  return paint.isSrgb ? linearOf(draft.share("srgb", rgb)) : rgb;
}

Term alphaOf(const Term& color) {
  if (const auto* constant = color.as<Constant>()) return constant->parts[3];
  if (!color.as<Curve>()) return formula("{}.a", {color});
  std::vector<Key> keys = color.as<Curve>()->keys;
  for (Key& key : keys) key.y = alphaOf(Term(key.y)).value;
  return foreign::curveOf(std::move(keys));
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

}  // namespace

Painted convertColor(const Particles& particles, const Paint& paint) {
  const Object& process = particles.process;
  const EmitterDraft& draft = particles.draft;
  // Forward+ and Mobile decode a material's `color`, though not its ramps, even for a canvas that shows sRGB.
  const bool decodes = particles.isGpu && !particles.isGodot3 && !particles.project.isCompatibility;
  const Rgba own = decodes ? decoded(process.color("color")) : process.color("color");
  // On a CPU node, a missing curve counts as 0.
  const Term hue = particles.isGodot3
                       ? particles.family("hue_variation", 1)
                       : particles.range("hue_variation") *
                             curveOf(process.resource("hue_variation_curve"), draft).value_or(particles.isGpu ? 1 : 0);
  const Term glow = curveOf(process.resource("emission_curve"), draft).value_or(0) + 1;
  const std::optional<Block>& shape = draft.desc().shape;
  if (particles.isGpu && !particles.isGodot3 && !hue.is(0) && shape && shape->type == "image")
    draft.lose("the hue_variation of the points' colours");

  const bool isWorked = !hue.is(0) || (paint.isSrgb && !glow.is(1));
  const Rgba tint = isWorked ? Rgba{1, 1, 1, paint.tint[3]} : paint.isSrgb ? paint.tint : decoded(paint.tint);
  const Factors factors = factorsOf(particles, own, tint, paint.isSrgb && !isWorked);
  Term alpha = particles.curve("alpha");
  const bool keepsAlpha = paint.alpha == AlphaUse::Fades && !isWorked;
  if (!keepsAlpha) alpha = alpha * alphaOf(factors.overLife) * alphaOf(factors.drawn) * alphaOf(factors.constant);
  if (isWorked) {
    draft.addFactor("color", workedColor(particles, factors, hue, glow, paint));
  } else {
    const auto kept = [&](const Term& color) { return keepsAlpha ? color : opaque(color); };
    draft.setInitial({"color", times(kept(factors.constant), kept(factors.drawn))});
    draft.addFactor("color", kept(factors.overLife));
    draft.addFactor("color", glow);
  }
  if (paint.alpha == AlphaUse::Fades) draft.addFactor("alpha", alpha);
  // A turn of hue can gather all three channels into one.
  const double gain = isWorked ? (hue.is(0) ? 1 : 3) * std::ranges::max(paint.tint) : 1;
  return {paint.alpha == AlphaUse::OnlyCovers ? alpha : 1, factors.peak * gain * glow.bounds().second};
}

void clipAtWhite(const Particles& particles, double peak, Block& renderer) {
  const ProjectOptions& project = particles.project;
  const bool isHdrCanvas = project.isHdr2d || (particles.isGodot3 && !project.isCompatibility);
  const bool clips = particles.is2d ? !isHdrCanvas : project.isCompatibility;
  if (clips && peak > 1.001) renderer.set(Setting("pixelColor", formula("min(color, vec4(1))")));
}

}  // namespace motes::foreign::godot
