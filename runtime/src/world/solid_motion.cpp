#include "world/solid_motion.h"

#include <algorithm>

#include "base/out_of_memory.h"
#include "world/archive.h"
#include "world/casting.h"
#include "world/instance.h"

namespace motes {
namespace {

/// The uniforms of one number of a parameter, each at its offset in `sweep`.
float* lagsOf(const Instance& instance, std::size_t slot) {
  return instance.uniforms + *instance.effect->sweepSlot + sweep::kParameters + slot / 4 * sweep::kParameterSlots +
         slot % 4;
}

template <class Visit>
void forEachLag(const Instance& instance, Visit visit) {
  for (const std::size_t parameter : instance.effect->sweptParameters) {
    for (std::size_t part = 0; part < 4; ++part) visit(lagsOf(instance, 4 * parameter + part));
  }
}

Pose poseOf(const Collider& collider) {
  switch (collider.shape) {
    case Collider::Shape::Plane: return {.scale = collider.normal};
    case Collider::Shape::Sphere: return {.scale = {collider.radius, 0, 0}};
    default: return {.rotation = collider.rotation, .scale = collider.size};
  }
}

/// Whether a collider or a parameter is anywhere but where the game last put it, at the start of the frame or else
/// at the last step too.
bool lags(const Instance& instance, bool atStepToo) {
  bool found = false;
  forEachLag(instance, [&](const float* lag) {
    found = found || lag[sweep::kLagAtFrameStart] != 0 || (atStepToo && lag[sweep::kLagAtStep] != 0);
  });
  for (std::size_t i = 0; i < instance.colliderPaths.size() && !found; ++i) {
    const ColliderPath& path = instance.colliderPaths[i];
    const Pose target = poseOf(instance.colliders[i]);
    found = path.frameStart != target || (atStepToo && path.atStep != target);
  }
  return found;
}

/// A moment, as the share of the frame that has passed. With none, it is the last step before the frame.
using Moment = std::optional<double>;

Moment momentOf(const Instance& instance, Ticks time) {
  const Ticks start = instance.path.frameStartTime;
  if (time <= start) return std::nullopt;
  return static_cast<double>(time - start) / static_cast<double>(std::max(instance.clock.now, time) - start);
}

float lagAt(const float* lag, Moment moment) {
  return moment ? lag[sweep::kLagAtFrameStart] * static_cast<float>(1 - *moment) : lag[sweep::kLagAtStep];
}

Pose poseAt(const ColliderPath& path, const Collider& target, Moment moment) {
  return moment ? interpolate(path.frameStart, poseOf(target), *moment) : path.atStep;
}

Axes rateBetween(const Axes& from, const Axes& to, float perSecond) {
  return {(to.x - from.x) * perSecond, (to.y - from.y) * perSecond, (to.z - from.z) * perSecond};
}

Axes product(const Axes& outer, const Axes& inner) { return {outer(inner.x), outer(inner.y), outer(inner.z)}; }

SweptCollider sweepCollider(const Collider& target, const Pose& from, const Pose& to, float perSecond) {
  SweptCollider swept{.end = target, .velocity = (to.position - from.position) * perSecond, .moves = from != to};
  swept.end.position = to.position - WorldPosition{};
  if (target.shape == Collider::Shape::Plane) {
    if (to.scale != target.normal) swept.end.normal = normalize(to.scale);
    const Vec3 normal = swept.end.normal, tilt = (normalize(from.scale) - normalize(to.scale)) * perSecond;
    swept.turning = {normal * tilt.x, normal * tilt.y, normal * tilt.z};
  } else if (target.shape == Collider::Shape::Sphere) {
    swept.end.radius = to.scale.x;
    swept.growth = (to.scale - from.scale) * perSecond;
  } else {
    swept.end.size = to.scale;
    swept.end.rotation = to.rotation;
    swept.growth = (to.scale - from.scale) * (perSecond / 2);
    swept.turning = product(rateBetween(axesOf(from.rotation), axesOf(to.rotation), perSecond),
                            Pose{.rotation = from.rotation}.inverseAxes());
  }
  return swept;
}

bool isRound(Vec3 scale) { return std::abs(scale.x) == std::abs(scale.y) && std::abs(scale.y) == std::abs(scale.z); }

/// Returns whether the instance turns or changes scale.
bool sweepPose(const Pose& from, const Pose& to, float perSecond, float* uniforms) {
  // An effect that flips, or grows from nothing, has no path from the one to the other.
  const auto sides = [](Vec3 scale) { return std::array{scale.x <=> 0, scale.y <=> 0, scale.z <=> 0}; };
  if ((from.rotation == to.rotation && from.scale == to.scale) || sides(from.scale) != sides(to.scale) ||
      from.meanScale() * kMaxScale < 1) {
    std::fill(uniforms + sweep::kIsRound, uniforms + sweep::kParameters, 0.F);
    return false;
  }
  const Axes rate = rateBetween(from.axes(), to.axes(), perSecond);
  uniforms[sweep::kIsRound] = isRound(from.scale) && isRound(to.scale) ? 1 : 0;
  uniforms[sweep::kSwelling] = (to.meanScale() - from.meanScale()) / from.meanScale() * perSecond;
  store(rate, uniforms + sweep::kBasisRate);
  store(product(rate, from.inverseAxes()), uniforms + sweep::kTurning);
  return true;
}

void sweepSolids(Instance& instance, Moment begin, Moment end) {
  // Over less, rounding would pass for speed.
  const float shortest = instance.effect->stepSeconds / 1024;
  const float perSecond =
      1 / std::max(static_cast<float>(toSeconds(instance.clock.window.end - instance.clock.window.begin)), shortest);
  float* uniforms = instance.uniforms + *instance.effect->sweepSlot;
  bool deforms = sweepPose(instance.path.from, instance.path.to, perSecond, uniforms);
  forEachLag(instance, [&](float* lag) {
    lag[sweep::kLag] = lagAt(lag, end);
    lag[sweep::kRate] = (lag[sweep::kLag] - lagAt(lag, begin)) * perSecond;
    deforms = deforms || lag[sweep::kRate] != 0;
  });
  deforms = deforms || (instance.points && anyPointSlips(instance));
  bool moves = deforms || instance.clock.window.moves;
  for (std::size_t i = 0; i < instance.colliderPaths.size(); ++i) {
    ColliderPath& path = instance.colliderPaths[i];
    const Collider& target = instance.colliders[i];
    path.swept = sweepCollider(target, poseAt(path, target, begin), poseAt(path, target, end), perSecond);
    moves = moves || path.swept.moves;
  }
  uniforms[sweep::kDeforms] = deforms ? 1 : 0;
  uniforms[sweep::kMoves] = moves ? 1 : 0;
}

/// Whether the collider at an index is the old one there, moved, and not another that has taken its place in the list.
bool isSameCollider(std::span<const Collider> old, std::span<const Collider> given, std::size_t index) {
  const Collider next = *normalized(given[index]);
  if (areAlike(old[index], next)) return true;
  return old[index].shape == next.shape &&
         std::ranges::none_of(old, [&](const Collider& each) { return areAlike(each, next); }) &&
         std::ranges::none_of(given, [&](const Collider& each) {
           return each.position == old[index].position && areAlike(*normalized(each), old[index]);
         });
}

ColliderPath standingAt(const Collider& collider) { return {poseOf(collider), poseOf(collider)}; }

template <class Archive, class Path>
void transferPath(Archive& archive, Path& path) {
  for (auto* pose : {&path.atStep, &path.frameStart}) {
    archive(pose->position.x, pose->position.y, pose->position.z, pose->rotation.x, pose->rotation.y, pose->rotation.z,
            pose->rotation.w, pose->scale.x, pose->scale.y, pose->scale.z);
  }
}

bool isUsable(const Pose& pose) {
  return isFinite(pose.position - WorldPosition{}) && isFinite(pose.scale) && normalized(pose.rotation).has_value();
}

}  // namespace

SweptCollider sweptCollider(const Instance& instance, std::size_t index) {
  const Collider& target = instance.colliders[index];
  if (instance.colliderPaths.empty()) return {.end = target};
  SweptCollider swept = instance.colliderPaths[index].swept;
  swept.end.position = swept.end.position + target.position;
  return swept;
}

void noteParameterChange(Instance& instance, std::size_t slot, float value) {
  const float change = value - instance.parameters()[slot];
  if (instance.clock.step < 0 || change == 0 || std::ranges::count(instance.effect->sweptParameters, slot / 4) == 0)
    return;
  float* lag = lagsOf(instance, slot);
  lag[sweep::kLagAtStep] -= change;
  lag[sweep::kLagAtFrameStart] -= change;
  instance.path.moving = true;
}

bool areAlike(const Collider& a, const Collider& b) {
  return a.shape == b.shape && a.position == b.position && poseOf(a) == poseOf(b);
}

void noteColliderChanges(Instance& instance, std::span<const Collider> colliders) {
  const std::span<const Collider> old = instance.colliders;
  std::pmr::vector<ColliderPath>& paths = instance.colliderPaths;
  if (instance.clock.step < 0 || !instance.effect->sweepSlot || colliders.size() != old.size()) return paths.clear();
  if (std::ranges::equal(old, colliders,
                         [](const Collider& a, const Collider& b) { return areAlike(a, *normalized(b)); }))
    return;
  if (paths.empty()) {
    if (!fitsInMemory([&] { paths.resize(old.size()); })) return;  // They jump.
    std::ranges::transform(old, paths.begin(), standingAt);
  }
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (isSameCollider(old, colliders, i)) {
      for (Pose* pose : {&paths[i].atStep, &paths[i].frameStart})
        pose->position = pose->position + (old[i].position - colliders[i].position);
    } else {
      paths[i] = standingAt(*normalized(colliders[i]));
    }
  }
  instance.path.moving = true;
}

