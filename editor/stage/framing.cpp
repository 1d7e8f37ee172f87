#include "stage/framing.h"

#include <algorithm>
#include <map>

#include "authoring/math.h"

namespace motes::stage {
namespace {

using namespace draw;

constexpr std::size_t kMaxSamples = 4000;
/// The share of the weight that may lie beyond each edge.
constexpr float kStrays = 0.015F;
/// All but a few of a backdrop's particles are this many times as far from the middle as the subject reaches.
constexpr float kBackdropDistance = 2.5F, kFew = 0.05F;
/// Metres across a box that is included beside any effect, as a character is.
constexpr float kSmallBox = 4;

float quantile(std::vector<float> values, float share) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace

void Framing::add(World& world) {
  DrawList list;
  world.extract({.culling = false}, list);
  const std::size_t stride = (list.sprites().size() + list.meshes().size()) / kMaxSamples + 1;
  const auto materialOf = [&](const auto& record) -> const Material& {
    return *list.materials()[static_cast<std::size_t>(record.material)];
  };
  const auto keep = [&](const Extent& extent, const auto& record) {
    const Material& material = materialOf(record);
    const glm::vec3 middle = toGlm(extent.middle), halfSize = toGlm(extent.halfSize);
    const float weight = std::min(record.color.a, 1.0F) * length(halfSize) * static_cast<float>(stride);
    // The picture of a sprite that turns fills little of the box round it.
    const bool isLoose = material.mesh.empty() && material.facing != Facing::Plane && material.facing != Facing::Ribbon;
    if (weight > 0 && std::isfinite(weight + length(middle)) && material.blend != Blend::Distort) {
      all_.push_back({middle, halfSize * (isLoose ? 0.55F : 1.0F), weight, static_cast<int>(record.material)});
    }
  };
  for (std::size_t i = 0; i < list.sprites().size(); i += stride) {
    const Material& material = materialOf(list.sprites()[i]);
    const Extent extent = extentOfSprite(list, i);
    keep(extent, list.sprites()[i]);
    if (material.geometry != Geometry::Decal) continue;
    const glm::vec3 normal = cross(toGlm(list.details()[i].right), toGlm(list.details()[i].up));
    marksGround_ = marksGround_ || (normal.y > 0.9F && std::abs(extent.middle.y) < extent.halfSize.y);
  }
  for (std::size_t i = 0; i < list.meshes().size(); i += stride) {
    const MeshInstance& mesh = list.meshes()[i];
    keep(extentOf(mesh, materialOf(mesh)), mesh);
  }
  // A grid is framed whole, however few cells it has yet.
  for (const GridView& grid : list.grids()) {
    const glm::mat3 sides(toGlm(grid.x) * static_cast<float>(grid.size.x),
                          toGlm(grid.y) * static_cast<float>(grid.size.y),
                          toGlm(grid.z) * static_cast<float>(grid.size.z > 1 ? grid.size.z : 0));
    const float weight = length(sides * glm::vec3(1)) * (static_cast<float>(list.sprites().size()) / 64 + 1);
    for (unsigned i = 0; i < 8 && std::isfinite(weight); ++i) {
      all_.push_back({toGlm(grid.origin) + sides * glm::vec3(i & 1U, i >> 1U & 1U, i >> 2U), {}, weight});
    }
  }
  samples_ = withoutBackdrop();
}

std::vector<Framing::Sample> Framing::withoutBackdrop() const {
  // The middle of what covers the most of a picture, which specks hardly shift.
  const auto areaOf = [](const Sample& sample) { return sample.weight * length(sample.halfSize); };
  glm::vec3 middle{};
  float area = 0;
  for (const Sample& sample : all_) {
    middle += sample.middle * areaOf(sample);
    area += areaOf(sample);
  }
  if (!(area > 0) || !std::isfinite(length(middle))) return all_;
  middle /= area;

  struct Group {
    int material = 0;
    std::vector<float> reaches;
    glm::vec3 directions{};
    float area = 0, near = 0, far = 0;
  };
  std::map<int, Group> byMaterial;
  for (const Sample& sample : all_) {
    Group& group = byMaterial[sample.material];
    const float away = distance(sample.middle, middle);
    group.material = sample.material;
    group.reaches.push_back(away + length(sample.halfSize));
    group.directions += (sample.middle - middle) / std::max(away, 1e-6F);
    group.area += areaOf(sample);
  }
  std::vector<Group> groups;
  for (auto& [material, group] : byMaterial) {
    group.near = quantile(group.reaches, kFew);
    group.far = quantile(group.reaches, 1 - kFew);
    groups.push_back(std::move(group));
  }
  // From the outside in, for as long as they lie all round the middle and cover less than what is within them.
  std::ranges::sort(groups, std::greater(), &Group::far);
  std::vector<Sample> kept = all_;
  float outerArea = 0, nearest = groups.front().near;
  for (std::size_t count = 1; count < groups.size(); ++count) {
    const Group& outer = groups[count - 1];
    outerArea += outer.area;
    nearest = std::min(nearest, outer.near);
    const bool surrounds = length(outer.directions) < 0.75F * static_cast<float>(outer.reaches.size());
    if (outer.material < 0 || !surrounds || outerArea > area / 2) break;
    if (nearest < kBackdropDistance * groups[count].far) continue;
    for (const Group& backdrop : std::span(groups).first(count))
      std::erase_if(kept, [&](const Sample& sample) { return sample.material == backdrop.material; });
  }
  return kept;
}

void Framing::include(const Bounds& box) {
  const glm::vec3 low = toGlm(box.min), high = toGlm(box.max);
  if (samples_.empty()) samples_.push_back({(low + high) / 2.0F, (high - low) / 2.0F, 1});
  const Vec2 x = bulkAlong({1, 0, 0}), y = bulkAlong({0, 1, 0}), z = bulkAlong({0, 0, 1});
  if (distance(low, high) < std::max(kSmallBox, 2 * std::hypot(x.y - x.x, y.y - y.x, z.y - z.x))) included_ = box;
}

Vec2 Framing::bulkAlong(glm::vec3 direction) const {
  const auto edge = [this](glm::vec3 outwards) {
    std::vector<std::pair<float, float>> reaches;
    reaches.reserve(samples_.size());
    float total = 0;
    for (const auto& [middle, halfSize, weight, material] : samples_) {
      reaches.emplace_back(dot(middle, outwards) + length(halfSize * outwards), weight);
      total += weight;
    }
    std::ranges::sort(reaches);
    for (float dropped = reaches.back().second; dropped < total * kStrays; dropped += reaches.back().second)
      reaches.pop_back();
    if (!included_) return reaches.back().first;
    const glm::vec3 corner = glm::max(toGlm(included_->min) * outwards, toGlm(included_->max) * outwards);
    return std::max(reaches.back().first, corner.x + corner.y + corner.z);
  };
  return {-edge(-direction), edge(direction)};
}

bool Framing::isFlat() const {
  glm::vec3 spread{};
  for (const Sample& sample : samples_) spread = glm::max(spread, glm::abs(sample.middle - samples_.front().middle));
  return !included_ && spread.x > 0 && spread.y > 0 && spread.z < 0.01F * std::min(spread.x, spread.y);
}

float Framing::groundHeight() const {
  float hidden = 0, total = 0;
  for (const auto& [middle, halfSize, weight, material] : samples_) {
    hidden += weight * std::clamp((halfSize.y - middle.y - 0.005F) / (2 * halfSize.y + 1e-6F), 0.0F, 1.0F);
    total += weight;
  }
  if (marksGround_ || hidden <= 0.3F * total) return 0;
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
  const glm::vec3 right{1, 0, 0}, up{0, std::cos(pitch), -std::sin(pitch)}, back = cross(right, up);
  const Vec2 x = bulkAlong(right), y = bulkAlong(up), z = bulkAlong(back);
  const glm::vec3 target = (right * (x.x + x.y) + up * (y.x + y.y) + back * (z.x + z.y)) * 0.5F;
  const float halfHeight = std::max({(y.y - y.x) / 2, (x.y - x.x) / 2 / aspect, 0.05F});
  const float distance = 1.2F * halfHeight / std::tan(glm::radians(kFieldOfView / 2)) + 0.15F * (z.y - z.x);
  return {.eye = toMotes(target + back * distance),
          .target = toMotes(target),
          .nearPlane = distance / 100,
          .farPlane = distance * 400};
}

Camera cameraFor(Vec3 eye, Vec3 target, float distance, std::optional<float> orthoHeight, float aspect) {
  Viewpoint viewpoint{
      .eye = eye, .target = target, .nearPlane = std::min(0.05F, distance / 20), .farPlane = 2000 + 100 * distance};
  if (orthoHeight) return Camera::orthographic(viewpoint, *orthoHeight, aspect);
  // In perspective the far plane costs no precision, so a sky can be seen from close to the ground.
  viewpoint.farPlane *= 50;
  return Camera::perspective(viewpoint, kFieldOfView, aspect);
}

glm::vec3 alongPath(std::span<const Vec3> points, bool isClosed, double share) {
  const int count = static_cast<int>(points.size()), pieces = isClosed ? count : count - 1;
  const auto given = [&](int index) { return toGlm(points[(index + count) % count]); };
  if (count == 1) return given(0);
  const auto point = [&](int index) {
    if (isClosed || (index >= 0 && index < count)) return given(index);
    // An open path runs straight on past its ends, so that it neither starts nor stops slowly.
    return index < 0 ? 2.0F * given(0) - given(1) : 2.0F * given(count - 1) - given(count - 2);
  };
  const int piece = std::min(static_cast<int>(share * pieces), pieces - 1);
  const glm::vec3 start = point(piece), end = point(piece + 1);
  return hermite(start, end - start, (end - point(piece - 1)) / 2.0F, (point(piece + 2) - start) / 2.0F,
                 static_cast<float>(share * pieces - piece));
}

}  // namespace motes::stage
