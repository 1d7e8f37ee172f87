#include "model/grid_materials.h"

#include <algorithm>

#include "model/block_view.h"
#include "model/color.h"
#include "model/curve_math.h"

namespace motes {
namespace {

struct Row {
  struct Stop {
    double x;
    const char* color;
  };

  const char *name, *motion;
  double density, flow;
  std::array<Stop, 4> colors;  ///< One is a constant, two a range, and more a gradient.
  double drag = 0, glow = 0, variation = 0.12;
  double shortest = 0, longest = 0;
  const char* becomes = nullptr;
};

constexpr Row kEmpty{"empty", "gas", 1.2, 0, {{{0, "#00000000"}}}};
constexpr Row kRows[] = {
    {"sand", "powder", 1600, 0.9, {{{0, "#d2a356"}, {1, "#f0d08c"}}}},
    {.name = "water",
     .motion = "liquid",
     .density = 1000,
     .flow = 1,
     .colors = {{{0, "#2a7fd8b4"}}},
     .variation = 0.03},
    {"stone", "static", 2600, 0, {{{0, "#747883"}}}},
    {.name = "fire",
     .motion = "gas",
     .density = 0.3,
     .flow = 0.25,
     .colors = {{{0, "#ffe9a0"}, {0.3, "#ffa826"}, {0.65, "#f04a0cd0"}, {1, "#70100430"}}},
     .drag = 0.4,
     .glow = 2,
     .shortest = 0.55,
     .longest = 1,
     .becomes = "smoke"},
    {.name = "smoke",
     .motion = "gas",
     .density = 0.9,
     .flow = 0.5,
     .colors = {{{0, "#55555ab0"}, {0.6, "#6c6c7460"}, {1, "#80808800"}}},
     .drag = 0.3,
     .shortest = 1.5,
     .longest = 4},
    {.name = "steam",
     .motion = "gas",
     .density = 0.6,
     .flow = 0.6,
     .colors = {{{0, "#e8f0f8a0"}, {0.6, "#d0dce848"}, {1, "#c0ccd800"}}},
     .drag = 0.2,
     .shortest = 1.2,
     .longest = 3},
};

Value number(double value) { return {Constant{{value}}}; }

Value between(Value low, Value high) {
  Range range;
  range.ends.push_back(std::move(low));
  range.ends.push_back(std::move(high));
  return {std::move(range)};
}

Value colorOf(const Row& row) {
  Curve curve{.gradient = true};
  for (const auto& [x, color] : row.colors) {
    if (color) curve.keys.push_back({x, {Constant{*colorFromHex(color), 4, true}}});
  }
  if (curve.keys.size() > 2) return {std::move(curve)};
  return curve.keys.size() == 1 ? curve.keys[0].y : between(curve.keys[0].y, curve.keys[1].y);
}

Block blockOf(const Row& row) {
  Block block;
  for (const auto& [name, text] : {std::pair{"name", row.name}, {"motion", row.motion}, {"becomes", row.becomes}}) {
    if (text) block.set({name, std::string(text)});
  }
  for (const auto& [name, value] : {std::pair{"density", row.density},
                                    {"flow", row.flow},
                                    {"drag", row.drag},
                                    {"glow", row.glow},
                                    {"variation", row.variation}}) {
    block.set({name, number(value)});
  }
  block.set({"color", colorOf(row)});
  if (row.longest > 0) block.set({"lifetime", between(number(row.shortest), number(row.longest))});
  return block;
}

}  // namespace

std::span<const Block> builtinMaterials() {
  static const std::vector<Block> table = [] {
    std::vector<Block> blocks(std::size(kRows));
    std::ranges::transform(kRows, blocks.begin(), blockOf);
    return blocks;
  }();
  return table;
}

std::span<const Block> builtinReactions() {
  static const Block boiling = [] {
    Block block;
    for (const auto& [name, material] :
         {std::pair{"material", "fire"}, {"touching", "water"}, {"becomes", "steam"}, {"otherBecomes", "steam"}}) {
      block.set({name, std::string(material)});
    }
    return block;
  }();
  return {&boiling, 1};
}

std::optional<CellMaterial> findMaterial(std::span<const Block> materials, std::string_view name) {
  const auto found = std::ranges::find_if(
      materials, [&](const Block& material) { return equalIgnoringCase(givenText(material, "name"), name); });
  return found == materials.end() ? std::nullopt : std::optional(static_cast<CellMaterial>(found - materials.begin()));
}

std::vector<Block> materialsOf(const GridDesc& grid) {
  std::vector<Block> all = {blockOf(kEmpty)};
  all.insert(all.end(), builtinMaterials().begin(), builtinMaterials().end());
  const std::size_t builtins = all.size();
  for (const Block& own : grid.materials) {
    const std::optional<CellMaterial> same = findMaterial(std::span(all).first(builtins), givenText(own, "name"));
    if (!same) all.push_back(own);
    if (!same || same == CellMaterial::Empty) continue;
    for (const Property& property : own.properties) {
      if (property.name != "name") all[static_cast<std::size_t>(*same)].set(property);
    }
  }
  return all;
}

Color materialColor(const Block& material, double along) {
  const Property* given = material.find("color");
  if (!given) return {};
  const Value& value = std::get<Value>(given->data);
  const auto widened = [](const Value& each) {
    const auto* constant = std::get_if<Constant>(&each.form);
    return Value{Constant{constant ? widen(*constant, ValueType::Color) : std::array<double, 4>{1, 1, 1, 1}, 4}};
  };
  std::vector<Key> keys = {{0, widened(value)}};
  if (const auto* range = std::get_if<Range>(&value.form)) {
    keys = {{0, widened(range->ends[0])}, {1, widened(range->ends[1])}};
  } else if (const auto* curve = std::get_if<Curve>(&value.form)) {
    keys = curve->keys;
    for (Key& key : keys) key.y = widened(key.y);
  }
  const auto part = [&](int i) { return static_cast<float>(std::max(evaluateCurve(keys, along, i), 0.0)); };
  return {part(0), part(1), part(2), std::min(part(3), 1.F)};
}

}  // namespace motes
