#include "world/step_collector.h"

#include <algorithm>

#include "world/raise_events.h"

namespace motes {

void StepCollector::reserveFor(const CompiledEffect& effect) {
  while (pending_.size() < effect.emitters.size()) pending_.emplace_back(&world_.memory);
}

void StepCollector::releaseScratch() {
  output_.release();
  for (FallibleList<BirthRun>& runs : pending_) runs.release();
  series_.release();
  payloads_.release();
  signals_.release();
}

void StepCollector::dropBirths(const BirthRun& run, std::span<const EventSeries> series) {
  output_.drop(*run.instance, run.emitter, run.count() + (run.series < 0 ? 0 : childrenLeftIn(series[run.series])));
}

void StepCollector::collect(StepOutput& output, bool isPreview) {
  const auto firstPayload = static_cast<std::int32_t>(payloads_.size());
  const bool hasPayloads = payloads_.extend(output.payloads.size());
  if (hasPayloads) std::ranges::copy(output.payloads.items(), payloads_.items().begin() + firstPayload);
  for (BirthRun& run : output.births.items()) {
    FallibleList<BirthRun>& pending = pending_[run.emitter];
    if (run.payload >= 0) run.payload += firstPayload;
    if (run.series >= 0) output.series.items()[run.series].payload = run.payload;
    const bool isListed = (hasPayloads || run.payload < 0) &&
                          (run.series < 0 || series_.add(output.series.items()[run.series])) && pending.add(run);
    if (!isListed) dropBirths(run, output.series.items());
    if (isListed && run.series >= 0) pending.items().back().series = static_cast<std::int32_t>(series_.size() - 1);
  }
  output.births.clear();
  output.series.clear();
  output.payloads.clear();
  if (std::exchange(output.hasSignals, false)) {
    hasNotices_ = true;
    for (const RaisedEvent& signal : output.signals.items()) static_cast<void>(signals_.add(signal));
    output.signals.clear();
  }
  if (const std::uint64_t dropped = std::exchange(output.birthsDropped, 0); dropped > 0 && !isPreview)
    world_.birthsOverBudget += dropped;
  if (&output == &output_) return;
  for (const LeftCell& cell : output.cells.items()) output_.addCell(cell);
  output.cells.clear();
  output.cellsKept = 0;
}

}  // namespace motes
