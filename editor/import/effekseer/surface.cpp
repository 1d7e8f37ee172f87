#include "import/effekseer/surface.h"

#include <algorithm>

#include "import/core/text.h"
#include "import/effekseer/colors.h"
#include "import/effekseer/dds.h"
#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {
namespace {

using Point = glm::dvec2;

constexpr int kDistortion = 6, kLit = 7, kMaterialFile = 128;
constexpr int kFlipbook = 2;

Term pairOf(Point point) { return foreign::pairOf(point.x, point.y); }

bool isStrip(const Node& node) { return node.drawing() == Drawing::Ribbon || node.drawing() == Drawing::Track; }

/// Seconds. A strip may go by its oldest point, which never gets older than its life.
Term surfaceClock(const Node& node) {
  if (!isStrip(node)) return formula("age");
  const bool stops = node["DrawingValues/TrailTimeSource"].whole(1) == 0 && node.timeline.lastFrame < kNever;
  return stops ? formula("min(time, {})", {node.timeline.lastFrame / kRate}) : formula("time");
}

Point sizeOf(const std::optional<Texture>& texture) {
  return texture ? Point{texture->width, texture->height} : Point(128);
}

struct Flipbook {
  Flipbook(const Node& node, Element settings, Point pixels) {
    const Element given =
        settings["UVAnimation/AnimationParams"] ? settings["UVAnimation/AnimationParams"] : settings["UVAnimation"];
    corner = Point(given["Start"].vector()) / pixels;
    cell = Point(given["Size"].vector()) / pixels;
    columns = std::clamp(given["FrameCountX"].whole(1), 1, 4096);
    frames = columns * std::clamp(given["FrameCountY"].whole(1), 1, 4096);
    rate = given["FrameLength/Infinite"].flag() ? 0 : kRate / std::max(given["FrameLength"].whole(1), 1);
    loop = given["LoopType"].whole();
    // A strip's points would each draw their own.
    start =
        isStrip(node) ? Term(std::floor(given["StartSheet"].bounds().middle())) : readRandom(node, given["StartSheet"]);
    blends = settings["UVAnimation/FlipbookInterpolationType"].whole() == 1;
  }

  /// A whole number from 0.
  [[nodiscard]] Term frame(const Node& node) const {
    if (frames == 1) return 0;
    // The nudge keeps rounding from holding a frame back.
    const Term first = start.number() ? start : formula("floor({})", {start});
    const Term count = rate == 0 ? first : formula("floor({} * {} + 0.001)", {surfaceClock(node), rate}) + first;
    if (loop == 0) return formula("min({}, {})", {count, frames - 1});
    if (loop == 1) return formula("mod({}, {})", {count, frames});
    return formula("{} - abs(mod({}, {}) - {})", {frames - 0.5, count, 2 * frames, frames - 0.5});
  }

  /// The grid of a texture of which it plays the first rows. None if it lies in any other way.
  [[nodiscard]] std::optional<Point> grid() const {
    const Point whole = round(1.0 / max(cell, 1e-3));
    const bool fits = corner == Point(0) && distance(whole * cell, Point(1)) < 0.004 &&
                      std::max(whole.x, whole.y) <= 256 &&
                      (whole.x == columns || (whole.x > columns && frames == columns)) && whole.x * whole.y >= frames;
    return fits ? std::optional(whole) : std::nullopt;
  }

  Point corner{0}, cell{0};
  double columns = 1, frames = 1;
  int loop = 0;
  double rate = 0;
  Term start;
  bool blends = false;
};

class SurfaceConverter {
 public:
  SurfaceConverter(const Node& node, Block& renderer) : node_(node), draft_(node.draft), renderer_(renderer) {}

  void convert(const std::optional<Term>& shading) {
    const int material = common_["Material"].whole();
    set({"lighting", material == kLit});
    if (material == kDistortion) return addDistortion(shading);
    std::optional<MaterialPixel> graph;
    if (material == kMaterialFile) {
      set({"texture", "builtin:square"});
      graph = applyMaterial(node_, renderer_);
      if (graph) pixel_ = graph->color;
    } else {
      addPicture();
      if (material == kLit) addNormalMap();
    }
    if (shading) pixel_ = pixel() * *shading;
    if (material != kMaterialFile) addLayers();
    addSoftness();
    addBlend(graph && graph->isOpaque);
    // Effekseer clips a colour at white before it blends.
    if (pixel_) set({"pixelColor", formula("toLinear(min({}, 1))", {*pixel_})});
  }

