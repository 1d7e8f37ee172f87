#include "document/blocks.h"

#include <algorithm>

#include "authoring/text.h"

namespace motes::editor {
namespace {

using Visitor = std::function<void(Block&, const BlockLocation&)>;

void visitBlock(Block& block, const BlockLocation& location, const Visitor& visit) {
  visit(block, location);
  for (Property& property : block.properties) {
    auto* nested = std::get_if<Block>(&property.data);
    auto* list = std::get_if<std::vector<Block>>(&property.data);
    if (!nested && !list) continue;
    const BlockDecl* owner = builtinDeclaration(location.family, block.type);
    const PropertyDecl* declared = owner ? owner->find(property.name) : nullptr;
    if (declared && declared->kind == PropertyKind::Bindings && declared->nested != Family::Slot) continue;
    const Family family = declared ? declared->nested : location.family == Family::Slot ? Family::Slot : Family::Solid;
    const std::string pointer = location.pointer + pointerStep(property.name);
    if (nested) visitBlock(*nested, {family, location.emitter, -1, block.tag, pointer}, visit);
    for (int i = 0; list && i < std::ssize(*list); ++i)
      visitBlock((*list)[i], {family, location.emitter, i, block.tag, pointer + '/' + std::to_string(i)}, visit);
  }
}

void visitEmitter(EmitterDesc& emitter, int index, const Visitor& visit) {
  const std::string root = "/emitters/" + std::to_string(index);
  const auto visitList = [&](Family family, const char* key) {
    for (int i = 0; auto& block : *blockList(emitter, family)) {
      visitBlock(block, {family, index, i, 0, root + key + std::to_string(i)}, visit);
      ++i;
    }
  };
  visitBlock(emitter.settings, {Family::Emitter, index, index, 0, root}, visit);
  for (int i = 0; auto& attribute : emitter.attributes) {
    visitBlock(attribute.block, {Family::Attribute, index, i++, 0, root + "/attributes" + pointerStep(attribute.name)},
               visit);
  }
  visitList(Family::Spawner, "/spawners/");
  if (emitter.shape) visitBlock(*emitter.shape, {Family::Shape, index, -1, 0, root + "/shape"}, visit);
  visitBlock(emitter.initial, {Family::Initial, index, -1, 0, root + "/initial"}, visit);
  visitList(Family::Module, "/modules/");
  visitList(Family::Event, "/events/");
  visitList(Family::Renderer, "/renderers/");
}

void visitGrid(GridDesc& grid, int index, const Visitor& visit) {
  const std::string root = "/grids/" + std::to_string(index);
  visit(grid.settings, {Family::Grid, -1, index, 0, root, index});
  for (const auto& [family, key, list] : kGridLists) {
    for (int i = 0; i < std::ssize(grid.*list); ++i) {
      visit((grid.*list)[i], {family, -1, i, 0, root + pointerStep(key) + '/' + std::to_string(i), index});
    }
  }
}

}  // namespace

void forEachBlock(EffectDesc& effect, const Visitor& visit) {
  visitBlock(effect.settings, {}, visit);
  for (int i = 0; auto& parameter : effect.parameters) {
    visitBlock(parameter.block, {Family::Parameter, -1, i++, 0, "/parameters" + pointerStep(parameter.name)}, visit);
  }
  for (int i = 0; auto& emitter : effect.emitters) visitEmitter(emitter, i++, visit);
  for (int i = 0; i < std::ssize(effect.links); ++i)
    visit(effect.links[i], {Family::Link, -1, i, 0, "/links/" + std::to_string(i)});
  for (int i = 0; auto& grid : effect.grids) visitGrid(grid, i++, visit);
}

void forEachBlock(const EffectDesc& effect, const std::function<void(const Block&, const BlockLocation&)>& visit) {
  forEachBlock(const_cast<EffectDesc&>(effect), Visitor(visit));
}

std::vector<Value>* operandsOf(Value& value) {
  if (auto* range = std::get_if<Range>(&value.form)) return &range->ends;
  if (auto* noise = std::get_if<Noise>(&value.form)) return &noise->ends;
  auto* math = std::get_if<Math>(&value.form);
  return math ? &math->operands : nullptr;
}

const std::vector<Value>* operandsOf(const Value& value) { return operandsOf(const_cast<Value&>(value)); }

void forEachValue(Value& value, const std::function<void(Value&)>& visit) {
  visit(value);
  if (std::vector<Value>* inner = operandsOf(value)) {
    for (Value& each : *inner) forEachValue(each, visit);
  } else if (auto* curve = std::get_if<Curve>(&value.form)) {
    for (Key& key : curve->keys) forEachValue(key.y, visit);
  }
}

void forEachValue(EffectDesc& effect, const std::function<void(Value&)>& visit) {
  for (NamedValue& named : effect.values) forEachValue(named.value, visit);
  forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
    forEachProperty(block, location.family, [&](Property& property, bool) {
      if (auto* value = std::get_if<Value>(&property.data)) forEachValue(*value, visit);
    });
  });
}

