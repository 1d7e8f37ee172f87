// Making triangles, also as a multiple of the update and extraction that come before.
#include <algorithm>
#include <chrono>
#include <tuple>

#include "fountain.h"
#include "motes/motes.h"
#include "motes/triangles.h"

namespace motes::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// Instances of an effect, side by side on a 1280 by 720 screen that is `metres` high. One that ends plays again.
void triangles(benchmark::State& state, const std::string& name, float metres, std::size_t count) {
  const Effect effect = *loadEffect(MOTES_EFFECTS + name + ".json");
  const Vec3 middle{0, 0.35F * metres, 0};
  const Camera camera = Camera::orthographic({.eye = {0, middle.y, 100}, .target = middle}, metres, 16.F / 9);
  World world;
  DrawList list;
  TriangleBuilder builder;
  builder.prepare(effect);
  std::vector<Handle> playing(count);
  std::chrono::duration<double> before{}, building{}, longest{};
  double drawn = 0, texels = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Clock::time_point start = Clock::now();
    for (std::size_t i = 0; i < count; ++i) {
      const float x = 1.6F * metres * ((static_cast<float>(i) + 0.5F) / static_cast<float>(count) - 0.5F);
      if (!world.isAlive(playing[i])) playing[i] = world.play(effect, {.position = {x, 0, 0}});
    }
    world.update(kFrame);
    world.extract(camera, list);
    const Clock::time_point extracted = Clock::now();
    const Triangles made = builder.build(list, {1280, 720});
    const std::chrono::duration<double> seconds = Clock::now() - extracted;
    state.SetIterationTime(seconds.count());
    before += extracted - start;
    building += seconds;
    longest = std::max(longest, seconds);
    drawn += static_cast<double>(made.indices.size()) / 3;
    for (const AtlasUpdate& update : made.updates) texels += update.width * update.height;
  }
  state.counters["triangles"] = {drawn, benchmark::Counter::kAvgIterations};
  state.counters["baked_texels"] = {texels, benchmark::Counter::kAvgIterations};
  state.counters["longest_ms"] = 1000 * longest.count();
  state.counters["to_update_and_extract"] = building / before;
}

[[maybe_unused]] const bool registered = [] {
  for (const auto& [name, metres, count] : {std::tuple{"torch", 6.F, 1},
                                            {"torch", 6.F, 20},
                                            {"campfire", 7.F, 1},
                                            {"explosion", 14.F, 1},
                                            {"fireworks", 25.F, 1},
                                            {"sandbox", 8.F, 1}}) {
    const std::string title = "triangles/" + std::string(name) + "/" + std::to_string(count);
    benchmark::RegisterBenchmark(title.c_str(), triangles, name, metres, count)
        ->UseManualTime()
        ->Iterations(3600)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace motes::bench
