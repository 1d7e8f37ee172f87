#include "compile/compiler.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "assets/paths.h"
#include "base/float_mode.h"
#include "base/internal.h"
#include "compile/birth.h"
#include "compile/emitter_compiler.h"
#include "compile/grid/compile.h"
#include "compile/material_builder.h"
#include "compile/placed_solid.h"
#include "compile/values.h"
#include "effect/fingerprint.h"
#include "effect/population.h"

namespace motes {
namespace {

std::string emitterPointer(std::size_t emitter) { return "/emitters/" + std::to_string(emitter); }

/// Rounded up, so that a lifetime of a whole number of steps ends on that step and not just after it.
float stepSeconds(int rate) {
  const auto nearest = static_cast<float>(1.0 / rate);
  return static_cast<double>(nearest) * rate < 1 ? std::nextafter(nearest, 1.F) : nearest;
}

void readSettings(EffectContext& context) {
  CompiledEffect& effect = context.compiled;
  const BlockView settings(context.catalog, Family::Effect, context.desc.settings);
  effect.name = settings.text("name");
  effect.fingerprint = fingerprintOf(context.desc);
  effect.simulationHash = simulationHashOf(context.desc, context.catalog);
  effect.seed = static_cast<std::uint32_t>(settings.integer("seed"));
  effect.stepRate = static_cast<int>(settings.integer("stepRate"));
  effect.stepSeconds = stepSeconds(effect.stepRate);
  effect.prewarm = toTicks(settings.number("prewarm"));
  effect.blendsInGamma = settings.text("blending") == "gamma";

  for (const NamedBlock& named : context.desc.parameters) {
    if (std::optional<ParameterValue> look = lookParameterDefault(context, named)) {
      effect.parameters.push_back({named.name, std::move(*look)});
      effect.parameterLimits.push_back(Interval::exactly(0));
      continue;
    }
    const BlockView parameter(context.catalog, Family::Parameter, named.block);
    const ValueType type = parameter.declaration().find("default")->type;
    ParameterValue value;
    value.type = type == ValueType::Float  ? ParameterValue::Type::Float
                 : type == ValueType::Vec3 ? ParameterValue::Type::Vec3
                                           : ParameterValue::Type::Color;
    const auto limit = [&](std::string_view name, float otherwise) {
      return parameter.has(name) ? parameter.real(name) : otherwise;
    };
    const Interval limits =
        Interval::between(limit("min", type == ValueType::Color ? 0 : -kMaxParameter), limit("max", kMaxParameter));
    for (int i = 0; i < widthOf(type); ++i) {
      value.values[i] = std::min(std::max(static_cast<float>(parameter.parts("default")[i]), limits.low), limits.high);
    }
    effect.parameters.push_back({named.name, value});
    effect.parameterLimits.push_back(limits);
  }

  effect.uniformCount = uniforms::kParameters + 4 * static_cast<std::uint32_t>(effect.parameters.size());
  for (const EmitterDesc& desc : context.desc.emitters) {
    CompiledEmitter emitter = readEmitterSettings({context.catalog, Family::Emitter, desc.settings});
    emitter.owner = static_cast<int>(effect.emitters.size());
    emitter.clockSlot = std::exchange(effect.uniformCount, effect.uniformCount + 2);
    effect.emitterNames.push_back(emitter.name);
    effect.emitters.push_back(std::move(emitter));
  }
}

std::vector<Inheritance> findInheritance(const EffectContext& context) {
  std::vector<Inheritance> all(context.desc.emitters.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const EmitterDesc& parent = context.desc.emitters[i];
    all[i].ancestors.set(i);
    for (const BlockView& event : context.enabledBlocks(parent.events, Family::Event, {})) {
      if (!event.has("emitter")) continue;
      Inheritance& child = all[context.emitterIndex(event.text("emitter"))];
      const auto trigger = static_cast<Trigger>(event.choice("on"));
      const bool isLaidInWorld = (trigger == Trigger::Time || trigger == Trigger::Distance) &&
                                 BlockView(context.catalog, Family::Emitter, parent.settings).text("space") == "world";
      child = {true,
               child.color || event.flag("inheritColor"),
               child.size || event.flag("inheritSize"),
               child.normal || event.flag("inheritNormal"),
               child.followsInstance || !isLaidInWorld,
               child.ancestors.set(i)};
    }
  }
  // Warshall's algorithm: the ancestors of an ancestor are ancestors too.
  for (std::size_t via = 0; via < all.size(); ++via) {
    for (Inheritance& child : all) {
      if (child.ancestors[via]) child.ancestors |= all[via].ancestors;
    }
  }
  for (const GridDesc& grid : context.desc.grids) {
    for (const Block& block : grid.reactions) {
      const BlockView reaction(context.catalog, Family::Reaction, block);
      if (!reaction.has("emitter")) continue;
      Inheritance& child = all[context.emitterIndex(reaction.text("emitter"))];
      child.isTarget = child.followsInstance = true;
    }
  }
  return all;
}

/// A value that nothing uses yet still has its formulas checked, against the attributes of all emitters.
void checkUnusedValues(EffectContext& context) {
  if (std::ranges::find(context.valueIsUsed, false) == context.valueIsUsed.end()) return;
  EmitterDesc desc;
  for (const EmitterDesc& emitter : context.desc.emitters) {
    for (const NamedBlock& own : emitter.attributes) desc.attributes.push_back({own.name, {.type = own.block.type}});
  }
  CompiledEmitter compiled;
  EmitterContext emitter(context, desc, {}, compiled);
  Graph graph;
  ParticleBuilder builder = bornParticle(emitter, graph);
  for (std::size_t value = 0; value < context.valueIsUsed.size(); ++value) {
    if (!context.valueIsUsed[value]) checkAsPixelValue(builder, value);
  }
}

void listAssets(const BlockView& block, CompiledEffect& effect) {
  for (const Property& property : block.block().properties) {
    const PropertyKind kind = block.declaration().find(property.name)->kind;
    if (kind == PropertyKind::Nested) listAssets(block.nested(property.name), effect);
    if (kind == PropertyKind::List) {
      for (const BlockView& item : block.list(property.name)) listAssets(item, effect);
    }
    if (kind == PropertyKind::Bindings && block.declaration().find(property.name)->nested == Family::Slot) {
      for (const Property& entry : block.bindings(property.name)) listAssets(block.entry(property.name, entry), effect);
    }
    if (std::holds_alternative<Value>(property.data)) continue;  // A texture parameter lists its own default.
    if ((kind != PropertyKind::Texture && kind != PropertyKind::Mesh) || block.text(property.name).empty()) continue;
    effect.assets.push_back({resolveAssetPath(effect.path, block.text(property.name)), block.pointerTo(property.name),
                             kind == PropertyKind::Mesh});
  }
}

void listAssets(const EmitterContext& emitter) {
  const EffectContext& context = emitter.effect;
  std::vector<BlockView> blocks =
      context.enabledBlocks(emitter.desc.renderers, Family::Renderer, emitter.pointer + "/renderers");
  blocks.insert(blocks.end(), emitter.modules.begin(), emitter.modules.end());
  if (emitter.desc.shape)
    blocks.emplace_back(context.catalog, Family::Shape, *emitter.desc.shape, emitter.pointer + "/shape");
  for (const BlockView& block : blocks) listAssets(block, context.compiled);
}

Ticks endOfSpawner(const CompiledEmitter& emitter, const CompiledSpawner& spawner) {
  if (emitter.loop) return kNever;
  const bool bursts = spawner.kind == CompiledSpawner::Kind::Burst;
  const Ticks length = bursts ? spawner.firstBurst + (spawner.cycles - 1) * spawner.interval : emitter.duration;
  return spawner.cycles == 0 ? 0 : std::min(emitter.delay + length, kNever);
}

void summarise(CompiledEffect& effect) {
  Ticks end = -1;
  for (CompiledEmitter& emitter : effect.emitters) {
    emitter.firstSpawner = effect.spawnerCount;
    effect.spawnerCount += static_cast<std::uint32_t>(emitter.spawners.size());
    for (const CompiledSpawner& spawner : emitter.spawners)
      end = std::max(end, emitter.enabled ? endOfSpawner(emitter, spawner) : 0);
    for (const CompiledEvent& event : emitter.events)
      effect.raisesSignals = effect.raisesSignals || !event.signal.empty();
  }
  effect.end = end < 0 || !effect.grids.empty() ? kNever : end;
}

}  // namespace

Result<Effect> compileEffect(const EffectDesc& desc, const Catalog& catalog, const std::string& path,
                             const FileReader& files, std::vector<Diagnostic> warnings) {
  const FloatMode mode;
  auto effect = std::make_shared<CompiledEffect>();
  effect->path = path;
  EffectContext context{.desc = desc,
                        .catalog = catalog,
                        .files = files,
                        .compiled = *effect,
                        .diagnostics = std::move(warnings),
                        .valueIsUsed = std::vector<bool>(desc.values.size())};
  readSettings(context);
  reserveGradientUniforms(*effect);
  reserveSweepUniforms(context);
  compileGrids(context);
  const std::vector<Inheritance> inheritance = findInheritance(context);
  for (std::size_t i = 0; i < desc.emitters.size(); ++i) {
    EmitterContext emitter(context, desc.emitters[i], emitterPointer(i), effect->emitters[i]);
    emitter.inherits = inheritance[i];
    compileEmitter(emitter);
    listAssets(emitter);
  }
  checkUnusedValues(context);
  if (context.failed()) return Error{std::move(context.diagnostics)};

  std::ranges::move(context.hiddenEmitters, std::back_inserter(effect->emitters));
  summarise(*effect);
  settleCapacities(*effect);
  effect->warnings = std::move(context.diagnostics);
  return Internal::effect(std::move(effect));
}

}  // namespace motes
