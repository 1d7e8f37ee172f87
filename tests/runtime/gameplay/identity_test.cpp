// Knowing what is whose: rays, events, read-backs, groups, and effects and handles as values.
#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>
#include <set>
#include <unordered_set>

#include "motes/assets.h"
#include "motes/glm.h"
#include "motes/screen.h"
#include "motes/triangles.h"
#include "support/linked.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using testing::ElementsAre;

const std::string kEndless = emitters({rate(60) + R"("initial": {"lifetime": 0.5})"});

TEST(Rays, SayWhoseTheyAreAndTheirLayer) {
  const auto falling = [](const std::string& collide) {
    return burst(1) + R"("position": [0, 1, 0], "initial": {"velocity": [0, -4, 0]},
        "modules": [{"type": "collide", "shape": {"type": "world"}, "kill": true)" +
           collide + "}]";
  };
  const Effect effect =
      effectOf(emitters({falling(""), falling(R"(, "layer": 5)"), falling(R"(, "layer": 31, "radius": 0.1)")}));
  std::set<std::tuple<Handle, std::uint64_t, int>> seen;
  World world({.rayCaster = [&](std::span<const Ray> rays, std::span<RayHit> hits) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      seen.emplace(rays[i].instance, rays[i].userData, rays[i].layer);
      const float from = rays[i].from.y, to = rays[i].to.y;
      if (rays[i].userData != 7 && from >= 0 && to < 0) hits[i] = {from / (from - to), {0, 1, 0}};
    }
  }});
  const Handle own = world.play(effect, {.scale = {2, 2, 2}, .userData = 7}),
               other = world.play(effect, {.userData = 8});
  for (int frame = 0; frame < 30; ++frame) world.update(1 / 60.0);
  EXPECT_EQ(seen,
            (decltype(seen){{own, 7, 0}, {own, 7, 5}, {own, 7, 31}, {other, 8, 0}, {other, 8, 5}, {other, 8, 31}}));
  EXPECT_TRUE(world.isAlive(own));
  EXPECT_FALSE(world.isAlive(other));
  EXPECT_FALSE(tryEffect(emitters({falling(R"(, "layer": 32)")})));
}

TEST(Events, NameTheirEmitterAndParticleThroughLinksAndRuns) {
  const std::string popping =
      burst(3) + R"("initial": {"lifetime": 0.5}, "events": [{"on": "death", "signal": "pop"}])";
  const Effect effect =
      effectOf(emitters({burst(1) + R"("events": [{"on": "birth", "play": "c"}])",
                         burst(1) + R"("events": [{"on": "birth", "play": "c", "attach": true}])", popping}) +
                   R"(, "links": [{"name": "in", "file": "in.json"}])",
               withFiles({{"in.json", emitters({popping})}}));
  Played played(effect, {}, {.userData = 42});
  played.run(0.2);
  std::multiset<std::tuple<int, std::string, std::uint64_t>> want, got;
  for (const std::string name : {"c", "in/a"}) {
    const int emitter = *effect.findEmitter(name);
    for (const Particle& particle : played.particles(emitter)) want.emplace(emitter, name, particle.id);
  }
  ASSERT_EQ(want.size(), 9U);
  for (const Event& event : played.run(1).events) {
    EXPECT_EQ(event.userData, 42U);
    EXPECT_EQ(event.grid, -1);
    if (event.type == Event::Type::Signal) got.emplace(event.emitter, event.source, event.particle);
  }
  EXPECT_EQ(got, want);
  EXPECT_EQ(played.events.back().emitter, -1);
}

TEST(Events, BringTheUserDataOfAnInstanceThatIsGone) {
  World world;
  world.setBudget({.particles = 10});
  world.play(effectOf(emitters({burst(50) + R"("initial": {"lifetime": 9})"})), {.userData = 1});
  world.setUserData(world.play(effectOf(emitters({burst(1) + R"("initial": {"lifetime": 0.05})"}))), 2);
  world.update(0.1);
  EXPECT_THAT(world.events(), ElementsAre(testing::Field(&Event::userData, 1), testing::Field(&Event::userData, 2)));
  EXPECT_EQ(world.stats().instances, 0U);
}

