#include "world/step_collector.h"

#include "world/raise_events.h"

namespace motes {

void StepCollector::reserveFor(const CompiledEffect& effect) {
  while (pending_.size() < effect.emitters.size()) pending_.emplace_back(&world_.memory);
}

void StepCollector::releaseScratch() {
  output_.release();
  for (FallibleList<BirthRun>& runs : pending_) runs.release();
  series_.release();
  signals_.release();
}

void StepCollector::dropBirths(const BirthRun& run, std::span<const EventSeries> series) {
  output_.drop(*run.instance, run.emitter, run.count() + (run.series < 0 ? 0 : childrenLeftIn(series[run.series])));
}

void StepCollector::collect(Harvest& harvest, bool isPreview) {
  for (const BirthRun& run : harvest.births.items()) {
    FallibleList<BirthRun>& pending = pending_[run.emitter];
    const bool isListed = (run.series < 0 || series_.add(harvest.series.items()[run.series])) && pending.add(run);
    if (!isListed) dropBirths(run, harvest.series.items());
    if (isListed && run.series >= 0) pending.items().back().series = static_cast<std::int32_t>(series_.size() - 1);
  }
  harvest.births.clear();
  harvest.series.clear();
  if (std::exchange(harvest.hasSignals, false)) {
    hasNotices_ = true;
    for (const RaisedEvent& signal : harvest.signals.items()) static_cast<void>(signals_.add(signal));
    harvest.signals.clear();
  }
  if (const std::uint64_t dropped = std::exchange(harvest.birthsDropped, 0); dropped > 0 && !isPreview)
    world_.birthsOverBudget += dropped;
  if (&harvest == &output_) return;
  for (const LeftCell& cell : harvest.cells.items()) output_.addCell(cell);
  harvest.cells.clear();
  harvest.cellsKept = 0;
}

}  // namespace motes
