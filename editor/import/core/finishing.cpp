#include "import/core/finishing.h"

#include <algorithm>
#include <map>

#include "document/blocks.h"
#include "import/core/term.h"

namespace motes::foreign {
namespace {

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

/// The named values that an emitter uses, each with the length of its longest way there.
class Uses {
 public:
  Uses(EffectDesc& effect, EmitterDesc& emitter) : effect_(effect) {
    forEachBlock(emitter, [&](Block& block, Family) {
      ++rows;
      followAll(block);
    });
  }

  std::map<std::string, int> distances;
  int rows = 0;  ///< Of its node: one for each block, and one for each property that has a wire.

 private:
  void followAll(Block& block) {
    for (Property& property : block.properties) {
      if (auto* value = std::get_if<Value>(&property.data)) rows += static_cast<int>(follow(*value, 1));
      if (auto* nested = std::get_if<Block>(&property.data)) followAll(*nested);
    }
  }

  bool follow(Value& value, int distance) {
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

  EffectDesc& effect_;
};

// The sizes of the graph's nodes, rounded up.
constexpr double kEmitterWidth = 224, kValuePitch = 208, kGap = 24, kRowHeight = 23, kHeaderHeight = 36;

double heightOf(const Value& value) {
  if (const auto* curve = std::get_if<Curve>(&value.form)) {
    return kHeaderHeight + 44 + (curve->keys.size() <= 4 ? 20.0 * static_cast<double>(curve->keys.size()) : 0);
  }
  return kHeaderHeight + (std::holds_alternative<Formula>(value.form) ? 22 : 60);
}

int columnsOf(const Uses& uses) {
  int columns = 0;
  for (const auto& [name, distance] : uses.distances) columns = std::max(columns, distance);
  return columns;
}

/// Sets an emitter down there, with its values to its left. Gives how far down they reach.
double place(EffectDesc& effect, const EmitterDesc& emitter, const Uses& uses, double left, double top) {
  std::vector<double> ends(columnsOf(uses) + 1, top);
  ends[0] += kHeaderHeight + uses.rows * kRowHeight;
  for (const NamedValue& named : effect.values) {
    const auto found = uses.distances.find(named.name);
    if (found == uses.distances.end()) continue;
    effect.editor.values.push_back({named.name, left - found->second * kValuePitch, ends[found->second]});
    ends[found->second] += heightOf(named.value) + kGap / 2;
  }
  effect.editor.emitters.push_back({std::string(emitter.name()), left, top});
  return std::ranges::max(ends);
}

void layOutInRows(EffectDesc& effect) {
  const auto inRow = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(effect.emitters.size()) * 0.8)));
  double left = 0, top = 0, bottom = 0;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    if (i > 0 && i % inRow == 0) std::tie(left, top) = std::pair(0.0, bottom + 2 * kGap);
    const Uses uses(effect, effect.emitters[i]);
    left += columnsOf(uses) * kValuePitch;
    bottom = std::max(bottom, place(effect, effect.emitters[i], uses, left, top));
    left += kEmitterWidth + 3 * kGap;
  }
}

/// For each emitter, how many earlier ones play it, one after the other.
std::vector<int> depthsOfPlay(const EffectDesc& effect) {
  std::map<std::string_view, int> played;
  std::vector<int> depths;
  for (const EmitterDesc& emitter : effect.emitters) {
    depths.push_back(played[emitter.name()]);
    for (const Block& event : emitter.events) played[givenText(event, "play")] = depths.back() + 1;
  }
  return depths;
}

/// A column for each depth, with a first child level with its parent. Trees stand side by side if they get tall.
void layOutAsTree(EffectDesc& effect, const std::vector<int>& depths) {
  std::vector<Uses> uses;
  double area = 0;
  for (EmitterDesc& emitter : effect.emitters) {
    const Uses& own = uses.emplace_back(effect, emitter);
    area += (kHeaderHeight + own.rows * kRowHeight) * (kEmitterWidth + columnsOf(own) * kValuePitch);
  }
  double left = 0, right = 0, top = 0;
  for (std::size_t root = 0, end = 0; root < depths.size(); root = end) {
    std::map<int, int> columns;
    do {
      columns[depths[end]] = std::max(columns[depths[end]], columnsOf(uses[end]));
      ++end;
    } while (end < depths.size() && depths[end] > 0);
    if (top > 1.2 * std::sqrt(area)) std::tie(left, top) = std::pair(right + 2 * kGap, 0.0);
    std::map<int, double> lefts, bottoms;
    double next = left;
    for (const auto& [depth, count] : columns)
      next = (lefts[depth] = next + count * kValuePitch) + kEmitterWidth + 3 * kGap;
    right = std::max(right, next);
    double level = top;
    for (std::size_t i = root; i < end; ++i) {
      level = std::max(i > root && depths[i] > depths[i - 1] ? level : top, bottoms[depths[i]]);
      bottoms[depths[i]] = place(effect, effect.emitters[i], uses[i], lefts[depths[i]], level) + kGap;
    }
    for (const auto& [depth, bottom] : bottoms) top = std::max(top, bottom + kGap);
  }
}

void addNote(EffectDesc& effect, std::span<const Diagnostic> warnings) {
  constexpr double kWidth = 560, kLettersInLine = 72, kLineHeight = 17;
  Note note{.text = "From the import:", .width = kWidth, .height = 2 * kLineHeight};
  for (const Diagnostic& warning : warnings) {
    note.text += "\n• " + warning.cause;
    note.height += kLineHeight * std::ceil(static_cast<double>(warning.cause.size() + 2) / kLettersInLine);
  }
  note.y = -note.height - kGap;
  effect.editor.notes.push_back(std::move(note));
}

}  // namespace

void tidy(EffectDesc& effect) {
  tidyBlock(effect.settings, Family::Effect);
  std::map<std::string, int> used;
  for (EmitterDesc& emitter : effect.emitters) {
    forEachBlock(emitter, tidyBlock);
    used.merge(Uses(effect, emitter).distances);
  }
  std::erase_if(effect.values, [&](const NamedValue& named) { return !used.contains(named.name); });
  for (NamedValue& named : effect.values) roundNumbers(named.value);
}

void layOut(EffectDesc& effect, std::span<const Diagnostic> warnings) {
  const std::vector<int> depths = depthsOfPlay(effect);
  if (std::ranges::any_of(depths, [](int depth) { return depth > 0; })) {
    layOutAsTree(effect, depths);
  } else {
    layOutInRows(effect);
  }
  if (!warnings.empty()) addNote(effect, warnings);
}

}  // namespace motes::foreign
