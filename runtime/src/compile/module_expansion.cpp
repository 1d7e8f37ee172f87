#include "compile/module_expansion.h"

#include <algorithm>
#include <set>
#include <utility>

#include "assets/paths.h"
#include "base/hashing.h"
#include "compile/context.h"
#include "model/custom_module.h"
#include "model/diagnostics.h"
#include "model/json.h"
#include "model/names_read.h"
#include "model/suggest.h"

namespace motes {
namespace {

using Names = std::set<std::string, std::less<>>;
using Renames = std::map<std::string, std::string, std::less<>>;

std::string within(std::string pointer, std::string_view step) {
  return pointer.append("/").append(pointerToken(step));
}
std::string within(std::string pointer, std::size_t index) { return within(std::move(pointer), std::to_string(index)); }

/// Visits the value and each one within it, with its pointer.
void forEachValue(Value& value, const std::string& at, const std::function<void(Value&, const std::string&)>& visit) {
  const auto visitPair = [&](std::vector<Value>& pair, const char* first, const char* second) {
    forEachValue(pair[0], at + first, visit);
    forEachValue(pair[1], at + second, visit);
  };
  visit(value, at);
  if (auto* range = std::get_if<Range>(&value.form)) visitPair(range->ends, "/min", "/max");
  if (auto* noise = std::get_if<Noise>(&value.form)) visitPair(noise->ends, "/noise/0", "/noise/1");
  if (auto* math = std::get_if<Math>(&value.form)) visitPair(math->operands, "/a", "/b");
  if (auto* curve = std::get_if<Curve>(&value.form)) {
    for (std::size_t i = 0; i < curve->keys.size(); ++i)
      forEachValue(curve->keys[i].y, within(within(at, curve->gradient ? "gradient" : "curve"), i) + "/1", visit);
  }
}

/// Counts each mention of a name.
class Mentions {
 public:
  void add(const Value& value) {
    if (const auto* parameter = std::get_if<ParameterRef>(&value.form)) ++counts_[parameter->name];
    forEachDependency(
        value, [&](const Value& inner) { add(inner); }, [&](std::string_view name) { ++counts_[std::string(name)]; });
  }
  void add(const Block& block) {
    for (const Property& property : block.properties) {
      if (const auto* value = std::get_if<Value>(&property.data)) add(*value);
      if (const auto* nested = std::get_if<Block>(&property.data)) add(*nested);
      if (const auto* list = std::get_if<std::vector<Block>>(&property.data)) add(*list);
    }
  }
  void add(const std::vector<Block>& blocks) {
    for (const Block& block : blocks) add(block);
  }
  void add(const EffectDesc& effect) {
    add(effect.settings);
    add(effect.links);
    for (const NamedValue& named : effect.values) add(named.value);
    for (const EmitterDesc& emitter : effect.emitters) {
      for (const auto* list : {&emitter.spawners, &emitter.modules, &emitter.events, &emitter.renderers}) add(*list);
      for (const NamedBlock& attribute : emitter.attributes) add(attribute.block);
      add(emitter.settings);
      add(emitter.initial);
      if (emitter.shape) add(*emitter.shape);
    }
  }
  [[nodiscard]] int of(std::string_view name) const {
    const auto found = counts_.find(name);
    return found == counts_.end() ? 0 : found->second;
  }

 private:
  std::map<std::string, int, std::less<>> counts_;
};

/// The file whose rows are being expanded.
struct User {
  User(EffectDesc effect, const std::string& path, const Catalog& blocks, std::vector<Diagnostic>& found)
      : result{std::move(effect), {path}}, catalog(blocks), diagnostics(found) {
    mentions.add(result.desc);
    for (const NamedBlock& parameter : result.desc.parameters) declared.insert(parameter.name);
    for (const NamedValue& value : result.desc.values) declared.insert(value.name);
    for (const EmitterDesc& emitter : result.desc.emitters) {
      for (const NamedBlock& attribute : emitter.attributes) declared.insert(attribute.name);
    }
  }