TEST(ReadBack, ATransformIsAsGivenInEveryKindOfWorld) {
  const Effect effect = effectOf(R"("scale": 4, )" + kEndless);
  const Transform given{{1, 2, 3}, {0.5F, -0.5F, 0.5F, 0.5F}, {2, -3, 5}};
  for (const WorldOptions& options : {WorldOptions{}, WorldOptions{.up = UpAxis::Z}, screenWorld(48)}) {
    World world(options);
    const Handle handle = world.play(effect);
    world.move(handle, given);
    EXPECT_EQ(world.transform(handle), given);
    world.shiftOrigin({10, 20, 30});
    EXPECT_EQ(world.transform(handle), (Transform{{11, 22, 33}, given.rotation, given.scale}));
  }
}

TEST(ReadBack, ParametersOfEveryType) {
  const Effect effect = effectOf(R"("parameters": {"power": {"type": "float", "default": 2, "max": 5},
      "push": {"type": "vec3"}, "aim": {"type": "point"}, "ramp": {"type": "gradient"},
      "skin": {"type": "texture", "default": "builtin:dot"}}, )" +
                                 kEndless);
  World world({.up = UpAxis::Z});
  const Handle handle = world.play(effect);
  EXPECT_EQ(world.parameter(handle, "power")->values[0], 2);
  EXPECT_EQ(world.parameter(handle, "skin")->texture, "builtin:dot");
  world.setParameter(handle, "power", 9.F);
  world.setParameter(handle, "push", Vec3{1, 2, 3});
  world.setParameter(handle, "aim", Vec3{1, 2, 3});
  world.setParameter(handle, "ramp", Gradient{{{0, {1, 0, 0}}, {0.5F, {0, 1, 0}}}});
  world.setParameter(handle, "skin", TexturePath{"a.png"});
  world.shiftOrigin({0, 10, 0});
  EXPECT_EQ(world.parameter(handle, *effect.findParameter("power"))->values[0], 5);
  EXPECT_THAT(world.parameter(handle, "push")->values, ElementsAre(1, 2, 3, 0));
  EXPECT_THAT(world.parameter(handle, "aim")->values, ElementsAre(1, 12, 3, 0));
  ASSERT_EQ(world.parameter(handle, "ramp")->gradient.keys.size(), 2U);
  EXPECT_EQ(world.parameter(handle, "ramp")->gradient.keys[1].color, (Color{0, 1, 0}));
  EXPECT_EQ(world.parameter(handle, "skin")->texture, "a.png");
  for (const ParameterInfo& info : effect.parameters())
    EXPECT_TRUE(world.setParameter(handle, info.name, *world.parameter(handle, info.name))) << info.name;
  EXPECT_FALSE(world.parameter(handle, "nothing") || world.parameter(handle, ParameterId{5}));
}

TEST(ReadBack, LetsASleeperSleepAndGivesNothingForAStaleHandle) {
  const Effect effect = effectOf(kEndless);
  World world;
  const Handle handle = world.play(effect, {.position = {0, 0, 500}, .timeScale = 2, .group = 3, .userData = 9});
  DrawList list;
  for (int frame = 0; frame < 200; ++frame) {
    world.update(1 / 60.0);
    world.extract(Camera::perspective({}, 45, 1), list);
  }
  world.setPaused(handle, true);
  const auto state = [&] {
    return std::tuple(world.effect(handle), world.isPaused(handle), world.isStopped(handle), world.timeScale(handle),
                      world.group(handle).value_or(0), world.userData(handle), world.transform(handle).has_value());
  };
  EXPECT_TRUE(state() == std::tuple(effect, true, false, 2, 3, 9U, true));
  world.move(handle, *world.transform(handle));
  EXPECT_EQ(world.stats().sleeping, 1U);
  EXPECT_EQ(world.stopGroup(3), 1U);
  EXPECT_TRUE(world.isStopped(handle));
  EXPECT_NEAR(static_cast<double>(world.particleCount()), 30, 1);
  world.kill(handle);
  EXPECT_TRUE(state() == std::tuple(Effect(), false, false, 0, 0, 0U, false));
}

