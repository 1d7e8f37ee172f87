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
  std::string blend = "alpha";
  AlphaUse alpha = AlphaUse::Fades;
  AlphaEdit texture = AlphaEdit::None;
  bool darkens = false;  ///< The particle's alpha also multiplies its colour.
  bool black = false;
};

int factorOf(const Settings& settings, const std::string& key) {
  const auto factor = static_cast<int>(settings.number(key));
  if (settings.isPex() && factor != kZero && factor != kOne && (factor < kSourceColor || factor >= kSaturatedAlpha)) {
    throw ImportError(key + " must be 0, 1, or from 768 to 775, not " + std::to_string(factor));
  }
  return factor;
}

/// On an opaque target, whose alpha is 1.
int simplified(int factor) {
  if (factor == kTargetAlpha) return kOne;
  return factor == kOneMinusTargetAlpha || factor == kSaturatedAlpha ? kZero : factor;
}

/// Both players multiply a texture's colours by its alpha as they load it. Starling does the same to each particle's
/// colour, and cocos2d only for the factors 1 and 771. A source factor of 770 then counts those alphas a second time.
Blending blendingOf(const Settings& settings, bool isTexturePremultiplied, bool fades, const EmitterDraft& emitter) {
  const int givenSource = factorOf(settings, "blendFuncSource"),
            givenTarget = factorOf(settings, "blendFuncDestination");
  const int source = simplified(givenSource), target = simplified(givenTarget);
  const bool isPex = settings.isPex();
  const auto either = [&](AlphaEdit premultiplied, AlphaEdit straight = AlphaEdit::None) {
    return isTexturePremultiplied ? premultiplied : straight;
  };
  if (target == kOneMinusSourceAlpha) {
    if (source == kSourceAlpha) return {.texture = either(AlphaEdit::Premultiply), .darkens = isPex};
    if (source == kOne && (isPex || givenSource == kOne)) return {};
    if (source == kOne) return {"mixed", AlphaUse::OnlyCovers, either(AlphaEdit::None, AlphaEdit::Unpremultiply)};
    if (source == kZero) return {.black = true};
    if (source == kTargetColor && isTexturePremultiplied && (isPex || !fades)) return {"multiply"};
  }
  if (target == kOne && source == kSourceAlpha) return {"additive", AlphaUse::Fades, either(AlphaEdit::Square), isPex};
  if (target == kOne && source == kOne) {
    return {"additive", isPex ? AlphaUse::Fades : AlphaUse::Ignored, either(AlphaEdit::None, AlphaEdit::Drop)};
  }
  if ((source == kTargetColor && target == kZero) || (source == kZero && target == kSourceColor)) {
    return {"multiply", AlphaUse::Ignored, either(AlphaEdit::DropOnBlack, AlphaEdit::Drop), isPex};
  }

  Blending nearest;
  if (target == kOne || target == kOneMinusSourceColor) nearest.blend = source == kZero ? "subtract" : "additive";
  if (target == kSourceColor || target == kTargetColor || (source == kTargetColor && target != kOne))
    nearest.blend = "multiply";
  emitter.approximate(
      "blendFuncSource " + std::to_string(givenSource) + " with blendFuncDestination " + std::to_string(givenTarget),
      "drawn as " + nearest.blend);
  return nearest;
}

std::optional<Picture> pictureOf(const Settings& settings, Conversion& conversion) {
  const std::string name = settings.text("textureFileName"), data = settings.text("textureImageData");
  return conversion.tryPicture(name, [&] {
    try {
      if (name.empty()) throw ImportError("the effect names none");
      return decodePicture(conversion.files.read(conversion.files.findNeighbour(name)));
    } catch (const ImportError&) {
      if (data.empty()) throw;
      return decodeEmbeddedPicture(data);
    }
  });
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

void convertAppearance(const Settings& settings, const EmitterDraft& emitter) {
  const ColorRange start(settings, "startColor"), end(settings, "finishColor");
  const bool overshoots = std::min(start.low[3], end.low[3]) < 0 || std::max(start.high[3], end.high[3]) > 1;
  Term alpha = settings.isPex() && overshoots ? clamped(ramp(start.alpha(), end.alpha()), 0, 1)
                                              : ramp(clamped(start.alpha(), 0, 1), clamped(end.alpha(), 0, 1));

  std::optional<Picture> picture = pictureOf(settings, emitter.conversion);
  // A TGA is the one kind of picture with alpha that cocos2d leaves as it is.
  const bool isStraight = !settings.isPex() && picture && picture->suffix == ".tga";
  const Blending blending = blendingOf(settings, !isStraight, !alpha.is(1), emitter);
  const Texture texture = picture ? emitter.conversion.addTexture(settings.text("textureFileName"),
                                                                  withAlpha(std::move(*picture), blending.texture))
                                  : Texture{};
  Block sprite = blockOf("sprite", {{"texture", texture.name}, {"blend", blending.blend}});
  if (blending.black) sprite.set(Setting("tint", colorOf({0, 0, 0, 1})));
  if (settings.isPex()) emitter.setInitial({"scale", Vector{1, texture.height / texture.width, 1}});
  convertSize(settings, emitter);

  convertRgb(start, end, !settings.isPex(), emitter);
  if (blending.darkens && !alpha.is(1)) {
    alpha = emitter.share("opacity", alpha);
    // Where light only adds up, fading is darkening, and it is exact in the faintest shades too.
    sprite.set(blending.blend == "additive" ? Setting("tint", formula("vec4(1, 1, 1, {})", {alpha}))
                                            : Setting("intensity", linearOf(alpha)));
  }
  if (blending.alpha == AlphaUse::Fades) emitter.addFactor("alpha", alpha);
  if (blending.alpha == AlphaUse::OnlyCovers) sprite.set(Setting("additive", 1 - alpha));
  emitter.desc().renderers.push_back(std::move(sprite));
}

}  // namespace motes::foreign::designer
