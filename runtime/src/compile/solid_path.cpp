#include "compile/solid_path.h"

#include "compile/step.h"

namespace motes {
namespace {

using Pose = SolidPath::Pose;

/// A jump is told from a fast move by narrowing it down to an eighth of the step.
constexpr int kHalvings = 3;
/// In that eighth, a jump moves the solid over this many times as far as it moves just before and just after.
constexpr float kSuddenness = 4;

Solid shapeOf(ParticleBuilder& builder, const BlockView& block) {
  const BlockView shape = block.nested("shape");
  return std::get<SolidBehaviour>(shape.declaration().behaviour)(builder, shape);
}

Pose poseOf(ParticleBuilder builder, const BlockView& block) {
  const Solid shape = shapeOf(builder, block);
  return {builder.value(block, "position"), shape.measures,
          shape.isRound ? Basis{} : rotationByDegrees(builder.value(block, "rotation"))};
}

bool isSameTurn(const Basis& a, const Basis& b) { return areSame(a.x, b.x) && areSame(a.y, b.y) && areSame(a.z, b.z); }

bool isSamePose(const Pose& a, const Pose& b) {
  return areSame(a.position, b.position) && areSame(a.measures, b.measures) && isSameTurn(a.turn, b.turn);
}

/// With a constant 0 for each part that can't differ.
Expr change(const Expr& from, const Expr& to) {
  const auto part = [&](int i) { return areSame(from[i], to[i]) ? Expr(0) : to[i] - from[i]; };
  return from.width() == 1 ? part(0) : vec({part(0), part(1), part(2)});
}

Expr gapBetween(const Pose& a, const Pose& b) {
  const auto gap = [](const Expr& from, const Expr& to) { return dot(abs(change(from, to)), 1); };
  return gap(a.position, b.position) + gap(a.measures, b.measures) + gap(a.turn.x, b.turn.x) + gap(a.turn.y, b.turn.y);
}

Pose choose(const Expr& condition, const Pose& a, const Pose& b) {
  const auto pick = [&](const Expr& first, const Expr& second) { return select(condition, first, second); };
  return {pick(a.position, b.position),
          pick(a.measures, b.measures),
          {pick(a.turn.x, b.turn.x), pick(a.turn.y, b.turn.y), pick(a.turn.z, b.turn.z)}};
}

/// The start or, if the solid jumps, its pose just after that. A wall that goes back to its start with each loop
/// would otherwise fling all that it passed.
Pose afterAnyJump(const ParticleBuilder& builder, const BlockView& block, const Pose& start, const Pose& end) {
  const auto poseBefore = [&](const Expr& seconds) { return poseOf(beforeEndOfSpan(builder, seconds), block); };
  Pose early = start, late = end;
  Expr width = sweptSeconds(builder), sinceLate = 0;
  for (int i = 0; i < kHalvings; ++i) {
    width = width * 0.5F;
    const Pose middle = poseBefore(sinceLate + width);
    const Expr isEarly = gapBetween(early, middle) > gapBetween(middle, late);
    early = choose(isEarly, early, middle);
    late = choose(isEarly, middle, late);
    sinceLate = select(isEarly, sinceLate + width, sinceLate);
  }
  const Expr nearby =
      max(gapBetween(poseBefore(sinceLate + 2 * width), early), gapBetween(late, poseBefore(sinceLate - width)));
  return choose(gapBetween(early, late) > kSuddenness * nearby, late, start);
}

}  // namespace

Expr sweptSeconds(const ParticleBuilder& builder) {
  return max(builder.span.seconds, builder.emitter().effect.stepSeconds / 16);
}

SolidPath::SolidPath(const ParticleBuilder& builder, const BlockView& block) : seconds_(sweptSeconds(builder)) {
  ParticleBuilder atEnd = beforeEndOfSpan(builder, 0);
  shape_ = shapeOf(atEnd, block);
  if (shape_.cast) return;
  position_ = atEnd.value(block, "position");
  turn_ = rotationByDegrees(atEnd.value(block, "rotation"));
  end_ = poseOf(atEnd, block);

  ParticleBuilder atStart = beforeEndOfSpan(builder, seconds_);
  start_ = poseOf(atStart, block);
  canMove_ = !isSamePose(start_, end_);
  if (!canMove_) return;
  start_ = afterAnyJump(builder, block, start_, end_);
  atStart.parameterDelay = 0;
  isAnimated_ = !isSamePose(poseOf(atStart, block), end_);
}

Expr SolidPath::centreBefore(const Expr& seconds) const {
  return end_.position - change(start_.position, end_.position) / seconds_ * seconds;
}

Expr SolidPath::velocityAt(const Expr& point, const Expr& seconds) const {
  const Expr offset = point - centreBefore(seconds), own = start_.turn.transposed(offset);
  const Basis &from = start_.turn, &to = end_.turn;
  Expr moved = change(start_.position, end_.position) +
               Basis{change(from.x, to.x), change(from.y, to.y), change(from.z, to.z)}(own);
  if (!areSame(start_.measures, end_.measures)) moved = moved + to(shape_.growth(own, start_.measures));
  return moved * (1 / seconds_);
}

}  // namespace motes
