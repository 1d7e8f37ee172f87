#include "gl/compute/effect_plan.h"

#include <algorithm>
#include <bit>

#include "gl/compute/layout.h"

namespace motes::gl {
namespace {

using namespace layout;

/// A parameter may be raised this many times over its default before a trail runs out of points.
constexpr float kParameterMargin = 2;
/// Runs of births that any queue outside runs may hold, however small the capacities.
constexpr std::size_t kSmallQueue = 65536;
/// Programs name a keyed table's row by a float.
constexpr std::uint64_t kMostKeyedRows = 1U << 24U;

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

/// The emitter, or the copy of one, that leaves these points of a trail.
std::size_t leaverOf(const CompiledEffect& effect, std::size_t points) {
  const auto leavesThem = [&](const CompiledEmitter& emitter) {
    return std::ranges::count(emitter.events, static_cast<int>(points), &CompiledEvent::target) > 0;
  };
  return static_cast<std::size_t>(std::ranges::find_if(effect.emitters, leavesThem) - effect.emitters.begin());
}

/// How many more particles than its capacity one step can see, because they die within their first step. In a run, the
/// reservation has counted them.
std::size_t shortLivedExcess(const CompiledEffect& effect, const CompiledEmitter& emitter) {
  if (emitter.isInRun) return 0;
  std::pmr::vector<Interval> scratch;
  const float longest = emitter.lifetime.within(effect.defaultParameters(), uniforms::kParameters, scratch).high;
  return longest <= kParameterMargin * effect.stepSeconds ? kSmallQueue : 0;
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
    plan.runWords = kRunPayload + static_cast<std::uint32_t>(payloadOf(emitter).size());
    plan.sizedBy = i;
    if (emitter.role == CompiledEmitter::Role::TrailPoints) {
      plan.sizedBy = leaverOf(effect, i);
      const double needed = emitters[plan.sizedBy].capacity * pointsForEach(effect, effect.emitters[plan.sizedBy], i);
      const std::size_t wholeChunks = largestStorage / bytesOf(i, kChunkLanes);
      const auto fitting = static_cast<double>(wholeChunks * kChunkLanes);
      plan.capacity = static_cast<std::uint32_t>(std::fmin(needed, std::min<double>(fitting, plan.capacity)));
    }
    for (const CompiledRenderer& renderer : emitter.renderers)
      hasLights = hasLights || renderer.kind == CompiledRenderer::Kind::Light;
  }

  // A queue holds one step's occurrences. Those far beyond the target's capacity could never all be born.
  std::vector<std::size_t> rooms(emitters.size());
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    for (const CompiledEvent& event : effect.emitters[i].events) {
      if (!emitters[i].isPlaced || event.target < 0) continue;
      const bool repeats = event.trigger == Trigger::Time || event.trigger == Trigger::Distance;
      const std::size_t parents = emitters[i].capacity + shortLivedExcess(effect, effect.emitters[i]);
      rooms[event.target] +=
          repeats ? std::max(2 * parents, std::min(parents * kMaxOccurrences, kSmallQueue)) : parents;
      if (std::cmp_equal(event.target, i)) emitters[i].spawnsIntoItself = true;
    }
    if (placement.grids && isFedByGrids(effect, i)) rooms[i] += kSmallQueue;
  }
  std::uint64_t words = 0;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const std::size_t least = effect.emitters[i].isInRun ? 0 : kSmallQueue;
    rooms[i] = std::min(rooms[i], std::max(2 * std::size_t{emitters[i].capacity}, least));
    words += std::uint64_t{emitters[i].runWords} * rooms[i] * (emitters[i].spawnsIntoItself ? 2 : 1);
  }
  const std::uint64_t shrink = words * sizeof(float) / largestStorage + 1;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    EmitterPlan& plan = emitters[i];
    plan.queue = static_cast<std::uint32_t>(queueWords);
    plan.queueRoom = static_cast<std::uint32_t>(rooms[i] / shrink);
    queueWords += std::size_t{plan.queueRoom} * plan.runWords * (plan.spawnsIntoItself ? 2 : 1);
  }

  bounds = kTallies + static_cast<std::uint32_t>(emitters.size()) * kTallyWords;
  lights = bounds + rendererCount * kBoundsWords;
  signals = lights + (hasLights ? kMostLights * static_cast<std::uint32_t>(sizeof(Light) / sizeof(float)) : 0);
  counterWords = signals + (effect.raisesSignals ? kMostSignals * kSignalWords : 0);
  planKeyedTables();
}

void EffectPlan::planKeyedTables() {
  keyedTables.resize(effect.tableColumns.size());
  const auto addRows = [&](const Posting& posting, std::size_t emitter, std::uint64_t rows) {
    KeyedTablePlan& table = keyedTables[posting.table];
    table.posters.push_back(emitter);
    table.room = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(table.room + rows, 1, kMostKeyedRows));
  };
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    if (!emitters[i].isPlaced) continue;
    const CompiledEmitter& emitter = effect.emitters[i];
    // Hosts post in the step of their death, and so do the newborn that take their room.
    for (const Posting& posting : emitter.postings)
      addRows(posting, i, 2 * std::uint64_t{emitters[i].capacity} + shortLivedExcess(effect, emitter));
    if (emitter.rollCall) addRows(emitter.rollCall->posting, i, emitters[i].capacity);
  }
  std::uint64_t words = counterWords + keyedTables.size();
  for (std::uint32_t i = 0; i < keyedTables.size(); ++i) {
    KeyedTablePlan& table = keyedTables[i];
    table.count = counterWords + i;
    if (table.posters.empty()) continue;
    table.columns = effect.tableColumns[i];
    table.slots = 2 * std::bit_ceil(table.room);
    // An offset that doesn't fit a word is never used, since no driver gives so large a buffer.
    table.index = static_cast<std::uint32_t>(words);
    words += std::uint64_t{table.slots} * kSlotWords;
    table.rows = static_cast<std::uint32_t>(words);
    words += std::uint64_t{table.room} * (1 + table.columns);
  }
  counterBufferBytes = static_cast<std::size_t>(std::min<std::uint64_t>(words * sizeof(float), PTRDIFF_MAX));
}

std::size_t EffectPlan::bytesOf(std::size_t emitter, std::size_t particles) const {
  const std::uint64_t chunks = (particles + kChunkLanes - 1) / kChunkLanes;
  const std::uint64_t bytes = chunks * effect.emitters[emitter].streamCount * sizeof(Lanes);
  return static_cast<std::size_t>(std::min<std::uint64_t>(bytes, PTRDIFF_MAX));
}

std::span<const std::uint8_t> payloadOf(const CompiledEmitter& emitter) {
  return emitter.payload ? std::span(*emitter.payload) : std::span<const std::uint8_t>();
}

bool canOccur(const Program& program, std::size_t event) {
  const Statement& count =
      program.statements[program.outputs[outcome::kEvents + event * occurrence::kOutputs + occurrence::kCount]];
  return count.op != Op::Constant || std::bit_cast<float>(count.immediate) != 0;
}

}  // namespace motes::gl
