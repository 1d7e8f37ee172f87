// A ParticleBuilder's conversions between the effect's space, the emitter's and the game's world.
#include <algorithm>
#include <utility>

#include "compile/link_parameters.h"
#include "compile/particle_builder.h"
#include "compile/up_axis.h"

namespace motes {

Expr ParticleBuilder::uniformVector(std::uint32_t slot, Interval interval) const {
  return vec(
      {graph_->uniform(slot, interval), graph_->uniform(slot + 1, interval), graph_->uniform(slot + 2, interval)});
}

Basis ParticleBuilder::uniformBasis(std::uint32_t slot) const {
  const Interval limits = Interval::between(-2 * kMaxScale, 2 * kMaxScale);
  return {uniformVector(slot, limits), uniformVector(slot + 3, limits), uniformVector(slot + 6, limits)};
}

Expr ParticleBuilder::instanceScale() const { return frame().scale; }

Expr ParticleBuilder::handedness() const { return frame().handedness; }

Expr ParticleBuilder::travel() const { return frame().velocity / emitter_->effect.timeScale; }

Expr ParticleBuilder::velocityOfEffect() const { return emitter_->compiled.local ? vec({0, 0, 0}) : travel(); }

Expr ParticleBuilder::pointFromEffect(const Expr& point) const {
  return emitter_->compiled.local ? point : vectorFromEffect(point) + frame().origin;
}

Expr ParticleBuilder::vectorFromEffect(const Expr& vector) const {
  return emitter_->compiled.local ? vector : frame().basis(vector);
}

Expr ParticleBuilder::normalFromEffect(const Expr& normal) const {
  return emitter_->compiled.local ? normal : normalize(frame().inverse.transposed(normal));
}

Expr ParticleBuilder::pointToEffect(const Expr& point) const {
  return emitter_->compiled.local ? point : vectorToEffect(point - frame().origin);
}

Expr ParticleBuilder::vectorToEffect(const Expr& vector) const {
  return emitter_->compiled.local ? vector : frame().inverse(vector);
}

Expr ParticleBuilder::lengthFromEffect(const Expr& length) const {
  return emitter_->compiled.local ? length : length * instanceScale();
}

Expr ParticleBuilder::vectorFromLevel(const Expr& vector) const { return unscaledFromLevel(vector * instanceScale()); }

Expr ParticleBuilder::unscaledFromLevel(const Expr& vector) const {
  return emitter_->compiled.local ? frame().inverse(vector) : vector;
}

Expr ParticleBuilder::pointParameterInLevel(std::uint32_t index) {
  const ParticleBuilder* owner = this;
  for (; owner->file_->outer; owner = &owner->link()) {
    const std::optional<std::uint32_t> passedOn = findPointPassedOn(*owner->file_, index);
    if (!passedOn) return linkedParameter(*owner, index) - uniformVector(uniforms::kAnchor);
    index = *passedOn;
  }
  const std::uint32_t slot =
      std::ranges::find(emitter_->effect.compiled.points, index, &PointParameter::parameter)->slot;
  const Expr earlier = moment_ == Moment::Birth ? get(attributes::kBirthOffset) : parameterDelay.value_or(0);
  Expr slip = uniformVector(slot + point_slots::kSlip);
  if (emitter_->isPlaced()) slip = slip + (uniformVector(uniforms::kVelocity) - frame().velocity);
  return uniformVector(slot + point_slots::kPosition) - slip * (earlier / emitter_->effect.timeScale);
}

Expr ParticleBuilder::pointParameter(std::uint32_t index) {
  const Expr level = pointParameterInLevel(index);
  if (readsPointsInWorld) return level + uniformVector(uniforms::kAnchor);
  // A delayed point has been carried on to where the effect stands at the end of the step.
  return alongReadAxes(frame().pointInside(parameterDelay ? level - frame().velocity * lag_ : level));
}

Expr ParticleBuilder::pointToWorld(const Expr& point) const {
  const Expr anchor = uniformVector(uniforms::kWorldAnchor);
  const bool isLocal = emitter_->compiled.local;
  return vectorToWorld(point) + levelToWorld(isLocal ? frame().origin + anchor : anchor);
}

Expr ParticleBuilder::vectorToWorld(const Expr& vector) const {
  return levelToWorld(emitter_->compiled.local ? frame().basis(vector) : vector);
}

Expr ParticleBuilder::levelToWorld(const Expr& vector) const {
  return toGameAxes(vector, graph_->uniform(uniforms::kZUp));
}

Expr ParticleBuilder::worldToLevel(const Expr& vector) const {
  return toLevelAxes(vector, graph_->uniform(uniforms::kZUp));
}

Expr ParticleBuilder::vectorFromWorld(const Expr& vector) const { return unscaledFromLevel(worldToLevel(vector)); }

Expr ParticleBuilder::normalFromWorld(const Expr& normal) const {
  const Expr level = worldToLevel(normal);
  return normalize(emitter_->compiled.local ? frame().basis.transposed(level) : level);
}

Expr ParticleBuilder::positionInEffect() {
  // The uniforms place the effect at the end of the step, and it has travelled since the birth.
  const Expr travelled = moment_ == Moment::Birth ? velocityOfEffect() * get(attributes::kBirthOffset) : 0;
  return pointToEffect(position() + travelled);
}

Expr ParticleBuilder::valueAlongWorldAxes(const BlockView& block, std::string_view name) {
  // Named values that were worked out along the effect's axes don't hold here, nor the other way round.
  std::vector<Remembered> alongEffect = std::exchange(remembered, {});
  readsWorldAxes_ = true;
  const Expr result = value(block, name);
  readsWorldAxes_ = false;
  remembered = std::move(alongEffect);
  return result;
}

Expr ParticleBuilder::alongReadAxes(const Expr& inEffect) const {
  if (!readsWorldAxes_) return inEffect;
  return frame().basis(inEffect) * select(instanceScale(), 1 / instanceScale(), 0);
}

Expr ParticleBuilder::worldPosition() {
  const Expr anchor = uniformVector(uniforms::kAnchor);
  if (!emitter_->compiled.local) return position() + anchor;
  return frame().basis(position()) + (frame().origin + anchor);
}

Expr ParticleBuilder::worldVelocity() {
  const Expr carried = travel();
  if (moment_ == Moment::Schedule) return carried;
  return emitter_->compiled.local ? frame().basis(velocity()) + carried : velocity();
}

void ParticleBuilder::assign(Writable target, const Expr& value) {
  const bool isLocal = emitter_->compiled.local;
  if (target.attribute == attributes::kPosition) {
    const Expr origin = uniformVector(uniforms::kAnchor) + (isLocal ? frame().origin : 0);
    set(attributes::kPosition, target.isInWorld ? unscaledFromLevel(value - origin) : pointFromEffect(value));
    velocityFromForces = vec({0, 0, 0});
  } else if (target.attribute == attributes::kVelocity) {
    const Expr carried = isLocal ? travel() : 0;
    assignVelocity(target.isInWorld ? unscaledFromLevel(value - carried) : vectorFromEffect(value));
  } else {
    set(target.attribute, value);
  }
}

// Where the new velocity takes back what forces gave in this step, the way that they moved the particle is taken back
// too. Otherwise one that is held still would creep down under gravity.
void ParticleBuilder::assignVelocity(const Expr& velocity) {
  if (!isConstant(velocityFromForces, 0)) {
    const Expr gain = vectorToEffect(velocityFromForces);
    const Expr undone =
        vectorFromEffect(clamp(vectorToEffect(this->velocity() - velocity), min(gain, 0), max(gain, 0)));
    set(attributes::kPosition, position() - undone * (0.5F * dt_));
    velocityFromForces = velocityFromForces - undone;
  }
  set(attributes::kVelocity, velocity);
}

}  // namespace motes
