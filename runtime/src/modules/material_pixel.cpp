// From a renderer's slots to its pixel. PixelRecipe::build has their order.
#include <algorithm>

#include "assets/paths.h"
#include "compile/material_builder.h"
#include "compile/values.h"
#include "model/curve_math.h"
#include "model/json.h"
#include "modules/material_slots.h"
#include "motes/assets.h"
#include "program/color_math.h"
#include "program/range_reduction.h"

namespace motes {
namespace {

namespace in = pixel_inputs;
namespace out = pixel_outputs;

/// With one of these, a hue shift of the particle's colour is one of the whole pixel.
constexpr std::string_view kGreyTextures[] = {"builtin:dot",   "builtin:square", "builtin:disc", "builtin:glow",
                                              "builtin:spark", "builtin:streak", "builtin:star", "builtin:flare",
                                              "builtin:ring",  "builtin:beam",   "builtin:mist", "builtin:wisps"};

Expr saturate(const Expr& value) { return clamp(value, 0, 1); }

/// The red and green of a map of directions, as a step in coordinates, whose v runs down.
Expr directionIn(const Expr& texel) { return vec({texel[0] * 2 - 1, 1 - texel[1] * 2}); }

Expr polar(const Expr& uv) {
  const Expr fromMiddle = uv - 0.5F;
  return vec({atan2(-fromMiddle[0], fromMiddle[1]) * (0.5F / kPi) + 0.5F, length(fromMiddle) * 2});
}

/// None unless it is a constant, or a curve of constants.
std::optional<std::vector<Color>> plainGradient(const Value& value) {
  const auto* curve = std::get_if<Curve>(&value.form);
  if (curve && curve->repeats) return std::nullopt;
  std::vector<Key> keys = curve ? curve->keys : std::vector<Key>{{.y = value}};
  for (Key& key : keys) {
    const auto* constant = std::get_if<Constant>(&key.y.form);
    if (!constant) return std::nullopt;
    key.y.form = Constant{widen(*constant, ValueType::Color), 4};
  }
  std::vector<Color> colors(kGradientMapSize);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const double x = static_cast<double>(i) / static_cast<double>(colors.size() - 1);
    const auto part = [&](int which) { return static_cast<float>(evaluateCurve(keys, x, which)); };
    colors[i] = {part(0), part(1), part(2), part(3)};
  }
  return colors;
}

bool isMoved(const BlockView& block) { return block.has("uvScale") || block.has("uvOffset") || block.has("uvScroll"); }

bool repeats(const BlockView& block, bool byDefault) {
  return block.text("wrap") == "auto" ? byDefault || block.text("coordinates") == "polar"
                                      : block.text("wrap") == "repeat";
}

class PixelRecipe {
 public:
  /// `erodes` and `scrolls` say whether the record holds the renderer's own erosion and offset.
  PixelRecipe(MaterialBuilder& pixel, const BlockView& renderer, MaterialPlan& plan, bool erodes, bool scrolls)
      : pixel_(pixel),
        renderer_(renderer),
        material_(pixel.material()),
        plan_(plan),
        erodes_(erodes),
        scrolls_(scrolls) {
    pixel.addNamedTexture = [this](const BlockView& entry) { return addNamedTexture(entry); };
  }

  void build() {
    layStrip();
    addPicture();
    sixWay_ = companionSlot("sixWay", {"positive", "negative"});
    const Expr simple = pixel_.sample(0, uv_, frame()) * tint();
    distortCoordinates();
    applyNormalMap();
    const Expr texel = picture();
    pixel_.color = applyGradientMap(applySecondLayer(texel)) * tint();
    applyMask();
    if (renderer_.has("pixelColor")) pixel_.color = max(pixel_.value(renderer_, "pixelColor"), 0);
    erode(texel[3]);
    applyAngleOfView();
    fadeNearCamera();
    if (material_.blend == Blend::Distort) {
      bendScene(texel[3]);
    } else {
      light();
      shiftHue(simple);
    }
    offsetVertices();
    if (!isConstant(fade_, 1)) write(out::kFade, fade_);
    if (!isConstant(emission_, 0)) write(out::kEmission, emission_);
    if (hasOutputs_ || !isPictureSimple_ || !areSame(pixel_.color, simple)) pixel_.write(out::kColor, pixel_.color);
  }

