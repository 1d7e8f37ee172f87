#include "stage/framing.h"

#include <algorithm>
#include <numbers>

#include "authoring/math.h"

namespace motes::stage {
namespace {

using namespace draw;

constexpr std::size_t kMaxSamples = 4000;
/// The share of the weight that may lie beyond each edge.
constexpr float kStrays = 0.015F;

}  // namespace

void Framing::add(World& world) {
  DrawList list;
  world.extract({.culling = false}, list);
  const std::size_t stride = (list.sprites().size() + list.meshes().size()) / kMaxSamples + 1;
  const auto keep = [&](const Extent& extent, const Color& color, const Material& material) {
    const float weight = std::min(color.a, 1.0F) * length(extent.halfSize) * static_cast<float>(stride);
    // The picture of a sprite that turns fills little of the box round it.
    const bool isLoose = material.mesh.empty() && material.facing != Facing::Plane && material.facing != Facing::Ribbon;
    if (weight > 0 && std::isfinite(weight + length(extent.middle)) && material.blend != Blend::Distort) {
      samples_.push_back({extent.middle, extent.halfSize * (isLoose ? 0.55F : 1.0F), weight});
    }
  };
  const auto materialOf = [&](const auto& record) -> const Material& {
    return *list.materials()[static_cast<std::size_t>(record.material)];
  };
  for (std::size_t i = 0; i < list.sprites().size(); i += stride) {
    keep(extentOfSprite(list, i), list.sprites()[i].color, materialOf(list.sprites()[i]));
  }
  for (std::size_t i = 0; i < list.meshes().size(); i += stride) {
    const MeshInstance& mesh = list.meshes()[i];
    keep(extentOf(mesh, materialOf(mesh)), mesh.color, materialOf(mesh));
  }
  // A grid is framed whole, however few cells it has yet.
  for (const GridView& grid : list.grids()) {
    const Vec3 x = grid.x * static_cast<float>(grid.size.x), y = grid.y * static_cast<float>(grid.size.y),
               z = grid.z * static_cast<float>(grid.size.z > 1 ? grid.size.z : 0);
    const float weight = length(x + y + z) * (static_cast<float>(list.sprites().size()) / 64 + 1);
    for (unsigned i = 0; i < 8 && std::isfinite(weight); ++i) {
      const auto along = [&](Vec3 side, unsigned bit) { return (i & bit) != 0 ? side : Vec3{}; };
      samples_.push_back({grid.origin + along(x, 1) + along(y, 2) + along(z, 4), {}, weight});
    }
  }
}

Vec2 Framing::bulkAlong(Vec3 direction) const {
  const auto edge = [this](Vec3 outwards) {
    std::vector<std::pair<float, float>> reaches;
    reaches.reserve(samples_.size());
    float total = 0;
    for (const auto& [middle, halfSize, weight] : samples_) {
      const Vec3 half{halfSize.x * outwards.x, halfSize.y * outwards.y, halfSize.z * outwards.z};
      reaches.emplace_back(dot(middle, outwards) + length(half), weight);
      total += weight;
    }
    std::ranges::sort(reaches);
    for (float dropped = reaches.back().second; dropped < total * kStrays; dropped += reaches.back().second)
      reaches.pop_back();
    return reaches.back().first;
  };
  return {-edge(direction * -1), edge(direction)};
}

bool Framing::isFlat() const {
  Vec3 spread{};
  for (const Sample& sample : samples_) spread = highest(spread, absolute(sample.middle - samples_.front().middle));
  return spread.x > 0 && spread.y > 0 && spread.z < 0.01F * std::min(spread.x, spread.y);
}

float Framing::groundHeight() const {
  float hidden = 0, total = 0;
  for (const auto& [middle, halfSize, weight] : samples_) {
    hidden += weight * std::clamp((halfSize.y - middle.y - 0.005F) / (2 * halfSize.y + 1e-6F), 0.0F, 1.0F);
    total += weight;
  }
  if (hidden <= 0.3F * total) return 0;
  const auto [bottom, top] = bulkAlong({0, 1, 0});
  return bottom - 0.1F * (top - bottom);
}

Viewpoint Framing::viewpoint(float aspect) const {
  if (samples_.empty()) return {.eye = {0, 2.5F, 6}, .target = {0, 1, 0}};
  // What lies along the ground is seen from higher up.
  const Vec2 tall = bulkAlong({0, 1, 0}), deep = bulkAlong({0, 0, 1});
  const float height = tall.y - tall.x + 1e-6F;
  float pitch = std::clamp(0.2F * (deep.y - deep.x) / height, 0.16F, 0.5F);
  // And what is up in the air is seen against the sky.
  if (tall.x > 0.3F * height) pitch = -0.1F;
  if (isFlat()) pitch = 0;
  const Vec3 right{1, 0, 0}, up{0, std::cos(pitch), -std::sin(pitch)}, back = cross(right, up);
  const Vec2 x = bulkAlong(right), y = bulkAlong(up), z = bulkAlong(back);
  const Vec3 target = (right * (x.x + x.y) + up * (y.x + y.y) + back * (z.x + z.y)) * 0.5F;
  const float halfHeight = std::max({(y.y - y.x) / 2, (x.y - x.x) / 2 / aspect, 0.05F});
  const float distance =
      1.2F * halfHeight / std::tan(kFieldOfView * std::numbers::pi_v<float> / 360) + 0.15F * (z.y - z.x);
  return {.eye = target + back * distance, .target = target, .nearPlane = distance / 100, .farPlane = distance * 400};
}

}  // namespace motes::stage
