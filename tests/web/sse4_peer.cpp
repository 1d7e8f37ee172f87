// The native side of bench.ts. It prints the nanoseconds that a particle takes in a frame, with the SSE4 kernels.
//
//   sse4_peer EFFECT INSTANCES WARM_UP_FRAMES FRAMES
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include "motes/camera.h"
#include "motes/draw_list.h"
#include "motes/motes.h"

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  const auto effect = motes::loadEffect(argv[1], {.machineCode = false});
  if (!effect) {
    std::fprintf(stderr, "%s\n", effect.error().message().c_str());
    return 1;
  }
  motes::World world;
  const int instances = std::stoi(argv[2]);
  for (int i = 0; i < instances; ++i) world.play(*effect, {.prewarm = 2.0 * i / instances});
  motes::DrawList list;
  std::vector<double> samples;
  for (int frame = -std::stoi(argv[3]); frame < std::stoi(argv[4]); ++frame) {
    const auto start = std::chrono::steady_clock::now();
    world.update(frame == -1 ? 1.0 / 120 : 1.0 / 60);  // From then on each frame falls between two steps.
    world.extract({.culling = false}, list);
    const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    if (frame >= 0) samples.push_back(taken.count() / static_cast<double>(list.sprites().size()));
  }
  std::ranges::sort(samples);
  std::printf("%g", samples[samples.size() / 2]);
  return 0;
}