 private:
  void set(const Setting& setting) const { renderer_.set(setting); }

  /// The pixel so far, in sRGB numbers, as something that a formula can use many times.
  Term pixel() {
    pixel_ = draft_.share("pixel", pixel_.value_or(formula("toSrgb(color)")));
    return *pixel_;
  }

  [[nodiscard]] std::optional<Texture> textureAt(Element path) const {
    return loadTexture(node_.source, path.text(), node_.source.conversion.files.source());
  }

  [[nodiscard]] bool clamps(Element settings) const {
    if (settings["Wrap"].whole() == 2) draft_.approximate("a mirrored texture", "it repeats");
    return settings["Wrap"].whole() == 1;
  }

  /// For the renderer's own picture, or a slot's.
  void placeTexture(Block& block, const UvRect& rect, Element settings) const {
    const bool isMoved = !rect.scale.is(1) || !rect.offset.is(0) || !rect.scroll.is(0);
    block.set(Setting("uvScale", rect.scale));
    block.set(Setting("uvOffset", rect.offset));
    block.set(Setting("uvScroll", rect.scroll));
    if (clamps(settings) && (isMoved || renderer_.type == "mesh")) block.set(Setting("wrap", "clamp"));
    if (settings["Filter"].whole(1) == 0) block.set(Setting("pixelated", true));
  }

  void addPicture() {
    const std::optional<Texture> texture = textureAt(common_["ColorTexture"]);
    set({"texture", texture                                  ? texture->name
                    : common_["ColorTexture"].text().empty() ? "builtin:square"
                                                             : "builtin:dot"});
    if (!texture) return;
    if (common_["UV"].whole() == kFlipbook && addFlipbook(Flipbook(node_, common_, sizeOf(texture))))
      return placeTexture(renderer_, {}, common_);
    const UvRect rect = readUv(node_, common_, texture);
    if (rect.scale.as<Constant>()) return placeTexture(renderer_, rect, common_);
    // A renderer's own `uvScale` can't vary.
    placeTexture(renderer_, {}, common_);
    set({"wrap", clamps(common_) ? "clamp" : "repeat"});
    pixel_ = formula("toSrgb(sample(texture, {}) * particleColor)", {rect.coordinates(node_)});
  }

  [[nodiscard]] bool addFlipbook(const Flipbook& book) const {
    const std::optional<Point> grid = book.grid();
    const double lastShown = book.start.bounds().second + node_.timeline.lastFrame * book.rate / kRate;
    const bool runsOn = !isStrip(node_) && book.rate > 0 && (book.loop == 1 || lastShown < book.frames);
    if (book.blends && !(grid && runsOn)) draft_.lose("the fade between a flipbook's frames");
    if (!grid) return false;
    set({"flipbook", pairOf(*grid)});
    if (book.frames < grid->x * grid->y) set({"frames", book.frames});
    set({"animate", runsOn ? "rate" : "none"});
    set({"startFrame", runsOn ? book.start : book.frame(node_)});
    if (!runsOn) return true;
    // A little fast, so that rounding holds no frame back.
    set({"frameRate", book.rate * 1.00001});
    set({"blendFrames", book.blends});
    return true;
  }

  void addNormalMap() const {
    const std::optional<Texture> texture = textureAt(common_["NormalTexture"]);
    if (texture) set({"normalMap", blockOf("normalMap", {{"texture", texture->name}})});
  }

  /// The picture's red and green are the shift.
  void addDistortion(const std::optional<Term>& shading) {
    addPicture();
    if (pixel_) draft_.lose("the varying UV size of a distortion");
    addMaskAndWarp();
    if (shading) {
      // Only alpha counts here. `color` has the mask's, but also the picture's, which has already weakened the shift.
      const Term strength = formula(renderer_.find("mask") ? "color.a" : "particleColor.a");
      set({"pixelColor", formula("vec4(1, 1, 1, {} * {}.a)", {strength, *shading})});
    }
    for (const auto& [layer, name] :
         {std::pair("BlendTextureParams", "blend texture"), {"AlphaCutoffParam", "alpha cutoff"}}) {
      if (advanced_[layer]["Enabled"].flag()) draft_.lose(std::string("the ") + name + " of a distortion");
    }
    set({"depthTest", common_["ZTest"].flag(true)});
    set({"blend", "distort"});
    set({"distortion", common_["DistortionIntensity"].number(1)});
    if (renderer_.type == "mesh") set({"refraction", 0});
    set({"normalMap", blockOf("normalMap", {{"texture", std::string(givenText(renderer_, "texture"))}})});
    addSoftness();
    draft_.approximate("distortion", "it bends the scene, but no see-through particle");
  }

