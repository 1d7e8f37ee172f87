#include "document/operations.h"

#include <algorithm>
#include <utility>

#include "authoring/custom_module.h"
#include "authoring/formulas.h"
#include "document/additions.h"
#include "document/events.h"
#include "document/grids.h"
#include "document/links.h"
#include "document/stage_settings.h"

namespace motes::editor {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isWordCharacter(char c) { return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool holdsText(const Block& block, std::string_view property, std::string_view text) {
  return block.find(property) && givenText(block, property) == text;
}

/// A name is taken by an id too, since two emitters with one id would draw the same random numbers.
bool isEmitterKeyTaken(const EffectDesc& effect, std::string_view name) {
  const auto takesIt = [&](const Block& settings) {
    return holdsText(settings, "name", name) || holdsText(settings, "id", name);
  };
  return std::ranges::any_of(effect.emitters, takesIt, &EmitterDesc::settings) ||
         std::ranges::any_of(effect.links, takesIt);
}

/// Gives the settings of a new emitter or link a name and an id that the effect doesn't have.
std::string giveFreeName(const EffectDesc& effect, Block& settings) {
  std::string name = uniqueEmitterName(effect, givenText(settings, "name"));
  if (isEmitterKeyTaken(effect, givenText(settings, "id"))) settings.erase("id");
  settings.set({"name", name});
  return name;
}

/// Renames an emitter or a link, given its settings and the positions of its kind.
bool renameTarget(EffectDesc& effect, Block& settings, std::vector<NodePosition>& positions, const std::string& name) {
  if (!whyNotEmitterName(effect, name).empty()) return false;
  const std::string old(givenText(settings, "name"));
  renameKeepingId(settings, old, name);
  renamePosition(positions, old, name);
  forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
    const BlockDecl* declaration = builtinDeclaration(location.family, block.type);
    if (!declaration) return;
    for (const PropertyDecl& property : declaration->properties) {
      const bool namesTarget = property.kind == PropertyKind::Emitter || property.kind == PropertyKind::Playable;
      if (namesTarget && holdsText(block, property.name, old)) block.set({property.name, name});
    }
  });
  return true;
}

}  // namespace

void clearTags(Block& block) {
  block.tag = 0;
  for (Property& property : block.properties) {
    if (auto* nested = std::get_if<Block>(&property.data)) clearTags(*nested);
    if (auto* list = std::get_if<std::vector<Block>>(&property.data)) std::ranges::for_each(*list, clearTags);
  }
}

std::string firstFree(std::string_view wanted, const std::function<bool(const std::string&)>& isTaken) {
  std::string name(wanted);
  while (wanted.size() > 1 && isDigit(wanted.back())) wanted.remove_suffix(1);
  for (int number = 2; isTaken(name); ++number) name = std::string(wanted).append(std::to_string(number));
  return name;
}

void renameKeepingId(Block& settings, const std::string& old, const std::string& name) {
  if (!settings.find("id")) {
    settings.set({"id", old});
  } else if (holdsText(settings, "id", name)) {
    settings.erase("id");
  }
  settings.set({"name", name});
}

void renamePosition(std::vector<NodePosition>& positions, const std::string& from, const std::string& to) {
  std::erase_if(positions, [&](const NodePosition& position) { return position.name == to; });
  for (NodePosition& position : positions) {
    if (position.name == from) position.name = to;
  }
}

bool isIdleEvent(const Block& event) {
  return !event.find("emitter") && !event.find("play") && !event.find("signal") && !event.find("material");
}

Block makeBlock(const Catalog& catalog, Family family, std::string_view type) {
  Block block{.type = std::string(type)};
  if (const BlockDecl* declaration = catalog.find(family, type)) {
    for (const PropertyDecl& property : declaration->properties) {
      if (property.isRequired && property.defaultValue) block.set({property.name, *property.defaultValue});
    }
  }
  return block;
}

