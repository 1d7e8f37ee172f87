#include "model/grid_materials.h"

#include <algorithm>

#include "model/block_view.h"
#include "model/color.h"
#include "model/curve_math.h"

namespace motes {
namespace {

Value number(double value) { return {Constant{{value}}}; }
Value between(Value low, Value high) { return {Range{{std::move(low), std::move(high)}}}; }
Value hex(std::string_view text) { return {Constant{*colorFromHex(text), 4, true}}; }

Value gradient(std::initializer_list<std::pair<double, const char*>> keys) {
  Curve curve{.gradient = true};
  for (const auto& [x, color] : keys) curve.keys.push_back({x, hex(color)});
  return {std::move(curve)};
}

Block material(const char* name, const char* motion, double density, double flow, Value color,
               std::vector<Property> more = {}) {
  Block block{.properties = std::move(more)};
  block.set({"name", std::string(name)});
  block.set({"motion", std::string(motion)});
  block.set({"density", number(density)});
  block.set({"flow", number(flow)});
  block.set({"color", std::move(color)});
  return block;
}

Block reaction(const char* first, const char* second, const char* firstAfter, const char* secondAfter, double chance) {
  return {.properties = {{"material", std::string(first)},
                         {"touching", std::string(second)},
                         {"becomes", std::string(firstAfter)},
                         {"otherBecomes", std::string(secondAfter)},
                         {"chance", number(chance)}}};
}

}  // namespace

std::span<const Block> builtinMaterials() {
  static const std::vector<Block> table = {
      material("sand", "powder", 1600, 0.9, between(hex("#d2a356"), hex("#f0d08c"))),
      material("water", "liquid", 1000, 1, hex("#2a7fd8b4"), {{"variation", number(0.03)}}),
      material("stone", "static", 2600, 0, hex("#747883")),
      material("fire", "gas", 0.3, 0.25,
               gradient({{0, "#ffe9a0"}, {0.3, "#ffa826"}, {0.65, "#f04a0cd0"}, {1, "#70100430"}}),
               {{"drag", number(0.4)},
                {"glow", number(2)},
                {"lifetime", between(number(0.55), number(1))},
                {"becomes", std::string("smoke")}}),
      material("smoke", "gas", 0.9, 0.5, gradient({{0, "#55555ab0"}, {0.6, "#6c6c7460"}, {1, "#80808800"}}),
               {{"drag", number(0.3)}, {"lifetime", between(number(1.5), number(4))}}),
      material("steam", "gas", 0.6, 0.6, gradient({{0, "#e8f0f8a0"}, {0.6, "#d0dce848"}, {1, "#c0ccd800"}}),
               {{"drag", number(0.2)}, {"lifetime", between(number(1.2), number(3))}}),
  };
  return table;
}

std::span<const Block> builtinReactions() {
  static const std::vector<Block> table = {reaction("fire", "water", "steam", "steam", 1)};
  return table;
}

std::string_view givenText(const Block& block, std::string_view property) {
  const Property* given = block.find(property);
  const auto* text = given ? std::get_if<std::string>(&given->data) : nullptr;
  return text ? std::string_view(*text) : std::string_view();
}

std::optional<CellMaterial> findMaterial(std::span<const Block> materials, std::string_view name) {
  const auto found = std::ranges::find_if(
      materials, [&](const Block& material) { return equalIgnoringCase(givenText(material, "name"), name); });
  return found == materials.end() ? std::nullopt : std::optional(static_cast<CellMaterial>(found - materials.begin()));
}

std::vector<Block> materialsOf(const GridDesc& grid) {
  constexpr double kAirDensity = 1.2;
  std::vector<Block> all = {material(kEmptyMaterial.data(), "gas", kAirDensity, 0, hex("#00000000"))};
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
