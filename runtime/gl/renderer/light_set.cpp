#include "gl/renderer/light_set.h"

#include <algorithm>
#include <functional>

#include "draw/geometry.h"

namespace motes::gl {

using namespace draw;

LightSet::LightSet(std::span<const Light> lights, const Camera& camera) {
  const auto importance = [eye = camera.position()](const Light& light) {
    const Vec3 offset = light.position - eye;
    const float area = light.radius * light.radius;
    const float worth =
        (light.color.r + light.color.g + light.color.b) * light.color.a * area / (dot(offset, offset) + area);
    return worth > 0 ? worth : 0;
  };
  const auto end = std::ranges::partial_sort_copy(lights, lights_, std::greater{}, importance, importance).out;
  count_ =
      static_cast<int>(std::count_if(lights_.begin(), end, [&](const Light& light) { return importance(light) > 0; }));
}

void LightSet::apply(const Program& program, const Matrix& view) const {
  std::array<std::array<float, 4>, kMaxLights> positions{}, colors{};
  for (int i = 0; i < count_; ++i) {
    const auto& [position, radius, color] = lights_[i];
    const Vec3 inView = rotate(view, position) + Vec3{view[12], view[13], view[14]};
    positions[i] = {inView.x, inView.y, inView.z, radius};
    colors[i] = {color.r * color.a, color.g * color.a, color.b * color.a, 0};
  }
  program.set("uLightCount", count_);
  program.setRows("uLightPositions", positions.data(), count_);
  program.setRows("uLightColors", colors.data(), count_);
}

}  // namespace motes::gl
