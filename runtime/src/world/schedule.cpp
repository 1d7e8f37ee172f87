#include "world/schedule.h"

#include <algorithm>
#include <cmath>

#include "base/words.h"

namespace motes {
namespace {

using Kind = CompiledSpawner::Kind;

constexpr double kLargestAmount = 1e9;
/// Keeps a count of births, which only ever grows, within a whole number's range.
constexpr double kLargestPhase = 9e18;

double phaseOf(const SpawnerState& state) {
  return state.base + state.rate * static_cast<double>(state.ticks) / kTicksPerSecond;
}

/// The margin lets 0.7 a second reach 7 at 10 seconds, though 0.7 has no exact binary form. It grows with the
/// count, as rounding does.
std::uint64_t birthsBy(double phase) {
  return static_cast<std::uint64_t>(
      static_cast<std::int64_t>(std::min(phase + std::max(1e-9, std::min(phase * 0x1p-51, 0.5)), kLargestPhase)));
}

std::int64_t burstsBy(const CompiledEmitter& emitter, const CompiledSpawner& spawner, Ticks time) {
  if (time < spawner.firstBurst) return 0;
  const std::int64_t loops = emitter.loop ? time / emitter.duration : 0;
  const Ticks sinceFirst = time - loops * emitter.duration - spawner.firstBurst;
  const std::int64_t inLoop = sinceFirst < 0 ? 0 : spawner.interval > 0 ? sinceFirst / spawner.interval + 1 : 1;
  return loops * spawner.cycles + std::min(inLoop, spawner.cycles);
}

Ticks timeOfBurst(const CompiledEmitter& emitter, const CompiledSpawner& spawner, std::int64_t burst) {
  return burst / spawner.cycles * emitter.duration + spawner.firstBurst + burst % spawner.cycles * spawner.interval;
}

/// Whether its amount can't change from one step of an update to the next.
bool isSteady(const CompiledSpawner& spawner, const Instance& instance) {
  if (spawner.kind == Kind::Distance) return !instance.path.moving;
  return spawner.amount || (spawner.amountProgram.streamsUsed.empty() && !spawner.readsClock && !instance.path.moving);
}

}  // namespace

Pose spawnerPose(const Instance& instance, double secondsBeforeEnd) {
  const Window& window = instance.clock.window;
  if (instance.clock.stopTime >= window.end || !window.moves) return instance.poseBefore(secondsBeforeEnd);
  const double sinceBegin = toSeconds(window.end - window.begin) - secondsBeforeEnd;
  return interpolate(instance.path.from, instance.path.atStop,
                     sinceBegin / toSeconds(std::max<Ticks>(instance.clock.stopTime - window.begin, 1)));
}

BirthRun requestedBirths(Instance& instance, const SpawnRequest& request) {
  BirthRun run{.instance = &instance,
               .emitter = request.emitter,
               .source = BirthRun::Source::Request,
               .firstId = request.firstId,
               .end = request.count,
               .firstRemaining = toSeconds(instance.clock.window.end - request.time),
               .origin = request.position - instance.path.anchor,
               .velocity = request.velocity,
               .atEmitter = request.atEmitter};
  if (const CompiledEmitter& emitter = instance.effect->emitters[request.emitter]; emitter.local) {
    const Pose pose = instance.poseBefore(run.firstRemaining);
    run.origin = request.atEmitter ? emitter.position : pose.inverseAxes()(request.position - pose.position);
    run.velocity = pose.inverseAxes()(request.velocity);
  }
  return run;
}

std::int64_t unsteadySteps(const Instance& instance, std::int64_t lastSkipped) {
  Ticks end = -1;
  for (const CompiledEmitter& emitter : instance.effect->emitters) {
    if (std::ranges::all_of(emitter.spawners, [&](const CompiledSpawner& each) { return isSteady(each, instance); }))
      continue;
    end = std::max(end, emitter.loop ? kNever : std::min(emitter.delay + emitter.duration, kNever));
  }
  if (end < 0) return 0;
  const std::int64_t lastUnsteady = lastStepBy(std::min(end, instance.clock.stopTime), instance.effect->stepRate) + 1;
  return std::max<std::int64_t>(std::min(lastUnsteady, lastSkipped) - instance.clock.step, 0);
}

void Scheduler::skip(Instance& instance, std::int64_t lastSkipped, const WorldSpace& space) {
  const CompiledEffect& effect = *instance.effect;
  Instance* const only = &instance;
  const auto advanceAll = [&] {
    for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter)
      schedule({&only, 1}, static_cast<int>(emitter), nullptr);
  };
  for (std::int64_t left = unsteadySteps(instance, lastSkipped); left > 0; --left) {
    instance.beginStep(space);
    advanceAll();
  }
  instance.clock.window = {instance.clock.endOfLastStep(), endOfStep(lastSkipped, effect.stepRate), false};
  advanceAll();
  instance.skipTo(lastSkipped);
}