bool holdsBindings(const Block& block, Family family, std::string_view property) {
  const PropertyDecl* declared = declarationOf(builtinCatalog(), block, family, property);
  return declared && declared->kind == PropertyKind::Bindings;
}

void forEachProperty(Block& block, Family family, const std::function<void(Property&, bool)>& visit) {
  for (Property& property : block.properties) {
    auto* nested = std::get_if<Block>(&property.data);
    if (nested && holdsBindings(block, family, property.name)) {
      for (Property& binding : nested->properties) visit(binding, true);
    } else {
      visit(property, false);
    }
  }
}

Block* findBlock(EffectDesc& effect, Tag tag, BlockLocation* location) {
  Block* found = nullptr;
  if (tag == 0) return found;
  forEachBlock(effect, [&](Block& block, const BlockLocation& where) {
    if (found || block.tag != tag) return;
    found = &block;
    if (location) *location = where;
  });
  return found;
}

const Block* findBlock(const EffectDesc& effect, Tag tag, BlockLocation* location) {
  return findBlock(const_cast<EffectDesc&>(effect), tag, location);
}

BlockLocation locationOf(const EffectDesc& effect, Tag tag) {
  BlockLocation location;
  findBlock(effect, tag, &location);
  return location;
}

EmitterDesc* findEmitter(EffectDesc& effect, Tag tag) {
  const int index = locationOf(effect, tag).emitter;
  return index >= 0 ? &effect.emitters[index] : nullptr;
}

const EmitterDesc* findEmitter(const EffectDesc& effect, Tag tag) {
  return findEmitter(const_cast<EffectDesc&>(effect), tag);
}

GridDesc* findGrid(EffectDesc& effect, Tag tag) {
  const int index = effect.grids.empty() ? -1 : locationOf(effect, tag).grid;
  return index >= 0 ? &effect.grids[index] : nullptr;
}

const GridDesc* findGrid(const EffectDesc& effect, Tag tag) { return findGrid(const_cast<EffectDesc&>(effect), tag); }

std::vector<Block>* blockList(GridDesc& grid, Family family) {
  const auto* list = std::ranges::find(kGridLists, family, &GridList::family);
  return list == std::end(kGridLists) ? nullptr : &(grid.*list->blocks);
}

std::vector<Block>* listAt(EffectDesc& effect, const BlockLocation& location) {
  if (location.grid >= 0) return blockList(effect.grids[location.grid], location.family);
  return location.emitter >= 0 && location.parent == 0 ? blockList(effect.emitters[location.emitter], location.family)
                                                       : nullptr;
}

const std::vector<Block>* listAt(const EffectDesc& effect, const BlockLocation& location) {
  return listAt(const_cast<EffectDesc&>(effect), location);
}

std::vector<Block>* blockList(EmitterDesc& emitter, Family family) {
  switch (family) {
    case Family::Spawner: return &emitter.spawners;
    case Family::Module: return &emitter.modules;
    case Family::Event: return &emitter.events;
    case Family::Renderer: return &emitter.renderers;
    default: return nullptr;
  }
}

const BlockDecl* builtinDeclaration(Family family, std::string_view type) {
  return builtinCatalog().find(family, type);
}

const PropertyDecl* declarationOf(const Catalog& catalog, const Block& block, Family family, std::string_view name) {
  const BlockDecl* owner = catalog.find(family, block.type);
  return owner ? owner->find(name) : nullptr;
}

const PropertyData* propertyOf(const Catalog& catalog, const Block& block, Family family, std::string_view name) {
  if (const Property* given = block.find(name)) return &given->data;
  const PropertyDecl* declared = declarationOf(catalog, block, family, name);
  return declared && declared->defaultValue ? &*declared->defaultValue : nullptr;
}

std::optional<std::array<double, 4>> constantOf(const Catalog& catalog, const Block& block, Family family,
                                                std::string_view name) {
  const PropertyData* data = propertyOf(catalog, block, family, name);
  if (const auto* integer = std::get_if<std::int64_t>(data))
    return std::array<double, 4>{static_cast<double>(*integer)};
  const auto* value = std::get_if<Value>(data);
  const auto* constant = value ? std::get_if<Constant>(&value->form) : nullptr;
  const PropertyDecl* declared = declarationOf(catalog, block, family, name);
  if (!constant || !declared) return std::nullopt;
  return widen(*constant, declared->type);
}

Value numberValue(double number) { return {Constant{{number}, 1}}; }

Value vectorValue(const Coordinates& vector) { return {Constant{{vector[0], vector[1], vector[2]}, 3}}; }

std::string pointerStep(std::string_view name) { return '/' + pointerToken(name); }

}  // namespace motes::editor
