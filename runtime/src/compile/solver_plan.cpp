#include "compile/solver_plan.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compile/module_behaviour.h"
#include "compile/run_state.h"
#include "motes/module.h"

namespace motes {
namespace solvers {

void addAttribute(EmitterContext& emitter, std::string name, int width, bool changes,
                  std::function<Expr(ParticleBuilder&)> atBirth) {
  emitter.attributes.push_back({.name = std::move(name), .width = width, .atBirth = std::move(atBirth)});
  emitter.attributes.back().changes.fill(changes);
}

std::optional<std::size_t> findAttribute(const EmitterContext& emitter, std::string_view name) {
  for (std::size_t i = attributes::kBuiltinCount; i < emitter.attributes.size(); ++i) {
    if (emitter.attributes[i].atBirth && emitter.attributes[i].name == name) return i;
  }
  return std::nullopt;
}

Expr get(ParticleBuilder& builder, std::string_view name) {
  return builder.get(*findAttribute(builder.emitter(), name));
}

void set(ParticleBuilder& builder, std::string_view name, const Expr& value) {
  builder.set(*findAttribute(builder.emitter(), name), value);
}

void addStreams(EmitterContext& emitter, std::string_view name, std::vector<std::uint32_t>& streams) {
  const Attribute& attribute = emitter.attributes[*findAttribute(emitter, name)];
  for (int part = 0; part < attribute.width; ++part) streams.push_back(*attribute.stream[part]);
}

Expr sanitised(const Expr& value) { return clamp(finiteOrZero(value), -1e15F, 1e15F); }

Expr positionInEffect(ParticleBuilder& builder) { return sanitised(builder.pointToEffect(builder.position())); }

Executable gatherProgram(ParticleBuilder& builder, const std::vector<Expr>& record) {
  return finishProgram(builder.emitter(), builder.graph(), Layout::Chunks, {}, record);
}

Interval usualRange(const EmitterContext& emitter, const Estimate& estimate) {
  const std::vector<float> defaults = emitter.effect.compiled.defaultParameters();
  std::pmr::vector<Interval> scratch;
  return estimate.within(defaults, uniforms::kParameters, scratch);
}

}  // namespace solvers

using namespace solvers;

namespace {

SolverKind kindOf(const BlockView& module) { return *behaviourOf(module).solver; }
const SolverPlanner& plannerOf(const BlockView& module) { return *behaviourOf(module).planner; }

/// The emitter's modules that are solvers, in the order in which they run.
std::vector<const BlockView*> solverModules(const EmitterContext& emitter) {
  std::vector<const BlockView*> modules;
  for (const BlockView& module : emitter.modules) {
    if (behaviourOf(module).planner) modules.push_back(&module);
  }
  std::ranges::sort(modules, {}, [](const BlockView* module) { return std::pair(kindOf(*module), module); });
  return modules;
}

void reportLeftOut(const EmitterContext& emitter) {
  for (const BlockView& module : emitter.modules) {
    if (!behaviourOf(module).solver || behaviourOf(module).planner) continue;
    emitter.effect.report(Severity::Error, module.pointer(),
                          "the module \"" + module.declaration().type +
                              "\" is not in this build of Motes: configure it with -DMOTES_SOLVERS=ON");
  }
}

double mostBorn(const EmitterContext& emitter, const CompiledSpawner& spawner, double lifetime) {
  const CompiledEmitter& compiled = emitter.compiled;
  const double amount = std::max(usualRange(emitter, spawner.amountEstimate).high, 0.F);
  const double duration = toSeconds(compiled.duration);
  switch (spawner.kind) {
    case CompiledSpawner::Kind::Rate: return amount * (compiled.loop ? lifetime : std::min(lifetime, duration));
    case CompiledSpawner::Kind::Distance: return 0;
    case CompiledSpawner::Kind::Burst: break;
  }
  const double fitting = spawner.interval > 0 ? std::ceil(lifetime / toSeconds(spawner.interval)) : 1;
  const double loops = compiled.loop ? std::ceil(lifetime / duration) : 1;
  return amount * std::min(static_cast<double>(spawner.cycles) * loops, fitting * (spawner.cycles > 1 ? 1 : loops));
}

/// What events, the game and travel will spawn can't be known, so for those only a capacity in the file counts.
double mostAlive(const EmitterContext& emitter) {
  const CompiledEmitter& compiled = emitter.compiled;
  const double lifetime = std::min<double>(usualRange(emitter, compiled.lifetime).high, kMaxSeconds);
  double most = 0;
  bool isOpen = compiled.spawners.empty() || emitter.inherits.isTarget;
  for (const CompiledSpawner& spawner : compiled.spawners) {
    const double born = mostBorn(emitter, spawner, lifetime);
    const bool isKnown = spawner.kind != CompiledSpawner::Kind::Distance && born < 1e12;
    most += isKnown ? born : 0;
    isOpen = isOpen || !isKnown;
  }
  return isOpen && emitter.settings.has("capacity") ? compiled.capacity : std::min<double>(most, compiled.capacity);
}

/// Two chains, or two lists of keys, would share their attributes and fight over the particles.
void dropRepeats(EmitterContext& emitter) {
  for (const std::string type : {"chain", "targets"}) {
    bool isRepeat = false;
    std::erase_if(emitter.modules, [&](const BlockView& module) {
      if (module.declaration().type != type || !std::exchange(isRepeat, true)) return false;
      emitter.effect.report(Severity::Error, module.pointer(), "an emitter can have only one \"" + type + "\" module");
      return true;
    });
  }
}

}  // namespace

void addSolverAttributes(EmitterContext& emitter) {
  reportLeftOut(emitter);
  dropRepeats(emitter);
  for (const BlockView* module : solverModules(emitter)) {
    const SolverKind kind = kindOf(*module);
    emitter.effect.compiled.hasSolvers = true;
    if (kind != SolverKind::Targets && !emitter.push) {
      emitter.attributes[attributes::kPosition].changes.fill(true);
      emitter.push = emitter.attributes.size();
      addAttribute(emitter, "solver.push", 3, true, [](ParticleBuilder&) { return vec({0, 0, 0}); });
    }
    if (const auto add = plannerOf(*module).addAttributes) add(emitter, *module);
  }
}

void applySolvers(ParticleBuilder& builder, Phase phase) {
  if (const std::optional<std::size_t> push = builder.emitter().push) {
    if (phase == Phase::Force) builder.accelerate(builder.get(*push));
    if (phase == Phase::Constraint) builder.set(*push, 0);
  }
  for (const BlockView* module : solverModules(builder.emitter())) {
    if (const auto apply = plannerOf(*module).apply) apply(builder, *module, phase);
  }
}

void compileSolverPasses(EmitterContext& emitter) {
  for (const BlockView* module : solverModules(emitter)) {
    Graph graph;
    ParticleBuilder builder = storedParticle(emitter, graph);
    if (emitter.run) builder.readRunFrom(ParticleBuilder::RunInputs::Live);
    SolverPass pass{.kind = kindOf(*module)};
    plannerOf(*module).planPass(builder, *module, pass);
    for (std::size_t axis = 0; axis < 3 && pass.kind != SolverKind::Targets; ++axis) {
      pass.position[axis] = *emitter.attributes[attributes::kPosition].stream[axis];
      pass.velocity[axis] = *emitter.attributes[attributes::kVelocity].stream[axis];
      pass.push[axis] = *emitter.attributes[*emitter.push].stream[axis];
    }
    emitter.compiled.passes.push_back(std::move(pass));
  }
  if (emitter.compiled.passes.empty() || !emitter.isPlaced()) return;
  Graph graph;
  ParticleBuilder builder = storedParticle(emitter, graph);
  if (emitter.run) builder.readRunFrom(ParticleBuilder::RunInputs::Live);
  const Basis axes = emitter.compiled.local ? Basis{} : builder.frame().basis;
  emitter.compiled.solverFrames = gatherProgram(builder, {runValues(builder, runs::kId, 2), axes.x, axes.y, axes.z, 0});
  emitter.compiled.needsCpu = "a solver in a run or a placed link";
}

void checkSolverSizes(EmitterContext& emitter) {
  if (!emitter.compiled.enabled) return;
  for (const BlockView* module : solverModules(emitter)) {
    const auto adviceFor = plannerOf(*module).adviceFor;
    if (!adviceFor) continue;
    const double count = mostAlive(emitter);
    const std::string advice = adviceFor(*module, count, emitter.compiled.backend == Backend::Gpu);
    if (advice.empty()) continue;
    emitter.effect.report(Severity::Warning, module->has("method") ? module->pointerTo("method") : module->pointer(),
                          "up to " + std::to_string(std::llround(count)) + " particles are too many for " + advice);
  }
}

}  // namespace motes
