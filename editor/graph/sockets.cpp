#include "graph/sockets.h"

#include <algorithm>
#include <iterator>
#include "document/additions.h"
#include "document/custom_modules.h"
#include "document/estimates.h"
#include "document/events.h"
#include "document/links.h"
#include "document/operations.h"
#include "document/pixel_nodes.h"
#include "library/module_entries.h"
#include "widgets/value_conversion.h"

namespace motes::editor {
namespace {

/// The property of a socket of a linked file's parameter is this, and the parameter's name.
constexpr std::string_view kBindingPrefix = "parameters/";

Value* operandOf(Value& value, int operand) {
  if (operand < 0) return &value;
  if (auto* curve = std::get_if<Curve>(&value.form))
    return operand < std::ssize(curve->keys) ? &curve->keys[operand].y : nullptr;
  return operandsOf(value) && operand < 2 ? &(*operandsOf(value))[operand] : nullptr;
}

/// The pixel node that the socket is an input of, if any.
std::optional<PixelNode> pixelNodeAt(const EffectDesc& effect, const Socket& input) {
  const Value* named = input.item.kind == Item::Kind::Value ? findValue(effect, input.item.name) : nullptr;
  std::optional<PixelNode> node = named ? pixelNodeOf(effect, *named) : std::nullopt;
  if (node && (input.operand < 0 || input.operand >= std::ssize(node->inputs))) node.reset();
  return node;
}

QString inWords(ValueType type) { return type == ValueType::Vec2 ? wordFor(type) : wordFor(type).toLower(); }

/// The values that a named value combines must agree with one another.
QString whyNotOperand(const EffectDesc& effect, const std::string& source, ValueType given, const Socket& to) {
  if (source == to.item.name) return QObject::tr("A value can't feed itself.");
  if (dependsOn(effect, source, to.item.name)) {
    return QObject::tr("That would make a loop: “%1” already uses “%2”.").arg(toQt(source), toQt(to.item.name));
  }
  Value target = *findValue(effect, to.item.name);
  if (std::optional<PixelNode> node = pixelNodeAt(effect, to)) {
    node->inputs[to.operand] = {ValueRef{source}};
    Estimates estimates(effect);
    if (!estimates.check(std::get<Formula>(node->formula().form).text) ||
        estimates.check(std::get<Formula>(target.form).text))
      return {};
    return QObject::tr("%1 can't take “%2”, which is a %3.%4")
        .arg(QString::fromUtf8(node->recipe->inputs[to.operand].title), toQt(source), inWords(given),
             given == ValueType::Float ? QString() : QObject::tr(" A Split node gives one of its channels."));
  }
  if (formOf(target) == Form::Formula)
    return QObject::tr("To use “%1” in a formula, type its name there.").arg(toQt(source));
  if (Value* operand = operandOf(target, to.operand)) *operand = numberValue(0);
  const ValueType others = Estimates(effect).typeOf(target);
  if (fits(given, others) || (others == ValueType::Float && formOf(target) != Form::Gradient) || fits(others, given))
    return {};
  return QObject::tr("“%1” is a %2, and the rest of “%3” is a %4.")
      .arg(toQt(source), inWords(given), toQt(to.item.name), inWords(others));
}

}  // namespace

std::string boundParameter(const Socket& socket) {
  return socket.property.starts_with(kBindingPrefix) ? socket.property.substr(kBindingPrefix.size()) : std::string();
}

std::vector<Input> inputsOf(const Catalog& catalog, const Block& block, Family family) {
  std::vector<Input> inputs;
  const BlockDecl* declaration = catalog.find(family, block.type);
  // A grid's values are fixed when it is loaded.
  if (!declaration || (family >= Family::Grid && family != Family::Link && family != Family::Slot)) return inputs;
  for (const PropertyDecl& property : declaration->properties) {
    if (!isRelevant(catalog, block, family, property)) continue;
    const PropertyData* data = propertyOf(catalog, block, family, property.name);
    if (property.kind == PropertyKind::Varying) {
      inputs.push_back(
          {{Socket::Kind::ValueIn, Item::block(block.tag), property.name}, titleOf(property.name), &property, data});
    } else if (const auto* nested = std::get_if<Block>(data); nested && nested->tag != 0) {
      for (Input& input : inputsOf(catalog, *nested, property.nested)) {
        input.title = titleOf(property.name) + ' ' + input.title.toLower();
        inputs.push_back(std::move(input));
      }
    } else if (const auto* list = std::get_if<std::vector<Block>>(data)) {
      for (std::size_t i = 0; i < list->size(); ++i) {
        for (Input& input : inputsOf(catalog, (*list)[i], property.nested)) {
          input.title = QString("%1 %2 %3").arg(wordFor(property.nested)).arg(i + 1).arg(input.title.toLower());
          inputs.push_back(std::move(input));
        }
      }
    }
  }
  return inputs;
}

std::vector<Input> inputsOf(const Document& document, Tag tag) {
  const Catalog& catalog = document.catalog();
  const EffectDesc& effect = document.effect();
  BlockLocation owner;
  const Block* found = findBlock(effect, tag, &owner);
  if (!found) return {};
  std::vector<Input> inputs;
  if (owner.family == Family::Link || isCustomModule(*found)) {
    for (const PropertyDecl& parameter : document.linkedFile(*found)->parameters) {
      const Property* bound = bindingsOf(*found, bindingsKeyOf(*found)).find(parameter.name);
      inputs.push_back({{Socket::Kind::ValueIn, Item::block(tag), std::string(kBindingPrefix).append(parameter.name)},
                        titleOf(parameter.name),
                        &parameter,
                        bound ? &bound->data : (parameter.defaultValue ? &*parameter.defaultValue : nullptr)});
    }
  }
  if (owner.family != Family::Emitter) {
    std::ranges::move(inputsOf(catalog, *found, owner.family), std::back_inserter(inputs));
    return inputs;
  }
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    if (location.emitter != owner.emitter || location.parent != 0) return;
    for (Input& input :
         isCustomModule(block) ? inputsOf(document, block.tag) : inputsOf(catalog, block, location.family)) {
      input.title = titleOfRow(document, block, location.family) + " › " + input.title;
      inputs.push_back(std::move(input));
    }
  });
  return inputs;
}

