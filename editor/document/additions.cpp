#include "document/additions.h"

#include <algorithm>

#include "document/operations.h"
#include "model/block_view.h"
#include "model/grid_materials.h"
#include "modules/builtin.h"

namespace motes::editor {

void addBlock(EffectDesc& effect, Tag emitter, Family family, Block block) {
  EmitterDesc* target = findEmitter(effect, emitter);
  if (!target) return;
  if (family == Family::Shape) {
    target->shape = std::move(block);
  } else if (family == Family::Attribute) {
    target->attributes.push_back({uniqueVariableName(effect, "custom"), std::move(block)});
  } else if (std::vector<Block>* list = blockList(*target, family)) {
    list->push_back(std::move(block));
  }
}

Block makeEvent(const std::string& trigger, const std::string& property, const std::string& target) {
  return {.properties = {{"on", trigger}, {property, target}}};
}

Block retyped(const Block& block, Family family, const std::string& type) {
  Block changed = makeBlock(family, type);
  changed.tag = block.tag;
  changed.unknown = block.unknown;
  const BlockDecl* from = builtinCatalog().find(family, block.type);
  const BlockDecl* to = builtinCatalog().find(family, type);
  for (const Property& property : block.properties) {
    const PropertyDecl* before = from ? from->find(property.name) : nullptr;
    const PropertyDecl* after = to ? to->find(property.name) : nullptr;
    if (!before || !after || before->kind != after->kind || before->type != after->type) continue;
    if (before->min < after->min || before->max > after->max) continue;
    const auto* choice = after->kind == PropertyKind::Choice ? std::get_if<std::string>(&property.data) : nullptr;
    if (!choice || std::ranges::count(after->choices, *choice) > 0) changed.set(property);
  }
  return changed;
}

std::string addSubEmitter(EffectDesc& effect) {
  EmitterDesc emitter = makeEmitter("child");
  emitter.spawners.clear();
  emitter.initial.set({"lifetime", numberValue(0.6)});
  emitter.initial.set({"size", numberValue(0.1)});
  emitter.initial.set({"spread", numberValue(180)});
  const int place = addEmitter(effect, std::move(emitter));
  return std::string(effect.emitters[place].name());
}

std::string addParameter(EffectDesc& effect, std::string_view wanted, const Constant& fallback) {
  constexpr const char* kTypes[] = {"float", "vec3", "vec3", "color"};
  Block block{.type = kTypes[fallback.width - 1]};
  Constant start = fallback;
  start.width = widthOf(variableType(block.type));
  block.set({"default", Value{start}});
  effect.parameters.push_back({uniqueVariableName(effect, wanted), std::move(block)});
  return effect.parameters.back().name;
}

std::string addParameter(EffectDesc& effect, ValueType type) {
  if (type == ValueType::Color) return addParameter(effect, "tint", {{1, 1, 1, 1}, 4, true});
  return type == ValueType::Float ? addParameter(effect, "amount", {{1}}) : addParameter(effect, "offset", {{}, 3});
}

std::string addValue(EffectDesc& effect, std::string_view wanted, Value value) {
  effect.values.push_back({uniqueVariableName(effect, wanted), std::move(value)});
  return effect.values.back().name;
}

ValueType variableType(std::string_view blockType) {
  const BlockDecl* declaration = builtinCatalog().find(Family::Parameter, blockType);
  return declaration ? declaration->find("default")->type : ValueType::Float;
}

const NamedBlock* findParameter(const EffectDesc& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.parameters, name, &NamedBlock::name);
  return found == effect.parameters.end() ? nullptr : &*found;
}

const Value* findValue(const EffectDesc& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.values, name, &NamedValue::name);
  return found == effect.values.end() ? nullptr : &found->value;
}

Value* findValue(EffectDesc& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.values, name, &NamedValue::name);
  return found == effect.values.end() ? nullptr : &found->value;
}

std::string nameOfBlock(const EffectDesc& effect, Tag tag) {
  BlockPlace place;
  if (!findBlock(effect, tag, &place)) return {};
  switch (place.family) {
    case Family::Emitter: return std::string(effect.emitters[place.emitter].name());
    case Family::Grid: return std::string(effect.grids[place.grid].name());
    case Family::Material: return std::string(givenText(effect.grids[place.grid].materials[place.index], "name"));
    case Family::Parameter: return effect.parameters[place.index].name;
    case Family::Attribute: return effect.emitters[place.emitter].attributes[place.index].name;
    default: return {};
  }
}

bool isRelevant(const Block& block, Family family, const PropertyDecl& property) {
  if (!property.relevance) return true;
  const PropertyData* other = propertyOf(block, family, property.relevance->property);
  const auto among = [&](std::string_view word) { return std::ranges::count(property.relevance->values, word) > 0; };
  if (const auto* flag = std::get_if<bool>(other)) return among(*flag ? "true" : "false");
  const auto* choice = std::get_if<std::string>(other);
  return (choice && among(*choice)) || among(other ? "true" : "false");
}

bool isSwitchedOn(const Block& block) {
  const Property* enabled = block.find("enabled");
  return !enabled || enabled->data != PropertyData(false);
}

void setSwitchedOn(Block& block, bool isOn) {
  block.erase("enabled");
  if (!isOn) block.set({"enabled", false});
}

}  // namespace motes::editor
