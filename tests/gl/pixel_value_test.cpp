// `pixelColor`, and how a material is split between its program, its numbers and the records.
#include "authoring/model.h"
#include "authoring/swatch.h"
#include "gl/material_canvas.h"

namespace motes::test {
namespace {

using testing::HasSubstr;
using PixelValues = MaterialCanvas;

std::string painted(const std::string& formula) { return R"("pixelColor": {"expr": ")" + formula + "\"}"; }

TEST_F(PixelValues, ReadTheColourTheCoordinatesAndNamedTextures) {
  const Shot shot = shoot(full(
      R"("tint": [0, 0, 1], "uvOffset": [0.5, 0], "textures": {"ramp": {"texture": "ramp.tga", "content": "data", "pixelated": true}}, )" +
      painted("vec3(uv.y, sample(ramp, uv).r, color.b)")));
  EXPECT_THAT(shot.at(-0.5F, 1), IsNear(Rgb{62, 85, 255}));
}

TEST_F(PixelValues, TakeEveryFormAndGoThroughNamedValues) {
  const std::string values = R"j("parameters": {"gain": {"type": "float", "default": 0.5}},
      "values": {"across": {"expr": "step(0.5, uv.x)"}, "unused": {"expr": "sample(anything, uv)"}}, )j";
  const Shot shot = shootWith(values, full(R"("pixelColor": {"math": "multiply", "a": {"ref": "across"},
      "b": {"gradient": [[0, {"min": [1, 0, 0], "max": [1, 0, 0]}], [1, {"param": "gain"}]]}})"),
                              5);
  EXPECT_EQ(shot.at(-1, 0), kBlack);
  EXPECT_THAT(shot.at(1, 0), IsNear(Rgb{191, 64, 64}));
}

TEST_F(PixelValues, RunNamedCurvesAndGradientsOverAnyNumber) {
  const std::string values = R"j("values": {"fall": {"curve": [[0, 1], [1, 0]]}, "plain": 3,
      "heat": {"gradient": [[0, [1, 0, 0]], [1, [0, 0, 1]]]}, "nested": {"curve": [[0, {"expr": "sample(fall, 0)"}]]}}, )j";
  // Read plainly, the same curve still runs over life.
  const Shot shot = shootWith(values, full(painted("sample(heat, sample(fall, uv.x)) + vec4(0, fall, 0, 0)")), 2);
  EXPECT_THAT(shot.at(-1, 0), IsNear(Rgb{66, 204, 189}));
  EXPECT_THAT(shot.at(1, 0), IsNear(Rgb{193, 204, 62}));
  const auto errorOf = [&](const std::string& formula) {
    return compile(values, full(painted(formula))).error().message();
  };
  EXPECT_THAT(errorOf("sample(heat, uv)"), HasSubstr("sampled at a number"));
  EXPECT_THAT(errorOf("sample(plain, uv.x)"), HasSubstr("neither a curve nor a gradient"));
  EXPECT_THAT(errorOf("sample(nested, uv.x)"), HasSubstr("can't sample another"));
}

TEST_F(PixelValues, FollowATrailFromItsHeadToItsTail) {
  const std::string trail =
      square(R"("type": "trail", "lifetime": 1, )" + painted("vec3(step(0.5, life), step(uv.y, 2) * size, 0)"));
  const Shot shot = shoot(one(trail, R"("lifetime": 5, "offset": [-4, 0, 0], "velocity": [3, 0, 0])"), 2);
  EXPECT_THAT(shot.at(1.5F, 0), IsNear(kGreen));
  EXPECT_THAT(shot.at(-0.5F, 0), IsNear(Rgb{255, 255, 0}));
}

TEST_F(PixelValues, MistakesAreNamed) {
  const auto errorOf = [](const std::string& top, const std::string& emitter) {
    return compile(top, emitter).error().message();
  };
  EXPECT_THAT(errorOf("", one(square(), R"("size": {"expr": "uv.x"})")), HasSubstr(R"("uv" belongs to a pixel)"));
  EXPECT_THAT(errorOf(R"j("values": {"v": {"expr": "sample(texture, vec2(0))"}}, )j", full(R"("tint": {"ref": "v"})")),
              testing::AllOf(HasSubstr("/values/v/expr"), HasSubstr(R"("sample" belongs to a pixel)")));
  EXPECT_THAT(errorOf("", full(R"("textures": {"ramp": "ramp.tga"}, )" + painted("sample(rmap, uv)"))),
              HasSubstr(R"(unknown texture "rmap"; did you mean "ramp"?)"));
  EXPECT_THAT(errorOf("", full(painted("sample(texture, 1)"))), HasSubstr("sampled at a vec2, not a number"));
  const std::string random = "random(vec3(0), vec3(1))";
  EXPECT_THAT(errorOf("", full(painted("mix(" + random + ", " + random + ", uv.x) * sin(" + random + " + uv.y)"))),
              HasSubstr("than the 8 that there is room for"));
}

