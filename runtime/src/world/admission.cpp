#include "world/admission.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/hashing.h"
#include "world/raise_events.h"

namespace motes {
namespace {

EmitterState& stateOf(const BirthRun& run) { return run.instance->emitters[run.emitter]; }

std::uint64_t leftOf(std::uint64_t most, std::uint64_t taken) { return most - std::min(taken, most); }

/// For births that may outlive the step.
std::uint64_t roomFor(const CompiledEmitter& emitter, const EmitterState& state, bool preview) {
  const std::uint64_t alive = std::uint64_t{state.live.size()} + (preview ? state.preview.size() : 0);
  // Particles that die within their first step free their room at once. The second term bounds a chain of them.
  return std::min(leftOf(emitter.capacity, alive),
                  leftOf(std::uint64_t{emitter.capacity} + emitter.mostShortLived, state.bornThisStep));
}

std::uint64_t roomForShortLived(const CompiledEmitter& emitter, const EmitterState& state) {
  return emitter.capacity > 0 ? leftOf(emitter.mostShortLived, state.bornThisStep) : 0;
}

bool comesLater(const BirthRun& a, const BirthRun& b) {
  return std::tuple(a.remaining(a.first), b.firstId) < std::tuple(b.remaining(b.first), a.firstId);
}

void take(BirthRun& run, std::uint64_t count) {
  EmitterState& state = stateOf(run);
  run.end = run.first + count;
  run.index = state.counters.scheduled;
  state.counters.scheduled += count;
  state.counters.spawned += count;
  state.bornThisStep += static_cast<std::uint32_t>(count);
}

}  // namespace

double birthShare(const CompiledEmitter& emitter, const Instance& instance, const Detail& detail) {
  if (!emitter.enabled || emitter.quality > detail.quality) return 0;
  return emitter.lod
             ? lodShare(*emitter.lod, detail.viewers, instance.path.target.position, instance.path.target.meanScale())
             : 1;
}

void thin(BirthRun& run, double share) {
  if (share == 1) return;
  const double count = static_cast<double>(run.count());
  run.end = static_cast<std::uint64_t>(count * share + unitOf(mix64(run.firstId)));
  if (run.end > 0) run.spacing *= count / static_cast<double>(run.end);
}

float longestLife(const CompiledEmitter& emitter, const Instance& instance, std::pmr::vector<Interval>& scratch) {
  float longest = Interval::kInfinity;
  if (emitter.lifespan.mayOutliveLifetime()) return longest;
  fitsInMemory([&] { longest = emitter.lifetime.within(instance.parameters(), uniforms::kParameters, scratch).high; });
  return longest;
}

std::uint64_t countShortLived(const BirthRun& run, float longestLife) {
  // Rounded as the spawn program gets it.
  const auto dies = [&](std::uint64_t k) { return static_cast<float>(run.remaining(k)) >= longestLife; };
  if (run.count() == 0 || !dies(run.first)) return 0;
  const auto births = std::views::iota(run.first, run.end);
  return static_cast<std::uint64_t>(std::ranges::partition_point(births, dies) - births.begin());
}

Admission::Admission(std::pmr::memory_resource* memory) : scratch_(memory), tallies_(memory) {
  admitted_.reserve(kBatchLanes);
}

void Admission::admit(const CompiledEmitter& emitter, std::span<BirthRun> runs, std::span<EventSeries> series,
                      std::span<const std::uint32_t> payloads, const Detail& detail, bool preview, const Spawn& spawn) {
  if (!emitter.enabled || emitter.quality > detail.quality) return;
  const auto isContested = [&](const EmitterState& state) {
    return state.requested > std::min(roomFor(emitter, state, preview), roomForShortLived(emitter, state)) ||
           (emitter.readsIndex && state.requests > 1) || emitter.countsByRun;
  };
  bool anyContested = false;
  for (BirthRun& run : runs) {
    if (emitter.lod) thin(run, birthShare(emitter, *run.instance, detail));
    EmitterState& state = stateOf(run);
    // A series is as good as more than any room, since only takeInOrder goes through one.
    state.requested += run.series < 0 ? run.count() : kMaxCapacity;
    ++state.requests;
    anyContested = anyContested || isContested(state);
  }

  const auto isClear = [&](const BirthRun& run) { return !isContested(stateOf(run)); };
  const std::span<BirthRun> contested(anyContested ? std::ranges::partition(runs, isClear).begin() : runs.end(),
                                      runs.end());
  const std::span<BirthRun> clear = runs.first(runs.size() - contested.size());
  for (const BirthRun& run : runs) {
    stateOf(run).requested = 0;
    stateOf(run).requests = 0;
  }
  for (BirthRun& run : clear) take(run, run.count());
  spawn(clear);
  if (!anyContested) return;

  const auto slot = [](const BirthRun& run) { return run.instance->handle.index; };
  if (!std::ranges::is_sorted(contested, {}, slot)) std::ranges::sort(contested, {}, slot);
  const Request request{emitter, series, payloads, detail, preview, spawn};
  for (auto first = contested.begin(); first != contested.end();) {
    const auto end =
        std::find_if(first, contested.end(), [&](const BirthRun& run) { return run.instance != first->instance; });
    emitter.countsByRun ? takeByRun(request, {first, end}) : takeInOrder(request, {first, end});
    first = end;
  }
  spawn(admitted_);
  admitted_.clear();
}

bool Admission::continueSeries(const Request& request, BirthRun& run) {
  const std::int32_t series = run.series;
  const std::optional<BirthRun> next = series < 0 ? std::nullopt : takeNextChildren(request.series[series]);
  if (!next) return false;
  run = *next;
  run.series = series;
  if (request.emitter.lod) thin(run, birthShare(request.emitter, *run.instance, request.detail));
  return true;
}

// Nothing is kept for a run from step to step, so its particles are counted each time that it gives birth.
void Admission::takeByRun(const Request& request, std::span<BirthRun> runs) {
  const CountsByRun& counts = *request.emitter.countsByRun;
  const auto idOf = [&](const BirthRun& run) {
    return run.payload < 0 ? 0
                           : std::uint64_t{request.payloads[run.payload + 1]} << 32U | request.payloads[run.payload];
  };
  std::ranges::sort(runs, {}, idOf);
  tallies_.clear();
  if (!fitsInMemory([&] { reserveAmply(tallies_, runs.size()); })) {
    RunTally full{.alive = counts.capacity};
    return takeInOrder(request, runs, &full);
  }
  for (const BirthRun& run : runs) {
    if (tallies_.empty() || tallies_.back().id != idOf(run)) tallies_.push_back({idOf(run)});
  }
  const auto count = [&](const ParticleStore& store) {
    for (std::uint32_t particle = 0; particle < store.size(); ++particle) {
      const auto word = [&](int part) {
        return std::uint64_t{std::bit_cast<std::uint32_t>(store.at(particle, counts.id[part]))};
      };
      const std::uint64_t id = word(1) << 32U | word(0);
      const auto tally = std::ranges::lower_bound(tallies_, id, {}, &RunTally::id);
      if (tally == tallies_.end() || tally->id != id) continue;
      ++tally->alive;
      if (!counts.index) continue;
      const double index = double{store.at(particle, (*counts.index)[0])} + store.at(particle, (*counts.index)[1]);
      tally->nextIndex = std::max(tally->nextIndex, static_cast<std::uint64_t>(std::clamp(index + 1, 0.0, 1e18)));
    }
  };
  count(stateOf(runs[0]).live);
  if (request.preview) count(stateOf(runs[0]).preview);
  for (RunTally& tally : tallies_) {
    const auto own = static_cast<std::size_t>(std::ranges::upper_bound(runs, tally.id, {}, idOf) - runs.begin());
    takeInOrder(request, runs.first(own), &tally);
    runs = runs.subspan(own);
  }
}

void Admission::takeInOrder(const Request& request, std::span<BirthRun> runs, RunTally* tally) {
  EmitterState& state = stateOf(runs[0]);
  const float longest = longestLife(request.emitter, *runs[0].instance, scratch_);
  std::uint64_t room = roomFor(request.emitter, state, request.preview);
  if (tally) room = std::min(room, leftOf(request.emitter.countsByRun->capacity, tally->alive));
  std::uint64_t shortLivedRoom = roomForShortLived(request.emitter, state);
  const bool mayAdmit = room > 0 || longest <= runs[0].instance->effect->stepSeconds;
  if (mayAdmit) std::ranges::make_heap(runs, comesLater);
  while (mayAdmit && !runs.empty()) {
    std::ranges::pop_heap(runs, comesLater);
    BirthRun& earliest = runs.back();
    if (earliest.count() > 0) {
      const std::uint64_t shortLived = countShortLived(earliest, longest);
      std::uint64_t& left = shortLived > 0 ? shortLivedRoom : room;
      if (left == 0) break;
      const bool interleaves = earliest.spacing > 0 && runs.size() > 1;
      const std::uint64_t count = interleaves ? 1 : std::min(left, shortLived > 0 ? shortLived : earliest.count());
      if (admitted_.size() == kBatchLanes) {
        request.spawn(admitted_);
        admitted_.clear();
      }
      take(admitted_.emplace_back(earliest), count);
      if (tally) admitted_.back().index = std::exchange(tally->nextIndex, tally->nextIndex + count);
      left -= count;
      earliest.first += count;
    }
    if (earliest.count() > 0 || continueSeries(request, earliest)) {
      std::ranges::push_heap(runs, comesLater);
    } else {
      runs = runs.first(runs.size() - 1);
    }
  }
  for (const BirthRun& run : runs) {
    const std::uint64_t dropped = run.count() + (run.series < 0 ? 0 : childrenLeftIn(request.series[run.series]));
    state.counters.scheduled += dropped;
    state.counters.dropped += dropped;
  }
}

}  // namespace motes
