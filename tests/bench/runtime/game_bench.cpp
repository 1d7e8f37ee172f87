// The work of a real game, on the library's effects.
#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <utility>
#include <vector>

#include "fountain.h"
#include "motes/draw_list.h"
#include "motes/motes.h"
#include "timing.h"

namespace motes::bench {
namespace {

/// Each is replaced while it is still busy, which keeps over 60,000 particles alive.
void explosions(benchmark::State& state, double frameSeconds) {
  constexpr std::size_t kAtOnce = 300, kFramesForEach = 96;
  const Effect effect = *loadEffect(MOTES_EFFECTS "explosion.json");
  World world({.threads = 2});
  const Camera camera = seeingEverything();
  DrawList list;
  std::vector<Handle> playing(kAtOnce);
  std::size_t played = 0, frames = 0;
  const auto frame = [&] {
    for (const std::size_t end = ++frames * kAtOnce / kFramesForEach; played < end; ++played) {
      const Vec3 place{static_cast<float>(played % 20) * 3 - 30, 0, static_cast<float>(played % 17) * -3};
      world.kill(std::exchange(playing[played % kAtOnce], world.play(effect, {.position = place})));
    }
    world.update(frameSeconds);
    world.extract(camera, list);
  };
  timeFrames(state, frame, [&] { return world.particleCount(); });
  state.counters["sprites"] = static_cast<double>(list.sprites().size());
}

void playAndKill(benchmark::State& state) {
  const Effect effect = *loadEffect(MOTES_EFFECTS "explosion.json");
  World world;
  for ([[maybe_unused]] auto iteration : state) {
    world.kill(world.play(effect));
    world.update(0);
  }
}

/// A snapshot and restore of 200 staggered explosions, also as a multiple of their update.
void rollback(benchmark::State& state) {
  constexpr std::size_t kFrames = 100;
  const Effect effect = *loadEffect(MOTES_EFFECTS "explosion.json");
  World world;
  for (std::size_t frame = 0; frame < kFrames; ++frame) {
    for (int i = 0; i < 2; ++i) world.play(effect);
    world.update(kFrame);
  }
  const std::vector<std::byte> start = world.snapshot();
  double rollingBack = 0, updating = 0;
  for ([[maybe_unused]] auto iteration : state) {
    updating += secondsOf([&] { world.update(kFrame); });
    const double seconds = secondsOf([&] {
      benchmark::DoNotOptimize(world.snapshot());
      if (!world.restore(start, {&effect, 1})) state.SkipWithError("the snapshot is refused");
    });
    rollingBack += seconds;
    state.SetIterationTime(seconds);
  }
  state.counters["updates"] = rollingBack / updating;
  state.counters["bytes"] = static_cast<double>(start.size());
}

/// The costliest updates, as multiples of an ordinary one: the first, one of ten seconds, and a reload with its load.
void stalls(benchmark::State& state, const char* file) {
  const Effect effect = *loadEffect(std::string(MOTES_EFFECTS) + file);
  for ([[maybe_unused]] auto iteration : state) {
    World world;
    world.play(effect);
    const auto play = [&](int frames) {
      while (frames-- > 0) world.update(kFrame);
    };
    const double first = secondsOf([&] { play(1); });
    play(120);
    const double ordinary = secondsOf([&] { play(30); }) / 30;
    state.counters["first"] = first / ordinary;
    state.counters["10 s"] = secondsOf([&] { world.update(10); }) / ordinary;
    state.counters["reload"] = secondsOf([&] { benchmark::DoNotOptimize(world.reload(effect)); }) / ordinary;
  }
}

/// Campfires on a square grid, of which a camera that looks down on it sees 5 by 4.
struct CampfireField {
  static constexpr int kColumns = 40, kRows = 25;

  CampfireField(const Effect& effect, float spacing, bool onlyInView, bool sleeping) : world({.sleeping = sleeping}) {
    for (int i = 0; i < kColumns * kRows; ++i) {
      const int column = i % kColumns - kColumns / 2, row = i / kColumns - kRows / 2;
      const Vec3 place{static_cast<float>(column) * spacing, 0, (static_cast<float>(row) + 0.5F) * spacing};
      if (!onlyInView || (std::abs(column) <= 2 && row >= -2 && row < 2)) world.play(effect, {.position = place});
    }
    camera = Camera::perspective({.eye = {0, 4 * spacing, 0}, .up = {0, 0, -1}}, 53, 1.25F);
    while (frames < kWarmUpFrames) frame();
  }
  double frame() {
    ++frames;
    return secondsOf([&] {
      world.update(0.99 * kFrame);
      world.extract(camera, list);
    });
  }

