// Playing a copy of an effect a step at a time, and noting what happens. A step can't be interrupted, so the copy has
// no renderers, a limit on each emitter's particles, and no grid that is very large.
#pragma once

#include <array>
#include <chrono>
#include <optional>

#include "authoring/cost.h"
#include "authoring/summary.h"
#include "check/check.h"
#include "check/sources.h"
#include "motes/world.h"

namespace motes::check {

/// How much more may be played.
struct Allowance {
  double cost = 0;  ///< As authoring/cost.h counts it.
  /// In case the cost is badly misjudged.
  std::chrono::steady_clock::time_point deadline;
  IsCancelled isCancelled;

  [[nodiscard]] bool isSpent() const;
};

struct Scenario {
  const Catalog* catalog;
  Sources sources;
  /// Emitters to spawn a few particles into at the start, as a game would.
  std::vector<int> spawnedByRequest{};
  bool moves = false;  ///< At a metre a second.
  /// The share of the real effect's births that the spawners of `sources` give. Capacities shrink to match.
  double share = 1;
};

enum class Fault { NonFinite, Runaway };

/// What has been seen of one emitter. Times are seconds from the start of the prewarm.
struct EmitterRecord {
  bool isChild = false;  ///< Whether an event or a reaction spawns into it, or an event plays it.
  bool livesForever = false, isPlayed = false;
  EmitterStats stats{};
  std::array<std::optional<double>, 2> firstFault{};
  /// When a birth first had no room in the emitter's own capacity.
  std::optional<double> firstDrop{};
  /// When a birth was first dropped for EmitterSummary::mostShortLived, and for EffectSummary::mostOccurrences.
  std::optional<double> firstShortLivedDrop{}, firstOccurrenceDrop{};
  /// The most that the copy may have alive, and how many births have had no room in it.
  std::uint32_t limit = 0;
  std::uint64_t crowdedOut = 0;
  /// Whether the copy's limit has held it below what its own capacity would allow.
  bool isLimited = false;
  /// After each step: all births so far, dropped ones included; and how many the real effect has alive.
  std::vector<double> births{}, alive{};
  /// Of the latest particles that were looked at: how long they live.
  double lifetime = 0, longestLifetime = 0;
  bool hasLived = false, hasShown = false;

  [[nodiscard]] std::optional<double> first(Fault fault) const { return firstFault[static_cast<std::size_t>(fault)]; }
};

class Trial {
 public:
  /// `real` is the effect that the scenario was made from. It must outlive the trial.
  Trial(Scenario scenario, const Effect& real);

  /// Plays until `isDone` says so or the effect finishes, and gives true; or until the allowance is spent.
  bool play(Allowance& allowance, const std::function<bool()>& isDone);

  [[nodiscard]] double time() const {
    return static_cast<double>(std::max<std::int64_t>(steps_ - 1, 0)) / real_->stepRate();
  }
  [[nodiscard]] const Effect& effect() const { return *real_; }
  [[nodiscard]] const authoring::EffectSummary& summary() const { return summary_; }
  [[nodiscard]] bool hasFinished() const { return hasFinished_; }
  [[nodiscard]] bool dropsSignals() const { return dropsSignals_; }
  /// In the order of Effect::emitterNames.
  [[nodiscard]] const std::vector<EmitterRecord>& emitters() const { return emitters_; }
  /// The mean share of the grid that has been awake. For one that was too large to play, a guess.
  [[nodiscard]] double awakeShare(std::size_t grid) const;

 private:
  /// When to read an emitter's particles: often at first, when the most happens, and ever more seldom.
  struct Sampling {
    std::int64_t firstStep = 0, nextStep = 0;
  };

  void shrink(Sources& sources, double shareOfBirths);
  void noteDrops(int emitter, const EmitterStats& before);
  // Each of these three returns the cost of its work.
  double step();
  double observe(int emitter);
  double sample(int emitter);

  const Effect* real_;
  authoring::EffectSummary summary_;
  bool moves_;
  std::vector<std::uint32_t> capacities_;  ///< The real ones, for Scenario::share.
  std::vector<Sampling> samplings_;
  std::vector<EmitterRecord> emitters_;
  std::vector<std::optional<double>> awakeSums_;  ///< None for a grid that is left out.
  World world_;
  Handle instance_;
  std::vector<Particle> particles_;
  std::int64_t steps_ = 0;
  bool hasFinished_ = false, dropsSignals_ = false;
};

}  // namespace motes::check
