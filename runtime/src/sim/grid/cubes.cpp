#include "sim/grid/cubes.h"

#include <bit>

namespace motes::grid {
namespace {

/// A chunk's side, and a cube more at each end.
constexpr int kSide = 18;
/// A bit for each cube along x, for each y and z.
using Rows = std::array<std::uint32_t, std::size_t{kSide} * kSide>;

class CubeFinder {
 public:
  CubeFinder(const Grid& grid, std::uint32_t chunk, int cubeSize) : side_((kSide - 2) / cubeSize) {
    const Box whole = grid.lattice().whole();
    const CellIndex low = grid.lattice().boxOf(chunk).low;
    if (cubeSize == 1) {
      const Box box = grid.lattice().boxOf(chunk).grown({1, 1, 1}).within(whole);
      Box{box.low, {box.low.x, box.high.y, box.high.z}}.forEach([&](CellIndex first) {
        std::copy_n(&grid.cells()[grid.lattice().indexOf(first)], box.size().x,
                    &cells_[rowOf(first.y - low.y, first.z - low.z)][first.x - low.x + 1]);
      });
      return;
    }
    Box{{-1, -1, -1}, {side_, side_, side_}}.forEach([&](CellIndex cube) {
      const CellIndex first{low.x + cube.x * cubeSize, low.y + cube.y * cubeSize, low.z + cube.z * cubeSize};
      const Box box{first, {first.x + cubeSize - 1, first.y + cubeSize - 1, first.z + cubeSize - 1}};
      cells_[rowOf(cube.y, cube.z)][cube.x + 1] = standIn(grid, box.within(whole));
    });
  }

  /// A bit for each material that is there.
  [[nodiscard]] std::uint64_t materials() const {
    std::uint64_t found = 0;
    for (const auto& row : cells_) {
      for (const CellBits cell : row) found |= std::uint64_t{1} << materialOf(cell);
    }
    return found;
  }

  [[nodiscard]] Rows rowsOf(std::uint64_t materials) const {
    Rows rows{};
    for (std::size_t row = 0; materials != 0 && row < rows.size(); ++row) {
      for (int x = 0; x < kSide; ++x)
        rows[row] |= static_cast<std::uint32_t>(materials >> materialOf(cells_[row][x]) & 1U) << x;
    }
    return rows;
  }

  /// Visits those of `shown` that have a neighbour which is not among `hiding`.
  template <class Visit>
  void forEachExposed(const Rows& shown, const Rows& hiding, Visit visit) const {
    const std::uint32_t own = ((1U << side_) - 1) << 1U;
    Box{{}, {0, side_ - 1, side_ - 1}}.forEach([&](CellIndex first) {
      const int row = rowOf(first.y, first.z);
      const std::uint32_t hidden = hiding[row] << 1U & hiding[row] >> 1U & hiding[row - 1] & hiding[row + 1] &
                                   hiding[row - kSide] & hiding[row + kSide];
      for (std::uint32_t exposed = shown[row] & own & ~hidden; exposed != 0; exposed &= exposed - 1) {
        const int x = std::countr_zero(exposed) - 1;
        std::uint32_t neighbours = 0;
        for (int i = 0; i < 9; ++i) neighbours |= (hiding[row + i % 3 - 1 + (i / 3 - 1) * kSide] >> x & 7U) << 3 * i;
        visit(Cube{static_cast<std::uint16_t>(x | first.y << 4 | first.z << 8), std::bit_cast<Cell>(cells_[row][x + 1]),
                   neighbours});
      }
    });
  }

 private:
  static int rowOf(int y, int z) { return y + 1 + (z + 1) * kSide; }

  /// The last of the firmest cells, which is at the top. So a thin wall stays whole, and a surface keeps its colour.
  static CellBits standIn(const Grid& grid, const Box& box) {
    const auto rank = [&](CellBits cell) { return cell == 0 ? 0 : isFluid(grid.compiled().traitsOf(cell)) ? 1 : 2; };
    CellBits best = 0;
    box.forEach([&](CellIndex index) {
      if (rank(grid.at(index)) >= rank(best)) best = grid.at(index);
    });
    return best;
  }

  int side_;
  std::array<std::array<CellBits, kSide>, std::size_t{kSide} * kSide> cells_{};
};

}  // namespace

CubeCounts findCubes(const Grid& grid, std::uint32_t chunk, int cubeSize, std::span<Cube, kMostCubesInChunk> cubes) {
  const CubeFinder finder(grid, chunk, cubeSize);
  const std::vector<CellLook>& looks = grid.compiled().looks;
  std::uint64_t translucent = 0, gases = 0;
  for (std::size_t i = 0; i < looks.size(); ++i) {
    translucent |= std::uint64_t{looks[i].isTranslucent} << i;
    gases |= std::uint64_t{looks[i].motion == CellMotion::Gas} << i;
  }
  const std::uint64_t present = finder.materials() & ~std::uint64_t{1};

  CubeCounts counts;
  const Rows opaque = finder.rowsOf(present & ~translucent);
  finder.forEachExposed(opaque, opaque, [&](const Cube& cube) { cubes[counts.opaque++] = cube; });
  // From the back, so liquids are drawn before gases, which are mostly above them.
  for (const std::uint64_t group : {gases, ~gases}) {
    for (std::uint64_t left = present & translucent & group; left != 0; left &= left - 1) {
      const Rows own = finder.rowsOf(std::uint64_t{1} << std::countr_zero(left));
      Rows hiding;
      std::ranges::transform(own, opaque, hiding.begin(), std::bit_or{});
      finder.forEachExposed(own, hiding, [&](const Cube& cube) { cubes[cubes.size() - ++counts.translucent] = cube; });
    }
  }
  return counts;
}

}  // namespace motes::grid
