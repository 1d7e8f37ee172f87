// A particle's pose in the world, for the renderers whose `orient` asks for it.
#include "compile/orientation.h"
#include "compile/renderer_plan.h"
#include "modules/renderers.h"

namespace motes {

PropertyDecl orientChoice() {
  return declare::choice(
      "orient", {"own", "world", "none"},
      "For what faces the camera or an axis. With `world`, its roll or its axis follows its whole turn in the world, "
      "its "
      "parents' included, and with `none` it doesn't turn. Both take a parent's uneven scale in place of the mean.");
}

std::optional<WorldPose> worldPoseOf(ParticleBuilder& builder, const BlockView& block) {
  if (!block.has("orient") || block.text("orient") == "own") return std::nullopt;
  const Basis whole = effectAxes(builder) * orientationOf(builder);
  const Expr own = builder.get(attributes::kScale);
  WorldPose pose{.scale = abs(own) * vec({length(whole.x), length(whole.y), length(whole.z)})};
  if (block.text("orient") == "none") {
    const Basis level;
    pose.axes = {builder.levelToWorld(level.x), builder.levelToWorld(level.y), builder.levelToWorld(level.z)};
    return pose;
  }
  const Expr signs = select(own < 0, -1, 1), up = builder.levelToWorld(vec({0, 1, 0}));
  pose.axes = {normalize(whole.x) * signs[0], normalize(whole.y) * signs[1], normalize(whole.z) * signs[2]};
  const Expr rise = vec({dot(pose.axes.x, up), dot(pose.axes.y, up)});
  // One that lies flat has no roll to show.
  pose.roll = select(length(rise) > 1e-3F, atan2(rise[0], rise[1]), 0);
  return pose;
}

Basis billboardAxes(const WorldPose& pose, bool facesCamera) {
  return facesCamera ? rotationByDegrees(vec({0, 0, pose.roll / kRadiansPerDegree})) : pose.axes;
}

}  // namespace motes