 private:
  Expr frame() { return pixel_.input(in::kFrame); }
  Expr tint() { return pixel_.input(in::kTint); }
  [[nodiscard]] bool isStrip() const { return material_.facing == Facing::Ribbon; }
  /// All of a strip's points share a clock, or a texture would stretch between them.
  [[nodiscard]] const char* clockName() const { return isStrip() ? "time" : "age"; }

  void write(const PixelField& output, const Expr& value, MaterialStage stage = MaterialStage::Pixel) {
    hasOutputs_ = true;
    pixel_.write(output, value, stage);
  }

  /// None if the renderer lacks it, or if its texture is empty.
  [[nodiscard]] std::optional<BlockView> slot(std::string_view name) const {
    const PropertyDecl* declared = renderer_.declaration().find(name);
    if (!declared || (!renderer_.has(name) && !declared->defaultValue)) return std::nullopt;
    BlockView found = renderer_.nested(name);
    if (found.has("texture") && textureOf(pixel_.effect(), found, "texture").path.empty()) return std::nullopt;
    return found;
  }

  /// A slot whose sheets go with the picture. A built-in sheet with another grid would show as a patchwork.
  [[nodiscard]] std::optional<BlockView> companionSlot(std::string_view name,
                                                       std::initializer_list<std::string_view> sheets) const {
    std::optional<BlockView> block = slot(name);
    if (!block) return block;
    const std::span<const BuiltinAsset> builtins = builtinImages();
    for (const std::string_view sheet : sheets) {
      const std::string path = textureOf(pixel_.effect(), *block, sheet).path;
      const auto found = std::ranges::find(builtins, path, &BuiltinAsset::path);
      if (found == builtins.end() || found->rows == 1) continue;
      if (found->columns == material_.columns && found->rows == material_.rows) continue;
      pixel_.effect().report(
          Severity::Warning, block->pointerTo(sheet),
          inQuotes(path) + " doesn't have the picture's frames, so " + inQuotes(name) +
              R"( is left out: give it a sheet that does, or draw "builtin:smoke" or "builtin:fire")");
      return std::nullopt;
    }
    return block;
  }

  [[nodiscard]] bool isBuiltinFire() const { return material_.texture == "builtin:fire-long"; }

  [[nodiscard]] bool liesAcross() const { return isStrip() && renderer_.text("picture") != "along"; }

  /// A taper narrows the picture, and clears what that leaves of the band.
  void layStrip() {
    if (!isStrip()) return;
    const Expr along = pixel_.uv[0];
    Expr across = pixel_.uv[1];
    if (renderer_.has("taper") && renderer_.text("mapping") == "stretch") {
      const Expr widths = pixel_.value(renderer_, "taper");
      const Expr width = mix(widths[1], select(along < 0.5F, widths[0], widths[2]), abs(along * 2 - 1));
      across = (across - 0.5F) / max(width, 1e-4F) + 0.5F;
      fade_ = abs(pixel_.uv[1] - 0.5F) * 2 <= width;
    }
    pixel_.uv = !liesAcross() ? vec({along, across})
                              : vec({renderer_.text("picture") == "across" ? across : 1 - across, 1 - along});
  }

  void addPicture() {
    const bool isPolar = renderer_.text("coordinates") == "polar";
    material_.repeats = repeats(renderer_, material_.repeats);
    motionVectors_ = companionSlot("motionVectors", {"texture"});
    const bool filtersInGamma = givenText(pixel_.effect().desc.settings, "filtering") == "gamma" &&
                                !material_.texture.empty() && !isBuiltinPath(material_.texture);
    pixel_.addTexture({material_.texture, textureOf(pixel_.effect(), renderer_, "texture").parameter},
                      {.path = material_.texture,
                       .pointer = renderer_.pointerTo("texture"),
                       .isData = filtersInGamma,
                       .repeats = material_.repeats,
                       .pixelated = material_.pixelated,
                       .isPolar = isPolar,
                       .blendFrames = material_.blendFrames && !motionVectors_,
                       .columns = material_.columns,
                       .rows = material_.rows,
                       .frames = material_.frames},
                      !renderer_.has("flipbook"));
    isPictureSimple_ = !isPolar && !filtersInGamma && areSame(pixel_.uv, pixel_.input(in::kUv));
    uv_ = isPolar ? polar(pixel_.uv) : pixel_.uv;
    if (renderer_.has("uvScale")) uv_ = uv_ * pixel_.number(vec({material_.uvScale.x, material_.uvScale.y}));
    if (scrolls_) uv_ = uv_ + pixel_.input(in::kUvOffset);
  }

