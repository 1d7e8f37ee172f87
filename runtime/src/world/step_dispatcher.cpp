#include "world/step_dispatcher.h"

#include <algorithm>

#include "world/catch_up_runner.h"
#include "world/device_link.h"
#include "world/instance_table.h"
#include "world/look_ahead.h"

namespace motes {
namespace {

/// About how many particles make a task: enough to fill batches, few enough to stay in the cache.
constexpr std::size_t kTaskWeight = 4096;
/// What an emitter costs, in particles, before it has any.
constexpr std::size_t kEmitterWeight = 24;
/// An instance this large has its own particles spread over the threads.
constexpr std::size_t kLargeInstance = 16384;
/// kLargeInstance for an effect with solvers, which cost far more for each particle.
constexpr std::size_t kLargeWithSolvers = 1024;

/// A cell costs about a quarter of what a particle does.
std::size_t workOf(const Instance& instance) { return instance.particles + instance.effect->gridCells / 4; }

}  // namespace

/// What one thread steps with.
struct StepDispatcher::Worker {
  Worker(WorldContext& world, Interpreter& interpreter, std::deque<Interpreter>& interpreters)
      : collector(world),
        birthPass(world, interpreter, collector),
        stepper(world, interpreter, interpreters, collector, birthPass),
        catchUp(world, interpreter, collector, stepper),
        lookAhead(world, interpreter, collector, birthPass) {}

  StepCollector collector;
  BirthPass birthPass;
  Stepper stepper;
  CatchUpRunner catchUp;
  LookAhead lookAhead;
};

StepDispatcher::StepDispatcher(WorldContext& world, InstanceTable& instances, RayCaster rayCaster)
    : world_(world), instances_(instances), caster_(world, instances, std::move(rayCaster)) {
  for (int worker = 0; worker < world.jobs.threads(); ++worker) {
    Interpreter& interpreter = interpreters_.emplace_back(world.kernels, &world.memory, &caster_);
    workers_.push_back(std::make_unique<Worker>(world, interpreter, interpreters_));
  }
}

StepDispatcher::~StepDispatcher() = default;

void StepDispatcher::reserveFor(const CompiledEffect& effect) {
  for (const auto& worker : workers_) worker->collector.reserveFor(effect);
  for (Interpreter& interpreter : interpreters_) {
    for (const CompiledEmitter& emitter : effect.emitters) {
      interpreter.load(emitter.update);
      if (emitter.rollCall) interpreter.load(emitter.rollCall->program);
    }
  }
}

void StepDispatcher::releaseScratch(bool keepSolvers) {
  for (const auto& worker : workers_) {
    worker->collector.releaseScratch();
    worker->birthPass.releaseScratch();
    worker->stepper.releaseScratch(keepSolvers);
  }
}

template <class Run>
void StepDispatcher::runInTasks(std::span<Instance* const> instances, Run run) {
  tasks_.clear();
  while (!instances.empty()) {
    const CompiledEffect* effect = instances[0]->effect;
    const std::size_t many = effect->hasSolvers ? kLargeWithSolvers : kLargeInstance;
    const bool large = workOf(*instances[0]) >= many;
    std::size_t count = 0;
    // A small emitter takes one chunk of each instance, so it needs this many of them to fill a batch.
    const auto isFull = [&](std::size_t weight) { return weight >= (count < kBatchChunks ? 3 : 1) * kTaskWeight; };
    for (std::size_t weight = 0; !isFull(weight) && count < std::min(instances.size(), StepTask::kMaxInstances);
         ++count) {
      const Instance& next = *instances[count];
      if (count + Instance::kFetchedAhead < instances.size()) instances[count + Instance::kFetchedAhead]->prefetch();
      if (next.effect != effect || (count > 0 && workOf(next) >= many)) break;
      weight += workOf(next) + kEmitterWeight * effect->emitters.size();
    }
    const bool only = tasks_.empty() && count == instances.size();
    const auto isLinked = [](const Instance* instance) { return instance->device != nullptr; };
    const bool usesDevice = world_.device && std::ranges::any_of(instances.first(count), isLinked);
    // With one thread, a task is best run while its instances are still in the cache.
    if (large || only || world_.jobs.threads() == 1 || effect->castsRays || usesDevice) {
      const FloatMode mode;
      const DeviceScope scope(usesDevice ? world_.device : nullptr);
      run(*workers_[0], instances.first(count), true);
    } else {
      tasks_.push_back(instances.first(count));
    }
    instances = instances.subspan(count);
  }
  world_.jobs.forEach(tasks_.size(),
                      [&](int worker, std::size_t task) { run(*workers_[worker], tasks_[task], false); });
}

void StepDispatcher::advance(std::span<Instance* const> instances, const CatchUpLimit& limit) {
  runInTasks(instances, [&](Worker& worker, std::span<Instance* const> task, bool isAlone) {
    worker.catchUp.advance(task, limitFor(*task[0]->effect, limit), isAlone && !task[0]->effect->castsRays);
  });
  if (!world_.device) return;
  for (Instance* instance : instances) {
    if (instance->device) fitsInMemory([&] { instance->device->requestReport(*instance); });
  }
}

CatchUpLimit StepDispatcher::limitFor(const CompiledEffect& effect, CatchUpLimit limit) const {
  limit.together = instances_.findBatch(&effect)->members.size();
  return limit;
}

CatchUpLimit StepDispatcher::advanceWithinBudget(std::span<Instance* const> instances, std::size_t farBehind) {
  const CatchUpLimit limit{world_.budget.stepsPerUpdate, 1 / std::max(static_cast<double>(farBehind), 1.0)};
  advance(instances, limit);
  return limit;
}

void StepDispatcher::seek(Instance& instance, Ticks time) {
  instance.teleport(instance.path.target);
  instance.path.frameStartTime = time;
  instance.clock.seek(time);
  Instance* const only = &instance;
  advance({&only, 1}, {});
}

void StepDispatcher::preview(std::span<Instance* const> instances) {
  runInTasks(instances, [](Worker& worker, std::span<Instance* const> task, bool) { worker.lookAhead.preview(task); });
}

bool StepDispatcher::takeSignals(const std::function<void(FallibleList<RaisedEvent>&)>& take) {
  bool anyNotices = false;
  for (const auto& worker : workers_) {
    take(worker->collector.signals());
    anyNotices = worker->collector.takeNoticesFlag() || anyNotices;
  }
  return anyNotices;
}

}  // namespace motes