  /// Even a name that it only mentions is taken, or a slip in its formula would reach into a module.
  [[nodiscard]] bool isTaken(std::string_view name) const {
    return declared.contains(name) || mentions.of(name) > 0 || isFormulaVariable(name);
  }

  Expansion result;
  const Catalog& catalog;
  std::vector<Diagnostic>& diagnostics;
  Names declared;
  Mentions mentions;
  bool hasFailed = false;
};

/// One of a module's parameters, and what one use gives it.
struct Input {
  ValueType type = ValueType::Float;
  std::optional<double> min{}, max{};
  Value value{};
  std::string pointer{};  ///< Of the binding or, without one, of the row.
  bool isPlaced = false;  ///< The value has been put straight into a property.
};

/// Copies one module into one emitter.
class Use {
 public:
  /// `key` tells this use from the emitter's others.
  Use(User& user, EmitterDesc& emitter, std::string emitterAt, const BlockView& row, const Expansion& module,
      std::string key)
      : user_(user),
        origins_(user.result.origins),
        emitter_(emitter),
        emitterAt_(std::move(emitterAt)),
        row_(row),
        module_(module),
        own_(module.desc.emitters[0]),
        key_(std::move(key)),
        keepsKeys_(row.has("id") && row.text("id").empty()) {
    mentions_.add(module.desc);
  }

  /// `keys` has those of the emitter's rows, and gains the module's.
  void expand(Names& keys) {
    readInputs();
    if (user_.hasFailed) return;
    NamesRead read(module_.desc);
    read.add(own_);
    for (const NamedValue& named : module_.desc.values) {
      if (read.contains(named.name)) variables_[named.name] = freshName(named.name, keepsKeys_);
    }
    addAttributes();
    addRows(keys);
    for (NamedValue named : module_.desc.values) {
      if (!read.contains(named.name)) continue;
      const std::string from = within("/values", std::exchange(named.name, variables_[named.name]));
      const std::string at = within("/values", named.name);
      cameFromModule(at, from);
      rewrite(named.value, at);
      user_.result.desc.values.push_back(std::move(named));
    }
    for (const auto& [name, input] : inputs_) {
      if (!input.isPlaced) addInput(name, input);
    }
  }

 private:
  /// `pointer` is in the expanded description.
  void failWithin(std::string pointer, std::string cause, int column = 0) {
    Diagnostic error{.pointer = std::move(pointer), .column = column, .cause = std::move(cause)};
    std::vector<Diagnostic> uses = origins_.trace(error);
    addOnce(std::move(error), user_.diagnostics);
    for (Diagnostic& use : uses) addOnce(std::move(use), user_.diagnostics);
    user_.hasFailed = true;
  }
  void fail(std::string pointer, std::string cause) {
    addOnce({.file = origins_.path, .pointer = std::move(pointer), .cause = std::move(cause)}, user_.diagnostics);
    user_.hasFailed = true;
  }
  void cameFromModule(const std::string& at, std::string from) {
    origins_.parts[at] = {std::move(from), &module_.origins, row_.pointer()};
  }

  /// A name keys random numbers, so it follows from the ids of the emitter and the row, and not from their order.
  std::string freshName(const std::string& name, bool triesOwn = false) {
    const std::uint64_t hash = combine(hashText(idOf(emitter_.settings)), hashText(key_));
    const auto numbered = [&](std::uint64_t number) {
      return std::string(name).append("_").append(std::to_string(static_cast<std::uint32_t>(number)));
    };
    std::string fresh = triesOwn && !user_.isTaken(name) ? name : numbered(hash);
    // Rows may share an id, so the search for another name starts afresh each time.
    for (std::uint64_t tries = user_.declared.size(); user_.isTaken(fresh); ++tries)
      fresh = numbered(combine(hash, tries));
    user_.declared.insert(fresh);
    origins_.names[fresh] = name;
    return fresh;
  }

  static std::string wrongType(const std::string& name, ValueType type) {
    return "the input " + inQuotes(name) + " takes " +
           (type == ValueType::Float  ? "a number"
            : type == ValueType::Vec3 ? "a vector of 3"
                                      : "a colour");
  }

