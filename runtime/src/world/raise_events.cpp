#include "world/raise_events.h"

#include <algorithm>
#include <bit>

#include "base/hashing.h"

namespace motes {
namespace {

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
  return {(pose.position - instance.anchor) + axes(local.position),
          axes(local.velocity) + loadVector(instance.uniforms + uniforms::kVelocity),
          normalize(pose.inverseAxes().transposed(local.normal))};
}

Motion toLocal(const Motion& level, const Instance& instance, double remaining) {
  const Pose pose = instance.poseBefore(remaining);
  const Axes inverse = pose.inverseAxes();
  return {inverse(level.position - (pose.position - instance.anchor)),
          inverse(level.velocity - loadVector(instance.uniforms + uniforms::kVelocity)),
          normalize(pose.axes().transposed(level.normal))};
}

}  // namespace

void raiseEvent(const Machine& machine, int particle, Instance& instance, const CompiledEmitter& emitter,
                std::size_t event, const WorldSpace* space, Harvest& harvest) {
  const CompiledEvent& compiled = emitter.events[event];
  const std::size_t outputs = outcome::kEvents + event * occurrence::kOutputs;
  const auto number = [&](std::size_t place) { return machine.output(outputs + place, particle); };
  const auto vector = [&](std::size_t place) { return machine.outputVector(outputs + place, particle); };
  const auto word = [&](std::size_t place) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(machine.output(place, particle))};
  };

  const std::uint64_t parentId = word(outcome::kIdHigh) << 32U | word(outcome::kIdLow);
  const std::uint64_t firstOrdinal = wholeUpTo(number(occurrence::kOrdinal), 1e18F);
  const std::uint64_t children = compiled.target < 0 ? 0 : wholeUpTo(number(occurrence::kChildren), 0x1p24F);
  const bool signals = space && !compiled.signal.empty() && instance.window.end > instance.silentUntil;
  const std::uint64_t count = wholeUpTo(number(occurrence::kCount), kMaxOccurrences);
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::uint64_t occurrenceId = combine(combine(compiled.key, parentId), firstOrdinal + i);
    if (!(unitOf(combine(occurrenceId, instance.seed)) < number(occurrence::kProbability))) continue;
    const auto later = static_cast<float>(i);
    const float left = number(occurrence::kRemaining) - later * number(occurrence::kInterval);
    const double remaining = left > 0 ? std::min(left, instance.effect->stepSeconds) : 0;
    const Vec3 position = vector(occurrence::kPosition) + vector(occurrence::kStride) * later;

    if (signals) {
      Motion met{position, vector(occurrence::kApproach), vector(occurrence::kNormal)};
      if (emitter.local) met = fromLocal(met, instance, remaining);
      harvest.signals.push_back({{.type = Event::Type::Signal,
                                  .instance = instance.handle,
                                  .signal = compiled.signal,
                                  .position = space->placeOut(instance.anchor + met.position),
                                  .velocity = space->vectorOut(met.velocity),
                                  .normal = space->vectorOut(met.normal),
                                  .seconds = toSeconds(instance.window.end - instance.prewarm) - remaining},
                                 occurrenceId});
    }
    if (space && compiled.grid >= 0) {
      const Vec3 place = emitter.local ? position : toLocal({position}, instance, remaining).position;
      harvest.cells.push_back({&instance, occurrenceId, place, compiled.grid, compiled.material});
    }
    if (children == 0) continue;
    Motion start{position, vector(occurrence::kVelocity),
                 compiled.inheritsNormal ? vector(occurrence::kNormal) : Vec3{}};
    if (emitter.local != instance.effect->emitters[compiled.target].local) {
      start = emitter.local ? fromLocal(start, instance, remaining) : toLocal(start, instance, remaining);
    }
    const Vec3 tint = vector(occurrence::kColor);
    harvest.births.push_back({.instance = &instance,
                              .emitter = compiled.target,
                              .source = BirthRun::Source::Event,
                              .firstId = occurrenceId,
                              .end = children,
                              .firstRemaining = remaining,
                              .origin = start.position,
                              .velocity = start.velocity,
                              .normal = start.normal,
                              .color = {tint.x, tint.y, tint.z, number(occurrence::kColor + 3)},
                              .size = number(occurrence::kSize),
                              .depth = machine.output(outcome::kDepth, particle) + 1,
                              .parentId = parentId});
  }
}

}  // namespace motes
