#include <algorithm>
#include <chrono>
#include <cmath>

#include "authoring/text.h"
#include "cli/playback.h"
#include "motes/camera.h"
#include "motes/draw_list.h"
#include "stage/gpu_timer.h"

namespace motes::cli {
namespace {

constexpr double kFramesPerSecond = 60;

template <class Work>
double nanosecondsOf(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double>& samples) {
  std::ranges::sort(samples);
  return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

std::string timeText(const char* label, double nanoseconds, std::size_t alive) {
  std::string text = label + numberText(std::round(nanoseconds / 100) / 1e4) + " ms a frame";
  if (alive > 0) {
    text += ", " + numberText(std::round(nanoseconds * 10 / static_cast<double>(alive)) / 10) + " ns a particle";
  }
  return text + '\n';
}

/// One part of each frame.
struct Samples {
  /// With a timer, what counts is the longer of the processor's time and the GPU's, which work side by side.
  template <class Work>
  void add(stage::GpuTimer* timer, const Work& work) {
    if (!timer) return whole.push_back(nanosecondsOf(work));
    double onCpu = 0;
    onGpu.push_back(timer->nanosecondsOf([&] { onCpu = nanosecondsOf(work); }));
    whole.push_back(std::max(onCpu, onGpu.back()));
  }

  std::vector<double> whole, onGpu;
};

Exit bench(const Arguments& arguments) {
  const double warmup = arguments.number("warmup", kSeconds).value_or(2);
  const double seconds = arguments.number("time", {0.001, 3600}).value_or(2);
  const auto instances = static_cast<int>(arguments.integer("instances", {1, 1e6}).value_or(1));
  const std::optional<Effect> effect = loadAndReport(arguments);
  if (!effect) return Exit::BadInput;

  const Gpu gpu(*effect, arguments);
  Playback playback = play(*effect, arguments, instances, 0, &gpu);
  if (reportProblems(playback)) return Exit::BadInput;
  const auto timer = gpu.hasRun() ? std::make_unique<stage::GpuTimer>(stage::HeadlessContext::getProcAddress) : nullptr;
  World& world = playback.world();
  Camera camera = Camera::perspective({.eye = {0, 2, 10}}, 45, 16.0F / 9);
  camera.culling = false;
  DrawList list;
  playback.advanceTo(warmup, kFramesPerSecond);
  world.extract(camera, list);

  const auto frames = static_cast<std::size_t>(std::max(std::round(seconds * kFramesPerSecond), 1.0));
  Samples updates, draws;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    updates.add(timer.get(), [&] { world.update(1 / kFramesPerSecond); });
    draws.add(timer.get(), [&] { world.extract(camera, list); });
  }
  world.synchronize();
  if (reportProblems(playback)) return Exit::BadInput;

  const std::size_t alive = world.particleCount();
  if (arguments.has("json")) {
    Json::Object result{{"alive", static_cast<double>(alive)},
                        {"updateMs", median(updates.whole) / 1e6},
                        {"drawMs", median(draws.whole) / 1e6}};
    if (timer) {
      result.insert(result.end(), {{"gpu", timer->rendererName()},
                                   {"gpuUpdateMs", median(updates.onGpu) / 1e6},
                                   {"gpuDrawMs", median(draws.onGpu) / 1e6}});
    }
    print(printJson(result) + '\n');
  } else {
    print(std::to_string(alive) + " particles alive at the end; medians of " + std::to_string(frames) + " frames:\n");
    print(timeText("  update     ", median(updates.whole), alive) +
          timeText("  draw list  ", median(draws.whole), alive));
    if (timer) {
      print("By timer queries on " + timer->rendererName() + ":\n" +
            timeText("  update     ", median(updates.onGpu), alive) +
            timeText("  draw list  ", median(draws.onGpu), alive));
    }
  }
  return Exit::Done;
}

}  // namespace

Command benchCommand() {
  return {.name = "bench",
          .summary = "Times the update, and the filling of the draw list, at 60 frames a second.",
          .example = "effects/fireworks.json --instances 100 --threads 1",
          .options = {{"warmup", "S", "Seconds to play first. The default is 2."},
                      {"time", "S", "Seconds to time. The default is 2."},
                      {"instances", "N", "How many play at once, each with its own seed. The default is 1."},
                      kSeedOption,
                      kParamOption,
                      kThreadsOption,
                      kSimdOption,
                      kBackendOption,
                      kJsonOption},
          .run = bench};
}

}  // namespace motes::cli
