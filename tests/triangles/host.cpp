#include "triangles/host.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace motes::test {
namespace {

glm::vec4 sharesOf(Rgba8 color) { return glm::vec4(color.r, color.g, color.b, color.a) / 255.F; }

glm::vec4 blended(glm::vec4 screen, glm::vec4 color, TriangleBlend blend) {
  switch (blend) {
    case TriangleBlend::Premultiplied: return color + screen * (1 - color.a);
    case TriangleBlend::Multiply: return screen * color + screen * (1 - color.a);
    case TriangleBlend::Subtract: return screen - color;
    case TriangleBlend::Alpha: return color * color.a + screen * (1 - color.a);
    default: return color * color.a + screen;
  }
}

/// Twice the signed area.
double areaOf(Vec2 a, Vec2 b, glm::dvec2 c) {
  return (double{b.x} - a.x) * (c.y - a.y) - (double{b.y} - a.y) * (c.x - a.x);
}

}  // namespace

Host::Host(int columns, int rows, TriangleOptions options)
    : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows), builder(std::move(options)) {
  // What was never uploaded must show.
  atlas_.resize(static_cast<std::size_t>(builder.atlasSide()) * builder.atlasSide(), {0, 255, 255, 255});
}

void Host::clear(Rgba8 color) { std::ranges::fill(pixels, color); }

Triangles Host::draw(const DrawList& list, const TriangleScene& scene) {
  const Triangles triangles = builder.build(list, {static_cast<float>(width), static_cast<float>(height)}, scene);
  const std::ptrdiff_t side = builder.atlasSide();
  for (const AtlasUpdate& update : triangles.updates) {
    for (int y = 0; y < update.height; ++y)
      std::copy_n(update.texels + y * side, update.width, &atlas_.at((update.y + y) * side + update.x));
  }
  for (const TriangleBatch& batch : triangles.batches) {
    for (std::uint32_t i = batch.firstIndex; i < batch.firstIndex + batch.indexCount; i += 3) {
      const auto corner = [&](int which) { return triangles.vertices[triangles.indices[i + which]]; };
      fill(corner(0), corner(1), corner(2), batch.blend);
    }
  }
  return triangles;
}

void Host::fill(const TriangleVertex& a, const TriangleVertex& b, const TriangleVertex& c, TriangleBlend blend) {
  const auto [left, right] = std::minmax({a.position.x, b.position.x, c.position.x});
  const auto [top, bottom] = std::minmax({a.position.y, b.position.y, c.position.y});
  const auto within = [](float at, int size) {
    return static_cast<int>(std::clamp(at, 0.F, static_cast<float>(size)));
  };
  const double area = areaOf(a.position, b.position, {c.position.x, c.position.y});
  const int side = builder.atlasSide();
  for (int y = within(top, height); y < within(bottom + 1, height); ++y) {
    for (int x = within(left, width); x < within(right + 1, width); ++x) {
      // Just off the middle, so that it lies on no edge that two triangles share.
      const glm::dvec2 at(x + 0.5001234, y + 0.5000321);
      const glm::vec3 share = glm::dvec3(areaOf(b.position, c.position, at), areaOf(c.position, a.position, at),
                                         areaOf(a.position, b.position, at)) /
                              area;
      if (!(share.x > 0 && share.y > 0 && share.z > 0)) continue;
      const glm::vec2 uv = glm::vec2(a.uv.x, a.uv.y) * share.x + glm::vec2(b.uv.x, b.uv.y) * share.y +
                           glm::vec2(c.uv.x, c.uv.y) * share.z;
      const glm::vec2 texel = uv * static_cast<float>(side) - 0.5F, first = glm::floor(texel), past = texel - first;
      const auto read = [&](int across, int down) {
        return sharesOf(atlas_.at((static_cast<int>(first.y) + down) * side + static_cast<int>(first.x) + across));
      };
      const glm::vec4 color =
          glm::mix(glm::mix(read(0, 0), read(1, 0), past.x), glm::mix(read(0, 1), read(1, 1), past.x), past.y) *
          (sharesOf(a.color) * share.x + sharesOf(b.color) * share.y + sharesOf(c.color) * share.z);
      Rgba8& pixel = pixels[y * width + x];
      const glm::vec<4, std::uint8_t> bytes(glm::clamp(blended(sharesOf(pixel), color, blend), 0.F, 1.F) * 255.F +
                                            0.5F);
      pixel = {bytes.r, bytes.g, bytes.b, 255};
    }
  }
}

}  // namespace motes::test