PropertyDecl declarationAt(const Document& document, const Socket& input) {
  BlockLocation location;
  const Block* block = document.find(input.item.tag, &location);
  const PropertyDecl* property = nullptr;
  if (const std::string parameter = boundParameter(input); block) {
    property = parameter.empty() ? declarationOf(document.catalog(), *block, location.family, input.property)
                                 : document.linkedFile(*block)->findParameter(parameter);
  }
  return property ? *property : PropertyDecl{.name = "value", .type = ValueType::Any};
}

Value valueAt(const Document& document, const Socket& input) {
  const EffectDesc& effect = document.effect();
  if (const std::optional<PixelNode> node = pixelNodeAt(effect, input)) return node->inputs[input.operand];
  if (const Value* named = input.item.kind == Item::Kind::Value ? findValue(effect, input.item.name) : nullptr) {
    Value whole = *named;
    const Value* operand = operandOf(whole, input.operand);
    return operand ? *operand : Value{};
  }
  const std::vector<Input> inputs = inputsOf(document, input.item.tag);
  const auto found = std::ranges::find(inputs, input, &Input::socket);
  const auto* value = found == inputs.end() ? nullptr : std::get_if<Value>(found->data);
  return value ? *value : numberValue(1);
}

Value referenceTo(const EffectDesc& effect, const Socket& output) {
  if (output.item.kind == Item::Kind::Value) return {ValueRef{output.item.name}};
  return {ParameterRef{nameOfBlock(effect, output.item.tag)}};
}

