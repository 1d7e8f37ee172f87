// A world in which instances sleep must be like one in which they don't.
#include <cstring>
#include <functional>
#include <random>
#include <set>

#include "base/hashing.h"
#include "draw/extent.h"
#include "support/library.h"
#include "support/playing.h"

namespace motes::test {
namespace {

constexpr double kFrame = 1.0 / 50;

Camera lookingAt(Vec3 target, Vec3 from = {0, 3, 12}, float degrees = 40) {
  return Camera::perspective({.eye = target + from, .target = target, .farPlane = 300}, degrees, 1.5F);
}
const Camera kAway = lookingAt({0, 0, -5000});

template <class Record>
std::uint64_t digestOf(const Record& record) {
  return hashText({reinterpret_cast<const char*>(&record), sizeof record});
}

/// What a draw list shows. Culling is by groups of records, so those that are out of view are left out here.
struct Picture {
  explicit Picture(const DrawList& list) {
    const draw::Frustum frustum(list.camera());
    for (std::size_t i = 0; i < list.sprites().size(); ++i) {
      Sprite sprite = list.sprites()[i];
      if (sprite.width == 0 || !frustum.sees(draw::extentOfSprite(list, i))) continue;
      const Material& material = *list.materials()[static_cast<std::size_t>(std::exchange(sprite.material, 0))];
      std::uint64_t rest = 0;
      if (material.facing == Facing::Ribbon) {
        const RibbonPoint* ends = &list.ribbonPoints()[static_cast<std::size_t>(std::exchange(sprite.frame, 0))];
        rest = combine(digestOf(ends[0]), digestOf(ends[1]));
      } else if (material.hasDetail) {
        rest = digestOf(list.details()[i]);
      }
      add(material, combine(digestOf(sprite), rest));
    }
    for (MeshInstance mesh : list.meshes()) {
      const Material& material = *list.materials()[static_cast<std::size_t>(std::exchange(mesh.material, 0))];
      if (frustum.sees(draw::extentOf(mesh, material))) add(material, digestOf(mesh));
    }
    for (const Light& light : list.lights()) inAnyOrder += digestOf(light);
    for (const Material* material : list.materials()) textures.insert(material->texture);
  }
  void add(const Material& material, std::uint64_t record) {
    ++records;
    inAnyOrder += combine(record, hashText(material.pointer));
    if (material.blend == Blend::Alpha && material.facing != Facing::Ribbon) inOrder = combine(inOrder, record);
  }

  std::size_t records = 0;
  std::uint64_t inAnyOrder = 0, inOrder = 0;
  std::set<std::string> textures;
};

/// Two worlds that are told the same. A question can wake an instance, so a third one tells how many sleep.
class Twins {
 public:
  explicit Twins(WorldOptions options = {}) : sleepy(options), counted_(options) {
    options.sleeping = false;
    awake = World(options);
  }

  void each(const std::function<void(World&)>& act) {
    for (World* world : {&sleepy, &awake, &counted_}) act(*world);
  }
  Handle play(const Effect& effect, const PlayOptions& options = {}) {
    handles.emplace_back();
    each([&](World& world) { handles.back() = world.play(effect, options); });
    return handles.back();
  }
  [[nodiscard]] std::size_t sleepers() const { return counted_.stats().sleeping; }

  /// Compares the events and each camera's picture.
  void frame(const std::vector<Camera>& cameras, double seconds = kFrame) {
    if (testing::Test::HasFailure()) return;
    each([&](World& world) { world.update(seconds); });
    const auto parts = [](const Event& event) {
      return std::tuple(event.type, event.instance, event.signal, event.position, event.seconds);
    };
    ASSERT_TRUE(std::ranges::equal(sleepy.events(), awake.events(), {}, parts, parts));
    events += awake.events().size();
    for (const Camera& camera : cameras) {
      counted_.extract(camera, list_);
      sleepy.extract(camera, list_);
      const Picture got(list_);
      awake.extract(camera, list_);
      const Picture wanted(list_);
      ASSERT_EQ(got.records, wanted.records);
      ASSERT_EQ(got.inAnyOrder, wanted.inAnyOrder);
      ASSERT_EQ(got.inOrder, wanted.inOrder);
      ASSERT_EQ(got.textures, wanted.textures);
      records += wanted.records;
    }
  }
  void run(double seconds, const Camera& camera = kAway) {
    for (auto left = std::lround(seconds / kFrame); left > 0; --left) frame({camera});
  }
  void compare(Handle handle) {
    EXPECT_EQ(sleepy.isAlive(handle), awake.isAlive(handle));
    EXPECT_EQ(sleepy.time(handle), awake.time(handle));
    EXPECT_EQ(sleepy.hash(handle), awake.hash(handle));
    EXPECT_EQ(sleepy.stats(handle, 0).alive, awake.stats(handle, 0).alive);
    const Bounds got = sleepy.bounds(handle).value_or(Bounds{}), wanted = awake.bounds(handle).value_or(Bounds{});
    EXPECT_TRUE(got.min == wanted.min && got.max == wanted.max);
  }
  void compare() {
    EXPECT_EQ(sleepy.particleCount(), awake.particleCount());
    for (const Handle handle : handles) compare(handle);
  }

