// Texture, blending, size and colour, as cocos2d-x draws a plist and Starling a pex.
#include <algorithm>

#include "import/core/colors.h"
#include "import/core/text.h"
#include "import/designer/settings.h"

namespace motes::foreign::designer {
namespace {

/// OpenGL's numbers for blend factors.
enum Factor {
  kZero = 0,
  kOne = 1,
  kSourceColor = 768,
  kOneMinusSourceColor,
  kSourceAlpha,
  kOneMinusSourceAlpha,
  kTargetAlpha,
  kOneMinusTargetAlpha,
  kTargetColor,
  kOneMinusTargetColor,
  kSaturatedAlpha,
};

struct Blending {
  /// What the particle's alpha does.
  enum class Alpha { Fades, Nothing, OnlyCovers };

  std::string blend = "alpha";
  Alpha alpha = Alpha::Fades;
  bool black = false;
};

int factorOf(const Settings& settings, const std::string& key) {
  const auto factor = static_cast<int>(settings.number(key));
  if (settings.isPex() && factor != kZero && factor != kOne && (factor < kSourceColor || factor >= kSaturatedAlpha)) {
    throw Refusal(key + " must be 0, 1, or from 768 to 775, not " + std::to_string(factor));
  }
  return factor;
}

/// On an opaque target, whose alpha is 1.
int simplified(int factor) {
  if (factor == kTargetAlpha) return kOne;
  return factor == kOneMinusTargetAlpha || factor == kSaturatedAlpha ? kZero : factor;
}

Blending blendingOf(const Settings& settings, const EmitterDraft& emitter) {
  using Alpha = Blending::Alpha;
  const int givenSource = factorOf(settings, "blendFuncSource"),
            givenTarget = factorOf(settings, "blendFuncDestination");
  const int source = simplified(givenSource), target = simplified(givenTarget);
  if (target == kOneMinusSourceAlpha) {
    // The players premultiply for exactly this pair.
    if (source == kSourceAlpha || givenSource == kOne) return {};
    if (source == kOne) return {"mixed", Alpha::OnlyCovers};
    if (source == kZero) return {.black = true};
    if (source == kTargetColor) return {"multiply"};
  }
  if (target == kOne && source == kSourceAlpha) return {"additive"};
  if (target == kOne && source == kOne) return {"additive", Alpha::Nothing};
  if ((source == kTargetColor && target == kZero) || (source == kZero && target == kSourceColor)) {
    return {"multiply", Alpha::Nothing};
  }

  Blending nearest;
  if (target == kOne || target == kOneMinusSourceColor) nearest.blend = source == kZero ? "subtract" : "additive";
  if (target == kSourceColor || target == kTargetColor) nearest.blend = "multiply";
  emitter.approximate(
      "blendFuncSource " + std::to_string(givenSource) + " with blendFuncDestination " + std::to_string(givenTarget),
      "drawn as " + nearest.blend);
  return nearest;
}

Texture textureOf(const Settings& settings, Conversion& conversion) {
  const std::string name = settings.text("textureFileName"), data = settings.text("textureImageData");
  const std::optional<Picture> picture = conversion.tryPicture(name, [&] {
    try {
      if (name.empty()) throw Refusal("the effect names none");
      return decodePicture(conversion.files.read(conversion.files.findNeighbour(name)));
    } catch (const Refusal&) {
      if (data.empty()) throw;
      return decodeEmbeddedPicture(data);
    }
  });
  return picture ? conversion.addTexture(name, *picture) : Texture{};
}

void convertSize(const Settings& settings, const EmitterDraft& emitter) {
  const double unit = emitter.conversion.options.scale, least = settings.isPex() ? 0.1 : 0;
  const double start = settings.number("startParticleSize"), end = settings.number("finishParticleSize");
  const auto drawn = [&](const std::string& key, double share) {
    return atLeast(around(settings.number(key), settings.number(key + "Variance")) * share, least * share);
  };
  if (!settings.isPex() && end == -1) return emitter.setInitial({"size", drawn("startParticleSize", unit)});
  const double typical = start > 0 ? start : end > 0 ? end : 1;
  emitter.setInitial({"size", typical * unit});
  emitter.addFactor("size", ramp(drawn("startParticleSize", 1 / typical), drawn("finishParticleSize", 1 / typical)));
}

/// A colour whose every channel is drawn alone.
struct ColorRange {
  ColorRange(const Settings& settings, const std::string& key) {
    const std::array<const char*, 4> channels = {"Red", "Green", "Blue", "Alpha"};
    for (std::size_t part = 0; part < 4; ++part) {
      const double base = settings.number(key + channels[part]);
      const double variance = std::abs(settings.number(key + "Variance" + channels[part]));
      low[part] = base - variance;
      high[part] = base + variance;
      if (variance == 0 && !settings.isPex()) low[part] = high[part] = std::clamp(base, 0.0, 1.0);
    }
  }

