// Snapshots of effects that have changed since, and handles across a rollback.
#include "support/playing.h"

namespace motes::test {
namespace {

Effect effectAt(const std::string& path, const std::string& keys) {
  const Result<Effect> effect = loadEffectFromMemory(R"({"motes": 1, )" + keys + "}", path);
  if (!effect) throw std::runtime_error(effect.error().message());
  return *effect;
}

std::string sparks(const std::string& initial = "", const std::string& more = R"("delay": 0)") {
  return emitters({rate(30) + R"("initial": {"lifetime": 9, "speed": 2, "spread": 90)" + initial + "}, " + more});
}

std::vector<Vec3> positionsOf(Played& played) {
  std::vector<Vec3> positions;
  for (const Particle& particle : played.particles()) positions.push_back(particle.position);
  return positions;
}

TEST(SavedGame, OutlivesAnyChangeOfAppearance) {
  Played before(sparks());
  const std::vector<std::byte> saved = before.run(1).world.snapshot(before.handle);
  before.run(1);
  for (
      const std::string& keys :
      {sparks("", R"("renderers": [{"type": "sprite", "tint": "#00ff00", "texture": "builtin:smoke"}])"),
       sparks("", R"("renderers": [{"type": "ribbon"}, {"type": "trail"}])"),
       sparks("", R"("modules": [{"type": "size", "value": {"curve": [[0, 1], [1, 0]]}}], "backend": "gpu")"),
       sparks(R"(, "color": "#ff0000", "size": {"min": 1, "max": 2})"),
       R"("blending": "gamma", "parameters": {"tint": {"type": "color"}}, "values": {"dim": {"expr": "tint * 0.5"}}, )" +
           sparks(R"(, "color": {"ref": "dim"})")}) {
    Played after(keys);
    ASSERT_TRUE(after.world.restore(after.handle, saved)) << keys;
    EXPECT_EQ(positionsOf(after.run(1)), positionsOf(before)) << keys;
  }
}

TEST(SavedGame, IsRefusedWhenWhatMovesTheParticlesHasChanged) {
  const auto pushedBy = [](const std::string& size, const std::string& gain) {
    return R"("values": {"gain": )" + gain + R"(, "push": {"expr": "gain * size"}}, )" +
           sparks(R"(, "size": )" + size, R"("modules": [{"type": "force", "acceleration": {"ref": "push"}}])");
  };
  Played before(pushedBy("1", "1"));
  const std::vector<std::byte> saved = before.run(1).world.snapshot(before.handle);
  for (const std::string& keys : {pushedBy("2", "1"), pushedBy("1", "2")}) {
    Played after(keys);
    EXPECT_FALSE(after.world.restore(after.handle, saved)) << keys;
    const Result<Restored> restored = after.world.restoreWhatFits(after.handle, saved);
    ASSERT_TRUE(restored);
    EXPECT_EQ(restored->losses.size(), 1U);
    EXPECT_EQ(positionsOf(after), positionsOf(before));
  }
}

TEST(SavedGame, CountsAModuleThatStoresALookOnlyIfMotionDependsOnIt) {
  const auto restores = [](const std::string& saved, const std::string& patched) {
    Played before(saved), after(patched);
    if (!after.world.restore(after.handle, before.run(0.5).world.snapshot(before.handle))) return false;
    EXPECT_EQ(positionsOf(after.run(0.5)), positionsOf(before.run(0.5))) << patched;
    return true;
  };
  const auto set = [](const std::string& attribute, const std::string& value) {
    return R"({"type": "set", "attribute": ")" + attribute + R"(", "value": )" + value + "}";
  };
  const auto with = [](const std::string& modules) { return sparks("", R"("modules": [)" + modules + "]"); };
  const std::string slow = R"({"type": "spin", "speed": 10})", fast = R"({"type": "spin", "speed": 20})";
  const std::string red = set("color", R"("#ff0000")"), green = set("color", R"("#00ff00")");
  EXPECT_TRUE(restores(with(slow), with(fast)));
  EXPECT_TRUE(restores(with(red), with(green)));
  EXPECT_TRUE(restores(with(""), with(red + ", " + fast)));
  EXPECT_TRUE(restores(with(red + ", " + fast), with("")));

  const std::string pushed = R"(, {"type": "force", "acceleration": {"expr": "size"}})";
  const std::string sized = ", " + set("size", R"({"expr": "rotation"})");
  EXPECT_TRUE(restores(with(slow + sized), with(fast + sized)));
  EXPECT_FALSE(restores(with(slow + sized + pushed), with(fast + sized + pushed)));
  // The second module of a type has other random numbers than the first.
  const std::string shaken = set("velocity", R"({"min": -1, "max": 1})");
  EXPECT_FALSE(restores(with(shaken), with(red + ", " + shaken)));

  const auto handingOn = [&](const std::string& size) {
    return emitters({rate(30) + R"("modules": [)" + set("size", size) +
                         R"(], "events": [{"on": "death", "emitter": "b", "inheritSize": true}])",
                     R"("modules": [{"type": "gravity"})" + pushed + "]"});
  };
  EXPECT_FALSE(restores(handingOn("1"), handingOn("2")));
}

TEST(SavedGame, RestoresWhatFitsAndNamesTheRest) {
  const std::string kept = burst(4) + R"("initial": {"lifetime": 9})";
  const Effect gone = effectAt("fx/gone.json", R"("name": "Gone", )" + sparks()),
               same = effectAt("fx/same.json", kFireworks);
  const Effect old =
      effectAt("fx/spell.json", R"("parameters": {"power": {"type": "float"}}, )" + emitters({kept, kept}));
  World before, after;
  const std::array handles{before.play(gone), before.play(old), before.play(same)};
  before.update(1);
  const std::array patched{same, effectAt("fx/spell.json", emitters({kept + R"(, "capacity": 3)"}))};
  EXPECT_FALSE(after.restore(before.snapshot(), patched));

  const Result<Restored> restored = after.restoreWhatFits(before.snapshot(), patched);
  ASSERT_TRUE(restored) << restored.error().message();
  EXPECT_EQ(restored->instances, 2U);
  EXPECT_FALSE(after.isAlive(handles[0]));
  EXPECT_EQ(after.stats(handles[1], 0).alive, 3U);
  EXPECT_EQ(after.hash(handles[2]), before.hash(handles[2]));
  const std::string told = Error{restored->losses}.message();
  for (const char* part : {"fx/gone.json", "\"Gone\"", "parameter \"power\"", "emitter \"b\"", "smaller capacity"})
    EXPECT_NE(told.find(part), std::string::npos) << part << " in " << told;
  EXPECT_TRUE(after.play(same));
  EXPECT_EQ(after.stats().instances, 3U);
}

TEST(SavedGame, TellsIdenticalFilesApartByTheirFoldersEvenAfterAMove) {
  const std::string keys = sparks("", R"("renderers": [{"type": "sprite", "texture": "spark.png"}])");
  World before, after;
  before.play(effectAt("/old/ice/spell.json", keys));
  before.update(1);
  const std::array effects{effectAt("/new/fire/spell.json", keys), effectAt("/new/ice/spell.json", keys)};
  ASSERT_TRUE(after.restore(before.snapshot(), effects));
  DrawList list;
  after.extract(Camera::perspective({}, 45, 1), list);
  EXPECT_EQ(list.materials()[0]->texture, "/new/ice/spark.png");
}

TEST(SavedGame, DoesNotTakeALookalikeForAFileThatHasChanged) {
  World before, after;
  before.play(effectAt("fire.json", sparks(R"(, "color": "#ff0000")")));
  const std::array effects{effectAt("ice.json", sparks(R"(, "color": "#0000ff")")),
                           effectAt("fire.json", sparks(R"(, "mass": 2)"))};
  EXPECT_FALSE(after.restore(before.snapshot(), effects));
}

/// The file holds two of three plays of the fireworks, at 0.71 s and with a spawn by hand that is still due.
void expectWorldToPlayOn(const std::string& file, const Effect& effect, std::array<Handle, 2> handles) {
  const Result<std::string> bytes = readFile("tests/runtime/golden/" + file, 1U << 20U);
  World world;
  ASSERT_TRUE(bytes && world.restore(std::as_bytes(std::span(*bytes)), {&effect, 1}));
  world.update(1);
  EXPECT_EQ(world.hash(handles[0]), 0x9c26888fa9e37b12U);
  EXPECT_EQ(world.hash(handles[1]), 0xfb30768723054b59U);
  EXPECT_DOUBLE_EQ(world.time(handles[1]), 0.855);
}

TEST(SavedGame, OfVersion1PlaysOn) {
  expectWorldToPlayOn("world-v1.snapshot", *loadEffect("tests/runtime/golden/fireworks.json"), {{{1, 1}, {2, 1}}});
}

TEST(SavedGame, OfVersion2PlaysOnWithAnotherAppearance) {
  std::string text = *readFile("tests/runtime/golden/fireworks.json", 1U << 20U);
  text.insert(text.find('{') + 1, R"("blending": "gamma", )");
  expectWorldToPlayOn("world-v2.snapshot", *loadEffectFromMemory(text, "fireworks.json"), {{{1, 1}, {2, 1}}});
}

TEST(Rollback, AHandleFromTheAbandonedFutureNamesOnlyTheSamePlay) {
  const std::array effects{effectOf(sparks()), effectOf(kFireworks)};
  World world;
  const std::vector<std::byte> saved = world.snapshot();
  const Handle future = world.play(effects[0], {.position = {1, 0, 0}});
  const auto playInstead = [&](const Effect& effect, const PlayOptions& options) {
    EXPECT_TRUE(world.restore(saved, effects));
    EXPECT_EQ(world.play(effect, options).index, future.index);
    return world.isAlive(future);
  };
  EXPECT_FALSE(playInstead(effects[1], {.position = {1, 0, 0}}));
  EXPECT_FALSE(playInstead(effects[0], {.position = {2, 0, 0}}));
  EXPECT_FALSE(playInstead(effects[0], {.position = {1, 0, 0}, .seed = 5}));
  EXPECT_FALSE(playInstead(effects[0], {.position = {1, 0, 0}, .rotation = {0, 1, 0, 0}}));
  EXPECT_FALSE(playInstead(effects[0], {.position = {1, 0, 0}, .scale = {2, 2, 2}}));
  EXPECT_FALSE(playInstead(effects[0], {.position = {1, 0, 0}, .priority = 1}));
  EXPECT_TRUE(playInstead(effects[0], {.position = {1, 0, 0}}));
}

}  // namespace
}  // namespace motes::test
