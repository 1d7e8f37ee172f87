// A collider with `useWorld`: the game's world, or else its own shape.
#include "base/internal.h"
#include "device/placement.h"
#include "effect/compiled_effect.h"
#include "support/playing.h"

namespace motes::test {
namespace {

constexpr float kCellar = -3;

void castAtCellarFloor(std::span<const Ray> rays, std::span<RayHit> hits) {
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const float from = rays[i].from.y - kCellar, to = rays[i].to.y - kCellar;
    if (from >= 0 && to < 0) hits[i] = {from / (from - to), {0, 1, 0}};
  }
}

std::string falling(const std::string& spawner, const std::string& collider) {
  return emitters({spawner + R"("position": [0, 1, 0], "initial": {"lifetime": 3, "speed": 1, "spread": 90},
      "modules": [{"type": "gravity"})" +
                   (collider.empty() ? "" : R"(, {"type": "collide", )" + collider + "}") + "]"});
}
const std::string kWorldOrGround = R"("bounce": 0, "useWorld": true)";
const std::string kWorldOrNothing = R"("shape": {"type": "none"}, )" + kWorldOrGround;

TEST(UseWorld, MeetsTheWorldInPlaceOfItsShape) {
  for (const std::string& collider : {kWorldOrGround, kWorldOrNothing}) {
    Played played(effectOf(falling(burst(1), collider)), {.rayCaster = castAtCellarFloor});
    EXPECT_NEAR(played.run(2).only().position.y, kCellar, 0.002);
  }
}

TEST(UseWorld, OneEffectServesWorldsOfBothKinds) {
  const Effect effect = effectOf(falling(burst(1), kWorldOrGround + R"(, "radius": 0.25)"));
  Played with(effect, {.rayCaster = castAtCellarFloor}), without(effect);
  EXPECT_NEAR(with.run(2).only().position.y, kCellar + 0.25, 0.002);
  EXPECT_NEAR(without.run(2).only().position.y, 0.25, 1e-4);
  EXPECT_EQ(with.world.effect(with.handle), effect);
}

TEST(UseWorld, WithNoRayCasterIsJustItsShape) {
  for (const auto& [collider, plain] :
       {std::pair<std::string, std::string>{kWorldOrGround, R"("bounce": 0)"}, {kWorldOrNothing, ""}}) {
    Played played(falling(rate(50), collider)), expected(falling(rate(50), plain));
    const CompiledEffect& compiled = *Internal::compiled(played.effect);
    EXPECT_EQ(compiled.emitters[0].update.body.size(),
              Internal::compiled(expected.effect)->emitters[0].update.body.size());
    EXPECT_FALSE(casts(compiled.emitters[0].update.source, CastTarget::GameWorld)) << "which would keep it off the GPU";
    EXPECT_EQ(played.run(2).hash(), expected.run(2).hash());

    World world;
    world.play(played.effect);
    world.update(3600);
    EXPECT_TRUE(world.events().empty()) << "it jumps, and drops no time";
    DrawList list;
    for (int frame = 0; frame < 60; ++frame) {
      world.update(1.0 / 60);
      world.extract(Camera::perspective({.eye = {0, 0, -5000}, .target = {0, 0, -6000}}, 45, 1), list);
    }
    EXPECT_EQ(world.stats().sleeping, 1U);
  }
}

TEST(UseWorld, HoldsThroughSnapshotsAndReloads) {
  const std::string text = R"({"motes": 1, )" + falling(burst(1), kWorldOrGround) + "}";
  const LoadOptions options{.files = [&](const std::string&, std::size_t) { return Result<std::string>(text); }};
  const Effect effect = *loadEffect("falling.json", options);
  Played played(effect, {.rayCaster = castAtCellarFloor}), without(effect);
  const std::vector<std::byte> ofWorld = played.run(0.1).world.snapshot(), ofOne = played.world.snapshot(played.handle);
  const std::uint64_t landed = played.run(2).hash();

  ASSERT_TRUE(played.world.restore(ofWorld, {&effect, 1}));
  EXPECT_EQ(played.run(2).hash(), landed);
  ASSERT_TRUE(played.world.restore(played.handle, ofOne));
  ASSERT_TRUE(played.world.reload(effect, options));
  EXPECT_EQ(played.run(2).hash(), landed);

  ASSERT_TRUE(without.world.restore(without.handle, ofOne));
  EXPECT_NEAR(without.run(2).only().position.y, 0, 1e-4);
}

}  // namespace
}  // namespace motes::test