  [[nodiscard]] std::optional<Block> slotOf(const char* type, Element settings) const {
    const std::optional<Texture> texture = settings["Enabled"].flag() ? textureAt(settings["Texture"]) : std::nullopt;
    if (!texture) return std::nullopt;
    Block slot = blockOf(type, {{"texture", texture->name}});
    placeTexture(slot, readUv(node_, settings, texture), settings);
    return slot;
  }

  /// A pixel of one of the blend layer's three textures. `warp` is added to its coordinates.
  [[nodiscard]] std::optional<Term> sampleLayer(const char* name, Element settings, const Term& warp) const {
    const std::optional<Texture> texture = textureAt(settings["Texture"]);
    if (!texture) return std::nullopt;
    const std::string key =
        addNamedTexture(renderer_, name, texture->name, clamps(settings), settings["Filter"].whole(1) == 0);
    return draft_.share(
        name, formula("sample(" + key + ", {})", {readUv(node_, settings, texture).coordinates(node_) + warp}));
  }

  void addBlendLayer(Element layers) {
    if (!layers["Enabled"].flag()) return;
    Term warp = 0;
    if (const Element settings = layers["BlendUVDistortionTextureParam"];
        layers["EnableBlendUVDistortionTexture"].flag()) {
      const double strength = settings["UVDistortionIntensity"].number(0.01);
      if (const auto map = sampleLayer("layerWarp", settings, 0))
        warp = formula("({}.rg * 2 - 1) * {}", {*map, pairOf({strength, -strength})});
    }
    const std::optional<Term> layer = sampleLayer("layer", layers["BlendTextureParam"], warp);
    if (!layer) return;
    Term cover = formula("{}.a", {*layer});
    if (layers["EnableBlendAlphaTexture"].flag()) {
      if (const auto mask = sampleLayer("layerMask", layers["BlendAlphaTextureParam"], warp))
        cover = formula("{} * {}.r * {}.a", {cover, *mask, *mask});
    }
    constexpr std::array<std::string_view, 4> kBlends = {
        "vec4(mix({}.rgb, {}.rgb, {}), {}.a)", "vec4({}.rgb + {}.rgb * {}, {}.a)", "vec4({}.rgb - {}.rgb * {}, {}.a)",
        "vec4({}.rgb * {}.rgb * {}, {}.a)"};
    const Term under = pixel();
    pixel_ = formula(kBlends[std::clamp(layers["BlendTextureParam/BlendType"].whole(), 0, 3)],
                     {under, *layer, cover, under});
  }

  void addFalloff(Element falloff) {
    if (!falloff["Enabled"].flag() || node_.drawing() != Drawing::Model) return;
    const Term color = draft_.share(
        "falloff", formula("mix({}, {}, pow(abs(dot(normal, view)), {}))",
                           {constantOf(readRgba(falloff["EndColor"]), 4),
                            constantOf(readRgba(falloff["BeginColor"], {0, 0, 0, 1}), 4), falloff["Pow"].number(1)}));
    const std::string sign(1, "+-*"[std::clamp(falloff["ColorBlendType"].whole(), 0, 2)]);
    const Term under = pixel();
    pixel_ = formula("vec4({}.rgb " + sign + " {}.rgb, {}.a * {}.a)", {under, color, under, color});
  }

  [[nodiscard]] Term thresholdOf(Element cutoff) const {
    const Timeline timeline = surfaceTimeline(node_);
    switch (cutoff["Type"].whole()) {
      case 1: {
        const Element points = cutoff["FourPointInterpolation"];
        const auto share = [&](std::string_view name) {
          return std::clamp(points[name].bounds().middle() / timeline.lifeFrames, 0.0, 1.0);
        };
        const auto key = [&](double at, std::string_view name) {
          return Key{timeline.at(at), readRandom(node_, points[name]).value};
        };
        const double risen = share("TransitionFrameNum"), falling = std::max(1 - share("TransitionFrameNum2"), risen);
        return curveOf({key(0, "BeginThreshold"), key(risen, "No2Threshold"), key(falling, "No3Threshold"),
                        key(1, "EndThreshold")},
                       timeline.over);
      }
      case 2: return readEasing(node_, timeline, "cutoff", cutoff["Easing"]);
      case 3: return readFCurve(node_, cutoff["FCurve"], "S").term(node_, timeline) / 100;
      default: return readFixed(node_, cutoff["Fixed/Threshold"]);
    }
  }

