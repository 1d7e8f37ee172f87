// Making triangles, also as a multiple of the update and extraction that come before.
#include <algorithm>
#include <chrono>

#include "fountain.h"
#include "motes/motes.h"
#include "motes/triangles.h"

namespace motes::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// An effect of the library that spans `metres` of a 1280 by 720 screen. It plays again, differently, when it ends.
void triangles(benchmark::State& state, const std::string& name, float metres) {
  const Effect effect = *loadEffect(MOTES_EFFECTS + name + ".json");
  const Vec3 middle{0, 0.35F * metres, 0};
  const Camera camera = Camera::orthographic({.eye = {0, middle.y, 100}, .target = middle}, metres, 16.F / 9);
  World world;
  DrawList list;
  TriangleBuilder builder;
  builder.prepare(effect);
  Handle playing;
  std::chrono::duration<double> before{}, building{}, longest{};
  double count = 0, texels = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Clock::time_point start = Clock::now();
    if (!world.isAlive(playing)) playing = world.play(effect);
    world.update(kFrame);
    world.extract(camera, list);
    const Clock::time_point extracted = Clock::now();
    const Triangles made = builder.build(list, {1280, 720});
    const std::chrono::duration<double> seconds = Clock::now() - extracted;
    state.SetIterationTime(seconds.count());
    before += extracted - start;
    building += seconds;
    longest = std::max(longest, seconds);
    count += static_cast<double>(made.indices.size()) / 3;
    for (const AtlasUpdate& update : made.updates) texels += update.width * update.height;
  }
  state.counters["triangles"] = {count, benchmark::Counter::kAvgIterations};
  state.counters["baked_texels"] = {texels, benchmark::Counter::kAvgIterations};
  state.counters["longest_ms"] = 1000 * longest.count();
  state.counters["to_update_and_extract"] = building / before;
}

[[maybe_unused]] const bool registered = [] {
  for (const auto& [name, metres] : {std::pair{"torch", 4.F},
                                     {"campfire", 7.F},
                                     {"explosion", 14.F},
                                     {"fireworks", 25.F},
                                     {"spiral-galaxy", 14.F},
                                     {"sandbox", 8.F}}) {
    benchmark::RegisterBenchmark(("triangles/" + std::string(name)).c_str(), triangles, name, metres)
        ->UseManualTime()
        ->Iterations(1200)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace motes::bench