  std::uint32_t addNamedTexture(const BlockView& entry) {
    MaterialTexture sampling{.isData = entry.text("content") == "data",
                             .repeats = entry.text("wrap") == "repeat",
                             .pixelated = entry.flag("pixelated"),
                             .blendFrames = material_.blendFrames};
    if (entry.has("flipbook")) {
      sampling.columns = static_cast<int>(entry.real("flipbook"));
      sampling.rows = static_cast<int>(entry.real("flipbook", 1));
      sampling.frames = sampling.columns * sampling.rows;
    }
    return pixel_.addTexture(entry, "texture", sampling, !entry.has("flipbook"));
  }

  /// A sheet of data that goes with the picture, frame for frame.
  std::uint32_t addCompanion(const BlockView& block, std::string_view property) {
    MaterialTexture sampling = material_.textures[0];
    sampling.path.clear();
    sampling.isData = true;
    sampling.pointer = block.pointerTo(property);
    TextureSource source = textureOf(pixel_.effect(), block, property);
    // Both have the same grid, so the smoke's sheets, which are the defaults, would pass for the fire's.
    if (constexpr std::string_view kSmoke = "builtin:smoke-"; isBuiltinFire() && source.path.starts_with(kSmoke))
      source.path.replace(0, kSmoke.size(), "builtin:fire-");
    return pixel_.addTexture(source, sampling);
  }

  Expr scrolled(const BlockView& block) {
    const auto speed = [block](ParticleBuilder& builder) { return finiteOrZero(builder.value(block, "uvScroll")); };
    const Expr clock = pixel_.variable(clockName()).value_or(0);
    if (growthOf(clock) == Growth::None) return pixel_.ofParticle(speed) * clock;
    return pixel_.ofParticle([speed, name = clockName(), isShared = isStrip()](ParticleBuilder& builder) {
      // A clamped texture must not come back at once, so the repeats go many at a time.
      constexpr float kRepeats = 1024;
      return withoutWholePeriods(speed(builder) * builder.variable(name).value_or(0), kRepeats,
                                 isShared ? Rate::Instance : Rate::Particle);
    });
  }

  /// The texture of a slot that has coordinates of its own. `warp` is added to those.
  Expr sampleSlot(const BlockView& block, bool isData, const Expr& warp = 0) {
    const std::string& coordinates = block.text("coordinates");
    const MaterialTexture picture = material_.textures[0];
    const bool followsPicture = coordinates == "picture";
    Expr uv = followsPicture ? uv_ : coordinates == "polar" ? polar(pixel_.uv) : pixel_.uv;
    if (block.has("uvScale")) uv = uv * pixel_.value(block, "uvScale");
    if (block.has("uvOffset")) uv = uv + pixel_.value(block, "uvOffset");
    if (block.has("uvScroll")) uv = uv + pixel_.number(scrolled(block));
    const std::uint32_t texture =
        pixel_.addTexture(block, "texture",
                          {.isData = isData,
                           .repeats = repeats(block, isMoved(block) || (followsPicture ? picture.repeats : isTiled())),
                           .pixelated = block.has("pixelated") ? block.flag("pixelated") : picture.pixelated,
                           .isPolar = followsPicture ? picture.isPolar : coordinates == "polar"});
    return pixel_.sample(texture, followsPicture ? uv : uv + warp);
  }

  /// Whether the surface's own coordinates may run past 1.
  [[nodiscard]] bool isTiled() const {
    const bool isModel = !material_.mesh.empty() && material_.geometry != Geometry::Ring;
    return isModel || (renderer_.has("mapping") && renderer_.text("mapping") != "stretch");
  }

