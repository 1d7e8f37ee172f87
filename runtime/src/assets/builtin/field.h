// A square of numbers, for textures that take more than one pass.
#pragma once

#include <vector>

#include "assets/builtin/shaping.h"

namespace motes::assets {

class Field {
 public:
  /// `size` is a power of two.
  explicit Field(int size) : size_(size), values_(static_cast<std::size_t>(size) * size) {}

  /// Fractal noise that repeats, with `cells` of its coarsest layer to a side.
  static Field ofNoise(int size, int cells, int octaves, int seed);

  float& at(int column, int row) { return values_[index(column, row)]; }
  [[nodiscard]] float at(int column, int row) const { return values_[index(column, row)]; }

  /// A point between four values. It holds for every field of the same size.
  struct Position {
    std::size_t corners[4];
    float across, down;
  };

  /// The field repeats beyond 0 and 1.
  [[nodiscard]] Position locate(float u, float v) const {
    const float x = u * static_cast<float>(size_) - 0.5F, y = v * static_cast<float>(size_) - 0.5F;
    const int column = floorToInt(x), row = floorToInt(y);
    return {{index(column, row), index(column + 1, row), index(column, row + 1), index(column + 1, row + 1)},
            x - static_cast<float>(column),
            y - static_cast<float>(row)};
  }

  [[nodiscard]] float sample(const Position& at) const {
    return mix(mix(values_[at.corners[0]], values_[at.corners[1]], at.across),
               mix(values_[at.corners[2]], values_[at.corners[3]], at.across), at.down);
  }
  [[nodiscard]] float sample(float u, float v) const { return sample(locate(u, v)); }

  /// Each value becomes the mean of the square that reaches `radius` from it.
  [[nodiscard]] Field blurred(int radius) const;

 private:
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row & (size_ - 1)) * size_ + (column & (size_ - 1));
  }

  int size_;
  std::vector<float> values_;
};

}  // namespace motes::assets
