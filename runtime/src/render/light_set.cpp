#include "render/light_set.h"

#include <algorithm>
#include <functional>

#include "base/internal.h"
#include "draw/geometry.h"
#include "draw/list_data.h"

namespace motes::render {

LightSet chooseLights(const DrawList& list, std::span<const Light> ofGame, const Matrix& view) {
  const auto importance = [eye = list.camera().position()](const Light& light) {
    const Vec3 offset = light.position - eye;
    const float area = light.radius * light.radius;
    const float worth =
        (light.color.r + light.color.g + light.color.b) * light.color.a * area / (dot(offset, offset) + area);
    return worth > 0 ? worth : 0;
  };
  const auto keepBest = [&](std::span<const Light> from, std::span<Light> to) {
    std::ranges::partial_sort_copy(from, to, std::greater{}, importance, importance);
  };
  std::array<Light, std::size_t{2} * LightSet::kMaxLights> finalists{};
  keepBest(list.lights(), std::span(finalists).first(LightSet::kMaxLights));
  keepBest(ofGame, std::span(finalists).last(LightSet::kMaxLights));
  std::array<Light, LightSet::kMaxLights> best{};
  keepBest(finalists, best);

  LightSet set;
  for (const Light& light : best) {
    if (importance(light) == 0) break;
    const auto& [position, radius, color] = light;
    const Vec3 inView = draw::rotate(view, position) + Vec3{view[12], view[13], view[14]};
    set.positions[set.count] = {inView.x, inView.y, inView.z, radius};
    set.colors[set.count++] = {color.r * color.a, color.g * color.a, color.b * color.a, 0};
  }
  return set;
}

Vec3 sunInWorld(const DrawList& list, Vec3 toSun) {
  const WorldSpace space{.up = Internal::data(list).up};
  return space.up == UpAxis::NegativeY ? space.vectorOut(toSun) : toSun;
}

}  // namespace motes::render