  void distortCoordinates() {
    const std::optional<BlockView> block = slot("uvDistortion");
    if (!block) return;
    const Expr direction = directionIn(sampleSlot(*block, true));
    warp_ = direction * pixel_.value(*block, "strength");
    uv_ = uv_ + warp_;
  }

  /// A sheet with the picture's frames, at some coordinates. Motion vectors slide two frames to meet between them.
  Expr sampleFrames(std::uint32_t texture, const Expr& uv) {
    const std::optional<BlockView>& block = motionVectors_;
    if (!block) return pixel_.sample(texture, uv, frame());
    if (!motion_) motion_ = {addCompanion(*block, "texture"), pixel_.value(*block, "strength")};
    const Expr now = floor(frame()), next = now + 1, between = frame() - now;
    const Expr texel = pixel_.sample(motion_->texture, uv, now);
    const Expr motion = (vec({texel[0], texel[1]}) * 2 - 1) * motion_->strength;
    const Expr before = pixel_.sample(texture, uv - motion * between, now);
    const Expr after = pixel_.sample(texture, uv + motion * (1 - between), next);
    return texture == 0 ? mixByAlpha(before, after, between) : mix(before, after, between);
  }

  Expr picture() {
    Expr texel = flowingPicture();
    if (!sixWay_) return texel;
    constexpr float kSoot = 0.08F;  // The brightest that the built-in fire's is.
    if (sixWay_->has("glowAbove") || isBuiltinFire()) {
      const Expr threshold = sixWay_->has("glowAbove") ? pixel_.value(*sixWay_, "glowAbove") : kSoot;
      flame_ = saturate((max(texel[0], max(texel[1], texel[2])) / threshold - 1) * 0.5F);
    }
    const Expr smoke = sixWay_->has("color") ? rgbOf(pixel_.value(*sixWay_, "color")) : isBuiltinFire() ? kSoot : 1;
    return vec({smoke * (1 - flame_) + rgbOf(texel) * flame_, texel[3]});
  }

  Expr flowingPicture() {
    const std::optional<BlockView> block = slot("flowMap");
    if (!block) return sampleFrames(0, uv_);
    const Expr direction = directionIn(sampleSlot(*block, true));
    const Expr flow = direction * pixel_.value(*block, "strength");
    const Expr speed =
        pixel_.ofParticle([block = *block](ParticleBuilder& builder) { return builder.value(block, "speed"); });
    const Expr phase = pixel_.number(fract(pixel_.variable(clockName()).value_or(0) * speed));
    // Each copy jumps back while only the other shows.
    const Expr first = sampleFrames(0, uv_ - flow * (phase - 0.5F));
    const Expr other = select(phase < 0.5F, flow * phase, flow * phase - flow);
    return mixByAlpha(first, sampleFrames(0, uv_ - other), abs(phase * 2 - 1));
  }

  Expr applySecondLayer(const Expr& under) {
    const std::optional<BlockView> block = slot("secondLayer");
    if (!block) return under;
    const Expr texel = sampleSlot(*block, false, warp_);
    const Expr over = texel * pixel_.value(*block, "tint");
    const Expr amount = pixel_.value(*block, "amount"), cover = over[3] * amount;
    const std::string& blend = block->text("blend");
    if (blend == "multiply") return under * mix(1, over, amount);
    if (blend == "alpha") return mixByAlpha(under, vec({rgbOf(over), 1}), cover);
    const Expr light = rgbOf(over) * cover, base = rgbOf(under);
    return vec({blend == "add"        ? base + light
                : blend == "subtract" ? max(base - light, 0)
                                      : base + light * saturate(1 - base),
                under[3]});
  }

  Expr applyGradientMap(const Expr& texel) {
    if (!renderer_.has("gradientMap")) return texel;
    const Expr brightness = toSrgb(luminance(texel));
    const std::optional<std::vector<Color>> plain = plainGradient(renderer_.value("gradientMap"));
    pixel_.color = texel;
    return (plain ? pixel_.gradient(*plain, brightness) : pixel_.value(renderer_, "gradientMap", brightness)) *
           vec({1, 1, 1, texel[3]});
  }

