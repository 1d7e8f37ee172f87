// Takes an effect's appearance away, and digests the rest.
#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "effect/fingerprint.h"
#include "model/formula_text.h"
#include "model/grid_materials.h"
#include "motes/module.h"

namespace motes {
namespace {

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

/// An editor leaves a value in the file when a designer has changed it and then changed it back.
void removeDefaults(std::span<Block> blocks, Family family, const Catalog& catalog) {
  for (Block& block : blocks) {
    const BlockDecl& declaration = *catalog.find(family, block.type);
    std::erase_if(block.properties, [&](const Property& property) {
      const PropertyDecl& declared = *declaration.find(property.name);
      return !declared.isRequired && declared.fallback == property.data;
    });
  }
}

void removeDefaults(EmitterDesc& emitter, const Catalog& catalog) {
  removeDefaults({&emitter.settings, 1}, Family::Emitter, catalog);
  removeDefaults({&emitter.initial, 1}, Family::Initial, catalog);
  removeDefaults(emitter.spawners, Family::Spawner, catalog);
  removeDefaults(emitter.modules, Family::Module, catalog);
  removeDefaults(emitter.events, Family::Event, catalog);
  if (emitter.shape) removeDefaults({&*emitter.shape, 1}, Family::Shape, catalog);
}

void removeAppearance(EmitterDesc& emitter, const EffectDesc& effect, const Catalog& catalog) {
  emitter.settings.erase("backend");
  emitter.settings.erase("allowDrops");
  emitter.renderers.clear();
  bool hasSolver = false;
  std::erase_if(emitter.modules, [&](const Block& module) {
    const auto& behaviour = std::get<ModuleBehaviour>(catalog.find(Family::Module, module.type)->behaviour);
    hasSolver = hasSolver || behaviour.solver;
    return !behaviour.solver && behaviour.phase == Phase::Appearance;
  });
  for (Block& event : emitter.events) event.erase("inheritColor");

  // A particle only carries these to its renderers, unless a formula reads them or a solver takes its size.
  const Block given = emitter.initial;
  constexpr std::array<std::string_view, 5> kCarried = {"color", "size", "scale", "rotation", "orientation"};
  for (const std::string_view name : kCarried) emitter.initial.erase(name);
  NamesRead read(effect);
  read.add(emitter);
  for (const std::string_view name : kCarried) {
    const Property* property = given.find(name);
    if (property && (read.contains(name) || (name == "size" && hasSolver))) emitter.initial.set(*property);
  }
}

void removeAppearance(GridDesc& grid) {
  grid.settings.erase("backend");
  for (Block& material : grid.materials) {
    material.erase("glow");
    material.erase("variation");
    // An image chooses materials by their colours.
    if (!grid.settings.find("image")) material.erase("color");
  }
  // A built-in material that the file only recolours is as good as not listed.
  std::erase_if(grid.materials, [](const Block& material) {
    return material.properties.size() == 1 && findMaterial(builtinMaterials(), givenText(material, "name"));
  });
}

}  // namespace

std::uint64_t simulationHashOf(const EffectDesc& effect, const Catalog& catalog) {
  EffectDesc simulated = effect;
  // An instance keeps its own seed and prewarm.
  for (const std::string_view key : {"blending", "seed", "prewarm"}) simulated.settings.erase(key);
  removeDefaults({&simulated.settings, 1}, Family::Effect, catalog);
  NamesRead read(effect);
  for (EmitterDesc& emitter : simulated.emitters) {
    removeDefaults(emitter, catalog);
    removeAppearance(emitter, effect, catalog);
    read.add(emitter);
  }
  for (GridDesc& grid : simulated.grids) removeAppearance(grid);
  std::erase_if(simulated.values, [&](const NamedValue& value) { return !read.contains(value.name); });
  std::erase_if(simulated.parameters, [&](const NamedBlock& parameter) { return !read.contains(parameter.name); });
  for (NamedBlock& parameter : simulated.parameters) parameter.block.erase("help");
  return fingerprintOf(simulated);
}

}  // namespace motes
