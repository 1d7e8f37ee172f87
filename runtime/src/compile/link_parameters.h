// The parameters of a linked file, which the link's `parameters` give in the terms of the file that has it.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// A parameter's default, within its limits.
struct ParameterRange {
  ValueType type;
  std::array<float, 4> initial;
  Interval limits;
};

ParameterRange rangeOfParameter(const Catalog& catalog, const NamedBlock& parameter);

/// What the link of a linked file gives for one of its parameters, or null.
const Property* findBinding(const EffectContext& file, std::string_view name);
/// In the file that has the link.
std::string pointerToBinding(const EffectContext& file, std::string_view name);

/// The value of one of the parameters of the builder's file, which is a linked one. A point is in the world.
Expr linkedParameter(const ParticleBuilder& builder, std::size_t parameter);

/// If the link gives a point of its file just a point of the outer file: that one's index. It then keeps its precision.
std::optional<std::uint32_t> findPointPassedOn(const EffectContext& file, std::size_t parameter);

/// Reports the names that a link binds and its file lacks, and mistakes in values that nothing reads.
void checkBindings(const ParticleBuilder& builder);

}  // namespace motes