  void applyMask() {
    const std::optional<BlockView> block = slot("mask");
    if (!block) return;
    const Expr texel = sampleSlot(*block, true);
    mask_ = texel[3] * luminance(texel);
    pixel_.color = pixel_.color * vec({1, 1, 1, mask_});
  }

  void erode(const Expr& pictureAlpha) {
    if (!erodes_) return;
    const std::optional<BlockView> map = slot("erosionMap");
    const Expr height = map ? luminance(sampleSlot(*map, true)) : pictureAlpha;
    const Expr erosion = pixel_.input(in::kErosion);
    const Expr softness = pixel_.number(std::max(renderer_.real("erosionSoftness"), 1e-4F));
    const Expr above = height - erosion * (1 + softness);
    fade_ = fade_ * saturate(above / softness + 1);
    const std::optional<BlockView> edge = slot("erosionEdge");
    if (!edge) return;
    const Expr color = pixel_.value(*edge, "color");
    // The edge comes in with the first twentieth of the erosion, so that what is whole has none.
    const Expr share = saturate(1 - above / pixel_.value(*edge, "width")) * saturate(erosion * 20) * saturate(color[3]);
    pixel_.color = vec({rgbOf(pixel_.color) * (1 - share), pixel_.color[3]});
    emission_ = emission_ + rgbOf(color) * share;
  }

  /// A step on the surface, to the picture's right and its top.
  Expr alongSurface(const Expr& step) {
    const auto signOf = [](float scale) { return scale < 0 ? -1.F : 1.F; };
    const Expr right = step[0] * signOf(material_.uvScale.x), up = step[1] * signOf(material_.uvScale.y);
    if (!liesAcross()) return pixel_.input(in::kRight) * right + pixel_.input(in::kUp) * up;
    return pixel_.input(in::kUp) * (renderer_.text("picture") == "across" ? -right : right) +
           pixel_.input(in::kRight) * up;
  }

  /// The normal of a ball or a tube that fills the surface, at a place from -1 to 1 across and up.
  Expr roundNormal(const Expr& across, const Expr& up) {
    const Expr view = pixel_.input(in::kView);
    const auto seen = [&](const Expr& axis) { return normalize(axis - view * dot(axis, view)); };
    return normalize(seen(pixel_.input(in::kRight)) * across + seen(pixel_.input(in::kUp)) * up +
                     view * sqrt(max(1 - across * across - up * up, 0)));
  }

  [[nodiscard]] bool facesCamera() const {
    if (!material_.mesh.empty()) return false;
    if (!isStrip()) return material_.facing == Facing::Camera || material_.facing == Facing::Eye;
    return renderer_.text("facing") == "camera";
  }

  void applyNormalMap() {
    if (const std::optional<BlockView> block = slot("normalMap")) {
      bump_ = rgbOf(sampleSlot(*block, true)) * 2 - 1;
      if (block->has("strength"))
        bump_ = vec({vec({(*bump_)[0], (*bump_)[1]}) * pixel_.value(*block, "strength"), (*bump_)[2]});
      pixel_.normal = normalize(alongSurface(*bump_) + pixel_.input(in::kNormal) * (*bump_)[2]);
    }
    litNormal_ = pixel_.normal;
    if (isStrip() && facesCamera()) pixel_.normal = roundNormal(0, 1 - pixel_.input(in::kUv)[1] * 2);
  }

  void applyAngleOfView() {
    const Expr place = pixel_.input(in::kUv) * 2 - 1;
    const Expr facing = facesCamera() && !isStrip() ? sqrt(max(1 - dot(place, place), 0))
                                                    : abs(dot(pixel_.normal, pixel_.input(in::kView)));
    const auto towardsEdge = [&](const BlockView& block) {
      return exp(log(max(1 - facing, 1e-6F)) * pixel_.value(block, "power"));
    };
    if (const std::optional<BlockView> rim = slot("rim")) {
      const Expr color = pixel_.value(*rim, "color");
      emission_ = emission_ + rgbOf(color) * (color[3] * towardsEdge(*rim));
    }
    if (const std::optional<BlockView> falloff = slot("falloff")) {
      const Expr from = pixel_.value(*falloff, "facing"), to = pixel_.value(*falloff, "edge");
      fade_ = fade_ * mix(from, to, towardsEdge(*falloff));
    }
  }

