// What must hold between the parts of a grid, and between grids and the events that leave cells in them.
#include <algorithm>
#include <set>

#include "model/block_view.h"
#include "model/grid_materials.h"
#include "model/painting.h"
#include "model/reading.h"

namespace motes {
namespace {

constexpr std::size_t kLongestMaterialName = 64;

std::optional<std::array<double, 4>> givenVector(const Block& block, std::string_view name) {
  const Property* given = block.find(name);
  const auto* constant = given ? std::get_if<Constant>(&std::get<Value>(given->data).form) : nullptr;
  return constant ? std::optional(widen(*constant, ValueType::Vec3)) : std::nullopt;
}

class GridChecker {
 public:
  GridChecker(const GridDesc& grid, const Catalog& catalog, Report& report)
      : catalog_(catalog), report_(report), materials_(materialsOf(grid)), size_(givenVector(grid.settings, "size")) {
    materials_.resize(std::min(materials_.size(), kMaxMaterials + 1));
    for (const Block& material : materials_) names_.push_back(givenText(material, "name"));
  }

  void check(GridDesc& grid, const JsonPointer& at) {
    if (materials_.size() > kMaxMaterials) {
      return report_.error(at / "materials", "a grid can add " +
                                                 std::to_string(kMaxMaterials - 1 - builtinMaterials().size()) +
                                                 " materials to the built-in ones, and these are more than that limit");
    }
    checkMaterialNames(grid.materials, at / "materials");
    for (const auto& [family, key, list] : kGridLists) {
      const JsonPointer listPointer = at / key;
      std::size_t i = 0;
      for (Block& block : grid.*list) {
        const JsonPointer blockPointer = listPointer / i++;
        spellMaterials(block, family, blockPointer);
        checkCorners(block, blockPointer);
        checkStoneIsKept(block, family, blockPointer);
      }
    }
    const JsonPointer paintedPointer = at / "painted";
    if (const std::optional<Painting> painting = checkPainting(givenText(grid.settings, "painted"))) {
      for (const std::string& name : painting->materials) {
        if (!findMaterial(materials_, name)) report_.unknownName(paintedPointer, "material", name, names_);
      }
    } else {
      report_.error(paintedPointer, "the painted cells are damaged: this text is not what the editor writes");
    }
  }

  /// Gives each material that the block names the spelling of its declaration.
  void spellMaterials(Block& block, Family family, const JsonPointer& at) {
    for (Property& property : block.properties) {
      if (catalog_.find(family)->find(property.name)->kind != PropertyKind::Material) continue;
      std::string& name = std::get<std::string>(property.data);
      if (const std::optional<CellMaterial> found = findMaterial(materials_, name)) {
        name = names_[static_cast<std::size_t>(*found)];
      } else {
        report_.unknownName(at / property.name, "material", name, names_);
      }
    }
  }

 private:
  void checkMaterialNames(const std::vector<Block>& own, const JsonPointer& at) {
    std::set<std::string> taken;
    for (std::size_t i = 0; i < own.size(); ++i) {
      if (!own[i].find("name")) continue;
      const std::string_view name = givenText(own[i], "name");
      if (name.empty() || name.size() > kLongestMaterialName || name.find_first_of(",;") != std::string_view::npos) {
        report_.error(at / i / "name", "a material's name has from 1 to 64 characters, and no comma or semicolon");
      } else if (equalIgnoringCase(name, kEmptyMaterial)) {
        report_.error(at / i / "name", R"(the name "empty" stands for a cell with no material)");
      } else if (!taken.insert(asciiLowerCase(name)).second) {
        report_.error(at / i / "name", "the name " + inQuotes(name) + " already belongs to a material");
      }
    }
  }

  void checkCorners(const Block& block, const JsonPointer& at) {
    for (const std::string_view key : {"from", "to"}) {
      const auto corner = givenVector(block, key);
      for (std::size_t axis = 0; corner && size_ && axis < 3; ++axis) {
        if ((*corner)[axis] < (*size_)[axis] || (*size_)[axis] < 1) continue;
        report_.error(at / key, "the corner is outside the grid: " + numberText((*corner)[axis]) + " along " +
                                    "xyz"[axis] + " is out of range, and the limit is " +
                                    numberText((*size_)[axis] - 1));
        break;
      }
    }
  }

  void checkStoneIsKept(const Block& block, Family family, const JsonPointer& at) {
    const auto refuse = [&](std::string_view key) {
      report_.error(at / key, "stone can't be destroyed; add a static material of your own for one that can");
    };
    const auto isStone = [&](std::string_view key) { return givenText(block, key) == "stone"; };
    if (family == Family::Drain && isStone("material")) refuse("material");
    if (family != Family::Reaction) return;
    if (isStone("material") && block.find("becomes") && !isStone("becomes")) refuse("becomes");
    if (isStone("touching") && block.find("otherBecomes") && !isStone("otherBecomes")) refuse("otherBecomes");
  }

  const Catalog& catalog_;
  Report& report_;
  std::vector<Block> materials_;
  std::vector<std::string_view> names_;
  std::optional<std::array<double, 4>> size_;
};

}  // namespace

void checkGrids(EffectDesc& effect, const Catalog& catalog, Report& report) {
  const JsonPointer top, gridsPointer = top / "grids", emittersPointer = top / "emitters";
  std::vector<std::string_view> names;
  std::vector<GridChecker> checkers;
  checkers.reserve(effect.grids.size());
  for (GridDesc& grid : effect.grids) {
    const JsonPointer at = gridsPointer / names.size();
    if (const auto same = std::ranges::find(names, grid.name()); same != names.end()) {
      report.error(at / "name", "the name " + inQuotes(grid.name()) + " already belongs to grid " +
                                    std::to_string(same - names.begin()));
    }
    names.push_back(grid.name());
    checkers.emplace_back(grid, catalog, report).check(grid, at);
  }

  for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
    const JsonPointer emitterPointer = emittersPointer / emitter, eventsPointer = emitterPointer / "events";
    std::size_t i = 0;
    for (Block& event : effect.emitters[emitter].events) {
      const JsonPointer at = eventsPointer / i++;
      const auto grid = event.find("grid") ? std::ranges::find(names, givenText(event, "grid")) : names.begin();
      if (grid != names.end()) {
        checkers[grid - names.begin()].spellMaterials(event, Family::Event, at);
      } else if (event.find("grid")) {
        report.unknownName(at / "grid", "grid", givenText(event, "grid"), names);
      } else if (event.find("material")) {
        report.error(at / "material", "the effect has no grid to leave a cell in");
      }
    }
  }
}

}  // namespace motes
