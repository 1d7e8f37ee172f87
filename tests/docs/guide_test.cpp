// Runs the code of docs/integration.md.
#include <map>
#include <thread>

#include "guide.inc"
#include "support/playing.h"

namespace motes::test {
namespace {

TEST(Guide, AnExplosionPlaysAndFreesItself) {
  World world;
  std::string problem;
  ASSERT_TRUE(explode(world, {1, 0, 0}, problem)) << problem;
  setLimits(world, {0, 1, 5});
  // With no OpenGL behind it a renderer draws nothing. Pictures are tested in tests/gl.
  gl::Renderer renderer([](const char*) -> gl::Proc { return nullptr; });
  frame(world, renderer, Camera{}, 0.2);
  EXPECT_GT(world.particleCount(), 50U);
  frame(world, renderer, Camera{}, 9);
  frame(world, renderer, Camera{}, 9);
  EXPECT_EQ(world.stats().instances, 0U);
}

TEST(Guide, APhonePlaysWithALoaderThatReturnsVoidPointers) {
  PhoneEffects effects(+[](const char*) -> void* { return nullptr; });
  effects.play(*loadEffect("effects/explosion.json"), {});
  effects.frame(Camera{}, 0.2, true);
  EXPECT_GT(effects.world.particleCount(), 50U);
}

TEST(Guide, AnOwnRendererIsGivenEveryRecord) {
  struct Host {
    void draw(const Material&, std::span<const Sprite> records) { sprites += records.size(); }
    void draw(const Material&, std::span<const MeshInstance> records) { meshes += records.size(); }
    std::size_t sprites = 0, meshes = 0;
  } host;
  World world;
  DrawList list;
  world.play(*loadEffect("effects/campfire.json"));
  world.update(0.2);
  drawWith(host, world, Camera::perspective({}, 45, 1), list);
  EXPECT_GT(host.sprites, 0U);
  EXPECT_EQ(host.sprites, list.sprites().size());
  EXPECT_EQ(host.meshes, list.meshes().size());
}

TEST(Guide, AServerAgreesWithAClientAtAnotherRate) {
  const Effect spell = *loadEffect("effects/explosion.json");
  Server server;
  World client;
  const Handle there = server.cast(spell, {1, 0, 0}, 7), here = client.play(spell, {.position = {1, 0, 0}, .seed = 7});
  server.tick(0.5);
  for (int i = 0; i < 32; ++i) client.update(1.0 / 64);
  EXPECT_EQ(server.world.hash(there), client.hash(here));
  EXPECT_EQ(server.tick(60).back().type, Event::Type::Finished);
}

TEST(Guide, AMissileLeavesATrailThatEnds) {
  World world = hostedWorld(*std::pmr::new_delete_resource());
  const Effect effect = *loadEffect("effects/projectile-trail.json");
  ASSERT_TRUE(effect.findParameter("tint"));
  std::vector<Missile> missiles(100);
  for (Missile& missile : missiles) {
    missile.launch(world, effect, {}, {1, 0, 0});
    missile.fly(world, {5, 0, 0});
  }
  world.update(0.5);
  EXPECT_GT(world.bounds(missiles[0].trail)->max.x, 5);
  missiles[0].hit(world);
  EXPECT_TRUE(replay(world, {&effect, 1}, 5));
  EXPECT_FALSE(world.isAlive(missiles[0].trail));
  EXPECT_TRUE(world.isAlive(missiles[1].trail));
}

TEST(Guide, ASavedGameLoadsAfterAPatch) {
  const std::string sparks = burst(3) + R"("delay": 0)";
  Played played(emitters({sparks, sparks}));
  const Effect patched = effectOf(emitters({sparks}));
  World world;
  EXPECT_NE(loadGame(world, played.run(0.1).world.snapshot(), {&patched, 1}).find("\"b\" is gone"), std::string::npos);
  EXPECT_EQ(world.particleCount(), 3U);
}

TEST(Guide, TheFloorRaisesAnImpact) {
  World world = worldWithFloor();
  world.play(effectOf(emitters({burst(1) + R"("position": [0, 1, 0], "initial": {"velocity": [0, -4, 0]},
      "modules": [{"type": "collide", "shape": {"type": "world"}}], "events": [{"on": "collision", "signal": "impact"}])"})));
  world.update(0.5);
  EXPECT_FLOAT_EQ(loudestImpact(world), 4);
}

TEST(Guide, AShotIgnoresItsShooterAndHitsAnother) {
  const Effect bullet = effectOf(emitters({burst(1) + R"("initial": {"velocity": [0, -4, 0]},
      "modules": [{"type": "collide", "shape": {"type": "world"}, "layer": 1}], "events": [{"on": "collision", "signal": "impact"}])"}));
  for (const std::uint64_t shooter : {1, 2}) {
    World world({.rayCaster = [](auto rays, auto hits) { castAgainstShield(rays, hits, 1); }});
    world.play(bullet, {.position = {0, 1, 0}, .userData = shooter});
    world.update(0.5);
    EXPECT_FLOAT_EQ(loudestImpact(world), shooter == 1 ? 0 : 4);
  }
}

TEST(Guide, ATorchFollowsItsBearerWhileItIsTuned) {
  Bearers bearers;
  bearers.models[3] = glm::mat4(1);
  const Effect fire = *loadEffect("effects/projectile-trail.json");
  Tuning tuning({&fire, 1});
  gl::Renderer renderer([](const char*) -> gl::Proc { return nullptr; });
  const Handle torch = bearers.light(fire, 3);
  bearers.models[3][3].x = 5;
  EXPECT_EQ(tuning.beforeUpdate(bearers.world, renderer), "");
  bearers.world.update(0.1);
  EXPECT_EQ(bearers.world.transform(torch)->position, (Vec3{5, 1.5F, 0}));
  EXPECT_EQ(pauseAllOf(bearers.world, 3), 1);
  EXPECT_TRUE(bearers.world.isPaused(torch));
}

TEST(Guide, AnEffectLoadsAndReloadsFromAnArchive) {
  std::map<std::string, std::string> archive = {{"a.json", R"({"motes": 1, "name": "first"})"}};
  World world;
  Effect effect = *loadEffect("a.json", fromArchive(archive));
  archive["a.json"] = R"({"motes": 1, "name": "second"})";
  EXPECT_EQ(reload(world, effect, fromArchive(archive)), "");
  archive.clear();
  EXPECT_EQ(reload(world, effect, fromArchive(archive)), "a.json: error: not in the archive");
  EXPECT_EQ(effect.name(), "second");
}

TEST(Guide, BuoyancyLiftsWhatIsUnderWater) {
  const auto effect = loadWithBuoyancy(R"({"motes": 1, )" +
                                       emitters({burst(1) + R"("modules": [{"type": "buoyancy", "level": 9}])"}) + "}");
  ASSERT_TRUE(effect);
  EXPECT_NEAR(Played(*effect).run(0.5).only().velocity.y, 10, 1e-3);
}

}  // namespace
}  // namespace motes::test