  void readInputs() {
    std::vector<std::string> names;
    for (const NamedBlock& named : module_.desc.parameters) {
      const BlockView parameter(user_.catalog, Family::Parameter, named.block);
      const PropertyDecl& declared = *parameter.declaration().find("default");
      if (declared.kind != PropertyKind::Fixed && declared.kind != PropertyKind::Varying) {
        fail(row_.pointerTo("file"),
             "the input " + inQuotes(named.name).append(" is not a number, a vector or a colour"));
        continue;
      }
      Input& input =
          inputs_[named.name] = {.type = declared.type, .value = parameter.value("default"), .pointer = row_.pointer()};
      if (parameter.has("min")) input.min = parameter.number("min");
      if (parameter.has("max")) input.max = parameter.number("max");
      if (input.type == ValueType::Color) input.min = 0;
      variables_[named.name] = freshName(named.name);
      names.push_back(named.name);
    }
    for (const Property& binding : row_.bindings("inputs")) {
      const std::string at = within(row_.pointerTo("inputs"), binding.name);
      const auto input = inputs_.find(binding.name);
      const auto* value = std::get_if<Value>(&binding.data);
      if (input == inputs_.end()) {
        std::string cause = module_.origins.path;
        fail(at, cause.append(" has no input ").append(inQuotes(binding.name)).append(suggestion(binding.name, names)));
      } else if (!value) {
        fail(at, wrongType(binding.name, input->second.type) + ", and this is text");
      } else {
        input->second.value = *value;
        input->second.pointer = at;
      }
    }
    for (auto& [name, input] : inputs_) fitConstant(name, input);
  }

  void fitConstant(const std::string& name, Input& input) {
    auto* constant = std::get_if<Constant>(&input.value.form);
    if (!constant) return;
    const int width = widthOf(input.type);
    if (constant->width != 1 && constant->width != width && (constant->width != 3 || width != 4))
      return fail(input.pointer, wrongType(name, input.type));
    *constant = {widen(*constant, input.type), width};
    for (double& part : std::span(constant->parts).first(width)) {
      part = std::max(part, input.min.value_or(part));
      part = std::min(part, input.max.value_or(part));
    }
  }

  /// A named value has no type and no limits. So one holds what is given, and a second makes that fit.
  void addInput(const std::string& name, const Input& input) {
    const auto add = [&](const std::string& fresh, Value value, std::string cause) {
      origins_.parts[within("/values", fresh)] = {.pointer = input.pointer, .cause = std::move(cause)};
      user_.result.desc.values.push_back({fresh, std::move(value)});
    };
    if (std::holds_alternative<Constant>(input.value.form)) return add(variables_[name], input.value, {});
    const std::string given = freshName(name + "_given");
    add(given, input.value, {});
    const auto combined = [&](MathOp op, Value value, double each) {
      Constant constant{.width = widthOf(input.type)};
      std::fill_n(constant.parts.begin(), constant.width, each);
      return Value{Math{op, {std::move(value), Value{constant}}}};
    };
    // Each of these stretches what is narrower than the type, and fails to compile for anything else.
    Value fitted = input.type == ValueType::Float  ? Value{Formula{"vec2(" + given + ", 0).x"}}
                   : input.type == ValueType::Vec3 ? Value{Formula{"vec3(1) * " + given}}
                                                   : combined(MathOp::Multiply, {ValueRef{given}}, 1);
    if (input.min) fitted = combined(MathOp::Max, std::move(fitted), *input.min);
    if (input.max) fitted = combined(MathOp::Min, std::move(fitted), *input.max);
    add(variables_[name], std::move(fitted), wrongType(name, input.type));
  }

