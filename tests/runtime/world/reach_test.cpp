// The bounds that are found without playing must hold all that is then drawn.
#include "effect/reach.h"

#include <gmock/gmock.h>

#include <random>

#include "base/internal.h"
#include "draw/extent.h"
#include "support/library.h"
#include "support/linked.h"
#include "support/playing.h"
#include "world/world_state.h"

namespace motes::test {
namespace {

using Boxes = std::vector<std::optional<IntervalBox>>;

/// For each emitter, in the world.
std::optional<Boxes> forecast(const Effect& effect, const Transform& placed = {}) {
  WorldState world({});
  Instance& instance = *world.create(Internal::compiled(effect), 0);
  instance.path.target = scaled(*world.space.poseIn(placed), instance.effect->scale);
  instance.rewind(world.pool, world.space);
  ReachForecast reach(&world.memory);
  std::optional<Boxes> boxes;
  if (reach.run(*instance.effect, instance.uniforms)) boxes.emplace();
  for (std::size_t i = 0; boxes && i < instance.effect->emitters.size(); ++i) {
    const std::optional<IntervalBox>& box = reach.drawnBy(i);
    boxes->push_back(box ? std::optional(box->shifted(placed.position)) : std::nullopt);
  }
  world.instances.destroy(instance);
  return boxes;
}

/// Finds the first record of a list that is outside the box of the emitter that drew it.
testing::AssertionResult holdAll(const Boxes& boxes, const CompiledEffect& effect, const DrawList& list) {
  // A null material stands for a light.
  const auto ownersOf = [&](const Material* material) {
    std::vector<IntervalBox> owners;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      for (const CompiledRenderer& renderer : effect.emitters[i].renderers) {
        const bool isIt =
            material ? renderer.material.pointer == material->pointer && renderer.material.file == material->file
                     : renderer.kind == CompiledRenderer::Kind::Light;
        if (isIt && boxes[i]) owners.push_back(*boxes[i]);
      }
    }
    return owners;
  };
  std::vector<draw::Hull> hulls(list.materials().size());
  for (std::size_t i = 0; i < list.sprites().size(); ++i) {
    const Sprite& sprite = list.sprites()[i];
    if (sprite.width != 0) hulls[static_cast<std::size_t>(sprite.material)].add(draw::extentOfSprite(list, i));
  }
  for (const MeshInstance& mesh : list.meshes()) {
    const auto material = static_cast<std::size_t>(mesh.material);
    hulls[material].add(draw::extentOf(mesh, *list.materials()[material]));
  }
  for (const Light& light : list.lights()) hulls.emplace_back().add({light.position, Vec3{1, 1, 1} * light.radius});
  for (std::size_t i = 0; i < hulls.size(); ++i) {
    const Material* material = i < list.materials().size() ? list.materials()[i] : nullptr;
    const std::vector<IntervalBox> owners = ownersOf(material);
    const IntervalBox drawn = IntervalBox::between(hulls[i].bounds.min, hulls[i].bounds.max);
    if (hulls[i].isEmpty() || std::ranges::any_of(owners, [&](const IntervalBox& box) { return box.contains(drawn); }))
      continue;
    testing::AssertionResult failure = testing::AssertionFailure() << (material ? material->pointer : "a light");
    for (std::size_t axis = 0; axis < 3; ++axis) {
      failure << "\n  from " << drawn.axes[axis].low << " to " << drawn.axes[axis].high;
      for (const IntervalBox& box : owners)
        failure << ", bounded by " << box.axes[axis].low << " and " << box.axes[axis].high;
    }
    return failure;
  }
  return testing::AssertionSuccess();
}

/// Plays it, and looks between steps. Returns whether it has bounds.
bool checkBounds(const Effect& effect, const Transform& placed, double seconds) {
  constexpr double kFrame = 0.071;
  const std::optional<Boxes> boxes = forecast(effect, placed);
  if (!boxes) return false;
  Played played(effect, {}, {.position = placed.position, .rotation = placed.rotation, .scale = placed.scale});
  Camera camera = Camera::perspective({.eye = {3, 4, 12}}, 45, 1);
  camera.culling = false;
  DrawList list;
  testing::AssertionResult holds = testing::AssertionSuccess();
  while (holds && played.world.time(played.handle) < seconds) {
    played.world.update(kFrame);
    played.world.extract(camera, list);
    holds = holdAll(*boxes, *Internal::compiled(effect), list);
  }
  EXPECT_TRUE(holds) << "after " << played.world.time(played.handle) << " s";
  return true;
}

const std::array<Transform, 4> kPlacements{{
    {},
    {.position = {30, -4, 12}, .rotation = {0.3F, 0.5F, -0.2F, 0.787F}, .scale = {2.5F, 2.5F, 2.5F}},
    {.position = {-5, 1, 0}, .rotation = {0, 0.6F, 0, 0.8F}, .scale = {-0.4F, 3, 1}},
    {.rotation = {1, 0, 0, 0}, .scale = {0.1F, 0.1F, 0.1F}},
}};

TEST(Reach, HoldsAllThatTheLibraryDraws) {
  std::vector<std::string> bounded;
  for (const std::string& name : libraryNames()) {
    SCOPED_TRACE(name);
    const Result<Effect> effect = loadEffect("effects/" + name + ".json");
    if (!effect || Internal::compiled(*effect)->end != kNever) continue;
    // It starts with hundreds of thousands of particles of every age.
    const bool isHuge = name == "curl-noise";
    if (checkBounds(*effect, kPlacements[0], isHuge ? 0.05 : 10)) bounded.push_back(name);
    if (isHuge) continue;
    for (const Transform& placed : std::span(kPlacements).subspan(1)) checkBounds(*effect, placed, 3);
  }
  EXPECT_THAT(bounded, testing::IsSupersetOf(
                           {"campfire", "fireworks", "fountain", "portal", "rain", "snow", "torch", "tornado"}));
}

constexpr std::array kShapes{R"({"type": "sphere", "radius": 0.5})",
                             R"({"type": "box", "size": [2, 0.2, 1]})",
                             R"({"type": "circle", "radius": 1.5, "from": "edge"})",
                             R"({"type": "sphere", "radius": 0.001})",
                             R"({"type": "cone"})",
                             R"({"type": "torus"})",
                             R"({"type": "line"})",
                             R"({"type": "mesh", "mesh": "builtin:rock"})",
                             R"({"type": "path", "points": [[0, 0, 0], [3, 1, 0], [0, 2, 1]]})"};
constexpr std::array kLaunches{R"("speed": 0)",
                               R"("speed": 4)",
                               R"("speed": {"min": 1, "max": 6}, "spread": 180)",
                               R"("velocity": [3, -5, 1])",
                               R"("normalSpeed": 2, "inheritVelocity": 1)",
                               R"("speed": 9, "spread": 20, "offset": [0, 2, 0])"};
constexpr std::array kModules{
    R"({"type": "gravity"})",
    R"({"type": "gravity", "space": "effect"})",
    R"({"type": "force", "acceleration": {"curve": [[0, [6, 0, 0]], [1, [-9, 2, 0]]]}})",
    R"json({"type": "force", "acceleration": {"expr": "vec3(sin(time * 3), cos(age), mod(index, 3)) * 4"}})json",
    R"json({"type": "force", "acceleration": {"expr": "position * 0.1"}})json",
    R"({"type": "drag", "rate": 3})",
    R"({"type": "drag", "rate": {"min": 0, "max": 40}})",
    R"({"type": "wind", "velocity": [4, 0, -2], "gusts": 0.5})",
    R"({"type": "noise", "strength": 3})",
    R"({"type": "noise", "kind": "perlin", "octaves": 2})",
    R"({"type": "attractor", "position": [0, 3, 0], "strength": 8})",
    R"({"type": "vortex", "strength": 6, "pull": 2})",
    R"({"type": "radial", "radial": 3, "tangential": 2})",
    R"({"type": "velocity", "value": [-1, 2, 0]})",
    R"({"type": "velocity", "value": [0, -3, 1]})",
    R"({"type": "orbit", "speed": 400, "radialSpeed": 0.5})",
    R"({"type": "orbit", "position": [2, 0, 0], "axis": [1, 1, 0], "radialSpeed": -1})",
    R"({"type": "follow", "points": [[0, 0, 0], [0.3, 0.2, 0], [4, 1, 0]]})",
    R"({"type": "beam", "to": [5, 1, 0], "points": 8, "jitter": 0.5})",
    R"({"type": "speedLimit", "speed": 2})",
    R"({"type": "collide", "position": [0, -1, 0], "bounce": 0.9, "friction": 0.2})",
    R"({"type": "collide", "position": [0, 1, 0], "bounce": 1, "useSize": true})",
    R"({"type": "collide", "rotation": [0, 0, 30], "position": [0, -0.5, 0], "bounce": 1})",
    R"({"type": "collide", "shape": {"type": "sphere", "radius": 1.5}, "position": [0, 1, 0], "bounce": 1})",
    R"({"type": "collide", "shape": {"type": "box", "size": [4, 1, 4]}, "radius": 0.2})",
    R"({"type": "size", "value": {"curve": [[0, 0.5, "out"], [0.5, 6], [1, 1]]}})",
    R"({"type": "set", "attribute": "size", "value": {"expr": "0.1 + age"}})",
    R"({"type": "spin", "speed": 200, "tumble": [90, 0, 40]})"};
constexpr std::array kRenderers{R"({"type": "sprite", "pivot": [1, -2], "cameraOffset": 0.5})",
                                R"({"type": "sprite", "facing": "velocity", "stretch": 0.3})",
                                R"({"type": "mesh", "mesh": "builtin:cylinder", "scale": 4})",
                                R"({"type": "sprite", "facing": "plane", "pivot": [3, 0]})",
                                R"({"type": "mesh", "mesh": "builtin:rock", "facing": "camera", "pivot": [2, 0, 1]})",
                                R"({"type": "sprite", "facing": "axis"})",
                                R"({"type": "ring", "facing": "camera"})",
                                R"({"type": "tube", "width": 4})",
                                R"({"type": "liquid"})",
                                R"({"type": "trail", "smoothing": 0, "width": 5})",
                                R"({"type": "trail"})",
                                R"({"type": "ribbon", "width": 3})",
                                R"({"type": "ring"})",
                                R"({"type": "decal"})",
                                R"({"type": "light", "radius": 2, "offset": [0, 1, 0]})"};
constexpr std::array kTriggers{R"("on": "death")", R"("on": "birth")", R"("on": "time", "interval": 0.4)",
                               R"("on": "collision", "inheritNormal": true, "probability": 0.2)",
                               R"("on": "death", "inheritSize": true, "inheritNormal": true)"};

TEST(Reach, HoldsAllThatMixturesOfModulesDraw) {
  constexpr int kEffects = 600;
  std::mt19937 random(2);
  const auto any = [&](const auto& choices) { return choices[random() % choices.size()]; };
  const auto emitter = [&] {
    std::string keys = R"("space": ")";
    keys += any(std::array{"world", "local"});
    keys.append(R"(", "position": )")
        .append(any(std::array{"[0, 0, 0]", "[1, 2, -1]", R"json({"expr": "vec3(3 * sin(time * 4), 0, 0)"})json"}));
    keys.append(R"(, "shape": )").append(any(kShapes));
    keys.append(R"(, "initial": {"size": 0.2, "lifetime": {"min": 0.8, "max": 1.2}, )").append(any(kLaunches));
    keys.append(R"(}, "renderers": [)").append(any(kRenderers)).append(R"(], "modules": [)");
    for (auto left = random() % 4; left > 0; --left) keys.append(any(kModules)).append(left > 1 ? ", " : "");
    return keys + "]";
  };
  int bounded = 0;
  for (int i = 0; i < kEffects; ++i) {
    std::vector<std::string> each{rate(40) + emitter()};
    if (i % 3 == 0) {
      each[0].append(R"(, "events": [{"emitter": "b", "count": 2, )").append(any(kTriggers)).append("}]");
      each.push_back(emitter());
    }
    const std::string keys = std::string(any(std::array{"", R"("stepRate": 15, )"})) + emitters(each);
    const bool isLinked = i % 5 == 0;
    const std::size_t placement = random() % kPlacements.size();
    SCOPED_TRACE(keys + (isLinked ? ", linked," : "") + " at placement " + std::to_string(placement));
    const std::string link =
        R"("links": [{"name": "part", "file": "part.json", "position": [4, 0, 1], "rotation": [0, 0, 90], "scale": 2, "timeScale": 1.5}])";
    const Effect effect = isLinked ? effectOf(link, withFiles({{"part.json", keys}})) : effectOf(keys);
    bounded += checkBounds(effect, kPlacements[placement], 3) ? 1 : 0;
  }
  EXPECT_GT(bounded, kEffects / 2);
}