bool sweepSolidsThroughStep(Instance& instance) {
  const bool isOnItsWay = lags(instance, true);
  if (!isOnItsWay) instance.colliderPaths.clear();
  sweepSolids(instance, momentOf(instance, instance.clock.window.begin), momentOf(instance, instance.clock.window.end));
  return isOnItsWay;
}

void sweepSolidsToNow(Instance& instance) { sweepSolids(instance, std::nullopt, 1); }

void endFrameOfSolids(Instance& instance) {
  if (!instance.effect->sweepSlot) return;
  const Moment lastStep = momentOf(instance, instance.clock.endOfLastStep());
  forEachLag(instance, [&](float* lag) {
    lag[sweep::kLagAtStep] = lagAt(lag, lastStep);
    lag[sweep::kLagAtFrameStart] = 0;
  });
  for (std::size_t i = 0; i < instance.colliderPaths.size(); ++i) {
    ColliderPath& path = instance.colliderPaths[i];
    path.atStep = poseAt(path, instance.colliders[i], lastStep);
    path.frameStart = poseOf(instance.colliders[i]);
  }
}

void settleSolids(Instance& instance) {
  const CompiledEffect& effect = *instance.effect;
  instance.colliderPaths.clear();
  if (!effect.sweepSlot) return;
  std::fill_n(instance.uniforms + *effect.sweepSlot,
              sweep::kParameters + sweep::kParameterSlots * effect.parameters.size(), 0.F);
}

