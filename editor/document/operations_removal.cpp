// Removing a block or a value, and mending whatever referred to it.
#include <QByteArray>
#include <algorithm>

#include "document/additions.h"
#include "document/estimates.h"
#include "document/events.h"
#include "document/grids.h"
#include "document/links.h"
#include "document/operations.h"

namespace motes::editor {
namespace {

void erasePosition(std::vector<NodePosition>& positions, const std::string& name) {
  std::erase_if(positions, [&](const NodePosition& position) { return position.name == name; });
}

/// A formula stays one, and any other form becomes its typical numbers.
std::string spelledOut(const Value& value, const Constant& typical) {
  if (const auto* formula = std::get_if<Formula>(&value.form)) return '(' + formula->text + ')';
  if (const auto* parameter = std::get_if<ParameterRef>(&value.form)) return parameter->name;
  if (const auto* named = std::get_if<ValueRef>(&value.form)) return named->name;
  std::string text;
  for (int i = 0; i < typical.width; ++i) {
    text.append(i > 0 ? ", " : "").append(QByteArray::number(typical.parts[i], 'g', 9).toStdString());
  }
  return typical.width > 1 ? "vec" + std::to_string(typical.width) + '(' + text + ')' : text;
}

/// Puts `value` wherever the effect uses `reference`, a parameter or a named value that has just been removed.
void replaceUses(const Catalog& catalog, EffectDesc& effect, const Value& reference, const Value& value,
                 const Constant& typical) {
  const std::string name = namesIn(reference).front(), text = spelledOut(value, typical);
  const auto replaceWithin = [&](Value& root, ValueType wanted) {
    // A use of the wrong type is only an error, but a copy of the wrong type couldn't be read back.
    const bool isFit = fits(static_cast<ValueType>(typical.width - 1), wanted);
    forEachValue(root, [&](Value& user) {
      if (user.form == reference.form) user = isFit ? value : numberValue(typical.parts[0]);
      if (auto* formula = std::get_if<Formula>(&user.form)) formula->text = renameInFormula(formula->text, name, text);
    });
  };
  for (NamedValue& named : effect.values) replaceWithin(named.value, ValueType::Any);
  forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
    forEachProperty(block, location.family, [&](Property& property, bool isBinding) {
      const PropertyDecl* declared =
          isBinding ? nullptr : declarationOf(catalog, block, location.family, property.name);
      if (auto* held = std::get_if<Value>(&property.data))
        replaceWithin(*held, declared ? declared->type : ValueType::Any);
    });
  });
}

void cutEventsTo(EffectDesc& effect, const std::string& name) {
  for (EmitterDesc& emitter : effect.emitters) {
    for (auto event = emitter.events.begin(); event != emitter.events.end();) {
      const bool isCut = targetOf(*event) == name;
      if (isCut) setEventProperty(*event, event->find("play") ? "play" : "emitter", std::nullopt);
      event = isCut && isIdleEvent(*event) ? emitter.events.erase(event) : event + 1;
    }
  }
}

void removeLink(EffectDesc& effect, int index) {
  const std::string name(linkName(effect.links[index]));
  effect.links.erase(effect.links.begin() + index);
  erasePosition(effect.editor.links, name);
  cutEventsTo(effect, name);
}

void removeEmitter(EffectDesc& effect, int index) {
  const std::string name(effect.emitters[index].name());
  effect.emitters.erase(effect.emitters.begin() + index);
  erasePosition(effect.editor.emitters, name);
  cutEventsTo(effect, name);
  for (GridDesc& grid : effect.grids) {
    for (Block& reaction : grid.reactions) {
      if (givenText(reaction, "emitter") == name) reaction.erase("emitter");
    }
  }
}

/// Puts a path wherever a property names a texture parameter that has just been removed.
void replaceTextureUses(EffectDesc& effect, const std::string& name, const std::string& path) {
  forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
    const BlockDecl* declaration = builtinDeclaration(location.family, block.type);
    for (Property& property : block.properties) {
      const PropertyDecl* declared = declaration ? declaration->find(property.name) : nullptr;
      const bool takesPath = !declared || declared->kind == PropertyKind::Texture;
      if (takesPath && property.data == PropertyData(Value{ParameterRef{name}})) property.data = path;
    }
  });
}

void removeParameter(const Catalog& catalog, EffectDesc& effect, int index) {
  const NamedBlock parameter = effect.parameters[index];
  effect.parameters.erase(effect.parameters.begin() + index);
  erasePosition(effect.editor.parameters, parameter.name);
  const PropertyData& data = *propertyOf(parameter.block, Family::Parameter, "default");
  if (const auto* path = std::get_if<std::string>(&data)) return replaceTextureUses(effect, parameter.name, *path);
  const auto& defaultValue = std::get<Value>(data);
  const ValueType type = variableType(parameter.block.type);
  replaceUses(catalog, effect, {ParameterRef{parameter.name}}, defaultValue,
              {widen(Estimates(effect).of(defaultValue), type), widthOf(type)});
}

}  // namespace

void removeBlock(const Catalog& catalog, EffectDesc& effect, Tag tag) {
  const BlockLocation location = locationOf(effect, tag);
  if (location.parent != 0) {
    for (Property& property : findBlock(effect, location.parent)->properties) {
      // The last of a list stays, because a file may not have an empty one.
      auto* list = std::get_if<std::vector<Block>>(&property.data);
      if (list && list->size() > 1) std::erase_if(*list, [&](const Block& item) { return item.tag == tag; });
    }
    std::erase_if(findBlock(effect, location.parent)->properties, [&](const Property& property) {
      const auto* nested = std::get_if<Block>(&property.data);
      return nested && nested->tag == tag;
    });
  } else if (location.family == Family::Parameter) {
    removeParameter(catalog, effect, location.index);
  } else if (location.family == Family::Emitter) {
    removeEmitter(effect, location.emitter);
  } else if (location.family == Family::Link) {
    removeLink(effect, location.index);
  } else if (location.family == Family::Grid) {
    removeGrid(effect, location.grid);
  } else if (location.family == Family::Material) {
    removeMaterial(effect, location.grid, location.index);
  } else if (std::vector<Block>* list = listAt(effect, location)) {
    list->erase(list->begin() + location.index);
  } else if (location.emitter >= 0) {
    EmitterDesc& emitter = effect.emitters[location.emitter];
    if (location.family == Family::Shape) emitter.shape.reset();
    if (location.family == Family::Attribute) emitter.attributes.erase(emitter.attributes.begin() + location.index);
  }
}

void removeValue(const Catalog& catalog, EffectDesc& effect, const std::string& name) {
  const auto found = std::ranges::find(effect.values, name, &NamedValue::name);
  if (found == effect.values.end()) return;
  NamedValue removed = *found;
  const Value reference{ValueRef{removed.name}};
  const Constant typical = Estimates(effect).of(reference);
  effect.values.erase(found);
  erasePosition(effect.editor.values, removed.name);
  // A value that refers to itself would be copied into itself for ever.
  forEachValue(removed.value, [&](Value& value) {
    if (value.form == reference.form) value = numberValue(0);
    if (auto* formula = std::get_if<Formula>(&value.form))
      formula->text = renameInFormula(formula->text, removed.name, "0");
  });
  replaceUses(catalog, effect, reference, removed.value, typical);
}

}  // namespace motes::editor
