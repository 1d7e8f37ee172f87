// A node's colour and fades, and the renderer for its sprite, ribbon, track, ring or model.
#include <algorithm>

#include "import/core/text.h"
#include "import/effekseer/colors.h"
#include "import/effekseer/models.h"
#include "import/effekseer/surface.h"
#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {
namespace {

using Point = glm::dvec2;

void addFades(const Node& node) {
  const Element common = node["RendererCommonValues"];
  const Timeline& timeline = node.timeline;
  if (const double frames = common["FadeIn/Frame"].number(1); common["FadeInType"].whole() == 1 && frames > 0)
    node.draft.addFactor(
        "alpha", Term(Value{Curve{{easedKey(common["FadeIn"], 0, 0), {frames / kRate, Term(1).value}}, Over::Age}}));

  const Element fade = common["FadeOut"];
  const double frames = fade["Frame"].number(1);
  const int type = common["FadeOutType"].whole();
  if (type == 0 || frames <= 0 || (type == 2 && !node.isMortal)) return;
  if (type == 1 && (timeline.hasFixedLife || timeline.over != Over::Life)) {
    const Curve curve{
        {easedKey(fade, timeline.at(1 - frames / timeline.lifeFrames), 1), {timeline.at(1), Term(0).value}},
        timeline.over};
    return node.draft.addFactor("alpha", Term(Value{curve}));
  }
  // It takes the last frames of any lifetime, which no curve can follow.
  const Term left = formula("clamp((lifetime - age) / {}, 0, 1)", {frames / kRate});
  const Key key = easedKey(fade, 0, 1);
  if (!key.tangents) return node.draft.addFactor("alpha", left);
  const auto [leaving, arriving] = *key.tangents;
  const Term share = node.draft.share("fade", left);
  node.draft.addFactor("alpha",
                       formula("(({} * {} + {}) * {} + {}) * {}",
                               {share, leaving + arriving - 2, 3 - 2 * arriving - leaving, share, arriving, share}));
}

void setColor(const Node& node, Element setting) {
  const Term color = readColor(node, "color", setting);
  const bool changes = setting["Type"].whole() > 1 && !color.as<Constant>();
  if (changes) {
    node.draft.addFactor("color", color);
  } else {
    node.draft.setInitial({"color", color});
  }
}

/// For what faces the camera or an axis: whether the turn or the uneven scale of its ancestors shows.
void addOrient(const Node& node, Block& renderer) {
  const bool isTurned = node.own.isTurned || node.inherited.isTurned;
  const bool isOdd = node.inherited.isSkewed || node.mayMirror;
  if (node.billboard() != Billboard::Screen) {
    if (isTurned || isOdd) renderer.set(Setting("orient", "world"));
  } else if (isOdd || (node.own.isTurned && renderer.type != "sprite")) {
    renderer.set(Setting("orient", "none"));
  }
}

/// `fixed` is the renderer's word for keeping the whole transform.
void addFacing(const Node& node, Block& renderer, const char* fixed) {
  const Billboard billboard = node.billboard();
  const bool followsVelocity = node["RotationValues/Type"].whole() == 7 && billboard != Billboard::Screen;
  if (followsVelocity) node.draft.approximate("the turn along its velocity", "its Y leads");
  if (followsVelocity || billboard == Billboard::Directional) {
    renderer.set(Setting("facing", "velocity"));
    if (renderer.type == "sprite") renderer.set(Setting("stretch", 0));
    return;
  }
  renderer.set(Setting("facing", billboard == Billboard::Fixed         ? fixed
                                 : billboard == Billboard::UprightAxis ? "axis"
                                                                       : "camera"));
  if (billboard != Billboard::Fixed) addOrient(node, renderer);
}

/// A quad whose corners have places and colours of their own.
Block quadRenderer(const Node& node, const std::array<Point, 4>& corners, const std::array<Rgba, 4>& colors) {
  Model quad{.vertices{}, .triangles = {{0, 2, 1}, {1, 2, 3}}};
  for (std::size_t i = 0; i < 4; ++i)
    quad.vertices.push_back({Vector(corners[i], 0), kAxisZ, {i % 2, i < 2 ? 1 : 0}, colors[i]});
  Block renderer = blockOf("mesh", {{"mesh", node.source.conversion.addAsset("quad", ".glb", encodeGlb(quad))}});
  addFacing(node, renderer, "effect");
  addSurface(node, renderer);
  if (!renderer.find("wrap") && node["RendererCommonValues/UV"].whole() == 0) renderer.set(Setting("wrap", "clamp"));
  return renderer;
}

Block spriteRenderer(const Node& node) {
  const Element sprite = node["DrawingValues/Sprite"];
  constexpr std::array<const char*, 4> kCorners = {"LL", "LR", "UL", "UR"};
  std::array<Point, 4> corners{{{-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}}};
  std::array<Rgba, 4> colors{kWhite, kWhite, kWhite, kWhite};
  for (std::size_t i = 0; i < 4; ++i) {
    if (sprite["Position"].whole() == 1)
      corners[i] = sprite[std::string("Position_Fixed_") + kCorners[i]].vector(Vector(corners[i], 0));
    if (sprite["Color"].whole() == 1) colors[i] = readRgba(sprite[std::string("Color_Fixed_") + kCorners[i]]);
  }
  Point sides = corners[3] - corners[0];
  const bool isRectangle = corners[1] == Point{corners[3].x, corners[0].y} &&
                           corners[2] == Point{corners[0].x, corners[3].y} && sides.x * sides.y != 0;
  if (!isRectangle || std::ranges::count(colors, colors[0]) < 4) return quadRenderer(node, corners, colors);

  const Point pivot = -(corners[0] + corners[3]) / (2.0 * sides);
  Block renderer =
      blockOf("sprite",
              {{"sides", pairOf(sides.x, sides.y)}, {"pivot", pairOf(pivot.x, pivot.y)}, {"tint", colorOf(colors[0])}});
  if (const double chance = node["RendererCommonValues/UVFlipHorizontalProbability"].number() / 100; chance > 0)
    renderer.set(Setting("sides", formula("vec2(random() < {} ? {} : {}, {})", {chance, -sides.x, sides.x, sides.y})));
  addFacing(node, renderer, "plane");
  if (givenText(renderer, "facing") == "plane") renderer.set(Setting("normal", kAxisZ));
  addSurface(node, renderer);
  if (givenText(renderer, "blend") == "alpha" && node["DepthValues/ZSort"].whole() == 0)
    renderer.set(Setting("order", sprite["RenderingOrder"].whole() == 1 ? "oldestOnTop" : "newestOnTop"));
  return renderer;
}

Block startStrip(const Node& node, Element strip) {
  Block renderer = blockOf(
      "ribbon", {{"smoothing", std::clamp(strip["SplineDivision"].whole(1) - 1, 0, 16)}, {"picture", "across"}});
  const Element tiling = node["DrawingValues/TextureUVType"];
  if (const int type = tiling["Type"].whole(); type != 0) {
    renderer.set(Setting("mapping", type == 1 ? "fixed" : "tile"));
    renderer.set(Setting("tileLength", type == 1 ? 1 : tiling["TileLength"].number(1)));
    if (type == 1) renderer.set(Setting("spacing", 1));
    const bool hasEnds = tiling["TileEdgeHead"].whole() > 0 || tiling["TileEdgeTail"].whole() > 0;
    if (hasEnds || tiling["TileLoopingArea"].vector({0, 1, 0}) != Vector{0, 1, 0})
      node.draft.lose("the end pieces of a tiled strip");
  }
  // A strip is as wide as its particle's size unless it has an `orient`.
  if (node.own.isSkewed || node.inherited.isSkewed || node.billboard() == Billboard::Fixed)
    renderer.set(Setting("orient", "world"));
  return renderer;
}

Block ribbonRenderer(const Node& node) {
  const Element ribbon = node["DrawingValues/Ribbon"];
  Block renderer = startStrip(node, ribbon);
  const bool hasEdges = ribbon["Position"].whole() == 1;
  const double left = hasEdges ? ribbon["Position_Fixed_L"].number(-0.5) : -0.5,
               right = hasEdges ? ribbon["Position_Fixed_R"].number(0.5) : 0.5;
  renderer.set(Setting("width", std::abs(right - left)));
  if (node.billboard() == Billboard::Fixed) {
    renderer.set(Setting("facing", "axis"));
    renderer.set(Setting("axis", left < right ? -kAxisX : kAxisX));
    if (left != right) renderer.set(Setting("pivot", (left + right) / (2 * (right - left))));
  } else {
    if (left < right) renderer.set(Setting("picture", "mirrored"));
    if (left != -right)
      node.draft.approximate("the edges of a ribbon that faces the camera", "they are equally far from its middle");
  }
  std::optional<Term> shading;
  if (ribbon["Color"].whole() == 1) {
    const Rgba leftColor = readRgba(ribbon["Color_Fixed_L"]), rightColor = readRgba(ribbon["Color_Fixed_R"]);
    if (leftColor == rightColor) renderer.set(Setting("tint", colorOf(leftColor)));
    if (leftColor != rightColor)
      shading = formula("mix({}, {}, uv.x)", {constantOf(leftColor, 4), constantOf(rightColor, 4)});
  }
  addSurface(node, renderer, shading);
  return renderer;
}

/// Gives the colours across and along a track, unless one colour of the particle's says it all.
std::optional<Term> addTrackColors(const Node& node) {
  const std::array<std::string, 6> names = {"Left", "Center", "Right", "LeftMiddle", "CenterMiddle", "RightMiddle"};
  const auto settingOf = [&](const std::string& name) { return node["DrawingValues/TrailColor" + name]; };
  if (std::ranges::all_of(names, [&](const std::string& name) { return settingOf(name).isLike(settingOf("Left")); })) {
    setColor(node, settingOf("Left"));
    return std::nullopt;
  }
  std::array<Term, 6> colors;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    std::size_t twin = 0;
    while (!settingOf(names[twin]).isLike(settingOf(names[i]))) ++twin;
    if (twin < i) {
      colors[i] = colors[twin];
      continue;
    }
    const Term color = node.draft.share("color" + names[i], readColor(node, "color" + names[i], settingOf(names[i])));
    colors[i] =
        color.as<Constant>() ? constantOf(encoded(color.as<Constant>()->parts), 4) : formula("toSrgb({})", {color});
  }
  const auto mix = [](const Term& a, const Term& b, const char* share) {
    return a.value == b.value ? a : formula("mix({}, {}, {})", {a, b, formula(share)});
  };
  const auto across = [&](std::size_t first) {
    const Term side = mix(colors[first], colors[first + 2], "uv.x > 0.5");
    return mix(colors[first + 1], side, "abs(uv.x * 2 - 1)");
  };
  return node.draft.share("trackColor", mix(across(3), across(0), "abs(uv.y * 2 - 1)"));
}

