#include "compile/orientation.h"

#include <algorithm>

namespace motes {
namespace {

bool isAligned(const EmitterContext& emitter) { return emitter.initial.text("align") != "none"; }

bool turnsAboutZFirst(const EmitterContext& emitter) { return emitter.initial.text("orientationOrder") == "zxy"; }

}  // namespace

void addAlignment(EmitterContext& emitter) {
  if (!isAligned(emitter)) return;
  for (const std::string_view name : {kAlignedX, kAlignedY})
    emitter.attributes.push_back({.name = std::string(name), .width = 3, .isKept = false});
}

Basis alignmentAt(const EmitterContext& emitter, const ShapeSample& sample) {
  if (!isAligned(emitter)) return {};
  const Basis upright = sample.axes.value_or(rotationUpTo(sample.normal));
  return emitter.initial.text("align") == "up" ? upright : Basis{upright.x, -upright.z, upright.y};
}

Basis alignmentOf(ParticleBuilder& builder) {
  const std::vector<Attribute>& all = builder.emitter().attributes;
  const auto first = static_cast<std::size_t>(std::ranges::find(all, kAlignedX, &Attribute::name) - all.begin());
  if (first == all.size()) return {};
  const Expr x = builder.get(first), y = builder.get(first + 1);
  return {x, y, cross(x, y)};
}

Basis orientationOf(ParticleBuilder& builder) {
  const Expr angles = builder.get(attributes::kOrientation);
  Basis axes = turnsAboutZFirst(builder.emitter())
                   ? rotationByDegrees(vec({angles[0], angles[1], 0})) * rotationByDegrees(vec({0, 0, angles[2]}))
                   : rotationByDegrees(angles);
  if (builder.turnAboutAxis) axes = *builder.turnAboutAxis * axes;
  return isAligned(builder.emitter()) ? alignmentOf(builder) * axes : axes;
}

Expr anglesOfOrientation(ParticleBuilder& builder) {
  if (!isAligned(builder.emitter()) && !turnsAboutZFirst(builder.emitter()) && !builder.turnAboutAxis)
    return builder.get(attributes::kOrientation);
  const Basis axes = orientationOf(builder);
  const Expr level = length(vec({axes.x[0], axes.x[1]}));
  // With X turned onto Z, the first and last turns share an axis, so the first takes both.
  const Expr isLocked = level < 1e-4F;
  return vec({select(isLocked, atan2(-axes.z[1], axes.y[1]), atan2(axes.y[2], axes.z[2])), atan2(-axes.x[2], level),
              select(isLocked, 0, atan2(axes.x[1], axes.x[0]))}) /
         kRadiansPerDegree;
}

}  // namespace motes
