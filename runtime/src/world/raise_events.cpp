#include "world/raise_events.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "base/hashing.h"

namespace motes {
namespace {

/// A longer series waits as one record.
constexpr std::uint32_t kShortSeries = 3;

struct Motion {
  Vec3 position, velocity, normal;
};

/// NaN gives 0.
std::uint64_t wholeUpTo(float value, float most) {
  return value > 0 ? static_cast<std::uint64_t>(std::min(value, most)) : 0;
}

Motion fromLocal(const Motion& local, const Instance& instance, double remaining) {
  const Pose pose = instance.poseBefore(remaining);
  const Axes axes = pose.axes();
  return {(pose.position - instance.path.anchor) + axes(local.position),
          axes(local.velocity) + loadVector(instance.uniforms + uniforms::kVelocity),
          normalize(pose.inverseAxes().transposed(local.normal))};
}

Motion toLocal(const Motion& level, const Instance& instance, double remaining) {
  const Pose pose = instance.poseBefore(remaining);
  const Axes inverse = pose.inverseAxes();
  return {inverse(level.position - (pose.position - instance.path.anchor)),
          inverse(level.velocity - loadVector(instance.uniforms + uniforms::kVelocity)),
          normalize(pose.axes().transposed(level.normal))};
}

struct Occurrence {
  std::uint64_t id;
  double remaining;
  Vec3 position;
};

/// Takes the series' next occurrence whose chance comes up. False if there is none.
inline bool takeNext(EventSeries& series, Occurrence& found) {
  while (series.next < series.end) {
    const std::uint32_t turn = series.next++;
    found.id = combine(combine(series.event->key, series.parentId), series.firstOrdinal + turn);
    if (!(series.probability >= 1 || unitOf(combine(found.id, series.instance->seed)) < series.probability)) continue;
    const auto later = static_cast<float>(turn);
    const float left = series.remaining - later * series.interval;
    found.remaining = left > 0 ? std::min(left, series.instance->effect->stepSeconds) : 0;
    found.position = series.position + series.stride * later;
    return true;
  }
  return false;
}

std::uint64_t countRest(EventSeries series) {
  if (series.probability >= 1) return series.end - series.next;
  std::uint64_t count = 0;
  for (Occurrence found{}; takeNext(series, found);) ++count;
  return count;
}

inline BirthRun childrenOf(const EventSeries& series, const Occurrence& occurrence) {
  Instance& instance = *series.instance;
  const CompiledEvent& event = *series.event;
  Motion start{occurrence.position, series.velocity, event.inheritsNormal ? series.normal : Vec3{}};
  if (event.isLocal != event.targetIsLocal) {
    start = event.isLocal ? fromLocal(start, instance, occurrence.remaining)
                          : toLocal(start, instance, occurrence.remaining);
  }
  return {.instance = &instance,
          .emitter = event.target,
          .source = BirthRun::Source::Event,
          .firstId = occurrence.id,
          .end = series.children,
          .firstRemaining = occurrence.remaining,
          .origin = start.position,
          .velocity = event.passesTiles ? series.velocity : start.velocity,
          .normal = start.normal,
          .color = series.color,
          .size = series.size,
          .depth = series.depth,
          .parentId = series.parentId,
          .payload = series.payload};
}

void raiseSignals(EventSeries series, int emitter, Vec3 approach, const WorldSpace& space, StepOutput& output) {
  Instance& instance = *series.instance;
  output.hasSignals = true;
  Occurrence found{};
  for (std::uint64_t kept = countSignals(instance, countRest(series)); kept > 0 && takeNext(series, found); --kept) {
    Motion met{found.position, approach, series.normal};
    if (series.event->isLocal) met = fromLocal(met, instance, found.remaining);
    const Event signal{.type = Event::Type::Signal,
                       .instance = instance.handle,
                       .signal = series.event->signal,
                       .position = space.positionOut(instance.path.anchor + met.position),
                       .velocity = space.vectorOut(met.velocity),
                       .normal = space.vectorOut(met.normal),
                       .seconds = instance.clock.playedSeconds(instance.clock.window.end, found.remaining),
                       .userData = instance.userData,
                       .emitter = emitter,
                       .source = instance.effect->emitterNames[emitter],
                       .particle = series.parentId};
    if (!output.signals.add({signal, found.id})) return;
  }
}

void raiseCells(EventSeries series, StepOutput& output) {
  for (Occurrence found{}; takeNext(series, found);) {
    const Vec3 position =
        series.event->isLocal ? found.position : toLocal({found.position}, *series.instance, found.remaining).position;
    output.addCell({series.instance, found.id, position, series.event->grid, series.event->material});
  }
}

/// Counts the children that the occurrences past kMaxOccurrences would have had, on average.
void dropExcess(const EventSeries& series, float occurrences) {
  const int target = series.event->target;
  if (!series.instance->effect->emitters[target].enabled) return;
  const std::uint64_t children = wholeUpTo(occurrences * series.probability + 0.5F, kMaxCapacity) * series.children;
  std::atomic_ref(series.instance->emitters[target].counters.dropped).fetch_add(children, std::memory_order_relaxed);
}

}  // namespace

std::optional<BirthRun> takeNextChildren(EventSeries& series) {
  Occurrence found{};
  return takeNext(series, found) ? std::optional(childrenOf(series, found)) : std::nullopt;
}

std::uint64_t childrenLeftIn(const EventSeries& series) { return countRest(series) * series.children; }

void raiseEvent(const Interpreter& interpreter, int particle, Instance& instance, const CompiledEmitter& emitter,
                std::size_t event, const WorldSpace* space, StepOutput& output) {
  const CompiledEvent& compiled = emitter.events[event];
  const std::size_t outputs = outcome::kEvents + event * occurrence::kOutputs;
  const auto number = [&](std::size_t index) { return interpreter.output(outputs + index, particle); };
  const auto vector = [&](std::size_t index) { return interpreter.outputVector(outputs + index, particle); };
  const auto word = [&](std::size_t index) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(interpreter.output(index, particle))};
  };

  const Vec3 tint = vector(occurrence::kColor);
  EventSeries series{.instance = &instance,
                     .event = &compiled,
                     .parentId = word(outcome::kIdHigh) << 32U | word(outcome::kIdLow),
                     .firstOrdinal = wholeUpTo(number(occurrence::kOrdinal), 1e18F),
                     .next = 0,
                     .end = static_cast<std::uint32_t>(wholeUpTo(number(occurrence::kCount), kMaxOccurrences)),
                     .children = static_cast<std::uint32_t>(wholeUpTo(number(occurrence::kChildren), kMaxCapacity)),
                     .payload = -1,
                     .probability = number(occurrence::kProbability),
                     .remaining = number(occurrence::kRemaining),
                     .interval = number(occurrence::kInterval),
                     .position = vector(occurrence::kPosition),
                     .stride = vector(occurrence::kStride),
                     .velocity = vector(occurrence::kVelocity),
                     .normal = vector(occurrence::kNormal),
                     .color = {tint.x, tint.y, tint.z, number(occurrence::kColor + 3)},
                     .size = number(occurrence::kSize),
                     .depth = interpreter.output(outcome::kDepth, particle) + 1};
  if (space && !compiled.signal.empty() && instance.clock.raisesSignals())
    raiseSignals(series, emitter.owner, vector(occurrence::kApproach), *space, output);
  if (space && compiled.grid >= 0) raiseCells(series, output);
  if (compiled.target < 0 || series.children == 0) return;
  if (space && series.end == kMaxOccurrences) dropExcess(series, number(occurrence::kCount) - kMaxOccurrences);
  if (const CompiledEmitter& target = instance.effect->emitters[compiled.target]; target.isInRun) {
    series.payload = static_cast<std::int32_t>(output.payloads.size());
    const std::size_t words = target.payload->size();
    if (!output.payloads.extend(words)) return output.drop(instance, compiled.target, childrenLeftIn(series));
    std::size_t next = compiled.firstPayload;
    for (std::uint32_t& each : output.payloads.items().last(words)) each = static_cast<std::uint32_t>(word(next++));
  }

  Occurrence found{};
  if (series.end <= kShortSeries) {
    while (takeNext(series, found)) output.addBirths(childrenOf(series, found));
  } else if (takeNext(series, found)) {
    BirthRun run = childrenOf(series, found);
    run.series = static_cast<std::int32_t>(output.series.size());
    if (!output.series.add(series) || !output.births.add(run))
      output.drop(instance, run.emitter, run.count() + childrenLeftIn(series));
  }
}

}  // namespace motes
