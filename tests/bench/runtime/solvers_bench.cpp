// Each solver at its usual size and at ten times that, on one thread and on two.
#include <cmath>
#include <string>

#include "fountain.h"
#include "motes/motes.h"

namespace motes::bench {
namespace {

struct Scene {
  const char* name;
  int usualCount;
  /// The radius of the starting cloud, for each cube root of the count.
  double spacing;
  const char* modules;
  /// One frame times the whole start: nothing else would show the cost of matching.
  bool restarts = false;
};

constexpr Scene kScenes[] = {
    {"nbody direct", 2000, 0.025, R"({"type": "nbody", "method": "direct", "gravity": 1e-6})"},
    {"nbody tree", 20000, 0.025, R"({"type": "nbody", "gravity": 1e-6})"},
    {"nbody mipmap", 50000, 0.025, R"({"type": "nbody", "method": "mipmap", "gravity": 1e-6})"},
    {"fluid", 20000, 0.06, R"({"type": "fluid", "viscosity": 10}, {"type": "drag", "rate": 30})"},
    {"contacts", 5000, 0.06, R"({"type": "contacts"}, {"type": "attractor", "strength": 2})"},
    {"targets, steering", 20000, 0.025, R"({"type": "targets", "keys": [{"time": 1e5, "shape": {"type": "torus"}}]})"},
    {"targets, matching", 20000, 0.025, R"({"type": "targets", "keys": [{"time": 9, "shape": {"type": "torus"}}]})",
     true},
    {"chain", 2000, 0, R"({"type": "chain", "count": 25, "tip": "goal"}, {"type": "gravity"})"},
    {"chain, long", 2000, 0,
     R"({"type": "chain", "count": 1000, "length": 0.003, "tip": "goal"}, {"type": "gravity"})"},
};

void solver(benchmark::State& state, const Scene& scene, int count, int threads) {
  const std::string text = R"({"motes": 1, "emitters": [{"name": "a", "capacity": 1000000,
      "spawners": [{"type": "burst", "count": )" +
                           std::to_string(count) + R"(}], "initial": {"lifetime": 1e6},
      "shape": {"type": "sphere", "radius": )" +
                           std::to_string(scene.spacing * std::cbrt(count)) + R"(},
      "modules": [)" + scene.modules +
                           "]}]}";
  const Result<Effect> effect = loadEffectFromMemory(text, "solver.json");
  if (!effect) return state.SkipWithError(effect.error().message().c_str());
  World world({.threads = threads});
  const Handle handle = world.play(*effect);
  world.update(5 * kFrame);
  for ([[maybe_unused]] auto iteration : state) {
    if (scene.restarts) world.seek(handle, 0);
    world.update(kFrame);
  }
  state.counters["each"] = {static_cast<double>(count),
                            benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

[[maybe_unused]] const bool kRegistered = [] {
  for (const Scene& scene : kScenes) {
    for (const int count : {scene.usualCount, 10 * scene.usualCount}) {
      for (const int threads : {1, 2}) {
        const std::string name =
            std::string("solvers/") + scene.name + ", " + std::to_string(count) + (threads > 1 ? ", 2 threads" : "");
        benchmark::RegisterBenchmark(name.c_str(), solver, scene, count, threads)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
      }
    }
  }
  return true;
}();

}  // namespace
}  // namespace motes::bench
