// Finding the blocks of an effect by their tags.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "authoring/model.h"

namespace motes::editor {

/// Names a block for as long as its document is open, through edits, undo and redo. 0 names nothing. An emitter's or a
/// grid's tag is that of its `settings`.
using Tag = std::uint32_t;

struct BlockLocation {
  Family family = Family::Effect;
  int emitter = -1;       ///< Its emitter's index in the list, or -1 outside any.
  int index = -1;         ///< Its own index in its list, or -1 if it isn't in one.
  Tag parent = 0;         ///< For a nested block, the block that holds it.
  std::string pointer{};  ///< Its JSON pointer.
  int grid = -1;          ///< Its grid's index in the list, or -1 outside any.
};

/// Visits every block, nested ones too, each before those within it.
void forEachBlock(const EffectDesc& effect, const std::function<void(const Block&, const BlockLocation&)>& visit);
void forEachBlock(EffectDesc& effect, const std::function<void(Block&, const BlockLocation&)>& visit);
/// Visits every value: of properties, named, and within other values, each before those within it.
void forEachValue(EffectDesc& effect, const std::function<void(Value&)>& visit);
void forEachValue(Value& value, const std::function<void(Value&)>& visit);
/// Whether the property holds named bindings. Their block has no tag, and forEachBlock passes it by.
bool holdsBindings(const Block& block, Family family, std::string_view property);
/// Visits a block's properties, with each binding in place of the property that holds them.
void forEachProperty(Block& block, Family family, const std::function<void(Property&, bool isBinding)>& visit);
/// The two values within a range, noise or maths. Null for any other form.
const std::vector<Value>* operandsOf(const Value& value);
std::vector<Value>* operandsOf(Value& value);

/// Null if there is none.
const Block* findBlock(const EffectDesc& effect, Tag tag, BlockLocation* location = nullptr);
Block* findBlock(EffectDesc& effect, Tag tag, BlockLocation* location = nullptr);
/// That of the effect's settings if there is no such block.
BlockLocation locationOf(const EffectDesc& effect, Tag tag);
/// The emitter that is, or holds, the block.
const EmitterDesc* findEmitter(const EffectDesc& effect, Tag tag);
EmitterDesc* findEmitter(EffectDesc& effect, Tag tag);
/// The grid that is, or holds, the block.
const GridDesc* findGrid(const EffectDesc& effect, Tag tag);
GridDesc* findGrid(EffectDesc& effect, Tag tag);
/// A grid's materials, reactions, fills, sources or drains. Null for another family.
std::vector<Block>* blockList(GridDesc& grid, Family family);
/// The list of an emitter or a grid that holds the block at that location, if any.
const std::vector<Block>* listAt(const EffectDesc& effect, const BlockLocation& location);
std::vector<Block>* listAt(EffectDesc& effect, const BlockLocation& location);
/// An emitter's spawners, modules, events or renderers. Null for another family.
std::vector<Block>* blockList(EmitterDesc& emitter, Family family);

/// A family that is the same in every catalog, so that none need be given: any but Module, which a game can add to.
struct FixedFamily {
  consteval FixedFamily(Family fixed) : family(fixed) {
    if (fixed == Family::Module) throw "a module needs its document's catalog";
  }
  Family family;
};

/// Null for a game's module. That holds only values, so it has no nested blocks and names no asset, emitter or
/// material.
const BlockDecl* builtinDeclaration(Family family, std::string_view type = {});
/// Null if the catalog lacks the block's type, or that type lacks the property.
const PropertyDecl* declarationOf(const Catalog& catalog, const Block& block, Family family, std::string_view name);

/// The block's own data for the property, or else the declared default. Null if there is neither.
const PropertyData* propertyOf(const Catalog& catalog, const Block& block, Family family, std::string_view name);
inline const PropertyData* propertyOf(const Block& block, FixedFamily fixed, std::string_view name) {
  return propertyOf(builtinCatalog(), block, fixed.family, name);
}
/// A property's parts, if it or its default is a constant or an integer.
std::optional<std::array<double, 4>> constantOf(const Catalog& catalog, const Block& block, Family family,
                                                std::string_view name);
inline std::optional<std::array<double, 4>> constantOf(const Block& block, FixedFamily fixed, std::string_view name) {
  return constantOf(builtinCatalog(), block, fixed.family, name);
}

Value numberValue(double number);
Value vectorValue(const Coordinates& vector);

/// One step of a JSON pointer, with "~" and "/" escaped.
std::string pointerStep(std::string_view name);

}  // namespace motes::editor
