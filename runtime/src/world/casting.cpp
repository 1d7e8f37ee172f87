#include "world/casting.h"

#include <algorithm>
#include <array>
#include <bit>

#include "world/instance_table.h"
#include "world/supplied_casts.h"

namespace motes {
namespace {

// What sweeps-inl.h needs. The products are GLSL's: by the matrix, and by its transpose.
using std::abs, std::max, std::min, std::sqrt;
using Mat3 = std::array<Vec3, 3>;
using Index = std::size_t;
using RayIn = const Segment&;
using ColliderIn = const Collider&;
using SweptIn = const SweptCollider&;
using Colliders = const Instance&;
constexpr auto kPlane = Collider::Shape::Plane, kSphere = Collider::Shape::Sphere, kBox = Collider::Shape::Box;
constexpr float kFarthest = Interval::kInfinity;
constexpr RayHit kMiss;
constexpr Vec3 kZero{};
RayHit hitAt(float fraction, Vec3 normal) { return {fraction, normal}; }
Vec3 unitOrZero(Vec3 v) { return normalize(v); }
Index countOf(Colliders instance) { return instance.colliders.size(); }
Mat3 matrixOf(Quat rotation) { return std::bit_cast<Mat3>(axesOf(rotation)); }
Vec3 operator*(const Axes& axes, Vec3 v) { return axes(v); }
Vec3 operator*(const Mat3& axes, Vec3 v) { return Axes{axes[0], axes[1], axes[2]}(v); }
inline Vec3 operator*(Vec3 v, const Mat3& axes) { return Axes{axes[0], axes[1], axes[2]}.transposed(v); }

#include "world/sweeps-inl.h"

}  // namespace

void WorldCaster::cast(CastTarget target, std::span<const Segment> rays, std::span<const Context> contexts,
                       std::span<RayHit> hits) const {
  if (target == CastTarget::GameWorld) {
    if (game_) askGame(rays, contexts, hits);
    return;
  }
  if (target >= CastTarget::Field) return castAtSupplies(world_, instances_.slots(), target, rays, contexts, hits);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Instance& instance = instances_.slots()[contexts[i].instance];
    if (target == CastTarget::Cells) {
      if (instance.grids) hits[i] = castAtCells(instance, rays[i]);
    } else if (!instance.colliderPaths.empty()) {
      hits[i] = target == CastTarget::NearestMover
                    ? nearestMover(instance, rays[i].from, contexts[i].seconds)
                    : hitMoving(instance, rays[i], contexts[i].radius, contexts[i].seconds,
                                target == CastTarget::ColliderVelocity);
    } else if (target == CastTarget::InstanceColliders) {
      for (const Collider& collider : instance.colliders) {
        if (const RayHit found = hitCollider(collider, rays[i], contexts[i].radius); found.fraction < hits[i].fraction)
          hits[i] = found;
      }
    }
  }
}

// For the game's world, a program gives the layer in place of a radius.
void WorldCaster::askGame(std::span<const Segment> paths, std::span<const Context> contexts,
                          std::span<RayHit> hits) const {
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const Instance& instance = instances_.slots()[contexts[i].instance];
    rays_[i] = {.from = paths[i].from,
                .to = paths[i].to,
                .instance = instance.handle,
                .userData = instance.userData,
                .layer = static_cast<int>(contexts[i].radius)};
  }
  game_(std::span(rays_).first(paths.size()), hits);
}

std::optional<Bounds> WorldCaster::boundsOf(CastTarget target, std::uint32_t instance) const {
  constexpr Bounds kEverywhere{{-kFarthest, -kFarthest, -kFarthest}, {kFarthest, kFarthest, kFarthest}};
  if (target >= CastTarget::Field) return kEverywhere;
  if (target == CastTarget::GameWorld) return game_ ? std::optional(kEverywhere) : std::nullopt;
  const Instance& caster = instances_.slots()[instance];
  if (target == CastTarget::Cells) return caster.grids ? boundsOfCells(caster) : std::nullopt;
  const bool hasAny =
      !caster.colliderPaths.empty() || (target == CastTarget::InstanceColliders && !caster.colliders.empty());
  return hasAny ? std::optional(kEverywhere) : std::nullopt;
}

const KeyedTable& WorldCaster::table(std::uint32_t instance, std::uint32_t index) const {
  const Instance& owner = instances_.slots()[instance];
  return owner.runTables()[owner.effect->tablesToRead[index]];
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
