// A piece of surface on its way to the screen: a sprite, a piece of a ribbon, or a mesh.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace motes::render {

/// Nothing but floats, so that two can be mixed.
struct PatchPoint {
  glm::vec3 position{}, normal{};  ///< In the camera's space.
  glm::vec2 uv{}, uvOffset{};
  glm::vec4 color{};  ///< Linear, and not premultiplied.
  float additive = 0;
  glm::vec2 screen{};  ///< In pixels.
  glm::vec3 behind{};  ///< What the screen shows there already.
};

PatchPoint mixed(const PatchPoint& from, const PatchPoint& to, float fraction);

class Patch {
 public:
  using Triangle = std::array<std::uint32_t, 3>;

  void clear() {
    points.clear();
    triangles.clear();
  }
  /// Joins the points up as a grid of that many quads, whose rows they hold in turn.
  void joinAsGrid(int columns, int rows);
  /// Cuts off what is nearer than that depth.
  void cutAtDepth(float depth);
  /// An atlas can't repeat or clamp a picture, so this cuts triangles along its edges, and brings `uv` within them.
  void wrapUvs(bool repeats);
  void dropUnusedPoints();

  std::vector<PatchPoint> points;
  std::vector<Triangle> triangles;

 private:
  /// A convex polygon. Each of four cuts may add a corner to a triangle.
  struct Polygon {
    template <class Inside>
    [[nodiscard]] Polygon where(Inside inside) const;

    std::array<PatchPoint, 8> corners;
    int count = 0;
  };

  [[nodiscard]] Polygon polygonOf(const Triangle& triangle) const;
  void add(const Polygon& polygon);
  void wrapTriangle(const Triangle& triangle, bool repeats);

  std::vector<Triangle> uncut_;
  std::vector<std::uint32_t> newIndices_;
};

}  // namespace motes::render