  /// One that the emitter has too is shared. Any other is this use's alone.
  void addAttributes() {
    std::vector<const NamedBlock*> added;
    for (const NamedBlock& attribute : own_.attributes) {
      const auto shared = std::ranges::find(emitter_.attributes, attribute.name, &NamedBlock::name);
      const bool isShared = shared != emitter_.attributes.end() && !origins_.names.contains(attribute.name);
      variables_[attribute.name] = attributes_[attribute.name] = isShared ? attribute.name : freshName(attribute.name);
      if (!isShared) added.push_back(&attribute);
      if (isShared && shared->block.type != attribute.block.type) {
        std::string cause = module_.origins.path;
        cause.append(" has the attribute ").append(inQuotes(attribute.name)).append(" as a ");
        fail(row_.pointerTo("file"),
             cause.append(attribute.block.type).append(", and this emitter as a ").append(shared->block.type));
      }
    }
    for (const NamedBlock* attribute : added) {
      NamedBlock copy{attributes_[attribute->name], attribute->block};
      const std::string at = within(emitterAt_ + "/attributes", copy.name);
      cameFromModule(at, within("/emitters/0/attributes", attribute->name));
      rewrite(copy.block, Family::Attribute, at);
      emitter_.attributes.push_back(std::move(copy));
    }
  }

  void addRows(Names& keys) {
    const std::vector<std::string> ownKeys = moduleKeys(own_.modules);
    for (std::size_t i = 0; i < own_.modules.size(); ++i) {
      Block row = own_.modules[i];
      const std::string at = within(emitterAt_ + "/modules", emitter_.modules.size());
      cameFromModule(at, within("/emitters/0/modules", i));
      const bool keepsKey = keepsKeys_ && keys.insert(ownKeys[i]).second;
      row.set({"id", keepsKey ? ownKeys[i] : std::string(key_).append("/").append(ownKeys[i])});
      if (!BlockView(user_.catalog, Family::Module, row).flag("enabled")) continue;
      rewrite(row, Family::Module, at);
      emitter_.modules.push_back(std::move(row));
    }
  }

  void rewrite(Block& block, Family family, const std::string& pointer) {
    const BlockDecl& declaration = *user_.catalog.find(family, block.type);
    for (Property& property : block.properties) {
      const PropertyDecl& declared = *declaration.find(property.name);
      const std::string at = within(pointer, property.name);
      if (auto* value = std::get_if<Value>(&property.data); value && !placeInput(*value, declared, at))
        rewrite(*value, at);
      if (auto* nested = std::get_if<Block>(&property.data)) rewrite(*nested, declared.nested, at);
      if (auto* list = std::get_if<std::vector<Block>>(&property.data)) {
        for (std::size_t i = 0; i < list->size(); ++i) rewrite((*list)[i], declared.nested, within(at, i));
      }
      auto* text = std::get_if<std::string>(&property.data);
      if (!text || declared.kind == PropertyKind::Choice || declared.kind == PropertyKind::Code) continue;
      // Every other kind of text that a module can hold is the path of an asset.
      if (declared.kind != PropertyKind::Text) *text = resolveAssetPath(row_.text("file"), *text);
      if (block.type == "set" && property.name == "attribute") *text = renamed(*text, attributes_, at);
    }
  }

  /// An input that only feeds one property, which checks and limits it as well, goes straight there. It then draws the
  /// random numbers that it drew before its row was saved as a module.
  bool placeInput(Value& value, const PropertyDecl& property, const std::string& at) {
    const auto* parameter = std::get_if<ParameterRef>(&value.form);
    if (!parameter || mentions_.of(parameter->name) != 1) return false;
    Input& input = inputs_.at(parameter->name);
    if (property.type != input.type && property.type != ValueType::Any) return false;
    if (input.min.value_or(property.min) > property.min || input.max.value_or(property.max) < property.max)
      return false;
    input.isPlaced = true;
    value = input.value;
    origins_.parts[at] = {input.pointer};
    return true;
  }

  void rewrite(Value& root, const std::string& pointer) {
    forEachValue(root, pointer, [&](Value& value, const std::string& at) {
      if (const auto* parameter = std::get_if<ParameterRef>(&value.form)) {
        value.form = ValueRef{variables_[parameter->name]};
      } else if (auto* reference = std::get_if<ValueRef>(&value.form)) {
        reference->name = variables_[reference->name];
      } else if (auto* formula = std::get_if<Formula>(&value.form)) {
        const std::string before = formula->text, place = at + "/expr";
        formula->text = renameVariables(before, [&](std::string_view name) {
          return renamed(name, variables_, place, std::string_view(before).substr(0, name.data() - before.data()));
        });
        if (formula->text != before) origins_.formulas[place] = {before, formula->text};
      }
    });
  }