  void fadeNearCamera() {
    if (!renderer_.has("cameraFade")) return;
    const Expr range = pixel_.value(renderer_, "cameraFade");
    fade_ = fade_ * saturate((pixel_.input(in::kCameraDistance) - range[0]) / max(range[1] - range[0], 1e-6F));
  }

  void bendScene(const Expr& pictureAlpha) {
    const auto alphaAt = [&](float u, float v) { return pixel_.sample(0, uv_ + vec({u, v}), frame())[3]; };
    constexpr float kStep = 0.02F;
    Expr shift = vec({0, 0, 0});
    if (bump_) {
      shift = alongSurface(*bump_ * pictureAlpha);
    } else {
      const Expr left = alphaAt(-kStep, 0), right = alphaAt(kStep, 0), below = alphaAt(0, kStep),
                 above = alphaAt(0, -kStep);
      shift = alongSurface(vec({left - right, below - above}) * 4);
    }
    if (renderer_.has("refraction") || !material_.mesh.empty()) {
      const Expr view = pixel_.input(in::kView), normal = isStrip() ? pixel_.normal : pixel_.input(in::kNormal);
      const Expr amount = renderer_.has("refraction") ? pixel_.value(renderer_, "refraction") : 1;
      shift = shift + (normal - view * dot(normal, view)) * (amount * pictureAlpha);
    }
    const Expr strength = renderer_.has("pixelColor") ? pixel_.color[3] : tint()[3] * mask_;
    write(out::kShift, shift * (saturate(strength) / max(length(shift), 1)));
  }

  /// A map of a mesh, which lies as the picture does.
  std::optional<Expr> sampleMap(std::string_view property) {
    if (!renderer_.has(property) || textureOf(pixel_.effect(), renderer_, property).path.empty()) return std::nullopt;
    const MaterialTexture picture = material_.textures[0];
    return pixel_.sample(
        pixel_.addTexture(
            renderer_, property,
            {.isData = true, .repeats = picture.repeats, .pixelated = picture.pixelated, .isPolar = picture.isPolar}),
        uv_);
  }

  void light() {
    if (material_.geometry == Geometry::Liquid) return;  // Its balls give only colours, and its surface is lit.
    if (const std::optional<BlockView>& block = sixWay_) {
      emission_ = emission_ + rgbOf(pixel_.color) * flame_;
      pixel_.color = vec({rgbOf(pixel_.color) * (1 - flame_), pixel_.color[3]});
      if (!renderer_.has("lighting")) material_.lighting = 1;
      write(out::kSixWay, 1);
      write(out::kLightPositive, sampleFrames(addCompanion(*block, "positive"), uv_));
      write(out::kLightNegative, sampleFrames(addCompanion(*block, "negative"), uv_));
    }
    if (material_.lighting == 0) return;
    if (bump_) write(out::kNormal, litNormal_);
    if (const std::optional<Expr> map = sampleMap("occlusionMap")) write(out::kOcclusion, (*map)[0]);
    const std::optional<BlockView> highlight = slot("highlight");
    if (!highlight && !renderer_.declaration().find("roughness")) return;
    const Expr roughness = pixel_.value(highlight.value_or(renderer_), "roughness");
    write(out::kRoughness, roughness * sampleMap("roughnessMap").value_or(1)[1]);
    write(out::kHighlight, highlight ? pixel_.value(*highlight, "strength") : 1);
  }

  void shiftHue(const Expr& simple) {
    const bool isGrey = areSame(rgbOf(pixel_.color), rgbOf(simple)) && isConstant(emission_, 0) &&
                        material_.mesh.empty() && material_.shader.empty() &&
                        !textureOf(pixel_.effect(), renderer_, "texture").parameter &&
                        std::ranges::count(kGreyTextures, material_.texture) > 0;
    const Expr degrees = isGrey ? 0 : pixel_.ofParticle(hueShiftOf);
    plan_.shiftsHue = !isGrey;
    if (isConstant(degrees, 0)) return;
    const Expr turn = pixel_.number(hueTurn(degrees));
    pixel_.color = vec({turnHue(rgbOf(pixel_.color), turn), pixel_.color[3]});
    if (!isConstant(emission_, 0)) emission_ = turnHue(emission_, turn);
  }

