#include "draw/extent.h"

#include <algorithm>

namespace motes::draw {
namespace {

Vec3 offsetReach(const Material& material) { return Vec3{1, 1, 1} * material.vertexOffset; }

}  // namespace

Extent extentOf(const Sprite& sprite, const SpriteDetail* detail, const Material& material) {
  if (material.facing == Facing::Plane) {
    const float sine = std::sin(sprite.rotation), cosine = std::cos(sprite.rotation);
    const Vec3 across = (detail->right * cosine + detail->up * sine) * sprite.width;
    const Vec3 along = (detail->up * cosine - detail->right * sine) * sprite.height;
    const float depth = material.decal.depth * std::min(std::abs(sprite.width), std::abs(sprite.height));
    return {sprite.position - across * material.pivot.x - along * material.pivot.y,
            (absolute(across) + absolute(along) + absolute(cross(detail->right, detail->up)) * depth) * 0.5F +
                offsetReach(material)};
  }
  float width = sprite.width, height = std::abs(sprite.height);
  if (material.facing == Facing::Velocity) {
    // One that is turned is stretched along some mixture of its sides.
    const bool isTurned = sprite.rotation != 0 || detail->right != Vec3{};
    height = (isTurned ? length({width, height, 0}) : height) + length(detail->up);
    if (isTurned) width = height;
  }
  const float across = width * (0.5F + std::abs(material.pivot.x));
  const float along = height * (0.5F + std::abs(material.pivot.y));
  const float radius =
      std::sqrt(across * across + along * along) + std::abs(material.cameraOffset) + material.vertexOffset;
  return {sprite.position, {radius, radius, radius}};
}

Extent extentOf(const MeshInstance& mesh, const Material& material) {
  const auto [low, high] = material.meshBounds;
  const Vec3 middle = (low + high) * 0.5F, half = (high - low) * 0.5F;
  if (material.facing != Facing::Plane) {
    const Vec3 reach = absolute(middle) + half;
    const float radius =
        length({length(mesh.x) * reach.x, length(mesh.y) * reach.y, length(mesh.z) * reach.z}) + material.vertexOffset;
    return {mesh.position, {radius, radius, radius}};
  }
  return {mesh.position + mesh.x * middle.x + mesh.y * middle.y + mesh.z * middle.z,
          absolute(mesh.x) * half.x + absolute(mesh.y) * half.y + absolute(mesh.z) * half.z + offsetReach(material)};
}

Extent extentOfSprite(const DrawList& list, std::size_t index) {
  const Sprite& sprite = list.sprites()[index];
  const Material& material = *list.materials()[static_cast<std::size_t>(sprite.material)];
  if (material.facing != Facing::Ribbon) {
    return extentOf(sprite, material.hasDetail ? &list.details()[index] : nullptr, material);
  }
  const RibbonPoint* ends = &list.ribbonPoints()[static_cast<std::size_t>(sprite.frame)];
  const float radius = std::max(length(ends[0].side), length(ends[1].side)) + material.vertexOffset;
  return {sprite.position, absolute(ends[0].position - sprite.position) + Vec3{radius, radius, radius}};
}

Frustum::Frustum(const Camera& camera) {
  if (!camera.culling) return;
  const Matrix &p = camera.projection, &view = camera.view;
  // The plane on which `sign` times a clip coordinate is minus `reach` times w.
  const auto plane = [&](int axis, float sign, float reach) {
    const auto part = [&](int column) { return sign * p[4 * column + axis] + reach * p[4 * column + 3]; };
    const Vec3 normal{part(0), part(1), part(2)};
    return Plane{unrotate(view, normal), part(3) + dot(normal, {view[12], view[13], view[14]})};
  };
  // The sides are a little wide, for sprites that `minPixels` enlarges.
  constexpr float kWide = 1.03F;
  planes_ = {plane(0, 1, kWide),  plane(0, -1, kWide), plane(1, 1, kWide),
             plane(1, -1, kWide), plane(2, 1, 1),      plane(2, -1, 1)};
}

}  // namespace motes::draw