  /// A name that isn't the module's own never means one of the user's. `lead` is what precedes it in a formula.
  std::string renamed(std::string_view name, const Renames& own, const std::string& at,
                      std::optional<std::string_view> lead = {}) {
    if (const auto found = own.find(name); found != own.end()) return found->second;
    const bool isHidden = user_.declared.contains(name);
    const bool isOfChain = (name == "chain" || name == "along") && !isHidden;
    if (!isOfChain && !isFormulaVariable(withoutUnhiddenPrefix(name))) {
      failWithin(at, "unknown name " + inQuotes(name) + hintFor(name),
                 lead ? static_cast<int>(characterCount(*lead)) + 1 : 0);
    }
    if (!isHidden) return std::string(name);
    std::string unhidden = std::string(kUnhiddenPrefix).append(name);
    origins_.names[unhidden] = name;
    return unhidden;
  }

  [[nodiscard]] std::string hintFor(std::string_view unknown) const {
    if (user_.declared.contains(unknown)) return ": a module sees only its own inputs, values and attributes";
    std::vector<std::string_view> names;
    for (const auto& own : variables_) names.emplace_back(own.first);
    for (const NamedValue& value : module_.desc.values) names.emplace_back(value.name);
    for (const FormulaWord& word : formulaVariables()) names.push_back(word.name);
    return suggestion(unknown, names);
  }

  User& user_;
  ModuleOrigins& origins_;
  EmitterDesc& emitter_;
  std::string emitterAt_;
  const BlockView& row_;
  const Expansion& module_;
  const EmitterDesc& own_;
  std::string key_;
  bool keepsKeys_;  ///< Its rows and values draw what they would if they stood in the user's file.
  Mentions mentions_;
  std::map<std::string, Input> inputs_;
  Renames variables_, attributes_;
};

bool hasCustomModule(const EmitterDesc& emitter) { return std::ranges::any_of(emitter.modules, isCustomModule); }

void expandEmitter(User& user, std::size_t index, const ModuleOpener& open) {
  EmitterDesc& emitter = user.result.desc.emitters[index];
  const std::string pointer = emitterPointer(index), list = pointer + "/modules";
  std::vector<Block> rows = std::exchange(emitter.modules, {});
  const std::vector<std::string> ownKeys = moduleKeys(rows);
  Names keys(ownKeys.begin(), ownKeys.end());
  int unkeyed = 0;
  for (std::size_t i = 0; i < rows.size() && !user.hasFailed; ++i) {
    if (!isCustomModule(rows[i])) {
      // With an id, so that the rows of a module don't take its turn.
      rows[i].set({"id", ownKeys[i]});
      user.result.origins.parts[within(list, emitter.modules.size())] = {within(list, i)};
      emitter.modules.push_back(std::move(rows[i]));
      continue;
    }
    const BlockView row(user.catalog, Family::Module, rows[i], within(list, i));
    std::string key = ownKeys[i].empty() ? '#' + std::to_string(unkeyed++) : ownKeys[i];
    if (!row.flag("enabled")) continue;
    const Expansion* module = open(row);
    user.hasFailed = !module;
    if (module) Use(user, emitter, pointer, row, *module, std::move(key)).expand(keys);
  }
}

}  // namespace

bool usesCustomModules(const EffectDesc& effect) { return std::ranges::any_of(effect.emitters, hasCustomModule); }

std::optional<Expansion> expandModules(EffectDesc effect, const std::string& path, const Catalog& catalog,
                                       const ModuleOpener& open, std::vector<Diagnostic>& diagnostics) {
  User user(std::move(effect), path, catalog, diagnostics);
  for (std::size_t i = 0; i < user.result.desc.emitters.size() && !user.hasFailed; ++i) {
    if (hasCustomModule(user.result.desc.emitters[i])) expandEmitter(user, i, open);
  }
  if (user.hasFailed) return std::nullopt;
  return std::move(user.result);
}

}  // namespace motes
