#include "assets/ring_mesh.h"

#include <charconv>
#include <cmath>
#include <numbers>

namespace motes::assets {
namespace {

constexpr std::string_view kPrefix = "builtin:ring-";
constexpr std::uint32_t kCircles = 3;

}  // namespace

std::string ringMeshPath(int segments) { return std::string(kPrefix) + std::to_string(segments); }

std::optional<Mesh> makeRingMesh(std::string_view path) {
  if (!path.starts_with(kPrefix)) return std::nullopt;
  std::uint32_t segments = 0;
  const char* const end = path.data() + path.size();
  if (std::from_chars(path.data() + kPrefix.size(), end, segments).ptr != end) return std::nullopt;
  if (segments < 1 || segments > kMostRingSegments) return std::nullopt;

  Mesh mesh;
  for (std::uint32_t spoke = 0; spoke <= segments; ++spoke) {
    const float u = static_cast<float>(spoke) / static_cast<float>(segments), angle = 2 * std::numbers::pi_v<float> * u;
    for (std::uint32_t circle = 0; circle < kCircles; ++circle) {
      const float v = 0.5F * static_cast<float>(circle), radius = 1 - 0.4F * v;
      mesh.vertices.push_back(
          {{radius * std::cos(angle), 0, -radius * std::sin(angle)}, {0, 1, 0}, {u, v}, {1, 1, 1, 1}});
      if (spoke == segments || circle + 1 == kCircles) continue;
      const std::uint32_t here = spoke * kCircles + circle, next = here + kCircles;
      mesh.indices.insert(mesh.indices.end(), {here, next, next + 1, here, next + 1, here + 1});
    }
  }
  return mesh;
}

}  // namespace motes::assets