  World sleepy, awake;
  std::vector<Handle> handles;
  std::size_t records = 0, events = 0;

 private:
  World counted_;
  DrawList list_;
};

/// It has children, trails, a light, a rate that varies and parameters that move it all.
const std::string kSparks =
    R"("parameters": {"speed": {"type": "float", "default": 3}, "life": {"type": "float", "default": 0.5},
        "skin": {"type": "texture", "default": "builtin:dot"}}, )" +
    emitters({R"json("spawners": [{"type": "rate", "rate": {"expr": "20 + 10 * sin(time)"}}],
        "initial": {"lifetime": {"param": "life"}, "speed": {"param": "speed"}, "spread": 30, "size": 0.1},
        "modules": [{"type": "gravity"}], "events": [{"on": "death", "emitter": "b", "count": 2}],
        "renderers": [{"type": "sprite", "texture": {"param": "skin"}}, {"type": "trail"}, {"type": "light"}])json",
              R"("initial": {"lifetime": 0.3, "speed": 1, "spread": 180, "size": 0.1}, "quality": "high")",
              rate(30) + R"("lod": [10, 100], "initial": {"lifetime": 0.6, "speed": 1, "size": 0.1})"});

Effect campfire() { return *loadEffect("effects/campfire.json"); }

TEST(Sleep, LeavesTheLibraryAsItWas) {
  std::set<std::string> slept;
  for (const std::string& name : libraryNames()) {
    SCOPED_TRACE(name);
    const Result<Effect> effect = loadEffect("effects/" + name + ".json");
    if (!effect) continue;
    Twins twins;
    twins.play(*effect, {.rotation = {0, 0.6F, 0, 0.8F}, .prewarm = 0});
    twins.run(0.2);
    if (twins.sleepers() > 0) {
      slept.insert(name);
      for (int i = 0; i < 100; ++i) twins.frame({kAway}, 0.13);
    }
    twins.run(3 * kFrame, lookingAt({}));
    twins.compare();
  }
  for (const char* name : {"campfire", "portal", "rain", "smoke-column", "torch", "tornado"})
    EXPECT_TRUE(slept.contains(name)) << name;
}

TEST(Sleep, ShowsTheSameToCamerasThatTurnAndCut) {
  for (const UpAxis up : {UpAxis::Y, UpAxis::Z}) {
    Twins twins({.threads = up == UpAxis::Z ? 2 : 1, .up = up});
    const std::array effects{campfire(), effectOf(kSparks)};
    const auto onRing = [](float angle) { return Vec3{60 * std::cos(angle), 0, 60 * std::sin(angle)}; };
    for (int i = 0; i < 16; ++i) twins.play(effects[i % 2], {.position = onRing(0.39F * static_cast<float>(i))});
    std::size_t mostAsleep = 0;
    for (int frame = 0; frame < 400; ++frame) {
      const float angle = 0.02F * static_cast<float>(frame);
      std::vector cameras{lookingAt(onRing(angle), onRing(angle) * -0.5F, 10)};
      // A second view comes and goes, each time somewhere else.
      if (frame % 90 < 3) cameras.push_back(lookingAt(onRing(-7 * angle)));
      twins.frame(cameras, frame % 7 == 0 ? 0.004 : kFrame);
      mostAsleep = std::max(mostAsleep, frame % 50 == 0 ? twins.sleepers() : 0);
    }
    EXPECT_GE(mostAsleep, 8U);
    EXPECT_GT(twins.records, 10000U);
    twins.compare();
  }
}

