#include "render/texture_mips.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/color.h"

namespace motes::render {
namespace {

class Srgb {
 public:
  Srgb() {
    std::size_t step = 0;
    for (std::size_t code = 0; code < std::size(decoded_); ++code) {
      decoded_[code] = static_cast<float>(linearFromSrgb(static_cast<double>(code) / 255));
      const double nextCodeFrom = linearFromSrgb((static_cast<double>(code) + 0.5) / 255) * kSteps;
      for (; step < std::size(encoded_) && static_cast<double>(step) + 0.5 < nextCodeFrom; ++step) {
        encoded_[step] = static_cast<std::uint8_t>(code);
      }
    }
  }

  [[nodiscard]] float decode(std::uint8_t code) const { return decoded_[code]; }
  [[nodiscard]] std::uint8_t encode(float value) const { return encoded_[static_cast<std::size_t>(value * kSteps)]; }

 private:
  /// Fine enough that each code survives decoding and encoding.
  static constexpr int kSteps = 8192;
  float decoded_[256]{};
  std::uint8_t encoded_[kSteps + 1]{};
};

const Srgb& srgb() {
  static const Srgb tables;
  return tables;
}

void scaleColor(std::uint8_t* pixel, float scale, const Srgb& tables) {
  for (int c = 0; c < 3; ++c) pixel[c] = tables.encode(std::min(tables.decode(pixel[c]) * scale, 1.0F));
}

/// One frame of a level.
struct Cell {
  Cell(Image& image, int frame, int columns, int rows)
      : width(image.width / columns),
        height(image.height / rows),
        rowBytes(std::ptrdiff_t{4} * image.width),
        first(image.pixels.data() + rowBytes * (frame / columns) * height +
              std::ptrdiff_t{4} * (frame % columns) * width) {}

  [[nodiscard]] std::uint8_t* at(int x, int y) const { return first + y * rowBytes + std::ptrdiff_t{4} * x; }

  int width, height;
  std::ptrdiff_t rowBytes;
  std::uint8_t* first;
};

/// For each alpha, the share of the cell that has at least as much. It is measured at four points in each texel,
/// filtered as they are when drawn, since a lone texel just over a half covers next to nothing.
std::array<double, 257> sharesAbove(const Cell& cell) {
  std::array<double, 257> shares{};
  const double each = 0.25 / cell.width / cell.height;
  for (int y = 0; y < cell.height; ++y) {
    for (int x = 0; x < cell.width; ++x) {
      for (const int nearY : {std::max(y - 1, 0), std::min(y + 1, cell.height - 1)}) {
        for (const int nearX : {std::max(x - 1, 0), std::min(x + 1, cell.width - 1)}) {
          const int sides = cell.at(nearX, y)[3] + cell.at(x, nearY)[3];
          shares[(9 * cell.at(x, y)[3] + 3 * sides + cell.at(nearX, nearY)[3]) / 16] += each;
        }
      }
    }
  }
  for (int alpha = 255; alpha >= 0; --alpha) shares[alpha] += shares[alpha + 1];
  return shares;
}

constexpr int kHalfAlpha = 128;

void scaleToCover(const Cell& cell, double wanted) {
  const std::array<double, 257> shares = sharesAbove(cell);
  int edge = kHalfAlpha;
  for (int alpha = 1; alpha < 256; ++alpha) {
    if (std::abs(shares[alpha] - wanted) + 1e-9 < std::abs(shares[edge] - wanted)) edge = alpha;
  }
  if (edge == kHalfAlpha) return;
  const Srgb& tables = srgb();
  for (int y = 0; y < cell.height; ++y) {
    for (int x = 0; x < cell.width; ++x) {
      std::uint8_t* pixel = cell.at(x, y);
      if (pixel[3] == 0) continue;
      const int alpha = std::min((pixel[3] * kHalfAlpha + edge / 2) / edge, 255);
      scaleColor(pixel, static_cast<float>(alpha) / static_cast<float>(pixel[3]), tables);
      pixel[3] = static_cast<std::uint8_t>(alpha);
    }
  }
}

}  // namespace

void premultiply(Image& image) {
  const Srgb& tables = srgb();
  for (std::uint8_t *pixel = image.pixels.data(), *end = pixel + image.pixels.size(); pixel != end; pixel += 4) {
    if (pixel[3] == 0) {
      pixel[0] = pixel[1] = pixel[2] = 0;
    } else if (pixel[3] != 255) {
      scaleColor(pixel, static_cast<float>(pixel[3]) / 255, tables);
    }
  }
}

Image halve(const Image& image, bool isData) {
  const Srgb& tables = srgb();
  const int firstPlain = isData ? 0 : 3;
  const std::size_t rowBytes = std::size_t{4} * image.width;
  Image half = blankImage((image.width + 1) / 2, (image.height + 1) / 2);
  std::uint8_t* out = half.pixels.data();
  for (int y = 0; y < image.height; y += 2) {
    const std::uint8_t* upper = &image.pixels[y * rowBytes];
    const std::uint8_t* lower = y + 1 < image.height ? upper + rowBytes : upper;
    for (int x = 0; x < image.width; x += 2, upper += 8, lower += 8, out += 4) {
      const int right = x + 1 < image.width ? 4 : 0;
      for (int c = 0; c < 4; ++c) {
        const std::uint8_t a = upper[c], b = upper[c + right], d = lower[c], e = lower[c + right];
        out[c] = c >= firstPlain || (a == b && b == d && d == e)
                     ? static_cast<std::uint8_t>((a + b + d + e + 2) / 4)
                     : tables.encode((tables.decode(a) + tables.decode(b) + tables.decode(d) + tables.decode(e)) / 4);
      }
    }
  }
  return half;
}

void keepCoverage(std::span<Image> levels, int columns, int rows) {
  const std::vector<std::uint8_t>& finest = levels[0].pixels;
  std::size_t firstClear = 3;
  while (firstClear < finest.size() && finest[firstClear] >= kHalfAlpha) firstClear += 4;
  if (firstClear >= finest.size()) return;
  for (int frame = 0; frame < columns * rows; ++frame) {
    const double wanted = sharesAbove({levels[0], frame, columns, rows})[kHalfAlpha];
    for (Image& level : levels.subspan(1)) scaleToCover({level, frame, columns, rows}, wanted);
  }
}

}  // namespace motes::render
