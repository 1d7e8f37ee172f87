#include "compile/emitter_compiler.h"

#include <algorithm>
#include <utility>

#include "base/hashing.h"
#include "compile/birth.h"
#include "compile/birth_site.h"
#include "compile/drawn_state.h"
#include "compile/event_plan.h"
#include "compile/long_play.h"
#include "compile/reach_planner.h"
#include "compile/renderer_plan.h"
#include "compile/run_clock.h"
#include "compile/run_layout.h"
#include "compile/run_state.h"
#include "compile/solver_plan.h"
#include "compile/spawner_plan.h"
#include "compile/values.h"
#include "program/range_reduction.h"

namespace motes {
namespace {

/// Anything larger at birth counts as not finite, which lets gentle forces go unchecked afterwards.
constexpr float kLargestAtBirth = 1e18F;

void noteBirthValues(EmitterContext& emitter, ParticleBuilder& born) {
  for (std::size_t i = 0; i < emitter.attributes.size(); ++i) {
    Attribute& attribute = emitter.attributes[i];
    const Expr value = born.get(i);
    for (int part = 0; part < attribute.width; ++part) {
      if (constantOf(value[part])) attribute.constantAtBirth[part] = partOf(value[part]).word;
      attribute.intervalAtBirth[part] = intervalOf(value[part]);
    }
  }
  noteGrowthAtBirth(born);
}

/// Finds the attributes that a step changes: it assumes that none does, and compiles the step again with those that
/// did, until no more turn up. So a constant stays a constant unless a module really alters it.
void findChanges(EmitterContext& emitter) {
  for (bool settled = false; !settled;) {
    settled = true;
    Graph graph;
    ParticleBuilder builder = storedParticle(emitter, graph);
    advance(builder, ParticleBuilder::Moment::Step, wholeStep(builder));
    for (std::size_t i = 0; i < emitter.attributes.size(); ++i) {
      Attribute& attribute = emitter.attributes[i];
      if (!attribute.isKept) continue;
      const Expr before = emitter.stored(graph, i), after = builder.get(i);
      for (int part = 0; part < attribute.width; ++part) {
        if (noteGrowthInStep(emitter, i, part, before[part], after[part])) settled = false;
        if (attribute.changes[part] || areSame(after[part], before[part])) continue;
        attribute.changes[part] = true;
        settled = false;
      }
    }
  }
}

std::vector<StreamWrite> streamWrites(ParticleBuilder& builder, std::uint32_t firstRow) {
  std::vector<StreamWrite> writes;
  const std::vector<Attribute>& all = builder.emitter().attributes;
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (int part = 0; part < all[i].width; ++part) {
      if (!all[i].stream[part]) continue;
      Expr value = builder.get(i)[part];
      if (all[i].coarseStream[part]) {
        const TwoParts parts = all[i].changes[part] ? carried(splitInTwo(value)) : splitInTwo(value);
        writes.push_back({firstRow + *all[i].coarseStream[part], parts.coarse});
        value = parts.fine;
      }
      writes.push_back({firstRow + *all[i].stream[part], value});
    }
  }
  return writes;
}

/// The update, which takes a whole step and stores the result, or the look-ahead, which takes part of one and doesn't.
Executable stepProgram(EmitterContext& emitter, ParticleBuilder::Moment moment) {
  const bool isUpdate = moment == ParticleBuilder::Moment::Step;
  Graph graph;
  ParticleBuilder builder = storedParticle(emitter, graph);
  const StepResult step = advance(builder, moment, isUpdate ? wholeStep(builder) : aheadOfStep(builder));
  const std::vector<Expr> outputs = outcomes(builder, step, nonFiniteAfter(builder, step), nullptr);
  std::vector<StreamWrite> writes = isUpdate ? streamWrites(builder, 0) : std::vector<StreamWrite>();
  if (isUpdate && emitter.run && emitter.run->isAttached) {
    // A first lowering finds the parts of the run that the step itself reads, since those must be kept up too.
    Program trial = lower(graph, Layout::Chunks, writes, outputs);
    placeRunStreams(emitter, trial);
    addRunWrites(builder, 0, writes);
  }
  return finishProgram(emitter, graph, Layout::Chunks, writes, outputs);
}

Expr nonFiniteAtBirth(ParticleBuilder& born) {
  Expr total = 0;
  const std::vector<Attribute>& all = born.emitter().attributes;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!all[i].isKept || all[i].isWord || i == attributes::kIndex) continue;
    for (int part = 0; part < all[i].width; ++part) {
      const Expr size = abs(born.get(i)[part]);
      if (!isConstant(size < kLargestAtBirth, 1)) total = total + size;
    }
  }
  return !(total < kLargestAtBirth);
}

