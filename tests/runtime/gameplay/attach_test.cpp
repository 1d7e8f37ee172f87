// Instances that follow other instances, or the game's objects.
#include <map>

#include "motes/glm.h"
#include "motes/screen.h"
#include "runtime/world/arena.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using Orphan = AttachOptions::Orphan;
constexpr double kFrame = 1 / 60.0;
const std::string kTrail = emitters({rate(600) + R"("initial": {"lifetime": 0.5})"});

struct Attach : testing::Test {
  [[nodiscard]] WorldOptions located(WorldOptions options = {}) {
    options.locator = [this](ObjectId object) {
      return objects.contains(object) ? std::optional(objects[object]) : std::nullopt;
    };
    return options;
  }
  void run(int frames) {
    for (; frames > 0; --frames) world.update(kFrame);
  }

  const ObjectId gun{5};
  std::map<ObjectId, Transform> objects{{gun, {}}};
  Effect effect = effectOf(kTrail);
  World world{located()};
};

TEST_F(Attach, ComposesAsMatricesDoInEveryKindOfWorld) {
  const Effect large = effectOf(R"("scale": 3, )" + kTrail);
  const Transform offset{{1, 2, 3}, {0.1F, 0.7F, -0.2F, 0.5F}, {1, 2, 3}};
  for (const WorldOptions& options : {WorldOptions{}, WorldOptions{.up = UpAxis::Z}, screenWorld(48)}) {
    for (const Vec3 scale : {Vec3{2, 2, 2}, Vec3{-2, 2, 2}, Vec3{2, -2, 2}}) {
      world = World(located(options));
      const Handle parent = world.play(large), child = world.play(effect), rider = world.play(large);
      world.shiftOrigin({7, 8, 9});
      const Transform place = objects[gun] = {{4, 5, 6}, {0.3F, -0.4F, 0.5F, 0.6F}, scale};
      ASSERT_TRUE(world.attach(child, parent, {.offset = offset}) && world.attach(rider, gun, {.offset = offset}));
      world.move(parent, place);
      const Matrix want = fromGlm(toGlm(place) * toGlm(offset));
      for (const Handle each : {child, rider}) {
        const Matrix got = fromGlm(toGlm(*world.transform(each)));
        for (std::size_t i = 0; i < got.size(); ++i) EXPECT_NEAR(got[i], want[i], 1e-4);
      }
      world.attach(child, parent, {.offset = {.position = {1, 2, 3}}, .positionOnly = true});
      EXPECT_EQ(world.transform(child), (Transform{.position = {5, 7, 9}}));
    }
  }
}

TEST_F(Attach, PlaysJustAsIfTheGameHadMovedIt) {
  const auto play = [&] { return world.play(effect, {.seed = 1}); };
  const Handle grandchild = play(), child = play(), parent = play(), byHand = play(), rider = play();
  ASSERT_TRUE(world.attach(grandchild, child) && world.attach(child, parent) && world.attach(rider, gun));
  for (int frame = 0; frame < 20; ++frame) {
    const Transform place = objects[gun] = {.position = {static_cast<float>(frame * frame), 0, 0}};
    for (const Handle each : {parent, byHand}) frame == 10 ? world.teleport(each, place) : world.move(each, place);
    if (frame == 10) world.attach(rider, gun);
    world.update(0.013);
  }
  for (const Handle each : {grandchild, child, rider}) EXPECT_EQ(world.hash(each), world.hash(byHand));
}

TEST_F(Attach, RefusesCyclesBadOffsetsAndMoves) {
  const Handle a = world.play(effect), b = world.play(effect), c = world.play(effect), gone = world.play(effect);
  world.kill(gone);
  ASSERT_TRUE(world.attach(b, a) && world.attach(c, b));
  EXPECT_FALSE(world.attach(a, c) || world.attach(a, a) || world.attach(a, gone) || world.attach(gone, a));
  EXPECT_FALSE(world.attach(a, Handle{}) || world.attach(a, ObjectId{6}));
  EXPECT_FALSE(world.attach(c, a, {.offset = {.position = {NAN, 0, 0}}}));
  EXPECT_EQ(world.attachment(c)->parent, b);
  EXPECT_FALSE(world.move(b, {}) || world.teleport(b, {}) || world.detach(a));
  EXPECT_TRUE(world.detach(b) && world.move(b, {.position = {1, 0, 0}}) && world.move(a, {.position = {2, 0, 0}}));
  EXPECT_EQ(world.transform(c)->position.x, 1);
  world.kill(c);
  EXPECT_FALSE(world.attachment(world.play(effect))) << "a slot's next tenant is free";
}