void Scheduler::schedule(std::span<Instance* const> instances, int emitter, StepOutput* output) {
  const CompiledEmitter& compiled = instances[0]->effect->emitters[emitter];
  const Ticks delay = compiled.delay, lastEnd = compiled.loop ? kNever : compiled.duration;
  std::size_t slot = compiled.firstSpawner;
  for (const CompiledSpawner& spawner : compiled.spawners) {
    const bool isBurst = spawner.kind == Kind::Burst;
    const Ticks first = isBurst ? spawner.firstBurst : 1;
    const Ticks last = isBurst && !compiled.loop ? first + (spawner.cycles - 1) * spawner.interval : kNever;
    waiting_.clear();
    for (Instance* instance : instances) {
      const InstanceClock& clock = instance->clock;
      const Ticks begin = clock.window.begin - delay;
      const Ticks end = std::min(std::min(clock.window.end, clock.stopTime) - delay, lastEnd);
      if (begin >= last || end < first || end <= begin || (spawner.kind == Kind::Distance && !clock.window.moves))
        continue;
      const Turn turn{
          *instance, emitter, compiled, spawner, instance->spawners[slot], isBurst ? begin : std::max<Ticks>(begin, 0),
          end,       output};
      if (isBurst) {
        bursts(turn);
      } else if (spawner.amount) {
        stream(turn, std::min(*spawner.amount, kLargestAmount));
      } else {
        const Ticks middle = turn.begin + (end - turn.begin) / 2;
        askForAmount(static_cast<int>(waiting_.size()), turn, middle, compiled.loop ? middle / compiled.duration : 0);
        waiting_.push_back(turn);
      }
    }
    const auto lanes = static_cast<int>(waiting_.size());
    const bool areKnown = lanes > 0 && workOutAmounts(spawner, lanes);
    for (int lane = 0; lane < lanes; ++lane) stream(waiting_[lane], areKnown ? amountIn(lane) : 0);
    ++slot;
  }
}

void Scheduler::stream(const Turn& turn, double rate) {
  const Ticks ticks = turn.end - turn.begin,
              ticksAfter = turn.instance.clock.window.end - turn.emitter.delay - turn.end;
  const double afterEnd = ticksAfter == 0 ? 0 : toSeconds(ticksAfter);
  if (turn.spawner.kind == Kind::Distance) {
    const auto positionAt = [&](double before) {
      return spawnerPose(turn.instance, before).positionOf(turn.emitter.position);
    };
    const double seconds = toSeconds(ticks);
    const float scale = std::max(turn.instance.path.from.meanScale(), turn.instance.path.to.meanScale());
    const float travel = scale > 0 ? length(positionAt(afterEnd) - positionAt(afterEnd + seconds)) / scale : 0;
    rate = std::min(rate * travel / seconds, kLargestAmount);
  }

  SpawnerState& state = turn.state;
  const double before = phaseOf(state);
  if (rate != state.rate) state = {before, rate, 0};
  state.ticks += ticks;
  const double after = phaseOf(state);
  const std::uint64_t born = birthsBy(before), due = birthsBy(after);
  if (due <= born) return;
  const double spacing = 1 / rate;
  emit(turn, born, due, afterEnd + std::min((after - static_cast<double>(born + 1)) * spacing, toSeconds(ticks)),
       spacing);
}

