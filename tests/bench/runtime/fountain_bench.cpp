// The fountain in Motes, in one instance and in many.
#include <string>

#include "fountain.h"
#include "motes/draw_list.h"
#include "motes/motes.h"

namespace motes::bench {
namespace {

struct Scene {
  int particles = 100000, instances = 1, threads = 1;
  bool drawn = false;
  const char* force = R"({"type": "gravity"})";
  const char* blend = "additive";
  const char* comparedWith = "fused/update";
  /// The rest of an event by which one instance plays the fountains as runs, in place of their being instances.
  const char* asRuns = nullptr;
};

/// An unseen particle for each fountain, which starts it. They are staggered as the instances are.
std::string startersFor(const Scene& scene) {
  return R"({"name": "starters", "duration": 0.1, "initial": {"forever": true, "speed": 1, "spread": 180},
      "spawners": [{"type": "rate", "rate": )" +
         std::to_string(10 * scene.instances) + R"(}], "events": [{"on": "birth", "play": "water", )" + scene.asRuns +
         "}]}, ";
}

Effect fountainFor(const Scene& scene) {
  const std::string rate = std::to_string(static_cast<int>(scene.particles * kTurnover / scene.instances));
  const std::string text = R"({"motes": 1, "emitters": [)" + (scene.asRuns ? startersFor(scene) : "") +
                           R"({"name": "water",
      "spawners": [{"type": "rate", "rate": )" +
                           rate + R"(}],
      "initial": {"lifetime": {"min": 1.5, "max": 2.5}, "speed": {"min": 4, "max": 8}, "spread": 20},
      "modules": [)" + scene.force +
                           R"(, {"type": "size", "value": {"curve": [[0, 1], [1, 0]]}},
                  {"type": "color", "value": {"gradient": [[0, [1, 1, 1, 1]], [1, [1, 0.5, 0, 0]]]}}],
      "renderers": [{"type": "sprite", "blend": ")" +
                           scene.blend + R"("}]}]})";
  return *loadEffectFromMemory(text, "fountain.json");
}

void fountain(benchmark::State& state, const Scene& scene) {
  World world({.threads = scene.threads});
  const Effect effect = fountainFor(scene);
  // Staggered, so that they don't all give birth on the same frames.
  for (int i = 0; i < (scene.asRuns ? 1 : scene.instances); ++i) world.play(effect, {.prewarm = i % 6 * kFrame});
  const Camera camera = seeingEverything();
  DrawList list;
  const auto frame = [&] {
    world.update(kFrame);
    if (scene.drawn) world.extract(camera, list);
  };
  state.SetLabel(scene.comparedWith);
  timeFrames(state, frame, [&] { return world.particleCount(); });
  state.counters["bytes"] = static_cast<double>(world.stats().usedBytes) / static_cast<double>(world.particleCount());
}

constexpr const char* kNoise = R"({"type": "noise", "strength": 2})";

#define MOTES_FOUNTAIN(name, ...) BENCHMARK_CAPTURE(fountain, scene, (Scene{__VA_ARGS__}))->Name(name)->UseRealTime()
MOTES_FOUNTAIN("motes/update", .particles = 100000);
MOTES_FOUNTAIN("motes/update and draw list", .drawn = true, .comparedWith = "fused/update and draw list");
MOTES_FOUNTAIN("motes/update and draw list, a million", .particles = 1000000, .drawn = true,
               .comparedWith = "fused/update and draw list, a million");
MOTES_FOUNTAIN("motes/update and draw list, sorted", .drawn = true, .blend = "alpha",
               .comparedWith = "motes/update and draw list");
MOTES_FOUNTAIN("motes/update, 1,000 instances of 100", .instances = 1000);
MOTES_FOUNTAIN("motes/update, 10,000 instances of 20", .particles = 200000, .instances = 10000);
MOTES_FOUNTAIN("motes/update, 10,000 runs of 20", .particles = 200000, .instances = 10000,
               .comparedWith = "motes/update, 10,000 instances of 20", .asRuns = R"("attach": false)");
MOTES_FOUNTAIN("motes/update, 10,000 attached runs of 20", .particles = 200000, .instances = 10000,
               .comparedWith = "motes/update, 10,000 instances of 20", .asRuns = R"("attach": true)");
MOTES_FOUNTAIN("motes/update with noise, 1 thread", .particles = 200000, .force = kNoise);
MOTES_FOUNTAIN("motes/update with noise, 2 threads", .particles = 200000, .threads = 2, .force = kNoise,
               .comparedWith = "motes/update with noise, 1 thread");

}  // namespace
}  // namespace motes::bench
