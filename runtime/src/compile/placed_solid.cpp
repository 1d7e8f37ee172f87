#include "compile/placed_solid.h"

#include <algorithm>

#include "compile/solid_path.h"

namespace motes {
namespace {

/// How far above the game's surfaces particles stay, so that their next ray starts outside.
constexpr float kCastSkin = 1e-3F;

std::uint32_t sweepSlot(const Stage& stage, std::uint32_t slot) {
  return *stage.emitter().effect.compiled.sweepSlot + slot;
}
Expr sweepUniform(const Stage& stage, std::uint32_t slot) { return stage.graph().uniform(sweepSlot(stage, slot)); }

Basis sweepBasis(const Stage& stage, std::uint32_t slot) {
  const auto axis = [&](std::uint32_t first) { return stage.uniformVector(sweepSlot(stage, slot + first)); };
  return {axis(0), axis(3), axis(6)};
}

/// Through the level world, of a point given in the effect's space.
Expr velocityInWorld(const Stage& stage, const Expr& inEffect) {
  return stage.uniformVector(uniforms::kVelocity) + sweepBasis(stage, sweep::kBasisRate)(inEffect);
}

/// Of the part of the effect that is at a point, `seconds` before the end of the step.
Expr velocityOfEffectAt(const Stage& stage, const Expr& point, const Expr& seconds) {
  const Expr carried = stage.velocityOfEffect();
  if (stage.emitter().compiled.local) return carried;
  return carried +
         sweepBasis(stage, sweep::kTurning)(point + carried * seconds - stage.uniformVector(uniforms::kOrigin));
}

/// The same around a sphere, without the turn about its centre: a path that was carried along that would cut a chord.
Expr velocityAroundSphere(const Stage& stage, const Expr& centre, const Expr& point, const Expr& seconds) {
  const Expr turning = velocityOfEffectAt(stage, point, seconds);
  if (stage.emitter().compiled.local) return turning;
  const Expr travel = velocityInWorld(stage, centre);
  const Expr offset = point + travel * seconds - stage.pointFromEffect(centre);
  return select(sweepUniform(stage, sweep::kIsRound), travel + offset * sweepUniform(stage, sweep::kSwelling), turning);
}

/// The speed of a plane of the effect, from that of a point that is carried along with it. The two differ where a
/// change of scale stretches the gap between them.
Expr advanceOfPlane(const Stage& stage, const Hit& plane, const Expr& point, const Expr& velocity,
                    const Expr& seconds) {
  const Expr along = dot(velocity, plane.normal);
  if (stage.emitter().compiled.local) return along;
  const Expr span = sweptSeconds(stage);
  const Expr stretched = length(plane.normal + sweepBasis(stage, sweep::kTurning).transposed(plane.normal) * span);
  const Expr stretching = select(sweepUniform(stage, sweep::kDeforms), (stretched - 1) / span, 0);
  return (along - dot(point - plane.point, plane.normal) * stretching) / max(1 + stretching * seconds, 1e-3F);
}

/// Grids are a part of the effect, and the rest is a part of the world.
Expr castSkin(const Stage& stage, CastTarget target) {
  if (target == CastTarget::Cells) return stage.lengthFromEffect(kCastSkin);
  return stage.emitter().compiled.local ? kCastSkin / max(stage.instanceScale(), 1 / kMaxScale) : kCastSkin;
}

PlacedSolid placeCast(Stage& stage, CastTarget target) {
  const auto velocityAt = [&stage, target](const Expr& point, const Expr& seconds) {
    if (target == CastTarget::Cells) return velocityOfEffectAt(stage, point, seconds);
    // Seen from within a moving effect, the world moves the other way.
    return stage.emitter().compiled.local ? -stage.unscaledFromLevel(velocityInWorld(stage, point)) : vec({0, 0, 0});
  };
  return {.solid = {.cast = target},
          .sweep =
              [&stage, target, velocityAt](const Expr& from, const Expr& to, const Expr& seconds) {
                const Expr start = select(anythingMoves(stage), from + velocityAt(from, seconds) * seconds, from);
                return castRay(stage, target, start, to, seconds);
              },
          .advance =
              [&stage, velocityAt](const Hit& hit, const Expr& where, const Expr& seconds) {
                return select(anythingMoves(stage), dot(velocityAt(where, seconds), hit.normal), 0);
              },
          .skin = castSkin(stage, target)};
}

}  // namespace

void reserveSweepUniforms(EffectContext& effect) {
  const auto hasSolid = [&](const Block& module) {
    const PropertyDecl* shape = effect.catalog.find(Family::Module, module.type)->find("shape");
    return shape && shape->kind == PropertyKind::Nested && shape->nested == Family::Solid;
  };
  if (std::ranges::none_of(effect.desc.emitters,
                           [&](const EmitterDesc& emitter) { return std::ranges::any_of(emitter.modules, hasSolid); }))
    return;
  CompiledEffect& compiled = effect.compiled;
  compiled.sweepSlot = compiled.uniformCount;
  compiled.uniformCount +=
      sweep::kParameters + sweep::kParameterSlots * static_cast<std::uint32_t>(compiled.parameters.size());
}

PlacedSolid placeSolid(Stage& stage, const BlockView& block, float margin) {
  const SolidPath path(stage, block);
  const Solid& shape = path.shape();
  if (shape.cast) return placeCast(stage, *shape.cast);

  const auto inward = [path](const Expr& inEffect) { return path.turn().transposed(inEffect - path.position()); };
  const auto outward = [&stage, path](const Hit& hit) {
    return Hit{hit.happens, hit.fraction, stage.pointFromEffect(path.turn()(hit.point) + path.position()),
               stage.normalFromEffect(path.turn()(hit.normal))};
  };
  const Expr deforms = sweepUniform(stage, sweep::kDeforms), carried = stage.velocityOfEffect();
  const auto velocityAt = [&stage, path, deforms, carried](const Expr& point, const Expr& seconds) {
    Expr ofEffect = path.shape().isRound ? velocityAroundSphere(stage, path.centreBefore(seconds), point, seconds)
                                         : velocityOfEffectAt(stage, point, seconds);
    if (!path.canMove()) return ofEffect;
    if (path.isAnimated()) ofEffect = select(deforms, ofEffect, carried);
    return ofEffect + stage.vectorFromEffect(path.velocityAt(stage.pointToEffect(point + ofEffect * seconds), seconds));
  };
  // Otherwise it only travels with the instance.
  const Expr changes = path.isAnimated() ? 1 : deforms;
  // The point is where the stage's span begins, and the plane where it ends.
  const auto nearest = [=, &stage, nearestOnShape = shape.nearest](const Expr& point) {
    const Expr velocity = select(changes, velocityAt(point, stage.span.seconds), carried);
    Hit hit = outward(nearestOnShape(inward(stage.pointToEffect(point + velocity * stage.span.seconds))));
    hit.advance = dot(velocity, hit.normal);
    return hit;
  };
  return {.solid = {.contains = [&stage, contains = shape.contains, inward](
                                    const Expr& point,
                                    float within) { return contains(inward(stage.pointToEffect(point)), within); },
                    .nearest = nearest},
          .sweep =
              [=, &stage, sweepShape = shape.sweep](const Expr& from, const Expr& to, const Expr& seconds) {
                const Expr start = select(changes, stage.pointToEffect(from + velocityAt(from, seconds) * seconds),
                                          stage.pointToEffect(from + carried * seconds));
                return outward(sweepShape(inward(start), inward(stage.pointToEffect(to)), margin));
              },
          .advance =
              [=, &stage](const Hit& hit, const Expr& where, const Expr& seconds) {
                return select(changes, advanceOfPlane(stage, hit, where, velocityAt(where, seconds), seconds),
                              dot(carried, hit.normal));
              },
          .isAnimated = path.isAnimated()};
}

Expr anythingMoves(const Stage& stage) { return sweepUniform(stage, sweep::kMoves); }

Hit castRay(Stage& stage, CastTarget target, const Expr& from, const Expr& to, const Expr& seconds) {
  // Grids are a part of the effect, so where the instance stands must not round the result.
  const bool inEffect = target == CastTarget::Cells;
  const auto place = [&](const Expr& point) {
    return inEffect ? stage.pointToEffect(point) : stage.pointToWorld(point);
  };
  const Expr a = place(from), b = place(to);
  const auto cast = [&](CastTarget wanted) {
    const Expr slot = stage.graph().uniform(uniforms::kSlot, {});
    return apply(Op::Cast, {a[0], a[1], a[2], b[0], b[1], b[2], slot, seconds}, static_cast<std::uint32_t>(wanted));
  };
  const auto vectorOf = [](const Expr& result) { return vec({result[1], result[2], result[3]}); };
  const Expr result = cast(target);
  const Expr normal = inEffect ? stage.normalFromEffect(vectorOf(result)) : stage.normalFromWorld(vectorOf(result));
  const Expr fraction = clamp(result[0], 0, 1);
  Hit hit{result[0] < 1 && dot(normal, normal) > 0.5F, fraction,
          mix(from, to, fraction) + normal * castSkin(stage, target), normal};
  if (target != CastTarget::InstanceColliders || isConstant(seconds, 0)) return hit;
  const Expr motion = cast(CastTarget::ColliderVelocity), velocity = stage.vectorFromWorld(vectorOf(motion));
  hit.advance = select(anythingMoves(stage), dot(velocity, normal), 0);
  // The start was carried at its own speed, which a turn makes another than that at the hit.
  const Expr faster = dot(stage.vectorFromWorld(vectorOf(result) * motion[0]), normal);
  const Expr carried = select(anythingMoves(stage), hit.advance + select(dot(velocity, velocity) > 0, faster, 0), 0);
  hit.point = hit.point + normal * (carried * seconds * (1 - fraction));
  return hit;
}

}  // namespace motes
