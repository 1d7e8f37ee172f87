#include "document/additions.h"

#include <algorithm>

#include "document/estimates.h"
#include "document/events.h"
#include "document/links.h"
#include "document/operations.h"
#include "document/targets.h"

namespace motes::editor {
namespace {

/// Roughly that of all the emitter's particles that are alive at once.
double totalMass(const EffectDesc& effect, const EmitterDesc& emitter) {
  Estimates estimates(effect);
  const auto typical = [&](const Block& block, FixedFamily family, std::string_view name) {
    const auto* value = std::get_if<Value>(propertyOf(block, family, name));
    return value ? estimates.of(*value).parts[0] : 0;
  };
  double count = 0;
  for (const Block& spawner : emitter.spawners) {
    count += typical(spawner, Family::Spawner, "count") +
             typical(spawner, Family::Spawner, "rate") * typical(emitter.initial, Family::Initial, "lifetime");
  }
  constexpr double kCountIfUnknown = 100;
  return (count >= 1 ? count : kCountIfUnknown) * typical(emitter.initial, Family::Initial, "mass");
}

/// The power of ten with which the particles together pull about as hard as a mass of 1 does by default.
double gravityFor(double totalMass) {
  double divisor = 1;
  while (divisor * 3 < std::min(totalMass, 1e12)) divisor *= 10;
  return 1 / divisor;
}

Value overLife(Value from, Value to, bool isGradient = false) {
  return {Curve{.keys = {{0, std::move(from)}, {1, std::move(to)}}, .gradient = isGradient}};
}

std::vector<Property> starterProperties(const EffectDesc& effect, const EmitterDesc& emitter,
                                        const std::string& module) {
  if (module == "size" || module == "alpha") return {{"value", overLife(numberValue(1), numberValue(0))}};
  if (module == "color")
    return {{"value", overLife({Constant{{1, 1, 1, 1}, 4, true}}, {Constant{{1, 0, 0, 1}, 4, true}}, true)}};
  if (module == "scale") return {{"value", vectorValue({1, 2, 1})}};
  if (module == "spin") return {{"speed", numberValue(90)}};
  if (module == "turn") return {{"rotation", overLife(numberValue(0), numberValue(180))}};
  if (module == "killWhen") return {{"condition", Value{Formula{"life > 0.75"}}}};
  if (module == "set") return {{"value", Value{Formula{"size + 0.2 * dt"}}}};
  if (module == "fluid") return {{"viscosity", numberValue(10)}, {"maxAcceleration", numberValue(30)}};
  if (module == "nbody")
    return {{"gravity", numberValue(gravityFor(totalMass(effect, emitter)))}, {"softening", numberValue(0.1)}};
  return {};
}

}  // namespace

Block starterBlock(const Catalog& catalog, const EffectDesc& effect, Tag emitter, Family family,
                   const std::string& type) {
  Block block = makeBlock(catalog, family, type);
  if (const EmitterDesc* owner = findEmitter(effect, emitter); owner && family == Family::Module) {
    for (Property& property : starterProperties(effect, *owner, type)) block.set(std::move(property));
  }
  return block;
}

void addBlock(EffectDesc& effect, Tag emitter, Family family, Block block) {
  EmitterDesc* target = findEmitter(effect, emitter);
  if (!target) return;
  if (family == Family::Module && block.type == "beam") prepareForBeam(*target);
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

Block retyped(const Catalog& catalog, const Block& block, Family family, const std::string& type) {
  Block changed = makeBlock(catalog, family, type);
  changed.tag = block.tag;
  changed.unknown = block.unknown;
  for (const Property& property : block.properties) {
    const PropertyDecl* before = declarationOf(catalog, block, family, property.name);
    const PropertyDecl* after = declarationOf(catalog, changed, family, property.name);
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
  const int index = addEmitter(effect, std::move(emitter));
  return std::string(effect.emitters[index].name());
}

std::string addPlayedEmitter(EffectDesc& effect) {
  EmitterDesc emitter = makeEmitter("run");
  emitter.settings.set({"duration", numberValue(0.5)});
  emitter.initial.set({"lifetime", numberValue(0.6)});
  emitter.initial.set({"size", numberValue(0.1)});
  const int index = addEmitter(effect, std::move(emitter));
  return std::string(effect.emitters[index].name());
}

std::string addParameter(EffectDesc& effect, std::string_view wanted, const Constant& defaultValue) {
  constexpr const char* kTypes[] = {"float", "vec3", "vec3", "color"};
  Block block{.type = kTypes[defaultValue.width - 1]};
  Constant start = defaultValue;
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
  const BlockDecl* declaration = builtinDeclaration(Family::Parameter, blockType);
  return declaration ? declaration->find("default")->type : ValueType::Float;
}

const NamedBlock* findParameter(const EffectDesc& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.parameters, name, &NamedBlock::name);
  return found == effect.parameters.end() ? nullptr : &*found;
}

const Value* findValue(const EffectDesc& effect, std::string_view name) {
  return findValue(const_cast<EffectDesc&>(effect), name);
}

Value* findValue(EffectDesc& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.values, name, &NamedValue::name);
  return found == effect.values.end() ? nullptr : &found->value;
}

std::string nameOfBlock(const EffectDesc& effect, Tag tag) {
  const BlockLocation location = locationOf(effect, tag);
  switch (location.family) {
    case Family::Emitter: return std::string(effect.emitters[location.emitter].name());
    case Family::Link: return std::string(linkName(effect.links[location.index]));
    case Family::Grid: return std::string(effect.grids[location.grid].name());
    case Family::Material: return std::string(givenText(effect.grids[location.grid].materials[location.index], "name"));
    case Family::Parameter: return effect.parameters[location.index].name;
    case Family::Attribute: return effect.emitters[location.emitter].attributes[location.index].name;
    default: return {};
  }
}

bool isRelevant(const Catalog& catalog, const Block& block, Family family, const PropertyDecl& property) {
  if (family == Family::Event && !block.find(property.name) && !mattersToEvent(block, property.name)) return false;
  if (!property.relevance) return true;
  const PropertyData* other = propertyOf(catalog, block, family, property.relevance->property);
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