TEST_F(Attach, OrphansStopDieOrPlayOnHoweverTheParentEnds) {
  for (int way = 0; way < 4; ++way) {
    const Handle parent = world.play(effect, {.group = 1});
    const auto childOf = [&](Orphan orphan) {
      const Handle child = world.play(effect);
      EXPECT_TRUE(way == 3 ? world.attach(child, gun, {.orphan = orphan})
                           : world.attach(child, parent, {.orphan = orphan}));
      return child;
    };
    const Handle stops = childOf(Orphan::Stop), dies = childOf(Orphan::Kill), stays = childOf(Orphan::PlayOn);
    const Handle grandchild = world.play(effect);
    world.attach(grandchild, dies, {.orphan = Orphan::Kill});
    run(5);
    if (way == 0) world.kill(parent);
    if (way == 1) world.killGroup(1);
    for (world.stop(parent); way == 2 && world.isAlive(parent);) run(1);
    if (way == 3) objects.clear();
    if (way == 3) run(1);
    EXPECT_TRUE(world.isStopped(stops)) << way;
    EXPECT_FALSE(world.isAlive(dies) || world.isAlive(grandchild)) << way;
    EXPECT_TRUE(world.isAlive(stays) && !world.isStopped(stays) && !world.attachment(stays)) << way;
  }
}

TEST_F(Attach, ChildrenSleepWhileTheParentIsStillAndWakeWithIt) {
  objects[gun] = {.position = {0.1F, 0.2F, 500}, .rotation = {1, 2, 3, 4}};
  const Handle parent = world.play(effect), child = world.play(effect);
  world.attach(parent, gun);
  world.attach(child, parent, {.offset = {.position = {0.3F, 0, 0}}});
  DrawList list;
  for (int frame = 0; frame < 200; ++frame) {
    run(1);
    world.extract(Camera::perspective({}, 45, 1), list);
  }
  EXPECT_EQ(world.stats().sleeping, 2U);
  objects[gun] = {};
  run(40);
  world.extract(Camera::perspective({}, 45, 1), list, child);
  EXPECT_NEAR(static_cast<double>(list.sprites().size()), 300, 20);
}

TEST_F(Attach, SurvivesRollbacksAndReloadsWithTheUserData) {
  const Handle parent = world.play(effect), child = world.play(effect, {.userData = 77});
  world.attach(parent, gun);
  world.attach(child, parent, {.offset = {.position = {0, 1, 0}}, .orphan = Orphan::Kill});
  run(5);
  const std::vector<std::byte> saved = world.snapshot(), early = world.snapshot(child);
  objects[gun].position.x = 3;
  run(5);
  const std::uint64_t hash = world.hash(child);
  world.kill(parent);
  ASSERT_TRUE(world.restore(saved, {&effect, 1}));
  EXPECT_EQ(world.snapshot(), saved);
  run(5);
  EXPECT_EQ(world.hash(child), hash);

  ASSERT_TRUE(world.restore(child, early));
  run(1);
  EXPECT_EQ(world.transform(child)->position, (Vec3{3, 1, 0}));
  const Effect larger = effectOf(R"("scale": 2, )" + kTrail);
  EXPECT_EQ(*world.replace(effect, larger), 2U);
  objects[gun].position.x = 4;
  run(1);
  EXPECT_EQ(world.transform(child), (Transform{.position = {4, 1, 0}}));
  EXPECT_EQ(world.userData(child), 77U);
  EXPECT_EQ(world.effect(child), larger);
}

TEST_F(Attach, AParentThatASavedGameLeavesOutLeavesAnOrphan) {
  const Effect other =
      *loadEffectFromMemory(R"({"motes": 1, )" + emitters({rate(1) + R"("delay": 0)"}) + "}", "b.json");
  const Handle parent = world.play(other), child = world.play(effect);
  world.attach(child, parent);
  run(5);
  EXPECT_EQ(world.restoreWhatFits(world.snapshot(), {&effect, 1})->instances, 1U);
  EXPECT_TRUE(world.isStopped(child));
}

TEST_F(Attach, IsRefusedWithNoMemory) {
  Arena arena;
  World poor({.memory = &arena});
  const Handle parent = poor.play(effect, {.position = {1, 0, 0}}), child = poor.play(effect);
  for (arena.limit = arena.held; !poor.attach(child, parent); arena.limit += 16)
    ASSERT_TRUE(!poor.attachment(child) && poor.transform(child) == Transform{});
  poor.move(parent, {.position = {2, 0, 0}});
  EXPECT_EQ(poor.transform(child)->position.x, 2);
}

}  // namespace
}  // namespace motes::test
