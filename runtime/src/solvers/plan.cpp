#include "solvers/plan.h"

#include <algorithm>
#include <utility>

#include "motes/module.h"

namespace motes {
namespace solvers {

std::vector<const BlockView*> solverModules(const EmitterContext& emitter) {
  std::vector<const BlockView*> modules;
  for (const BlockView& module : emitter.modules) {
    if (std::get<ModuleBehaviour>(module.declaration().behaviour).solver) modules.push_back(&module);
  }
  std::ranges::sort(modules, {}, [](const BlockView* module) { return std::pair(kindOf(*module), module); });
  return modules;
}

SolverKind kindOf(const BlockView& module) { return *std::get<ModuleBehaviour>(module.declaration().behaviour).solver; }

void addAttribute(EmitterContext& emitter, std::string name, int width, bool changes,
                  std::function<Expr(Stage&)> atBirth) {
  emitter.attributes.push_back({.name = std::move(name), .width = width, .atBirth = std::move(atBirth)});
  emitter.attributes.back().changes.fill(changes);
}

std::optional<std::size_t> findAttribute(const EmitterContext& emitter, std::string_view name) {
  for (std::size_t i = attributes::kBuiltinCount; i < emitter.attributes.size(); ++i) {
    if (emitter.attributes[i].atBirth && emitter.attributes[i].name == name) return i;
  }
  return std::nullopt;
}

Expr get(Stage& stage, std::string_view name) { return stage.get(*findAttribute(stage.emitter(), name)); }

void set(Stage& stage, std::string_view name, const Expr& value) {
  stage.set(*findAttribute(stage.emitter(), name), value);
}

void addStreams(EmitterContext& emitter, std::string_view name, std::vector<std::uint32_t>& streams) {
  const Attribute& attribute = emitter.attributes[*findAttribute(emitter, name)];
  for (int part = 0; part < attribute.width; ++part) streams.push_back(*attribute.stream[part]);
}

Expr tamed(const Expr& value) { return clamp(finiteOrZero(value), -1e15F, 1e15F); }

Expr positionInEffect(Stage& stage) { return tamed(stage.pointToEffect(stage.position())); }

Executable gatherProgram(Stage& stage, const std::vector<Expr>& record) {
  return finishProgram(stage.emitter(), stage.graph(), Layout::Chunks, {}, record);
}

Interval usualRange(const EmitterContext& emitter, const Estimate& estimate) {
  const std::vector<float> defaults = emitter.effect.compiled.defaultParameters();
  std::pmr::vector<Interval> scratch;
  return estimate.within(defaults, uniforms::kParameters, scratch);
}

}  // namespace solvers

using namespace solvers;

namespace {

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
  dropRepeats(emitter);
  for (const BlockView* module : solverModules(emitter)) {
    const SolverKind kind = kindOf(*module);
    emitter.effect.compiled.hasSolvers = true;
    if (kind != SolverKind::Targets && !emitter.push) {
      emitter.attributes[attributes::kPosition].changes.fill(true);
      emitter.push = emitter.attributes.size();
      addAttribute(emitter, "solver.push", 3, true, [](Stage&) { return vec({0, 0, 0}); });
    }
    if (kind == SolverKind::Chain) addChainAttributes(emitter, *module);
    if (kind == SolverKind::Targets) addTargetAttributes(emitter, *module);
  }
}

void applySolvers(Stage& stage, Phase phase) {
  if (const std::optional<std::size_t> push = stage.emitter().push) {
    if (phase == Phase::Force) stage.accelerate(stage.get(*push));
    if (phase == Phase::Constraint) stage.set(*push, 0);
  }
  for (const BlockView* module : solverModules(stage.emitter())) {
    if (kindOf(*module) == SolverKind::Chain) applyChain(stage, *module, phase);
    if (kindOf(*module) == SolverKind::Targets) applyTargets(stage, *module, phase);
  }
}

void compileSolverPasses(EmitterContext& emitter) {
  constexpr std::array kPlans = {planNBody, planFluid, planContacts, planChain, planTargets};
  for (const BlockView* module : solverModules(emitter)) {
    Graph graph;
    Stage stage = storedParticle(emitter, graph);
    SolverPass pass{.kind = kindOf(*module)};
    kPlans[static_cast<std::size_t>(pass.kind)](stage, *module, pass);
    for (std::size_t axis = 0; axis < 3 && pass.kind != SolverKind::Targets; ++axis) {
      pass.position[axis] = *emitter.attributes[attributes::kPosition].stream[axis];
      pass.velocity[axis] = *emitter.attributes[attributes::kVelocity].stream[axis];
      pass.push[axis] = *emitter.attributes[*emitter.push].stream[axis];
    }
    emitter.compiled.passes.push_back(std::move(pass));
  }
}

}  // namespace motes
