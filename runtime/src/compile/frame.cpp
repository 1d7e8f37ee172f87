#include "compile/frame.h"

#include "compile/run_layout.h"
#include "compile/run_state.h"

namespace motes {
namespace {

/// An axis that is scaled to nothing gives 0, as for an instance.
Expr reciprocal(const Expr& scale) { return select(abs(scale) * kMaxScale >= 1, 1 / scale, 0); }

Basis transpose(const Basis& rows) {
  const auto column = [&](int i) { return vec({rows.x[i], rows.y[i], rows.z[i]}); };
  return {column(0), column(1), column(2)};
}

Basis inverseOf(const Basis& basis) {
  const Expr across = cross(basis.y, basis.z), volume = dot(basis.x, across);
  const Expr shrink = select(abs(volume) > 1e-18F, 1 / volume, 0);
  return transpose({across * shrink, cross(basis.z, basis.x) * shrink, cross(basis.x, basis.y) * shrink});
}

Expr signOf(const Expr& number) { return select(number < 0, -1, 1); }

/// A turn and then a scale along its axes, with no offset.
Frame stretched(const Basis& turn, const Expr& scale) {
  const Expr shrink = reciprocal(scale);
  return {.basis = {turn.x * scale[0], turn.y * scale[1], turn.z * scale[2]},
          .inverse = transpose({turn.x * shrink[0], turn.y * shrink[1], turn.z * shrink[2]}),
          .scale = areSame(scale[0], scale[1]) && areSame(scale[0], scale[2]) ? abs(scale[0]) : dot(abs(scale), 1) / 3,
          .handedness = signOf(scale[0] * scale[1] * scale[2])};
}

/// Of the builder's file, within the file that links it.
Frame linkFrame(const ParticleBuilder& builder) {
  const EffectContext& file = builder.file();
  const BlockView& link = *file.link;
  ParticleBuilder& values = builder.link();
  Frame frame = stretched(rotationByDegrees(finiteOrZero(values.value(link, "rotation"))),
                          finiteOrZero(values.value(link, "scale")) * file.scale);
  const auto positionAt = [&](ParticleBuilder then) {
    // A parameter that moves the link travels through the frame, as one that moves a solid does.
    if (file.compiled.sweepSlot) then.parameterDelay = then.lag() * builder.emitter().effect.timeScale;
    return finiteOrZero(then.link().value(link, "position"));
  };
  const bool isFixed = std::holds_alternative<Constant>(link.value("position").form);
  frame.origin = isFixed ? values.value(link, "position") : positionAt(builder);
  if (rateOf(frame.origin) == Rate::Constant) return frame;
  const float step = file.compiled.stepSeconds;
  const Expr earlier = positionAt(builder.earlierBy(step));
  if (!areSame(earlier, frame.origin)) frame.velocity = (frame.origin - earlier) / step;
  return frame;
}

Frame runFrame(const ParticleBuilder& builder, const Run& run) {
  const Basis axes{runValues(builder, runs::kAxes, 3), runValues(builder, runs::kAxes + 3, 3),
                   runValues(builder, runs::kAxes + 6, 3)};
  const Expr scale = runValue(builder, runs::kScale);
  Frame frame{runValues(builder, runs::kOrigin, 3), vec({0, 0, 0}), axes, inverseOf(axes), abs(scale), signOf(scale)};
  if (run.isAttached) {
    frame.velocity = runValues(builder, runs::kVelocity, 3);
    // A host that has died in this step stands where it died.
    if (!isConstant(builder.lag(), 0))
      frame.origin = frame.origin - frame.velocity * max(builder.lag() - max(secondsSinceHostDied(builder), 0), 0);
  }
  return frame * stretched({}, runValues(builder, runs::kStretch, 3));
}

}  // namespace

Frame Frame::operator*(const Frame& inner) const {
  return {point(inner.origin), velocity + basis(inner.velocity), basis * inner.basis, inner.inverse * inverse,
          scale * inner.scale, handedness * inner.handedness};
}

Frame instanceFrame(const ParticleBuilder& builder) {
  Graph& graph = builder.graph();
  const Expr velocity = builder.uniformVector(uniforms::kVelocity);
  return {builder.uniformVector(uniforms::kOrigin) - velocity * builder.lag(),
          velocity,
          builder.uniformBasis(uniforms::kBasis),
          builder.uniformBasis(uniforms::kInverse),
          graph.uniform(uniforms::kScale, Interval::between(0, 2 * kMaxScale)),
          graph.uniform(uniforms::kHandedness, Interval::between(-1, 1))};
}

Frame frameOf(const ParticleBuilder& builder, FrameBase base) {
  const EffectContext& file = builder.file();
  const Run* run = builder.emitter().run;
  const bool isAtTop = run ? run->file->isWithin(file) : !file.isPlaced;
  if (!isAtTop) return frameOf(builder.link(), base) * linkFrame(builder);
  if (!run) return base == FrameBase::World ? instanceFrame(builder) : Frame{};
  const Frame own = runFrame(builder, *run);
  return run->isCarried && base == FrameBase::World ? instanceFrame(builder) * own : own;
}

}  // namespace motes
