// Where an effect can ever draw, proven without playing it. docs/time.md says what can be bounded.
#pragma once

#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "effect/compiled_effect.h"
#include "effect/travel.h"

namespace motes {

/// False if it has no bounds, wherever it is and whatever its parameters.
bool isReachPlanned(const CompiledEffect& effect);

/// Follows bounds on particles from the spawners through the events, one generation at a time, and then through the
/// renderers.
class ReachForecast {
 public:
  explicit ReachForecast(std::pmr::memory_resource* memory);

  /// For an instance that stands still with these uniforms, and that the game spawns nothing into. False if there is
  /// no bound.
  bool run(const CompiledEffect& effect, const float* uniforms);
  /// All that the emitter's renderers draw and light, in the level world and from the anchor. None if that is nothing.
  [[nodiscard]] const std::optional<IntervalBox>& drawnBy(std::size_t emitter) const { return drawn_[emitter]; }

  /// Whether `run` would give the same for both.
  static bool areAlike(const CompiledEffect& effect, const float* uniforms, const float* others);

 private:
  /// What an emitter's births are given, in its space.
  struct Births {
    MotionBounds source;
    Interval size = Interval::exactly(1);
    bool isTurned = false;  ///< By an event's `inheritNormal`.
  };
  /// What one renderer draws of the particles, or of a trail's points.
  struct Footprint {
    IntervalBox centres;
    float radius = 0;
  };
  struct Renderer {
    int emitter = 0, pointEmitter = -1;
    const CompiledRenderer* compiled = nullptr;
    std::optional<Footprint> footprint{};
  };

  void knowUniforms();
  bool followGeneration(int emitter, const Births& births, int depth);
  void giveBirth(const CompiledEmitter& emitter, const Births& births, int depth);
  std::optional<MotionBounds> travel(const CompiledEmitter& emitter, bool isRigid);
  void letAttributesChange(const ReachPlan& plan);
  bool addChildren(const CompiledEmitter& parent, const MotionBounds& motion, int depth);
  bool addFootprints(int emitter, float stretch);
  void addDrawn(const Renderer& renderer);
  std::span<const Interval> evaluate(const IntervalProgram& program, std::span<const Interval> streams) {
    return program.run({streams, uniforms_, age_}, scratch_);
  }

  const CompiledEffect* effect_ = nullptr;
  const float* given_ = nullptr;
  Interval age_;
  std::pmr::vector<Interval> uniforms_, born_, slots_, streams_, scratch_;
  std::pmr::vector<std::optional<Births>> generation_, children_;
  std::pmr::vector<Renderer> renderers_;
  std::pmr::vector<std::optional<IntervalBox>> drawn_;
};

}  // namespace motes
