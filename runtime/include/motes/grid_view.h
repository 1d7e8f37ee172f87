// What a camera sees of a grid, as plain data for any renderer. docs/sand.md says how to draw it.
#pragma once

#include <cstdint>
#include <span>

#include "motes/grid.h"

namespace motes {

/// How many colours a material has: along its life, or picked at random if it lasts.
inline constexpr int kCellShades = 128;

struct Cell {
  /// Added to `shade` while it falls.
  static constexpr std::uint8_t kFalling = 0x80;

  std::uint8_t shade;
  CellMaterial material;
};

enum class CellMotion : std::uint8_t { Gas, Liquid, Powder, Static };

/// How the cells of a material look.
struct CellLook {
  Color shades[kCellShades];
  float glow = 0;  ///< It gives off this many times its colour, whatever lights it.
  CellMotion motion = CellMotion::Gas;
  bool isTranslucent = false;  ///< Whether any shade has an alpha below 1.
};

/// A cell of a 3D grid that has a face to show.
struct Cube {
  std::uint16_t place;  ///< x + 16 y + 256 z, in cubes from its chunk's `first`.
  Cell cell;
  /// Bit (x + 1) + 3 (y + 1) + 9 (z + 1) is set if the neighbour at that offset is opaque, or if both are translucent
  /// and of one material. It hides the face between them, and shades the corners that it touches.
  std::uint32_t neighbours;
};

/// A box of cells.
struct GridChunk {
  CellIndex first{}, size{};
  std::uint32_t index = 0;        ///< Below GridView::chunkCount, and the same on each frame.
  std::uint64_t digest = 0;       ///< Of what it shows, and never 0. While it stays the same, upload nothing.
  std::span<const Cell> cells{};  ///< Of a 2D grid: row by row, from the lowest.
  std::span<const Cube> opaque{}, translucent{};  ///< Of a 3D grid.
};

struct GridView {
  std::uint64_t id = 0;  ///< The same on each frame, and unique within a world: a key for the renderer's caches.
  CellIndex size{};
  Vec3 origin{};       ///< The grid's lowest corner, in the world.
  Vec3 x{}, y{}, z{};  ///< One cell along each of its axes, in the world.
  int cubeSize = 1;    ///< How many cells wide a Cube is: more than 1 for a distant grid.
  std::uint32_t chunkCount = 0;
  std::span<const CellLook> looks{};  ///< For each CellMaterial.
  /// Those in view, the farthest first. A 3D grid leaves out those with no cube.
  std::span<const GridChunk> chunks{};
};

}  // namespace motes
