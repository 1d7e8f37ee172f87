// The golden hashes. A change to one of them changes what every user's effects do.
// It needs no test framework, so that it builds for other platforms too. Run it from the project's root.
#include <array>
#include <cinttypes>
#include <cstdio>
#include <span>
#include <string>

#include "motes/motes.h"

namespace {

struct Golden {
  const char* name;
  std::uint64_t at4Seconds;
  std::uint64_t moving;  ///< After two seconds of moving and turning, at 30 frames a second.
  /// Differs where the snapshot holds a state that playing from the start doesn't lead to.
  std::uint64_t fromSnapshot = at4Seconds;
};

constexpr std::array kGoldens = {
    Golden{"fireworks", 0x5f3984f053fd7d22, 0x7f2551b32cec9fe8},
    Golden{"everything", 0x34a224e52e8862af, 0x72fbe98b8c7e5587, 0x0669af3b13ed29fd},
#ifndef MOTES_WITHOUT_GRIDS
    Golden{"sand", 0xf8c20f51deb82fa5, 0xe7c11666819445a4},
#endif
#ifndef MOTES_WITHOUT_SOLVERS
    Golden{"solvers", 0x61eba5d46055b5d3, 0x0854f263c5624966, 0xc2356a74e47cbd49},
#endif
};
constexpr std::uint64_t kAfterAWeek = 0x627f59ba339c55c3;
constexpr std::uint64_t kSupplied = 0x2e271663e962116f;
const std::string kFolder = "tests/runtime/golden/";

struct Tally {
  int passed = 0, failed = 0;

  void check(const std::string& what, std::uint64_t got, std::uint64_t want) {
    ++(got == want ? passed : failed);
    if (got != want) std::printf("%s: got 0x%016" PRIx64 ", want 0x%016" PRIx64 "\n", what.c_str(), got, want);
  }
};

void checkPlaying(const motes::Effect& effect, const Golden& golden, const motes::WorldOptions& options, int fps,
                  Tally& tally) {
  const std::string what =
      std::string(golden.name) + ", " + std::to_string(options.threads) + " threads" + (options.simd ? "" : ", scalar");
  motes::World world(options);
  world.setBudget({.stepsPerUpdate = motes::Budget::kUnlimited});
  const motes::Handle still = world.play(effect, {.seed = effect.seed()});
  for (int frame = 0; frame < 4 * fps; ++frame) world.update(1.0 / fps);
  tally.check(what, world.hash(still), golden.at4Seconds);

  world.kill(still);
  const motes::Handle moving = world.play(effect, {.seed = effect.seed()});
  for (int frame = 1; frame <= 60; ++frame) {
    const float t = static_cast<float>(frame) / 32;
    world.move(moving, {.position = {t, 0, t * t}, .rotation = {0, t, 0, 1}, .scale = {1 + t, 1, 1}});
    world.update(1.0 / 30);
  }
  tally.check(what + ", moving", world.hash(moving), golden.moving);
}

/// The file was saved after 1.21 seconds, as version 1.
void checkSnapshot(const motes::Effect& effect, const Golden& golden, Tally& tally) {
  const auto bytes = motes::readFile(kFolder + golden.name + "-v1.snapshot", 1U << 20U);
  motes::World world;
  world.setBudget({.stepsPerUpdate = motes::Budget::kUnlimited});
  const motes::Handle handle = world.play(effect);
  const bool restored = bytes && world.restore(handle, std::as_bytes(std::span(*bytes)));
  world.update(2.79);
  tally.check(std::string(golden.name) + ", from its snapshot", restored ? world.hash(handle) : 0, golden.fromSnapshot);
}

/// Clocks and counts beyond what a float, or 32 bits, can hold. The effect's seed gives a word that reads as a
/// signalling NaN (see base/words.h).
void checkWeek(bool simd, Tally& tally) {
  const auto effect = motes::loadEffect(kFolder + "week.json");
  if (!effect) return tally.check(effect.error().message(), 0, kAfterAWeek);
  motes::World world({.simd = simd});
  const motes::Handle handle = world.play(*effect, {.seed = effect->seed()});
  world.seek(handle, 604800);
  for (int frame = 0; frame < 70; ++frame) world.update(1.0 / 60);
  tally.check(simd ? "week" : "week, scalar", world.hash(handle), kAfterAWeek);
}

/// An animated glTF, a vector field and a mesh's distance field, and then a mesh and ground from the game.
void checkSupplied(bool simd, Tally& tally) {
  const auto effect = motes::loadEffect(kFolder + "supplied.json");
  if (!effect) return tally.check(effect.error().message(), 0, kSupplied);
  motes::World world({.simd = simd});
  const motes::Handle handle = world.play(*effect, {.seed = effect->seed()});
  world.seek(handle, 1);
  const std::array<float, 6> heights = {0, -1, -0.5F, -0.75F, -0.25F, -1};
  world.setHeightField("ground", {heights, 3, 2, {3, 6}, {.position = {-3, 0, -3}}});
  const std::array<std::uint16_t, 6> indices = {0, 1, 2, 2, 1, 3};
  for (int frame = 0; frame < 24; ++frame) {
    const float t = static_cast<float>(frame) / 32;
    const std::array<motes::Vec3, 4> corners = {{{0, 1, 0}, {0, t, 1}, {1, 1, -t}, {1 + t, 2, 1}}};
    world.setMesh(handle, "body", {.positions = corners, .indices = indices});
    world.update(1.0 / 45);
  }
  tally.check(simd ? "supplied" : "supplied, scalar", world.hash(handle), kSupplied);
}

}  // namespace

int main() {
  Tally tally;
  for (const Golden& golden : kGoldens) {
    const auto effect = motes::loadEffect(kFolder + golden.name + ".json");
    if (!effect) {
      std::puts(effect.error().message().c_str());
      return 1;
    }
    checkPlaying(*effect, golden, {}, 60, tally);
    checkPlaying(*effect, golden, {.simd = false}, 144, tally);
    checkPlaying(*effect, golden, {.threads = 2}, 7, tally);
    checkPlaying(*effect, golden, {.threads = 32}, 1, tally);
    checkSnapshot(*effect, golden, tally);
    checkPlaying(*motes::loadEffect(kFolder + golden.name + ".json", {.machineCode = false}), golden, {}, 50, tally);
  }
  checkWeek(true, tally);
  checkWeek(false, tally);
  checkSupplied(true, tally);
  checkSupplied(false, tally);
  std::printf("%d passed, %d failed\n", tally.passed, tally.failed);
  return tally.failed == 0 ? 0 : 1;
}