TEST_F(PixelValues, ManyScrollingSlotsNeedOnlyTheAge) {
  std::string slots = R"("erosion": 0.01, "uvScroll": [1, 1], "mask": {"texture": "left.tga", "uvScroll": [0.25, 1]})";
  for (const char* name : {"secondLayer", "uvDistortion", "erosionMap"})
    slots.append(", \"")
        .append(name)
        .append(R"(": {"texture": "builtin:square", "uvScroll": [)")
        .append(std::to_string(slots.size()))
        .append(", 0.3]}");
  EXPECT_THAT(shoot(full(slots), 2).box(), testing::ElementsAre(0, -2, 2, 2));
}

TEST_F(PixelValues, MaterialsThatDifferInNumbersShareAProgram) {
  const auto programOf = [&](const std::string& a, const std::string& b) {
    const DrawList list = listOf(full(R"("rim": {"power": )" + a + R"(}, "mask": {"uvScale": [)" + a + ", " + b +
                                      R"(]}, "gradientMap": {"gradient": [[0, "#000000"], [)" + b +
                                      R"(, "#ff0000"]]}, )" + painted("color * " + a + " + uv.x * " + b)));
    return programId(*list.materials()[0]);
  };
  EXPECT_NE(programOf("2", "3"), 0U);
  EXPECT_EQ(programOf("2", "3"), programOf("0.5", "0.5"));
  const DrawList plain = listOf(one(R"("type": "sprite")"));
  EXPECT_EQ(programId(*plain.materials()[0]), 0U);
  EXPECT_FALSE(plain.materials()[0]->hasDetail);
}

TEST_F(PixelValues, SortedSpritesOfDifferentProgramsShareADrawCall) {
  const Shot shot =
      shoot({one(square(R"("tint": [1, 0, 0])"), R"("offset": [-1, 0, 0])"),
             one(square(R"("gradientMap": "#00ff00")"), R"("offset": [0, 0, 1])"),
             one(square(R"("blend": "additive", )" + painted("vec3(0, 0, uv.x + 1)")), R"("offset": [1, 0, -1])")});
  EXPECT_EQ(shot.stats.drawCalls, 1U);
  EXPECT_EQ(shot.at(-1, 0), kRed);
  EXPECT_EQ(shot.at(0, 0), kGreen);
  EXPECT_EQ(shot.at(1, 0), kBlue);
}

TEST_F(PixelValues, TheCpuGivesThePixelsThatGlDoes) {
  addImage("cloud.tga", {{0xff8020ff, 0x2080ffc0, 0x80ff40ff}, {0x404040ff, 0xffffff80, 0xc020a0ff}});
  const std::string emitter = one(
      square(
          R"("texture": "cloud.tga", "erosion": {"curve": [[0, 0], [1, 1]]}, "erosionEdge": {"color": [1, 0.5, 0], "width": 0.4}, "rim": {"color": [0, 0, 0.3]},
        "gradientMap": {"gradient": [[0, "#200040"], [1, "#ffe080"]]}, "secondLayer": {"texture": "cloud.tga", "blend": "screen", "uvScroll": [0.1, 0], "wrap": "clamp"}, )" +
          painted("color * vec4(0.7 + 0.3 * noise(vec3(uv * 5 - 2, life)), 0.8 + 0.2 * sin(uv.x * 9 + age), pow(uv.y, "
                  "0.7), atan(uv.y + 1, uv.x))")),
      R"("size": 4, "lifetime": 2)");
  const DrawList list = listOf(emitter, 0.8);
  const SpriteDetail& detail = list.details()[0];
  PixelInputs inputs{.tint = list.sprites()[0].color,
                     .erosion = detail.erosion,
                     .uvOffset = detail.surface.uvOffset,
                     .life = detail.surface.life,
                     .age = detail.surface.age};
  std::ranges::copy(detail.surface.custom, inputs.custom);
  MaterialEvaluator evaluator(*list.materials()[0], readFromMemory);
  const Shot shot = shoot(emitter, 0.8);
  ASSERT_GT(shot.litPixels(), 3000);
  for (int row = 1; row < kSide; row += 3) {
    for (int column = 1; column < kSide; column += 3) {
      inputs.uv = {(static_cast<float>(column) + 0.5F) / kSide, (static_cast<float>(row) + 0.5F) / kSide};
      const PixelOutputs pixel = evaluator.evaluate(inputs);
      const auto level = [&](float color, float emission) {
        return static_cast<int>(
            std::lround(255 * std::min((color + emission) * std::min(pixel.color.a * pixel.fade, 1.F), 1.F)));
      };
      const Rgb expected{level(pixel.color.r, pixel.emission.x), level(pixel.color.g, pixel.emission.y),
                         level(pixel.color.b, pixel.emission.z)};
      ASSERT_THAT(shot.pixel(column, row), IsNear(expected)) << column << ", " << row;
    }
  }
}

TEST_F(PixelValues, ASwatchShowsAValueOfAnyWidth) {
  const EffectDesc effect{.values = {{"half", {Formula{"step(0.5, uv.x) * life * 2"}}}, {"broken", {Formula{"+"}}}}};
  const auto rightOf = [&](const Value& value) {
    const Result<Image> image = authoring::swatchOf(value, effect, builtinCatalog(), {.side = 2});
    if (!image) throw std::runtime_error(image.error().message());
    return Rgb{image->pixels[4], image->pixels[5], image->pixels[6]};
  };
  EXPECT_THAT(rightOf({ValueRef{"half"}}), IsNear(kWhite));
  EXPECT_THAT(rightOf({Formula{"uv"}}), IsNear(Rgb{225, 137, 0}));
  EXPECT_FALSE(authoring::swatchOf({ValueRef{"broken"}}, effect, builtinCatalog()));
}

}  // namespace
}  // namespace motes::test
