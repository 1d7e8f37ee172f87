#include "graph/links.h"

#include "document/additions.h"
#include "document/estimates.h"
#include "document/operations.h"
#include "widgets/value_conversion.h"

namespace motes::editor {
namespace {

Value* operandOf(Value& value, int operand) {
  if (operand < 0) return &value;
  if (auto* curve = std::get_if<Curve>(&value.form))
    return operand < std::ssize(curve->keys) ? &curve->keys[operand].y : nullptr;
  return operandsOf(value) && operand < 2 ? &(*operandsOf(value))[operand] : nullptr;
}

QString inWords(ValueType type) { return type == ValueType::Vec2 ? wordFor(type) : wordFor(type).toLower(); }

/// The values that a named value combines must agree with one another.
QString whyNotOperand(const EffectDesc& effect, const std::string& source, ValueType given, const Socket& to) {
  if (source == to.item.name) return QObject::tr("A value can't feed itself.");
  if (dependsOn(effect, source, to.item.name)) {
    return QObject::tr("That would make a loop: “%1” already uses “%2”.").arg(toQt(source), toQt(to.item.name));
  }
  Value target = *findValue(effect, to.item.name);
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

std::vector<Input> inputsOf(const Catalog& catalog, const Block& block, Family family) {
  std::vector<Input> inputs;
  const BlockDecl* declaration = catalog.find(family, block.type);
  // A grid's values are fixed when it is loaded.
  if (!declaration || (family >= Family::Grid && family != Family::Slot)) return inputs;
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

std::vector<Input> inputsOf(const Catalog& catalog, const EffectDesc& effect, Tag tag) {
  BlockLocation owner;
  const Block* found = findBlock(effect, tag, &owner);
  if (!found) return {};
  if (owner.family != Family::Emitter) return inputsOf(catalog, *found, owner.family);
  std::vector<Input> inputs;
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    if (location.emitter != owner.emitter || location.parent != 0) return;
    for (Input& input : inputsOf(catalog, block, location.family)) {
      input.title = titleOf(block, location.family) + " › " + input.title;
      inputs.push_back(std::move(input));
    }
  });
  return inputs;
}

PropertyDecl declarationAt(const Catalog& catalog, const EffectDesc& effect, const Socket& input) {
  BlockLocation location;
  const Block* block = findBlock(effect, input.item.tag, &location);
  const PropertyDecl* property = block ? declarationOf(catalog, *block, location.family, input.property) : nullptr;
  return property ? *property : PropertyDecl{.name = "value", .type = ValueType::Any};
}

Value valueAt(const Catalog& catalog, const EffectDesc& effect, const Socket& input) {
  if (const Value* named = input.item.kind == Item::Kind::Value ? findValue(effect, input.item.name) : nullptr) {
    Value whole = *named;
    const Value* operand = operandOf(whole, input.operand);
    return operand ? *operand : Value{};
  }
  BlockLocation location;
  const Block* block = findBlock(effect, input.item.tag, &location);
  const auto* value =
      block ? std::get_if<Value>(propertyOf(catalog, *block, location.family, input.property)) : nullptr;
  return value ? *value : numberValue(1);
}

Value referenceTo(const EffectDesc& effect, const Socket& output) {
  if (output.item.kind == Item::Kind::Value) return {ValueRef{output.item.name}};
  return {ParameterRef{nameOfBlock(effect, output.item.tag)}};
}

QString whyNotLink(const Catalog& catalog, const EffectDesc& effect, Socket from, Socket to) {
  if (from.isOutput() == to.isOutput()) {
    return from.isOutput() ? QObject::tr("Both are outputs. A wire goes from a right-hand port to a left-hand one.")
                           : QObject::tr("Both are inputs. A wire goes from a right-hand port to a left-hand one.");
  }
  if (to.isOutput()) std::swap(from, to);
  if (from.isEvent() && to.isEvent() && findGrid(effect, from.item.tag)) {
    if (findGrid(effect, to.item.tag)) return QObject::tr("A reaction spawns particles, so it goes to an emitter.");
    if (from.property.empty()) return QObject::tr("Add a reaction to the grid, and wire that to the emitter.");
  }
  if (from.isEvent())
    return to.isEvent() ? QString() : QObject::tr("An event spawns particles, so it goes to an emitter.");
  if (to.isEvent()) return QObject::tr("This port takes events. Drop a value on one of the emitter's rows.");

  if (to.kind == Socket::Kind::BlockIn) {
    QString reason = QObject::tr("Nothing here can vary.");
    const std::vector<Input> inputs = inputsOf(catalog, effect, to.item.tag);
    for (const Input& input : inputs) {
      reason = whyNotLink(catalog, effect, from, input.socket);
      if (reason.isEmpty()) return {};
    }
    const ValueType given = Estimates(effect).typeOf(referenceTo(effect, from));
    return inputs.size() > 1 ? QObject::tr("Nothing here takes a %1.").arg(inWords(given)) : reason;
  }
  const Value reference = referenceTo(effect, from);
  const std::string source = namesIn(reference).front();
  const ValueType given = Estimates(effect).typeOf(reference);
  if (to.item.kind == Item::Kind::Value) return whyNotOperand(effect, source, given, to);
  const ValueType wanted = declarationAt(catalog, effect, to).type;
  if (fits(given, wanted)) return {};
  return QObject::tr("%1 takes a %2, and “%3” is a %4.")
      .arg(titleOf(to.property), inWords(wanted), toQt(source), inWords(given));
}

void setValueAt(EffectDesc& effect, const Socket& input, const Value& value) {
  if (input.item.kind != Item::Kind::Value) {
    if (Block* block = findBlock(effect, input.item.tag)) block->set({input.property, value});
  } else if (Value* named = findValue(effect, input.item.name)) {
    if (Value* operand = operandOf(*named, input.operand)) *operand = value;
  }
}

void link(EffectDesc& effect, const Socket& from, const Socket& to) {
  if (!from.isEvent()) return setValueAt(effect, to, referenceTo(effect, from));
  Block* block = findBlock(effect, from.item.tag);
  if (!block) return;
  const GridDesc* grid = findGrid(effect, to.item.tag);
  block->set({grid ? "grid" : from.property, nameOfBlock(effect, to.item.tag)});
  if (grid && !findMaterial(materialsOf(*grid), givenText(*block, "material")))
    block->set({"material", std::string("sand")});
}

void unlink(const Catalog& catalog, EffectDesc& effect, const Socket& socket) {
  if (!socket.isEvent()) {
    return setValueAt(effect, socket,
                      {constantFor(effect, valueAt(catalog, effect, socket), declarationAt(catalog, effect, socket))});
  }
  BlockLocation location;
  Block* block = findBlock(effect, socket.item.tag, &location);
  if (!block) return;
  block->erase(socket.property);
  if (socket.property == "material") block->erase("grid");
  if (location.family == Family::Event && isIdleEvent(*block)) removeBlock(catalog, effect, socket.item.tag);
}

}  // namespace motes::editor
