#include "render/triangles/cells.h"

#include <glm/common.hpp>

namespace motes::render {
namespace {

constexpr std::size_t kReliefs = 3;

const CellLook& lookOf(Cell cell, const GridView& grid) { return grid.looks[static_cast<std::size_t>(cell.material)]; }
bool isFalling(Cell cell) { return cell.shade >= Cell::kFalling; }

/// In the camera's space.
struct Lattice {
  Lattice(const GridView& grid, const View& view)
      : origin(view.position(grid.origin)),
        axes(view.direction(grid.x), view.direction(grid.y), view.direction(grid.z)) {}

  glm::vec3 operator()(glm::vec3 cells) const { return origin + axes * cells; }

  glm::vec3 origin;
  glm::mat3 axes;
};

/// None if any is on the wrong side of the near plane.
std::optional<Painter::Corners> cornersOf(glm::vec3 corner, glm::vec3 u, glm::vec3 v, const View& view) {
  if (!(-corner.z - std::max(u.z, 0.F) - std::max(v.z, 0.F) > view.nearest())) return std::nullopt;
  return Painter::Corners{view.pixelOf(corner), view.pixelOf(corner + u), view.pixelOf(corner + v),
                          view.pixelOf(corner + u + v)};
}

}  // namespace

void CellPainter::add(const GridView& grid, bool inGamma, const View& view, Painter& painter) {
  inGamma_ = inGamma;
  if (grid.size.z == 1) return addFlat(grid, view, painter);
  for (const GridChunk& chunk : grid.chunks) {
    for (const std::span<const Cube> cubes : {chunk.opaque, chunk.translucent}) {
      for (const Cube& cube : cubes) addCube(cube, chunk.first, grid, view, painter);
    }
  }
}

void CellPainter::gather(const GridView& grid) {
  low_ = grid.size;
  high_ = {};
  for (const GridChunk& chunk : grid.chunks) {
    low_ = {std::min(low_.x, chunk.first.x), std::min(low_.y, chunk.first.y)};
    high_ = {std::max(high_.x, chunk.first.x + chunk.size.x), std::max(high_.y, chunk.first.y + chunk.size.y)};
  }
  const std::size_t width = std::max(high_.x - low_.x, 0);
  cells_.assign(width * std::max(high_.y - low_.y, 0), Cell{});
  for (const GridChunk& chunk : grid.chunks) {
    for (int y = 0; y < chunk.size.y; ++y) {
      std::ranges::copy(chunk.cells.subspan(static_cast<std::size_t>(y) * chunk.size.x, chunk.size.x),
                        &cells_[(chunk.first.y + y - low_.y) * width + chunk.first.x - low_.x]);
    }
  }
}

Cell CellPainter::cellAt(int x, int y) const {
  return cells_[static_cast<std::size_t>(std::clamp(y, low_.y, high_.y - 1) - low_.y) * (high_.x - low_.x) + x -
                low_.x];
}

Rgba8 CellPainter::colorAt(int x, int y, const GridView& grid, const Painter& painter) {
  Cell cell = cellAt(x, y);
  const Cell below = cellAt(x, y - 1), above = cellAt(x, y + 1);
  // What falls together keeps to every second row, which would show as stripes.
  const auto lags = [&](Cell each) {
    return isFalling(each) && lookOf(each, grid).motion != CellMotion::Gas &&
           (lookOf(each, grid).motion == CellMotion::Liquid || each.shade % 2 == 1);
  };
  if (cell.material == CellMaterial::Empty && lags(below)) {
    cell = below;
  } else if (above.material == CellMaterial::Empty && lags(cell) && lookOf(cell, grid).motion != CellMotion::Liquid) {
    cell = above;
  }
  if (cell.material == CellMaterial::Empty) return {};

  const CellLook& look = lookOf(cell, grid);
  Relief relief = Relief::None;
  if (!look.isTranslucent && lookOf(below, grid).isTranslucent && !isFalling(cell)) relief = Relief::Underside;
  if (!look.isTranslucent && lookOf(above, grid).isTranslucent) relief = Relief::Top;
  if (look.isTranslucent && look.motion != CellMotion::Gas && !isFalling(cell) &&
      lookOf(above, grid).motion == CellMotion::Gas)
    relief = Relief::Top;
  const std::size_t shade = cell.shade % kCellShades;
  std::optional<Rgba8>& known = palette_[(static_cast<std::size_t>(cell.material) * kCellShades + shade) * kReliefs +
                                         static_cast<std::size_t>(relief)];
  if (!known) {
    glm::vec3 light = glm::vec3(toGlm(look.shades[shade])) * (1 + look.glow);
    if (relief == Relief::Top) light = look.isTranslucent ? light * 1.3F + 0.08F : light * 1.18F;
    if (relief == Relief::Underside) light *= 0.75F;
    known = painter.encode({light, look.shades[shade].a}, inGamma_);
  }
  return *known;
}

void CellPainter::addFlat(const GridView& grid, const View& view, Painter& painter) {
  gather(grid);
  palette_.assign(grid.looks.size() * kCellShades * kReliefs, std::nullopt);
  const Lattice lattice(grid, view);
  // Cells that are smaller than a pixel are skipped, so the screen bounds the count of quads.
  const glm::vec3 middle = lattice(0.5F * glm::vec3(low_.x + high_.x, low_.y + high_.y, 0));
  const float cellsInPixel = 1 / (glm::length(lattice.axes[0]) * view.pixelsInMetre(middle));
  const int step = cellsInPixel > 1 ? static_cast<int>(std::min(cellsInPixel + 0.9F, 1024.F)) : 1;
  for (int y = low_.y; y < high_.y; y += step) {
    Rgba8 color = colorAt(low_.x, y, grid, painter);
    for (int first = low_.x, x = first + step; first < high_.x; x += step) {
      const Rgba8 next = x < high_.x ? colorAt(x, y, grid, painter) : Rgba8{};
      if (next == color && x < high_.x) continue;
      if (color != Rgba8{}) {
        const glm::vec3 across = lattice.axes[0] * static_cast<float>(std::min(x, high_.x) - first);
        const glm::vec3 up = lattice.axes[1] * static_cast<float>(std::min(step, high_.y - y));
        if (const auto corners = cornersOf(lattice({first, y, 0}), across, up, view))
          painter.paintPlain(*corners, color, std::nullopt);
      }
      color = next;
      first = x;
    }
  }
}

void CellPainter::addCube(const Cube& cube, CellIndex first, const GridView& grid, const View& view,
                          Painter& painter) const {
  const Lattice lattice(grid, view);
  const CellLook& look = lookOf(cube.cell, grid);
  const glm::ivec3 place(cube.place & 15U, cube.place >> 4U & 15U, cube.place >> 8U & 15U);
  const glm::vec3 low = glm::ivec3(first.x, first.y, first.z) + place * grid.cubeSize;
  glm::vec3 size = glm::min(glm::vec3(grid.size.x, grid.size.y, grid.size.z) - low, static_cast<float>(grid.cubeSize));
  const auto covered = [&](glm::ivec3 offset) {
    return static_cast<float>(cube.neighbours >> static_cast<unsigned>(13 + offset.x + 3 * offset.y + 9 * offset.z) &
                              1U);
  };
  const bool isLiquid = look.motion == CellMotion::Liquid, isGas = look.motion == CellMotion::Gas;
  if (isFalling(cube.cell) && covered({0, 1, 0}) + covered({0, -1, 0}) == 0) size.y *= isLiquid ? 2 : 1.5F;
  const glm::vec3 middle = lattice(low + 0.5F * size), toEye = view.towardsEye(middle);

  // Away from the neighbours: the slope of the heap, which the cube's own faces don't show.
  const auto count = [&](std::uint32_t mask, unsigned shift) {
    return std::popcount(cube.neighbours & mask) - std::popcount(cube.neighbours & mask << shift);
  };
  const glm::vec3 slope(count(0x1249249U, 2), count(0x1c0e07U, 6), count(0x1ffU, 18));
  const glm::vec3 lean = slope * (isLiquid                            ? 0.5F
                                  : look.motion == CellMotion::Powder ? 0.22F
                                                                      : 0.03F) +
                         glm::vec3(0, isLiquid ? 1.5F : 0, 0);
  const glm::vec4 albedo = toGlm(look.shades[cube.cell.shade % kCellShades]);

  for (int axis = 0; axis < 3; ++axis) {
    glm::ivec3 outward(0), u(0), v(0);
    outward[axis] = glm::dot(lattice.axes[axis], toEye) > 0 ? 1 : -1;
    u[(axis + 1) % 3] = v[(axis + 2) % 3] = 1;
    if (covered(outward) > 0) continue;
    const auto corners = cornersOf(lattice(low + size * glm::vec3(glm::max(outward, 0))),
                                   lattice.axes * (size * glm::vec3(u)), lattice.axes * (size * glm::vec3(v)), view);
    if (!corners) continue;
    const glm::vec3 normal = normalizeOr(lattice.axes * (glm::vec3(outward) + lean), toEye);
    const glm::vec3 lit = view.lit(albedo, middle, normal, {isGas ? 0.6F : look.isTranslucent ? 0.3F : 0.08F});
    // The neighbours in front of a face shade it.
    float crowding = 0;
    for (const glm::ivec3 side : {u, -u, v, -v}) crowding += look.isTranslucent ? 0 : covered(outward + side);
    const glm::vec3 light = lit * (1 - 0.15F * crowding) + glm::vec3(albedo) * look.glow;
    const Rgba8 color = painter.encode({light, albedo.a * (isGas && look.isTranslucent ? 0.6F : 1)}, inGamma_);
    painter.paintPlain(*corners, color, -middle.z);
  }
}

}  // namespace motes::render
