#include "check/forecast.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace motes::check {
namespace {

/// How many times as fast as one core a GPU is taken to be.
constexpr double kGpuSpeedUp = 50;
constexpr int kCostSamples = 64;

double onBackend(double cost, Backend backend) { return backend == Backend::Gpu ? cost / kGpuSpeedUp : cost; }

/// Births a second in one quarter of the trial.
double birthRate(const EmitterRecord& record, std::size_t quarter, int stepRate) {
  const std::size_t steps = record.births.size() / 4;
  if (steps < 2) return 0;
  const std::size_t last = record.births.size() - 1 - (3 - quarter) * steps;
  return (record.births[last] - record.births[last - steps + 1]) * stepRate / static_cast<double>(steps - 1);
}

/// The most seconds of a catch-up that are stepped, and not skipped.
double steppedSeconds(const Trial& trial) {
  if (trial.hasFinished()) return trial.time();
  const auto isFull = [](const EmitterRecord& record) { return record.firstDrop.has_value(); };
  if (std::ranges::any_of(trial.emitters(), isFull)) return trial.summary().prewarm;
  return authoring::horizon(trial.effect());
}

}  // namespace

double pilingRate(const Trial& trial, int emitter) {
  const EmitterRecord& record = trial.emitters()[emitter];
  if (trial.hasFinished() || record.lifetime <= trial.time()) return 0;
  const double earlier = birthRate(record, 2, trial.effect().stepRate()),
               later = birthRate(record, 3, trial.effect().stepRate());
  return later >= 0.8 * earlier ? std::min(earlier, later) : 0;
}

double aliveAt(double time, const Trial& trial, int emitter) {
  const EmitterRecord& record = trial.emitters()[emitter];
  const std::vector<double>& alive = record.alive;
  if (const double step = time * trial.effect().stepRate(); step < static_cast<double>(alive.size()))
    return alive[static_cast<std::size_t>(step)];
  const authoring::EmitterSummary& summary = trial.summary().emitters[emitter];
  const double lastBirth = summary.lastBirth;
  if (alive.empty() || (summary.hasSpawners && time > lastBirth + std::max(record.longestLifetime, record.lifetime)))
    return 0;
  if (const double rate = pilingRate(trial, emitter); rate > 0)
    return alive.back() + rate * std::max(std::min({time, record.lifetime, lastBirth}) - trial.time(), 0.0);
  const auto middle = alive.begin() + std::ssize(alive) / 2;
  return std::accumulate(middle, alive.end(), 0.0) / static_cast<double>(alive.end() - middle);
}

PrewarmCost costOfPrewarm(const Trial& trial) {
  const authoring::EffectSummary& summary = trial.summary();
  const double seconds = std::min(summary.prewarm, steppedSeconds(trial));
  double ofEachStep = 0;
  for (int i = 0; i < std::ssize(trial.emitters()); ++i) {
    const authoring::EmitterSummary& emitter = summary.emitters[i];
    for (int sample = 0; sample < kCostSamples; ++sample) {
      const double wanted = aliveAt(seconds * (sample + 0.5) / kCostSamples, trial, i);
      const double alive = std::min<double>(wanted, emitter.capacity);
      const double births = alive / std::max(trial.emitters()[i].lifetime * trial.effect().stepRate(), 1.0);
      ofEachStep += onBackend(authoring::costOfStep(trial.effect(), i, alive, births), emitter.backend) / kCostSamples;
    }
  }
  for (std::size_t i = 0; i < summary.gridBackends.size(); ++i)
    ofEachStep += onBackend(authoring::costOfGridStep(trial.effect(), i, trial.awakeShare(i)), summary.gridBackends[i]);
  const double steps = std::ceil(seconds * trial.effect().stepRate());
  return {steps * ofEachStep, steps};
}

}  // namespace motes::check