TEST(Sleep, KeepsAwakeWhatAnyCameraSeesOrLights) {
  Twins twins;
  twins.play(campfire());
  twins.play(campfire(), {.position = {500, 0, 0}});
  twins.play(effectOf(emitters({rate(9) + R"("renderers": [{"type": "light", "radius": 150}])"})),
             {.position = {0, 0, 100}});
  twins.play(campfire(), {.position = {0, 0, 500}});
  for (int i = 0; i < 60; ++i) twins.frame({lookingAt({}), lookingAt({500, 0, 0})});
  EXPECT_EQ(twins.sleepers(), 1U);
  twins.frame({{.culling = false}});
  EXPECT_EQ(twins.sleepers(), 0U);
}

TEST(Sleep, PlaysWhenInDoubt) {
  const auto sleepers = [](const std::string& keys, const std::function<void(World&, Handle)>& act) {
    Twins twins;
    const Handle handle = twins.play(effectOf(emitters({keys})));
    twins.each([&](World& world) { act(world, handle); });
    twins.run(4);
    const std::size_t count = twins.sleepers();
    twins.compare();
    return count;
  };
  const std::string plain = rate(20) + R"("initial": {"speed": 1})";
  const auto nothing = [](World&, Handle) {};
  EXPECT_EQ(sleepers(plain, nothing), 1U);
  EXPECT_EQ(sleepers(plain + R"(, "events": [{"on": "death", "signal": "pop"}])", nothing), 0U);
  EXPECT_EQ(sleepers(plain + R"(, "duration": 9)", nothing), 0U);
  const std::string numbered = rate(40) + R"j("initial": {"offset": {"expr": "vec3(mod(index, 7), 0, 0)"}})j";
  const auto viewFromAfar = [](World& world, Handle) { world.setViewers(std::array{Vec3{30, 0, 0}}); };
  EXPECT_EQ(sleepers(numbered, viewFromAfar), 1U);
  EXPECT_EQ(sleepers(numbered + R"(, "lod": [5, 60])", viewFromAfar), 0U);
  EXPECT_EQ(sleepers(plain + R"(, "capacity": 5)", nothing), 0U);
  EXPECT_EQ(sleepers(plain + R"(, "modules": [{"type": "collide", "shape": {"type": "world"}}])", nothing), 0U);
  EXPECT_EQ(sleepers(plain, [](World& world, Handle handle) { world.spawn(handle, 0, 1); }), 0U);
  EXPECT_EQ(sleepers(plain, [](World& world, Handle) { world.setBudget({.particles = 1000}); }), 0U);

  World server;
  server.play(campfire());
  for (int i = 0; i < 100; ++i) server.update(kFrame);
  EXPECT_EQ(server.stats().sleeping, 0U);
}

using Change = std::function<void(World&, Handle)>;

const std::vector<std::pair<const char*, Change>> kChanges{
    {"move", [](World& world, Handle it) { world.move(it, {.position = {40, 0, 0}}); }},
    {"teleport", [](World& world, Handle it) { world.teleport(it, {.position = {40, 0, 0}, .scale = {2, 2, 2}}); }},
    {"teleport home", [](World& world, Handle it) { world.teleport(it, {}); }},
    {"faster", [](World& world, Handle it) { world.setParameter(it, "speed", 80.F); }},
    {"slower", [](World& world, Handle it) { world.setParameter(it, "speed", 3.F); }},
    {"longer", [](World& world, Handle it) { world.setParameter(it, "life", 2.F); }},
    {"shorter", [](World& world, Handle it) { world.setParameter(it, "life", 0.1F); }},
    {"texture", [](World& world, Handle it) { world.setParameter(it, "skin", TexturePath{"builtin:glow"}); }},
    {"stop", [](World& world, Handle it) { world.stop(it); }},
    {"resume", [](World& world, Handle it) { world.resume(it); }},
    {"pause", [](World& world, Handle it) { world.setPaused(it, true); }},
    {"play on", [](World& world, Handle it) { world.setPaused(it, false); }},
    {"hurry", [](World& world, Handle it) { world.setTimeScale(it, 2.7); }},
    {"slow the group", [](World& world, Handle) { world.setGroupTimeScale(0, 0.6); }},
    {"seek back", [](World& world, Handle it) { world.seek(it, 0.7); }},
    {"seek on", [](World& world, Handle it) { world.seek(it, world.time(it) + 5); }},
    {"restart", [](World& world, Handle it) { world.restart(it, 7); }},
    {"spawn", [](World& world, Handle it) { world.spawn(it, 0, 5, {.position = Vec3{40, 0, 0}}); }},
    {"mute", [](World& world, Handle it) { world.setMuted(it, 1, true); }},
    {"colliders", [](World& world, Handle it) { world.setColliders(it, std::array{Collider{}}); }},
    {"shift", [](World& world, Handle) { world.shiftOrigin({40, 0, 0}); }},
    {"viewers", [](World& world, Handle) { world.setViewers(std::array{Vec3{0, 0, 60}}); }},
    {"quality", [](World& world, Handle) { world.setBudget({.quality = Quality::Low}); }},
    {"budget", [](World& world, Handle) { world.setBudget({.particles = 10}); }},
    {"few steps", [](World& world, Handle) { world.setBudget({.stepsPerUpdate = 2}); }},
    {"no budget", [](World& world, Handle) { world.setBudget({}); }},
    {"trim", [](World& world, Handle) { world.trim(); }},
    {"restore", [](World& world, Handle it) { EXPECT_TRUE(world.restore(it, world.snapshot(it))); }},
};