void compileSpawn(EmitterContext& emitter, ParticleBuilder& born) {
  ParticleBuilder builder = born;
  const Expr remaining = born.get(attributes::kBirthOffset);
  const StepResult step = advance(builder, ParticleBuilder::Moment::Step, {0, remaining, remaining, 0});
  const Expr nonFinite = nonFiniteAtBirth(born) || nonFiniteAfter(builder, step);
  const std::vector<Expr> outputs = outcomes(builder, step, nonFinite, &born);
  CompiledEmitter& compiled = emitter.compiled;
  std::vector<StreamWrite> writes = streamWrites(builder, births::kCount);
  addRunWrites(builder, births::kCount, writes);
  compiled.spawn = finishProgram(emitter, born.graph(), Layout::Rows, writes, outputs);
  compiled.readsIndex = std::ranges::any_of(
      compiled.spawn.streamsUsed, [](std::uint32_t row) { return row == births::kIndex || row == births::kTurn; });
  const bool lifetimeChanges = emitter.attributes[attributes::kLifetime].changes[0];
  compiled.lifetime =
      lifetimeChanges ? Expr(Interval::kInfinity) : born.get(attributes::kLifetime) / compiled.timeScale;
}

/// A capacity is for each run, and so is the index of a parent's children. False if the emitter needs neither.
bool countByRun(EmitterContext& emitter) {
  CompiledEmitter& compiled = emitter.compiled;
  if (!emitter.run || emitter.run->startsWithEffect || compiled.role != CompiledEmitter::Role::Particles) return false;
  if (!compiled.hasCapacity && !compiled.readsIndex) return false;
  CountsByRun& counts = compiled.countsByRun.emplace(CountsByRun{std::exchange(compiled.capacity, kMaxCapacity)});
  compiled.hasCapacity = false;
  compiled.needsCpu = compiled.readsIndex ? "the `index` of children within a run" : "a `capacity` for each run";
  for (std::uint32_t part = 0; part < 2; ++part) counts.id[part] = streamOfRun(emitter, runs::kId + part);
  if (!compiled.readsIndex) return true;
  Graph graph;
  emitter.stored(graph, attributes::kIndex);
  const Attribute& index = emitter.attributes[attributes::kIndex];
  counts.index = {*index.coarseStream[0], *index.stream[0]};
  return true;
}

void listPayload(CompiledEmitter& compiled) {
  if (compiled.payload) return;
  std::vector<std::uint8_t>& payload = compiled.payload.emplace();
  for (const std::uint32_t row : compiled.spawn.streamsUsed) {
    if (row >= births::kRun && row < births::kCount) payload.push_back(static_cast<std::uint8_t>(row - births::kRun));
  }
}

RollCall compileRollCall(EmitterContext& emitter) {
  Graph graph;
  const std::vector<Expr> outputs = rollCallPosting(storedParticle(emitter, graph));
  return {finishProgram(emitter, graph, Layout::Chunks, {}, outputs), {*emitter.run->rollTable, 0}};
}

std::vector<AnchoredStream> anchoredStreams(const EmitterContext& emitter) {
  std::vector<AnchoredStream> streams;
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const auto own = emitter.attributes[attributes::kPosition].stream[axis],
               ofRun = emitter.runStreams[runs::kOrigin + axis];
    if (own && !emitter.compiled.local) streams.push_back({*own, axis});
    if (ofRun && !emitter.run->isCarried) streams.push_back({*ofRun, axis});
  }
  return streams;
}

std::vector<StateField> stateFields(const EmitterContext& emitter) {
  std::vector<StateField> fields;
  for (const Attribute& attribute : emitter.attributes) {
    for (int part = 0; attribute.isKept && part < attribute.width; ++part) {
      // A designer's own can't clash with one that a later release builds in.
      std::string name = (attribute.declaration ? "own:" : "") + attribute.name;
      if (attribute.width > 1) name += {'.', static_cast<char>('0' + part)};
      if (attribute.coarseStream[part])
        fields.push_back(
            {.name = name + std::string(kCoarseSuffix), .stream = attribute.coarseStream[part], .isCoarse = true});
      fields.push_back(
          {std::move(name), attribute.stream[part], attribute.constantAtBirth[part].value_or(0), attribute.isWord});
    }
  }
  addRunFields(emitter, fields);
  std::ranges::sort(fields, {}, &StateField::name);
  return fields;
}

std::vector<Expr> inspection(DrawnParticle& particle) {
  ParticleBuilder& builder = particle.builder;
  return {builder.get(attributes::kId),
          builder.age(),
          builder.get(attributes::kLifetime),
          particle.position,
          particle.velocity,
          particle.size,
          builder.get(attributes::kColor)};
}

}  // namespace