TEST(Reach, HoldsWhatIsBornUnderTheGround) {
  EXPECT_TRUE(checkBounds(effectOf(emitters({rate(40) + R"("initial": {"speed": 4, "size": 0.1},
      "modules": [{"type": "collide", "position": [0, 3, 0]}])"})),
                          {}, 2));
}

TEST(Reach, HoldsAMeshThatSwingsRoundItsPivot) {
  EXPECT_TRUE(checkBounds(effectOf(emitters({rate(40) + R"("initial": {"rotation": {"min": 0, "max": 360}},
      "renderers": [{"type": "mesh", "mesh": "builtin:rock", "facing": "camera", "pivot": [2, 0, 0]}])"})),
                          {}, 2));
}

TEST(Reach, IsCloseRoundAThrow) {
  const std::optional<Boxes> boxes = forecast(effectOf(emitters({rate(10) + R"("modules": [{"type": "gravity"}],
      "initial": {"lifetime": 2, "velocity": [1, 9.8, 0], "size": 0.01})"})));
  ASSERT_TRUE(boxes && boxes->front());
  EXPECT_TRUE(near(boxes->front()->high(), {2, 4.9F, 0}, 0.5));
  EXPECT_TRUE(near(boxes->front()->low(), {0, 0, 0}, 1.2));
}

TEST(Reach, IsUnknownForWhatMayGoAnywhere) {
  for (const char* keys :
       {R"("modules": [{"type": "set", "attribute": "position", "value": {"expr": "position * 2"}}])",
        R"("modules": [{"type": "set", "attribute": "lifetime", "value": {"expr": "age + 1"}}])",
        R"("modules": [{"type": "set", "attribute": "size", "value": {"expr": "size * 2"}}])",
        R"("modules": [{"type": "force", "acceleration": {"expr": "velocity * 50"}}], "initial": {"speed": 1})",
        R"("modules": [{"type": "gravity"}, {"type": "collide", "bounce": 1.5}])",
        R"("modules": [{"type": "collide", "shape": {"type": "instance"}}])",
        R"("initial": {"forever": true, "speed": 1})"})
    EXPECT_FALSE(forecast(effectOf(emitters({rate(10) + keys})))) << keys;
}

}  // namespace
}  // namespace motes::test