TEST(Groups, AreListedOldestFirstAndStopOrDieTogether) {
  const Effect effect = effectOf(kEndless);
  World world;
  const Handle gone = world.play(effect), a = world.play(effect, {.group = 1}), b = world.play(effect, {.group = 2});
  world.kill(gone);
  const Handle c = world.play(effect, {.group = 1});
  const auto listed = [&](std::optional<std::uint8_t> group) {
    std::vector<Handle> handles(9);
    EXPECT_TRUE(world.listInstances(handles, group));
    return handles;
  };
  EXPECT_THAT(listed({}), ElementsAre(a, b, c));
  EXPECT_THAT(listed(1), ElementsAre(a, c));
  world.update(0.2);
  EXPECT_EQ(world.stopGroup(1), 2U);
  world.update(0.1);
  EXPECT_THAT(listed({}), ElementsAre(a, b, c));
  world.update(1);
  EXPECT_THAT(listed({}), ElementsAre(b));
  EXPECT_EQ(world.killGroup(1), 0U);
  EXPECT_EQ(world.killGroup(2), 1U);
  EXPECT_THAT(listed({}), ElementsAre());
}

TEST(Values, AnEmptyEffectIsRefusedOrHarmlessEverywhere) {
  const Effect empty, effect = effectOf(kEndless);
  EXPECT_TRUE(!empty && effect && empty == Effect() && effect == Effect(effect) && effect != effectOf(kEndless));
  EXPECT_TRUE(empty.name().empty() && empty.parameters().empty() && !empty.findEmitter("a"));
  EXPECT_TRUE(checkAssets(empty).empty() && listAssets(empty).empty() && lossesAsTriangles(empty).empty());
  TriangleBuilder().prepare(empty);
  World world;
  const Handle handle = world.play(effect);
  EXPECT_FALSE(world.play(empty) || world.reload(empty, {}) || world.replace(effect, empty));
  EXPECT_FALSE(world.restore(world.snapshot(), std::array{empty}));
  EXPECT_TRUE(world.restore(world.snapshot(), std::array{empty, effect}));
  EXPECT_EQ((std::unordered_set{empty, effect, world.effect(handle)}.size()), 2U);
  EXPECT_EQ((std::unordered_set{handle, Handle{}, Handle(handle), world.play(effect)}.size()), 3U);
}

TEST(Values, ConvertFromAndToGlm) {
  const glm::quat turn = glm::angleAxis(1.F, glm::normalize(glm::vec3(1, 2, 3)));
  EXPECT_EQ(fromGlm(turn), (Quat{turn.x, turn.y, turn.z, turn.w}));
  EXPECT_EQ(toGlm(fromGlm(turn)), turn);
  EXPECT_EQ(fromGlm(glm::vec4(1, 2, 3, 4)), (Color{1, 2, 3, 4}));
  for (const glm::vec3 scale : {glm::vec3(2, 3, 4), glm::vec3(2, -3, 4), glm::vec3(2, 0, 4), glm::vec3(0)}) {
    const glm::mat4 model = glm::scale(glm::translate(glm::mat4(1), {5, 6, 7}) * glm::mat4_cast(turn), scale);
    EXPECT_EQ(fromGlm(model)[13], 6);
    EXPECT_THAT(fromGlm(toGlm(transformFromGlm(model))), testing::Pointwise(testing::FloatNear(1e-5F), fromGlm(model)));
  }
}

}  // namespace
}  // namespace motes::test
