// Each kind of shape and material, as triangles and as the editor draws it.
#include <gmock/gmock.h>

#include "support/playing.h"
#include "triangles/beside_gl.h"

namespace motes::test {
namespace {

const std::string kOrange = R"("color": "#ff9030")";
/// A few layers can only approximate the tone mapping of what is far brighter than white.
constexpr double kForBrightColors = 12;

struct Case {
  std::string name, renderer;
  std::string initial = kOrange;
  std::string effect{};
  double tolerance = 7;  ///< For Difference::mean.
};

void PrintTo(const Case& each, std::ostream* stream) { *stream << each.name; }

const std::string kLeaf = R"("type": "sprite", "texture": "builtin:leaf", )";
const std::string kRibbon = R"("type": "ribbon", "width": 0.3, "texture": "builtin:noise", )";

const Case kCases[] = {
    {"camera", kLeaf + R"("pivot": [0.2, -0.3])", R"("rotation": 40)"},
    {"velocity", kLeaf + R"("facing": "velocity", "stretch": 0.3)",
     R"("velocity": [1, 1, 0.5], "orientation": [0, 40, 20])"},
    {"axis", kLeaf + R"("facing": "axis", "axis": [1, 2, 1])"},
    {"plane", kLeaf + R"("facing": "plane")"},
    {"eye", kLeaf + R"("facing": "eye")"},
    {"pastTheEye", R"("type": "sprite", "texture": "builtin:noise", "facing": "plane", "scale": 12)"},
    {"flipbook", R"("type": "sprite", "texture": "builtin:fire")", R"("color": [1, 1, 1])"},
    {"pixelated",
     R"("type": "sprite", "texture": "builtin:badge", "pixelated": true, "uvScale": [0.08, 0.08], "uvOffset": [0.27, 0.3])"},
    {"bright", R"("type": "sprite", "texture": "builtin:glow", "blend": "additive", "intensity": 12)", kOrange, "",
     kForBrightColors},
    {"faint", R"("type": "sprite", "blend": "additive")", R"("color": [8, 2, 0.3, 0.05])"},
    {"mixed", R"("type": "sprite", "blend": "mixed", "additive": 0.5)"},
    {"multiply", kLeaf + R"("blend": "multiply")"},
    {"subtract", R"("type": "sprite", "blend": "subtract")", R"("color": [0.05, 0.1, 0.1])"},
    {"cutOut", R"("type": "sprite", "texture": "builtin:glow", "blend": "opaque", "scale": 4)",
     R"("color": [1, 0.5, 0, 0.9])"},
    {"gamma", kLeaf + R"("blend": "additive")", R"("color": "#80402080")", R"("blending": "gamma", )", 2},
    {"lit", R"("type": "sprite", "texture": "builtin:disc", "lighting": 1)"},
    {"gradientMap",
     R"("type": "sprite", "texture": "builtin:flame", "gradientMap": {"gradient": [[0, "#0000ff"], [1, [0, 3, 0]]]})",
     R"("color": [1, 1, 1])", "", kForBrightColors},
    {"erosion", kLeaf + R"("erosion": 0.5, "erosionMap": "builtin:noise", "erosionEdge": {"color": [0, 2, 4]})",
     kOrange, "", kForBrightColors},
    {"scrolling", kLeaf + R"("uvScale": [2.5, -2], "uvScroll": [0.7, 0.3])"},
    {"clamped", kLeaf + R"("uvScale": [2, 2], "uvOffset": [-0.5, -0.3], "wrap": "clamp")"},
    {"mask",
     R"("type": "sprite", "texture": "builtin:noise", "coordinates": "polar", "uvScroll": [1, 0], "mask": "builtin:badge")"},
    {"pixelColor", R"-("type": "sprite", "pixelColor": {"expr": "vec4(uv, life, step(0.5, fract(uv.x * 3)))"})-"},
    {"pixelPosition", R"-("type": "sprite", "pixelColor": {"expr": "vec4(abs(pixelPosition), 1)"})-"},
    {"hueShift", R"("type": "sprite", "texture": "builtin:fire")", R"("color": [1, 0.8, 0.5])", R"("hueShift": 120, )"},
    {"cameraFade", kLeaf + R"("cameraFade": [3, 12])"},
    {"sixWay", R"("type": "sprite", "texture": "builtin:smoke", "sixWay": {})", R"("color": [1, 1, 1])", "", 20},
    {"tiledRibbon", kRibbon + R"("mapping": "tile", "tileLength": 0.4, "uvScroll": [1, 0])"},
    {"trail", R"("type": "trail", "lifetime": 1, "width": {"curve": [[0, 0.5], [1, 0]]})", R"("velocity": [2, 1, 0])"},
    {"ring", R"("type": "ring", "arc": 250, "arcFadeIn": 100, "innerHeight": 0.4, "texture": "builtin:wisps")"},
    {"decal", R"("type": "decal", "texture": "builtin:leaf")"},
    {"mesh", R"("type": "mesh", "mesh": "builtin:rock", "texture": "builtin:leaf", "blend": "alpha")",
     R"("orientation": [20, 30, 0])"},
    {"solid", R"("type": "mesh", "mesh": "builtin:cube")", R"("color": "#40a0ff", "orientation": [20, 30, 0])"},
    {"mirrored", R"("type": "mesh", "mesh": "builtin:cone", "doubleSided": false)", R"("scale": [-1, 1, 1])"},
    {"rim", R"("type": "mesh", "mesh": "builtin:sphere", "rim": {"color": [0, 2, 2]})", R"("color": "#402020")"},
    {"vertexOffset", R"("type": "mesh", "mesh": "builtin:sphere", "vertexOffset": {"distance": 0.3, "amount": 1})"},
};

class Looks : public testing::TestWithParam<Case> {};

TEST_P(Looks, LikeTheEditorsPicture) {
  const Case& given = GetParam();
  Played played(
      given.effect +
      emitters({burst(3) + R"("shape": {"type": "points", "points": [[-1, 0, -0.5], [0, 0.4, 0], [1, -0.2, 0.5]]},
      "initial": {"lifetime": 1, "size": 1.4, )" +
                given.initial + R"(}, "renderers": [{)" + given.renderer + "}]"}));
  DrawList list;
  played.run(0.4).world.extract(Camera::perspective({.eye = {1, 2, 4.5F}}, 45, 1), list);

  for (const bool premultiplied : {true, false}) {
    BesideGl both(128, {.atlasSide = 1024, .premultiplied = premultiplied});
    const Difference difference = both.compare(list, {0.08F, 0.15F, 0.2F});
    if (premultiplied) both.save(given.name);
    EXPECT_GT(difference.contrast, 2 * given.tolerance) << "there is too little to see";
    EXPECT_LT(difference.mean, given.tolerance) << (premultiplied ? "" : "not ") << "premultiplied";
  }
}

INSTANTIATE_TEST_SUITE_P(Triangles, Looks, testing::ValuesIn(kCases), [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace motes::test
