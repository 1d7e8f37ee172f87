// Takes an effect's appearance away, and digests the rest.
#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "effect/fingerprint.h"
#include "model/custom_module.h"
#include "model/grid_materials.h"
#include "model/names_read.h"
#include "motes/module.h"

namespace motes {
namespace {

/// An editor leaves a value in the file when a designer has changed it and then changed it back.
void removeDefaults(std::span<Block> blocks, Family family, const Catalog& catalog) {
  for (Block& block : blocks) {
    const BlockDecl& declaration = *catalog.find(family, block.type);
    std::erase_if(block.properties, [&](const Property& property) {
      const PropertyDecl& declared = *declaration.find(property.name);
      return !declared.isRequired && declared.defaultValue == property.data;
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

/// A particle only carries these to its renderers, unless a formula reads them or a solver takes its size.
constexpr std::array<std::string_view, 5> kCarried = {"color", "size", "scale", "rotation", "orientation"};
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> kInherited = {
    {{"color", "inheritColor"}, {"size", "inheritSize"}}};

/// Stands among them where runs follow the particle's appearance.
constexpr std::string_view kDrawnState = "as drawn";

/// Those of kCarried on which the simulation depends, for one emitter.
using Needed = std::set<std::string_view>;
/// Needed as well as "size" where the modules that change it count too.
constexpr std::string_view kDrawnSize = "drawn size";

const ModuleBehaviour& behaviourOf(const Block& module, const Catalog& catalog) {
  return std::get<ModuleBehaviour>(catalog.find(Family::Module, module.type)->behaviour);
}

bool onlyChangesAppearance(const Block& module, const Needed& needed, const Catalog& catalog) {
  if (module.type == "spin") return !needed.contains("rotation") && !needed.contains("orientation");
  if (module.type == "beam") return false;  // Events happen where it holds the particles.
  if (module.type == "size") return !needed.contains(kDrawnSize);
  if (module.type == "set") {
    const auto carried = std::ranges::find(kCarried, givenText(module, "attribute"));
    return carried != kCarried.end() && !needed.contains(*carried);
  }
  const ModuleBehaviour& behaviour = behaviourOf(module, catalog);
  // A run that takes its parent's size or rotation takes them as they are drawn.
  return !behaviour.solver && behaviour.phase == Phase::Appearance && !needed.contains(kDrawnState);
}

EmitterDesc withoutAppearance(EmitterDesc emitter, const Needed& needed, const Catalog& catalog) {
  emitter.settings.erase("backend");
  emitter.settings.erase("allowDrops");
  emitter.renderers.clear();
  for (Block& event : emitter.events) event.erase("inheritColor");
  for (const std::string_view name : kCarried) {
    if (!needed.contains(name)) emitter.initial.erase(name);
  }
  std::vector<Block>& modules = emitter.modules;
  for (auto module = modules.end(); module != modules.begin();) {
    if (!onlyChangesAppearance(*--module, needed, catalog)) continue;
    // A module's random numbers are keyed on its type and turn, as in "set#1", so an earlier one stays as a stub.
    module->properties.clear();
    if (std::ranges::count(module, modules.end(), module->type, &Block::type) == 1) module = modules.erase(module);
  }
  return emitter;
}

/// What sets a needed attribute may read another, or take it from a parent, so this goes on until no more are found.
std::vector<Needed> findNeeded(const EffectDesc& effect, const Catalog& catalog) {
  std::vector<Needed> needed(effect.emitters.size());
  for (bool settled = false; !settled;) {
    settled = true;
    for (std::size_t i = 0; i < needed.size(); ++i) {
      const EmitterDesc& emitter = effect.emitters[i];
      const std::size_t before = needed[i].size();
      NamesRead read(effect);
      read.add(withoutAppearance(emitter, needed[i], catalog));
      for (const std::string_view name : kCarried) {
        if (read.contains(name) || read.contains(std::string(kUnhiddenPrefix).append(name))) needed[i].insert(name);
      }
      for (const Block& module : emitter.modules) {
        if (behaviourOf(module, catalog).solver) needed[i].insert("size");
        if (module.find("useSize")) needed[i].insert({"size", kDrawnSize});
      }
      for (const Block& event : emitter.events) {
        if (event.find("play") && (event.find("parentScale") || event.find("inheritSize")))
          needed[i].insert({"size", "scale", kDrawnState});
        if (event.find("parentRotation")) needed[i].insert({"rotation", "orientation", kDrawnState});
        const auto child = std::ranges::find(effect.emitters, givenText(event, "emitter"), &EmitterDesc::name);
        for (const auto& [name, flag] : kInherited) {
          if (event.find(flag) && child != effect.emitters.end() &&
              needed[child - effect.emitters.begin()].contains(name))
            needed[i].insert(name);
        }
      }
      settled = settled && needed[i].size() == before;
    }
  }
  return needed;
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
  for (const std::string_view key : {"blending", "hueShift", "seed", "prewarm"}) simulated.settings.erase(key);
  removeDefaults({&simulated.settings, 1}, Family::Effect, catalog);
  for (EmitterDesc& emitter : simulated.emitters) removeDefaults(emitter, catalog);
  const std::vector<Needed> needed = findNeeded(simulated, catalog);
  NamesRead read(effect);
  for (std::size_t i = 0; i < needed.size(); ++i) {
    simulated.emitters[i] = withoutAppearance(std::move(simulated.emitters[i]), needed[i], catalog);
    read.add(simulated.emitters[i]);
  }
  for (Block& link : simulated.links) link.erase("hueShift");
  removeDefaults(simulated.links, Family::Link, catalog);
  for (const Block& link : simulated.links) read.add(link);
  for (GridDesc& grid : simulated.grids) removeAppearance(grid);
  std::erase_if(simulated.values, [&](const NamedValue& value) { return !read.contains(value.name); });
  std::erase_if(simulated.parameters, [&](const NamedBlock& parameter) { return !read.contains(parameter.name); });
  for (NamedBlock& parameter : simulated.parameters) parameter.block.erase("help");
  return fingerprintOf(simulated);
}

}  // namespace motes
