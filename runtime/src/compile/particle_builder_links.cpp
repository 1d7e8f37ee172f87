// The builders that a ParticleBuilder gives for its run, its links and earlier moments.
#include "compile/particle_builder.h"
#include "compile/run_clock.h"
#include "compile/values.h"

namespace motes {

void ParticleBuilder::readRunFrom(RunInputs inputs) {
  runInputs_ = inputs;
  frame_.reset();
  link_.reset();
}

ParticleBuilder ParticleBuilder::withoutParticle(EffectContext& in, const Expr& seed, const Expr& time,
                                                 bool isOfEmitter) const {
  ParticleBuilder shared(*emitter_, *graph_, Moment::Schedule, [](ParticleBuilder& asking, std::size_t attribute) {
    const Expr zero = constantExpr({}, asking.emitter().attributes[attribute].width);
    if (attribute == attributes::kVelocity) return asking.unscaledFromLevel(asking.travel());
    return attribute == attributes::kPosition ? asking.pointFromEffect(zero) : zero;
  });
  shared.file_ = &in;
  shared.runInputs_ = runInputs_;
  shared.lag_ = lag_;
  shared.sharedSeed_ = seed;
  shared.isOfEmitter_ = isOfEmitter;
  shared.parameterDelay = parameterDelay;
  shared.moveTo(Moment::Schedule, time, time, emitter_->effect.stepSeconds);
  if (&in != file_) return shared;
  shared.frame_ = frame_;
  shared.link_ = link_;
  return shared;
}

ParticleBuilder& ParticleBuilder::link() const {
  const auto isCurrent = [&](const std::optional<Expr>& delay) {
    return delay && parameterDelay ? areSame(*delay, *parameterDelay) : !delay && !parameterDelay;
  };
  if (!link_ || !isCurrent(link_->parameterDelay))
    link_ = std::make_shared<ParticleBuilder>(withoutParticle(*file_->outer, seedOfLink(*this), timeOfLink(*this)));
  return *link_;
}

ParticleBuilder ParticleBuilder::earlierBy(const Expr& seconds) const {
  ParticleBuilder then = *this;
  then.lag_ = lag_ + seconds;
  then.readRunFrom(runInputs_);
  return then;
}

const Frame& ParticleBuilder::frame() const {
  if (frame_) return *frame_;
  if (!parameterDelay) return *(frame_ = std::make_shared<Frame>(frameOf(*this, FrameBase::World)));
  // Solids sweep through their own parameters' changes, but not through those of their effect's placement.
  ParticleBuilder latest = *this;
  latest.parameterDelay.reset();
  return *(frame_ = std::make_shared<Frame>(latest.frame()));
}

}  // namespace motes
