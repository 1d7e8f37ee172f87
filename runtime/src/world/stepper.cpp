#include "world/stepper.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <utility>

#include "base/words.h"
#include "cpu/prefetch.h"
#include "device/link.h"
#include "world/birth_inputs.h"
#include "world/raise_events.h"
#include "world/world_state.h"

namespace motes {
namespace {

/// Less than this is not worth a job of its own.
constexpr std::uint32_t kChunksForAJob = 128;
constexpr int kPiecesForAThread = 8;
/// One thread removes the dead after this many, while they are still in its cache.
constexpr std::uint32_t kChunksInCache = 512;
/// In the high word of the id of a particle whose death there was no memory to list. No id has so many bits.
constexpr std::uint32_t kDeadMark = ~0U;

std::uint32_t markStream(const CompiledEmitter& emitter) { return *emitter.findField("id.1")->stream; }

void removeMarked(ParticleStore& store, std::uint32_t stream) {
  for (std::uint32_t particle = store.size(); particle-- > 0;) {
    if (std::bit_cast<std::uint32_t>(store.at(particle, stream)) == kDeadMark) store.remove(particle);
  }
}

}  // namespace

Stepper::Stepper(WorldState& world)
    : machine(world.kernels, &world.memory, &world.caster),
      signals(&world.memory),
      world_(world),
      scheduler_(machine),
      admission_(&world.memory),
      planner_(&world.memory),
      bookmark_(&world.memory),
      harvests_(&world.memory),
      pending_(&world.memory),
      pendingSeries_(&world.memory),
      forDevice_(&world.memory),
      rows_(&world.memory),
      savedCounters_(&world.memory),
      savedSpawners_(&world.memory) {
  due_.reserve(kMaxInstances);
  ranges_.reserve(kMaxInstances);
  segments_.reserve(kBatchLanes);
}

void Stepper::reserveFor(const CompiledEffect& effect) {
  if (harvests_.empty()) harvests_.emplace_back(&world_.memory);
  while (pending_.size() < effect.emitters.size()) pending_.emplace_back(&world_.memory);
  for (const CompiledEmitter& emitter : effect.emitters) machine.load(emitter.update);
}

void Stepper::releaseScratch(bool keepSolvers) {
  for (Harvest& harvest : harvests_) harvest.release();
  for (FallibleList<BirthRun>& runs : pending_) runs.release();
  pendingSeries_.release();
  forDevice_.release();
  signals.release();
  if (!keepSolvers) solvers_.reset();
}

void Stepper::advance(std::span<Instance* const> instances, const CatchUpLimit& limit, bool spread) {
  effect_ = instances[0]->effect;
  previewing_ = false;
  due_.assign(instances.begin(), instances.end());
  // With thousands of tiny instances, waiting for each one's state in turn would take longer than stepping it.
  for (const Instance* instance : instances) {
    prefetch(instance->emitters);
    prefetch(instance->spawners);
    prefetch(instance->uniforms + uniforms::kBasis);
    prefetch(&instance->grids);
  }
  for (bool isFirst = true;; isFirst = false) {
    std::erase_if(due_, [&](Instance* instance) {
      // What the game has spawned is born first, so that the plan can see it.
      if (instance->clock.needsCatchUpPlan && !(isFirst && !instance->handSpawns.empty()))
        planCatchUp(*instance, instances.size(), limit, spread);
      if (instance->clock.step < instance->clock.targetStep && !instance->allowance.isSpent()) {
        instance->beginStep(world_.space);
        return false;
      }
      if (instance->allowance.isLimited()) closeAllowance(*instance);
      return true;
    });
    if (due_.empty()) return;
    active_ = due_;
    step(spread);
  }
}

void Stepper::planCatchUp(Instance& instance, std::size_t together, const CatchUpLimit& limit, bool spread) {
  instance.clock.needsCatchUpPlan = false;
  if (instance.life.finished) return instance.skipTo(instance.clock.targetStep);
  const auto [jump, mostSteps] = planner_.plan(instance, world_.timeScaleOf(instance), together, limit);
  hasNotices = hasNotices || mostSteps || instance.allowance.isLimited();
  if (jump && !jump->trialEnd) {
    instance.removeParticles(world_.pool);
    scheduler_.skip(instance, jump->lastSkipped, world_.space);
    if (jump->isPartial) instance.allowance.spendFreeSteps();
  }
  // A jump that is left half done has too few particles, so its steps must not be dropped.
  if (jump && (!jump->trialEnd || tryJump(instance, *jump, spread)))
    instance.clock.lastOwedStep = instance.clock.targetStep;
  if (mostSteps) instance.notices.timeDropped += instance.clock.dropTimeAfter(instance.clock.step + *mostSteps);
}

// Take a lifetime of 1 s and a jump to 98 s of 100. By 99 s, if no birth was dropped, the instance has every particle
// that could be alive then, where stepping from 0 would have these or fewer. So if all births find room from 99 to 100
// s here, they would there too, and both end with the same particles.
bool Stepper::tryJump(Instance& instance, const Jump& jump, bool spread) {
  const auto dropped = [&] {
    std::uint64_t count = 0;
    for (const EmitterState& state : instance.emitterStates()) count += state.counters.dropped;
    return count;
  };
  DeviceLink* device = instance.device.get();
  const auto hearFromDevice = [&] {
    if (!device) return;
    fitsInMemory([&] {
      device->requestReport(instance);
      device->receive(instance, true);
    });
  };
  hearFromDevice();
  const std::uint64_t droppedBefore = dropped();
  const auto setAside = [&] {
    const ReadBack readBack(world_, instance);
    bookmark_.take(instance);
  };
  if (!fitsInMemory(setAside)) return false;
  if (device) device->removeParticles(instance);
  scheduler_.skip(instance, jump.lastSkipped, world_.space);
  Instance* const only = &instance;
  active_ = {&only, 1};
  while (instance.clock.step < *jump.trialEnd && dropped() == droppedBefore && !instance.allowance.isSpent()) {
    instance.beginStep(world_.space);
    step(spread);
  }
  active_ = {};
  hearFromDevice();
  if (dropped() == droppedBefore) {
    bookmark_.discard(world_.pool);
    return true;
  }
  bookmark_.returnTo(instance, world_.pool);
  if (device) fitsInMemory([&] { device->upload(instance); });
  // It must still get somewhere in this update.
  instance.allowance.refundFreeSteps();
  return false;
}

template <class Work>
void Stepper::timed(int emitter, Work work) {
  if (!world_.profile || previewing_) return work();
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<float> taken = std::chrono::steady_clock::now() - start;
  // The instances ran together, so they share the time by their particles.
  const auto weight = [&](const Instance* instance) {
    return static_cast<float>(instance->emitters[emitter].live.size() + 1);
  };
  float total = 0;
  for (const Instance* instance : active_) total += weight(instance);
  for (Instance* instance : active_) instance->emitters[emitter].seconds += taken.count() * weight(instance) / total;
}

void Stepper::step(bool spread) {
  const auto emitters = static_cast<int>(effect_->emitters.size());
  for (int emitter = 0; emitter < emitters; ++emitter) timed(emitter, [&] { updateEmitter(emitter, spread); });
  for (Instance* instance : active_) {
    if (!instance->grids) continue;
    fitsInMemory([&] { stepGrids(world_, *instance, spread, harvests_[0]); });
    collect(harvests_[0]);
  }
  giveBirths();
  if (!harvests_[0].cells.empty()) leaveCells(harvests_[0]);
  for (Instance* instance : active_) finishStep(*instance);
}

void Stepper::finishStep(Instance& instance) {
  const Ticks end = instance.clock.window.end;
  std::erase_if(instance.handSpawns, [&](const HandSpawn& request) { return request.time <= end; });
  if (instance.allowance.isLimited()) chargeStep(instance);
  instance.particles = 0;
  for (EmitterState& state : instance.emitterStates()) {
    state.live.shrink(world_.pool);
    state.bornThisStep = 0;
    instance.particles += state.alive();
  }
  if (instance.particles > 0 || !instance.handSpawns.empty() || end < std::min(effect_->end, instance.clock.stopTime))
    return;
  bool isEmpty = !instance.grids;
  if (instance.grids) fitsInMemory([&] { isEmpty = !holdsCells(instance); });
  if (!isEmpty) return;
  if (instance.device && instance.device->mayHaveParticles()) return;
  instance.life.finished = true;
  instance.skipTo(instance.clock.targetStep);
  instance.notices.finishedAt = end;
  hasNotices = true;
}

void Stepper::collectRanges(int emitter) {
  ranges_.clear();
  for (Instance* instance : active_) {
    const ParticleStore& store = instance->emitters[emitter].live;
    if (store.size() == 0) continue;
    store.prefetchTable();
    ranges_.push_back(wholeStore(*instance, store));
  }
}

void Stepper::runSolvers(int emitter, bool spread) {
  for (const ChunkRange& range : ranges_) {
    const auto run = [&] {
      if (!solvers_) solvers_.emplace(world_.kernels, &world_.memory);
      solvers_->run(*range.instance, emitter, machine, spread ? &world_.jobs : nullptr);
    };
    // Scratch that has only half grown can't be trusted.
    if (!fitsInMemory(run)) solvers_.reset();
  }
}

void Stepper::updateEmitter(int emitter, bool spread) {
  collectRanges(emitter);
  const CompiledEmitter& compiled = effect_->emitters[emitter];
  if (!compiled.passes.empty()) runSolvers(emitter, spread);
  const std::size_t chunks = ranges_.size() == 1 ? ranges_[0].end : 0;
  const bool shared = spread && world_.jobs.threads() > 1;
  const std::size_t wanted =
      shared ? std::min<std::size_t>(chunks / kChunksForAJob, world_.jobs.threads() * kPiecesForAThread)
             : chunks / kChunksInCache;
  fitsInMemory([&] {
    while (harvests_.size() < wanted) harvests_.emplace_back(&world_.memory);
  });
  const std::size_t pieces = std::clamp<std::size_t>(wanted, 1, harvests_.size());
  const auto update = [&](Machine& on, std::size_t piece) {
    if (pieces == 1) return runUpdate(on, emitter, ranges_, harvests_[0]);
    ChunkRange range = ranges_[0];
    range.first = static_cast<std::uint32_t>(chunks * piece / pieces);
    range.end = static_cast<std::uint32_t>(chunks * (piece + 1) / pieces);
    runUpdate(on, emitter, {&range, 1}, harvests_[piece]);
  };
  const bool inJobs = shared && pieces > 1;
  if (inJobs)
    world_.jobs.forEach(pieces, [&](int worker, std::size_t piece) { update(world_.steppers[worker].machine, piece); });
  // From the back, so that the particle that fills a gap is always one that has been stepped and lives.
  bool anyMarked = false;
  for (std::size_t piece = pieces; piece-- > 0;) {
    if (!inJobs) update(machine, piece);
    anyMarked = anyMarked || harvests_[piece].deaths.wasRefused();
    removeDead(emitter, harvests_[piece]);
  }
  for (const ChunkRange& range : anyMarked ? std::span(ranges_) : std::span<ChunkRange>())
    removeMarked(range.instance->emitters[emitter].live, markStream(compiled));
  for (std::size_t piece = 0; piece < pieces; ++piece) collect(harvests_[piece]);
}

void Stepper::runUpdate(Machine& on, int emitter, std::span<const ChunkRange> ranges, Harvest& harvest) const {
  const CompiledEmitter& compiled = effect_->emitters[emitter];
  forEachBatch(on, compiled.update, ranges, [&](const SourcedBatch& batch) {
    // Before the deaths, since marking one overwrites the id that its events read.
    raiseEvents(on, compiled, &world_.space, harvest,
                [&](int particle) -> Instance& { return batch.instanceOf(particle); });
    on.forEachNonZero(outcome::kDead, [&](int particle) {
      const Death death{&batch.instanceOf(particle), batch.indexOf(particle),
                        on.output(outcome::kNonFinite, particle) != 0};
      if (!harvest.deaths.add(death))
        storeWord(kDeadMark, death.instance->emitters[emitter].live.at(death.index, markStream(compiled)));
    });
  });
}

void Stepper::removeDead(int emitter, Harvest& harvest) const {
  constexpr std::size_t kAhead = 4;
  const std::span<const Death> deaths = harvest.deaths.items();
  for (std::size_t i = deaths.size(); i-- > 0;) {
    if (i >= kAhead) {
      const Death& later = deaths[i - kAhead];
      later.instance->emitters[emitter].live.prefetchParticle(later.index);
    }
    const Death& death = deaths[i];
    EmitterState& state = death.instance->emitters[emitter];
    state.live.remove(death.index);
    state.counters.nonFinite += death.nonFinite ? 1 : 0;
  }
  harvest.deaths.clear();
}

void Stepper::dropBirths(const BirthRun& run, std::span<const EventSeries> series) {
  harvests_[0].drop(*run.instance, run.emitter,
                    run.count() + (run.series < 0 ? 0 : childrenLeftIn(series[run.series])));
}

void Stepper::collect(Harvest& harvest) {
  for (const BirthRun& run : harvest.births.items()) {
    FallibleList<BirthRun>& pending = pending_[run.emitter];
    const bool isListed =
        (run.series < 0 || pendingSeries_.add(harvest.series.items()[run.series])) && pending.add(run);
    if (!isListed) dropBirths(run, harvest.series.items());
    if (isListed && run.series >= 0)
      pending.items().back().series = static_cast<std::int32_t>(pendingSeries_.size() - 1);
  }
  harvest.births.clear();
  harvest.series.clear();
  if (std::exchange(harvest.hasSignals, false)) {
    hasNotices = true;
    for (const RaisedEvent& signal : harvest.signals.items()) static_cast<void>(signals.add(signal));
    harvest.signals.clear();
  }
  if (const std::uint64_t dropped = std::exchange(harvest.birthsDropped, 0); dropped > 0 && !previewing_)
    world_.birthsOverBudget += dropped;
  // Cells wait in the first harvest until the end of the step.
  if (&harvest == harvests_.data()) return;
  for (const LeftCell& cell : harvest.cells.items()) harvests_[0].addCell(cell);
  harvest.cells.clear();
  harvest.cellsKept = 0;
}

void Stepper::scheduleBirths(Instance& instance, const Detail& detail) {
  DeviceLink* device = instance.device.get();
  const auto harvestOf = [&](int emitter) -> Harvest& {
    return device && instance.emitters[emitter].onDevice ? forDevice_ : harvests_[0];
  };
  for (int emitter = 0; emitter < std::ssize(effect_->emitters); ++emitter) {
    if (!effect_->emitters[emitter].spawners.empty()) scheduler_.schedule(instance, emitter, harvestOf(emitter));
  }
  for (const HandSpawn& request : instance.handSpawns) {
    if (request.time <= instance.clock.window.end)
      harvestOf(request.emitter).addBirths(birthsByHand(instance, request));
  }
  if (!device) return;
  fitsInMemory([&] { device->advance(instance, forDevice_.births.items(), detail, previewing_); });
  forDevice_.births.clear();
  collect(forDevice_);
}

void Stepper::giveBirths() {
  const Detail detail{world_.budget.quality, world_.viewers};
  for (Instance* instance : active_) scheduleBirths(*instance, detail);
  collect(harvests_[0]);

  // A newborn can raise events within the same step. Their depth limit ends the chain.
  for (bool any = true; any;) {
    any = false;
    for (int emitter = 0; emitter < std::ssize(effect_->emitters); ++emitter) {
      const bool isDue = !pending_[emitter].empty();
      if (isDue) timed(emitter, [&] { admitPending(emitter, detail); });
      pending_[emitter].clear();
      if (isDue) collect(harvests_[0]);
      any = any || isDue;
    }
  }
  pendingSeries_.clear();
}

void Stepper::admitPending(int emitter, const Detail& detail) {
  const CompiledEmitter& compiled = effect_->emitters[emitter];
  const auto prepare = [&] {
    rows_.resize(
        std::max<std::size_t>(rows_.size(), std::size_t{births::kCount + compiled.streamCount} * kBatchChunks));
    machine.load(compiled.spawn);
  };
  if (!fitsInMemory(prepare)) {
    for (const BirthRun& run : pending_[emitter].items()) dropBirths(run, pendingSeries_.items());
    return;
  }
  admission_.admit(compiled, pending_[emitter].items(), pendingSeries_.items(), detail, previewing_,
                   [this, emitter](std::span<const BirthRun> runs) { spawn(emitter, runs); });
}

void Stepper::spawn(int emitter, std::span<const BirthRun> runs) {
  const CompiledEmitter& compiled = effect_->emitters[emitter];
  for (const BirthRun& run : runs) {
    for (std::uint64_t next = run.first; next < run.end;) {
      const auto count = static_cast<int>(std::min<std::uint64_t>(run.end - next, kBatchLanes - lanes_));
      writeBirthInputs(compiled, run, next, count, rows_[0].values.data() + lanes_);
      std::fill_n(&laneUniforms_[lanes_], count, run.instance->uniforms);
      if (!compiled.events.empty()) std::fill_n(&laneInstances_[lanes_], count, run.instance);
      segments_.push_back({run.instance, lanes_, count});
      next += count;
      lanes_ += count;
      if (lanes_ < kBatchLanes || flushBirths(emitter)) continue;
      // Working out millions more, only to find no memory for them either, would stall the frame.
      countRefused(run.instance->emitters[emitter], run.end - next);
      break;
    }
  }
  if (lanes_ > 0) flushBirths(emitter);
}

void Stepper::countRefused(EmitterState& state, std::uint64_t births) {
  state.counters.spawned -= births;
  state.counters.dropped += births;
  if (!previewing_) world_.birthsOverBudget += births;
}

bool Stepper::flushBirths(int emitter) {
  const CompiledEmitter& compiled = effect_->emitters[emitter];
  float* rows = rows_[0].values.data();
  machine.run(rows, {laneUniforms_.data(), static_cast<std::size_t>(lanes_)});
  raiseEvents(machine, compiled, previewing_ ? nullptr : &world_.space, harvests_[0],
              [&](int lane) -> Instance& { return *laneInstances_[lane]; });

  bool allFit = true;
  LaneBits dead{};
  const bool anyDead = machine.nonZero(outcome::kDead, dead);
  const auto isDead = [&](int lane) { return (dead[lane / kChunkLanes] >> (lane % kChunkLanes) & 1) != 0; };
  for (const Segment& segment : segments_) {
    EmitterState& state = segment.instance->emitters[emitter];
    ParticleStore& store = previewing_ ? state.preview : state.live;
    const int end = segment.firstLane + segment.count;
    for (int first = segment.firstLane; first < end;) {
      int stop = anyDead ? first : end;
      while (stop < end && !isDead(stop)) ++stop;
      const auto living = static_cast<std::uint32_t>(stop - first);
      const std::uint32_t refused =
          living - store.append(world_.pool, compiled.streamCount, rows + births::kCount * kBatchLanes + first, living);
      if (refused > 0) countRefused(state, refused);
      allFit = allFit && refused == 0;
      if (stop < end && machine.output(outcome::kNonFinite, stop) != 0) ++state.counters.nonFinite;
      first = stop + 1;
    }
  }
  segments_.clear();
  lanes_ = 0;
  return allFit;
}

void Stepper::preview(std::span<Instance* const> instances) {
  effect_ = instances[0]->effect;
  previewing_ = true;
  due_.clear();
  savedCounters_.clear();
  savedSpawners_.clear();
  const bool canGiveBirth = fitsInMemory([&] {
    reserveAmply(savedCounters_, instances.size() * effect_->emitters.size());
    reserveAmply(savedSpawners_, instances.size() * effect_->spawnerCount);
    for (const CompiledEmitter& emitter : effect_->emitters) machine.load(emitter.lookAhead);
  });
  for (Instance* instance : instances) {
    instance->beginPreview();
    instance->previewIsCurrent = true;
    for (EmitterState& state : instance->emitterStates()) state.preview.clear();
    if (!canGiveBirth || (instance->clock.window.end == instance->clock.window.begin && instance->handSpawns.empty()))
      continue;
    due_.push_back(instance);
    for (const EmitterState& state : instance->emitterStates()) savedCounters_.push_back(state.counters);
    savedSpawners_.insert(savedSpawners_.end(), instance->spawners, instance->spawners + effect_->spawnerCount);
  }
  active_ = due_;

  for (std::size_t emitter = 0; emitter < effect_->emitters.size(); ++emitter) {
    const CompiledEmitter& compiled = effect_->emitters[emitter];
    if (compiled.events.empty()) continue;
    collectRanges(static_cast<int>(emitter));
    forEachBatch(machine, compiled.lookAhead, ranges_, [&](const SourcedBatch& batch) {
      raiseEvents(machine, compiled, nullptr, harvests_[0],
                  [&](int particle) -> Instance& { return batch.instanceOf(particle); });
    });
    collect(harvests_[0]);
  }
  giveBirths();

  auto counters = savedCounters_.begin();
  auto spawners = savedSpawners_.begin();
  for (Instance* instance : active_) {
    for (EmitterState& state : instance->emitterStates()) {
      state.counters = *counters++;
      state.bornThisStep = 0;
    }
    std::copy_n(spawners, effect_->spawnerCount, instance->spawners);
    spawners += effect_->spawnerCount;
  }
  for (Instance* instance : instances) {
    for (EmitterState& state : instance->emitterStates()) state.preview.shrink(world_.pool);
  }
}

}  // namespace motes
