// The fountain in Motes, in one instance and in many, and the work of a real game.
#include <string>

#include "fountain.h"
#include "motes/camera.h"
#include "motes/draw_list.h"
#include "motes/motes.h"

namespace motes::bench {
namespace {

struct Scene {
  int particles = 100000, instances = 1, threads = 1;
  bool drawn = false;
  const char* force = R"({"type": "gravity"})";
};

Effect fountainFor(const Scene& scene) {
  const std::string rate = std::to_string(static_cast<int>(scene.particles * kTurnover / scene.instances));
  const std::string text = R"({"motes": 1, "emitters": [{"name": "water", "capacity": 2000000,
      "spawners": [{"type": "rate", "rate": )" +
                           rate + R"(}],
      "initial": {"lifetime": {"min": 1.5, "max": 2.5}, "speed": {"min": 4, "max": 8}, "spread": 20},
      "modules": [)" + scene.force +
                           R"(, {"type": "size", "value": {"curve": [[0, 1], [1, 0]]}},
                  {"type": "color", "value": {"gradient": [[0, [1, 1, 1, 1]], [1, [1, 0.5, 0, 0]]]}}],
      "renderers": [{"type": "sprite", "blend": "additive"}]}]})";
  return *loadEffectFromMemory(text, "fountain.json");
}

Camera seeingEverything() {
  Camera camera = Camera::perspective({.eye = {0, 10, 60}}, 45, 1);
  camera.culling = false;
  return camera;
}

void fountain(benchmark::State& state, const Scene& scene) {
  World world({.threads = scene.threads});
  const Effect effect = fountainFor(scene);
  // Staggered, so that they don't all give birth on the same frames.
  for (int i = 0; i < scene.instances; ++i) world.play(effect, {.prewarm = i % 6 * kFrame});
  const Camera camera = seeingEverything();
  DrawList list;
  const auto frame = [&] {
    world.update(kFrame);
    if (scene.drawn) world.extract(camera, list);
  };
  timeFrames(state, frame, [&] { return world.particleCount(); });
  state.counters["bytes"] = static_cast<double>(world.stats().usedBytes) / static_cast<double>(world.particleCount());
}

/// Frames are a little short of a step, as in a game, so drawing falls between steps.
void explosions(benchmark::State& state) {
  const Effect effect = *loadEffect(MOTES_EFFECTS "explosion.json");
  World world({.threads = 2});
  const Camera camera = seeingEverything();
  DrawList list;
  int played = 0;
  const auto frame = [&] {
    for (int i = 0; i < 3 && world.stats().instances < 300; ++i, ++played) {
      world.play(effect,
                 {.position = {static_cast<float>(played % 20 * 3 - 30), 0, static_cast<float>(played % 15 * -3)}});
    }
    world.update(kFrame * 0.99);
    world.extract(camera, list);
  };
  timeFrames(state, frame, [&] { return world.particleCount(); });
}

void playAndKill(benchmark::State& state) {
  const Effect effect = *loadEffect(MOTES_EFFECTS "explosion.json");
  World world;
  for ([[maybe_unused]] auto iteration : state) {
    world.kill(world.play(effect));
    world.update(0);
  }
}

void load(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(loadEffect(MOTES_EFFECTS "explosion.json"));
}

constexpr const char* kNoise = R"({"type": "noise", "strength": 2})";

#define MOTES_FOUNTAIN(name, ...) BENCHMARK_CAPTURE(fountain, scene, (Scene{__VA_ARGS__}))->Name(name)->UseRealTime()
MOTES_FOUNTAIN("motes/update", .particles = 100000);
MOTES_FOUNTAIN("motes/update and draw list", .drawn = true);
MOTES_FOUNTAIN("motes/update, 1,000 instances of 100", .instances = 1000);
MOTES_FOUNTAIN("motes/update, 10,000 instances of 20", .particles = 200000, .instances = 10000);
MOTES_FOUNTAIN("motes/update with noise, 1 thread", .particles = 200000, .force = kNoise);
MOTES_FOUNTAIN("motes/update with noise, 2 threads", .particles = 200000, .threads = 2, .force = kNoise);
BENCHMARK(explosions)->Name("motes/300 explosions drawn, 2 threads")->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(playAndKill)->Name("motes/play and kill the explosion")->UseRealTime();
BENCHMARK(load)->Name("motes/load the explosion")->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace motes::bench
