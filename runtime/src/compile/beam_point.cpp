#include "compile/beam_point.h"

#include "compile/long_play.h"

namespace motes {

BeamPoint beamPointOf(ParticleBuilder& builder, const BlockView& module) {
  const auto points = static_cast<float>(module.integer("points"));
  const Expr index = builder.get(attributes::kIndex);
  return {wrappedCount(floor((index + 0.5F) / points)), mod(index, points) / (points - 1)};
}

std::optional<BeamPoint> findBeamPoint(ParticleBuilder& builder) {
  for (const BlockView& module : builder.emitter().modules) {
    if (module.declaration().type == "beam") return beamPointOf(builder, module);
  }
  return std::nullopt;
}

Expr idOfBeam(ParticleBuilder& builder, const BeamPoint& point) {
  const Expr parent = builder.get(attributes::kParent);
  return vec({apply(Op::Hash, {point.beam, parent[0]}), builder.distinctForRun(parent[1], 0)});
}

}  // namespace motes
