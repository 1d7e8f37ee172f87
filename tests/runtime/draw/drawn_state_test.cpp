// What renderers remember and count: headings, tiles, flipbooks' frames and scrolling.
#include <cmath>

#include "base/internal.h"
#include "effect/compiled_effect.h"
#include "support/playing.h"

namespace motes::test {
namespace {

DrawList listOf(Played& played) {
  DrawList list;
  played.world.extract({.culling = false}, list);
  return list;
}

std::string slider(const std::string& renderer, const std::string& modules) {
  return emitters({burst(3) + R"("initial": {"lifetime": 9, "velocity": [1, 0, 0]}, "modules": [)" + modules +
                   R"(], "renderers": [)" + renderer + "]"});
}
const std::string kAligned = R"({"type": "sprite", "facing": "velocity"})", kPlain = R"({"type": "sprite"})";
const std::string kSliding = R"({"type": "gravity"}, {"type": "collide", "bounce": 0, "friction": 1})";

TEST(DrawnState, IsNotHashed) {
  const std::uint64_t plain = Played(slider(kPlain, kSliding)).run(1).hash();
  EXPECT_EQ(Played(slider(kAligned, kSliding)).run(1).hash(), plain);
  EXPECT_EQ(Played(slider(R"({"type": "decal", "facing": "shape"})", kSliding)).run(1).hash(),
            Played(slider(R"({"type": "sprite", "order": "newestOnTop"})", kSliding)).run(1).hash());
  EXPECT_EQ(Played(slider(R"({"type": "trail", "mapping": "fixed"})", kSliding)).run(1).hash(),
            Played(slider(R"({"type": "trail"})", kSliding)).run(1).hash());
}

TEST(DrawnState, TakesNoMemoryWhereNothingCanStopAParticle) {
  const auto streams = [](const std::string& renderer, const std::string& modules) {
    return Internal::compiled(effectOf(slider(renderer, modules)))->emitters[0].streamCount;
  };
  const std::string flying = R"({"type": "gravity"}, {"type": "drag", "rate": 2})";
  EXPECT_EQ(streams(kAligned, flying), streams(kPlain, flying));
  EXPECT_EQ(streams(kAligned, kSliding), streams(kPlain, kSliding) + 3);
}

TEST(DrawnState, IsMadeUpForASnapshotThatLacksIt) {
  Played saved(slider(kPlain, kSliding)), played(slider(kAligned, kSliding));
  ASSERT_TRUE(played.world.restore(played.handle, saved.run(1).world.snapshot(saved.handle)));
  EXPECT_EQ(played.hash(), saved.hash());
  const DrawList list = listOf(played);
  ASSERT_EQ(list.details().size(), 3U);
  EXPECT_GT(list.details()[0].up.x, 100 * std::abs(list.details()[0].up.y));
}

float frameAt(double seconds, const std::string& more, const std::string& lifetime = "1") {
  Played played(R"("parameters": {"one": {"type": "float", "default": 1}}, )" +
                emitters({burst(1) + R"("initial": {"lifetime": )" + lifetime +
                          R"(}, "renderers": [{"type": "sprite", "flipbook": [4, 1], )" + more + "}]"}));
  return played.run(seconds, 2).drawn().at(0).frame;
}

TEST(Flipbook, EndsOnItsLastFrameWhateverGivesItsTiming) {
  for (const std::string timing :
       {R"("cycles": 1)", R"("cycles": {"param": "one"})", R"("cycles": 3)", R"("startFrame": {"expr": "one - 1"})",
        R"("startFrame": 1)", R"("animate": "rate", "frameRate": 4)", R"("animate": "rate", "frameRate": 4.5)",
        R"("animate": "rate", "frameRate": {"expr": "8 * one"})",
        R"("animate": "rate", "frameRate": 2, "startFrame": 2)"}) {
    const float blended = frameAt(0.999, timing), stepped = frameAt(0.999, timing + R"(, "blendFrames": false)");
    EXPECT_TRUE(blended > 2.98F && blended <= 3) << timing << ": " << blended;
    EXPECT_EQ(std::floor(stepped), 3) << timing;
  }
}

TEST(Flipbook, StillLoopsWithinALife) {
  EXPECT_NEAR(frameAt(0.5, R"("cycles": 2)"), 3.5, 1e-3);
  EXPECT_NEAR(frameAt(0.99, R"("cycles": 0.5)"), 0.99, 1e-3);
  EXPECT_NEAR(frameAt(0.6, R"("startFrame": 2, "blendFrames": false)"), 0.4, 1e-3);
  EXPECT_NEAR(frameAt(1.1, R"("animate": "rate", "frameRate": 4)", "2"), 0.4, 1e-3);
}

constexpr std::array kLongTimes{8 * 3600.0, 7 * 24 * 3600.0};

TEST(LongScrolling, KeepsItsPhaseOnEveryRenderer) {
  for (const std::string type : {"sprite", "mesh", "ring", "decal", "liquid", "trail", "ribbon", "tube"}) {
    const bool isStrip = type == "trail" || type == "ribbon" || type == "tube";
    // A strip scrolls by the emitter's clock. The others scroll by age, so they are given the clock as an offset.
    Played played(emitters(
        {rate(30) + R"("initial": {"lifetime": 0.2, "speed": 3}, "renderers": [{"type": ")" + type +
         (isStrip ? R"(", "uvScroll": [0.37, 0]}])" : R"x(", "uvOffset": {"expr": "vec2(time * 0.37, 0)"}}])x")}));
    for (const double seconds : kLongTimes) {
      played.world.seek(played.handle, seconds);
      const DrawList list = listOf(played.run(0.105));
      std::vector<float> offsets;
      for (const RibbonPoint& point : list.ribbonPoints()) offsets.push_back(point.surface.uvOffset.x);
      for (const SpriteDetail& detail : list.details()) offsets.push_back(detail.surface.uvOffset.x);
      for (const MeshInstance& mesh : list.meshes()) offsets.push_back(mesh.surface.uvOffset.x);
      ASSERT_GT(offsets.size(), 4U) << type;
      for (const float offset : offsets) {
        ASSERT_NEAR(std::remainder(offset - (seconds + 0.105) * 0.37, 1), 0, 3e-4) << type << seconds;
        ASSERT_NEAR(offset, offsets[0], 3e-4) << type << seconds;
      }
    }
  }
}

void expectEvenTiles(const DrawList& list, float tileLength) {
  ASSERT_GT(list.sprites().size(), 4U);
  for (const Sprite& piece : list.sprites()) {
    const RibbonPoint* ends = &list.ribbonPoints()[static_cast<std::size_t>(piece.frame)];
    EXPECT_NEAR(ends[1].along - ends[0].along, distance(ends[0].position, ends[1].position) / tileLength, 2e-3);
  }
}

TEST(LongScrolling, FixedTilesHaveNoSeamWhereTheirCountStartsOver) {
  Played trail(emitters({burst(1) + R"("initial": {"lifetime": 9, "speed": 12},
      "renderers": [{"type": "trail", "mapping": "fixed", "tileLength": 0.01, "interval": 0.007}])"}));
  expectEvenTiles(listOf(trail.run(1.105)), 0.01F);

  Played ribbon(emitters({rate(100) + R"("initial": {"lifetime": 0.2, "speed": 10},
      "renderers": [{"type": "ribbon", "mapping": "fixed", "tileLength": 0.4}])"}));
  for (const double seconds : kLongTimes) {
    ribbon.world.seek(ribbon.handle, seconds);
    expectEvenTiles(listOf(ribbon.run(0.105)), 0.4F);
  }
}

}  // namespace
}  // namespace motes::test