  void addCutoff(Element cutoff) {
    if (!cutoff["Enabled"].flag()) return;
    const Term threshold = draft_.share("cutoff", thresholdOf(cutoff));
    const double edge = cutoff["EdgeParam/EdgeThreshold"].number();
    if (threshold.is(0) && edge == 0) return;
    const Term under = pixel();
    Term color = formula("{}.rgb", {under});
    if (edge > 0) {
      const Term glow =
          constantOf(readRgba(cutoff["EdgeParam/EdgeColor"]), 3) * cutoff["EdgeParam/EdgeColorScaling"].number(1);
      color = formula("{}.a > {} ? {} : {}", {under, threshold + edge, color, glow});
    }
    pixel_ = formula("vec4({}, {}.a > {} ? {}.a : 0)", {color, under, threshold, under});
  }

  void addMaskAndWarp() const {
    if (const auto mask = slotOf("mask", advanced_["AlphaTextureParam"])) set({"mask", *mask});
    if (auto warp = slotOf("uvDistortion", advanced_["UVDistortionTextureParam"])) {
      warp->set(Setting("strength", advanced_["UVDistortionTextureParam/UVDistortionIntensity"].number(0.01)));
      set({"uvDistortion", *warp});
      if (renderer_.find("mask")) draft_.lose("the UV distortion of the alpha texture");
    }
  }

  void addLayers() {
    addMaskAndWarp();
    // A formula that reads the picture itself starts afresh, without the mask.
    if (pixel_ && renderer_.find("mask") && !readUv(node_, common_, {}).scale.as<Constant>())
      draft_.lose("the alpha texture of a picture whose UV size varies");
    addBlendLayer(advanced_["BlendTextureParams"]);
    addFalloff(advanced_["FalloffParam"]);
    if (const double emission = std::max(common_["EmissiveScaling"].number(1), 0.0);
        emission > 1 || (pixel_ && emission != 1)) {
      pixel_ = formula("{} * {}",
                       {pixel_.value_or(formula("toSrgb(color)")), constantOf({emission, emission, emission, 1}, 4)});
    } else {
      set({"intensity", decoded({emission, 0, 0, 0})[0]});
    }
    addCutoff(advanced_["AlphaCutoffParam"]);
  }

  void addSoftness() const {
    const Element soft = advanced_["SoftParticleParams"];
    if (!soft["Enabled"].flag()) return;
    set({"soft", soft["Distance"].number()});
    const double gone = soft["DistanceNearOffset"].number(), fading = soft["DistanceNear"].number();
    if (fading > 0) set({"cameraFade", pairOf({std::max(gone, 0.0), std::max(gone, 0.0) + fading})});
  }

  /// Opaque and multiplied pixels are whole wherever alpha is above 0.
  void addBlend(bool isCutOut) {
    constexpr std::array<const char*, 5> kBlends = {"opaque", "alpha", "additive", "subtract", "multiply"};
    int blend = std::clamp(common_["AlphaBlend"].whole(1), 0, 4);
    const bool testsDepth = common_["ZTest"].flag(true), writesDepth = testsDepth && common_["ZWrite"].flag();
    if (blend == 0 || blend == 4) {
      const Term under = pixel();
      pixel_ = formula("vec4({}.rgb, {}.a > 0.002)", {under, under});
    }
    // An opaque blend writes depth, and is drawn before all else.
    if (blend == 0 && !writesDepth) blend = 1;
    if (blend == 1 && writesDepth && isCutOut) blend = 0;
    if (blend != 0 && writesDepth) draft_.lose("ZWrite on what is see-through");
    set({"blend", kBlends[blend]});
    set({"depthTest", testsDepth});
  }

  const Node& node_;
  const EmitterDraft& draft_;
  Block& renderer_;
  Element common_ = node_["RendererCommonValues"], advanced_ = node_["AdvancedRendererCommonValuesValues"];
  std::optional<Term> pixel_;  ///< None while the renderer's own properties say it all.
};

}  // namespace

void addSurface(const Node& node, Block& renderer, const std::optional<Term>& shading) {
  SurfaceConverter(node, renderer).convert(shading);
}

