// Falling sand, for each cell of the grid, against the simplest simulator: a scan of every cell from the bottom up.
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "fountain.h"
#include "motes/draw_list.h"
#include "motes/motes.h"

namespace motes::bench {
namespace {

/// A second, in which what falls has yet to land.
constexpr int kFrames = 60;

void reportEach(benchmark::State& state, double cells) {
  state.counters["each"] = {cells, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void plainScan(benchmark::State& state) {
  constexpr int kSide = 1024;
  std::vector<std::uint8_t> cells(std::size_t{kSide} * kSide);
  std::minstd_rand random;
  for (std::size_t i = cells.size() / 4; i < cells.size(); ++i) cells[i] = random() >> 16U & 1U;
  for ([[maybe_unused]] auto iteration : state) {
    for (int place = kSide; place < kSide * kSide; ++place) {
      if (cells[place] == 0) continue;
      const int x = place % kSide, below = place - kSide;
      const int to = cells[below] == 0                        ? below
                     : x > 0 && cells[below - 1] == 0         ? below - 1
                     : x + 1 < kSide && cells[below + 1] == 0 ? below + 1
                                                              : place;
      std::swap(cells[place], cells[to]);
    }
    benchmark::ClobberMemory();
  }
  reportEach(state, static_cast<double>(cells.size()));
}

void grid(benchmark::State& state, const Result<Effect>& effect, int threads, bool drawn) {
  if (!effect) return state.SkipWithError(effect.error().message().c_str());
  World world({.threads = threads});
  world.play(*effect);
  DrawList list;
  const auto frame = [&] {
    world.update(kFrame);
    if (drawn) world.extract(seeingEverything(), list);
  };
  for (int i = 0; i < 10; ++i) frame();
  for ([[maybe_unused]] auto iteration : state) frame();
  const CellIndex size = effect->grids()[0].size;
  reportEach(state, size.x * size.y * size.z);
  state.SetLabel("sand/plain_scan");
}

void filled(benchmark::State& state, const std::string& size, const std::string& fill, int threads, bool drawn) {
  const std::string text =
      R"({"motes": 1, "grids": [{"size": )" + size + R"(, "fills": [{"material": "sand", )" + fill + "}]}]}";
  grid(state, loadEffectFromMemory(text, "sand.json"), threads, drawn);
}

void sandbox(benchmark::State& state) { grid(state, loadEffect(MOTES_EFFECTS "sandbox.json"), 1, true); }

constexpr const char* kFlat = "[1024, 1024, 1]";
constexpr const char* kFalling = R"("from": [0, 256, 0], "to": [1023, 1023, 0], "density": 0.5)";
constexpr const char* kResting = R"("from": [0, 0, 0], "to": [1023, 511, 0])";
constexpr const char* kMillion = R"("from": [0, 150, 0], "to": [199, 199, 199], "density": 0.5)";

void overASecond(benchmark::internal::Benchmark* each) {
  each->Iterations(kFrames)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(plainScan)->Name("sand/plain_scan")->Apply(overASecond);
BENCHMARK_CAPTURE(filled, a, kFlat, kFalling, 1, false)->Name("sand/falling")->Apply(overASecond);
BENCHMARK_CAPTURE(filled, b, kFlat, kResting, 1, false)->Name("sand/resting")->Apply(overASecond);
BENCHMARK_CAPTURE(filled, c, "200", kMillion, 2, false)->Name("sand/3d_two_threads")->Apply(overASecond);
BENCHMARK_CAPTURE(filled, d, "200", kMillion, 2, true)->Name("sand/3d_two_threads_and_draw_list")->Apply(overASecond);
BENCHMARK(sandbox)->Name("sand/sandbox_and_draw_list")->Apply(overASecond);

}  // namespace
}  // namespace motes::bench
