#include "world/birth_pass.h"

#include <algorithm>

#include "world/birth_inputs.h"
#include "world/device_link.h"
#include "world/raise_events.h"
#include "world/run_tables.h"

namespace motes {

void BirthPass::run(const StepTask& task) {
  const Detail detail{world_.budget.quality, world_.viewers};
  // A device takes one instance's births at a time.
  const std::size_t together = world_.device ? 1 : task.instances.size();
  for (std::size_t first = 0; first < task.instances.size(); first += together)
    schedule(task, task.instances.subspan(first, together), detail);
  collector_.collect(collector_.output(), task.isPreview);

  // A newborn can raise events within the same step. Their depth limit ends the chain.
  for (bool any = true; any;) {
    any = false;
    for (int emitter = 0; emitter < std::ssize(task.effect.emitters); ++emitter) {
      const bool isDue = !collector_.pendingBirths(emitter).empty();
      if (isDue) task.timed(emitter, [&] { admitPending(task, emitter, detail); });
      collector_.pendingBirths(emitter).clear();
      if (isDue) collector_.collect(collector_.output(), task.isPreview);
      any = any || isDue;
    }
  }
  collector_.pendingSeries().clear();
  collector_.pendingPayloads().clear();
}

void BirthPass::schedule(const StepTask& task, std::span<Instance* const> instances, const Detail& detail) {
  DeviceLink* device = instances[0]->device.get();
  const auto outputOf = [&](int emitter) -> StepOutput& {
    return device && instances[0]->emitters[emitter].onDevice ? forDevice_ : collector_.output();
  };
  for (int emitter = 0; emitter < std::ssize(task.effect.emitters); ++emitter) {
    if (!task.effect.emitters[emitter].spawners.empty()) scheduler_.schedule(instances, emitter, &outputOf(emitter));
  }
  for (Instance* instance : instances) {
    for (const SpawnRequest& request : instance->spawnRequests) {
      if (request.time <= instance->clock.window.end)
        outputOf(request.emitter).addBirths(requestedBirths(*instance, request));
    }
  }
  if (!device) return;
  fitsInMemory([&] { device->advance(*instances[0], forDevice_.births.items(), detail, task.isPreview); });
  forDevice_.births.clear();
  collector_.collect(forDevice_, task.isPreview);
}

void BirthPass::admitPending(const StepTask& task, int emitter, const Detail& detail) {
  const CompiledEmitter& compiled = task.effect.emitters[emitter];
  const auto prepare = [&] {
    rows_.resize(std::max<std::size_t>(rows_.size(), std::size_t{births::kCount + compiled.streamCount} * kRowChunks));
    interpreter_.load(compiled.spawn);
  };
  const std::span<BirthRun> pending = collector_.pendingBirths(emitter).items();
  const std::span<EventSeries> series = collector_.pendingSeries().items();
  if (!fitsInMemory(prepare)) {
    for (const BirthRun& run : pending) collector_.dropBirths(run, series);
    return;
  }
  const auto spawnRuns = [&](std::span<const BirthRun> runs) { spawn(task, emitter, runs); };
  // By reference, since a std::function would allocate for so many captures.
  admission_.admit(compiled, pending, series, collector_.pendingPayloads().items(), detail, task.isPreview,
                   std::cref(spawnRuns));
}

void BirthPass::spawn(const StepTask& task, int emitter, std::span<const BirthRun> runs) {
  const CompiledEmitter& compiled = task.effect.emitters[emitter];
  for (const BirthRun& run : runs) {
    for (std::uint64_t next = run.first; next < run.end;) {
      const auto count = static_cast<int>(std::min<std::uint64_t>(run.end - next, kBatchLanes - lanes_));
      writeBirthInputs(compiled, run, next, count, rows_[0].values.data() + lanes_,
                       collector_.pendingPayloads().items());
      std::fill_n(&laneUniforms_[lanes_], count, run.instance->uniforms);
      if (!compiled.events.empty()) std::fill_n(&laneInstances_[lanes_], count, run.instance);
      segments_.push_back({run.instance, lanes_, count});
      next += count;
      lanes_ += count;
      if (lanes_ < kBatchLanes || flush(task, emitter)) continue;
      // Working out millions more, only to find no memory for them either, would stall the frame.
      countRefused(task, run.instance->emitters[emitter], run.end - next);
      break;
    }
  }
  if (lanes_ > 0) flush(task, emitter);
}

void BirthPass::countRefused(const StepTask& task, EmitterState& state, std::uint64_t births) {
  state.counters.spawned -= births;
  state.counters.dropped += births;
  if (!task.isPreview) world_.birthsOverBudget += births;
}

bool BirthPass::flush(const StepTask& task, int emitter) {
  const CompiledEmitter& compiled = task.effect.emitters[emitter];
  float* rows = rows_[0].values.data();
  interpreter_.run(rows, {laneUniforms_.data(), static_cast<std::size_t>(lanes_)});
  const auto instanceOf = [&](int lane) -> Instance& { return *laneInstances_[lane]; };
  raiseEvents(interpreter_, compiled, task.isPreview ? nullptr : &world_.space, collector_.output(), instanceOf);
  postAll<true>(interpreter_, task.effect, compiled.postings, world_.pool, instanceOf);

  bool allFit = true;
  const LaneBits dead = interpreter_.nonZero(outcome::kDead);
  const bool anyDead = dead != LaneBits{};
  const auto isDead = [&](int lane) { return (dead[lane / 64] >> (lane % 64) & 1U) != 0; };
  for (const Segment& segment : segments_) {
    EmitterState& state = segment.instance->emitters[emitter];
    ParticleStore& store = task.isPreview ? state.preview : state.live;
    const int end = segment.firstLane + segment.count;
    for (int first = segment.firstLane; first < end;) {
      int stop = anyDead ? first : end;
      while (stop < end && !isDead(stop)) ++stop;
      const auto living = static_cast<std::uint32_t>(stop - first);
      const std::uint32_t refused =
          living - store.append(world_.pool, compiled.streamCount, rows + births::kCount * kRowStride + first, living);
      if (refused > 0) countRefused(task, state, refused);
      allFit = allFit && refused == 0;
      if (stop < end && interpreter_.output(outcome::kNonFinite, stop) != 0) ++state.counters.nonFinite;
      first = stop + 1;
    }
  }
  segments_.clear();
  lanes_ = 0;
  return allFit;
}

}  // namespace motes