void dropUntimedSolidMoves(Instance& instance) {
  if (!lags(instance, false)) return;
  settleSolids(instance);
  instance.previewIsCurrent = false;
}

void writeSolidMotion(ArchiveWriter& out, const Instance& instance) {
  const bool isOnItsWay = lags(instance, true);
  out(isOnItsWay);
  if (!isOnItsWay) return;
  const CompiledEffect& effect = *instance.effect;
  out(static_cast<std::uint32_t>(effect.sweptParameters.size()));
  for (const std::size_t parameter : effect.sweptParameters) {
    out(effect.parameters[parameter].name);
    for (std::size_t part = 0; part < 4; ++part) {
      const float* lag = lagsOf(instance, 4 * parameter + part);
      out(lag[sweep::kLagAtStep], lag[sweep::kLagAtFrameStart]);
    }
  }
  out(static_cast<std::uint32_t>(instance.colliderPaths.size()));
  for (const ColliderPath& path : instance.colliderPaths) transferPath(out, path);
}

void readSolidMotion(ArchiveReader& in, Instance& instance) {
  const CompiledEffect& effect = *instance.effect;
  if (!in.read<bool>()) return;
  in.require(instance.path.moving);
  for (std::uint32_t left = in.count(1); left > 0 && !in.problem(); --left) {
    const std::optional<ParameterId> id = effect.findParameter(in.read<std::string>());
    const bool isSwept = id && std::ranges::count(effect.sweptParameters, static_cast<std::uint32_t>(*id)) > 0;
    for (std::size_t part = 0; part < 4; ++part) {
      for (const std::uint32_t which : {sweep::kLagAtStep, sweep::kLagAtFrameStart}) {
        const auto lag = in.read<float>();
        if (in.require(std::abs(lag) <= 4 * kMaxParameter) && isSwept)
          lagsOf(instance, 4 * static_cast<std::size_t>(*id) + part)[which] = lag;
      }
    }
  }
  const std::uint32_t paths = in.count(1);
  if (!in.require(paths == 0 || paths == instance.colliders.size())) return;
  instance.colliderPaths.resize(paths);
  for (ColliderPath& path : instance.colliderPaths) {
    transferPath(in, path);
    in.require(isUsable(path.atStep) && isUsable(path.frameStart));
  }
  if (!effect.sweepSlot) instance.colliderPaths.clear();
}

}  // namespace motes