TEST(Sleep, TakesEachChangeAsIfAwake) {
  const Effect effect = effectOf(kSparks);
  for (const auto& [name, change] : kChanges) {
    for (const double unseenAfter : {0.0, 0.3, 5.0}) {
      SCOPED_TRACE(std::string(name) + ", seen after " + std::to_string(unseenAfter));
      Twins twins;
      twins.play(effect, {.position = {0, 0, 900}});
      const Handle handle = twins.play(effect, {.keep = true});
      twins.run(2.5);
      ASSERT_EQ(twins.sleepers(), 2U);
      twins.each([&, &change = change](World& world) { change(world, handle); });
      twins.run(unseenAfter);
      twins.frame({lookingAt({40, 0, 0}), lookingAt({0, 35, 0}), lookingAt({})}, 0.005);
      twins.compare();
    }
  }
}

TEST(Sleep, TakesAnyRunOfChangesAsIfAwake) {
  const Effect effect = effectOf(kSparks);
  const std::array cameras{kAway, kAway, lookingAt({}), lookingAt({40, 0, 0}), lookingAt({0, 35, 0})};
  std::size_t sleepers = 0;
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    Twins twins;
    for (int i = 0; i < 3; ++i) twins.play(effect, {.keep = true});
    std::string story;
    for (int i = 0; i < 12; ++i) {
      const auto& [name, change] = kChanges[random() % kChanges.size()];
      const Handle handle = twins.handles[random() % 3];
      SCOPED_TRACE(story.append(name).append(", "));
      twins.each([&, &change = change](World& world) { change(world, handle); });
      const Camera& camera = cameras[random() % cameras.size()];
      const double seconds = std::array{0.003, kFrame, 0.09, 0.09, 0.7}[random() % 5];
      for (auto left = random() % 70; left > 0; --left) twins.frame({camera}, seconds);
      sleepers += twins.sleepers();
    }
    twins.compare();
  }
  EXPECT_GT(sleepers, 200U);
}

TEST(Sleep, ShowsWhatWasThrownBeforeAChange) {
  Twins twins;
  const Handle handle = twins.play(effectOf(kSparks));
  const auto set = [&](float speed, float life) {
    twins.each([&](World& world) {
      world.setParameter(handle, "speed", speed);
      world.setParameter(handle, "life", life);
    });
  };
  set(40, 5);
  twins.run(1);
  set(1, 0.1F);
  twins.run(2);
  twins.run(1, lookingAt({0, 70, 0}, {0, 0, 100}));
  EXPECT_GT(twins.records, 100U);
  twins.run(4);
  EXPECT_EQ(twins.sleepers(), 1U);
}

TEST(Sleep, GoesOnThroughChangesThatChangeNothing) {
  Twins twins;
  const Handle handle = twins.play(effectOf(kSparks));
  for (int i = 0; i < 100; ++i) {
    twins.each([&](World& world) {
      world.move(handle, {});
      world.teleport(handle, {});
      world.setParameter(handle, "speed", 5.F);
      world.setColliders(handle, std::array{Collider{}});
      world.setViewers(std::array{Vec3{0, 0, 500 + static_cast<float>(i)}});
    });
    twins.frame({kAway});
  }
  EXPECT_EQ(twins.sleepers(), 1U);
  twins.compare();
}

