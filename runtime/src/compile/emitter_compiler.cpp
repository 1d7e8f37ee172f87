#include "compile/emitter_compiler.h"

#include <algorithm>

#include "base/hashing.h"
#include "compile/birth.h"
#include "compile/drawn_state.h"
#include "compile/long_play.h"
#include "compile/renderer_plan.h"
#include "compile/solver_plan.h"
#include "compile/values.h"
#include "program/range_reduction.h"

namespace motes {
namespace {

/// Anything larger at birth counts as not finite, which lets gentle forces go unchecked afterwards.
constexpr float kLargestAtBirth = 1e18F;
/// The default `maxDepth` of an event that can lead back to its own emitter.
constexpr int kRecursiveDepth = 4;

void compileSpawners(EmitterContext& emitter) {
  CompiledEmitter& compiled = emitter.compiled;
  for (const BlockView& block :
       emitter.effect.enabledBlocks(emitter.desc.spawners, Family::Spawner, emitter.pointer + "/spawners")) {
    Graph graph;
    ParticleBuilder builder = spawnerBuilder(emitter, graph);
    const Schedule schedule = std::get<SpawnerBehaviour>(block.declaration().behaviour)(builder, block);
    const std::int64_t draws = schedule.interval > 0 ? 1 : schedule.cycles;
    CompiledSpawner spawner{.kind = schedule.kind,
                            .firstId = hashText(block.key()),
                            .amount = schedule.exact,
                            .amountEstimate = schedule.amount * static_cast<float>(draws),
                            .firstBurst = toTicks(schedule.firstBurst),
                            .interval = toTicks(schedule.interval),
                            .draws = draws};
    if (!spawner.amount) spawner.amountProgram = finishProgram(emitter, graph, Layout::Rows, {}, {&schedule.amount, 1});
    const Ticks room = compiled.duration - spawner.firstBurst;
    const std::int64_t fitting = room <= 0 ? 0 : spawner.interval > 0 ? (room - 1) / spawner.interval + 1 : 1;
    spawner.cycles = schedule.cycles == 0 ? fitting : std::min(schedule.cycles, fitting);
    if (fitting == 0) {
      emitter.effect.report(Severity::Warning, block.pointerTo("time"),
                            "this burst never comes: the emitter's duration is over by then");
    }
    compiled.spawners.push_back(std::move(spawner));
  }
}

void planEvents(EmitterContext& emitter) {
  for (const BlockView& block :
       emitter.effect.enabledBlocks(emitter.desc.events, Family::Event, emitter.pointer + "/events")) {
    CompiledEvent event{.trigger = static_cast<Trigger>(block.choice("on")),
                        .key = combine(emitter.compiled.key, hashText(block.key())),
                        .target = block.has("emitter") ? emitter.effect.emitterIndex(block.text("emitter")) : -1,
                        .signal = block.has("signal") ? block.text("signal") : std::string(),
                        .inheritsNormal = block.flag("inheritNormal")};
    event.isRecursive = event.target >= 0 && emitter.inherits.ancestors[event.target];
    event.maxDepth = block.has("maxDepth") ? static_cast<int>(block.integer("maxDepth"))
                     : event.isRecursive   ? kRecursiveDepth
                                           : kAnyDepth;
    if (const std::vector<GridInfo>& grids = emitter.effect.compiled.gridInfos;
        block.has("material") && !grids.empty()) {
      const auto grid =
          block.has("grid") ? std::ranges::find(grids, block.text("grid"), &GridInfo::name) : grids.begin();
      event.grid = static_cast<int>(grid - grids.begin());
      event.material = *grid->findMaterial(block.text("material"));
    }
    if (event.trigger == Trigger::Distance) emitter.attributes[attributes::kTravelled].changes[0] = true;
    emitter.events.push_back({std::move(event), block});
  }
}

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
  const std::vector<StreamWrite> writes = isUpdate ? streamWrites(builder, 0) : std::vector<StreamWrite>();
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
  compiled.spawn = finishProgram(emitter, born.graph(), Layout::Rows, streamWrites(builder, births::kCount), outputs);
  compiled.readsIndex = std::ranges::any_of(
      compiled.spawn.streamsUsed, [](std::uint32_t row) { return row == births::kIndex || row == births::kTurn; });
  const bool lifetimeChanges = emitter.attributes[attributes::kLifetime].changes[0];
  compiled.lifetime = lifetimeChanges ? Expr(Interval::kInfinity) : born.get(attributes::kLifetime);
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

CompiledEmitter readEmitterSettings(const BlockView& settings) {
  const bool ends = settings.has("duration");
  const std::uint64_t key = hashText(settings.text(settings.has("id") ? "id" : "name"));
  return {
      .name = settings.text("name"),
      .key = key,
      .identity = key,
      .enabled = settings.flag("enabled"),
      .local = settings.text("space") == "local",
      .position = settings.vec3("position"),
      .hasCapacity = settings.has("capacity"),
      .capacity = settings.has("capacity") ? static_cast<std::uint32_t>(settings.integer("capacity")) : kMaxCapacity,
      .delay = toTicks(settings.number("delay")),
      .duration = ends ? toTicks(settings.number("duration")) : kNever,
      .loop = ends && settings.flag("loop"),
      .quality = static_cast<Quality>(settings.choice("quality")),
      .lod = settings.has("lod") ? std::optional(settings.vec2("lod")) : std::nullopt,
      .backend = static_cast<Backend>(settings.choice("backend"))};
}

void compileEmitter(EmitterContext& emitter) {
  addSolverAttributes(emitter);
  addDrawnState(emitter);
  compileSpawners(emitter);
  planEvents(emitter);
  compileParticles(emitter, [&] {
    RendererPlan plan{emitter};
    for (const BlockView& block :
         emitter.effect.enabledBlocks(emitter.desc.renderers, Family::Renderer, emitter.pointer + "/renderers")) {
      if (const auto* behaviour = std::get_if<RendererBehaviour>(&block.declaration().behaviour))
        (*behaviour)(plan, block);
    }
    emitter.compiled.inspect = drawProgram(emitter, false, inspection);
  });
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
  // Last, because it fills every stream that the others have asked for.
  compileSpawn(emitter, born);
  emitter.compiled.fields = stateFields(emitter);
  for (EventPlan& event : emitter.events) emitter.compiled.events.push_back(std::move(event.compiled));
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
  return emitter.effect.failed() ? Executable() : makeExecutable(lower(graph, layout, writes, outputs));
}

}  // namespace motes
