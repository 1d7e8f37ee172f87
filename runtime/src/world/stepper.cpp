#include "world/stepper.h"

#include <algorithm>
#include <bit>

#include "base/words.h"
#include "world/catch_up.h"
#include "world/device_link.h"
#include "world/raise_events.h"
#include "world/run_tables.h"

namespace motes {
namespace {

/// Less than this is not worth a job of its own.
constexpr std::uint32_t kChunksForAJob = 128;
constexpr int kPiecesForAThread = 8;
/// One thread removes the dead after this many chunks, while they are still in its cache.
constexpr std::uint32_t kChunksInCache = 512;
/// In the high word of the id of a particle whose death there was no memory to list. No id has so many bits.
constexpr std::uint32_t kDeadMark = ~0U;

std::uint32_t markStream(const CompiledEmitter& emitter) { return *emitter.findField("id.1")->stream; }

void removeMarked(ParticleStore& store, std::uint32_t stream) {
  for (std::uint32_t particle = store.size(); particle-- > 0;) {
    if (std::bit_cast<std::uint32_t>(store.at(particle, stream)) == kDeadMark) store.remove(particle);
  }
}

/// Of a small store, the update has just been through all but the last streams, which hold the ids.
void prefetchIds(const ParticleStore& store, std::uint32_t particle, std::uint32_t streams) {
  const float* const last = *store.looseFrom(particle / kChunkLanes) + (streams - 1) * kChunkLanes;
  prefetch(last);
  prefetch(last - kChunkLanes);
}

void removeDead(int emitter, std::uint32_t streams, StepOutput& output) {
  constexpr std::size_t kAhead = 4;
  const std::span<const Death> deaths = output.deaths.items();
  for (std::size_t i = deaths.size(); i-- > 0;) {
    if (i >= kAhead) {
      const Death& later = deaths[i - kAhead];
      const ParticleStore& store = later.instance->emitters[emitter].live;
      if (store.pagedChunks() > 0) {
        store.prefetchParticle(later.index);
      } else {
        prefetchIds(store, later.index, streams);
        prefetchIds(store, store.size() - 1, streams);
      }
    }
    const Death& death = deaths[i];
    EmitterState& state = death.instance->emitters[emitter];
    state.live.remove(death.index);
    if (death.nonFinite) ++state.counters.nonFinite;
  }
  output.deaths.clear();
}

/// They only wait for the game to resume the instance, so they don't keep a stopped one from finishing.
std::size_t pausedSources(const Instance& instance) {
  std::size_t count = 0;
  for (std::size_t i = instance.effect->emitterNames.size(); i < instance.effect->emitters.size(); ++i)
    count += instance.effect->emitters[i].lifespan.pausesWhenStopped ? instance.emitters[i].alive() : 0;
  return count;
}

}  // namespace

void Stepper::releaseScratch(bool keepSolvers) {
  for (StepOutput& output : laterOutputs_) output.release();
  if (!keepSolvers) solvers_.reset();
}

void Stepper::step(const StepTask& task) {
  if (!task.effect.tableColumns.empty()) beginRunTables(task, interpreter_, world_.pool, ranges_);
  for (const int emitter : task.effect.stepOrder) task.timed(emitter, [&] { updateEmitter(task, emitter); });
  for (Instance* instance : task.instances) {
    if (!instance->grids) continue;
    fitsInMemory([&] { stepGrids(world_, *instance, task.spread, collector_.output()); });
    collector_.collect(collector_.output(), task.isPreview);
  }
  births_.run(task);
  if (!collector_.output().cells.empty()) leaveCells(collector_.output());
  for (Instance* instance : task.instances) finishStep(*instance);
}

void Stepper::finishStep(Instance& instance) {
  const Ticks end = instance.clock.window.end;
  std::erase_if(instance.spawnRequests, [&](const SpawnRequest& request) { return request.time <= end; });
  if (instance.allowance.isLimited()) chargeStep(instance);
  instance.particles = 0;
  for (EmitterState& state : instance.emitterStates()) {
    state.live.shrink(world_.pool);
    state.bornThisStep = 0;
    instance.particles += state.alive();
  }
  if (instance.particles > (instance.clock.stopTime < end ? pausedSources(instance) : 0) ||
      !instance.spawnRequests.empty() || end < std::min(instance.effect->end, instance.clock.stopTime))
    return;
  bool isEmpty = !instance.grids;
  if (instance.grids) fitsInMemory([&] { isEmpty = !holdsCells(instance); });
  if (!isEmpty) return;
  if (instance.device && instance.device->mayHaveUnreportedBirths()) return;
  instance.life.finished = true;
  instance.skipTo(instance.clock.targetStep);
  instance.notices.finishedAt = end;
  collector_.flagNotices();
}

void Stepper::runSolvers(const StepTask& task, int emitter) {
  for (const ChunkRange& range : ranges_) {
    const auto run = [&] {
      if (!solvers_) solvers_.emplace(world_.kernels, &world_.memory);
      solvers_->run(*range.instance, emitter, interpreter_, task.spread ? &world_.jobs : nullptr);
    };
    // Scratch that has only half grown can't be trusted.
    if (!fitsInMemory(run)) solvers_.reset();
  }
}

void Stepper::updateEmitter(const StepTask& task, int emitter) {
  task.findRanges(emitter, ranges_);
  if (ranges_.empty()) return;
  const CompiledEmitter& compiled = task.effect.emitters[emitter];
  if (!compiled.passes.empty()) runSolvers(task, emitter);
  const std::size_t chunks = ranges_.size() == 1 ? ranges_[0].end : 0;
  // Only one thread at a time can post in a table.
  const bool shared = task.spread && world_.jobs.threads() > 1 && compiled.postings.empty();
  const std::size_t wanted =
      shared ? std::min<std::size_t>(chunks / kChunksForAJob, world_.jobs.threads() * kPiecesForAThread)
             : chunks / kChunksInCache;
  fitsInMemory([&] {
    while (laterOutputs_.size() + 1 < wanted) laterOutputs_.emplace_back(&world_.memory);
  });
  const std::size_t pieces = std::clamp<std::size_t>(wanted, 1, laterOutputs_.size() + 1);
  const auto update = [&](Interpreter& on, std::size_t piece) {
    if (pieces == 1) return runUpdate(task, on, emitter, ranges_, outputOf(0));
    ChunkRange range = ranges_[0];
    range.first = static_cast<std::uint32_t>(chunks * piece / pieces);
    range.end = static_cast<std::uint32_t>(chunks * (piece + 1) / pieces);
    runUpdate(task, on, emitter, {&range, 1}, outputOf(piece));
  };
  const bool inJobs = shared && pieces > 1;
  if (inJobs) world_.jobs.forEach(pieces, [&](int worker, std::size_t piece) { update(interpreters_[worker], piece); });
  // From the back, so that the particle that fills a gap is always one that has been stepped and lives.
  bool anyMarked = false;
  for (std::size_t piece = pieces; piece-- > 0;) {
    if (!inJobs) update(interpreter_, piece);
    anyMarked = anyMarked || outputOf(piece).deaths.wasRefused();
    removeDead(emitter, compiled.streamCount, outputOf(piece));
  }
  for (const ChunkRange& range : anyMarked ? std::span(ranges_) : std::span<ChunkRange>())
    removeMarked(range.instance->emitters[emitter].live, markStream(compiled));
  for (std::size_t piece = 0; piece < pieces; ++piece) collector_.collect(outputOf(piece), task.isPreview);
}

void Stepper::runUpdate(const StepTask& task, Interpreter& on, int emitter, std::span<const ChunkRange> ranges,
                        StepOutput& output) const {
  const CompiledEmitter& compiled = task.effect.emitters[emitter];
  forEachBatch(on, compiled.update, ranges, [&](const SourcedBatch& batch) {
    // Before the deaths, since marking one overwrites the id that its events read.
    const auto instanceOf = [&](int particle) -> Instance& { return batch.instanceOf(particle); };
    raiseEvents(on, compiled, &world_.space, output, instanceOf);
    postAll(on, task.effect, compiled.postings, world_.pool, instanceOf);
    on.forEachNonZero(outcome::kDead, [&](int particle) {
      const Death death{&batch.instanceOf(particle), batch.indexOf(particle),
                        on.output(outcome::kNonFinite, particle) != 0};
      if (!output.deaths.add(death))
        storeWord(kDeadMark, death.instance->emitters[emitter].live.at(death.index, markStream(compiled)));
    });
  });
}

}  // namespace motes
