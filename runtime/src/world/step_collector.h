// Merges what a step's jobs have found, and holds it until its turn: births, signals and left cells.
#pragma once

#include "world/birth_run.h"
#include "world/world_context.h"

namespace motes {

class StepCollector {
 public:
  explicit StepCollector(WorldContext& world) : world_(world) {}

  /// It may throw.
  void reserveFor(const CompiledEffect& effect);
  void releaseScratch();

  /// Where the thread that runs the step puts what it finds. Left cells wait there until the step ends.
  [[nodiscard]] StepOutput& output() { return output_; }
  /// Empties `output()`, or another job's, into the lists below.
  void collect(StepOutput& output, bool isPreview);
  /// Counts a run, and the rest of its series, as dropped.
  void dropBirths(const BirthRun& run, std::span<const EventSeries> series);

  // Whoever deals with a list clears it.
  [[nodiscard]] FallibleList<BirthRun>& pendingBirths(int emitter) { return pending_[emitter]; }
  /// Of all the emitters' pending births.
  [[nodiscard]] FallibleList<EventSeries>& pendingSeries() { return series_; }
  [[nodiscard]] FallibleList<std::uint32_t>& pendingPayloads() { return payloads_; }
  [[nodiscard]] FallibleList<RaisedEvent>& signals() { return signals_; }

  /// Notes that some instance's Notices may have changed, so that the world must look through them.
  void flagNotices() { hasNotices_ = true; }
  bool takeNoticesFlag() { return std::exchange(hasNotices_, false); }

 private:
  WorldContext& world_;
  StepOutput output_{&world_.memory};
  std::pmr::vector<FallibleList<BirthRun>> pending_{&world_.memory};
  FallibleList<EventSeries> series_{&world_.memory};
  FallibleList<std::uint32_t> payloads_{&world_.memory};
  FallibleList<RaisedEvent> signals_{&world_.memory};
  bool hasNotices_ = false;
};

}  // namespace motes
