#include "gl/compute/effect_plan.h"

#include <algorithm>
#include <bit>

#include "gl/compute/layout.h"

namespace motes::gl {
namespace {

using namespace layout;

/// A parameter may be raised this many times over its default before a trail runs out of points.
constexpr float kParameterMargin = 2;

double pointsForEach(const CompiledEffect& effect, const CompiledEmitter& owner, std::size_t points) {
  const std::vector<float> defaults = effect.defaultParameters();
  std::pmr::vector<Interval> scratch;
  const auto longest = [&](const Estimate& estimate) {
    return std::min(estimate.within({}, uniforms::kParameters, scratch).high,
                    kParameterMargin * estimate.within(defaults, uniforms::kParameters, scratch).high);
  };
  const double lifetime = std::max(longest(effect.emitters[points].lifetime), 0.F);
  // Particles that live less than their trail each leave a point at birth and at death, and their room is used again.
  const double shortest =
      std::max(owner.lifetime.within(defaults, uniforms::kParameters, scratch).low, effect.stepSeconds);
  double count = 4 + 2 * lifetime / shortest;
  for (const CompiledEvent& event : owner.events) {
    if (std::cmp_equal(event.target, points) && event.trigger == Trigger::Time)
      count += lifetime / event.interval.within(defaults, uniforms::kParameters, scratch).low;
  }
  return count;
}

/// Whether its particles die within their first step, so that one step can see more of them than its capacity.
bool isShortLived(const CompiledEffect& effect, const CompiledEmitter& emitter) {
  std::pmr::vector<Interval> scratch;
  return emitter.lifetime.within(effect.defaultParameters(), uniforms::kParameters, scratch).high <=
         kParameterMargin * effect.stepSeconds;
}

}  // namespace

EffectPlan::EffectPlan(const CompiledEffect& compiled, const Placement& placement, std::size_t largestStorage)
    : effect(compiled), emitters(compiled.emitters.size()) {
  bool hasLights = false;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const CompiledEmitter& emitter = effect.emitters[i];
    EmitterPlan& plan = emitters[i];
    plan.firstRenderer = rendererCount;
    rendererCount += static_cast<std::uint32_t>(emitter.renderers.size());
    if (!placement.emitters[i]) continue;
    plan.isPlaced = true;
    plan.markStream = *emitter.findField("id.1")->stream;
    plan.capacity = emitter.enabled ? emitter.reservation : 0;
    if (std::cmp_not_equal(emitter.owner, i)) {
      const double needed = emitters[emitter.owner].capacity * pointsForEach(effect, effect.emitters[emitter.owner], i);
      const std::size_t wholeChunks = largestStorage / bytesOf(i, kChunkLanes);
      const auto fitting = static_cast<double>(wholeChunks * kChunkLanes);
      plan.capacity = static_cast<std::uint32_t>(std::fmin(needed, std::min<double>(fitting, plan.capacity)));
    }
    for (const CompiledRenderer& renderer : emitter.renderers)
      hasLights = hasLights || renderer.kind == CompiledRenderer::Kind::Light;
  }

  // A queue holds one step's occurrences. Those far beyond the target's capacity could never all be born.
  constexpr std::size_t kSmallQueue = 65536;
  std::vector<std::size_t> rooms(emitters.size());
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    for (const CompiledEvent& event : effect.emitters[i].events) {
      if (!emitters[i].isPlaced || event.target < 0) continue;
      const bool repeats = event.trigger == Trigger::Time || event.trigger == Trigger::Distance;
      const std::size_t parents = emitters[i].capacity + (isShortLived(effect, effect.emitters[i]) ? kSmallQueue : 0);
      rooms[event.target] +=
          repeats ? std::max(2 * parents, std::min(parents * kMaxOccurrences, kSmallQueue)) : parents;
      if (std::cmp_equal(event.target, i)) emitters[i].spawnsIntoItself = true;
    }
    if (placement.grids && isFedByGrids(effect, i)) rooms[i] += kSmallQueue;
  }
  std::uint64_t runs = 0;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    rooms[i] = std::min(rooms[i], std::max(2 * std::size_t{emitters[i].capacity}, kSmallQueue));
    runs += rooms[i] * (emitters[i].spawnsIntoItself ? 2 : 1);
  }
  const std::uint64_t shrink = runs * kRunWords * sizeof(float) / largestStorage + 1;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    EmitterPlan& plan = emitters[i];
    plan.queue = static_cast<std::uint32_t>(queueWords);
    plan.queueRoom = static_cast<std::uint32_t>(rooms[i] / shrink);
    queueWords += std::size_t{plan.queueRoom} * kRunWords * (plan.spawnsIntoItself ? 2 : 1);
  }

  bounds = kTallies + static_cast<std::uint32_t>(emitters.size()) * kTallyWords;
  lights = bounds + rendererCount * kBoundsWords;
  signals = lights + (hasLights ? kMostLights * static_cast<std::uint32_t>(sizeof(Light) / sizeof(float)) : 0);
  counterWords = signals + (effect.raisesSignals ? kMostSignals * kSignalWords : 0);
}

std::size_t EffectPlan::bytesOf(std::size_t emitter, std::size_t particles) const {
  const std::uint64_t chunks = (particles + kChunkLanes - 1) / kChunkLanes;
  const std::uint64_t bytes = chunks * effect.emitters[emitter].streamCount * sizeof(Lanes);
  return static_cast<std::size_t>(std::min<std::uint64_t>(bytes, PTRDIFF_MAX));
}

bool canOccur(const Program& program, std::size_t event) {
  const Statement& count =
      program.statements[program.outputs[outcome::kEvents + event * occurrence::kOutputs + occurrence::kCount]];
  return count.op != Op::Constant || std::bit_cast<float>(count.immediate) != 0;
}

}  // namespace motes::gl
