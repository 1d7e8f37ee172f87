#include "world/point_paths.h"

#include <algorithm>
#include <memory>

#include "world/archive.h"
#include "world/instance.h"
#include "world/saved_effect.h"

namespace motes {
namespace {

/// Calls `visit(path, uniforms)` for each point.
template <class Visit>
void forEachPoint(const Instance& instance, Visit visit) {
  const std::vector<PointParameter>& points = instance.effect->points;
  for (std::size_t i = 0; i < points.size(); ++i) visit(instance.points[i], instance.uniforms + points[i].slot);
}

std::size_t indexOfPoint(const CompiledEffect& effect, std::uint32_t parameter) {
  return static_cast<std::size_t>(std::ranges::find(effect.points, parameter, &PointParameter::parameter) -
                                  effect.points.begin());
}

/// At a time in the present frame.
WorldPosition positionAt(const Instance& instance, const PointPath& path, Ticks time) {
  const Ticks start = instance.path.frameStartTime, frame = instance.clock.now - start;
  if (frame <= 0) return path.frameStart;
  return interpolate({path.frameStart}, {path.target}, static_cast<double>(time - start) / static_cast<double>(frame))
      .position;
}

void writeSweep(const Instance& instance, const WorldPosition& from, const WorldPosition& to, float* uniforms) {
  const Pose &before = instance.path.from, &after = instance.path.to;
  // Over less, rounding would pass for speed.
  const float seconds = std::max(static_cast<float>(toSeconds(instance.clock.window.end - instance.clock.window.begin)),
                                 instance.effect->stepSeconds / 1024);
  Vec3 slip = (to - from) - (after.position - before.position);
  if (before.rotation != after.rotation || before.scale != after.scale)
    slip = (to - after.position) - after.axes()(before.inverseAxes()(from - before.position));
  store(to - instance.path.anchor, uniforms + point_slots::kPosition);
  store(slip * (1 / seconds), uniforms + point_slots::kSlip);
}

void settle(const Instance& instance, PointPath& path, float* uniforms) {
  path.frameStart = path.atStep = path.target;
  store(path.target - instance.path.anchor, uniforms + point_slots::kPosition);
  store(Vec3{}, uniforms + point_slots::kSlip);
}

template <class Archive, class Path>
void transferPath(Archive& archive, Path& path) {
  for (auto* position : {&path.target, &path.frameStart, &path.atStep}) archive(position->x, position->y, position->z);
}

}  // namespace

void putPointsAtDefaults(Instance& instance, float unitsPerMetre) {
  const CompiledEffect& effect = *instance.effect;
  for (std::size_t i = 0; i < effect.points.size(); ++i) {
    const WorldPosition position =
        WorldPosition{} + loadVector(effect.parameters[effect.points[i].parameter].fallback.values) * unitsPerMetre;
    std::construct_at(instance.points + i, PointPath{position, position, position});
  }
}

void movePoint(Instance& instance, std::uint32_t parameter, const WorldPosition& position) {
  const std::size_t index = indexOfPoint(*instance.effect, parameter);
  PointPath& path = instance.points[index];
  if (std::exchange(path.target, position) == position) return;
  if (instance.clock.step < 0 || !instance.parametersSet()[parameter])
    return settle(instance, path, instance.uniforms + instance.effect->points[index].slot);
  instance.path.moving = true;
}

bool sweepPointsThroughStep(Instance& instance) {
  bool isOnItsWay = false;
  forEachPoint(instance, [&](PointPath& path, float* uniforms) {
    const WorldPosition from = std::exchange(path.atStep, positionAt(instance, path, instance.clock.window.end));
    writeSweep(instance, from, path.atStep, uniforms);
    isOnItsWay = isOnItsWay || from != path.target || path.frameStart != path.target;
  });
  return isOnItsWay;
}

void sweepPointsToNow(const Instance& instance) {
  forEachPoint(instance, [&](const PointPath& path, float* uniforms) {
    writeSweep(instance, path.atStep, path.target, uniforms);
  });
}

bool anyPointSlips(const Instance& instance) {
  bool slips = false;
  forEachPoint(instance, [&](const PointPath&, const float* uniforms) {
    slips = slips || loadVector(uniforms + point_slots::kSlip) != Vec3{};
  });
  return slips;
}

void showPointsAtStep(const Instance& instance) {
  forEachPoint(instance, [&](const PointPath& path, float* uniforms) {
    store(path.atStep - instance.path.anchor, uniforms + point_slots::kPosition);
  });
}

void skipPoints(Instance& instance) {
  forEachPoint(instance, [&](PointPath& path, const float*) {
    path.atStep = positionAt(instance, path, instance.clock.endOfLastStep());
  });
}

void endFrameOfPoints(Instance& instance) {
  forEachPoint(instance, [](PointPath& path, const float*) { path.frameStart = path.target; });
}

void settlePoints(Instance& instance) {
  forEachPoint(instance, [&](PointPath& path, float* uniforms) { settle(instance, path, uniforms); });
}

void dropUntimedPointMoves(Instance& instance) {
  forEachPoint(instance, [&](PointPath& path, float* uniforms) {
    if (path.frameStart == path.target) return;
    settle(instance, path, uniforms);
    instance.previewIsCurrent = false;
  });
}

void writePoints(ArchiveWriter& out, const Instance& instance) {
  forEachPoint(instance, [&](const PointPath& path, const float*) { transferPath(out, path); });
}

void readPoints(ArchiveReader& in, Instance& instance, const EffectMapping& mapping) {
  for (std::size_t saved = 0; saved < mapping.parameters.size(); ++saved) {
    if (mapping.saved.parameters[saved].type != ParameterValue::Type::Point) continue;
    PointPath path;
    transferPath(in, path);
    const EffectMapping::Index parameter = mapping.parameters[saved];
    if (in.require(isWithinWorld(path.target) && isWithinWorld(path.frameStart) && isWithinWorld(path.atStep)) &&
        parameter && instance.parametersSet()[*parameter]) {
      instance.points[indexOfPoint(*instance.effect, *parameter)] = path;
    }
  }
}

}  // namespace motes