Block trackRenderer(const Node& node) {
  const Element track = node["DrawingValues/Track"];
  Block renderer = startStrip(node, track);
  const Vector widths = max(Vector{track["TrackSizeBack_Fixed"].number(1), track["TrackSizeMiddle_Fixed"].number(1),
                                   track["TrackSizeFor_Fixed"].number(1)},
                            0.0);
  const double widest = std::max({widths.x, widths.y, widths.z});
  renderer.set(Setting("width", widest));
  if (widths != Vector(widest)) renderer.set(Setting("taper", widths / widest));
  if (widths != Vector(widest) && renderer.find("mapping")) node.draft.lose("the taper of a tiled track");
  addSurface(node, renderer, addTrackColors(node));
  return renderer;
}

/// A setting that is NAME_Fixed, NAME_Random or NAME_Easing, as NAME says.
Term readChosen(const Node& node, const std::string& role, Element parent, const std::string& name, double byDefault) {
  const int type = parent[name].whole();
  if (type == 2) return readEasing(node, node.timeline, role, parent[name + "_Easing"], 1, {byDefault});
  return readRandom(node, parent[name + (type == 1 ? "_Random" : "_Fixed")], 1, {byDefault});
}

/// A circle's radius, for axis "X", or its height.
Term readCircle(const Node& node, const std::string& circle, const std::string& axis, double byDefault) {
  const Element ring = node["DrawingValues/Ring"];
  const std::string role = asciiLowerCase(circle) + (axis == "X" ? "Radius" : "Height");
  const int type = ring[circle].whole();
  if (type == 1) {
    const Element motion = ring[circle + "_PVA"];
    return motionOf(node, role, readRandom(node, motion["Location"][axis], 1, {byDefault}),
                    readRandom(node, motion["Velocity"][axis]), readRandom(node, motion["Acceleration"][axis]));
  }
  if (type != 2) return ring[circle + "_Fixed/Location"][axis].number(byDefault);
  const Element easing = ring[circle + "_Easing"];
  Term start = readRandom(node, easing["Start"][axis]), end = readRandom(node, easing["End"][axis]);
  if (start.as<Constant>() && start.value == end.value) return start;
  return Term(Value{Curve{{easedKey(easing, 0, start), {node.timeline.at(1), end.value}}, node.timeline.over}});
}

