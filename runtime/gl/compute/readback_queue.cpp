#include "gl/compute/readback_queue.h"

#include <algorithm>

namespace motes::gl {
namespace {

using namespace layout;

constexpr std::size_t kMostStagingBuffers = 32;
static_assert(sizeof(DeviceReport::Signal) == kSignalWords * sizeof(float));

/// See `ordered` in kernel.glsl.
float fromOrdered(std::uint32_t word) { return std::bit_cast<float>(word >= 0x80000000U ? word & 0x7fffffffU : ~word); }

Bounds boundsOf(std::span<const std::uint32_t> words) {
  const auto corner = [&](std::size_t first) {
    return Vec3{fromOrdered(words[first]), fromOrdered(words[first + 1]), fromOrdered(words[first + 2])};
  };
  return {corner(0) * -1, corner(3)};
}

}  // namespace

DeviceReport::Emitter tallyOf(std::span<const std::uint32_t> counterBuffer, std::size_t emitter) {
  const auto tally = counterBuffer.subspan(kTallies + emitter * kTallyWords, kTallyWords);
  const auto wide = [&](std::uint32_t word) { return std::uint64_t{tally[word + 1]} << 32U | tally[word]; };
  return {tally[kAlive], {wide(kScheduled), wide(kSpawned), wide(kDropped), wide(kNonFinite)}};
}

bool ReadbackQueue::addStagingBuffer() {
  Storage copy(context_);
  copy.useForReading();
  if (!copy.reserve(plan_.counterWords * sizeof(float))) return false;
  stagingBuffers_.push_back({std::move(copy)});
  return true;
}

void ReadbackQueue::post(const Storage& counterBuffer, const Stamp& stamp, std::span<const std::uint64_t> marks) {
  if (posted_ == stagingBuffers_.size() && posted_ < kMostStagingBuffers) addStagingBuffer();
  owedCounters_ = posted_ == stagingBuffers_.size() ? &counterBuffer : nullptr;
  if (owedCounters_) {
    owedStamp_ = stamp;
    owedMarks_.assign(marks.begin(), marks.end());
    return;
  }
  StagingBuffer& staging = stagingBuffers_[posted_++];
  counterBuffer.copyTo(staging.copy, 0, 0, plan_.counterWords * sizeof(float));
  staging.fence = context_.gl.FenceSync(kSyncGpuCommandsComplete, 0);
  staging.stamp = stamp;
  staging.marks.assign(marks.begin(), marks.end());
  if (plan_.effect.raisesSignals) counterBuffer.clearWord(kSignalCount);
}

bool ReadbackQueue::take(bool wait, DeviceReport& report, std::vector<std::uint64_t>& marks) {
  if (posted_ == 0 || !context_.hasPassed(stagingBuffers_.front().fence, wait)) return false;
  StagingBuffer& staging = stagingBuffers_.front();
  const ContextScope scope(&context_);
  context_.gl.DeleteSync(staging.fence);
  open(staging, report);
  marks = staging.marks;
  std::ranges::rotate(stagingBuffers_, stagingBuffers_.begin() + 1);
  --posted_;
  if (owedCounters_) post(*owedCounters_, owedStamp_, owedMarks_);
  return true;
}

void ReadbackQueue::open(const StagingBuffer& staging, DeviceReport& report) {
  words_.assign(plan_.lights, 0);
  staging.copy.read(0, std::span(words_));
  report.stamp = staging.stamp;
  report.emitters.resize(plan_.emitters.size());
  for (std::size_t i = 0; i < report.emitters.size(); ++i) report.emitters[i] = tallyOf(words_, i);
  report.signalsRaised = words_[kSignalCount];
  report.signals.resize(std::min(report.signalsRaised, kMostSignals));
  staging.copy.read(plan_.signals * sizeof(float), std::span(report.signals));
  if (!staging.stamp.hasBounds) return;
  report.bounds.resize(plan_.rendererCount);
  for (std::size_t i = 0; i < report.bounds.size(); ++i) {
    const auto bounds = std::span(words_).subspan(plan_.bounds + i * kBoundsWords, kBoundsWords);
    report.bounds[i] = {boundsOf(bounds.subspan(kBoundsPositions)), boundsOf(bounds.subspan(kBoundsExtents)),
                        bounds[kBoundsShown]};
  }
  report.lights.resize(std::min(words_[kLightCount], kMostLights));
  staging.copy.read(plan_.lights * sizeof(float), std::span(report.lights));
  // The GPU finds them in any order.
  std::ranges::sort(report.lights, {}, [](const Light& light) {
    return std::tuple(light.position.x, light.position.y, light.position.z, light.radius);
  });
}

void ReadbackQueue::forget() {
  owedCounters_ = nullptr;
  for (; posted_ > 0; --posted_) context_.gl.release(stagingBuffers_[posted_ - 1].fence);
}

}  // namespace motes::gl
