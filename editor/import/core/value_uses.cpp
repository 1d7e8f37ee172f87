#include "import/core/value_uses.h"

#include <algorithm>

#include "authoring/formulas.h"
#include "document/blocks.h"

namespace motes::foreign {

void forEachBlock(EmitterDesc& emitter, const std::function<void(Block&, Family)>& visit) {
  visit(emitter.settings, Family::Emitter);
  for (NamedBlock& attribute : emitter.attributes) visit(attribute.block, Family::Attribute);
  for (Block& block : emitter.spawners) visit(block, Family::Spawner);
  if (emitter.shape) visit(*emitter.shape, Family::Shape);
  visit(emitter.initial, Family::Initial);
  for (Block& block : emitter.modules) visit(block, Family::Module);
  for (Block& block : emitter.events) visit(block, Family::Event);
  for (Block& block : emitter.renderers) visit(block, Family::Renderer);
}

ValueUses::ValueUses(EffectDesc& effect, EmitterDesc& emitter) : effect_(effect) {
  forEachBlock(emitter, [&](Block& block, Family) {
    ++rows;
    followAll(block);
  });
}

void ValueUses::followAll(Block& block) {
  for (Property& property : block.properties) {
    if (auto* value = std::get_if<Value>(&property.data)) rows += static_cast<int>(follow(*value, 1));
    if (auto* nested = std::get_if<Block>(&property.data)) followAll(*nested);
  }
}

bool ValueUses::follow(Value& value, int distance) {
  bool wired = false;
  const auto reach = [&](std::string_view name) {
    const auto found = std::ranges::find(effect_.values, name, &NamedValue::name);
    if (found == effect_.values.end()) return;
    wired = true;
    if (distances[found->name] >= distance) return;
    distances[found->name] = distance;
    follow(found->value, distance + 1);
  };
  editor::forEachValue(value, [&](const Value& part) {
    if (const auto* reference = std::get_if<ValueRef>(&part.form)) reach(reference->name);
    if (const auto* text = std::get_if<Formula>(&part.form)) {
      for (const FormulaToken& token : tokenizeFormula(text->text)) {
        if (token.kind == FormulaToken::Kind::Variable) reach(token.text);
      }
    }
  });
  return wired;
}

}  // namespace motes::foreign
