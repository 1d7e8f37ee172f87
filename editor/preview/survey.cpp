#include "preview/survey.h"

#include <algorithm>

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
  for (const auto& [name, time] : simulation.takeSignals()) {
    if (time >= from) survey.signalTimes[name].push_back(time);
  }
  survey.finishedAt = simulation.finishedAt();
  return survey;
}

FramingSurvey surveyFraming(Scene scene, const std::function<bool()>& isCancelled, const std::vector<bool>& muted) {
  const auto deadline = Clock::now() + 1500ms;
  Simulation simulation(1, Clock::duration::max());
  simulation.load(std::move(scene));
  FramingSurvey survey;
  std::size_t most = 0;
  // Close together at first, where a short effect does all that it does.
  for (const double time : {0.05, 0.12, 0.2, 0.35, 0.6, 1.0, 1.5, 2.0, 3.0, 4.0}) {
    const bool isReached = reach(simulation, time, deadline, isCancelled);
    if (isCancelled()) break;
    simulation.mute(muted);
    // Even short of the time, or an effect with a long prewarm would never be framed.
    survey.framing.add(simulation.world());
    if (!isReached) break;
    // A burst has its most particles before they have spread, so a later moment with nearly as many is better.
    // A grid only gets more to show.
    const std::size_t count = simulation.world().particleCount();
    most = std::max(most, count);
    if ((count > 0 && count * 10 >= most * 9) || !simulation.effect().grids().empty()) survey.bestMoment = time;
  }
  if (simulation.scenery()) survey.framing.include(simulation.scenery()->bounds());
  return survey;
}

}  // namespace motes::editor
