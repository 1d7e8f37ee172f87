// A grid, ready to play. Nothing changes it after the compiler has made it.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/vector_math.h"
#include "effect/grid_rules.h"
#include "motes/effect.h"

namespace motes {
namespace grid {

/// Cells between two corners, which are included.
struct Box {
  static constexpr int kFar = std::numeric_limits<int>::max() / 2;

  CellIndex low{kFar, kFar, kFar}, high{-kFar, -kFar, -kFar};

  [[nodiscard]] bool isEmpty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  [[nodiscard]] CellIndex size() const { return {high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1}; }
  [[nodiscard]] Box grown(CellIndex by) const {
    return {{low.x - by.x, low.y - by.y, low.z - by.z}, {high.x + by.x, high.y + by.y, high.z + by.z}};
  }
  [[nodiscard]] Box within(const Box& other) const { return {highest(low, other.low), lowest(high, other.high)}; }
  [[nodiscard]] bool contains(CellIndex cell) const { return !within({cell, cell}).isEmpty(); }
  void add(CellIndex cell) { *this = {lowest(low, cell), highest(high, cell)}; }

  /// Along x, then y, then z.
  template <class Visit>
  void forEach(Visit visit) const {
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) visit(CellIndex{x, y, z});
      }
    }
  }

 private:
  static CellIndex lowest(CellIndex a, CellIndex b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
  }
  static CellIndex highest(CellIndex a, CellIndex b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
  }
};

/// Where the cells lie in memory, walls included. A cell's index there also keys its random numbers.
struct Lattice {
  CellIndex size{};

  [[nodiscard]] bool isFlat() const { return size.z == 1; }
  [[nodiscard]] Box whole() const { return {{}, {size.x - 1, size.y - 1, size.z - 1}}; }
  [[nodiscard]] std::uint32_t strideY() const { return size.x + 2; }
  [[nodiscard]] std::uint32_t strideZ() const { return strideY() * (size.y + 2); }
  [[nodiscard]] std::uint32_t count() const { return strideZ() * (isFlat() ? 1 : size.z + 2); }
  [[nodiscard]] std::uint32_t indexOf(CellIndex cell) const {
    return cell.x + 1 + (cell.y + 1) * strideY() + (isFlat() ? 0 : (cell.z + 1) * strideZ());
  }
  [[nodiscard]] CellIndex cellAt(std::uint32_t index) const {
    return {static_cast<int>(index % strideY()) - 1, static_cast<int>(index % strideZ() / strideY()) - 1,
            isFlat() ? 0 : static_cast<int>(index / strideZ()) - 1};
  }

  /// A chunk is a square or a cube of this side.
  [[nodiscard]] int chunkShift() const { return isFlat() ? 5 : 4; }
  /// They reach the upper walls, where the last blocks of an offset pass end.
  [[nodiscard]] CellIndex chunks() const {
    return {(size.x >> chunkShift()) + 1, (size.y >> chunkShift()) + 1, (size.z >> chunkShift()) + 1};
  }
  [[nodiscard]] std::uint32_t chunkCount() const { return chunks().x * chunks().y * chunks().z; }
  /// It may reach past the grid.
  [[nodiscard]] Box boxOf(std::uint32_t chunk) const {
    const CellIndex counts = chunks();
    const int index = static_cast<int>(chunk), side = 1 << chunkShift();
    const CellIndex low{index % counts.x * side, index / counts.x % counts.y * side,
                        index / counts.x / counts.y * side};
    return {low, {low.x + side - 1, low.y + side - 1, isFlat() ? 0 : low.z + side - 1}};
  }
  /// The lowest cells of a chunk's blocks, which are every second of these.
  [[nodiscard]] Box blocksOf(std::uint32_t chunk, int sideOffset, int upOffset) const {
    const auto [low, high] = boxOf(chunk);
    const int depthOffset = isFlat() ? 0 : sideOffset;
    return {{low.x - sideOffset, low.y - upOffset, low.z - depthOffset},
            {std::min(high.x - sideOffset, size.x - 1), std::min(high.y - upOffset, size.y - 1),
             std::min(high.z - depthOffset, size.z - 1)}};
  }
};

/// Chances are out of this.
inline constexpr std::uint32_t kCertain = 1U << 24U;

/// A grid's lowest corner, in the effect.
inline Vec3 cornerOf(const GridInfo& grid) {
  return grid.position -
         Vec3{static_cast<float>(grid.size.x), 0, static_cast<float>(grid.size.z)} * (grid.cellSize / 2);
}

/// One outcome for a pair of materials. A pair's outcomes follow one another, and the first that the draw is below
/// wins.
struct Outcome {
  std::uint32_t threshold = 0;
  std::uint8_t first = 0, second = 0;  ///< What the two become.
  bool isLast = true;
  std::int32_t raises = -1;  ///< Its index in CompiledGrid::raisers.
};

/// What a reaction tells an emitter or the game.
struct Raiser {
  std::uint32_t threshold = 0;
  int emitter = -1;
  std::uint32_t count = 0;
  std::string signal{};
};

struct Lifespan {
  std::uint64_t pace = 0;                   ///< Shades a tick, in units of 2^-32. It dies past the last.
  std::uint32_t firstShades = kCellShades;  ///< It is born with one of this many.
  std::uint8_t becomes = 0;
};

struct Fill {
  Brush brush;
  CellMaterial material;
};

struct Source {
  Box box;
  CellMaterial material;
  double rate, delay, duration;
};

struct Drain {
  Box box;
  std::optional<CellMaterial> material;
};

/// An image with a material for each pixel, top row first.
struct StartImage {
  static constexpr std::uint8_t kTransparent = 0xff;

  int width = 0, height = 0;
  std::vector<std::uint8_t> materials{};
};

}  // namespace grid

struct CompiledGrid {
  GridInfo info{};
  std::uint64_t key = 0;
  grid::Lattice lattice{};
  int tickRate = 60;
  Backend backend = Backend::Cpu;
  Quality quality = Quality::Low;
  std::optional<Vec2> lod{};

  std::array<grid::Traits, grid::kMaterialSlots> traits{};
  std::array<grid::Lifespan, grid::kMaterialSlots> lifespans{};
  /// At first * kMaterialSlots + second: where the pair's outcomes start, or 0.
  std::vector<std::uint32_t> pairs{};
  std::vector<grid::Outcome> outcomes{};
  std::vector<grid::Raiser> raisers{};
  std::vector<CellLook> looks{};

  std::vector<grid::Fill> fills{};
  grid::StartImage image{};
  std::string painted{};
  std::vector<grid::Source> sources{};
  std::vector<grid::Drain> drains{};

  [[nodiscard]] grid::Traits traitsOf(std::uint32_t cell) const { return traits[grid::materialOf(cell)]; }
  /// A new cell. What can fall is taken to, until the cell below it says otherwise.
  [[nodiscard]] grid::CellBits newCell(std::uint32_t material, std::uint32_t random) const {
    if (material == 0) return 0;
    const bool falls = !grid::isGas(traits[material]) && !grid::isStatic(traits[material]);
    return static_cast<grid::CellBits>(material << grid::kMaterialShift | (falls ? grid::kFallingBit : 0) |
                                       (random >> 25U) * lifespans[material].firstShades >> 7U);
  }
};

}  // namespace motes
