// How many particles an effect can have, and how long one birth can go on leaving traces, without playing it.
#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "effect/compiled_effect.h"

namespace motes {

/// Follows the births of an effect from its spawners through its events, one generation at a time.
class PopulationForecast {
 public:
  enum class Mode : std::uint8_t {
    Certain,  ///< Bounds that always hold, however loose.
    /// Chances count as their averages, and a particle bounces a few times and not on every step.
    Likely,
    LikelyWithoutRecursion,  ///< The same, leaving out the events that can lead back to their own emitter.
  };

  explicit PopulationForecast(std::pmr::memory_resource* memory);

  /// `parameters` has four numbers for each, and `speed` is the fastest that the instance travels.
  void run(const CompiledEffect& effect, std::span<const float> parameters, double speed, Mode mode);

  /// A certain run, which gives the seconds from a birth to the death of its last descendant. That is infinite if
  /// lifetimes have no bound, or if more than room ties a particle to those that have gone.
  double findHorizon(const CompiledEffect& effect, std::span<const float> parameters, double speed);

  /// For each emitter, as if no capacity held it back. It may be infinite.
  [[nodiscard]] std::span<const double> mostAlive() const { return mostAlive_; }

 private:
  /// What one emitter gets at one depth.
  struct Generation {
    bool exists = false;
    double latestBirth = 0;            ///< Seconds after its first ancestor's.
    double atOnce = 0, perSecond = 0;  ///< In any w seconds there are at most atOnce + perSecond · w births,
    double ever = 0;                   ///< and never more than this.
  };

  [[nodiscard]] Interval rangeOf(const Estimate& estimate);
  Generation fromSpawners(const CompiledEmitter& emitter, double speed);
  void addChildren(const CompiledEffect& effect, std::size_t emitter, int depth);
  [[nodiscard]] double birthsOfSource(const CompiledEmitter& emitter, const CompiledSpawner& spawner, double longest);
  void findLongestLives(const CompiledEffect& effect);
  double reachOf(const CompiledEffect& effect, std::size_t emitter);
  void followFile(const CompiledEffect& effect, std::uint32_t file);

  std::span<const float> parameters_;
  Mode mode_ = Mode::Certain;
  double horizon_ = 0;
  std::pmr::vector<Interval> scratch_, lifetimes_;
  std::pmr::vector<Generation> generation_, children_;
  std::pmr::vector<double> mostAlive_;
  std::pmr::vector<double> longest_;  ///< The longest life in each emitter, with a margin.
  std::pmr::vector<double> reach_;    ///< The same with all that descends from it in its run.
};

/// Sets `capacity`, `reservation` and `mostShortLived` of each emitter, once all are compiled.
void settleCapacities(CompiledEffect& effect);

/// Ages round, and a death is found at the end of its step, so a bound on a lifetime gets this many steps more.
inline constexpr double kMarginSteps = 2;

}  // namespace motes
