// Falling sand: the cells of a grid, and how a game names them. docs/sand.md says how they behave.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "motes/types.h"

namespace motes {

/// A cell, counted from the grid's lowest corner; or a number of cells along each axis.
struct CellIndex {
  int x = 0, y = 0, z = 0;
  friend bool operator==(const CellIndex&, const CellIndex&) = default;
};

/// An index in GridInfo::materials. These are the same in every grid, and the file's own follow them. Get those from
/// GridInfo::findMaterial, and don't store their numbers: they change with the file.
enum class CellMaterial : std::uint8_t { Empty, Sand, Water, Stone, Fire, Smoke, Steam };

struct GridInfo {
  std::string name{};
  CellIndex size{};                      ///< With a z of 1 it is 2D.
  float cellSize = 0;                    ///< Metres.
  Vec3 position{};                       ///< The middle of its floor, within the effect.
  std::vector<std::string> materials{};  ///< The first is "empty".

  /// Ignores letter case.
  [[nodiscard]] std::optional<CellMaterial> findMaterial(std::string_view material) const;
};

/// Some cells to paint or erase. Those outside the grid are left out.
struct Brush {
  enum class Shape : std::uint8_t {
    Box,     ///< Between two opposite corners, which are included.
    Stroke,  ///< Within `radius` of the line between two cells: a disc or a ball if they are the same.
  };

  CellIndex from{}, to{};
  Shape shape = Shape::Box;
  float radius = 0;      ///< In cells.
  float density = 1;     ///< The chance for each cell, from 0 to 1.
  bool replaces = true;  ///< False paints only cells that are empty or hold a gas.
};

struct GridStats {
  std::size_t chunks = 0;
  std::size_t awakeChunks = 0;  ///< Those in which something may still happen. The others cost nothing.
  std::size_t bytes = 0;
  Backend backend = Backend::Cpu;  ///< Where it runs.
};

}  // namespace motes