/// Whether a circle's radius falls below 0 in an instance's life.
bool passesCentre(const Node& node, const std::string& circle, const Term& radius, double byDefault) {
  const Element ring = node["DrawingValues/Ring"], motion = ring[circle + "_PVA"];
  if (ring[circle].whole() != 1) return radius.bounds().first < 0;
  const double start = motion["Location/X"].bounds(byDefault).low, speed = motion["Velocity/X"].bounds().low,
               gain = motion["Acceleration/X"].bounds().low, last = std::min(node.timeline.lastFrame, 1e9);
  const double lowest = gain > 0 ? std::clamp(-speed / gain, 0.0, last) : last;
  return start < 0 || start + speed * lowest + gain * lowest * lowest / 2 < -1e-4;
}

/// `turn` is added to the angle at which it starts.
void addArc(const Node& node, Block& renderer, double turn) {
  const Element ring = node["DrawingValues/Ring"], crescent = ring["RingShape/Crescent"];
  // Effekseer counts from +Y, and Motes from +X.
  Term start = 90, arc = 360;
  if (node.source.project.version < toolVersion(1500)) {
    arc = readChosen(node, "arc", ring, "ViewingAngle", 360);
    if (!arc.is(360) || ring["ViewingAngle"].whole() != 0) {
      arc = node.draft.share("arc", arc);
      start = arc * -0.5;
    }
  } else if (ring["RingShape/Type"].whole() == 1) {
    const Term from = node.draft.share("arcStart", readChosen(node, "arcStart", crescent, "StartingAngle", 0));
    start = from + 90;
    arc = readChosen(node, "arcEnd", crescent, "EndingAngle", 360) - from;
    renderer.set(Setting("arcFadeIn", crescent["StartingFade"].number()));
    renderer.set(Setting("arcFadeOut", crescent["EndingFade"].number()));
  }
  renderer.set(Setting("arcStart", start + turn));
  renderer.set(Setting("arc", arc));
}

