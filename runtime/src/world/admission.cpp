#include "world/admission.h"

#include <algorithm>
#include <limits>
#include <tuple>

#include "base/hashing.h"
#include "world/thinning.h"

namespace motes {
namespace {

EmitterState& stateOf(const BirthRun& run) { return run.instance->emitters[run.emitter]; }

std::uint64_t roomFor(const CompiledEmitter& emitter, const EmitterState& state, bool preview) {
  const std::uint64_t alive = std::uint64_t{state.live.size()} + (preview ? state.preview.size() : 0);
  // Particles that die within their first step free their room at once. This bounds a chain of them.
  const std::uint64_t mostInStep = 4 * std::uint64_t{emitter.capacity} + 1024;
  return std::min(emitter.capacity - std::min<std::uint64_t>(alive, emitter.capacity),
                  mostInStep - std::min<std::uint64_t>(state.bornThisStep, mostInStep));
}

bool comesLater(const BirthRun& a, const BirthRun& b) {
  return std::tuple(a.remaining(a.first), b.firstId) < std::tuple(b.remaining(b.first), a.firstId);
}

}  // namespace

double birthShare(const CompiledEmitter& emitter, const Instance& instance, const Detail& detail) {
  if (!emitter.enabled || emitter.quality > detail.quality) return 0;
  if (!emitter.lod || detail.viewers.empty()) return 1;
  float distance = std::numeric_limits<float>::infinity();
  for (const Place& viewer : detail.viewers)
    distance = std::min(distance, length(viewer - instance.path.target.position));
  distance /= instance.path.target.meanScale();
  const Vec2 lod = *emitter.lod;
  return distance <= lod.x ? 1 : distance < lod.y ? (lod.y - distance) / (lod.y - lod.x) : 0;
}

void thin(BirthRun& run, double share) {
  if (share == 1) return;
  const double count = static_cast<double>(run.count());
  run.end = static_cast<std::uint64_t>(count * share + unitOf(mix64(run.firstId)));
  if (run.end > 0) run.spacing *= count / static_cast<double>(run.end);
}

std::span<const BirthRun> Admission::admit(const CompiledEmitter& emitter, std::span<BirthRun> runs,
                                           const Detail& detail, bool preview) {
  if (!emitter.enabled || emitter.quality > detail.quality) return {};
  bool contested = false;
  for (BirthRun& run : runs) {
    if (emitter.lod) thin(run, birthShare(emitter, *run.instance, detail));
    EmitterState& state = stateOf(run);
    state.requested += run.count();
    ++state.requests;
    contested =
        contested || state.requested > roomFor(emitter, state, preview) || (emitter.readsIndex && state.requests > 1);
  }

  admitted_.clear();
  contested_.clear();
  if (contested) {
    for (const BirthRun& run : runs) {
      const EmitterState& state = stateOf(run);
      const bool fits =
          state.requested <= roomFor(emitter, state, preview) && (!emitter.readsIndex || state.requests == 1);
      if (run.count() > 0) (fits ? admitted_ : contested_).push_back(run);
    }
  }
  for (const BirthRun& run : runs) {
    stateOf(run).requested = 0;
    stateOf(run).requests = 0;
  }
  for (BirthRun& run : contested ? std::span(admitted_) : runs) take(run, run.count());
  if (!contested) return runs;

  const auto slot = [](const BirthRun& run) { return run.instance->handle.index; };
  if (!std::ranges::is_sorted(contested_, {}, slot)) std::ranges::sort(contested_, {}, slot);
  for (auto first = contested_.begin(); first != contested_.end();) {
    const auto end =
        std::find_if(first, contested_.end(), [&](const BirthRun& run) { return run.instance != first->instance; });
    takeInOrder({first, end}, roomFor(emitter, stateOf(*first), preview));
    first = end;
  }
  return admitted_;
}

void Admission::take(BirthRun& run, std::uint64_t count) {
  EmitterState& state = stateOf(run);
  run.end = run.first + count;
  run.index = state.counters.scheduled;
  state.counters.scheduled += count;
  state.counters.spawned += count;
  state.bornThisStep += static_cast<std::uint32_t>(count);
}

void Admission::takeInOrder(std::span<BirthRun> runs, std::uint64_t room) {
  Counters& counters = stateOf(runs[0]).counters;
  std::ranges::make_heap(runs, comesLater);
  while (room > 0 && !runs.empty()) {
    std::ranges::pop_heap(runs, comesLater);
    BirthRun& earliest = runs.back();
    const bool interleaves = earliest.spacing > 0 && runs.size() > 1;
    const std::uint64_t count = interleaves ? 1 : std::min(room, earliest.count());
    take(admitted_.emplace_back(earliest), count);
    room -= count;
    earliest.first += count;
    if (earliest.count() == 0) {
      runs = runs.first(runs.size() - 1);
    } else {
      std::ranges::push_heap(runs, comesLater);
    }
  }
  for (const BirthRun& run : runs) {
    counters.scheduled += run.count();
    counters.dropped += run.count();
  }
}

}  // namespace motes
