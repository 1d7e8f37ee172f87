// Which of the births that a step asks for take place, and with what index.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "world/birth_run.h"

namespace motes {

/// What thins births out.
struct Detail {
  Quality quality = Quality::High;
  std::span<const WorldPosition> viewers{};
};

class Admission {
 public:
  using Spawn = std::function<void(std::span<const BirthRun>)>;

  explicit Admission(std::pmr::memory_resource* memory);

  /// Takes runs of one emitter of any instances, and calls `spawn` with those that take place, some at a time. Where
  /// room is short the earliest births get it, whatever the order of the runs. It uses the runs and their series up.
  void admit(const CompiledEmitter& emitter, std::span<BirthRun> runs, std::span<EventSeries> series,
             std::span<const std::uint32_t> payloads, const Detail& detail, bool preview, const Spawn& spawn);

 private:
  /// The arguments of `admit`.
  struct Request {
    const CompiledEmitter& emitter;
    std::span<EventSeries> series;
    std::span<const std::uint32_t> payloads;
    const Detail& detail;
    bool preview;
    const Spawn& spawn;
  };

  /// What one run of an emitter with CountsByRun already has.
  struct RunTally {
    std::uint64_t id = 0, alive = 0, nextIndex = 0;
  };

  /// For the births of one instance or, with a tally, of one run in it.
  void takeInOrder(const Request& request, std::span<BirthRun> runs, RunTally* tally = nullptr);
  /// For the births of one instance.
  void takeByRun(const Request& request, std::span<BirthRun> runs);
  /// Replaces a used run with the next of its series. False if there is none.
  static bool continueSeries(const Request& request, BirthRun& run);

  std::vector<BirthRun> admitted_;  ///< Handed over whenever it is full, so it never grows.
  std::pmr::vector<Interval> scratch_;
  std::pmr::vector<RunTally> tallies_;
};

/// The share of an emitter's births that take place, from 0 to 1.
double birthShare(const CompiledEmitter& emitter, const Instance& instance, const Detail& detail);
/// Keeps about that share of a run that starts at its first birth, spread over the same time.
void thin(BirthRun& run, double share);

/// The longest that an emitter's particles can live, with the instance's present parameters.
float longestLife(const CompiledEmitter& emitter, const Instance& instance, std::pmr::vector<Interval>& scratch);

/// How many of a run's births, from its first on, come at least `longestLife` before the end of the window. They are
/// sure to die within it, so they need no room.
std::uint64_t countShortLived(const BirthRun& run, float longestLife);

}  // namespace motes
