#include "assets/builtin/field.h"

namespace motes::assets {

Field Field::ofNoise(int size, int cells, int octaves, int seed) {
  Field field(size);
  const float step = static_cast<float>(cells) / static_cast<float>(size);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      field.at(column, row) =
          fractal(step * static_cast<float>(column), step * static_cast<float>(row), octaves, seed, cells, cells);
    }
  }
  return field;
}

Field Field::blurred(int radius) const {
  // Blurs the rows and writes them as columns, so twice does both ways.
  const auto pass = [&](const Field& from) {
    Field to(size_);
    const float share = 1 / static_cast<float>(2 * radius + 1);
    for (int line = 0; line < size_; ++line) {
      float sum = 0;
      for (int i = -radius; i <= radius; ++i) sum += from.at(i, line);
      for (int i = 0; i < size_; ++i) {
        to.at(line, i) = sum * share;
        sum += from.at(i + radius + 1, line) - from.at(i - radius, line);
      }
    }
    return to;
  };
  return pass(pass(*this));
}

}  // namespace motes::assets
