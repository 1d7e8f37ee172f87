// Which of an effect's names a part of it depends on.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "model/effect_desc.h"
#include "model/formula_text.h"

namespace motes {

/// Calls `visit` with each value that stands directly within this one, and `follow` with each name that it uses as a
/// "ref" or in a formula.
template <class Visit, class Follow>
void forEachDependency(const Value& value, const Visit& visit, const Follow& follow) {
  if (const auto* range = std::get_if<Range>(&value.form)) std::ranges::for_each(range->ends, visit);
  if (const auto* noise = std::get_if<Noise>(&value.form)) std::ranges::for_each(noise->ends, visit);
  if (const auto* math = std::get_if<Math>(&value.form)) std::ranges::for_each(math->operands, visit);
  if (const auto* curve = std::get_if<Curve>(&value.form)) std::ranges::for_each(curve->keys, visit, &Key::y);
  if (const auto* reference = std::get_if<ValueRef>(&value.form)) follow(reference->name);
  if (const auto* formula = std::get_if<Formula>(&value.form)) {
    for (const FormulaToken& token : tokenizeFormula(formula->text)) {
      if (token.kind == FormulaToken::Kind::Variable) follow(token.text);
    }
  }
}

/// The parameters, named values and attributes that some blocks read, directly or through named values.
class NamesRead {
 public:
  explicit NamesRead(const EffectDesc& effect) : effect_(effect) {}

  void add(const EmitterDesc& emitter) {
    for (const auto* blocks : {&emitter.spawners, &emitter.modules, &emitter.events}) add(*blocks);
    add(emitter.settings);
    add(emitter.initial);
    if (emitter.shape) add(*emitter.shape);
    for (const NamedBlock& attribute : emitter.attributes) add(attribute.block);
  }
  void add(const Block& block) {
    for (const Property& property : block.properties) add(property.data);
  }
  [[nodiscard]] bool contains(std::string_view name) const { return names_.contains(name); }

 private:
  void add(const std::vector<Block>& blocks) {
    for (const Block& block : blocks) add(block);
  }
  void add(const PropertyData& data) {
    if (const auto* nested = std::get_if<Block>(&data)) add(*nested);
    if (const auto* list = std::get_if<std::vector<Block>>(&data)) add(*list);
    if (const auto* value = std::get_if<Value>(&data)) waiting_.push_back(value);
    // A list and not recursion, since named values may refer to one another thousands deep.
    while (!waiting_.empty()) {
      const Value& next = *waiting_.back();
      waiting_.pop_back();
      if (const auto* parameter = std::get_if<ParameterRef>(&next.form)) note(parameter->name);
      forEachDependency(
          next, [&](const Value& inner) { waiting_.push_back(&inner); }, [&](std::string_view name) { note(name); });
    }
  }
  void note(std::string_view name) {
    if (!names_.emplace(name).second) return;
    const auto named = std::ranges::find(effect_.values, name, &NamedValue::name);
    if (named != effect_.values.end()) waiting_.push_back(&named->value);
  }

  const EffectDesc& effect_;
  std::set<std::string, std::less<>> names_;
  std::vector<const Value*> waiting_;
};

}  // namespace motes