EmitterDesc makeEmitter(const std::string& name) {
  EmitterDesc emitter;
  emitter.settings.set({"name", name});
  emitter.spawners.push_back(makeBlock(Family::Spawner, "rate"));
  emitter.spawners[0].set({"rate", numberValue(40)});
  emitter.initial.set({"lifetime", numberValue(1.5)});
  emitter.initial.set({"size", numberValue(0.2)});
  emitter.initial.set({"speed", numberValue(1.5)});
  emitter.initial.set({"spread", numberValue(20)});
  emitter.renderers.push_back(makeBlock(Family::Renderer, "sprite"));
  return emitter;
}

EffectDesc makeEffect() {
  EffectDesc effect;
  effect.emitters.push_back(makeEmitter("emitter"));
  return effect;
}

std::string uniqueEmitterName(const EffectDesc& effect, std::string_view wanted) {
  return firstFree(wanted.empty() ? "emitter" : wanted,
                   [&](const std::string& name) { return isEmitterKeyTaken(effect, name); });
}

std::string uniqueVariableName(const EffectDesc& effect, std::string_view wanted) {
  std::string word(wanted);
  std::ranges::replace_if(word, [](char c) { return !isWordCharacter(c); }, '_');
  if (word.empty() || isDigit(word[0])) word.insert(0, "value");
  return firstFree(word, [&](const std::string& name) { return !whyNotVariableName(effect, name).empty(); });
}

std::string whyNotEmitterName(const EffectDesc& effect, std::string_view name) {
  if (name.empty()) return "It needs a name.";
  if (findLink(effect, name)) return "A link has that name.";
  if (std::ranges::find(effect.emitters, name, &EmitterDesc::name) == effect.emitters.end()) return {};
  return "An emitter has that name.";
}

std::string whyNotVariableName(const EffectDesc& effect, std::string_view name) {
  if (!isIdentifier(name)) {
    return "Use letters, digits and _, and start with a letter, so that formulas can use the name.";
  }
  const auto among = [&](const auto& list) {
    return std::ranges::any_of(list, [&](const auto& each) { return each.name == name; });
  };
  if (among(formulaVariables()) || among(formulaFunctions())) return "Formulas already use that name.";
  if (among(effect.parameters)) return "A parameter has that name.";
  if (among(effect.values)) return "A value has that name.";
  if (std::ranges::any_of(effect.emitters, among, &EmitterDesc::attributes)) return "An attribute has that name.";
  return {};
}

bool renameEmitter(EffectDesc& effect, Tag emitter, const std::string& name) {
  EmitterDesc* renamed = findEmitter(effect, emitter);
  return renamed && renameTarget(effect, renamed->settings, effect.editor.emitters, name);
}

bool renameLink(EffectDesc& effect, Tag link, const std::string& name) {
  const auto renamed = std::ranges::find(effect.links, link, &Block::tag);
  return renamed != effect.links.end() && renameTarget(effect, *renamed, effect.editor.links, name);
}

bool renameVariable(EffectDesc& effect, const std::string& from, const std::string& to) {
  if (!whyNotVariableName(effect, to).empty()) return false;
  // `from` may be the very string that is about to change.
  const std::string old = from;  // NOLINT(performance-unnecessary-copy-initialization)
  const auto renameIn = [&](auto& variables, std::vector<NodePosition>& positions) {
    const auto found = std::ranges::find_if(variables, [&](const auto& each) { return each.name == old; });
    if (found == variables.end()) return false;
    found->name = to;
    renamePosition(positions, old, to);
    return true;
  };
  if (!renameIn(effect.parameters, effect.editor.parameters) && !renameIn(effect.values, effect.editor.values))
    return false;
  renamePointOnStage(effect, old, to);
  forEachValue(effect, [&](Value& value) {
    if (auto* parameter = std::get_if<ParameterRef>(&value.form); parameter && parameter->name == old) {
      parameter->name = to;
    }
    if (auto* reference = std::get_if<ValueRef>(&value.form); reference && reference->name == old) reference->name = to;
    if (auto* formula = std::get_if<Formula>(&value.form)) formula->text = renameInFormula(formula->text, old, to);
  });
  return true;
}

