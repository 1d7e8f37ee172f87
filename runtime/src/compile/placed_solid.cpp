#include "compile/placed_solid.h"

#include <algorithm>

#include "compile/run_layout.h"
#include "compile/solid_path.h"

namespace motes {
namespace {

/// How far above the game's surfaces particles stay, so that their next ray starts outside.
constexpr float kCastSkin = 1e-3F;
/// In radii: how far a ball's rays look ahead of it, which finds a surface in time down to an angle of 7°, and below
/// it, which finds a slope of up to 60°.
constexpr float kLookAhead = 8, kLookBelow = 2;

std::uint32_t sweepSlot(const ParticleBuilder& builder, std::uint32_t slot) {
  return *builder.emitter().effect.compiled.sweepSlot + slot;
}
Expr sweepUniform(const ParticleBuilder& builder, std::uint32_t slot) {
  return builder.graph().uniform(sweepSlot(builder, slot));
}

/// One of the instance's rates of change, in the emitter's seconds. A run that stays in the world has none.
Expr rateOfInstance(const ParticleBuilder& builder, const Expr& rate) {
  const EmitterContext& emitter = builder.emitter();
  return rate * (emitter.run && !emitter.run->isCarried ? 0 : 1 / emitter.effect.timeScale);
}

Basis sweepBasis(const ParticleBuilder& builder, std::uint32_t slot) {
  const auto axis = [&](std::uint32_t first) {
    return rateOfInstance(builder, builder.uniformVector(sweepSlot(builder, slot + first)));
  };
  return {axis(0), axis(3), axis(6)};
}

/// The velocity in the Y-up world of a point given in the effect's space.
Expr velocityInWorld(const ParticleBuilder& builder, const Expr& inEffect) {
  return builder.travel() +
         sweepBasis(builder, sweep::kBasisRate)(frameOf(builder, FrameBase::Instance).point(inEffect));
}

/// Grids lie in the outermost effect's space.
Expr pointAmongCells(const ParticleBuilder& builder, const Expr& point) {
  if (!builder.emitter().isPlaced()) return builder.pointToEffect(point);
  return instanceFrame(builder).pointInside(builder.emitter().compiled.local ? builder.frame().point(point) : point);
}

Expr normalFromCells(const ParticleBuilder& builder, const Expr& normal) {
  if (!builder.emitter().isPlaced()) return builder.normalFromEffect(normal);
  const Expr level = instanceFrame(builder).inverse.transposed(normal);
  return normalize(builder.emitter().compiled.local ? builder.frame().basis.transposed(level) : level);
}

/// The velocity of the part of the effect that is at a point, `seconds` before the end of the step.
Expr velocityOfEffectAt(const ParticleBuilder& builder, const Expr& point, const Expr& seconds) {
  const Expr carried = builder.velocityOfEffect();
  if (builder.emitter().compiled.local) return carried;
  return carried +
         sweepBasis(builder, sweep::kTurning)(point + carried * seconds - builder.uniformVector(uniforms::kOrigin));
}

/// The same around a sphere, without the turn about its centre: a path that was carried along that would cut a chord.
Expr velocityAroundSphere(const ParticleBuilder& builder, const Expr& centre, const Expr& point, const Expr& seconds) {
  const Expr turning = velocityOfEffectAt(builder, point, seconds);
  if (builder.emitter().compiled.local) return turning;
  const Expr travel = velocityInWorld(builder, centre);
  const Expr offset = point + travel * seconds - builder.pointFromEffect(centre);
  return select(sweepUniform(builder, sweep::kIsRound),
                travel + offset * rateOfInstance(builder, sweepUniform(builder, sweep::kSwelling)), turning);
}

/// The speed of a plane of the effect, from that of a point that is carried along with it. The two differ where a
/// change of scale stretches the gap between them.
Expr advanceOfPlane(const ParticleBuilder& builder, const Hit& plane, const Expr& point, const Expr& velocity,
                    const Expr& seconds) {
  const Expr along = dot(velocity, plane.normal);
  if (builder.emitter().compiled.local) return along;
  const Expr span = sweptSeconds(builder);
  const Expr stretched = length(plane.normal + sweepBasis(builder, sweep::kTurning).transposed(plane.normal) * span);
  const Expr stretching = select(sweepUniform(builder, sweep::kDeforms), (stretched - 1) / span, 0);
  return (along - dot(point - plane.point, plane.normal) * stretching) / max(1 + stretching * seconds, 1e-3F);
}

/// Grids are a part of the effect, and the rest is a part of the world.
Expr castSkin(const ParticleBuilder& builder, CastTarget target) {
  if (target == CastTarget::Cells) return builder.lengthFromEffect(kCastSkin);
  return builder.emitter().compiled.local ? kCastSkin / max(builder.instanceScale(), 1 / kMaxScale) : kCastSkin;
}

/// For what answers only rays. Each ray finds a plane, and the ball is swept against that.
Hit castBall(ParticleBuilder& builder, CastTarget target, const Expr& from, const Expr& to, const Expr& radius,
             int layer) {
  const Expr skin = castSkin(builder, target);
  const auto lookAlong = [&](const Expr& beyond) {
    Hit hit = castRay(builder, target, from, to + beyond, 0, 0, layer);
    hit.point = hit.point + hit.normal * radius;
    const Expr start = dot(from - hit.point, hit.normal) + skin, end = dot(to - hit.point, hit.normal) + skin;
    hit.happens = hit.happens && end < 0;
    hit.fraction = select(start > 0, clamp(start / (start - end), 0, 1), 0);
    return hit;
  };
  Hit ahead = lookAlong(normalize(to - from) * (radius * kLookAhead));
  if (isConstant(builder.forces.acceleration, 0)) return ahead;
  // A ball that rolls never heads for the ground.
  const Hit below = lookAlong(normalize(builder.forces.acceleration) * (radius * kLookBelow));
  const Expr isBelow = below.happens && (!ahead.happens || below.fraction < ahead.fraction);
  const auto pick = [&](Expr Hit::* part) { return select(isBelow, below.*part, ahead.*part); };
  return {pick(&Hit::happens), pick(&Hit::fraction), pick(&Hit::point), pick(&Hit::normal)};
}

PlacedSolid placeCast(ParticleBuilder& builder, CastTarget target, const Expr& radius, int layer) {
  const auto velocityAt = [&builder, target](const Expr& point, const Expr& seconds) {
    if (target == CastTarget::Cells) return velocityOfEffectAt(builder, point, seconds);
    return velocityOfWorldAt(builder, point);
  };
  return {.solid = {.cast = target},
          .sweep =
              [&builder, target, velocityAt, radius, layer](const Expr& from, const Expr& to, const Expr& seconds) {
                const Expr start = select(anythingMoves(builder), from + velocityAt(from, seconds) * seconds, from);
                if (target == CastTarget::InstanceColliders || isConstant(radius, 0))
                  return castRay(builder, target, start, to, seconds, radius, layer);
                return castBall(builder, target, start, to, builder.lengthFromEffect(radius), layer);
              },
          .advance =
              [&builder, velocityAt](const Hit& hit, const Expr& where, const Expr& seconds) {
                return select(anythingMoves(builder), dot(velocityAt(where, seconds), hit.normal), 0);
              },
          .skin = castSkin(builder, target),
          .radius = radius};
}

/// The solid that the centre of a ball meets.
Solid padded(Solid solid, const Expr& radius) {
  if (isConstant(radius, 0)) return solid;
  solid.sweep = [sweepBall = solid.sweepBall, radius](const Expr& from, const Expr& to, float margin) {
    return sweepBall(from, to, radius, margin);
  };
  solid.nearest = [nearest = solid.nearest, radius](const Expr& point) {
    Hit hit = nearest(point);
    hit.point = hit.point + hit.normal * radius;
    return hit;
  };
  return solid;
}

/// With room to spare, so that rounding can't put a hit outside them.
std::optional<Corners> boundsOf(const SolidPath& path, const Expr& radius) {
  constexpr float kSlack = 1e-3F;
  if (!path.shape().halfSize) return std::nullopt;
  const Expr half = abs(*path.shape().halfSize);
  const Basis& turn = path.turn();
  const Expr turned = path.shape().isRound ? half : Basis{abs(turn.x), abs(turn.y), abs(turn.z)}(half);
  const Expr reach = (turned + abs(radius)) * (1 + kSlack) + (abs(path.position()) * 1e-6F + kSlack);
  return Corners{path.position() - reach, path.position() + reach};
}

Expr mayPassThrough(const Corners& box, const Expr& from, const Expr& to) {
  const Expr gaps = max(min(from, to) - box.high, box.low - max(from, to));
  return max(gaps[0], max(gaps[1], gaps[2])) <= 0;
}

/// Where a path starts among solids that only travel with the instance, in the effect's space.
Expr carriedStart(const ParticleBuilder& builder, const Expr& from, const Expr& seconds) {
  return builder.pointToEffect(from + builder.velocityOfEffect() * seconds);
}

}  // namespace

Expr mayReach(const ParticleBuilder& builder, const Corners& bounds, const Expr& from, const Expr& to,
              const Expr& seconds) {
  return mayPassThrough(bounds, carriedStart(builder, from, seconds), builder.pointToEffect(to)) ||
         sweepUniform(builder, sweep::kDeforms);
}

void reserveSweepUniforms(EffectContext& effect) {
  const auto isSwept = [&](const Block& module) {
    const PropertyDecl* shape = effect.catalog.find(Family::Module, module.type)->find("shape");
    return module.type == "homing" || (shape && shape->kind == PropertyKind::Nested && shape->nested == Family::Solid);
  };
  // An emitter that a parameter moves travels through the frame as a solid does.
  const auto sweeps = [&](const EmitterDesc& emitter) {
    const BlockView settings(effect.catalog, Family::Emitter, emitter.settings);
    return !std::holds_alternative<Constant>(settings.value("position").form) ||
           std::ranges::any_of(emitter.modules, isSwept);
  };
  const bool linkMoves = effect.link && !std::holds_alternative<Constant>(effect.link->value("position").form);
  if (!linkMoves && std::ranges::none_of(effect.desc.emitters, sweeps)) return;
  CompiledEffect& compiled = effect.compiled;
  if (compiled.sweepSlot) return;
  compiled.sweepSlot = compiled.uniformCount;
  compiled.uniformCount +=
      sweep::kParameters + sweep::kParameterSlots * static_cast<std::uint32_t>(compiled.parameters.size());
}

PlacedSolid placeSolid(ParticleBuilder& builder, const BlockView& block, float margin, const Expr& radius) {
  const SolidPath path(builder, block);
  if (const std::optional<CastTarget> cast = path.shape().cast) return placeCast(builder, *cast, radius, 0);
  const Solid shape = padded(path.shape(), radius);

  const auto inward = [path](const Expr& inEffect) { return path.turn().transposed(inEffect - path.position()); };
  const auto outward = [&builder, path](const Hit& hit) {
    return Hit{hit.happens, hit.fraction, builder.pointFromEffect(path.turn()(hit.point) + path.position()),
               builder.normalFromEffect(path.turn()(hit.normal))};
  };
  const Expr deforms = sweepUniform(builder, sweep::kDeforms), carried = builder.velocityOfEffect();
  const auto velocityAt = [&builder, path, deforms, carried](const Expr& point, const Expr& seconds) {
    Expr ofEffect = path.shape().isRound ? velocityAroundSphere(builder, path.centreBefore(seconds), point, seconds)
                                         : velocityOfEffectAt(builder, point, seconds);
    if (!path.canMove()) return ofEffect;
    if (path.isAnimated()) ofEffect = select(deforms, ofEffect, carried);
    return ofEffect +
           builder.vectorFromEffect(path.velocityAt(builder.pointToEffect(point + ofEffect * seconds), seconds));
  };
  // Otherwise it only travels with the instance.
  const Expr changes = path.isAnimated() ? 1 : deforms;
  const std::optional<Corners> bounds = boundsOf(path, radius);
  // The point is where the builder's span begins, and the plane where it ends.
  const auto nearest = [=, &builder, nearestOnShape = shape.nearest](const Expr& point) {
    const Expr velocity = select(changes, velocityAt(point, builder.span.seconds), carried);
    Hit hit = outward(nearestOnShape(inward(builder.pointToEffect(point + velocity * builder.span.seconds))));
    hit.advance = dot(velocity, hit.normal);
    return hit;
  };
  return {.solid = {.contains = [&builder, contains = shape.contains, inward](
                                    const Expr& point,
                                    float within) { return contains(inward(builder.pointToEffect(point)), within); },
                    .nearest = nearest},
          .sweep =
              [=, &builder, sweepShape = shape.sweep](const Expr& from, const Expr& to, const Expr& seconds) {
                const Expr start = select(changes, builder.pointToEffect(from + velocityAt(from, seconds) * seconds),
                                          carriedStart(builder, from, seconds));
                const Expr end = builder.pointToEffect(to), isNear = bounds ? mayPassThrough(*bounds, start, end) : 1;
                const Hit hit = outward(sweepShape(inward(start), inward(end), margin));
                return Hit{selectSeldom(isNear, hit.happens, 0), selectSeldom(isNear, hit.fraction, 0),
                           selectSeldom(isNear, hit.point, 0), selectSeldom(isNear, hit.normal, 0)};
              },
          .advance =
              [=, &builder](const Hit& hit, const Expr& where, const Expr& seconds) {
                return select(changes, advanceOfPlane(builder, hit, where, velocityAt(where, seconds), seconds),
                              dot(carried, hit.normal));
              },
          .radius = radius,
          .isAnimated = path.isAnimated(),
          .bounds = bounds};
}

PlacedSolid placeGameWorld(ParticleBuilder& builder, const Expr& radius, int layer) {
  builder.emitter().effect.compiled.castsRays = true;
  return placeCast(builder, CastTarget::GameWorld, radius, layer);
}

Expr velocityOfPointInEffect(const ParticleBuilder& builder, const Expr& inEffect) {
  return builder.emitter().compiled.local ? vec({0, 0, 0}) : velocityInWorld(builder, inEffect);
}

Expr anythingMoves(const ParticleBuilder& builder) {
  const bool movesByItself =
      builder.emitter().isPlaced() && !isConstant(frameOf(builder, FrameBase::Instance).velocity, 0);
  return movesByItself ? 1 : sweepUniform(builder, sweep::kMoves);
}

Expr velocityOfWorldAt(const ParticleBuilder& builder, const Expr& point) {
  return builder.emitter().compiled.local ? -builder.unscaledFromLevel(velocityInWorld(builder, point))
                                          : vec({0, 0, 0});
}

Hit castRay(ParticleBuilder& builder, CastTarget target, const Expr& from, const Expr& to, const Expr& seconds,
            const Expr& radius, int layer) {
  // Grids are a part of the effect, so where the instance stands must not round the result.
  const bool inEffect = target == CastTarget::Cells;
  const auto inCastSpace = [&](const Expr& point) {
    return inEffect ? pointAmongCells(builder, point) : builder.pointToWorld(point);
  };
  const float timeScale = builder.emitter().effect.timeScale;
  const Expr a = inCastSpace(from), b = inCastSpace(to);
  const auto cast = [&](CastTarget wanted) {
    const Expr slot = builder.graph().uniform(uniforms::kSlot, {});
    const Expr last = target == CastTarget::GameWorld ? static_cast<float>(layer) : radius * builder.instanceScale();
    return apply(Op::Cast,
                 {a[0], a[1], a[2], b[0], b[1], b[2], slot, seconds / timeScale, last},
                 static_cast<std::uint32_t>(wanted));
  };
  const auto lastThree = [](const Expr& result) { return vec({result[1], result[2], result[3]}); };
  const Expr result = cast(target);
  const Expr normal =
      inEffect ? normalFromCells(builder, lastThree(result)) : builder.normalFromWorld(lastThree(result));
  const Expr fraction = clamp(result[0], 0, 1);
  Hit hit{result[0] < 1 && dot(normal, normal) > 0.5F, fraction,
          mix(from, to, fraction) + normal * castSkin(builder, target), normal};
  if (target != CastTarget::InstanceColliders || isConstant(seconds, 0)) return hit;
  const Expr motion = cast(CastTarget::ColliderVelocity) / timeScale,
             velocity = builder.vectorFromWorld(lastThree(motion));
  hit.advance = select(anythingMoves(builder), dot(velocity, normal), 0);
  // The start was carried at its own speed, which a turn makes another than that at the hit.
  const Expr faster = dot(builder.vectorFromWorld(lastThree(result) * motion[0]), normal);
  const Expr carried = select(anythingMoves(builder), hit.advance + select(dot(velocity, velocity) > 0, faster, 0), 0);
  hit.point = hit.point + normal * (carried * seconds * (1 - fraction));
  return hit;
}

}  // namespace motes
