// Height fields and distance fields as solids.
#include "runtime/assets/fixtures.h"
#include "support/playing.h"

namespace motes::test {
namespace {

/// One particle or more, under gravity unless `modules` is given.
std::string meeting(const std::string& solid, const std::string& initial, const std::string& collide = R"("bounce": 0)",
                    int count = 1, const std::string& modules = R"({"type": "gravity"}, )") {
  return emitters({burst(count) + R"("initial": {"lifetime": 20, )" + initial + R"(}, "modules": [)" + modules +
                   R"({"type": "collide", "shape": {"type": )" + solid + "}, " + collide + R"(}],
                   "events": [{"on": "collision", "signal": "hit"}])"});
}

const std::string kGround = R"("heightField")", kSolid = R"("distanceField", "cells": 4)";

/// 20 m a side, round the origin.
struct Ground {
  template <class Height>
  explicit Ground(Height height) {
    for (int z = -20; z <= 20; ++z) {
      for (int x = -20; x <= 20; ++x) heights.push_back(height(static_cast<float>(x) / 2, static_cast<float>(z) / 2));
    }
  }
  [[nodiscard]] HeightField field(Vec3 corner = {-10, 0, -10}) const {
    return {heights, 41, 41, {0.5F, 0.5F}, {corner}};
  }

  std::vector<float> heights;
};

/// 4 m a side, round the origin.
struct Volume {
  template <class Distance>
  explicit Volume(Distance measure) {
    const auto at = [](int sample) { return static_cast<float>(sample % 33) / 8 - 2; };
    for (int i = 0; i < 33 * 33 * 33; ++i)
      distances.push_back(static_cast<float>(measure(Vec3{at(i), at(i / 33), at(i / (33 * 33))})));
  }
  [[nodiscard]] DistanceField field(SuppliedSpace space = SuppliedSpace::World) const {
    return {distances, 33, 33, 33, 0.125F, {.position = {-2, -2, -2}}, space};
  }

  std::vector<float> distances;
};

TEST(HeightField, AParticleBouncesComesToRestAndThenRaisesNoCollision) {
  for (const UpAxis up : {UpAxis::Y, UpAxis::Z}) {
    const bool isZUp = up == UpAxis::Z;
    Played played(effectOf(meeting(kGround, R"("offset": [1, 3, 0])", R"("bounce": 0.5, "friction": 0.8)")), {.up = up},
                  {.position = isZUp ? Vec3{0, 4, 0} : Vec3{0, 0, 4}});
    const Ground ramp([](float, float row) { return row / 4; });
    ASSERT_TRUE(played.world.setHeightField(played.handle, "ground",
                                            ramp.field(isZUp ? Vec3{-10, -10, 0} : Vec3{-10, 0, -10})));
    played.world.shiftOrigin({64, 0, 0});
    EXPECT_GT(played.run(3).events.size(), 2U);
    EXPECT_TRUE(near(played.events[0].position, isZUp ? Vec3{65, 4, 1} : Vec3{65, 1, 4}, 2e-3));
    played.events.clear();
    const Particle resting = played.only();
    EXPECT_TRUE(near(played.run(1).only().position, resting.position, 1e-3));
    EXPECT_TRUE(near(played.only().velocity, {}, 1e-3));
    EXPECT_TRUE(played.events.empty());
  }
}

TEST(HeightField, ABallRestsOnItsRadius) {
  Played played(meeting(kGround, R"("offset": [1, 3, 0])", R"("bounce": 0, "radius": 0.4)"));
  ASSERT_TRUE(played.world.setHeightField(played.handle, "ground", Ground([](float, float) { return 1.F; }).field()));
  EXPECT_TRUE(near(played.run(2).only().position, {1, 1.4F, 0}, 5e-3));
}

TEST(HeightField, ASlideFollowsTheSlopeAndFallsOffTheEdge) {
  Played played(meeting(kGround, R"("offset": [0, 0, 0.3])"));
  played.world.setHeightField(played.handle, "ground", Ground([](float x, float) { return -0.75F * x; }).field());
  const Particle sliding = played.run(1.5).only();
  EXPECT_NEAR(distance(sliding.velocity), 9.8 * 0.6 * 1.5, 0.05);
  EXPECT_NEAR(sliding.position.y, -0.75 * sliding.position.x, 2e-3);
  const Particle falling = played.run(1.5).only();
  EXPECT_LT(falling.position.y, -0.75 * falling.position.x - 1);
}

TEST(HeightField, NothingTunnelsThroughARidgeOrSinksIntoRoughGround) {
  Played fast(meeting(kGround, R"("offset": [-50, 0.9, 0.2], "velocity": [30000, 0, 0])", R"("kill": true)", 1, ""));
  fast.world.setHeightField(fast.handle, "ground", Ground([](float x, float) { return x == 3 ? 1.F : 0.F; }).field());
  EXPECT_TRUE(near(fast.run(0.1).events.at(0).position, {2.95F, 0.9F, 0.2F}, 5e-3));

  // Along one axis, so that the triangles make just this surface.
  const auto zigzag = [](float x, float) { return std::abs(x - 2 * std::round(x / 2)); };
  Played shower(meeting(kGround, R"("offset": [0, 2, 0], "speed": {"min": 0, "max": 4}, "spread": 180)",
                        R"("bounce": 0.3)", 100));
  shower.world.setHeightField(shower.handle, "ground", Ground(zigzag).field());
  for (int frame = 0; frame < 20; ++frame) {
    for (const Particle& p : shower.run(0.1).particles()) ASSERT_GT(p.position.y, zigzag(p.position.x, 0) - 1e-4);
  }
}

TEST(HeightField, OneBornUnderItOrOvertakenByItIsMovedToTheSurface) {
  Played played(meeting(kGround, R"("offset": [2, -30, 0])", R"("bounce": 0, "friction": 1)"));
  played.world.setHeightField(played.handle, "ground", Ground([](float x, float) { return x / 2; }).field());
  EXPECT_TRUE(near(played.run(0.1).only().position, {2, 1, 0}, 0.01));
  played.world.setHeightField(played.handle, "ground", Ground([](float, float) { return 5.F; }).field());
  EXPECT_TRUE(near(played.run(0.1).only().position, {2, 5, 0}, 0.01));
}

TEST(HeightField, AnInstancesOwnComesBeforeTheSharedOneAndThatBeforeTheImage) {
  const LoadOptions files{fixtures::filesOf({{"white.tga", fixtures::rowTga({fixtures::kWhite})}})};
  const Effect effect = effectOf(meeting(kGround + R"(, "image": "white.tga", "size": [4, 0.25, 4])",
                                         R"("offset": [0, 1, 0])", R"("bounce": 0, "position": [0, 0.25, 0])"),
                                 files);
  Played played(effect);
  const auto height = [&] { return played.run(1).only().position.y; };
  EXPECT_NEAR(height(), 0.5, 2e-3);
  ASSERT_TRUE(played.world.setHeightField("ground", Ground([](float, float) { return -1.F; }).field()));
  EXPECT_NEAR(height(), -1, 2e-3);
  played.handle = played.world.play(effect);
  EXPECT_NEAR(height(), -1, 2e-3);
  played.world.setHeightField(played.handle, "ground", Ground([](float, float) { return -2.F; }).field());
  EXPECT_NEAR(height(), -2, 2e-3);
  played.world.clearSupplied(played.handle, "ground");
  ASSERT_TRUE(played.world.restore(played.world.snapshot(), {&effect, 1}));
  EXPECT_NEAR(height(), -1, 2e-3);
  played.world.clearSupplied("ground");
  EXPECT_NEAR(height(), 0.5, 2e-3);
}

TEST(DistanceField, ABowlHoldsWhatIsThrownIntoItAtAnySpeed) {
  Played played(
      meeting(kSolid, R"("speed": {"min": 0, "max": 400}, "spread": 180)", R"("bounce": 0.2, "friction": 0.3)", 40));
  ASSERT_TRUE(played.world.setDistanceField(played.handle, "solid",
                                            Volume([](Vec3 p) { return std::abs(distance(p) - 1.5) - 0.12; }).field()));
  for (int frame = 0; frame < 20; ++frame) {
    for (const Particle& p : played.run(0.25).particles()) ASSERT_LT(distance(p.position), 1.39);
  }
  for (const Particle& p : played.particles()) {
    EXPECT_NEAR(distance(p.position), 1.38, 0.01);
    EXPECT_LT(p.position.y, -1.2);
    EXPECT_LT(distance(p.velocity), 0.05);
  }
}

TEST(DistanceField, OneThatMovesWithTheInstanceBatsParticles) {
  Played played(meeting(kSolid, R"("offset": [3, 0, 0])", R"("bounce": 1)", 1, ""));
  played.world.setDistanceField(played.handle, "solid",
                                Volume([](Vec3 p) { return std::abs(p.x) - 0.2; }).field(SuppliedSpace::Instance));
  played.run(0.05);
  for (int frame = 1; frame <= 6; ++frame) {
    played.world.move(played.handle, {.position = {static_cast<float>(frame), 0, 0}});
    played.world.update(1.0 / 60);
  }
  EXPECT_TRUE(near(played.only().velocity, {120, 0, 0}, 0.01));
}

TEST(DistanceField, AMeshStandsInAndKillsWithinOrWithout) {
  const auto survivors = [](const std::string& where) {
    return Played(emitters({burst(600) + R"("shape": {"type": "box", "size": [2, 0.5, 2]}, "modules": [{"type": "kill",
        "shape": {"type": "distanceField", "mesh": "builtin:torus", "scale": 2}, "where": ")" +
                            where + "\"}]"}))
        .run(0.05)
        .particles();
  };
  const auto fromTube = [](Vec3 p) { return std::hypot(std::hypot(p.x, p.z) - 0.8, p.y); };
  const std::vector<Particle> outside = survivors("inside"), inside = survivors("outside");
  for (const Particle& p : outside) EXPECT_GT(fromTube(p.position), 0.18);
  for (const Particle& p : inside) EXPECT_LT(fromTube(p.position), 0.21);
  EXPECT_NEAR(static_cast<double>(outside.size() + inside.size()), 600, 2);
  EXPECT_GT(inside.size(), 100U);
}

TEST(Fields, BadOnesAreRefused) {
  Played played(meeting(kGround, R"("speed": 0)"));
  const Ground flat([](float, float) { return 0.F; }), broken([](float x, float) { return x == 1 ? NAN : 0.F; });
  const auto refuses = [&](const std::function<void(HeightField&)>& spoil) {
    HeightField field = flat.field();
    spoil(field);
    return !played.world.setHeightField(played.handle, "ground", field);
  };
  EXPECT_TRUE(refuses([&](HeightField& field) { field.heights = broken.heights; }));
  EXPECT_TRUE(refuses([](HeightField& field) { field.rows = 40; }));
  EXPECT_TRUE(refuses([](HeightField& field) { field.rows = field.columns = -41; }));
  EXPECT_TRUE(refuses([](HeightField& field) { field = {field.heights, 41 * 41, 1}; }));
  EXPECT_TRUE(refuses([](HeightField& field) { field.spacing.y = 0; }));
  EXPECT_TRUE(refuses([](HeightField& field) { field.transform.scale.x = 0; }));
  EXPECT_TRUE(refuses([](HeightField& field) { field.transform.position.x = NAN; }));
  EXPECT_FALSE(played.world.setDistanceField(played.handle, "ground", Volume([](Vec3) { return 1; }).field()));
  EXPECT_FALSE(refuses([](HeightField&) {}));
}

TEST(Fields, ASeekAndAnyFramesOrThreadsGiveTheSameBits) {
  const Effect effect =
      effectOf(meeting(kGround, R"("offset": [0, 2, 0], "speed": 3, "spread": 180)", R"("bounce": 0.4)", 40));
  Played plain(effect), other(effect, {.threads = 2, .simd = false}), sought(effect);
  for (Played* each : {&plain, &other, &sought})
    each->world.setHeightField("ground", Ground([](float x, float z) { return x * z / 16; }).field());
  sought.world.seek(sought.handle, 1.5);
  EXPECT_EQ(plain.run(1.5).hash(), other.run(1.5, 2).hash());
  EXPECT_EQ(plain.hash(), sought.hash());
}

}  // namespace
}  // namespace motes::test
