#include "world/casting.h"

#include <algorithm>
#include <array>

#include "world/instance_table.h"

namespace motes {
namespace {

#include "base/sweeps-inl.h"

RayHit hitBox(const Collider& box, Vec3 from, Vec3 path) {
  const Axes axes = axesOf(box.rotation);
  const std::array halves{box.size.x / 2, box.size.y / 2, box.size.z / 2};
  return hitBox(std::array{axes.x, axes.y, axes.z}.data(), halves.data(), from, path);
}

RayHit hit(const Collider& collider, const Ray& ray) {
  const Vec3 from = ray.from - collider.position, path = ray.to - ray.from;
  switch (collider.shape) {
    case Collider::Shape::Plane: return hitPlane(collider.normal, from, path);
    case Collider::Shape::Sphere: return hitSphere(collider.radius, from, path);
    default: return hitBox(collider, from, path);
  }
}

/// Of a point that keeps its place beside the collider's surface, `seconds` before the end of the step.
Vec3 velocityAt(const SweptCollider& swept, Vec3 point, float seconds) {
  const Vec3 offset = point + swept.velocity * seconds - swept.end.position, turning = swept.turning(offset);
  // What shrinks takes a point no farther than its middle.
  const auto outward = [&](float growth, float distance) {
    return std::max(growth, -distance / std::max(seconds, 1e-6F));
  };
  if (swept.end.shape != Collider::Shape::Box)
    return swept.velocity + turning + normalize(offset) * outward(swept.growth.x, length(offset));
  const Axes axes = axesOf(swept.end.rotation);
  const Vec3 own = axes.transposed(offset + turning * seconds);
  const auto along = [&](float growth, float part) {
    return outward(growth, std::abs(part)) * (part < 0 ? -1.F : 1.F);
  };
  return swept.velocity + turning +
         axes({along(swept.growth.x, own.x), along(swept.growth.y, own.y), along(swept.growth.z, own.z)});
}

/// Meets each where the step leaves it, from a start that has been carried along with it.
RayHit hitMoving(const Instance& instance, const Ray& ray, float seconds, bool givesVelocity) {
  RayHit first, motion;
  for (std::size_t i = 0; i < instance.colliders.size(); ++i) {
    const SweptCollider swept = sweptCollider(instance, i);
    const Vec3 start = swept.moves ? ray.from + velocityAt(swept, ray.from, seconds) * seconds : ray.from;
    const RayHit found = hit(swept.end, {start, ray.to});
    if (!(found.fraction < first.fraction)) continue;
    first = found;
    if (!givesVelocity) continue;
    const Vec3 velocity = velocityAt(swept, ray.from + (ray.to - ray.from) * found.fraction, seconds);
    motion = {dot(velocityAt(swept, ray.from, seconds) - velocity, found.normal), velocity};
  }
  return givesVelocity ? motion : first;
}

struct Clearance {
  float distance;
  Vec3 normal;
};

Clearance clearanceOf(const Collider& collider, Vec3 point) {
  const Vec3 from = point - collider.position;
  if (collider.shape == Collider::Shape::Plane) return {dot(from, collider.normal), collider.normal};
  if (collider.shape == Collider::Shape::Sphere) return {length(from) - collider.radius, normalize(from)};
  const Axes axes = axesOf(collider.rotation);
  const Vec3 own = axes.transposed(from);
  const Vec3 beyond = absolute(own) - collider.size * 0.5F;
  // On the box or in it, the nearest face gives the normal.
  const float most = std::max({beyond.x, beyond.y, beyond.z});
  const auto outward = [&](float gap, float part) {
    const float share = most > 0 ? std::max(gap, 0.F) : static_cast<float>(gap == most);
    return part < 0 ? -share : share;
  };
  const Vec3 way{outward(beyond.x, own.x), outward(beyond.y, own.y), outward(beyond.z, own.z)};
  return {most > 0 ? length(way) : most, axes(normalize(way))};
}

/// By the distance that is left at the end of the step.
RayHit nearestMover(const Instance& instance, Vec3 point, float seconds) {
  RayHit nearest;
  float least = Interval::kInfinity;
  for (std::size_t i = 0; i < instance.colliders.size(); ++i) {
    const SweptCollider swept = sweptCollider(instance, i);
    if (!swept.moves) continue;
    const Vec3 carry = velocityAt(swept, point, seconds) * seconds;
    const Clearance found = clearanceOf(swept.end, point + carry);
    if (const float left = found.distance - dot(carry, found.normal); left < least) {
      least = left;
      nearest = {0, found.normal};
    }
  }
  return nearest;
}

}  // namespace

void WorldCaster::cast(CastTarget target, std::span<const Ray> rays, std::span<const Context> contexts,
                       std::span<RayHit> hits) const {
  if (target == CastTarget::GameWorld) {
    if (game_) game_(rays, hits);
    return;
  }
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Instance& instance = instances_.slots()[contexts[i].instance];
    if (target == CastTarget::Cells) {
      if (instance.grids) hits[i] = castAtCells(instance, rays[i]);
    } else if (!instance.colliderPaths.empty()) {
      hits[i] = target == CastTarget::NearestMover
                    ? nearestMover(instance, rays[i].from, contexts[i].seconds)
                    : hitMoving(instance, rays[i], contexts[i].seconds, target == CastTarget::ColliderVelocity);
    } else if (target == CastTarget::InstanceColliders) {
      for (const Collider& collider : instance.colliders) {
        if (const RayHit found = hit(collider, rays[i]); found.fraction < hits[i].fraction) hits[i] = found;
      }
    }
  }
}

std::optional<Collider> normalized(const Collider& collider) {
  Collider result = collider;
  const std::optional<Quat> rotation = normalized(collider.rotation);
  result.normal = normalize(collider.normal);
  const Vec3 size = collider.size;
  const bool valid = rotation && isFinite(collider.position) && isFinite(collider.normal) && result.normal != Vec3{} &&
                     isFinite(size) && std::isfinite(collider.radius) &&
                     std::min({size.x, size.y, size.z, collider.radius}) >= 0;
  if (!valid) return std::nullopt;
  result.rotation = *rotation;
  return result;
}

}  // namespace motes