Block ringRenderer(const Node& node) {
  const Element ring = node["DrawingValues/Ring"];
  Block renderer = blockOf("ring", {{"about", "z"}, {"segments", ring["VertexCount"].whole(16)}});
  addFacing(node, renderer, "effect");
  Term ratio = readChosen(node, "middle", ring, "CenterRatio", 0.5);
  double turn = 0;
  for (const auto& [axis, measure] : {std::pair("X", "Radius"), {"Y", "Height"}}) {
    const bool isRadius = axis[0] == 'X';
    Term outer = readCircle(node, "Outer", axis, isRadius ? 2 : 0),
         inner = readCircle(node, "Inner", axis, isRadius ? 1 : 0);
    // A circle of negative radius is the same circle, half a turn on.
    if (isRadius && (passesCentre(node, "Outer", outer, 2) || passesCentre(node, "Inner", inner, 1))) {
      if (outer.bounds().second <= 0 && inner.bounds().second <= 0) {
        std::tie(outer, inner, turn) = std::tuple(outer * -1, inner * -1, 180);
      } else {
        node.draft.approximate("a ring's radius that passes through 0", "it stops at the centre");
      }
    }
    if (!ratio.is(0.5) && !(outer.as<Constant>() && outer.value == inner.value)) {
      ratio = node.draft.share("middle", ratio);
      outer = node.draft.share(std::string("outer") + measure, outer);
      inner = node.draft.share(std::string("inner") + measure, inner);
      const bool isFixed = outer.number() && inner.number() && ratio.number();
      renderer.set(Setting(std::string("middle") + measure, isFixed
                                                                ? inner + (outer - inner) * ratio
                                                                : formula("mix({}, {}, {})", {inner, outer, ratio})));
    }
    renderer.set(Setting(std::string("outer") + measure, outer));
    renderer.set(Setting(std::string("inner") + measure, inner));
  }
  renderer.set(Setting("outerColor", readColor(node, "outerColor", node["DrawingValues/OuterColor"], 0)));
  renderer.set(Setting("middleColor", readColor(node, "middleColor", node["DrawingValues/CenterColor"])));
  renderer.set(Setting("innerColor", readColor(node, "innerColor", node["DrawingValues/InnerColor"], 0)));
  addArc(node, renderer, turn);
  addSurface(node, renderer);
  return renderer;
}

