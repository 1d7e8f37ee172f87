#include "preview/survey.h"

#include "stage/best_moment.h"

namespace motes::editor {
namespace {

using namespace std::chrono_literals;
using Clock = Simulation::Clock;

bool reach(Simulation& simulation, double time, Clock::time_point deadline, const std::function<bool()>& isCancelled) {
  while (!isCancelled() && Clock::now() < deadline) {
    if (simulation.approach(time, Clock::now() + 10ms)) return true;
  }
  return false;
}

}  // namespace

Survey surveyCounts(Scene scene, double from, double to, int samples, const std::function<bool()>& isCancelled) {
  const auto deadline = Clock::now() + 3s;
  scene.conditions.copies = 1;
  Simulation simulation(1, Clock::duration::max());
  simulation.load(std::move(scene));
  Survey survey{.from = from, .interval = (to - from) / samples};
  for (int i = 0; i <= samples && reach(simulation, from + i * survey.interval, deadline, isCancelled); ++i) {
    const Handle instance = simulation.instances().front();
    survey.counts.push_back(simulation.world().particleCount());
    for (int emitter = 0; const std::string& name : simulation.effect().emitterNames()) {
      survey.emitterCounts[name].push_back(simulation.world().stats(instance, emitter++).alive);
    }
    for (int grid = 0; const GridInfo& info : simulation.effect().grids()) {
      survey.awakeChunks[info.name].push_back(simulation.world().gridStats(instance, grid++).awakeChunks);
    }
  }
  survey.finishedAt = simulation.finishedAt();
  return survey;
}

FramingSurvey surveyFraming(Scene scene, const std::function<bool()>& isCancelled) {
  const auto deadline = Clock::now() + 1500ms;
  Simulation simulation(1, Clock::duration::max());
  simulation.load(std::move(scene));
  FramingSurvey survey;
  stage::BestMoment best;
  for (const double time : stage::kFramingTimes) {
    const bool isReached = reach(simulation, time, deadline, isCancelled);
    if (isCancelled()) break;
    // Even short of the time, or an effect with a long prewarm would never be framed.
    survey.framing.add(simulation.world());
    if (!isReached) break;
    best.add(time, simulation.world().particleCount(), !simulation.effect().grids().empty());
  }
  survey.bestMoment = best.time();
  return survey;
}

}  // namespace motes::editor