TEST(Sleep, LosesTheSameTimeToALongFrame) {
  for (const std::size_t steps : {Budget::kByWork, std::size_t{5}}) {
    Twins twins;
    twins.each([&](World& world) { world.setBudget({.stepsPerUpdate = steps}); });
    const Effect effect = campfire();
    for (int i = 0; i < 200; ++i) twins.play(effect, {.position = {static_cast<float>(i) * 50, 0, 0}, .prewarm = 0});
    twins.run(1, lookingAt({}));
    EXPECT_GE(twins.sleepers(), 195U);
    for (const double seconds : {0.15, 0.3, kFrame, 2.0, 600.0, kFrame}) twins.frame({lookingAt({})}, seconds);
    EXPECT_GE(twins.events, 200U);
    twins.compare();
  }
}

TEST(Sleep, LeavesALongFrameLimitedByTheParticlesOfAnEarlierRate) {
  World world;
  const Handle handle = world.play(effectOf(
      R"("parameters": {"rate": {"type": "float", "default": 4e6}}, )" +
      emitters({R"("spawners": [{"type": "rate", "rate": {"param": "rate"}}], "initial": {"lifetime": 10, "speed": 1},
        "modules": [{"type": "noise"}])"})));
  world.update(0.05);
  world.setParameter(handle, "rate", 1.F);
  world.update(9);
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events()[0].type, Event::Type::TimeDropped);
}

TEST(Sleep, IsSavedAndRestoredAsIfAwake) {
  const std::array effects{campfire(), effectOf(kSparks)};
  Twins twins;
  for (const Effect& effect : effects) twins.play(effect);
  twins.run(5);
  ASSERT_EQ(twins.sleepers(), 2U);
  const std::vector<std::byte> ofSleepers = twins.sleepy.snapshot(), ofAwake = twins.awake.snapshot();
  EXPECT_EQ(ofSleepers.size(), ofAwake.size());
  twins.run(5);
  // Each gets the other's.
  twins.each([&](World& world) { ASSERT_TRUE(world.restore(&world == &twins.awake ? ofSleepers : ofAwake, effects)); });
  twins.frame({lookingAt({})}, 0);
  twins.compare();
  twins.run(12);
  EXPECT_EQ(twins.sleepers(), 2U);
  twins.run(0.1, lookingAt({}));
  twins.compare();
}

TEST(Sleep, IsReloadedAsIfAwake) {
  std::string keys = kSparks;
  const LoadOptions options{
      .files = [&](const std::string&, std::size_t) -> Result<std::string> { return R"({"motes": 1, )" + keys + "}"; }};
  const Effect effect = *loadEffect("sparks.json", options);
  Twins twins;
  twins.play(effect);
  twins.run(3);
  ASSERT_EQ(twins.sleepers(), 1U);
  keys.replace(keys.find("\"gravity\""), std::strlen("\"gravity\""), R"("force", "acceleration": [0, 300, 0])");
  twins.each([&](World& world) { ASSERT_TRUE(world.reload(effect, options)); });
  twins.run(1, lookingAt({0, 35, 0}));
  EXPECT_GT(twins.records, 0U);
  twins.compare();
}

TEST(Sleep, CountsTheBirthsOfSpawners) {
  Twins twins;
  const Handle handle = twins.play(effectOf(kSparks));
  twins.run(9);
  ASSERT_EQ(twins.sleepers(), 1U);
  EXPECT_EQ(twins.sleepy.stats(handle, 0).spawned, twins.awake.stats(handle, 0).spawned);
}

TEST(Sleep, DoesNoWorkUnlessTheGameKeepsAsking) {
  // Each time that the horizon is skipped, the children's births go uncounted.
  const auto childrenSpawned = [](int framesBetweenQuestions) {
    Twins twins;
    const Handle handle = twins.play(effectOf(kSparks));
    for (int frame = 1; frame <= 2000; ++frame) {
      twins.frame({kAway});
      if (frame % framesBetweenQuestions == 0) {
        EXPECT_EQ(twins.sleepy.particleCount(), twins.awake.particleCount());
      }
    }
    return static_cast<double>(twins.sleepy.stats(handle, 1).spawned) /
           static_cast<double>(twins.awake.stats(handle, 1).spawned);
  };
  EXPECT_LT(childrenSpawned(1000), 0.1);
  EXPECT_GT(childrenSpawned(200), 0.75);
}

}  // namespace
}  // namespace motes::test
