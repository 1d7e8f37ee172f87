// Grids from a few words, and their cells as a game reads them.
#pragma once

#include "support/playing.h"

namespace motes::test {

inline std::string listOf(CellIndex cell) {
  return '[' + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ", " + std::to_string(cell.z) + ']';
}

/// A fill, a source or a drain. `more` is further members, each after a comma.
inline std::string region(const std::string& material, CellIndex from, CellIndex to, const std::string& more = "") {
  return '{' + (material.empty() ? "" : R"("material": ")" + material + "\", ") + R"("from": )" + listOf(from) +
         R"(, "to": )" + listOf(to) + more + '}';
}

/// The `grids` key for one grid with cells of a tenth of a metre.
inline std::string gridOf(CellIndex size, const std::vector<std::string>& fills, const std::string& more = "") {
  std::string text = R"("grids": [{"name": "g", "cellSize": 0.1, "size": )" + listOf(size) + R"(, "fills": [)";
  for (const std::string& fill : fills) text += (&fill == fills.data() ? "" : ", ") + fill;
  return text + ']' + more + "}]";
}

inline std::vector<CellIndex> cellsOf(Played& played, const std::string& material) {
  const GridInfo& info = played.effect.grids()[0];
  const auto [width, height, depth] = info.size;
  const CellMaterial wanted = info.findMaterial(material).value();
  std::vector<CellMaterial> all;
  played.world.readCells(played.handle, 0, {}, {width - 1, height - 1, depth - 1}, all);
  std::vector<CellIndex> found;
  for (int i = 0; i < std::ssize(all); ++i) {
    if (all[i] == wanted) found.push_back({i % width, i / width % height, i / width / height});
  }
  return found;
}

inline std::size_t countOf(Played& played, const std::string& material) { return cellsOf(played, material).size(); }

inline double meanOf(const std::vector<CellIndex>& cells, int CellIndex::* axis) {
  double sum = 0;
  for (const CellIndex& cell : cells) sum += cell.*axis;
  return sum / static_cast<double>(cells.size());
}

inline int topOf(const std::vector<CellIndex>& cells) { return std::ranges::max(cells, {}, &CellIndex::y).y; }

/// Members of a grid: materials of every kind of motion, which react with one another.
inline const std::string kChemistry = R"(,
  "materials": [{"name": "wood", "motion": "static"}, {"name": "sawdust", "density": 400, "flow": 0.2},
                {"name": "oil", "motion": "liquid", "density": 800}, {"name": "fumes", "motion": "gas", "density": 3},
                {"name": "lava", "motion": "liquid", "density": 2500, "flow": 0.15, "drag": 0.3, "glow": 2},
                {"name": "ice", "motion": "static", "lifetime": {"min": 0.5, "max": 3}, "becomes": "water"}],
  "reactions": [{"material": "oil", "touching": "fire", "becomes": "fire", "chance": 0.3},
                {"material": "wood", "touching": "lava", "becomes": "fire", "chance": 0.02},
                {"material": "wood", "touching": "lava", "becomes": "sawdust", "chance": 0.01},
                {"material": "fumes", "touching": "fumes", "becomes": "oil", "otherBecomes": "empty", "chance": 0.01},
                {"material": "lava", "touching": "water", "becomes": "stone", "otherBecomes": "steam", "chance": 0.2}])";

/// All of that at once, with a source and a drain, in a grid of at least 20 cells along x and y.
inline std::string busyGrid(CellIndex size, const std::string& more = "") {
  const auto [x, y, z] = CellIndex{size.x - 1, size.y - 1, size.z - 1};
  std::vector<std::string> fills = {region("water", {}, {x / 2, y / 2, z}),
                                    region("wood", {x / 2, 0, 0}, {x, y / 4, z}, R"(, "density": 0.4)")};
  for (const char* material : {"sand", "oil", "lava", "fumes", "fire", "ice"}) {
    fills.push_back(region(material, {x / 4, y / 2, 0}, {x, y, z}, R"(, "density": 0.08)"));
  }
  return gridOf(size, fills,
                kChemistry + R"(, "sources": [)" + region("sand", {2, y, 0}, {9, y, z}, R"(, "rate": 170)") +
                    R"(], "drains": [)" + region("", {}, {3, 0, z}) + ']' + more);
}

}  // namespace motes::test
