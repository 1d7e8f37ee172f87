#include "world/stepper.h"

#include <algorithm>
#include <chrono>

#include "cpu/prefetch.h"
#include "device/link.h"
#include "world/birth_inputs.h"
#include "world/raise_events.h"
#include "world/world_state.h"

namespace motes {
namespace {

/// Fewer steps than this are simply taken: finding the horizon would cost more than it could save.
constexpr std::int64_t kShortCatchUp = 32;
/// Less than this is not worth a job of its own.
constexpr std::uint32_t kChunksForAJob = 128;
constexpr int kPiecesForAThread = 8;
/// One thread removes the dead after this many, while they are still in its cache.
constexpr std::uint32_t kChunksInCache = 512;

}  // namespace

Stepper::Stepper(WorldState& world)
    : machine(world.kernels, &world.memory, &world.caster),
      events(&world.memory),
      world_(world),
      scheduler_(machine, &world.memory),
      admission_(&world.memory),
      horizon_(&world.memory),
      bookmark_(&world.memory),
      solvers_(world.kernels, &world.memory),
      due_(&world.memory),
      ranges_(&world.memory),
      harvests_(&world.memory),
      pending_(&world.memory),
      rows_(&world.memory),
      segments_(&world.memory),
      savedCounters_(&world.memory),
      savedSpawners_(&world.memory) {
  harvests_.emplace_back(&world.memory);
}

void Stepper::advance(std::span<Instance* const> instances, bool spread) {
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
  while (true) {
    std::erase_if(due_, [&](Instance* instance) {
      // What the game has spawned is born first, so that the plan can see it.
      if (instance->needsCatchUpPlan && instance->handSpawns.empty()) planCatchUp(*instance, spread);
      if (instance->step >= instance->targetStep) return true;
      instance->beginStep(world_.space);
      return false;
    });
    if (due_.empty()) return;
    active_ = due_;
    step(spread);
  }
}

void Stepper::planCatchUp(Instance& instance, bool spread) {
  instance.needsCatchUpPlan = false;
  if (instance.finished) return instance.skipTo(instance.targetStep);
  const std::int64_t due = instance.targetStep - instance.step;
  const auto cap = static_cast<std::int64_t>(std::min<std::uint64_t>(world_.budget.stepsPerUpdate, kNever));
  if (due <= std::min(kShortCatchUp, cap)) return;

  const std::int64_t lastSilent = instance.silentUntil < 0 ? 0 : lastStepBy(instance.silentUntil, effect_->stepRate);
  std::optional<Horizon> horizon = horizon_.find(instance);
  if (horizon && instance.device) {
    // Trying a jump reads the device back, which a frame must not wait for.
    const bool wouldWait = horizon->mayFill && instance.targetStep > lastSilent;
    if (wouldWait || !instance.device->hasKnownLifetimes()) horizon.reset();
  }
  if (horizon) {
    // What follows the last birth is stepped, to find the moment at which it finishes.
    const Ticks lastBirth = std::clamp<Ticks>(std::min(effect_->end, instance.stopTime), 0, instance.now);
    const std::int64_t lastBusy = std::min(lastStepBy(lastBirth, effect_->stepRate), instance.targetStep);
    // The game must hear every signal, so only a silent stretch can be skipped.
    const std::int64_t until = effect_->raisesSignals ? std::min(lastSilent, lastBusy) : lastBusy;
    const std::int64_t lastSkipped = until - (horizon->mayFill ? 2 : 1) * horizon->steps;
    std::int64_t lingering = instance.particles == 0 ? 0 : longestLifetime(instance) + horizon->steps;
    if (instance.device && instance.device->mayHaveParticles()) lingering = std::max(lingering, 2 * horizon->steps);
    if (lastSkipped > instance.step + lingering) {
      if (horizon->mayFill) {
        tryJump(instance, lastSkipped, until, spread);
      } else {
        instance.removeParticles(world_.pool);
        scheduler_.skip(instance, lastSkipped, world_.space);
      }
    }
    const bool endsSoon = lastBusy < instance.targetStep && lastBusy - instance.step <= 2 * horizon->steps + lingering;
    if (!effect_->raisesSignals && (!horizon->mayFill || endsSoon) && horizon->steps <= due) return;
  }

  const std::int64_t lastAllowed = std::max(instance.step, lastSilent) + cap;
  if (instance.targetStep <= lastAllowed) return;
  const Ticks kept = endOfStep(lastAllowed, effect_->stepRate);
  events.push_back(
      {{.type = Event::Type::TimeDropped, .instance = instance.handle, .seconds = toSeconds(instance.now - kept)}});
  instance.now = kept;
  instance.targetStep = lastAllowed;
}

// After one horizon with no birth dropped, every particle that could be alive is: stepping would have these or fewer.
// If they all find room for a second horizon, stepping drops none in it either, and so ends with the same ones.
void Stepper::tryJump(Instance& instance, std::int64_t lastSkipped, std::int64_t until, bool spread) {
  const auto dropped = [&] {
    std::uint64_t count = 0;
    for (const EmitterState& state : instance.emitterStates()) count += state.counters.dropped;
    return count;
  };
  DeviceLink* device = instance.device.get();
  const auto hearFromDevice = [&] {
    if (!device) return;
    device->requestReport(instance);
    device->receive(instance, true);
  };
  hearFromDevice();
  const std::uint64_t droppedBefore = dropped();
  const std::size_t eventsBefore = events.size();
  {
    const ReadBack readBack(world_, instance);
    bookmark_.take(instance);
  }
  if (device) device->removeParticles(instance);
  scheduler_.skip(instance, lastSkipped, world_.space);
  Instance* const only = &instance;
  active_ = {&only, 1};
  while (instance.step < until && dropped() == droppedBefore) {
    instance.beginStep(world_.space);
    step(spread);
  }
  active_ = {};
  hearFromDevice();
  if (dropped() == droppedBefore) return bookmark_.discard(world_.pool);
  bookmark_.returnTo(instance, world_.pool);
  if (device) device->upload(instance);
  events.resize(eventsBefore);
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
  pending_.resize(std::max(pending_.size(), effect_->emitters.size()));
  for (int emitter = 0; emitter < emitters; ++emitter) timed(emitter, [&] { updateEmitter(emitter, spread); });
  for (Instance* instance : active_) {
    if (!instance->grids) continue;
    stepGrids(world_, *instance, spread, harvests_[0]);
    collect(harvests_[0]);
  }
  giveBirths();
  if (!harvests_[0].cells.empty()) leaveCells(harvests_[0]);
  for (Instance* instance : active_) finishStep(*instance);
}

void Stepper::finishStep(Instance& instance) {
  const Ticks end = instance.window.end;
  std::erase_if(instance.handSpawns, [&](const HandSpawn& request) { return request.time <= end; });
  instance.particles = 0;
  for (EmitterState& state : instance.emitterStates()) {
    state.live.shrink(world_.pool);
    state.bornThisStep = 0;
    instance.particles += state.alive();
  }
  if (instance.particles > 0 || !instance.handSpawns.empty() || end < std::min(effect_->end, instance.stopTime)) return;
  if (instance.grids && holdsCells(instance)) return;
  if (instance.device && instance.device->mayHaveParticles()) return;
  instance.finished = true;
  instance.skipTo(instance.targetStep);
  events.push_back({{.type = Event::Type::Finished,
                     .instance = instance.handle,
                     .position = world_.space.placeOut(instance.path.target.position),
                     .seconds = toSeconds(std::max<Ticks>(end - instance.prewarm, 0))}});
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

void Stepper::updateEmitter(int emitter, bool spread) {
  collectRanges(emitter);
  const CompiledEmitter& compiled = effect_->emitters[emitter];
  if (!compiled.passes.empty()) {
    for (const ChunkRange& range : ranges_)
      solvers_.run(*range.instance, emitter, machine, spread ? &world_.jobs : nullptr);
  }
  const std::size_t chunks = ranges_.size() == 1 ? ranges_[0].end : 0;
  const bool shared = spread && world_.jobs.threads() > 1;
  const std::size_t wanted =
      shared ? std::min<std::size_t>(chunks / kChunksForAJob, world_.jobs.threads() * kPiecesForAThread)
             : chunks / kChunksInCache;
  const std::size_t pieces = std::max<std::size_t>(wanted, 1);
  while (harvests_.size() < pieces) harvests_.emplace_back(&world_.memory);
  const auto update = [&](Machine& on, std::size_t piece) {
    if (pieces == 1) return runUpdate(on, compiled, ranges_, harvests_[0]);
    ChunkRange range = ranges_[0];
    range.first = static_cast<std::uint32_t>(chunks * piece / pieces);
    range.end = static_cast<std::uint32_t>(chunks * (piece + 1) / pieces);
    runUpdate(on, compiled, {&range, 1}, harvests_[piece]);
  };
  const bool inJobs = shared && pieces > 1;
  if (inJobs)
    world_.jobs.forEach(pieces, [&](int worker, std::size_t piece) { update(world_.steppers[worker].machine, piece); });
  // From the back, so that the particle that fills a gap is always one that has been stepped and lives.
  for (std::size_t piece = pieces; piece-- > 0;) {
    if (!inJobs) update(machine, piece);
    removeDead(emitter, harvests_[piece]);
  }
  for (std::size_t piece = 0; piece < pieces; ++piece) collect(harvests_[piece]);
}

void Stepper::runUpdate(Machine& on, const CompiledEmitter& emitter, std::span<const ChunkRange> ranges,
                        Harvest& harvest) const {
  forEachBatch(on, emitter.update, ranges, [&](const SourcedBatch& batch) {
    on.forEachNonZero(outcome::kDead, [&](int particle) {
      harvest.deaths.push_back(
          {&batch.instanceOf(particle), batch.indexOf(particle), on.output(outcome::kNonFinite, particle) != 0});
    });
    raiseEvents(on, emitter, &world_.space, harvest,
                [&](int particle) -> Instance& { return batch.instanceOf(particle); });
  });
}

void Stepper::removeDead(int emitter, Harvest& harvest) const {
  constexpr std::size_t kAhead = 4;
  for (std::size_t i = harvest.deaths.size(); i-- > 0;) {
    if (i >= kAhead) {
      const Death& later = harvest.deaths[i - kAhead];
      later.instance->emitters[emitter].live.prefetchParticle(later.index);
    }
    const Death& death = harvest.deaths[i];
    EmitterState& state = death.instance->emitters[emitter];
    state.live.remove(death.index);
    state.counters.nonFinite += death.nonFinite ? 1 : 0;
  }
  harvest.deaths.clear();
}

void Stepper::collect(Harvest& harvest) {
  for (const BirthRun& run : harvest.births) pending_[run.emitter].push_back(run);
  events.insert(events.end(), harvest.signals.begin(), harvest.signals.end());
  harvest.births.clear();
  harvest.signals.clear();
  // Cells wait in the first harvest until the end of the step.
  if (&harvest == harvests_.data()) return;
  harvests_[0].cells.insert(harvests_[0].cells.end(), harvest.cells.begin(), harvest.cells.end());
  harvest.cells.clear();
}

void Stepper::giveBirths() {
  const auto emitters = static_cast<int>(effect_->emitters.size());
  const Detail detail{world_.budget.quality, world_.viewers};
  for (Instance* instance : active_) {
    DeviceLink* device = instance->device.get();
    const auto runsOf = [&](int emitter) -> std::pmr::vector<BirthRun>& {
      return device && instance->emitters[emitter].onDevice ? device->runs() : pending_[emitter];
    };
    for (int emitter = 0; emitter < emitters; ++emitter) {
      if (!effect_->emitters[emitter].spawners.empty()) scheduler_.schedule(*instance, emitter, runsOf(emitter));
    }
    for (const HandSpawn& request : instance->handSpawns) {
      if (request.time <= instance->window.end) runsOf(request.emitter).push_back(birthsByHand(*instance, request));
    }
    if (device) device->advance(*instance, detail, previewing_);
  }

  // A newborn can raise events within the same step. Their depth limit ends the chain.
  for (bool any = true; any;) {
    any = false;
    for (int emitter = 0; emitter < emitters; ++emitter) {
      if (pending_[emitter].empty()) continue;
      any = true;
      timed(emitter, [&] {
        spawn(emitter, admission_.admit(effect_->emitters[emitter], pending_[emitter], detail, previewing_));
      });
      pending_[emitter].clear();
      collect(harvests_[0]);
    }
  }
}

void Stepper::spawn(int emitter, std::span<const BirthRun> runs) {
  const CompiledEmitter& compiled = effect_->emitters[emitter];
  rows_.resize(std::max<std::size_t>(rows_.size(), std::size_t{births::kCount + compiled.streamCount} * kBatchChunks));
  machine.load(compiled.spawn);
  for (const BirthRun& run : runs) {
    for (std::uint64_t next = run.first; next < run.end;) {
      const auto count = static_cast<int>(std::min<std::uint64_t>(run.end - next, kBatchLanes - lanes_));
      writeBirthInputs(compiled, run, next, count, rows_[0].values.data() + lanes_);
      std::fill_n(&laneUniforms_[lanes_], count, run.instance->uniforms);
      if (!compiled.events.empty()) std::fill_n(&laneInstances_[lanes_], count, run.instance);
      segments_.push_back({run.instance, lanes_, count});
      next += count;
      lanes_ += count;
      if (lanes_ == kBatchLanes) flushBirths(emitter);
    }
  }
  if (lanes_ > 0) flushBirths(emitter);
}

void Stepper::flushBirths(int emitter) {
  const CompiledEmitter& compiled = effect_->emitters[emitter];
  float* rows = rows_[0].values.data();
  machine.run(rows, {laneUniforms_.data(), static_cast<std::size_t>(lanes_)});
  raiseEvents(machine, compiled, previewing_ ? nullptr : &world_.space, harvests_[0],
              [&](int lane) -> Instance& { return *laneInstances_[lane]; });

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
      state.counters.spawned -= refused;
      state.counters.dropped += refused;
      if (refused > 0 && !previewing_) world_.birthsOverBudget += refused;
      if (stop < end && machine.output(outcome::kNonFinite, stop) != 0) ++state.counters.nonFinite;
      first = stop + 1;
    }
  }
  segments_.clear();
  lanes_ = 0;
}

void Stepper::preview(std::span<Instance* const> instances) {
  effect_ = instances[0]->effect;
  previewing_ = true;
  pending_.resize(std::max(pending_.size(), effect_->emitters.size()));
  due_.clear();
  savedCounters_.clear();
  savedSpawners_.clear();
  for (Instance* instance : instances) {
    instance->beginPreview();
    instance->previewIsCurrent = true;
    for (EmitterState& state : instance->emitterStates()) state.preview.clear();
    if (instance->window.end == instance->window.begin && instance->handSpawns.empty()) continue;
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
