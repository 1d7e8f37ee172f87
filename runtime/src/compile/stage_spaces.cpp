// A Stage's conversions between the effect's space, the emitter's and the game's world.
#include "compile/stage.h"

namespace motes {

Expr Stage::uniformVector(std::uint32_t slot, Interval interval) const {
  return vec(
      {graph_->uniform(slot, interval), graph_->uniform(slot + 1, interval), graph_->uniform(slot + 2, interval)});
}

Basis Stage::uniformBasis(std::uint32_t slot) const {
  const Interval limits = Interval::between(-2 * kMaxScale, 2 * kMaxScale);
  return {uniformVector(slot, limits), uniformVector(slot + 3, limits), uniformVector(slot + 6, limits)};
}

Expr Stage::instanceScale() const { return graph_->uniform(uniforms::kScale, Interval::between(0, 2 * kMaxScale)); }

Expr Stage::handedness() const { return graph_->uniform(uniforms::kHandedness, Interval::between(-1, 1)); }

Expr Stage::velocityOfEffect() const {
  return emitter_->compiled.local ? vec({0, 0, 0}) : uniformVector(uniforms::kVelocity);
}

Expr Stage::pointFromEffect(const Expr& point) const {
  return emitter_->compiled.local ? point : vectorFromEffect(point) + uniformVector(uniforms::kOrigin);
}

Expr Stage::vectorFromEffect(const Expr& vector) const {
  return emitter_->compiled.local ? vector : uniformBasis(uniforms::kBasis)(vector);
}

Expr Stage::normalFromEffect(const Expr& normal) const {
  return emitter_->compiled.local ? normal : normalize(uniformBasis(uniforms::kInverse).transposed(normal));
}

Expr Stage::pointToEffect(const Expr& point) const {
  return emitter_->compiled.local ? point : vectorToEffect(point - uniformVector(uniforms::kOrigin));
}

Expr Stage::vectorToEffect(const Expr& vector) const {
  return emitter_->compiled.local ? vector : uniformBasis(uniforms::kInverse)(vector);
}

Expr Stage::vectorFromLevel(const Expr& vector) const {
  const Expr scaled = vector * instanceScale();
  return emitter_->compiled.local ? uniformBasis(uniforms::kInverse)(scaled) : scaled;
}

Expr Stage::pointToWorld(const Expr& point) const {
  const Expr anchor = uniformVector(uniforms::kWorldAnchor);
  const bool isLocal = emitter_->compiled.local;
  return vectorToWorld(point) + levelToWorld(isLocal ? uniformVector(uniforms::kOrigin) + anchor : anchor);
}

Expr Stage::vectorToWorld(const Expr& vector) const {
  const Expr level = emitter_->compiled.local ? uniformBasis(uniforms::kBasis)(vector) : vector;
  return levelToWorld(level);
}

Expr Stage::levelToWorld(const Expr& vector) const {
  // The sign is a product, which a sum that follows takes in at no cost.
  const Expr isZUp = graph_->uniform(uniforms::kZUp);
  return select(isZUp, vec({vector[0], vector[2], vector[1]}), vector) * vec({1, select(isZUp, -1, 1), 1});
}

Expr Stage::normalFromWorld(const Expr& normal) const {
  const Expr level = select(graph_->uniform(uniforms::kZUp), vec({normal[0], normal[2], -normal[1]}), normal);
  return normalize(emitter_->compiled.local ? uniformBasis(uniforms::kBasis).transposed(level) : level);
}

}  // namespace motes
