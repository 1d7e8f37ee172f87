#include "render/triangles/view.h"

#include "render/transfer_curve.h"

namespace motes::render {
namespace {

float nearPlaneOf(const Camera& camera) {
  const bool startsAtZero = camera.depthRange == DepthRange::ZeroToOne;
  const float clipDepth = camera.hasReversedDepth() ? 1 : startsAtZero ? 0 : -1;
  const Matrix& m = camera.projection;
  const float depth = (clipDepth * m[15] - m[14]) / (clipDepth * m[11] - m[10]);
  if (!camera.isOrthographic()) return depth > 1e-6F ? depth : 1e-6F;
  // A 2D game may give a projection that ignores depth.
  return std::isfinite(depth) && m != kIdentity ? depth : -1e30F;
}

/// As in shaders/lights.glsl. A tight one would fall between the vertices, so it is widened.
float glint(glm::vec3 normal, glm::vec3 toEye, glm::vec3 toLight, float roughness) {
  const glm::vec3 halfway = normalizeOr(toLight + toEye, normal);
  const float squared = std::max(roughness * roughness, 0.15F), spread = squared * squared;
  const float aligned = saturate(glm::dot(normal, halfway));
  const float lobe = aligned * aligned * (spread - 1) + 1, grazing = std::max(glm::dot(toLight, halfway), 0.3F);
  return spread / (lobe * lobe * grazing * grazing);
}

}  // namespace

View::View(const DrawList& list, Vec2 viewport, const Lighting& lighting)
    : rotation_(std::bit_cast<glm::mat4>(list.camera().view)),
      eye_(toGlm(list.camera().position())),
      viewport_(viewport.x, viewport.y),
      pixelsInMetre_(0.5F * viewport.y * std::hypot(list.camera().projection[1], list.camera().projection[5])),
      nearest_(nearPlaneOf(list.camera())),
      isOrthographic_(list.camera().isOrthographic()),
      toSun_(normalizeOr(direction(sunInWorld(list, lighting.toSun)), {0, 1, 0})),
      sun_(toGlm(lighting.sun)),
      ambient_(toGlm(lighting.ambient)),
      lights_(chooseLights(list, lighting.lights, list.camera().view)) {
  const auto projection = std::bit_cast<glm::mat4>(list.camera().projection);
  const auto inPixels = [&](glm::vec4 clip) {
    return glm::vec3(0.5F * viewport.x * (clip.w + clip.x), 0.5F * viewport.y * (clip.w - clip.y), clip.w);
  };
  toPixels_ = {inPixels(projection[0]), inPixels(projection[1]), inPixels(projection[2])};
  pixelsOfEye_ = inPixels(projection[3]);
}

glm::vec3 View::lit(glm::vec3 albedo, glm::vec3 position, glm::vec3 normal, const Reflection& reflection) const {
  const glm::vec3 toEye = reflection.highlight > 0 ? towardsEye(position) : glm::vec3(0);
  const auto reflected = [&](glm::vec3 toLight) {
    const float facing = glm::dot(normal, toLight);
    const glm::vec3 diffuse = albedo * saturate(facing + (1 - facing) * reflection.wrap);
    if (reflection.highlight <= 0 || facing <= 0) return diffuse;
    return diffuse + 0.01F * reflection.highlight * facing * glint(normal, toEye, toLight, reflection.roughness);
  };
  glm::vec3 sum = albedo * ambient_ + sun_ * reflected(toSun_);
  for (int i = 0; i < lights_.count; ++i) {
    const auto light = std::bit_cast<glm::vec4>(lights_.positions[i]);
    const glm::vec3 offset = glm::vec3(light) - position;
    const float left = 1 - glm::dot(offset, offset) / (light.w * light.w);
    if (left > 0)
      sum += glm::vec3(std::bit_cast<glm::vec4>(lights_.colors[i])) * (left * left) *
             reflected(normalizeOr(offset, normal));
  }
  return sum;
}

}  // namespace motes::render
