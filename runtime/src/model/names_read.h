// Which of an effect's names a part of it depends on.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "model/effect_desc.h"
#include "model/formula_text.h"

namespace motes {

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
  [[nodiscard]] bool contains(std::string_view name) const { return names_.contains(name); }

 private:
  void add(const Block& block) {
    for (const Property& property : block.properties) add(property.data);
  }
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
      std::visit([this](const auto& form) { visit(form); }, next.form);
    }
  }
  void visit(const Constant& /*constant*/) {}
  void visit(const Range& range) { visit(range.ends); }
  void visit(const Noise& noise) { visit(noise.ends); }
  void visit(const Math& math) { visit(math.operands); }
  void visit(const ParameterRef& parameter) { note(parameter.name); }
  void visit(const ValueRef& reference) { note(reference.name); }
  void visit(const Curve& curve) {
    for (const Key& key : curve.keys) waiting_.push_back(&key.y);
  }
  void visit(const Formula& formula) {
    for (const FormulaToken& token : tokenizeFormula(formula.text)) {
      if (token.kind == FormulaToken::Kind::Variable) note(token.text);
    }
  }
  void visit(const std::vector<Value>& values) {
    for (const Value& value : values) waiting_.push_back(&value);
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
