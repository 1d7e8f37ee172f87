#include "compile/compiler.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "assets/paths.h"
#include "base/float_mode.h"
#include "base/hashing.h"
#include "base/internal.h"
#include "compile/birth.h"
#include "compile/emitter_compiler.h"
#include "compile/grid/compile.h"
#include "compile/link_parameters.h"
#include "compile/linked_files.h"
#include "compile/material_builder.h"
#include "compile/placed_solid.h"
#include "compile/run_clock.h"
#include "compile/run_layout.h"
#include "compile/run_source.h"
#include "compile/shared_tables.h"
#include "compile/values.h"
#include "cpu/kernels.h"
#include "cpu/machine_code.h"
#include "effect/fingerprint.h"
#include "effect/population.h"

namespace motes {
namespace {

/// Rounded up, so that a lifetime of a whole number of steps ends on that step and not just after it.
float stepSeconds(int rate) {
  const auto nearest = static_cast<float>(1.0 / rate);
  return static_cast<double>(nearest) * rate < 1 ? std::nextafter(nearest, 1.F) : nearest;
}

void readSettings(const SourceFile& root, const Catalog& catalog, CompiledEffect& effect) {
  const BlockView settings(catalog, Family::Effect, root.desc->settings);
  effect.name = settings.text("name");
  effect.seed = static_cast<std::uint32_t>(settings.integer("seed"));
  effect.stepRate = static_cast<int>(settings.integer("stepRate"));
  effect.stepSeconds = stepSeconds(effect.stepRate);
  effect.prewarm = toTicks(settings.number("prewarm"));
  effect.scale = settings.real("scale");
  effect.timeScale = settings.number("timeScale");
  effect.blendsInGamma = settings.text("blending") == "gamma";

  for (const NamedBlock& named : root.desc->parameters) {
    if (std::optional<ParameterValue> look = lookParameterDefault(catalog, named, effect)) {
      effect.parameters.push_back({named.name, std::move(*look)});
      effect.parameterLimits.push_back(Interval::exactly(0));
      continue;
    }
    const ParameterRange range = rangeOfParameter(catalog, named);
    ParameterValue value;
    value.type = range.type == ValueType::Float  ? ParameterValue::Type::Float
                 : range.type == ValueType::Vec3 ? ParameterValue::Type::Vec3
                                                 : ParameterValue::Type::Color;
    if (named.block.type == "point") {
      value.type = ParameterValue::Type::Point;
      effect.points.push_back({static_cast<std::uint32_t>(effect.parameters.size())});
    }
    std::ranges::copy(range.initial, value.values);
    effect.parameters.push_back({named.name, value});
    effect.parameterLimits.push_back(range.limits);
  }
  effect.uniformCount = uniforms::kParameters + 4 * static_cast<std::uint32_t>(effect.parameters.size());
  for (PointParameter& point : effect.points)
    point.slot = std::exchange(effect.uniformCount, effect.uniformCount + point_slots::kSlots);
  reserveGradientUniforms(effect);
}

void placeUnder(EffectContext& file, EffectContext& outer, std::size_t index) {
  constexpr float kSlowest = 1e-3F, kFastest = 1e3F;
  const Block& block = outer.desc.links[index];
  const BlockView& link = file.link.emplace(file.catalog, Family::Link, block, "/links/" + std::to_string(index));
  const BlockView settings(file.catalog, Family::Effect, file.desc.settings);
  file.outer = &outer;
  file.prefix = outer.prefix + link.text("name") + '/';
  const std::string id(idOf(block));
  file.idPrefix = id.empty() ? outer.idPrefix : outer.idPrefix + id + '/';
  file.key = outer.keyOf(combine(hashText("link"), hashText(id.empty() ? link.text("name") : id)));
  file.isPlayed = outer.plays(link.text("name"));
  file.scale = settings.real("scale");
  const bool isScaleFixed = std::holds_alternative<Constant>(link.value("scale").form);
  const Vec3 scale = isScaleFixed ? link.vec3("scale") : Vec3{1, 1, 1};
  file.fixedScale = outer.fixedScale * file.scale * ((std::abs(scale.x) + std::abs(scale.y) + std::abs(scale.z)) / 3);
  file.timeScale =
      std::clamp(outer.timeScale * link.real("timeScale") * settings.real("timeScale"), kSlowest, kFastest);
  file.isPlaced = outer.isPlaced || link.has("position") || link.has("rotation") || link.has("scale") ||
                  file.scale != 1 || file.timeScale != 1;
}

/// Adds the file, and then those that it links.
EffectContext& addFile(const SourceFile& source, Compilation& shared, std::deque<EffectContext>& files,
                       EffectContext* outer = nullptr, std::size_t link = 0) {
  CompiledEffect& effect = shared.compiled;
  EffectContext& file = files.emplace_back(EffectContext{*source.desc, source.path, shared});
  file.index = static_cast<std::uint32_t>(files.size() - 1);
  if (outer) placeUnder(file, *outer, link);
  file.stepSeconds = effect.stepSeconds * file.timeScale;
  const auto digest = [&](std::uint64_t& all, std::uint64_t own) { all = outer ? combine(all, own) : own; };
  digest(effect.fingerprint, fingerprintOf(file.desc));
  digest(effect.simulationHash, simulationHashOf(file.desc, file.catalog));
  file.firstEmitter = effect.emitterNames.size();
  for (const EmitterDesc& emitter : file.desc.emitters) {
    std::string name = file.prefix + std::string(emitter.name());
    if (outer && std::ranges::count(effect.emitterNames, name) > 0)
      outer->report(Severity::Error, file.link->pointerTo("name"),
                    "another emitter is already known as \"" + name + '"');
    effect.emitterNames.push_back(std::move(name));
  }
  for (std::size_t i = 0; i < source.links.size(); ++i)
    file.linked.push_back(source.links[i] ? &addFile(*source.links[i], shared, files, &file, i) : nullptr);
  return file;
}

/// All emitters need their settings before any is compiled.
void addEmitters(const RunLayout& layout, CompiledEffect& effect) {
  effect.emitters.resize(layout.emitterCount);
  effect.tableColumns = layout.tableColumns;
  std::vector<int> levels(layout.emitterCount);
  for (const EmitterCopy& copy : layout.copies) {
    CompiledEmitter& emitter = effect.emitters[copy.index] = readEmitterSettings(*copy.file, copy.emitter);
    if (!copy.run) continue;
    const Run& run = *copy.run;
    emitter.isInRun = true;
    emitter.isCarried = run.isCarried;
    emitter.identity = combine(emitter.identity, run.key);
    if (copy.index != emitter.owner) emitter.name += " in run " + std::to_string(run.key);
    for (const std::size_t host : run.isAttached ? std::span(run.hosts) : std::span<const std::size_t>())
      emitter.hosts.push_back(layout.copies[host].index);
    levels[copy.index] = run.level;
    if (copy.sourceIndex < 0) continue;
    CompiledEmitter& source = effect.emitters[copy.sourceIndex] = emitter;
    source.role = CompiledEmitter::Role::RunSources;
    source.name += " (its runs)";
    source.identity = combine(source.identity, hashText("source"));
    source.local = true;
    source.lod.reset();
    source.hasCapacity = false;
    source.capacity = kMaxCapacity;
    levels[copy.sourceIndex] = run.level;
  }
  for (CompiledEmitter& emitter : std::span(effect.emitters).first(effect.emitterNames.size()))
    emitter.clockSlot = std::exchange(effect.uniformCount, effect.uniformCount + 2);
  effect.stepOrder.resize(layout.emitterCount);
  std::iota(effect.stepOrder.begin(), effect.stepOrder.end(), 0);
  std::ranges::sort(effect.stepOrder, {}, [&](int emitter) { return std::pair(levels[emitter], emitter); });
}

/// A value that nothing uses yet still has its formulas checked, against the attributes of all emitters. So has a link.
void checkUnusedValues(EffectContext& context) {
  if (!context.outer && std::ranges::count(context.valueIsUsed, false) == 0) return;
  EmitterDesc desc;
  for (const EmitterDesc& emitter : context.desc.emitters) {
    for (const NamedBlock& own : emitter.attributes) desc.attributes.push_back({own.name, {.type = own.block.type}});
  }
  CompiledEmitter compiled;
  EmitterContext emitter(context, desc, {}, compiled);
  Graph graph;
  ParticleBuilder builder = bornParticle(emitter, graph);
  if (context.outer) checkBindings(builder);
  for (std::size_t value = 0; value < context.valueIsUsed.size(); ++value) {
    if (!context.valueIsUsed[value]) checkAsPixelValue(builder, value);
  }
}

void listAssets(const BlockView& block, const EffectContext& effect) {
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
    const bool isAsset = kind == PropertyKind::Texture || kind == PropertyKind::Mesh || kind == PropertyKind::Vectors;
    if (!isAsset || block.text(property.name).empty()) continue;
    effect.compiled.assets.push_back({resolveAssetPath(effect.path, block.text(property.name)),
                                      block.pointerTo(property.name), kind == PropertyKind::Mesh,
                                      kind == PropertyKind::Vectors, effect.path});
  }
}

void listAssets(const EmitterContext& emitter) {
  const EffectContext& context = emitter.effect;
  std::vector<BlockView> blocks =
      context.enabledBlocks(emitter.desc.renderers, Family::Renderer, emitter.pointer + "/renderers");
  blocks.insert(blocks.end(), emitter.modules.begin(), emitter.modules.end());
  if (emitter.desc.shape)
    blocks.emplace_back(context.catalog, Family::Shape, *emitter.desc.shape, emitter.pointer + "/shape");
  for (const BlockView& block : blocks) listAssets(block, context);
}

void compileCopy(const RunLayout& layout, const EmitterCopy& copy) {
  EffectContext& file = *copy.file;
  EmitterContext emitter(file, file.desc.emitters[copy.emitter], emitterPointer(copy.emitter),
                         file.emitterAt(copy.index));
  emitter.inherits = copy.inherits;
  emitter.run = copy.run;
  emitter.spawns = copy.spawns;
  compileEmitter(emitter, layout, copy.routes);
  if (copy.sourceIndex >= 0) compileRunSource(emitter, copy.index, file.emitterAt(copy.sourceIndex));
  if (copy.index == emitter.compiled.owner) listAssets(emitter);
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

std::vector<Executable*> programsOfEachFrame(CompiledEffect& effect) {
  std::vector<Executable*> programs;
  for (CompiledEmitter& emitter : effect.emitters) {
    programs.insert(programs.end(), {&emitter.spawn, &emitter.update, &emitter.lookAhead});
    for (CompiledSpawner& spawner : emitter.spawners) programs.push_back(&spawner.amountProgram);
    for (SolverPass& pass : emitter.passes) programs.push_back(&pass.gather);
    if (emitter.rollCall) programs.push_back(&emitter.rollCall->program);
    for (CompiledRenderer& renderer : emitter.renderers) {
      for (DrawProgram* drawn : {&renderer.program, &renderer.pointProgram})
        programs.insert(programs.end(), {&drawn->atStep, &drawn->betweenSteps});
    }
  }
  std::erase_if(programs, [](const Executable* program) { return program->body.empty(); });
  return programs;
}

/// Fills `shared.compiled`. False if there is an error.
bool compileFiles(const LinkedFiles& sources, Compilation& shared, bool machineCode) {
  CompiledEffect& effect = shared.compiled;
  const auto failed = [&] {
    return std::ranges::count(shared.diagnostics, Severity::Error, &Diagnostic::severity) > 0;
  };
  if (failed()) return false;
  effect.linkedFiles = sources.paths();
  readSettings(sources.root(), shared.catalog, effect);
  std::deque<EffectContext> contexts;
  addFile(sources.root(), shared, contexts);
  const RunLayout layout = layOutRuns(contexts);
  if (failed()) return false;

  addEmitters(layout, effect);
  for (EffectContext& file : contexts) reserveSweepUniforms(file);
  for (EffectContext& file : contexts) compileGrids(file);
  for (const std::size_t copy : childrenFirst(layout)) compileCopy(layout, layout.copies[copy]);
  // Inner files first, since their links use the outer ones' values.
  for (auto file = contexts.rbegin(); file != contexts.rend(); ++file) checkUnusedValues(*file);
  if (failed()) return false;

  for (CompiledEmitter& points : shared.hiddenEmitters) {
    effect.stepOrder.push_back(static_cast<int>(effect.emitters.size()));
    effect.emitters.push_back(std::move(points));
  }
  summarise(effect);
  findSharedTables(effect);
  settleCapacities(effect);
  if (machineCode) generateMachineCode(programsOfEachFrame(effect), bestKernels());
  effect.warnings = sources.traced(std::move(shared.diagnostics));
  for (AssetUse& asset : effect.assets) sources.trace(asset.file, asset.pointer);
  return true;
}

}  // namespace

Result<Effect> compileEffect(const EffectDesc& desc, const Catalog& catalog, const std::string& path,
                             const FileReader& files, std::vector<Diagnostic> warnings, CompileOptions options) {
  const FloatMode mode;
  auto effect = std::make_shared<CompiledEffect>();
  effect->path = path;
  Compilation shared{catalog, files, *effect, std::move(warnings)};
  const LinkedFiles sources(desc, path, catalog, files, shared.diagnostics);
  if (!compileFiles(sources, shared, options.machineCode)) return Error{sources.traced(std::move(shared.diagnostics))};
  if (!shared.wantsWorld || !options.mayHaveWorld) return Internal::effect(std::move(effect));

  auto withWorld = std::make_shared<CompiledEffect>();
  withWorld->path = path;
  withWorld->loaded = effect.get();
  Compilation again{.catalog = catalog,
                    .files = files,
                    .compiled = *withWorld,
                    .hasWorld = true,
                    .meshes = std::move(shared.meshes),
                    .imageShapes = std::move(shared.imageShapes),
                    .meshShapes = std::move(shared.meshShapes),
                    .vectorFields = std::move(shared.vectorFields)};
  if (!compileFiles(sources, again, options.machineCode)) return Error{sources.traced(std::move(again.diagnostics))};
  effect->withWorld = std::move(withWorld);
  return Internal::effect(std::move(effect));
}

}  // namespace motes