QString whyNotConnect(const Document& document, Socket from, Socket to) {
  const EffectDesc& effect = document.effect();
  if (from.isOutput() == to.isOutput()) {
    return from.isOutput() ? QObject::tr("Both are outputs. A wire goes from a right-hand port to a left-hand one.")
                           : QObject::tr("Both are inputs. A wire goes from a right-hand port to a left-hand one.");
  }
  if (to.isOutput()) std::swap(from, to);
  if (from.isEvent() && to.isEvent() && findGrid(effect, from.item.tag)) {
    if (!findEmitter(effect, to.item.tag)) return QObject::tr("A reaction spawns particles, so it goes to an emitter.");
    if (from.property.empty()) return QObject::tr("Add a reaction to the grid, and wire that to the emitter.");
  }
  if (from.isEvent()) return to.isEvent() ? QString() : QObject::tr("An event goes to an emitter or a link.");
  if (to.isEvent()) return QObject::tr("This port takes events. Drop a value on one of the rows.");

  if (to.kind == Socket::Kind::BlockIn) {
    QString reason = QObject::tr("Nothing here can vary.");
    const std::vector<Input> inputs = inputsOf(document, to.item.tag);
    for (const Input& input : inputs) {
      reason = whyNotConnect(document, from, input.socket);
      if (reason.isEmpty()) return {};
    }
    const ValueType given = Estimates(effect).typeOf(referenceTo(effect, from));
    return inputs.size() > 1 ? QObject::tr("Nothing here takes a %1.").arg(inWords(given)) : reason;
  }
  const Value reference = referenceTo(effect, from);
  const std::string source = namesIn(reference).front();
  const ValueType given = Estimates(effect).typeOf(reference);
  if (to.item.kind == Item::Kind::Value) return whyNotOperand(effect, source, given, to);
  const PropertyDecl property = declarationAt(document, to);
  const NamedBlock* parameter = findParameter(effect, source);
  const bool isTexture =
      parameter && std::get_if<std::string>(propertyOf(parameter->block, Family::Parameter, "default"));
  if (property.kind == PropertyKind::Texture)
    return isTexture ? QString() : QObject::tr("%1 takes a texture parameter.").arg(titleOf(property.name));
  if (isTexture) return QObject::tr("%1 takes no texture.").arg(titleOf(property.name));
  const ValueType wanted = property.type;
  if (fits(given, wanted)) return {};
  return QObject::tr("%1 takes a %2, and “%3” is a %4.")
      .arg(titleOf(property.name), inWords(wanted), toQt(source), inWords(given));
}

void setValueAt(EffectDesc& effect, const Socket& input, const Value& value) {
  if (input.item.kind != Item::Kind::Value) {
    Block* block = findBlock(effect, input.item.tag);
    if (!block) return;
    const std::string parameter = boundParameter(input);
    parameter.empty() ? block->set({input.property, value})
                      : setBinding(*block, bindingsKeyOf(*block), parameter, value);
  } else if (pixelNodeAt(effect, input)) {
    setPixelInput(effect, input.item.name, input.operand, value);
  } else if (Value* named = findValue(effect, input.item.name)) {
    if (Value* operand = operandOf(*named, input.operand)) *operand = value;
  }
}

void connectSockets(EffectDesc& effect, const Socket& from, const Socket& to) {
  if (!from.isEvent()) return setValueAt(effect, to, referenceTo(effect, from));
  Block* block = findBlock(effect, from.item.tag);
  if (!block) return;
  const GridDesc* grid = findGrid(effect, to.item.tag);
  const std::string target = nameOfBlock(effect, to.item.tag);
  if (grid) {
    block->set({"grid", target});
    if (!findMaterial(materialsOf(*grid), givenText(*block, "material"))) block->set({"material", std::string("sand")});
  } else if (locationOf(effect, from.item.tag).family == Family::Event) {
    if (targetOf(*block) == target) return;
    setEventProperty(*block, usualTargetProperty(effect, findEmitter(effect, from.item.tag)->name(), target), target);
  } else {
    block->set({from.property, target});
  }
}

void disconnectSocket(const Document& document, EffectDesc& effect, const Socket& socket) {
  BlockLocation location;
  Block* block = findBlock(effect, socket.item.tag, &location);
  if (const std::string parameter = boundParameter(socket); block && !parameter.empty())
    return setBinding(*block, bindingsKeyOf(*block), parameter, std::nullopt);
  // A constant in place of either of these would paint the whole surface one colour.
  if (block && socket.property == "pixelColor") return block->erase(socket.property);
  if (const std::optional<PixelNode> node = pixelNodeAt(effect, socket))
    return setValueAt(effect, socket, newPixelNode(effect, *node->recipe).inputs[socket.operand]);
  if (!socket.isEvent())
    return setValueAt(effect, socket,
                      {constantFor(effect, valueAt(document, socket), declarationAt(document, socket))});
  if (!block) return;
  setEventProperty(*block, socket.property, std::nullopt);
  if (socket.property == "material") block->erase("grid");
  if (location.family == Family::Event && isIdleEvent(*block)) removeBlock(document.catalog(), effect, socket.item.tag);
}

}  // namespace motes::editor
