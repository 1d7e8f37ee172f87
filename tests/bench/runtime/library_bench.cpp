// The headline: frames of the effects that games play, which fall between steps as a game's do.
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "fountain.h"
#include "motes/draw_list.h"
#include "motes/motes.h"
#include "timing.h"

namespace motes::bench {
namespace {

struct Crowd {
  const char* effect;
  std::size_t instances;  ///< Enough for 7,000 to 20,000 particles.
};

constexpr std::array<Crowd, 18> kCrowds = {{{"bullet-impact", 500}, {"campfire", 150}, {"confetti", 50}, {"explosion", 200},
    {"falling-leaves", 60}, {"fireworks", 12}, {"flamethrower", 100}, {"healing-aura", 150}, {"ice-burst", 200},
    {"lightning", 300}, {"muzzle-flash", 500}, {"poof-2d", 500}, {"portal", 100}, {"projectile-trail", 100},
    {"smoke-column", 150}, {"sword-slash", 300}, {"torch", 500}, {"welding-sparks", 50}}};

/// Of the median frame, for each particle: an update and a draw list. Instances start in turn, and again as they end.
double nanosecondsEach(const Crowd& crowd, bool machineCode) {
  constexpr std::size_t kFramesToStart = 96, kFirstTimed = 200, kFrames = 300;
  const Effect effect = *loadEffect(std::string(MOTES_EFFECTS) + crowd.effect + ".json", {.machineCode = machineCode});
  World world;
  DrawList list;
  const Camera camera = seeingEverything();
  std::vector<Handle> playing(crowd.instances);
  std::vector<double> each;
  for (std::size_t frame = 0; frame < kFrames; ++frame) {
    for (std::size_t i = 0; i < playing.size() && i * kFramesToStart <= frame * playing.size(); ++i) {
      const Vec3 place{static_cast<float>(i % 20) * 3 - 30, 0, static_cast<float>(i % 17) * -3};
      if (!world.isAlive(playing[i])) playing[i] = world.play(effect, {.position = place});
    }
    const double seconds = secondsOf([&] {
      world.update(0.99 * kFrame);
      world.extract(camera, list);
    });
    if (frame >= kFirstTimed) each.push_back(1e9 * seconds / static_cast<double>(world.particleCount()));
  }
  return medianOf(each);
}

void libraryFrames(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    double logSum = 0, interpretedLogSum = 0;
    for (const Crowd& crowd : kCrowds) {
      const double nanoseconds = nanosecondsEach(crowd, true);
      state.counters[crowd.effect] = nanoseconds;
      logSum += std::log(nanoseconds);
      interpretedLogSum += std::log(nanosecondsEach(crowd, false));
    }
    state.counters["geometric mean"] = std::exp(logSum / kCrowds.size());
    state.counters["interpreted, x"] = std::exp((interpretedLogSum - logSum) / kCrowds.size());
  }
}

BENCHMARK(libraryFrames)->Name("library/ns a particle for a frame")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace motes::bench
