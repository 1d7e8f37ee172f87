#include "bake/writers/palette.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace motes::bake {
namespace {

using Rgb8 = std::array<std::uint8_t, 3>;

struct Shade {
  Rgb8 color;
  std::uint32_t first, count;  ///< Its pixels, in the sorted list.

  /// Less than its count, or a wide faint glow would take every colour from a few bright sparks.
  [[nodiscard]] double weight() const { return std::sqrt(count); }
};

/// The shades that share one colour of the palette.
struct Box {
  explicit Box(std::span<Shade> members) : shades(members) {
    std::array<double, 3> squares{};
    double total = 0;
    for (const Shade& shade : shades) {
      const double weight = shade.weight();
      total += weight;
      for (std::size_t c = 0; c < 3; ++c) {
        mean[c] += weight * shade.color[c];
        squares[c] += weight * shade.color[c] * shade.color[c];
      }
    }
    for (std::size_t c = 0; c < 3; ++c) {
      mean[c] /= total;
      squares[c] -= total * mean[c] * mean[c];
    }
    widest = static_cast<std::size_t>(std::ranges::max_element(squares) - squares.begin());
    error = shades.size() > 1 ? squares[widest] : 0;
  }

  std::span<Shade> shades;
  std::array<double, 3> mean{};
  std::size_t widest = 0;
  double error = 0;
};

/// Splits the box that is farthest from its mean, again and again.
std::vector<Box> cutIntoBoxes(std::span<Shade> shades) {
  std::vector<Box> boxes;
  if (shades.empty()) return boxes;
  std::iter_swap(shades.begin(), std::ranges::max_element(shades, {}, &Shade::count));
  boxes.emplace_back(shades.first(1));
  if (shades.size() > 1) boxes.emplace_back(shades.subspan(1));
  while (boxes.size() < IndexedPicture::kClear) {
    Box& worst = *std::ranges::max_element(boxes, {}, &Box::error);
    if (worst.error == 0) break;
    const std::span<Shade> upper = std::ranges::partition(
        worst.shades, [&](const Shade& shade) { return shade.color[worst.widest] < worst.mean[worst.widest]; });
    worst = Box(worst.shades.first(worst.shades.size() - upper.size()));
    boxes.emplace_back(upper);
  }
  return boxes;
}

/// Bayer's 8 by 8 pattern, as an alpha that a pixel must exceed to be solid.
int thresholdAt(unsigned x, unsigned y) {
  unsigned rank = 0;
  for (unsigned bit = 0; bit < 3; ++bit) rank = rank << 2U | ((x ^ y) >> bit & 1U) << 1U | (y >> bit & 1U);
  return static_cast<int>(4 * rank + 2);
}

}  // namespace

IndexedPicture toIndexed(const stage::Picture& picture) {
  const auto width = static_cast<unsigned>(picture.width), count = width * static_cast<unsigned>(picture.height);
  // Each solid pixel's colour in the high bits and its index in the low ones, so that sorting groups equal colours.
  std::vector<std::uint64_t> solid;
  for (unsigned pixelIndex = 0; pixelIndex < count; ++pixelIndex) {
    const std::uint8_t* pixel = &picture.pixels[std::size_t{4} * pixelIndex];
    if (pixel[3] <= thresholdAt(pixelIndex % width, pixelIndex / width)) continue;
    solid.push_back(std::uint64_t{pixel[0]} << 48U | std::uint64_t{pixel[1]} << 40U | std::uint64_t{pixel[2]} << 32U |
                    pixelIndex);
  }
  std::ranges::sort(solid);
  std::vector<Shade> shades;
  for (std::uint32_t i = 0; i < solid.size(); ++i) {
    const auto part = [&](unsigned shift) { return static_cast<std::uint8_t>(solid[i] >> shift); };
    const Rgb8 color{part(48), part(40), part(32)};
    if (shades.empty() || shades.back().color != color) shades.push_back({color, i, 0});
    ++shades.back().count;
  }

  IndexedPicture indexed{{}, std::vector<std::uint8_t>(count, IndexedPicture::kClear)};
  for (const Box& box : cutIntoBoxes(shades)) {
    const auto index = static_cast<std::uint8_t>(indexed.colors.size());
    const auto part = [&](std::size_t c) { return static_cast<std::uint8_t>(std::lround(box.mean[c])); };
    indexed.colors.push_back({part(0), part(1), part(2)});
    for (const Shade& shade : box.shades) {
      for (const std::uint64_t pixel : std::span(solid).subspan(shade.first, shade.count))
        indexed.indices[static_cast<std::uint32_t>(pixel)] = index;
    }
  }
  return indexed;
}

stage::Picture toPicture(const IndexedPicture& indexed, int width) {
  const std::size_t count = indexed.indices.size();
  stage::Picture picture{width, static_cast<int>(count) / width, std::vector<std::uint8_t>(4 * count)};
  for (std::size_t i = 0; i < count; ++i) {
    if (indexed.indices[i] == IndexedPicture::kClear) continue;
    std::ranges::copy(indexed.colors[indexed.indices[i]], &picture.pixels[4 * i]);
    picture.pixels[4 * i + 3] = 255;
  }
  return picture;
}

}  // namespace motes::bake
