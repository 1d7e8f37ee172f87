#include "render/triangles/screen_estimate.h"

#include <glm/geometric.hpp>

namespace motes::render {

void ScreenEstimate::start(glm::vec2 viewport, glm::vec3 background) {
  constexpr float kMostCellsAcross = 96, kSmallestCell = 4;
  if (firstTouched_ < endTouched_)
    std::fill(cells_.begin() + firstTouched_, cells_.begin() + endTouched_, glm::vec4(0));
  firstTouched_ = endTouched_ = 0;
  cell_ = std::max(std::max(viewport.x, viewport.y) / kMostCellsAcross, kSmallestCell);
  overCell_ = 1 / cell_;
  columns_ = static_cast<int>(viewport.x * overCell_) + 4;
  rows_ = static_cast<int>(viewport.y * overCell_) + 4;
  last_ = glm::vec2(columns_, rows_) - 1.001F;
  reach_ = viewport + cell_;
  cells_.resize(static_cast<std::size_t>(columns_) * rows_);
  firstTouched_ = columns_ * rows_;
  background_ = background;
  room_ = glm::vec4(1.F - background, 0);
}

void ScreenEstimate::addLine(glm::vec2 from, glm::vec2 to, float area, glm::vec4 color) {
  constexpr float kMostSpots = 64;
  const float cells = glm::distance(from, to) * overCell_;
  const int spots = static_cast<int>(cells < kMostSpots ? cells : kMostSpots) + 1;
  const float share = 1 / static_cast<float>(spots);
  for (int i = 0; i < spots; ++i)
    addSpot(from + (to - from) * ((static_cast<float>(i) + 0.5F) * share), area * share, color);
}

void ScreenEstimate::addThinTriangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec4 color) {
  const glm::vec2 ab = b - a, ac = c - a;
  const glm::vec2 middle = a + (ab + ac) / 3.F, half = 0.5F * (glm::dot(ab, ab) > glm::dot(ac, ac) ? ab : ac);
  addLine(middle - half, middle + half, areaBetween(ab, ac) / 2, color);
}

}  // namespace motes::render