void Scheduler::bursts(const Turn& turn) {
  const std::int64_t first = burstsBy(turn.emitter, turn.spawner, turn.begin);
  const std::int64_t end = burstsBy(turn.emitter, turn.spawner, turn.end);
  const bool together = !turn.output && isSteady(turn.spawner, turn.instance);
  for (std::int64_t burst = first; burst < end; burst = together ? end : burst + 1) {
    const Ticks time = timeOfBurst(turn.emitter, turn.spawner, burst);
    const std::uint64_t before = birthsBy(turn.state.base);
    turn.state.base += countOfBurst(turn, time, burst) * static_cast<double>(together ? end - first : 1);
    emit(turn, before, birthsBy(turn.state.base), toSeconds(turn.instance.clock.window.end - turn.emitter.delay - time),
         0);
  }
}

double Scheduler::countOfBurst(const Turn& turn, Ticks time, std::int64_t burst) {
  // By then the sum is within 1% of its mean, so more draws would only take time.
  constexpr std::int64_t kMostDraws = 4096;
  const std::int64_t draws = turn.spawner.draws;
  const std::int64_t drawn = turn.spawner.amountProgram.streamsUsed.empty() ? 1 : std::min(draws, kMostDraws);
  double sum = 0;
  if (turn.spawner.amount) sum = std::floor(std::min(*turn.spawner.amount, kLargestAmount));
  for (std::int64_t draw = 0; draw < drawn && !turn.spawner.amount; ++draw) {
    askForAmount(0, turn, time, burst * drawn + draw);
    if (workOutAmounts(turn.spawner, 1)) sum += std::floor(amountIn(0));
  }
  return std::min(std::floor(sum * static_cast<double>(draws) / static_cast<double>(drawn)), kLargestAmount);
}

void Scheduler::emit(const Turn& turn, std::uint64_t before, std::uint64_t after, double firstRemaining,
                     double spacing) {
  if (!turn.output) {
    turn.instance.emitters[turn.emitterIndex].counters.scheduled += after - before;
  } else if (after > before) {
    // Filled in where it will stay, since copying a run that has just been written stalls.
    static constexpr BirthRun kBlank{};
    if (!turn.output->births.add(kBlank)) return turn.output->drop(turn.instance, turn.emitterIndex, after - before);
    BirthRun& run = turn.output->births.items().back();
    run.instance = &turn.instance;
    run.emitter = turn.emitterIndex;
    run.firstId = turn.spawner.firstId + before;
    run.end = after - before;
    run.firstRemaining = firstRemaining;
    run.spacing = spacing;
  }
}

void Scheduler::askForAmount(int lane, const Turn& turn, Ticks time, std::int64_t draw) {
  uniforms_[lane] = turn.instance.uniforms;
  if (turn.spawner.amountProgram.streamsUsed.empty()) return;
  float* rows = rows_[0].values.data() + lane;
  storeWord(static_cast<std::uint32_t>(draw), rows[births::kIdLow * kRowStride]);
  const SplitNumber clock = emitterClock(turn.emitter, time + turn.emitter.delay);
  rows[births::kCoarseTime * kRowStride] = clock.coarse;
  rows[births::kTime * kRowStride] = clock.fine;
}

bool Scheduler::workOutAmounts(const CompiledSpawner& spawner, int lanes) {
  if (!fitsInMemory([&] { interpreter_->load(spawner.amountProgram); })) return false;
  interpreter_->run(rows_[0].values.data(), std::span(uniforms_).first(lanes));
  return true;
}

double Scheduler::amountIn(int lane) const {
  const float value = interpreter_->output(0, lane);
  return value > 0 && std::isfinite(value) ? std::min<double>(value, kLargestAmount) : 0;
}

}  // namespace motes
