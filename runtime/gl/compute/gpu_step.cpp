// The dispatches of one step, in the order of Stepper::step.
#include <algorithm>

#include "effect/compiled_grid.h"
#include "gl/compute/gpu_instance.h"

namespace motes::gl {
namespace {

using namespace layout;

Word low(std::uint64_t wide) { return static_cast<std::uint32_t>(wide); }
Word high(std::uint64_t wide) { return static_cast<std::uint32_t>(wide >> 32U); }

/// The emitter's clock before it is cut into loops, less all the whole loops that no birth of the step is in.
Ticks unloopedClock(const CompiledEmitter& emitter, Ticks time) {
  const Ticks local = time - emitter.delay;
  if (!emitter.loop || local <= kTicksPerSecond) return local;
  return local - (local - kTicksPerSecond) / emitter.duration * emitter.duration;
}

}  // namespace

void GpuInstance::advance(const DeviceStep& step) {
  const ContextScope scope(&context_);
  inputs_.send(resources_, plan_, step);
  bindShared();
  const auto count = static_cast<std::uint32_t>(emitters_.size());
  emptyKeyedTables(false);
  context_.dispatchFor(*resources_.begin, count,
                       {count, plan_.counterWords, static_cast<std::uint32_t>(plan_.keyedTables.size())});
  for (std::uint32_t emitter = 0; emitter < count; ++emitter) {
    emitters_[emitter].mostPreviewed = 0;
    emitters_[emitter].lastGiven = inputs_.given(emitter).births;
  }
  holdRollCall();
  for (const int emitter : plan_.effect.stepOrder) {
    if (mostAlive(emitter) == 0) continue;
    if (!step.isPreview) {
      update(emitter);
    } else if (const KernelRef& lookAhead = kernels_->emitters[emitter].lookAhead) {
      bindForStep(emitter);
      context_.dispatchFor(*lookAhead, likelyCount(emitter));
      expectChildren(emitter, plan_.effect.emitters[emitter].lookAhead.source, 0);
    }
  }
  tickGrids();
  giveBirths(step);
  if (!step.isPreview) leaveCells();
}

void GpuInstance::emptyKeyedTables(bool holdGarbage) const {
  for (const KeyedTablePlan& table : plan_.keyedTables) {
    if (table.posters.empty()) continue;
    std::size_t likely = holdGarbage ? table.slots : 0;
    for (const std::size_t emitter : table.posters) likely += likelyCount(emitter);
    context_.dispatchFor(*kernels_->emptyKeyedTable, likely,
                         {table.count, table.index, table.slots, table.rows, table.room, table.columns, holdGarbage});
  }
}

void GpuInstance::holdRollCall() const {
  for (std::uint32_t emitter = 0; emitter < emitters_.size(); ++emitter) {
    const KernelRef& rollCall = kernels_->emitters[emitter].rollCall;
    if (!rollCall || mostAlive(emitter) == 0) continue;
    bindParticles(emitter);
    context_.dispatchFor(*rollCall, likelyCount(emitter));
  }
}

void GpuInstance::tickGrids() {
  if (grids_.empty()) return;
  bindShared();
  context_.bind(kQueuesBinding, resources_.queues);
  context_.bind(kScratchBinding, resources_.queues);  // Declared by the kernel of sources, and not used.
  for (std::size_t i = 0; i < grids_.size(); ++i) {
    if (!grids_[i].runTicks()) continue;
    for (const grid::Raiser& raiser : plan_.effect.grids[i]->raisers) {
      if (raiser.emitter >= 0) emitters_[raiser.emitter].queuedDepth = 0;
    }
  }
}

void GpuInstance::leaveCells() {
  const GridMemory& memory = kernels_->gridMemory;
  if (grids_.empty() || memory.leftRoom == 0) return;
  bindShared();
  context_.dispatchFor(*kernels_->gridUpkeep, memory.leftBuckets, {static_cast<std::uint32_t>(GridTask::Leave)});
  for (GpuGrid& each : grids_) each.noteChange();
}

void GpuInstance::bindForStep(std::uint32_t emitter) const {
  bindShared();
  bindParticles(emitter);
  context_.bind(kQueuesBinding, resources_.queues);
  context_.bind(kInputsBinding, resources_.inputs);
  context_.bind(kScratchBinding, resources_.scratch);
}

void GpuInstance::update(std::uint32_t emitter) {
  const CompiledEmitter& compiled = plan_.effect.emitters[emitter];
  const EmitterPlan& plan = plan_.emitters[emitter];
  const std::uint32_t likely = likelyCount(emitter);
  for (std::size_t i = 0; i < compiled.passes.size(); ++i) {
    bindForStep(emitter);
    resources_.solvers.run({compiled.passes[i], kernels_->emitters[emitter].passes[i], emitter, compiled.streamCount,
                            mostAlive(emitter), plan_.effect.stepSeconds, counterBuffer_});
  }
  bindForStep(emitter);
  context_.dispatchFor(*kernels_->emitters[emitter].update, likely);
  expectChildren(emitter, compiled.update.source, 0);
  // Few die in most steps.
  for (const KernelRef& kernel : {resources_.pair, resources_.move})
    context_.dispatchFor(*kernel, likely / 16, {emitter, compiled.streamCount, plan.capacity, plan.markStream});
}

void GpuInstance::expectChildren(std::size_t emitter, const Program& program, int depth) {
  const CompiledEmitter& parent = plan_.effect.emitters[emitter];
  const std::vector<CompiledEvent>& events = parent.events;
  for (std::size_t i = 0; i < events.size(); ++i) {
    if (events[i].target < 0 || depth >= events[i].maxDepth || !canOccur(program, i)) continue;
    int& queued = emitters_[events[i].target].queuedDepth;
    // A linked file counts depths from 0, and what a run's source gives has the source's depth.
    const bool startsOver = plan_.effect.emitters[events[i].target].fileIndex != parent.fileIndex;
    queued = std::min(queued, startsOver ? 0 : depth + (events[i].spawner ? 0 : 1));
  }
}

// The CPU goes round until no queue has a birth. This goes round until none can have, which the events' depths tell.
void GpuInstance::giveBirths(const DeviceStep& step) {
  for (bool isFirst = true, any = true; any; isFirst = false) {
    any = false;
    for (std::uint32_t emitter = 0; emitter < emitters_.size(); ++emitter) {
      const GivenBirths given = isFirst ? inputs_.given(emitter) : GivenBirths{};
      if (given.spacedRuns + given.instantRuns == 0 && emitters_[emitter].queuedDepth == kNoChildren) continue;
      any = true;
      spawn(step, emitter, given);
    }
  }
}

void GpuInstance::spawn(const DeviceStep& step, std::uint32_t emitter, const GivenBirths& given) {
  const CompiledEmitter& compiled = plan_.effect.emitters[emitter];
  const EmitterPlan& plan = plan_.emitters[emitter];
  Emitter& own = emitters_[emitter];
  const int queuedDepth = std::exchange(own.queuedDepth, kNoChildren);
  const bool hasChildren = queuedDepth != kNoChildren;
  const auto most =
      static_cast<std::uint32_t>(hasChildren ? plan.capacity : std::min<std::uint64_t>(given.births, plan.capacity));
  if (step.isPreview) {
    own.mostPreviewed = std::min(own.mostPreviewed + most, plan.capacity);
  } else {
    mostBorn_[emitter] += most;
  }

  // Only a great many spawns by hand need more scratch than was reserved.
  const bool fits = resources_.scratch.reserveAmply(2 * sizeof(float) * (plan.queueRoom + given.instantRuns));
  const std::uint32_t instantRuns = fits ? given.instantRuns : 0;
  const std::uint64_t excess = given.excess + (fits ? 0 : given.births - given.spacedBirths);
  const std::uint64_t skipped = step.emitters[emitter].skipped;
  bindForStep(emitter);
  context_.dispatch(*resources_.admit, 1,
                    {given.firstWord, given.spacedRuns, given.spacedBirths, instantRuns, emitter, plan.capacity,
                     plan.queue, plan.queueRoom, plan.spawnsIntoItself, compiled.readsIndex, low(excess), high(excess),
                     low(skipped), high(skipped), step.emitters[emitter].longestLife, given.spacedShortLived,
                     compiled.mostShortLived, plan.runWords});

  const auto end = static_cast<std::uint64_t>(std::max<Ticks>(unloopedClock(compiled, step.end), 0));
  const auto loop = static_cast<std::uint64_t>(compiled.loop ? compiled.duration : 0);
  context_.dispatchFor(
      *kernels_->emitters[emitter].spawn, given.births + (hasChildren ? likelyCount(emitter) / 4 : 0),
      {given.firstWord, given.spacedRuns, given.spacedBirths, instantRuns, low(end), high(end), low(loop), high(loop)});
  expectChildren(emitter, compiled.spawn.source, given.births > 0 ? 0 : queuedDepth);
}

void GpuInstance::shift(Vec3 offset) {
  const ContextScope scope(&context_);
  bindShared();
  for (std::uint32_t emitter = 0; emitter < emitters_.size(); ++emitter) {
    const CompiledEmitter& compiled = plan_.effect.emitters[emitter];
    if (mostAlive(emitter) == 0) continue;
    bindParticles(emitter);
    for (const auto [stream, axis] : compiled.anchored) {
      context_.dispatchFor(*resources_.shift, likelyCount(emitter),
                           {emitter, compiled.streamCount, stream, std::array{offset.x, offset.y, offset.z}[axis]});
    }
  }
}

}  // namespace motes::gl
