// A coarse copy of what the triangles so far have put on the screen. What a particle should add depends on that.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "render/transfer_curve.h"

namespace motes::render {

/// Of the parallelogram that has those two sides.
inline float areaBetween(glm::vec2 a, glm::vec2 b) { return std::abs(a.x * b.y - a.y * b.x); }

/// Positions are in pixels, and colours are the screen's own numbers, from 0 to 1.
class ScreenEstimate {
 public:
  void start(glm::vec2 viewport, glm::vec3 background);
  /// The side of a cell, in pixels.
  [[nodiscard]] float cell() const { return cell_; }

  [[nodiscard]] glm::vec3 at(glm::vec2 position) const {
    const Taps taps = tapsAt(position);
    const glm::vec4* cell = &cells_[taps.first];
    return background_ + glm::vec3(cell[0] * taps.weights[0] + cell[1] * taps.weights[1] +
                                   cell[columns_] * taps.weights[2] + cell[columns_ + 1] * taps.weights[3]);
  }

  /// Blends in a premultiplied colour that covers an area no wider than a cell or two.
  void addSpot(glm::vec2 position, float area, glm::vec4 color) {
    if (!(position.x > -cell_ && position.y > -cell_ && position.x < reach_.x && position.y < reach_.y)) return;
    const Taps taps = tapsAt(position);
    const float cells = area * overCell_ * overCell_;
    const std::array<int, 4> offsets{0, 1, columns_, columns_ + 1};
    for (int i = 0; i < 4; ++i) blend(cells_[taps.first + offsets[i]], color * std::min(cells * taps.weights[i], 1.F));
    touch(taps.first, taps.first + columns_ + 2);
  }
  /// The same, spread evenly along a line.
  void addLine(glm::vec2 from, glm::vec2 to, float area, glm::vec4 color);

  /// For a triangle that may fall between the cells.
  void addThinTriangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec4 color);

  /// Blends in `colorAt(u, v)` for each cell within a triangle, at a + u·(b - a) + v·(c - a).
  template <class ColorAt>
  void addTriangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, ColorAt colorAt) {
    a = inCells(a), b = inCells(b), c = inCells(c);
    const glm::vec2 ab = b - a, ac = c - a;
    const float overArea = 1 / (ab.x * ac.y - ab.y * ac.x);
    const auto bound = [](float at, int count) {
      return static_cast<int>(at > 0 ? std::min(at, static_cast<float>(count)) : 0);
    };
    const int left = bound(std::min({a.x, b.x, c.x}), columns_), right = bound(std::max({a.x, b.x, c.x}) + 1, columns_);
    const int top = bound(std::min({a.y, b.y, c.y}), rows_), bottom = bound(std::max({a.y, b.y, c.y}) + 1, rows_);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        // The nudge keeps cells off the edges that triangles share.
        const glm::vec2 offset = glm::vec2(x, y) + glm::vec2(0.0013F, 0.0031F) - a;
        const float u = (offset.x * ac.y - offset.y * ac.x) * overArea,
                    v = (ab.x * offset.y - ab.y * offset.x) * overArea;
        if (u >= 0 && v >= 0 && u + v <= 1) blend(cells_[y * columns_ + x], colorAt(u, v));
      }
    }
    touch(top * columns_, bottom * columns_);
  }

 private:
  struct Taps {
    int first;
    glm::vec4 weights;
  };

  /// There is a margin of a cell all round.
  [[nodiscard]] glm::vec2 inCells(glm::vec2 position) const { return position * overCell_ + 1.F; }
  [[nodiscard]] Taps tapsAt(glm::vec2 position) const {
    const glm::vec2 at = inCells(position);
    const float x = at.x > 0 ? std::min(at.x, last_.x) : 0, y = at.y > 0 ? std::min(at.y, last_.y) : 0;
    const auto column = static_cast<int>(x), row = static_cast<int>(y);
    const float right = x - static_cast<float>(column), down = y - static_cast<float>(row);
    return {row * columns_ + column, {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down}};
  }
  void blend(glm::vec4& cell, glm::vec4 color) const {
    const glm::vec4 sum = cell + color - (cell + glm::vec4(background_, 0)) * color.a;
    for (int i = 0; i < 4; ++i) cell[i] = std::min(sum[i], room_[i]);
  }
  void touch(int first, int end) {
    firstTouched_ = std::min(firstTouched_, first);
    endTouched_ = std::max(endTouched_, end);
  }

  std::vector<glm::vec4> cells_;  ///< Less the background, so that only those that were touched need clearing.
  glm::vec3 background_{};
  glm::vec4 room_{};
  glm::vec2 last_{}, reach_{};
  float cell_ = 1, overCell_ = 1;
  int columns_ = 0, rows_ = 0, firstTouched_ = 0, endTouched_ = 0;
};

}  // namespace motes::render
