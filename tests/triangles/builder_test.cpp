// What a TriangleBuilder promises its host.
#include <gmock/gmock.h>

#include <set>

#include "runtime/world/heap_hook.h"
#include "support/playing.h"
#include "triangles/host.h"

namespace motes::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

const Camera kCamera = Camera::orthographic({}, 4, 1);
constexpr Rgba8 kBlack{0, 0, 0, 255};

std::string card(const std::string& color, float z, const std::string& more = "", const std::string& size = "2") {
  return burst(1) + R"("position": [0, 0, )" + std::to_string(z) + R"(], "initial": {"size": )" + size +
         R"(, "color": )" + color + R"(}, "renderers": [{"type": "sprite", "texture": "builtin:square")" + more + "}]";
}

DrawList listOf(Played&& played, double seconds = 0.1, const Camera& camera = kCamera) {
  DrawList list;
  played.run(seconds).world.extract(camera, list);
  return list;
}

Played library(const std::string& name) { return Played(*loadEffect("effects/" + name + ".json")); }

Rgba8 middleOf(const DrawList& list) {
  Host host(64, 64);
  host.clear(kBlack);
  host.draw(list, {.background = {0, 0, 0}});
  return host.at(32, 32);
}

MATCHER_P3(IsNear, r, g, b, "") {
  return std::abs(arg.r - r) <= 4 && std::abs(arg.g - g) <= 4 && std::abs(arg.b - b) <= 4;
}

TEST(TriangleBuilder, AddsLightAndNotItsSrgbNumbers) {
  // Eight layers make (0.4, 0.16, 0.016). Adding their sRGB numbers would give (255, 255, 53).
  const std::vector layers(8, card("[0.05, 0.02, 0.002]", 0, R"(, "blend": "additive")"));
  EXPECT_THAT(middleOf(listOf(Played(emitters(layers)))), IsNear(170, 111, 34));
}

