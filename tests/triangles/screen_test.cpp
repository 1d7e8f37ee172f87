// Worlds in pixels, and drawing one instance at a time.
#include "motes/screen.h"

#include <gmock/gmock.h>

#include "runtime/world/heap_hook.h"
#include "support/playing.h"
#include "triangles/beside_gl.h"

namespace motes::test {
namespace {

const std::string kThrown = burst(1) + R"("initial": {"lifetime": 5, "velocity": [1, 0, 0], "size": 0.5})";

TEST(Screen, GravityPullsDownItAndAnglesTurnClockwise) {
  const Effect effect =
      effectOf(emitters({kThrown + R"(, "modules": [{"type": "gravity", "acceleration": [0, -2, 0]}])"}));
  const Particle fallen = Played(effect, screenWorld(50), {.position = {100, 200}}).run(1).only();
  EXPECT_TRUE(near(fallen.position, {150, 250, 0}, 1e-2));
  EXPECT_TRUE(near(fallen.velocity, {50, 100, 0}, 1e-2));
  EXPECT_FLOAT_EQ(fallen.size, 25);
  EXPECT_TRUE(
      near(Played(effect, screenWorld(50), {.rotation = screenRotation(-90)}).run(1).only().position, {0, 0, 0}, 1e-2))
      << "thrown up the screen";
}

TEST(Screen, APointsDefaultIsInMetres) {
  Played played(effectOf(R"("parameters": {"aim": {"type": "point", "default": [2, -1, 0]}}, )" +
                         emitters({burst(1) + R"("initial": {"lifetime": 9}, "modules": [
                        {"type": "set", "attribute": "position", "value": {"param": "aim"}}])"})),
                screenWorld(50));
  EXPECT_TRUE(near(played.run(0.1).only().position, {100, 50, 0}, 1e-2));
}

TEST(Screen, ASnapshotOpensOnlyAtItsOwnPixelsForAMetre) {
  const Effect effect = effectOf(emitters({kThrown}));
  Played saved(effect, screenWorld(50)), same(effect, screenWorld(50)), other(effect, screenWorld(100));
  const std::vector<std::byte> snapshot = saved.run(0.5).world.snapshot();
  ASSERT_TRUE(same.world.restore(snapshot, {&effect, 1}));
  EXPECT_EQ(same.hash(), saved.hash());
  EXPECT_NE(other.world.restore(snapshot, {&effect, 1}).error().message().find("units"), std::string::npos);
  EXPECT_FALSE(other.world.restore(other.handle, saved.world.snapshot(saved.handle)));
}

TEST(Screen, MovesRaysAndEventsAreInPixels) {
  WorldOptions options = screenWorld(50);
  options.rayCaster = [](std::span<const Ray> rays, std::span<RayHit> hits) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const float from = rays[i].from.y, to = rays[i].to.y;
      if (from <= 300 && to > 300) hits[i] = {.fraction = (300 - from) / (to - from), .normal = {0, -1, 0}};
    }
  };
  Played played(effectOf(emitters({kThrown + R"(, "events": [{"on": "collision", "signal": "hit"}], "modules": [
      {"type": "gravity", "acceleration": [0, -4, 0]}, {"type": "collide", "shape": {"type": "world"}, "kill": true}])"})),
                options);
  played.world.teleport(played.handle, {.position = {100, 200}});
  ASSERT_FALSE(played.run(2).events.empty());
  EXPECT_TRUE(near(played.events[0].position, {150, 300, 0}, 0.2));
  EXPECT_TRUE(near(played.events[0].normal, {0, -1, 0}));
}

TEST(Screen, AHeightFieldRisesUpIt) {
  Played played(effectOf(emitters({kThrown + R"(, "modules": [{"type": "gravity"},
      {"type": "collide", "shape": {"type": "heightField", "name": "hills"}, "bounce": 0}])"})),
                screenWorld(50), {.position = {100, 200}});
  const std::vector<float> heights(4, 30);
  ASSERT_TRUE(played.world.setHeightField("hills", {.heights = heights,
                                                    .columns = 2,
                                                    .rows = 2,
                                                    .spacing = {1000, 1000},
                                                    .transform = {.position = {0, 400, -500}}}));
  EXPECT_NEAR(played.run(2).only().position.y, 370, 0.5);
}

TEST(Screen, KeepsItsUnitsThroughARestoreAndRefusesBadOnes) {
  const Effect effect = effectOf(emitters({kThrown}));
  Played played(effect, screenWorld(50));
  ASSERT_TRUE(played.world.restore(played.world.snapshot(), {&effect, 1}));
  played.handle = played.world.play(effect);
  EXPECT_FLOAT_EQ(played.run(1).only().size, 25);
  for (const float units : {0.F, -1.F, INFINITY, NAN}) EXPECT_FALSE(World(screenWorld(units)).play(effect));
}

class Upright : public testing::TestWithParam<const char*> {};

TEST_P(Upright, AsInTheEditorInBothRenderers) {
  const Effect effect = *loadEffect("effects/" + std::string(GetParam()) + ".json");
  DrawList level, screen;
  Played(effect).run(0.3).world.extract(Camera::orthographic({.eye = {0, 1, 100}, .target = {0, 1, 0}}, 4, 1), level);
  Played(effect, screenWorld(32), {.position = {1064, 596}})
      .run(0.3)
      .world.extract(screenCamera({128, 128}, {1000, 500}), screen);

  BesideGl expected(128), got(128);
  const Color background{0.02F, 0.02F, 0.02F};
  expected.compare(level, background);
  const Difference difference = got.compare(screen, background);
  got.save(std::string(GetParam()) + "-screen");
  EXPECT_GT(difference.contrast, 15);
  EXPECT_LT(got.differenceInGl(expected), 0.3);
  EXPECT_LT(got.differenceInTriangles(expected), 0.3);
}

INSTANTIATE_TEST_SUITE_P(Screen, Upright,
                         testing::Values("campfire", "coins", "energy-shield", "hourglass", "pickup-2d",
                                         "projectile-trail", "tentacles"));

TEST(Instances, CanBeExtractedAloneOrInAnyGroup) {
  const Effect one = effectOf(emitters({burst(1) + R"("initial": {})"})),
               two = effectOf(emitters({burst(2) + R"("initial": {})"}));
  World world;
  const Handle a = world.play(one, {.position = {1, 0}}), b = world.play(two, {.position = {2, 0}});
  const Handle c = world.play(one, {.position = {3, 0}}), stale = world.play(one),
               sand = world.play(*loadEffect("effects/hourglass.json"));
  world.kill(stale);
  DrawList list;
  const auto placesOf = [&](std::initializer_list<Handle> instances) {
    EXPECT_TRUE(world.extract({.culling = false}, list, instances));
    std::vector<float> places;
    for (const Sprite& sprite : list.sprites()) places.push_back(sprite.position.x);
    return places;
  };
  using testing::UnorderedElementsAre;
  EXPECT_THAT(placesOf({c}), UnorderedElementsAre(3));
  EXPECT_THAT(placesOf({stale, a, b, stale, c}), UnorderedElementsAre(1, 2, 2, 3));
  EXPECT_THAT(placesOf({}), UnorderedElementsAre());
  EXPECT_TRUE(list.grids().empty());
  EXPECT_THAT(placesOf({sand}), UnorderedElementsAre());
  EXPECT_EQ(list.grids().size(), 1U);

  const std::size_t before = heapFailures.count;
  for (const Handle instance : {a, sand, b, sand}) world.extract({.culling = false}, list, instance);
  EXPECT_EQ(heapFailures.count, before) << "one list serves them in turn";
}

TEST(Instances, OneThatWasOutOfViewIsDrawnAsIfItHadBeenSeen) {
  const Effect effect = *loadEffect("effects/torch.json");
  Played seen(effect, screenWorld(50), {.position = {2000, 80}}),
      unseen(effect, screenWorld(50), {.position = {2000, 80}});
  const Camera there = screenCamera({100, 100}, {1950, 0});
  DrawList expected, got;
  for (int frame = 0; frame < 120; ++frame) {
    seen.run(1.0 / 60).world.extract(there, expected);
    unseen.run(1.0 / 60).world.extract(screenCamera({100, 100}), got);
  }
  EXPECT_TRUE(got.sprites().empty());
  unseen.world.extract(there, got, unseen.handle);
  ASSERT_FALSE(expected.sprites().empty());
  EXPECT_TRUE(std::ranges::equal(got.sprites(), expected.sprites(), {}, &Sprite::position, &Sprite::position));
}

}  // namespace
}  // namespace motes::test
