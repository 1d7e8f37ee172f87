// A grid's `painted` start state: cells by hand, and the compact text that a file keeps them in.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "motes/grid.h"

namespace motes {

inline constexpr std::int64_t kMaxGridCells = std::int64_t{1} << 27U;
/// Counting "empty" and the built-in ones.
inline constexpr std::size_t kMaxMaterials = 63;

/// It keeps its own size and names, so that it survives a change to the grid's. It lies in the grid's lowest corner.
struct Painting {
  CellIndex size{};
  std::vector<std::string> materials{};  ///< At most kMaxMaterials. "empty" erases.
  /// Along x, then y, then z. 0 leaves a cell to the fills and the image; n is materials[n - 1].
  std::vector<std::uint8_t> cells{};

  friend bool operator==(const Painting&, const Painting&) = default;
};

/// Leaves out the materials that no cell has. Empty if no cell is painted.
std::string encodePainting(const Painting& painting);
/// None for damaged text. Empty text gives a painting of no size.
std::optional<Painting> decodePainting(std::string_view text);
/// The same with no `cells`, which is quick however many there are.
std::optional<Painting> checkPainting(std::string_view text);

/// False if a number of it is not finite, or out of range.
bool isValid(const Brush& brush);
/// Visits the cells of a grid of that size that a valid brush covers, thinned to its density by the seed.
void forEachCell(const Brush& brush, CellIndex size, std::uint32_t seed, const std::function<void(CellIndex)>& visit);

}  // namespace motes