  void offsetVertices() {
    if (!renderer_.has("vertexOffset")) return;
    const BlockView block = renderer_.nested("vertexOffset");
    material_.vertexOffset = block.real("distance");
    // A vertex has no picture, and no bumps.
    const Expr color = std::exchange(pixel_.color, tint());
    pixel_.normal = pixel_.input(in::kNormal);
    Expr amount = pixel_.value(block, "amount");
    if (slot("vertexOffset")) {
      const Expr height = luminance(sampleSlot(block, true));
      amount = amount * (height - pixel_.value(block, "middle"));
    }
    const Expr direction = block.has("direction")
                               ? normalize(pixel_.scope().levelToWorld(pixel_.value(block, "direction")))
                               : pixel_.normal;
    write(out::kOffset, direction * amount, MaterialStage::Vertex);
    pixel_.color = color;
  }

  struct Motion {
    std::uint32_t texture;
    Expr strength;
  };

  MaterialBuilder& pixel_;
  const BlockView& renderer_;
  Material& material_;
  MaterialPlan& plan_;
  bool erodes_, scrolls_;
  bool hasOutputs_ = false, isPictureSimple_ = true;
  Expr uv_;  ///< The picture's.
  Expr warp_ = 0, mask_ = 1, fade_ = 1, emission_ = vec({0, 0, 0}), litNormal_;
  Expr flame_ = 0;  ///< The share of six-way smoke that gives its own light.
  std::optional<BlockView> motionVectors_, sixWay_;
  std::optional<Expr> bump_;
  std::optional<Motion> motion_;
};

void compileMaterial(ParticleBuilder& builder, const BlockView& block, CompiledRenderer& renderer,
                     const RecordValues& values, MaterialPlan& plan) {
  const bool erodes = !isConstant(values.erosion, 0);
  const bool scrolls = !isConstant(values.uvOffset, 0), hasSnippet = !renderer.material.shader.empty();
  MaterialBuilder pixel(builder, &block, renderer.material, plan);
  PixelRecipe recipe(pixel, block, plan, erodes, scrolls);
  recipe.build();
  renderer.setsPixelColor = block.has("pixelColor");

  std::vector<std::uint32_t> spare;
  const auto offer = [&](const PixelField& field, bool isFree) {
    for (std::uint32_t i = 0; isFree && i < field.width; ++i) spare.push_back(field.first + i);
  };
  offer(in::kCustom, !block.has("custom"));
  offer(in::kAge, !hasSnippet);
  const std::size_t preferred = spare.size();
  offer(in::kErosion, !erodes);
  offer(in::kUvOffset, !scrolls && !hasSnippet);
  pixel.finish(renderer, spare, preferred);
}

}  // namespace

bool fillRecordForMaterial(ParticleBuilder& builder, const BlockView& block, CompiledRenderer& renderer,
                           RecordValues& values) {
  std::shared_ptr<MaterialPlan>& plan = builder.emitter().effect.materialPlans[block.pointer()];
  if (renderer.material.textures.empty()) {
    plan = std::make_shared<MaterialPlan>();
    compileMaterial(builder, block, renderer, values, *plan);
  }
  if (!plan->shiftsHue) values.color = shiftHue(values.color, hueShiftOf(builder));

  const std::vector<Expr> carried = plan->carriedBy(builder);
  const auto fill = [&](const PixelField& field, Expr& held) {
    held = vectorOf(held.width(), [&](int part) {
      const auto found = std::ranges::find(plan->carried, field.first + part, &MaterialPlan::Carried::input);
      return found == plan->carried.end() ? held[part] : carried[found - plan->carried.begin()];
    });
  };
  fill(in::kErosion, values.erosion);
  fill(in::kUvOffset, values.uvOffset);
  fill(in::kAge, values.age);
  fill(in::kCustom, values.custom);
  return plan->readsDetail;
}

}  // namespace motes
