#include "import/core/finishing.h"

#include <algorithm>
#include <map>

#include "document/blocks.h"
#include "import/core/term.h"
#include "import/core/value_uses.h"

namespace motes::foreign {
namespace {

void roundNumbers(Value& value) {
  editor::forEachValue(value, [](Value& part) {
    if (auto* constant = std::get_if<Constant>(&part.form); constant && !constant->hex) {
      for (double& number : constant->parts) number = rounded(number);
    } else if (auto* curve = std::get_if<Curve>(&part.form)) {
      for (Key& key : curve->keys) {
        key.x = rounded(key.x);
        if (key.tangents) key.tangents = Tangents{rounded(key.tangents->in), rounded(key.tangents->out)};
      }
    }
  });
}

void fit(Property& property, const PropertyDecl& declaration) {
  auto* value = std::get_if<Value>(&property.data);
  if (!value) return;
  roundNumbers(*value);
  // Only written numbers must keep to the limits. What is calculated is clamped when it plays.
  bool strays = false;
  const std::function<void(const Value&)> check = [&](const Value& part) {
    if (const auto* curve = std::get_if<Curve>(&part.form)) {
      for (const Key& key : curve->keys) check(key.y);
    } else if (const auto [low, high] = Term(part).bounds(); std::isfinite(low)) {
      strays = strays || low < declaration.min || high > declaration.max;
    }
  };
  check(*value);
  if (strays) *value = clamped(Term(*value), declaration.min, declaration.max).value;
  const double number = Term(*value).number().value_or(0);
  if (declaration.kind == PropertyKind::Flag) property.data = number != 0;
  if (declaration.kind == PropertyKind::Integer) property.data = static_cast<std::int64_t>(number);
}

bool isDefault(const Property& property, const PropertyDecl& declaration) {
  if (!declaration.defaultValue || declaration.isRequired) return false;
  const auto constantOf = [](const PropertyData& data) {
    return std::holds_alternative<Value>(data) ? std::get_if<Constant>(&std::get<Value>(data).form) : nullptr;
  };
  const Constant *given = constantOf(property.data), *byDefault = constantOf(*declaration.defaultValue);
  if (given && byDefault) return widen(*given, declaration.type) == widen(*byDefault, declaration.type);
  return property.data == *declaration.defaultValue;
}

void tidyBlock(Block& block, Family family) {
  const BlockDecl& declaration = *editor::builtinDeclaration(family, block.type);
  for (Property& property : block.properties) {
    const PropertyDecl& declared = *declaration.find(property.name);
    fit(property, declared);
    auto* nested = std::get_if<Block>(&property.data);
    if (nested && declared.kind != PropertyKind::Bindings) tidyBlock(*nested, declared.nested);
    if (!nested || declared.kind != PropertyKind::Bindings) continue;
    for (Property& entry : nested->properties) tidyBlock(std::get<Block>(entry.data), declared.nested);
  }
  std::erase_if(block.properties,
                [&](const Property& property) { return isDefault(property, *declaration.find(property.name)); });
}

}  // namespace

void tidy(EffectDesc& effect) {
  tidyBlock(effect.settings, Family::Effect);
  std::map<std::string, int> used;
  for (EmitterDesc& emitter : effect.emitters) {
    forEachBlock(emitter, tidyBlock);
    used.merge(ValueUses(effect, emitter).distances);
  }
  std::erase_if(effect.values, [&](const NamedValue& named) { return !used.contains(named.name); });
  for (NamedValue& named : effect.values) roundNumbers(named.value);
}

}  // namespace motes::foreign
