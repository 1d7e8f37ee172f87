#include "assets/texture_atlas.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace motes::assets {
namespace {

constexpr int kMaxAtlasSide = 4096;

/// One axis of a tile's cell in the atlas.
struct CellAxis {
  Wrap wrap;
  int imageSize;
  double first, count;  ///< The texels that it shows, of an image that wraps without end.
  int size = 0;         ///< The pixels that they take.
  int gutter = 0;       ///< The edge is repeated this far, so that a smaller mip doesn't mix in a neighbour.
  int start = 0, end = 0;

  CellAxis(const TextureAxis& used, int texels) : wrap(used.wrap), imageSize(texels) {
    // One whole image, and what is used beyond it.
    const double whole = std::floor((used.low + used.high) / 2);
    first = std::floor(std::min(used.low, whole) * texels);
    count = std::max(std::ceil(std::max(used.high, whole + 1) * texels) - first, 1.0);
  }

  void limitTo(int most) {
    size = static_cast<int>(std::min<double>(count, most));
    gutter = std::max(size / 16, 4);
  }
  [[nodiscard]] int outerSize() const { return size + 2 * gutter; }

  [[nodiscard]] int wrapped(double texel) const {
    if (wrap == Wrap::Clamp) return static_cast<int>(std::clamp<double>(texel, 0, imageSize - 1));
    const int period = wrap == Wrap::Mirror ? 2 * imageSize : imageSize;
    const int at = (static_cast<int>(std::fmod(texel, period)) + period) % period;
    return at < imageSize ? at : period - 1 - at;
  }

  /// How many texels are averaged into a pixel.
  [[nodiscard]] int taps() const { return static_cast<int>(std::min(std::ceil(count / size), 4.0)); }

  /// Those texels, for each pixel from `start` to `end`.
  [[nodiscard]] std::vector<int> texels() const {
    std::vector<int> found;
    for (int pixel = start; pixel < end; ++pixel) {
      const int inside = std::clamp(pixel - start - gutter, 0, size - 1);
      for (int tap = 0; tap < taps(); ++tap) {
        found.push_back(wrapped(std::floor(first + (inside + (tap + 0.5) / taps()) * count / size)));
      }
    }
    return found;
  }

  [[nodiscard]] AxisMapping mapping(int atlasSize) const {
    const double pixelsPerTexel = size / count;
    return {imageSize * pixelsPerTexel / atlasSize, (start + gutter - first * pixelsPerTexel) / atlasSize};
  }
};

struct Cell {
  CellAxis x, y;
};

/// Lays the cells on shelves, tallest first, and returns the height. Gutters grow to fill the gaps.
int shelve(std::vector<Cell>& cells, int width) {
  std::vector<std::size_t> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(-cells[i].y.size, i); });
  int left = width, top = 0, bottom = 0;
  Cell* previous = nullptr;
  for (const std::size_t i : order) {
    Cell& cell = cells[i];
    if (left + cell.x.outerSize() > width) {
      left = 0;
      top = bottom;
      bottom += cell.y.outerSize();
    } else if (previous) {
      previous->x.end = left;
    }
    cell.x.start = left;
    cell.x.end = width;
    cell.y.start = top;
    cell.y.end = bottom;
    left += cell.x.outerSize();
    previous = &cell;
  }
  return bottom;
}

/// Gives each cell its size and position, and returns an image with room for them all.
Image layOut(std::vector<Cell>& cells) {
  for (int most = kMaxAtlasSide * 8 / 9;; most = most * 7 / 8) {
    int widest = 0;
    double area = 0;
    for (Cell& cell : cells) {
      cell.x.limitTo(most);
      cell.y.limitTo(most);
      widest = std::max(widest, cell.x.outerSize());
      area += cell.x.outerSize() * cell.y.outerSize();
    }
    const int square = std::clamp(static_cast<int>(std::ceil(std::sqrt(area))), widest, kMaxAtlasSide);
    for (const int width : {square, kMaxAtlasSide}) {
      const int height = shelve(cells, width);
      if (height <= kMaxAtlasSide) return {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    }
  }
}

void paint(const Cell& cell, const Image& source, Image& atlas) {
  const std::vector<int> columns = cell.x.texels(), rows = cell.y.texels();
  const std::size_t across = cell.x.taps(), down = cell.y.taps();
  for (std::size_t y = 0; y < rows.size() / down; ++y) {
    std::uint8_t* out = &atlas.pixels[4 * ((cell.y.start + y) * atlas.width + cell.x.start)];
    for (std::size_t x = 0; x < columns.size() / across; ++x, out += 4) {
      // Colours count by their alpha, so that what is transparent doesn't tint the rest.
      std::array<unsigned, 4> sum{};
      unsigned weights = 0;
      for (const std::size_t row : std::span(rows).subspan(y * down, down)) {
        for (const std::size_t column : std::span(columns).subspan(x * across, across)) {
          const std::uint8_t* texel = &source.pixels[4 * (row * source.width + column)];
          const unsigned weight = texel[3] + 1U;
          for (std::size_t channel = 0; channel < 3; ++channel) sum[channel] += texel[channel] * weight;
          sum[3] += texel[3];
          weights += weight;
        }
      }
      for (std::size_t channel = 0; channel < 3; ++channel) out[channel] = sum[channel] / weights;
      out[3] = sum[3] / (across * down);
    }
  }
}

}  // namespace

TextureAtlas packAtlas(std::span<const AtlasTile> tiles) {
  std::vector<Cell> cells;
  for (const AtlasTile& tile : tiles)
    cells.push_back({{tile.axes[0], tile.image.width}, {tile.axes[1], tile.image.height}});
  TextureAtlas atlas{layOut(cells), {}};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    paint(cells[i], tiles[i].image, atlas.image);
    atlas.mappings.push_back({cells[i].x.mapping(atlas.image.width), cells[i].y.mapping(atlas.image.height)});
  }
  return atlas;
}

}  // namespace motes::assets
