#include "world/world_state.h"

#include <algorithm>

#include "base/hashing.h"
#include "base/heap.h"
#include "device/link.h"

namespace motes {
namespace {

/// About how many particles make a task: enough to fill batches, few enough to stay in the cache.
constexpr std::size_t kTaskWeight = 4096;
/// What an emitter costs, in particles, before it has any.
constexpr std::size_t kEmitterWeight = 24;
/// An instance this large has its own particles spread over the threads.
constexpr std::size_t kLargeInstance = 16384;
/// The same with solvers, which cost far more for each particle.
constexpr std::size_t kLargeWithSolvers = 1024;

/// A cell costs about a quarter of what a particle does.
std::size_t workOf(const Instance& instance) { return instance.particles + instance.effect->gridCells / 4; }

/// Whether it is about to be drawn with a prewarm that no update has begun.
bool awaitsPrewarm(const Instance& instance) { return instance.clock.step < 0 && instance.clock.now > 0; }

/// Cuts instances into tasks of one effect each. `alone(task)` takes those that must run on the calling thread: the
/// game's ray casts and the device are never called from a job.
template <class Alone, class Together>
void runInTasks(WorldState& world, std::span<Instance* const> instances, Alone alone, Together together) {
  world.tasks.clear();
  while (!instances.empty()) {
    const CompiledEffect* effect = instances[0]->effect;
    const std::size_t many = effect->hasSolvers ? kLargeWithSolvers : kLargeInstance;
    const bool large = workOf(*instances[0]) >= many;
    std::size_t count = 0;
    // A small emitter takes one chunk of each instance, so it needs this many of them to fill a batch.
    const auto isFull = [&](std::size_t weight) { return weight >= (count < kBatchChunks ? 3 : 1) * kTaskWeight; };
    for (std::size_t weight = 0; !isFull(weight) && count < std::min(instances.size(), Stepper::kMaxInstances);
         ++count) {
      const Instance& next = *instances[count];
      if (next.effect != effect || (count > 0 && workOf(next) >= many)) break;
      weight += workOf(next) + kEmitterWeight * effect->emitters.size();
    }
    const bool only = world.tasks.empty() && count == instances.size();
    const auto isLinked = [](const Instance* instance) { return instance->device != nullptr; };
    const bool usesDevice = world.device && std::ranges::any_of(instances.first(count), isLinked);
    if (large || only || effect->castsRays || usesDevice) {
      const FloatMode mode;
      const DeviceScope scope(usesDevice ? world.device : nullptr);
      alone(instances.first(count));
    } else {
      world.tasks.push_back(instances.first(count));
    }
    instances = instances.subspan(count);
  }
  world.jobs.forEach(world.tasks.size(),
                     [&](int worker, std::size_t task) { together(world.steppers[worker], world.tasks[task]); });
}

}  // namespace

WorldState::WorldState(const WorldOptions& options)
    : memory(options.memory ? options.memory : heap()),
      pool(memory.pool()),
      kernels(options.simd ? bestKernels() : scalarKernels()),
      jobs(options.threads, options.jobs),
      caster(*this, options.rayCaster),
      profile(options.profile),
      device(options.device),
      space{.up = options.up},
      viewers(&memory),
      instances(&memory),
      freeSlots(&memory),
      cohorts(&memory),
      events(&memory),
      chosen(&memory),
      moved(&memory),
      tasks(&memory),
      intervals(&memory) {
  for (int worker = 0; worker < jobs.threads(); ++worker) steppers.emplace_back(*this);
}

Instance* WorldState::findToChange(Handle handle) {
  Instance* instance = find(handle);
  if (instance) instance->previewIsCurrent = false;
  return instance;
}

void WorldState::reserveSlots(std::size_t count) {
  if (count <= tasks.capacity()) return;
  count = std::max(count, 2 * tasks.capacity());
  freeSlots.reserve(count);
  chosen.reserve(count);
  moved.reserve(count);
  events.reserveEnds(count);
  // Last, since its capacity stands for them all.
  tasks.reserve(count);
}

Cohort& WorldState::reserveCohort(const std::shared_ptr<const CompiledEffect>& effect, std::size_t newMembers) {
  auto cohort = std::ranges::find(cohorts, effect, &Cohort::effect);
  if (cohort == cohorts.end()) {
    for (Stepper& stepper : steppers) stepper.reserveFor(*effect);
    cohort = std::ranges::find(cohorts, nullptr, &Cohort::effect);
    if (cohort == cohorts.end()) cohort = cohorts.insert(cohort, {nullptr, std::pmr::vector<Handle>(&memory)});
    cohort->effect = effect;
    cohortsNeedTidying = true;  // In case nothing joins it.
  }
  reserveAmply(cohort->members, cohort->members.size() + newMembers);
  return *cohort;
}

Instance* WorldState::create(const std::shared_ptr<const CompiledEffect>& effect, std::uint64_t identity) {
  Cohort* cohort = nullptr;
  const auto reserve = [&] {
    if (freeSlots.empty()) {
      reserveSlots(instances.size() + 1);
      reserveAmply(instances, instances.size() + 1);
    }
    cohort = &reserveCohort(effect, 1);
  };
  if (!fitsInMemory(reserve)) return nullptr;
  const auto slot = freeSlots.empty() ? static_cast<std::uint32_t>(instances.size()) : freeSlots.back();
  // A digest and not a count. After a rollback, the same play gets the same handle again, while another play in its
  // place gets another, so that a handle from the abandoned future stays stale.
  const std::uint32_t last = freeSlots.empty() ? 0 : instances[slot].handle.generation;
  auto generation = static_cast<std::uint32_t>(combine(combine(identity, plays), last));
  while (generation == 0 || generation == last) ++generation;

  Instance fresh(&memory);
  fresh.handle = {slot, generation};
  fresh.playOrder = plays;
  if (!fresh.attach(pool, *effect, space)) return nullptr;
  if (freeSlots.empty()) {
    instances.push_back(std::move(fresh));
  } else {
    // Nothing of the slot's last tenant is kept but its vectors' memory.
    fresh.handSpawns.swap(instances[slot].handSpawns);
    fresh.colliders.swap(instances[slot].colliders);
    instances[slot] = std::move(fresh);
    freeSlots.pop_back();
  }
  ++plays;
  cohort->members.push_back(instances[slot].handle);
  return &instances[slot];
}

void WorldState::destroy(Instance& instance) {
  instance.detach(pool);
  instance.handSpawns.clear();
  instance.colliders.clear();
  freeSlots.push_back(instance.handle.index);
  cohortsNeedTidying = true;
}

void WorldState::tidyCohorts() {
  if (!cohortsNeedTidying) return;
  cohortsNeedTidying = false;
  for (Cohort& cohort : cohorts) {
    std::erase_if(cohort.members, [&](Handle member) { return !find(member); });
    if (cohort.members.empty()) cohort.effect = nullptr;
  }
}

void WorldState::releaseScratch() {
  const auto hasSolvers = [](const Cohort& cohort) { return cohort.effect && cohort.effect->hasSolvers; };
  for (Stepper& stepper : steppers) stepper.releaseScratch(std::ranges::any_of(cohorts, hasSolvers));
  listForBounds.reset();
}

void WorldState::advance(std::span<Instance* const> instancesToStep, const CatchUpLimit& limit) {
  runInTasks(
      *this, instancesToStep,
      [&](std::span<Instance* const> task) { steppers[0].advance(task, limit, !task[0]->effect->castsRays); },
      [&](Stepper& stepper, std::span<Instance* const> task) { stepper.advance(task, limit, false); });
  if (!device) return;
  for (Instance* instance : instancesToStep) {
    if (instance->device) fitsInMemory([&] { instance->device->requestReport(*instance); });
  }
}

void WorldState::advanceWithinBudget(std::span<Instance* const> instancesToStep) {
  const auto isFarBehind = [&](const Instance* instance) {
    return instance->clock.needsCatchUpPlan && !instance->life.finished &&
           instance->clock.targetStep - instance->clock.step > freeSteps(*instance, timeScaleOf(*instance));
  };
  const auto sharers = static_cast<double>(std::ranges::count_if(instancesToStep, isFarBehind));
  advance(instancesToStep, {budget.stepsPerUpdate, 1 / std::max(sharers, 1.0)});
}

void WorldState::seek(Instance& instance, Ticks time) {
  instance.teleport(instance.path.target);
  instance.path.frameStartTime = time;
  instance.clock.seek(time);
  Instance* const only = &instance;
  advance({&only, 1}, {});
}

void WorldState::prepareToDraw(Instance& instance) {
  if (instance.previewIsCurrent) return;
  Instance* const only = &instance;
  if (awaitsPrewarm(instance)) advanceWithinBudget({&only, 1});
  const FloatMode mode;
  steppers[0].preview({&only, 1});
}

void WorldState::prepareToDraw() {
  chosen.clear();
  moved.clear();
  for (const Cohort& cohort : cohorts) {
    for (const Handle member : cohort.members) {
      Instance* instance = find(member);
      if (!instance || instance->previewIsCurrent || instance->life.suspended) continue;
      if (awaitsPrewarm(*instance)) moved.push_back(instance);
      chosen.push_back(instance);
    }
  }
  advanceWithinBudget(moved);
  runInTasks(
      *this, chosen, [&](std::span<Instance* const> task) { steppers[0].preview(task); },
      [](Stepper& stepper, std::span<Instance* const> task) { stepper.preview(task); });
}

}  // namespace motes
