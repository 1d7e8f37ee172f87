#include "bake/bleed.h"

#include <algorithm>
#include <array>

namespace motes::bake {
namespace {

/// Enough for three mip levels. Beyond, one flat colour compresses far better.
constexpr std::uint8_t kRings = 8, kUnreached = 255;

class Mean {
 public:
  void add(const std::uint8_t* pixel, std::uint64_t weight) {
    for (std::size_t c = 0; c < 3; ++c) sums_[c] += pixel[c] * weight;
    weight_ += weight;
  }
  /// White, if nothing was added.
  void write(std::uint8_t* pixel) const {
    for (std::size_t c = 0; c < 3; ++c)
      pixel[c] = static_cast<std::uint8_t>(weight_ > 0 ? (sums_[c] + weight_ / 2) / weight_ : 255);
  }

 private:
  std::array<std::uint64_t, 3> sums_{};
  std::uint64_t weight_ = 0;
};

}  // namespace

void bleed(stage::Picture& picture) {
  const int width = picture.width, height = picture.height, count = width * height;
  const auto pixel = [&](int index) { return &picture.pixels[std::size_t{4} * index]; };
  const auto forNeighbours = [&](int index, const auto& visit) {
    const int x = index % width, y = index / width;
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, height - 1); ++row) {
      for (int column = std::max(x - 1, 0); column <= std::min(x + 1, width - 1); ++column) visit(row * width + column);
    }
  };

  std::vector<std::uint8_t> rings(count, kUnreached);
  std::vector<int> front, next;
  Mean whole;
  for (int index = 0; index < count; ++index) {
    if (pixel(index)[3] == 0) continue;
    rings[index] = 0;
    front.push_back(index);
    whole.add(pixel(index), pixel(index)[3]);
  }
  if (std::ssize(front) == count) return;

  for (std::uint8_t ring = 1; ring <= kRings; ++ring) {
    next.clear();
    for (const int index : front) {
      forNeighbours(index, [&](int neighbour) {
        if (rings[neighbour] != kUnreached) return;
        rings[neighbour] = ring;
        next.push_back(neighbour);
      });
    }
    for (const int index : next) {
      Mean inner;
      forNeighbours(index, [&](int neighbour) {
        if (rings[neighbour] < ring) inner.add(pixel(neighbour), pixel(neighbour)[3] + 1U);
      });
      inner.write(pixel(index));
    }
    front.swap(next);
  }
  std::array<std::uint8_t, 3> far{};
  whole.write(far.data());
  for (int index = 0; index < count; ++index) {
    if (rings[index] == kUnreached) std::ranges::copy(far, pixel(index));
  }
}

}  // namespace motes::bake