std::optional<Texture> loadTexture(Source& source, const std::string& path, const std::string& from) {
  if (path.empty()) return std::nullopt;
  const auto [known, isNew] = source.textures.try_emplace(from + '\n' + path);
  if (!isNew) return known->second;
  Conversion& conversion = source.conversion;
  const std::optional<Picture> picture = conversion.tryPicture(path, [&] {
    const std::string bytes = conversion.files.read(conversion.files.findRelative(path, from));
    return bytes.starts_with(kDdsMark) ? Picture{decodeDds(bytes)} : decodePicture(bytes);
  });
  if (picture) known->second = conversion.addTexture(path, *picture);
  return known->second;
}

Timeline surfaceTimeline(const Node& node) {
  if (!isStrip(node)) return node.timeline;
  const bool goesByOldest = node["DrawingValues/TrailTimeSource"].whole(1) == 0;
  return {Over::Time, goesByOldest ? node.timeline.lifeFrames : 100, goesByOldest ? node.timeline.lastFrame : kNever};
}

Term UvRect::coordinates(const Node& node) const {
  Term uv = formula("uv");
  if (!scale.is(1)) uv = uv * spellable(node, "uvSize", scale);
  if (!offset.is(0)) uv = uv + spellable(node, "uvStart", offset);
  return scroll.is(0) ? uv : uv + formula(isStrip(node) ? "time" : "age") * scroll;
}

UvRect readUv(const Node& node, Element settings, const std::optional<Texture>& texture) {
  const Point pixels = sizeOf(texture);
  const auto random = [&](Element setting, double factor) {
    const Bounds x = setting["X"].bounds(), y = setting["Y"].bounds();
    if (isStrip(node)) return pairOf(Point{x.middle(), y.middle()} * factor / pixels);
    return rangeOf({x.low * factor / pixels.x, y.low * factor / pixels.y},
                   {x.high * factor / pixels.x, y.high * factor / pixels.y}, 2);
  };
  const auto keyed = [&](Element setting) {
    FCurve curve = readFCurve(node, setting, "XY");
    for (int axis = 0; axis < 2; ++axis) {
      Channel& channel = curve.channels[axis];
      for (Point& point : channel.points) point.y /= pixels[axis];
      channel.offset = {channel.offset.low / pixels[axis], channel.offset.high / pixels[axis]};
    }
    return curve.term(node, surfaceTimeline(node));
  };
  switch (settings["UV"].whole()) {
    case 1:
      return {pairOf(Point(settings["UVFixed/Size"].vector()) / pixels),
              pairOf(Point(settings["UVFixed/Start"].vector()) / pixels)};
    case kFlipbook: {
      const Flipbook book(node, settings, pixels);
      if (book.frames == 1) return {pairOf(book.cell), pairOf(book.corner)};
      const Term frame = node.draft.share("frame", book.frame(node));
      return {pairOf(book.cell), formula("vec2(mod({}, {}), floor(({} + 0.5) / {})) * {}",
                                         {frame, book.columns, frame, book.columns, pairOf(book.cell)}) +
                                     pairOf(book.corner)};
    }
    case 3: {
      UvRect rect{random(settings["UVScroll/Size"], 1), random(settings["UVScroll/Start"], 1),
                  random(settings["UVScroll/Speed"], kRate)};
      const Term clock = surfaceClock(node);
      if (clock.as<Formula>()->text.starts_with("min") && !rect.scroll.is(0))
        rect.offset = rect.offset + clock * std::exchange(rect.scroll, pairOf({0, 0}));
      return rect;
    }
    case 4: return {keyed(settings["UVFCurve/Size"]), keyed(settings["UVFCurve/Start"])};
    default: return {};
  }
}

std::string addNamedTexture(Block& renderer, const std::string& name, const std::string& asset, bool clamps,
                            bool pixelated) {
  if (!renderer.find("textures")) renderer.set({"textures", Block{}});
  auto& textures = std::get<Block>(renderer.find("textures")->data);
  const Block entry = blockOf(
      "namedTexture",
      {{"texture", asset}, {"content", "data"}, {"wrap", clamps ? "clamp" : "repeat"}, {"pixelated", pixelated}});
  for (int attempt = 1;; ++attempt) {
    const std::string key = name + "Map" + (attempt > 1 ? std::to_string(attempt) : "");
    const Property* taken = textures.find(key);
    if (taken && std::get<Block>(taken->data) != entry) continue;
    textures.set({key, entry});
    return key;
  }
}

}  // namespace motes::foreign::effekseer