  World world;
  Camera camera;
  DrawList list;
  int frames = 0;
};

/// The median frame of 1,000 campfires with 20 in view, as a multiple of those 20 alone: with sleep and without. Also
/// the frame in which the camera cuts to 20 others.
void campfires(benchmark::State& state) {
  constexpr int kFramesInRow = 20;
  const Effect effect = *loadEffect(MOTES_EFFECTS "campfire.json");
  const auto spacing = static_cast<float>(state.range(0));
  CampfireField alone(effect, spacing, true, false), all(effect, spacing, false, true),
      awake(effect, spacing, false, false);
  std::vector<double> ofAlone, ofAll, ofAwake;
  for ([[maybe_unused]] auto iteration : state) {
    for (int i = 0; i < kFramesInRow; ++i) ofAlone.push_back(alone.frame());
    for (int i = 0; i < kFramesInRow; ++i) ofAll.push_back(all.frame());
    ofAwake.push_back(awake.frame());
    state.SetIterationTime(ofAll.back());
  }
  state.counters["x 20 alone"] = medianOf(ofAll) / medianOf(ofAlone);
  state.counters["without sleep"] = medianOf(ofAwake) / medianOf(ofAlone);
  all.world.shiftOrigin({12 * spacing, 0, 0});
  state.counters["a cut"] = all.frame() / medianOf(ofAlone);
  state.counters["asleep"] = static_cast<double>(all.world.stats().sleeping);
}

/// What looking for sleepers costs where there are none, as a multiple of the frame without it.
void allInView(benchmark::State& state, const char* file, int instances) {
  const Effect effect = *loadEffect(std::string(MOTES_EFFECTS) + file);
  std::array worlds{World({.sleeping = true}), World({.sleeping = false})};
  for (World& world : worlds) {
    for (int i = 0; i < instances; ++i) world.play(effect, {.position = {static_cast<float>(i % 40 - 20), 0, 0}});
  }
  const Camera camera = Camera::perspective({.eye = {0, 10, 90}}, 45, 1);
  DrawList list;
  const auto frame = [&](World& world) {
    return secondsOf([&] {
      world.update(0.99 * kFrame);
      world.extract(camera, list);
    });
  };
  for (int i = 0; i < kWarmUpFrames; ++i) std::ranges::for_each(worlds, frame);
  std::vector<double> ratios;
  for ([[maybe_unused]] auto iteration : state) {
    // They take turns to go first.
    std::array<double, 2> seconds{};
    for (const std::size_t which : {ratios.size() % 2, 1 - ratios.size() % 2}) seconds[which] = frame(worlds[which]);
    ratios.push_back(seconds[0] / seconds[1]);
    state.SetIterationTime(seconds[0]);
  }
  state.counters["x without sleep"] = medianOf(ratios);
}

/// Reports the median and the longest of the effects' best times.
void loadLibrary(benchmark::State& state) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(MOTES_EFFECTS)) {
    if (entry.path().extension() == ".json") files.push_back(entry.path());
  }
  std::vector<double> milliseconds(files.size(), 1e9);
  for ([[maybe_unused]] auto iteration : state) {
    for (std::size_t i = 0; i < files.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      benchmark::DoNotOptimize(loadEffect(files[i].string()));
      const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
      milliseconds[i] = std::min(milliseconds[i], taken.count());
    }
  }
  std::ranges::sort(milliseconds);
  state.counters["effects"] = static_cast<double>(files.size());
  state.counters["under 2 ms"] = static_cast<double>(std::ranges::lower_bound(milliseconds, 2) - milliseconds.begin());
  state.counters["median ms"] = milliseconds[files.size() / 2];
  state.counters["longest ms"] = milliseconds.back();
}

BENCHMARK_CAPTURE(explosions, frame, kFrame)->Name("game/300 explosions")->UseRealTime()->Unit(benchmark::kMillisecond);
// Frames that are a little short of a step fall between steps, so drawing has to look ahead.
BENCHMARK_CAPTURE(explosions, frame, 0.99 * kFrame)
    ->Name("game/300 explosions, between steps")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(stalls, waterfall, "waterfall.json")->Name("game/stalls of the waterfall")->Iterations(1);
BENCHMARK_CAPTURE(stalls, island, "island.json")->Name("game/stalls of the island")->Iterations(1);
BENCHMARK(rollback)->Name("game/rollback of 200 explosions")->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(campfires)
    ->Name("game/1000 campfires, 20 in view")
    ->ArgName("metres apart")
    ->Arg(10)
    ->Arg(20)
    ->Arg(50)
    ->Iterations(30)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(allInView, torches, "torch.json", 200)
    ->Name("game/200 torches, all in view")
    ->Iterations(1000)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(playAndKill)->Name("game/play and kill the explosion")->UseRealTime();
BENCHMARK(loadLibrary)->Name("game/load the library")->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace motes::bench