  [[nodiscard]] Term rgb() const { return between(Vector{low[0], low[1], low[2]}, Vector{high[0], high[1], high[2]}); }
  [[nodiscard]] Term alpha() const { return between(low[3], high[3]); }

  Rgba low{}, high{};
};

Rgba opaqueAndClamped(Rgba color) {
  for (double& part : color) part = std::clamp(part, 0.0, 1.0);
  color[3] = 1;
  return color;
}

void convertRgb(const ColorRange& start, const ColorRange& end, bool clampsAtBirth, const EmitterDraft& emitter) {
  if (start.rgb().as<Constant>() && end.rgb().as<Constant>()) {
    const Term gradient = gradientOf({{0, opaqueAndClamped(start.low)}, {1, opaqueAndClamped(end.low)}},
                                     [&](double at) { return opaqueAndClamped(mixed(start.low, end.low, at)); });
    return gradient.as<Constant>() ? emitter.setInitial({"color", gradient}) : emitter.addFactor("color", gradient);
  }
  // A range of colours keeps to a line and a gradient mixes light, so these are ranges of three plain numbers.
  const Term from = emitter.share("startRgb", start.rgb()), to = emitter.share("endRgb", end.rgb());
  const auto shown = [](const Term& rgb) { return rgb.as<Constant>() ? rgb : formula("clamp({}, 0, 1)", {rgb}); };
  const Term now = clampsAtBirth ? formula("mix({}, {}, life)", {shown(from), shown(to)})
                                 : shown(formula("mix({}, {}, life)", {from, to}));
  emitter.addFactor("color", linearOf(emitter.share("srgb", now)));
}

}  // namespace

void convertLook(const Settings& settings, const EmitterDraft& emitter) {
  const Blending blending = blendingOf(settings, emitter);
  const Texture texture = textureOf(settings, emitter.conversion);
  Block sprite = blockOf("sprite", {{"texture", texture.name}, {"blend", blending.blend}});
  if (blending.black) sprite.set(Setting("tint", colorOf({0, 0, 0, 1})));
  if (settings.isPex()) emitter.setInitial({"scale", Vector{1, texture.height / texture.width, 1}});
  convertSize(settings, emitter);

  const ColorRange start(settings, "startColor"), end(settings, "finishColor");
  convertRgb(start, end, !settings.isPex(), emitter);
  const bool overshoots = std::min(start.low[3], end.low[3]) < 0 || std::max(start.high[3], end.high[3]) > 1;
  const Term alpha = settings.isPex() && overshoots ? clamped(ramp(start.alpha(), end.alpha()), 0, 1)
                                                    : ramp(clamped(start.alpha(), 0, 1), clamped(end.alpha(), 0, 1));
  if (blending.alpha == Blending::Alpha::Fades) emitter.addFactor("alpha", alpha);
  if (blending.alpha == Blending::Alpha::OnlyCovers) sprite.set(Setting("additive", 1 - alpha));
  emitter.desc().renderers.push_back(std::move(sprite));
}

}  // namespace motes::foreign::designer