bool renameAttribute(EffectDesc& effect, Tag attribute, const std::string& name) {
  const BlockLocation where = locationOf(effect, attribute);
  if (where.family != Family::Attribute || !whyNotVariableName(effect, name).empty()) return false;
  const std::string old = std::exchange(effect.emitters[where.emitter].attributes[where.index].name, name);
  const auto renameWithin = [&](Value& value) {
    if (auto* formula = std::get_if<Formula>(&value.form)) formula->text = renameInFormula(formula->text, old, name);
  };
  forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
    if (location.emitter != where.emitter) return;
    if (holdsText(block, "attribute", old)) block.set({"attribute", name});
    forEachProperty(block, location.family, [&](Property& property, bool) {
      if (auto* value = std::get_if<Value>(&property.data)) forEachValue(*value, renameWithin);
    });
  });
  // Named values are shared, so they follow only when no other emitter has an attribute of the old name.
  if (whyNotVariableName(effect, old).empty()) {
    for (NamedValue& named : effect.values) forEachValue(named.value, renameWithin);
  }
  return true;
}

int addEmitter(EffectDesc& effect, EmitterDesc emitter) {
  const std::string old(emitter.name());
  const std::string name = giveFreeName(effect, emitter.settings);
  for (Block& event : emitter.events) {
    if (targetOf(event) == old) event.set({event.find("play") ? "play" : "emitter", name});
  }
  effect.emitters.push_back(std::move(emitter));
  const int index = static_cast<int>(effect.emitters.size()) - 1;
  forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
    if (location.emitter == index) block.tag = 0;
  });
  return index;
}

int addLink(EffectDesc& effect, Block link) {
  giveFreeName(effect, link);
  link.tag = 0;
  effect.links.push_back(std::move(link));
  return static_cast<int>(effect.links.size()) - 1;
}

void duplicateBlock(EffectDesc& effect, Tag tag) {
  BlockLocation location;
  const Block* block = findBlock(effect, tag, &location);
  if (!block) return;
  if (location.family == Family::Emitter) {
    addEmitter(effect, effect.emitters[location.emitter]);
  } else if (location.family == Family::Link) {
    addLink(effect, *block);
  } else if (location.family == Family::Grid) {
    GridDesc copy = effect.grids[location.grid];
    moveClear(copy, effect);
    addGrid(effect, std::move(copy));
  } else if (std::vector<Block>* list = listAt(effect, location)) {
    Block copy = location.family == Family::Material ? copyOfMaterial(effect.grids[location.grid], *block) : *block;
    copy.erase("id");
    clearTags(copy);
    list->insert(list->begin() + location.index + 1, std::move(copy));
  }
}

void moveBlock(EffectDesc& effect, Tag tag, Tag owner, int index) {
  BlockLocation location;
  EmitterDesc* target = findEmitter(effect, owner);
  std::vector<Block>* from = findBlock(effect, tag, &location) ? listAt(effect, location) : nullptr;
  std::vector<Block>* to = target ? blockList(*target, location.family) : nullptr;
  if (location.grid >= 0 && findGrid(effect, owner) == &effect.grids[location.grid]) to = from;
  if (!from || !to) return;
  Block block = std::move((*from)[location.index]);
  from->erase(from->begin() + location.index);
  if (from == to && index > location.index) --index;
  to->insert(to->begin() + std::clamp(index, 0, static_cast<int>(to->size())), std::move(block));
}

std::string renameInFormula(std::string_view formula, std::string_view from, std::string_view to) {
  return renameVariables(formula, [&](std::string_view name) { return std::string(name == from ? to : name); });
}

}  // namespace motes::editor
