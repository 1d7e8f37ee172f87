// Meshes and points that the game supplies.
#include <gmock/gmock.h>

#include "motes/motes_c_supplied.h"
#include "support/playing.h"

namespace motes::test {
namespace {

const std::string kBody =
    R"("shape": {"type": "supplied", "name": "body", "mesh": "builtin:quad", "offset": [0, 0, 9]})";
const std::string kInherits = R"(, "initial": {"lifetime": 5, "inheritVelocity": 1})";
const std::string kStream = emitters({rate(240) + kBody + kInherits});

/// Two triangles that face up, of which the second has three times the area.
const std::vector<Vec3> kCorners = {{0, 0, 0}, {0, 0, 2}, {1, 0, 0}, {10, 0, 0}, {10, 0, 2}, {13, 0, 0}};
const std::vector<std::uint16_t> kIndices = {0, 1, 2, 3, 4, 5};

std::vector<Vec3> raised(float height) {
  std::vector<Vec3> corners = kCorners;
  for (Vec3& corner : corners) corner.y = height;
  return corners;
}

/// Gives the mesh, rising at 3 m/s, for each frame from `first` to `last`.
void rise(Played& played, int first, int last, int fps = 30) {
  for (int frame = first; frame <= last; ++frame) {
    const std::vector<Vec3> pose = raised(3.F * static_cast<float>(frame) / static_cast<float>(fps));
    ASSERT_TRUE(played.world.setMesh(played.handle, "body", {.positions = pose, .indices = kIndices}));
    if (frame > first) played.world.update(1.0 / fps);
  }
}

TEST(SuppliedMesh, TheStandInPlaysUntilTheGameSuppliesOneAndAgainOnceThatIsCleared) {
  Played played(emitters({rate(60) + kBody}));
  EXPECT_EQ(played.run(0.1).particles().back().position.z, 9);
  ASSERT_TRUE(played.world.setMesh(played.handle, "body", {.positions = kCorners, .indices = kIndices}));
  EXPECT_LE(played.run(0.1).particles().back().position.z, 2);
  EXPECT_TRUE(played.world.clearSupplied(played.handle, "body"));
  EXPECT_FALSE(played.world.clearSupplied(played.handle, "body"));
  EXPECT_EQ(played.run(0.1).particles().back().position.z, 9);
}

TEST(SuppliedMesh, IsSampledByAreaWithItsNormalsAndColours) {
  struct Vertex {
    int bone;
    std::array<float, 3> position;
    Color color;
  };
  std::vector<Vertex> vertices;
  vertices.reserve(kCorners.size());
  for (const Vec3 p : kCorners) vertices.push_back({0, {p.x, p.y, p.z}, {p.x, p.z, 1, 0.5F}});
  Played played(emitters({burst(2000) + kBody + R"(, "initial": {"normalSpeed": 2})"}));
  ASSERT_TRUE(played.world.setMesh(
      played.handle, "body",
      {.positions = {vertices, &Vertex::position}, .indices = kIndices, .colors = {vertices, &Vertex::color}}));
  vertices.assign(vertices.size(), {});
  const std::vector<Particle> born = played.run(0.1).particles();
  EXPECT_NEAR(mean(born, [](const Particle& p) { return p.position.x >= 10; }), 0.75, 0.03);
  EXPECT_NEAR(mean(born, [](const Particle& p) { return p.position.z; }), 2.0 / 3, 0.03);
  for (const Particle& p : born) {
    ASSERT_TRUE(near(p.velocity, {0, 2, 0}));
    ASSERT_TRUE(near({p.color.r, p.color.g, p.color.a}, {p.position.x, p.position.z, 0.5F}));
  }
}

TEST(SuppliedMesh, EachBirthIsOnThePoseOfItsMomentWithTheVelocityBetweenPoses) {
  for (const int fps : {10, 60, 150}) {
    Played played(kStream);
    rise(played, 0, fps / 2, fps);
    ASSERT_EQ(played.alive(), 120U);
    for (const Particle& p : played.particles()) {
      ASSERT_TRUE(near(p.velocity, {0, 3, 0}, 1e-3)) << fps;
      ASSERT_NEAR(p.position.y, 1.5, 1e-3) << fps;
    }
    const Particle afterwards = played.run(0.1).particles().back();
    EXPECT_TRUE(near(afterwards.velocity, {}));
    EXPECT_NEAR(afterwards.position.y, 1.5, 1e-5);
  }
}

TEST(SuppliedMesh, ANewPoseKeepsTheTrianglesAndColoursAndTakesNoMemory) {
  Played played(kStream);
  const std::vector<Color> red(6, {1, 0, 0, 1});
  const std::vector<Vec3> pose = raised(1);
  EXPECT_FALSE(played.world.setMesh(played.handle, "body", {.positions = pose}));
  ASSERT_TRUE(played.world.setMesh(played.handle, "body", {.positions = kCorners, .indices = kIndices, .colors = red}));
  ASSERT_TRUE(played.world.setMesh(played.handle, "body", {.positions = pose}));
  EXPECT_EQ(played.run(0.1).particles().back().color, red[0]);
  const std::size_t bytes = played.world.stats().bytes;
  ASSERT_TRUE(played.world.setMesh(played.handle, "body", {.positions = kCorners}));
  EXPECT_EQ(played.world.stats().bytes, bytes);
}

TEST(SuppliedMesh, ATeleportOrAPauseIsNoMotion) {
  const std::vector<Vec3> pose = raised(50);
  for (const int way : {0, 1, 2}) {
    Played played(kStream);
    rise(played, 0, 2);
    if (way == 0) played.world.teleport(played.handle, {});
    played.world.setMesh(played.handle, "body", {.positions = pose});
    if (way == 1) played.world.teleport(played.handle, {});
    if (way == 2) {
      played.world.setPaused(played.handle, true);
      played.run(0.1).world.setPaused(played.handle, false);
    }
    const Particle last = played.run(1.0 / 60).particles().back();
    EXPECT_TRUE(near(last.velocity, {})) << way;
    EXPECT_EQ(last.position.y, 50) << way;
  }
}

TEST(SuppliedPoints, AreWhereTheirSpaceSaysWhateverTheInstanceDoes) {
  const std::vector<Vec3> point = {{1, 2, 3}}, velocity = {{0, 0, 4}};
  const PlayOptions placed{.position = {10, 20, 30}, .rotation = {0, 0, 1, 0}, .scale = {2, 2, 2}};
  for (const UpAxis up : {UpAxis::Y, UpAxis::Z}) {
    for (const std::string space : {R"("space": "world", )", R"("space": "local", )"}) {
      for (const bool inWorld : {true, false}) {
        Played played(effectOf(emitters({burst(1).append(space).append(kBody).append(kInherits)})), {.up = up}, placed);
        ASSERT_TRUE(played.world.setPoints(played.handle, "body",
                                           {.positions = point,
                                            .velocities = velocity,
                                            .space = inWorld ? SuppliedSpace::World : SuppliedSpace::Instance}));
        played.world.shiftOrigin({100, 0, 0});
        EXPECT_TRUE(near(played.run(0.5).only().position, inWorld ? Vec3{101, 2, 5} : Vec3{108, 16, 40}, 1e-3));
      }
    }
  }
}

TEST(SuppliedPoints, InTheWorldTheyDontAlsoInheritTheInstancesVelocity) {
  const std::vector<Vec3> point = {{1, 2, 3}};
  for (const std::string space : {R"("space": "world", )", R"("space": "local", "position": [0, 7, 0], )"}) {
    Played played(emitters({rate(100).append(space).append(kBody).append(kInherits)}));
    played.world.setPoints(played.handle, "body", {.positions = point});
    const Particle last = played.run(0.25, 60, Vec3{5, 0, 0}).particles().at(20);
    EXPECT_TRUE(near(last.position, point[0], 1e-3)) << space;
  }
}

TEST(SuppliedPoints, NewOnesDontTravelFromTheLast) {
  Played played(emitters({rate(600).append(kBody).append(kInherits)}));
  for (const float x : {0.F, 50.F}) {
    played.world.setPoints(played.handle, "body", {.positions = std::vector<Vec3>{{x, 0, 0}}});
    played.run(0.05, 20);
  }
  ASSERT_EQ(played.particles().size(), 60U);
  for (const Particle& particle : played.particles()) {
    EXPECT_TRUE(near(particle.velocity, {}));
    EXPECT_TRUE(particle.position.x == 0 || particle.position.x == 50) << particle.position.x;
  }
}

TEST(SuppliedPoints, InEvenOrderEachIsTakenOnceAndEachInstanceAndNameHasItsOwn) {
  const auto shape = [](const std::string& name) {
    return burst(6) + R"("shape": {"type": "supplied", "order": "even", "count": 6, "name": ")" + name + "\"}";
  };
  Played played(emitters({shape("left"), shape("right")}));
  const Handle other = played.world.play(played.effect);
  const std::vector<Vec3> high = raised(1), higher = raised(2);
  played.world.setPoints(played.handle, "left", {.positions = kCorners});
  played.world.setPoints(played.handle, "right", {.positions = high});
  played.world.setPoints(other, "right", {.positions = higher});
  played.run(0.1);
  for (std::size_t i = 0; i < 6; ++i) {
    EXPECT_EQ(played.particles(0)[i].position, kCorners[i]);
    EXPECT_EQ(played.particles(1)[i].position, high[i]);
  }
  played.handle = other;
  EXPECT_EQ(played.particles(1)[4].position, higher[4]);
}

TEST(SuppliedMesh, BadInputAndALackOfMemoryAreRefusedAndChangeNothing) {
  Played played(kStream), untouched(kStream);
  rise(played, 0, 2);
  rise(untouched, 0, 2);
  const auto set = [&](const SuppliedMesh& mesh) { return played.world.setMesh(played.handle, "body", mesh); };
  const std::vector<Vec3> notFinite = raised(NAN), huge = raised(1e30F), few(5), many(100000);
  const std::vector<std::uint32_t> outOfRange = {0, 1, 6}, ragged = {0, 1};
  const std::vector<Color> badColors(6, {1, 1, 1, INFINITY});
  EXPECT_FALSE(set({}));
  EXPECT_FALSE(set({.positions = notFinite}));
  EXPECT_FALSE(set({.positions = huge}));
  EXPECT_FALSE(set({.positions = few}));
  EXPECT_FALSE(set({.positions = kCorners, .indices = outOfRange}));
  EXPECT_FALSE(set({.positions = kCorners, .indices = ragged}));
  EXPECT_FALSE(set({.positions = kCorners, .normals = few}));
  EXPECT_FALSE(set({.positions = kCorners, .velocities = notFinite}));
  EXPECT_FALSE(set({.positions = kCorners, .colors = badColors}));
  EXPECT_FALSE(set({.positions = {&kCorners[0].x, 6, 4}}));
  EXPECT_FALSE(set({.positions = {nullptr, 6, 12}}));
  EXPECT_FALSE(set({.positions = {&kCorners[0].x, kMaxSuppliedElements + 1, 12}, .indices = kIndices}));
  EXPECT_FALSE(played.world.setMesh(played.handle, "bdoy", {.positions = kCorners, .indices = kIndices}));
  EXPECT_FALSE(played.world.setMesh({}, "body", {.positions = kCorners, .indices = kIndices}));
  played.world.setBudget({.bytes = played.world.stats().bytes + 500000});
  EXPECT_FALSE(set({.positions = many, .indices = kIndices}));
  played.world.setBudget({});
  rise(played, 2, 4);
  rise(untouched, 2, 4);
  EXPECT_EQ(played.hash(), untouched.hash());

  const std::size_t before = played.world.stats().bytes;
  ASSERT_TRUE(set({.positions = many, .indices = kIndices}));
  EXPECT_GT(played.world.stats().bytes, before + 1000000);
  played.world.kill(played.handle);
  EXPECT_LE(played.world.stats().bytes, before);
}

TEST(SuppliedMesh, TheSameCallsGiveTheSameBitsAlsoAfterARestoreOrAReload) {
  const LoadOptions files{[](const std::string&, std::size_t) { return R"({"motes": 1, )" + kStream + "}"; }};
  const Effect effect = *loadEffect("test.json", files);
  Played played(effect), scalar(effect, {.threads = 2, .simd = false}), elsewhere(effect);
  rise(played, 0, 5);
  const std::vector<std::byte> saved = played.world.snapshot();
  rise(played, 5, 10);
  rise(scalar, 0, 5);
  ASSERT_TRUE(scalar.world.reload(effect, files));
  const std::vector<Vec3> next = raised(0.6F);
  ASSERT_TRUE(scalar.world.setMesh(scalar.handle, "body", {.positions = next}));
  scalar.world.update(1.0 / 30);
  rise(scalar, 6, 10);
  const std::uint64_t wanted = played.hash();
  EXPECT_EQ(scalar.hash(), wanted);
  for (Played* restored : {&played, &elsewhere}) {
    ASSERT_TRUE(restored->world.restore(saved, {&effect, 1}));
    rise(*restored, 5, 10);
    EXPECT_EQ(restored->hash(), wanted);
  }
  // A restored instance keeps what it has been given.
  ASSERT_TRUE(played.world.restore(played.handle, played.world.snapshot(played.handle)));
  EXPECT_NEAR(played.run(0.1).particles().back().position.y, 1, 1e-5);
}

TEST(SuppliedMesh, ASeekHoldsThePresentPoseAndALongFrameIsSkipped) {
  const std::string brief = emitters({rate(60) + kBody + R"(, "initial": {"lifetime": 0.2, "inheritVelocity": 1})"});
  Played sought(brief), still(brief), hitched(brief);
  rise(sought, 0, 10);
  sought.world.seek(sought.handle, 0.25);
  const std::vector<Vec3> pose = raised(1);
  for (Played* each : {&still, &hitched})
    each->world.setMesh(each->handle, "body", {.positions = pose, .indices = kIndices});
  EXPECT_EQ(sought.hash(), still.run(0.25).hash());
  hitched.world.update(10);
  EXPECT_EQ(hitched.hash(), still.run(9.75, 10).hash());
  EXPECT_LT(hitched.world.stats(hitched.handle, 0).spawned, 100U);
}

TEST(SuppliedMesh, ItPlaysOnTheCpuAndSaysSo) {
  Played played(kStream, {.backend = Backend::Gpu});
  EXPECT_THAT(played.world.takeDiagnostics().at(0).cause, testing::HasSubstr("plays on the CPU: a supplied shape"));
}

TEST(SuppliedFromC, EachCallReachesTheWorld) {
  const std::string text = R"({"motes": 1, )" + emitters({burst(1) + kBody + R"(, "modules": [{"type": "gravity"},
      {"type": "collide", "bounce": 0, "shape": {"type": "heightField"}},
      {"type": "kill", "shape": {"type": "distanceField"}}])"}) +
                           "}";
  MotesEffect* effect = motes_effect_load_from_memory(text.data(), text.size(), "c.json", nullptr, nullptr);
  MotesWorld* world = motes_world_create(nullptr);
  const MotesHandle handle = motes_play(world, effect, nullptr);
  MotesSuppliedMesh mesh{{6, {&kCorners[0].x, 0}, {}, {}, {}, MOTES_SPACE_WORLD}, nullptr, nullptr, 6};
  EXPECT_FALSE(motes_set_mesh(world, handle, "body", &mesh));
  mesh.short_indices = kIndices.data();
  EXPECT_TRUE(motes_set_mesh(world, handle, "body", &mesh));
  EXPECT_FALSE(motes_set_mesh(world, handle, nullptr, &mesh));
  const MotesSuppliedPoints point{1, {&kCorners[3].x, 0}, {}, {}, {}, MOTES_SPACE_WORLD};
  EXPECT_TRUE(motes_set_points(world, handle, "body", &point));
  const std::vector<float> samples(8, -1);
  MotesHeightField ground{samples.data(), 2, 2, 20, 20, nullptr, MOTES_SPACE_WORLD};
  EXPECT_TRUE(motes_set_height_field(world, nullptr, "ground", &ground));
  ground.space = 7;
  EXPECT_FALSE(motes_set_height_field(world, &handle, "ground", &ground));
  motes_update(world, 0.75);
  MotesParticle particle{};
  ASSERT_EQ(motes_read_particles(world, handle, 0, &particle, 1), 1U);
  EXPECT_TRUE(near({particle.position.x, particle.position.y, particle.position.z}, {10, -1, 0}, 2e-3));
  const MotesTransform under{{0, -5, -5}, {0, 0, 0, 1}, {1, 1, 1}};
  const MotesDistanceField solid{samples.data(), 2, 2, 2, 20, &under, MOTES_SPACE_WORLD};
  EXPECT_TRUE(motes_set_distance_field(world, &handle, "solid", &solid));
  EXPECT_TRUE(motes_clear_supplied(world, nullptr, "ground"));
  motes_update(world, 0.05);
  EXPECT_EQ(motes_particle_count(world), 0U);
  motes_world_free(world);
  motes_effect_free(effect);
}

}  // namespace
}  // namespace motes::test
