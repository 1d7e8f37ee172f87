#include "compile/spawner_plan.h"

#include <algorithm>
#include <cmath>

#include "base/hashing.h"
#include "compile/birth.h"
#include "compile/birth_site.h"
#include "compile/emitter_compiler.h"

namespace motes {
namespace {

using Kind = CompiledSpawner::Kind;

/// In metres a second: the most that a moving emitter's `distance` spawner is given room for.
constexpr float kAmpleSpeed = 100;

Schedule scheduleOf(ParticleBuilder& builder, const BlockView& block) {
  return std::get<SpawnerBehaviour>(block.declaration().behaviour)(builder, block);
}

CompiledSpawner describe(EmitterContext& emitter, const BlockView& block, const Schedule& schedule) {
  const std::int64_t draws = schedule.interval > 0 ? 1 : schedule.cycles;
  CompiledSpawner spawner{.kind = schedule.kind,
                          .firstId = hashText(block.key()),
                          .amount = schedule.exact,
                          .amountEstimate = schedule.amount * static_cast<float>(draws),
                          .firstBurst = toTicks(schedule.firstBurst),
                          .interval = toTicks(schedule.interval),
                          .draws = draws};
  const Ticks room = (emitter.compiled.duration == kNever ? kNever : toTicks(emitter.duration())) - spawner.firstBurst;
  const std::int64_t fitting = room <= 0 ? 0 : spawner.interval > 0 ? (room - 1) / spawner.interval + 1 : 1;
  spawner.cycles = schedule.cycles == 0 ? fitting : std::min(schedule.cycles, fitting);
  if (fitting == 0) {
    emitter.effect.report(Severity::Warning, block.pointerTo("time"),
                          "this burst never comes: the emitter's duration is over by then");
  }
  return spawner;
}

/// In the instance's seconds and metres.
Schedule forWorld(const ParticleBuilder& builder, Schedule schedule) {
  const EmitterContext& emitter = builder.emitter();
  // The world measures only the instance's travel.
  if (schedule.kind == Kind::Distance && !emitter.hasFixedPosition)
    schedule = {Kind::Rate, schedule.amount * speedOfEmitter(builder)};
  const Expr factor = schedule.kind == Kind::Rate       ? emitter.effect.timeScale
                      : schedule.kind == Kind::Distance ? 1 / frameOf(builder, FrameBase::Instance).scale
                                                        : 1;
  schedule.amount = schedule.amount * factor;
  const std::optional<float> known = constantOf(factor);
  schedule.exact = schedule.exact && known ? std::optional(*schedule.exact * *known) : std::nullopt;
  return schedule;
}

bool readsClock(const Program& program) {
  return std::ranges::any_of(program.statements, [](const Statement& statement) {
    return statement.op == Op::Uniform && statement.immediate == uniforms::kClock + 1;
  });
}

}  // namespace

CompiledSpawner describeSpawner(EmitterContext& emitter, const BlockView& block) {
  Graph graph;
  ParticleBuilder builder = spawnerBuilder(emitter, graph);
  return describe(emitter, block, scheduleOf(builder, block));
}

void planSpawners(EmitterContext& emitter) {
  for (const BlockView& block :
       emitter.effect.enabledBlocks(emitter.desc.spawners, Family::Spawner, emitter.pointer + "/spawners")) {
    if (emitter.run || !emitter.spawns) {
      if (!emitter.spawns) describeSpawner(emitter, block);
      continue;
    }
    Graph graph;
    ParticleBuilder builder = spawnerBuilder(emitter, graph);
    const Schedule own = scheduleOf(builder, block), schedule = forWorld(builder, own);
    CompiledSpawner spawner = describe(emitter, block, schedule);
    // A speed has no useful bound, and a GPU would be asked for room for the largest capacity.
    if (own.kind != schedule.kind && !emitter.compiled.hasCapacity)
      spawner.amountEstimate =
          own.amount * clamp(finiteOrZero(speedOfEmitter(builder)), 0, kAmpleSpeed) * emitter.effect.timeScale;
    if (const double timeScale = emitter.effect.timeScale; timeScale != 1) {
      for (Ticks* time : {&spawner.firstBurst, &spawner.interval})
        *time = std::llround(static_cast<double>(*time) / timeScale);
      if (spawner.interval > 0) spawner.cycles = std::min(spawner.cycles, kNever / spawner.interval);
    }
    if (!spawner.amount) spawner.amountProgram = finishProgram(emitter, graph, Layout::Rows, {}, {&schedule.amount, 1});
    spawner.readsClock = readsClock(spawner.amountProgram.source);
    emitter.compiled.spawners.push_back(std::move(spawner));
  }
}

}  // namespace motes
