#include "library/emitter_pictures.h"

#include <algorithm>
#include <map>

#include "library/thumbnails.h"
#include "preview/canvas.h"
#include "preview/simulation.h"

namespace motes::editor {
namespace {

using namespace std::chrono_literals;
using Clock = Simulation::Clock;

constexpr QSize kSize{128, 128};

bool reach(Simulation& simulation, double time, const Background::Job& job) {
  while (!job.isCancelled()) {
    if (simulation.approach(time, Clock::now() + 10ms)) return true;
  }
  return false;
}

/// Each emitter under the time at which it shows best: midway through the moments when it has many particles.
std::multimap<double, int> bestMoments(const Scene& scene, const Background::Job& job) {
  constexpr double kUsualSeconds = 4, kMostSeconds = 30;
  Simulation simulation(1, Clock::duration::max());
  simulation.load(scene);
  std::vector<double> times;
  std::vector<std::vector<std::size_t>> counts(scene.effect.emitterNames().size());
  const auto isSeen = [](const std::vector<std::size_t>& list) { return std::ranges::max(list) > 0; };
  const auto deadline = Clock::now() + 3s;
  // Close together at first, for a flash.
  for (double time = 0.02; time < kMostSeconds && reach(simulation, time, job);) {
    times.push_back(time);
    for (int emitter = 0; emitter < std::ssize(counts); ++emitter)
      counts[emitter].push_back(simulation.world().stats(simulation.instances().front(), emitter).alive);
    const bool isAllSeen = std::ranges::all_of(counts, isSeen);
    if (simulation.finishedAt() || Clock::now() > deadline || (time > kUsualSeconds && isAllSeen)) break;
    time += std::clamp(time * 0.2, 0.02, 0.1);
  }
  std::multimap<double, int> moments;
  for (int emitter = 0; emitter < std::ssize(counts) && !times.empty(); ++emitter) {
    const std::size_t most = std::ranges::max(counts[emitter]);
    std::vector<double> busy;
    for (std::size_t i = 0; i < times.size(); ++i) {
      if (most > 0 && counts[emitter][i] * 10 >= most * 7) busy.push_back(times[i]);
    }
    moments.emplace(busy.empty() ? -1 : busy[busy.size() / 2], emitter);
  }
  return moments;
}

}  // namespace

EmitterPictures::EmitterPictures() { surface_.create(); }

void EmitterPictures::request(const Effect& effect,
                              const std::function<void(const std::string&, const QImage&)>& deliver) {
  background_.run([this, effect, deliver](const Background::Job& job) {
    const Scene scene{effect, effect.seed()};
    const std::multimap<double, int> moments = bestMoments(scene, job);
    Canvas canvas(surface_);
    Simulation simulation(1, Clock::duration::max());
    simulation.load(scene);
    for (const auto& [time, emitter] : moments) {
      QImage picture;
      if (time >= 0 && reach(simulation, time, job)) {
        for (int other = 0; other < std::ssize(effect.emitterNames()); ++other)
          simulation.world().setMuted(simulation.instances().front(), other, other != emitter);
        picture = drawFramed(canvas, simulation.world(), kSize, job);
      }
      if (job.isCancelled()) return;
      job.post([deliver, picture, name = effect.emitterNames()[emitter]] { deliver(name, picture); });
    }
  });
}

}  // namespace motes::editor
