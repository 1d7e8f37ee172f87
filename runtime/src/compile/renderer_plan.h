// What a renderer's behaviour works with.
#pragma once

#include <functional>
#include <vector>

#include "compile/particle_builder.h"
#include "effect/compiled_renderer.h"

namespace motes {

/// A particle as it is drawn now, in the game's world.
struct DrawnParticle {
  /// For properties, ages and other attributes. Its appearance modules have been applied.
  ParticleBuilder& builder;
  Expr position, velocity;
  /// With the instance's scale, and 0 for a particle that has died since the last step.
  Expr size;
  /// 0 for a particle that has died since the last step. Its position is then where it died, if it has events.
  Expr alive;
  /// A renderer sets this to how far from `position` it draws, so that an instance out of view can sleep. It leaves out
  /// the material's offsets, and any stretch of the effect's axes.
  std::optional<Expr> radius{};
};

using DrawOutputs = std::function<std::vector<Expr>(DrawnParticle&)>;

/// The points that each particle leaves behind: at its birth, at intervals, at a bounce and at its death. They are
/// the particles of a hidden emitter, so they outlive their parent and are sought, hashed and saved like any others.
/// A point has its parent's size and colour as they were drawn, and its parent's random numbers. Its
/// attributes::kParent is the parent's attributes::kId.
struct TrailRequest {
  std::function<Expr(ParticleBuilder&)> pointLifetime;
  float interval = 0;  ///< Seconds between points.
  bool local = false;  ///< Whether the points follow the instance.
  DrawOutputs outputs;
};

struct TrailPoints {
  int emitter = 0;  ///< In CompiledEffect::emitters.
  DrawProgram program;
};

/// Add what extraction needs to `emitter.compiled.renderers`.
struct RendererPlan {
  EmitterContext& emitter;

  /// Compiles outputs for each of the emitter's particles. It calls `outputs` twice.
  [[nodiscard]] DrawProgram program(const DrawOutputs& outputs) const;
  [[nodiscard]] TrailPoints trail(const BlockView& renderer, const TrailRequest& request) const;
};

/// The outputs for stored particles, or with `betweenSteps` for where they have since got to.
Executable drawProgram(EmitterContext& emitter, bool betweenSteps, const DrawOutputs& outputs);

}  // namespace motes
