#include "document/start_state.h"

#include <algorithm>

namespace motes::editor {
namespace {

std::size_t indexOf(CellIndex cell, CellIndex size) {
  return (static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
}

}  // namespace

StartState::StartState(const GridDesc& grid) {
  const auto [x, y, z] = sizeOf(grid);
  const Painting old = decodePainting(givenText(grid.settings, "painted")).value_or(Painting{});
  painting_ = {{x, y, z}, old.materials, std::vector<std::uint8_t>(indexOf({0, 0, z}, {x, y, z}))};
  for (CellIndex row; row.z < std::min(z, old.size.z); ++row.z) {
    for (row.y = 0; row.y < std::min(y, old.size.y); ++row.y) {
      std::copy_n(&old.cells[indexOf(row, old.size)], std::min(x, old.size.x),
                  &painting_.cells[indexOf(row, painting_.size)]);
    }
  }
  if (grid.settings.find("image")) filled_.push_back({{}, {x, y, z}});
  for (const Block& fill : grid.fills) filled_.push_back(boxOf(fill, Family::Fill));
}

std::uint8_t StartState::valueFor(const std::string& material) {
  std::vector<std::string>& names = painting_.materials;
  auto found = std::ranges::find_if(names, [&](const std::string& name) { return equalIgnoringCase(name, material); });
  if (found == names.end() && names.size() == kMaxMaterials) return 0;
  if (found == names.end()) found = names.insert(found, material);
  return static_cast<std::uint8_t>(found - names.begin() + 1);
}

void StartState::set(CellIndex cell, std::uint8_t value, bool isEmpty) {
  const auto holdsIt = [&](const CellBox& box) {
    return cell.x >= box.low[0] && cell.x <= box.high[0] && cell.y >= box.low[1] && cell.y <= box.high[1] &&
           cell.z >= box.low[2] && cell.z <= box.high[2];
  };
  painting_.cells[indexOf(cell, painting_.size)] = isEmpty && std::ranges::none_of(filled_, holdsIt) ? 0 : value;
}

void StartState::paint(const std::string& material, const Brush& brush) {
  const std::uint8_t value = valueFor(material);
  const bool isEmpty = material == kEmptyMaterial;
  forEachCell(brush, painting_.size, 0, [&](CellIndex cell) { set(cell, value, isEmpty); });
}

bool StartState::take(std::span<const CellMaterial> cells, const GridInfo& grid) {
  const CellIndex size = painting_.size;
  if (grid.size != size || cells.size() != painting_.cells.size()) return false;
  painting_.materials = grid.materials;
  for (CellIndex cell; cell.z < size.z; ++cell.z) {
    for (cell.y = 0; cell.y < size.y; ++cell.y) {
      for (cell.x = 0; cell.x < size.x; ++cell.x) {
        const CellMaterial material = cells[indexOf(cell, size)];
        set(cell, static_cast<std::uint8_t>(material) + 1, material == CellMaterial::Empty);
      }
    }
  }
  return true;
}

void StartState::writeTo(GridDesc& grid) const {
  const std::string text = encodePainting(painting_);
  text.empty() ? grid.settings.erase("painted") : grid.settings.set({"painted", text});
}

}  // namespace motes::editor
