#include "world/look_ahead.h"

#include "world/raise_events.h"
#include "world/run_tables.h"

namespace motes {

void LookAhead::preview(std::span<Instance* const> instances) {
  const CompiledEffect& effect = *instances[0]->effect;
  prefetchState(instances);
  due_.clear();
  savedCounters_.clear();
  savedSpawners_.clear();
  const bool canGiveBirth = fitsInMemory([&] {
    reserveAmply(savedCounters_, instances.size() * effect.emitters.size());
    reserveAmply(savedSpawners_, instances.size() * effect.spawnerCount);
    for (const CompiledEmitter& emitter : effect.emitters) interpreter_.load(emitter.lookAhead);
  });
  for (Instance* instance : instances) {
    instance->beginPreview();
    instance->previewIsCurrent = true;
    for (EmitterState& state : instance->emitterStates()) state.preview.clear();
    if (!canGiveBirth ||
        (instance->clock.window.end == instance->clock.window.begin && instance->spawnRequests.empty()))
      continue;
    due_.push_back(instance);
    for (const EmitterState& state : instance->emitterStates()) savedCounters_.push_back(state.counters);
    savedSpawners_.insert(savedSpawners_.end(), instance->spawners, instance->spawners + effect.spawnerCount);
  }

  const StepTask task{.effect = effect, .instances = due_, .isPreview = true};
  if (!effect.tableColumns.empty()) beginRunTables(task, interpreter_, world_.pool, ranges_);
  for (const int emitter : effect.stepOrder) {
    const CompiledEmitter& compiled = effect.emitters[emitter];
    if (compiled.events.empty()) continue;
    task.findRanges(emitter, ranges_);
    if (ranges_.empty()) continue;
    forEachBatch(interpreter_, compiled.lookAhead, ranges_, [&](const SourcedBatch& batch) {
      const auto instanceOf = [&](int particle) -> Instance& { return batch.instanceOf(particle); };
      raiseEvents(interpreter_, compiled, nullptr, collector_.output(), instanceOf);
      postAll(interpreter_, effect, compiled.postings, world_.pool, instanceOf);
    });
    collector_.collect(collector_.output(), task.isPreview);
  }
  births_.run(task);

  auto counters = savedCounters_.begin();
  auto spawners = savedSpawners_.begin();
  for (Instance* instance : due_) {
    for (EmitterState& state : instance->emitterStates()) {
      state.counters = *counters++;
      state.bornThisStep = 0;
    }
    std::copy_n(spawners, effect.spawnerCount, instance->spawners);
    spawners += effect.spawnerCount;
  }
  for (Instance* instance : instances) {
    for (EmitterState& state : instance->emitterStates()) {
      state.preview.shrink(world_.pool);
      state.hasPreview = state.preview.size() > 0;
    }
  }
}

}  // namespace motes
