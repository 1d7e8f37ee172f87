// The work that every contender does: a fountain under gravity, whose particles live from 1.5 to 2.5 seconds.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>

#include "motes/camera.h"

namespace motes::bench {

inline constexpr double kFrame = 1.0 / 60;
inline constexpr int kWarmUpFrames = 180;
/// Births a second, for each particle alive.
inline constexpr double kTurnover = 0.5;

inline Camera seeingEverything() {
  Camera camera = Camera::perspective({.eye = {0, 10, 60}}, 45, 1);
  camera.culling = false;
  return camera;
}

/// Times a frame once the count of particles has settled, and reports the time for each particle.
template <class Frame, class Count>
void timeFrames(benchmark::State& state, Frame frame, Count alive) {
  for (int i = 0; i < kWarmUpFrames; ++i) frame();
  for ([[maybe_unused]] auto iteration : state) frame();
  const auto count = static_cast<double>(alive());
  state.counters["alive"] = count;
  state.counters["each"] = {count, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

}  // namespace motes::bench