TEST(TriangleBuilder, KeepsAHazeThatIsTooFaintForEightBits) {
  const DrawList list =
      listOf(Played(emitters({burst(4000) + R"("initial": {"size": 0.4, "color": [0.0001, 0.0001, 0.0001]},
      "renderers": [{"type": "sprite", "texture": "builtin:square", "blend": "additive"}])"})));
  EXPECT_NEAR(middleOf(list).r, 170, 30) << "0.4 in linear light";
}

TEST(TriangleBuilder, SolidsHideWhatIsBehindThemAndNothingElse) {
  const std::string solid = card("[0, 0, 0.5]", 0, R"(, "blend": "opaque")"), glow = R"(, "blend": "additive")";
  EXPECT_THAT(middleOf(listOf(Played(emitters({card("[0.5, 0, 0]", 1, glow), solid, card("[0, 0.5, 0]", -1, glow)})))),
              IsNear(188, 0, 188));
  EXPECT_THAT(middleOf(listOf(Played(emitters({solid, card("[0.5, 0, 0]", -1, R"(, "blend": "opaque")")})))),
              IsNear(0, 0, 188));
  EXPECT_THAT(middleOf(listOf(Played(emitters({solid, card("[0.5, 0, 0]", -1, R"(, "depthTest": false)")})))),
              IsNear(188, 0, 0));
}

TEST(TriangleBuilder, SolidsElsewhereLeaveTheSortBiasAlone) {
  const std::string aside = burst(1) + R"("position": [1.5, 0, 0], "renderers": [{"type": "mesh"}])";
  const DrawList list =
      listOf(Played(emitters({card("[0.5, 0, 0]", -1, R"(, "sortBias": 3)"), aside, card("[0, 0.5, 0]", 1)})));
  EXPECT_THAT(middleOf(list), IsNear(188, 0, 0));
}

TEST(TriangleBuilder, ALiquidIsADiscForEachParticle) {
  Host host(64, 64);
  host.clear(kBlack);
  host.draw(listOf(Played(
      emitters({burst(1) + R"("initial": {"size": 1, "color": [0, 0, 0.5]}, "renderers": [{"type": "liquid"}])"}))));
  EXPECT_GT(host.at(44, 32).b, 100);
  EXPECT_EQ(host.at(46, 46), kBlack);
}

TEST(TriangleBuilder, CellsLookTheSameWithoutPremultipliedBlending) {
  const DrawList list =
      listOf(library("sandbox"), 2, Camera::orthographic({.eye = {0, 3, 5}, .target = {0, 3, 0}}, 8, 1));
  Host usual(128, 128), plain(128, 128, {.premultiplied = false});
  for (Host* host : {&usual, &plain}) {
    host->clear({60, 60, 60, 255});
    EXPECT_GT(host->draw(list).indices.size(), 1000U);
  }
  for (std::size_t i = 0; i < usual.pixels.size(); ++i)
    ASSERT_THAT(plain.pixels[i], IsNear(usual.pixels[i].r, usual.pixels[i].g, usual.pixels[i].b));
}

TEST(TriangleBuilder, OnlyAnotherBlendTakesAnotherBatch) {
  Host host(64, 64);
  const Triangles triangles =
      host.draw(listOf(Played(emitters({card("[1, 0, 0]", 0), card("[1, 0, 0]", 1, R"(, "blend": "additive")"),
                                        card("[1, 0, 0]", 2, R"(, "blend": "multiply")")}))));
  ASSERT_EQ(triangles.batches.size(), 2U);
  EXPECT_EQ(triangles.batches[0].blend, TriangleBlend::Premultiplied);
  EXPECT_EQ(triangles.batches[1].blend, TriangleBlend::Multiply);
}

TEST(TriangleBuilder, ASteadyFrameAllocatesNothing) {
  for (const char* name : {"campfire", "laser", "hourglass"}) {
    Played played = library(name);
    TriangleBuilder builder({.atlasSide = 512});
    DrawList list;
    std::size_t allocations = 0, restarts = 0;
    for (int frame = 0; frame < 900; ++frame) {
      played.run(1.0 / 60).world.extract(kCamera, list);
      const std::size_t before = heapFailures.count;
      const Triangles triangles = builder.build(list, {200, 200});
      if (frame < 600) continue;
      allocations += heapFailures.count - before;
      restarts +=
          std::ranges::count_if(triangles.updates, [](const AtlasUpdate& update) { return update.x + update.y == 0; });
    }
    EXPECT_EQ(allocations, 0U) << name << ", whose atlas started over " << restarts << " times";
  }
}

TEST(TriangleBuilder, AFullAtlasStartsOverAndShowsTheSame) {
  Played played = library("explosion");
  Host small(96, 96, {.atlasSide = 512}), large(96, 96);
  const Camera camera = Camera::orthographic({.eye = {0, 2, 20}, .target = {0, 2, 0}}, 8, 1);
  DrawList list;
  int restarts = -1;
  for (int frame = 0; frame < 15; ++frame) {
    played.run(0.1).world.extract(camera, list);
    for (Host* host : {&small, &large}) host->clear(kBlack);
    for (const AtlasUpdate& update : small.draw(list).updates) restarts += update.x + update.y == 0 ? 1 : 0;
    large.draw(list);
    double apart = 0;
    for (std::size_t i = 0; i < small.pixels.size(); ++i) apart += std::abs(small.pixels[i].g - large.pixels[i].g);
    EXPECT_LT(apart / static_cast<double>(small.pixels.size()), 3) << "frame " << frame;
    EXPECT_THAT(small.builder.diagnostics(), IsEmpty());
  }
  EXPECT_GT(restarts, 0);
}

TEST(TriangleBuilder, SendsTexelsOnceUnlessTheHostHasLostThem) {
  const DrawList list = listOf(library("torch"));
  TriangleBuilder builder;
  EXPECT_THAT(builder.build(list, {0, 0}).vertices, IsEmpty());
  const std::size_t first = builder.build(list, {64, 64}).updates.size();
  EXPECT_GT(first, 1U);
  EXPECT_THAT(builder.build(list, {64, 64}).updates, IsEmpty());
  builder.resetAtlas();
  EXPECT_EQ(builder.build(list, {64, 64}).updates.size(), first);
}

TEST(TriangleBuilder, ABadTextureIsMagentaUntilItIsMendedAndReloaded) {
  // A TGA file of one green pixel.
  const std::string green("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0\0\377\0", 21);
  std::string bytes = "rubbish";
  Host host(64, 64, {.files = [&](const std::string&, std::size_t) { return bytes; }});
  const DrawList list = listOf(Played(emitters({burst(1) + R"("initial": {"size": 2, "color": [0.5, 0.5, 0.5]},
      "renderers": [{"type": "sprite", "texture": "skin.tga"}])"})));
  host.draw(list);
  ASSERT_EQ(host.builder.diagnostics().size(), 1U);
  EXPECT_THAT(host.builder.diagnostics()[0].message(), HasSubstr("/emitters/0/renderers/0/texture: skin.tga"));
  EXPECT_GT(host.at(20, 20).r, 50);
  EXPECT_EQ(host.at(20, 20).r, host.at(20, 20).b);
  EXPECT_EQ(host.at(20, 20).g, 0);

  bytes = green;
  host.builder.reload("./skin.tga");
  host.draw(list);
  EXPECT_THAT(host.builder.diagnostics(), IsEmpty());
  EXPECT_THAT(host.at(20, 20), IsNear(0, 188, 0));
}

TEST(TriangleBuilder, ExtremeValuesGiveSoundTriangles) {
  const std::string wild = R"(, "uvScale": [90000, 0.00001], "uvScroll": [10000, 0])";
  const DrawList list =
      listOf(Played(emitters(
                 {card("[1e6, 0, 0]", 0, wild, "100000"), card("[1, 1, 1]", 0, "", "1e-12"),
                  card("[1, 1, 1]", 4.95F,
                       R"-(, "facing": "plane", "pixelColor": {"expr": "vec4(1 / (uv.x - uv.x), log(-uv.y), 1, 1)"})-",
                       "50")})),
             0.1, Camera::perspective({.eye = {0, 0.1F, 5}}, 45, 1));
  TriangleBuilder builder({.atlasSide = -5});
  const Triangles triangles = builder.build(list, {640, 480});
  ASSERT_FALSE(triangles.indices.empty());
  EXPECT_LT(std::ranges::max(triangles.indices), triangles.vertices.size());
  for (const auto& [position, color, uv] : triangles.vertices)
    ASSERT_TRUE(std::isfinite(position.x + position.y) && uv.x > 0 && uv.x < 1 && uv.y > 0 && uv.y < 1);
}

TEST(TriangleBuilder, GoesOnAfterAnyAllocationFails) {
  const DrawList list = listOf(Played(
      emitters({card("[0.5, 0, 0]", 0, R"(, "erosion": 0.1)"),
                burst(1) + R"("position": [0, 0, -1], "renderers": [{"type": "mesh", "mesh": "builtin:cube"}])"})));
  for (std::size_t turn = 0;; ++turn) {
    Host host(64, 64, {.atlasSide = 256});
    heapFailures.first = heapFailures.count + turn;
    heapFailures.end = heapFailures.first + 1;
    host.draw(list);
    const bool hasFailed = heapFailures.count > std::exchange(heapFailures.first, SIZE_MAX);
    // To loadImage and loadMesh, a lack of memory is a fault of the asset.
    host.builder.reload();
    host.draw(list);
    ASSERT_THAT(host.at(32, 32), IsNear(188, 0, 0)) << "after allocation " << turn;
    if (!hasFailed) break;
  }
}

TEST(Losses, NameEachPropertyThatIsLost) {
  const Effect effect = effectOf(emitters({burst(1) + R"("renderers": [
      {"type": "sprite", "erosion": 0.5, "rim": {}, "gradientMap": "#ff0000"}, {"type": "tube"}, {"type": "mesh"},
      {"type": "sprite", "blend": "distort"}, {"type": "sprite", "shader": "color.r = 1.0;", "soft": 1}, {"type": "decal"},
      {"type": "liquid"}, {"type": "mesh", "rim": {}}, {"type": "sprite", "lighting": 1, "normalMap": "builtin:haze"},
      {"type": "sprite", "texture": "builtin:smoke", "sixWay": {}}])"}));
  std::set<std::string> pointers;
  for (const Diagnostic& loss : lossesAsTriangles(effect)) {
    EXPECT_EQ(loss.severity, Severity::Warning);
    pointers.insert(loss.pointer.substr(std::string_view("/emitters/0/renderers/").size()));
  }
  EXPECT_THAT(pointers,
              testing::ElementsAre("3/blend", "4/shader", "4/soft", "5", "6", "7", "8/normalMap", "9/sixWay"));
}

}  // namespace
}  // namespace motes::test
