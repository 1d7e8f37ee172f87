// How programs reach what the game supplies.
#pragma once

#include <functional>

#include "assets/sampled_field.h"
#include "compile/particle_builder.h"

namespace motes {

struct SupplyAccess {
  Expr word;  ///< Names it, and its instance, to a cast.
  Expr isGiven, isStandIn, isInWorld, isInEffect;

  /// Gives the four results of an Op::Cast.
  [[nodiscard]] Expr cast(CastTarget target, const Expr& from, const Expr& to, const Expr& seconds) const;
  [[nodiscard]] Expr givenOr(const Expr& given, const Expr& standIn) const {
    return select(isGiven, given, select(isStandIn, standIn, 0));
  }
  [[nodiscard]] Expr inWorldOr(const Expr& inWorld, const Expr& inEffect) const {
    return select(isInWorld, inWorld, select(isInEffect, inEffect, 0));
  }
};

/// Asks for what the block's `name` names. A field's stand-in is made once for each `standInSource`.
SupplyAccess askForSupply(ParticleBuilder& builder, const BlockView& block, SupplyKind kind,
                          const std::string& standInSource = {}, const std::function<SampledField()>& makeStandIn = {});

/// In whichever space the field has.
Solid fieldSolid(const SupplyAccess& field);
/// As placeSolid, but a field that the game gives in the world is met there.
PlacedSolid placeSolidOrField(ParticleBuilder& builder, const BlockView& block, float margin, const Expr& radius = 0);

/// The reverse of ParticleBuilder::pointToWorld.
Expr pointFromWorld(const ParticleBuilder& builder, const Expr& point);

}  // namespace motes