std::optional<Block> modelRenderer(const Node& node) {
  const Element model = node["DrawingValues/Model"];
  const auto sides = static_cast<Sides>(std::clamp(model["Culling"].whole(), 0, 2));
  const std::optional<std::string> mesh = meshOfModel(node, model, sides);
  if (!mesh) return std::nullopt;
  Block renderer = blockOf("mesh", {{"mesh", *mesh}, {"doubleSided", sides == Sides::Both}});
  addFacing(node, renderer, "effect");
  addSurface(node, renderer);
  return renderer;
}

void addDepthSettings(const Node& node, Block& renderer) {
  const Element depth = node["DepthValues"];
  if (const double offset = depth["DepthOffset"].number(); offset != 0) {
    if (renderer.type == "sprite") renderer.set(Setting("cameraOffset", offset));
    if (renderer.type != "sprite") node.draft.lose("the depth offset of what isn't a plain sprite");
    if (renderer.type == "sprite" && !depth["IsScaleChangedDependingOnDepthOffset"].flag())
      node.draft.approximate("the depth offset", "it doesn't make the sprite look larger");
    if (renderer.type == "sprite" && depth["IsDepthOffsetChangedDependingOnParticleScale"].flag())
      node.draft.approximate("a depth offset that grows with the scale", "that of a scale of 1");
  }
  if (depth["SuppressionOfScalingByDepth"].number(1) < 1)
    node.draft.lose("keeping its size on the screen at any distance");
  if (!depth["DepthClipping/Infinite"].flag(true)) node.draft.lose("depth clipping");
  if (depth["ZSort"].whole() == 2) node.draft.lose("sorting from front to back");
  const Element order = node["DrawingValues"][node.drawing() == Drawing::Ring ? "Ring" : "Sprite"]["RenderingOrder"];
  const bool isSortedByDepth =
      renderer.type == "ring" || (renderer.type == "mesh" && node.drawing() == Drawing::Sprite);
  if (isSortedByDepth && order.whole() == 1 && givenText(renderer, "blend") == "alpha")
    node.draft.lose("drawing the oldest on top, for what isn't a plain sprite");
  const bool canFlip = renderer.type == "sprite";
  if (!canFlip && node["RendererCommonValues/UVFlipHorizontalProbability"].number() > 0)
    node.draft.lose("the random flip of its texture");
}

}  // namespace

void addAppearance(Node& node) {
  const Drawing drawing = node.drawing();
  const bool isHandedOn = node.handsOn(kBindColor);
  if (drawing == Drawing::None || (!node.isDrawn() && !isHandedOn)) return;
  node.own.isTinted = true;
  if (drawing == Drawing::Sprite || drawing == Drawing::Model) setColor(node, node["DrawingValues/ColorAll"]);
  if (drawing == Drawing::Ribbon) setColor(node, node["DrawingValues/RibbonColor"]);
  if (isHandedOn && (drawing == Drawing::Ring || drawing == Drawing::Track))
    node.draft.lose("the colour that children take from a ring or a track");
  addFades(node);
  if (!node.isDrawn()) return;

  std::optional<Block> renderer = drawing == Drawing::Sprite   ? spriteRenderer(node)
                                  : drawing == Drawing::Ribbon ? ribbonRenderer(node)
                                  : drawing == Drawing::Track  ? trackRenderer(node)
                                  : drawing == Drawing::Ring   ? ringRenderer(node)
                                                               : modelRenderer(node);
  if (!renderer) return;
  addDepthSettings(node, *renderer);
  node.draft.desc().renderers.push_back(std::move(*renderer));
}

}  // namespace motes::foreign::effekseer
