// Reloading carries live state over by name.
#include "support/playing.h"

namespace motes::test {
namespace {

/// An instance of a file that can be edited.
struct Edited {
  explicit Edited(const std::string& keys, const PlayOptions& playOptions = {})
      : text(keys), played(*loadEffect("memory.json", options), {}, playOptions) {}

  bool reload(const std::string& keys) {
    text = keys;
    const Result<Effect> effect = played.world.reload(played.effect, options);
    if (effect) played.effect = *effect;
    return static_cast<bool>(effect);
  }

  std::string text;
  LoadOptions options{.files = [this](const std::string&, std::size_t) {
    return Result<std::string>(R"({"motes": 1, )" + text + "}");
  }};
  Played played;
};

std::string withParameter(const std::string& defaultValue, const std::string& size = "p") {
  return R"("parameters": {"p": {"type": "float", "default": )" + defaultValue + "}}, " +
         emitters({rate(10) + R"("initial": {"lifetime": 9, "size": {"expr": ")" + size + "\"}}"});
}

TEST(Reload, AnUnchangedFileChangesNothing) {
  const std::string keys = emitters({R"("spawners": [{"type": "distance", "spacing": 0.1}, {"type": "rate", "rate": 7}],
      "initial": {"lifetime": 9, "speed": 1, "spread": 90}, "renderers": [{"type": "trail"}])"});
  Edited edited(keys);
  Played& played = edited.played;
  played.world.spawn(played.handle, 0, 100);
  played.run(1.01, 50, Vec3{3, 0, 0}).world.spawn(played.handle, 0, 5);
  const std::vector<std::byte> before = played.world.snapshot();
  ASSERT_TRUE(edited.reload(keys));
  EXPECT_EQ(played.world.snapshot(), before);
  EXPECT_EQ(played.run(0.01).alive(), 100U + 30 + 7 + 5);
}

TEST(Reload, ABadFileLeavesTheOldEffectAndAGoodOneGivesTheNextBirths) {
  Edited edited(withParameter("1"));
  Played& played = edited.played;
  played.world.setParameter(played.handle, "p", 3);
  const std::uint64_t before = played.run(1).hash();
  EXPECT_FALSE(edited.reload(withParameter("1", "p +")));
  EXPECT_EQ(played.hash(), before);
  ASSERT_TRUE(edited.reload(withParameter("1", "p * 2")));
  const std::vector<Particle> particles = played.run(1).particles();
  ASSERT_EQ(particles.size(), 20U);
  EXPECT_EQ(particles[9].size, 3);
  EXPECT_EQ(particles[10].size, 6);
}

TEST(Reload, AParameterFollowsTheNewDefaultOnlyIfTheGameNeverSetIt) {
  for (const bool isSet : {false, true}) {
    Edited edited(withParameter("1"));
    if (isSet) edited.played.world.setParameter(edited.played.handle, "p", 1);
    ASSERT_TRUE(edited.reload(withParameter("5")));
    EXPECT_EQ(edited.played.run(0.1).only().size, isSet ? 1 : 5);
  }
}

TEST(Reload, EmittersAreFoundByNameOrByIdInAnyOrder) {
  const auto emitter = [](const std::string& names, int count) {
    return "{" + names + ", " + burst(count) + R"("initial": {"lifetime": 9}})";
  };
  Edited edited(R"("emitters": [)" + emitter(R"("name": "a")", 1) + ", " + emitter(R"("name": "b")", 2) + ", " +
                emitter(R"("name": "c")", 3) + "]");
  Played& played = edited.played;
  played.run(1).world.spawn(played.handle, 1, 10);
  ASSERT_TRUE(edited.reload(R"("emitters": [)" + emitter(R"("name": "renamed", "id": "b")", 2) + ", " +
                            emitter(R"("name": "a")", 1) + ", " + emitter(R"("name": "new")", 4) + "]"));
  played.run(0.1);
  EXPECT_EQ(std::tuple(played.alive(0), played.alive(1), played.alive(2)), std::tuple(12U, 1U, 4U));
  EXPECT_NEAR(played.only(1).age, 1.1, 1e-5);
}

TEST(Reload, ALastingBurstFollowsItsCount) {
  const auto logs = [](int count) { return emitters({burst(count) + R"("initial": {"lifetime": 99})"}); };
  Edited edited(logs(3));
  edited.played.run(1);
  for (const int count : {7, 2}) {
    ASSERT_TRUE(edited.reload(logs(count)));
    EXPECT_TRUE(std::ranges::equal(edited.played.run(0.1).particles(), Played(logs(count)).run(0).particles(), {},
                                   &Particle::id, &Particle::id));
  }
  EXPECT_NEAR(edited.played.particles()[0].age, 1.2, 1e-5);
}

TEST(Reload, ANewAttributeIsAsIfTheParticlesWereBornWithIt) {
  const std::string plain = rate(30) + R"("initial": {"lifetime": 9})";
  const std::string keys =
      emitters({plain + R"json(, "attributes": {"heat": {"type": "float", "initial": {"min": 1, "max": 2}}},
      "modules": [{"type": "size", "value": {"expr": "heat + index"}}])json"});
  Edited edited(emitters({plain}));
  edited.played.run(1);
  ASSERT_TRUE(edited.reload(keys));
  EXPECT_EQ(edited.played.run(0.5).hash(), Played(keys).run(1.5).hash());
}

TEST(Reload, AnotherStepRateOrSpaceKeepsAgesAndPositions) {
  const std::string emitter = burst(1) + R"("delay": 0.013, "initial": {"lifetime": 9, "velocity": [1, 0, 0]})";
  Edited edited(emitters({emitter}), {.position = {5, 0, 0}, .rotation = {0, 0, 1, 1}, .scale = {2, 2, 2}});
  edited.played.run(1);
  for (const std::string& keys :
       {R"("stepRate": 25, )" + emitters({emitter + R"(, "space": "local")"}), emitters({emitter})}) {
    ASSERT_TRUE(edited.reload(keys));
    const Particle particle = edited.played.run(1).only();
    const auto age = static_cast<float>(edited.played.world.time(edited.played.handle) - 0.013);
    EXPECT_NEAR(particle.age, age, 1e-5);
    EXPECT_TRUE(near(particle.position, {5, 2 * age, 0}, 1e-3));
  }
}

TEST(Reload, PaintedCellsKeepTheirMaterialsInAGridOfAnotherSize) {
  const auto grid = [](const std::string& size, const std::string& materials) {
    return R"("grids": [{"name": "g", "size": )" + size + R"(, "materials": [)" + materials + "]}]";
  };
  const std::string wood = R"({"name": "wood", "motion": "static"})",
                    glass = R"({"name": "glass", "motion": "static"})";
  if (!tryEffect(grid("[8, 8, 1]", wood))) GTEST_SKIP() << "this build has no grids";
  Edited edited(grid("[8, 8, 1]", wood));
  Played& played = edited.played;
  const auto material = [&](const char* name) { return played.effect.grids()[0].findMaterial(name).value(); };
  played.world.paint(played.handle, 0, material("wood"), {.from = {1, 5, 0}, .to = {1, 5, 0}});
  played.run(0.1);
  ASSERT_TRUE(edited.reload(grid("[12, 9, 1]", glass + ", " + wood)));
  EXPECT_EQ(played.run(0.1).world.cell(played.handle, 0, {3, 5, 0}), material("wood"));
}

}  // namespace
}  // namespace motes::test
