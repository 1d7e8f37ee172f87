#include "compile/supplies.h"

#include <algorithm>

#include "base/hashing.h"
#include "compile/placed_solid.h"

namespace motes {
namespace {

/// How far above a field particles stay, so that a slide clears the creases between its facets.
constexpr float kFieldSkin = 1e-3F;

Hit meetField(const SupplyAccess& field, const Expr& from, const Expr& to, const Expr& radius) {
  const Expr result = field.cast(CastTarget::Field, from, to, radius);
  const Expr normal = vec({result[1], result[2], result[3]}), fraction = clamp(result[0], 0, 1);
  return {result[0] < 1 && dot(normal, normal) > 0.5F, fraction,
          mix(from, to, fraction) + normal * (kFieldSkin + max(-result[0], 0)), normal};
}

/// The field where the game has put it. `shape` works in the game's coordinates then.
PlacedSolid placeInWorld(ParticleBuilder& builder, const Solid& shape, float margin, const Expr& radius) {
  const Expr metre = length(builder.vectorFromWorld(vec({0, 1, 0})));
  return {.solid = {.contains = [&builder, shape](
                                    const Expr& point,
                                    float within) { return shape.contains(builder.pointToWorld(point), within); }},
          .sweep =
              [&builder, shape, margin, radius](const Expr& from, const Expr& to, const Expr& seconds) {
                const Expr start =
                    select(anythingMoves(builder), from + velocityOfWorldAt(builder, from) * seconds, from);
                const Expr startInWorld = builder.pointToWorld(start);
                const Hit hit =
                    shape.sweepBall(startInWorld, builder.pointToWorld(to), radius * builder.instanceScale(), margin);
                return Hit{hit.happens, hit.fraction, start + builder.vectorFromWorld(hit.point - startInWorld),
                           builder.normalFromWorld(hit.normal)};
              },
          .advance =
              [&builder](const Hit& hit, const Expr& where, const Expr& /*seconds*/) {
                return select(anythingMoves(builder), dot(velocityOfWorldAt(builder, where), hit.normal), 0);
              },
          .skin = metre * kFieldSkin};
}

}  // namespace

Expr SupplyAccess::cast(CastTarget target, const Expr& from, const Expr& to, const Expr& seconds) const {
  return apply(Op::Cast, {from[0], from[1], from[2], to[0], to[1], to[2], word, seconds, 0},
               static_cast<std::uint32_t>(target));
}

SupplyAccess askForSupply(ParticleBuilder& builder, const BlockView& block, SupplyKind kind,
                          const std::string& standInSource, const std::function<SampledField()>& makeStandIn) {
  CompiledEffect& effect = builder.emitter().effect.compiled;
  const std::uint64_t name = hashText(block.text("name"));
  const auto isIt = [&](const CompiledSupply& known) {
    return known.name == name && known.kind == kind && known.standInSource == standInSource;
  };
  auto index = static_cast<std::size_t>(std::ranges::find_if(effect.supplies, isIt) - effect.supplies.begin());
  if (index == kMaxSupplies) {
    builder.error(block.pointerTo("name"), "the effect has more than the limit of " + std::to_string(kMaxSupplies) +
                                               " supplied shapes and fields");
    index = 0;
  } else if (index == effect.supplies.size()) {
    effect.supplies.push_back({name, kind, effect.uniformCount,
                               makeStandIn ? std::make_shared<SampledField>(makeStandIn()) : nullptr, standInSource});
    effect.uniformCount += supply_flags::kCount;
  }
  builder.emitter().compiled.needsCpu = kind == SupplyKind::Surface ? "a supplied shape" : "collision with a field";

  Graph& graph = builder.graph();
  const auto flag = [&](std::uint32_t which) {
    return graph.uniform(effect.supplies[index].firstFlag + which, Interval::between(0, 1));
  };
  return {apply(Op::Advance, {graph.uniform(uniforms::kSlot, {}), static_cast<float>(index), word(1U << kSupplyShift)}),
          flag(supply_flags::kIsGiven), flag(supply_flags::kIsStandIn), flag(supply_flags::kIsInWorld),
          flag(supply_flags::kIsInEffect)};
}

Solid fieldSolid(const SupplyAccess& field) {
  return {.sweep = [=](const Expr& from, const Expr& to, float margin) { return meetField(field, from, to, -margin); },
          .contains = [=](const Expr& point, float margin) { return meetField(field, point, point, margin).happens; },
          .sweepBall = [=](const Expr& from, const Expr& to, const Expr& radius,
                           float margin) { return meetField(field, from, to, radius - margin); },
          .field = std::make_shared<SupplyAccess>(field)};
}

PlacedSolid placeSolidOrField(ParticleBuilder& builder, const BlockView& block, float margin, const Expr& radius) {
  PlacedSolid inEffect = placeSolid(builder, block, margin, radius);
  const BlockView nested = block.nested("shape");
  const Solid shape = std::get<SolidBehaviour>(nested.declaration().behaviour)(builder, nested);
  if (!shape.field) return inEffect;

  const PlacedSolid inWorld = placeInWorld(builder, shape, margin, radius);
  const SupplyAccess field = *shape.field;
  // As a cast, it may be met more than once in a step.
  return {.solid = {.contains =
                        [=](const Expr& point, float within) {
                          return field.inWorldOr(inWorld.solid.contains(point, within),
                                                 inEffect.solid.contains(point, within));
                        },
                    .cast = CastTarget::Field},
          .sweep =
              [=](const Expr& from, const Expr& to, const Expr& seconds) {
                const Hit a = inWorld.sweep(from, to, seconds), b = inEffect.sweep(from, to, seconds);
                return Hit{field.inWorldOr(a.happens, b.happens), field.inWorldOr(a.fraction, b.fraction),
                           field.inWorldOr(a.point, b.point), field.inWorldOr(a.normal, b.normal)};
              },
          .advance =
              [=](const Hit& hit, const Expr& where, const Expr& seconds) {
                return field.inWorldOr(inWorld.advance(hit, where, seconds), inEffect.advance(hit, where, seconds));
              },
          .skin = field.inWorldOr(inWorld.skin, builder.lengthFromEffect(kFieldSkin)),
          .radius = radius,
          .isAnimated = inEffect.isAnimated};
}

Expr pointFromWorld(const ParticleBuilder& builder, const Expr& point) {
  return builder.vectorFromWorld(point - builder.pointToWorld(vec({0, 0, 0})));
}

}  // namespace motes