CompiledEmitter readEmitterSettings(const EffectContext& file, std::size_t emitter) {
  const BlockView settings(file.catalog, Family::Emitter, file.desc.emitters[emitter].settings);
  const bool ends = settings.has("duration");
  const std::uint64_t key = file.emitterKey(emitter);
  return {
      .name = file.prefix + settings.text("name"),
      .file = file.path,
      .pointer = emitterPointer(emitter),
      .fileIndex = file.index,
      .key = key,
      .identity = file.keyOf(key),
      .owner = static_cast<int>(file.firstEmitter + emitter),
      .enabled = settings.flag("enabled"),
      .local = settings.text("space") == "local",
      .timeScale = file.timeScale,
      .hasCapacity = settings.has("capacity"),
      .capacity = settings.has("capacity") ? static_cast<std::uint32_t>(settings.integer("capacity")) : kMaxCapacity,
      .delay = fixedDelay(file, settings),
      .duration = ends ? toTicks(settings.number("duration") / file.timeScale) : kNever,
      .loop = ends && settings.flag("loop"),
      .quality = static_cast<Quality>(settings.choice("quality")),
      .lod = settings.has("lod") ? std::optional(settings.vec2("lod")) : std::nullopt,
      .backend = static_cast<Backend>(settings.choice("backend"))};
}

void compileEmitter(EmitterContext& emitter, const RunLayout& layout, std::span<const EventRoute> routes) {
  CompiledEmitter& compiled = emitter.compiled;
  compiled.lifespan.isForever = emitter.initial.flag("forever");
  compiled.lifespan.endsWithHost = emitter.run && emitter.run->endsWithHost;
  addSolverAttributes(emitter);
  addDrawnState(emitter);
  const std::optional<Vec3> position = fixedPosition(emitter);
  emitter.hasFixedPosition = position.has_value();
  compiled.position = position.value_or(Vec3{});
  planSpawners(emitter);
  planEvents(emitter, layout, routes);
  compileParticles(emitter, [&] {
    RendererPlan plan{emitter};
    for (const BlockView& block :
         emitter.effect.enabledBlocks(emitter.desc.renderers, Family::Renderer, emitter.pointer + "/renderers")) {
      if (const auto* behaviour = std::get_if<RendererBehaviour>(&block.declaration().behaviour))
        (*behaviour)(plan, block);
    }
    emitter.compiled.inspect = drawProgram(emitter, false, inspection);
  });
  for (CompiledRenderer& renderer : compiled.renderers) renderer.linkScale = emitter.effect.fixedScale;
  checkSolverSizes(emitter);
}

void compileParticles(EmitterContext& emitter, const std::function<void()>& compileRenderers) {
  Graph birthGraph;
  ParticleBuilder born = bornParticle(emitter, birthGraph);
  noteBirthValues(emitter, born);
  findChanges(emitter);
  compileRenderers();
  compileSolverPasses(emitter);
  emitter.compiled.update = stepProgram(emitter, ParticleBuilder::Moment::Step);
  if (!emitter.events.empty()) emitter.compiled.lookAhead = stepProgram(emitter, ParticleBuilder::Moment::Extrapolate);
  if (emitter.run && emitter.run->rollTable && emitter.compiled.role != CompiledEmitter::Role::TrailPoints)
    emitter.compiled.rollCall = compileRollCall(emitter);
  // Last, because it fills every stream that the others have asked for.
  compileSpawn(emitter, born);
  if (countByRun(emitter)) compileSpawn(emitter, born);
  listPayload(emitter.compiled);
  emitter.compiled.fields = stateFields(emitter);
  emitter.compiled.anchored = anchoredStreams(emitter);
  for (EventPlan& event : emitter.events) emitter.compiled.events.push_back(std::move(event.compiled));
  emitter.compiled.reach = planReach(born);
}

Expr nonFiniteAfter(ParticleBuilder& builder, const StepResult& step) {
  Expr total = 0;
  const std::vector<Attribute>& all = builder.emitter().attributes;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool moves = i == attributes::kPosition || i == attributes::kVelocity;
    if (!all[i].isKept || (moves && step.staysFinite)) continue;
    for (int part = 0; part < all[i].width; ++part) {
      if (all[i].changes[part] && (moves || !intervalOf(builder.get(i)[part]).isFinite()))
        total = total + builder.get(i)[part];
    }
  }
  return !allFinite(total);
}

Executable finishProgram(EmitterContext& emitter, Graph& graph, Layout layout, std::span<const StreamWrite> writes,
                         std::span<const Expr> outputs) {
  if (graph.nodes().size() > kMaxGraphNodes) {
    emitter.effect.report(
        Severity::Error, emitter.pointer,
        "too complex: it needs more than " + std::to_string(kMaxGraphNodes) + " operations for each particle");
  }
  if (emitter.effect.failed()) return {};
  Program program = lower(graph, layout, writes, outputs);
  if (emitter.run) placeRunStreams(emitter, program);
  return makeExecutable(std::move(program));
}

}  // namespace motes
