#include "gl/compute/mailbox.h"

#include <algorithm>

namespace motes::gl {
namespace {

using namespace layout;

constexpr std::size_t kMostLetters = 32;
constexpr std::uint64_t kSecond = 1'000'000'000;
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

DeviceReport::Emitter tallyOf(std::span<const std::uint32_t> ledger, std::size_t emitter) {
  const auto tally = ledger.subspan(kTallies + emitter * kTallyWords, kTallyWords);
  const auto wide = [&](std::uint32_t word) { return std::uint64_t{tally[word + 1]} << 32U | tally[word]; };
  return {tally[kAlive], {wide(kScheduled), wide(kSpawned), wide(kDropped), wide(kNonFinite)}};
}

bool Mailbox::addLetter() {
  Storage copy(context_);
  copy.useForReading();
  if (!copy.reserve(plan_.ledgerWords * sizeof(float))) return false;
  letters_.push_back({std::move(copy)});
  return true;
}

void Mailbox::post(const Storage& ledger, const Stamp& stamp, std::span<const std::uint64_t> marks) {
  if (posted_ == letters_.size() && posted_ < kMostLetters) addLetter();
  owedLedger_ = posted_ == letters_.size() ? &ledger : nullptr;
  if (owedLedger_) {
    owedStamp_ = stamp;
    owedMarks_.assign(marks.begin(), marks.end());
    return;
  }
  Letter& letter = letters_[posted_++];
  ledger.copyTo(letter.copy, 0, 0, plan_.ledgerWords * sizeof(float));
  letter.fence = context_.gl.FenceSync(kSyncGpuCommandsComplete, 0);
  letter.stamp = stamp;
  letter.marks.assign(marks.begin(), marks.end());
  constexpr std::uint32_t kNone = 0;
  if (plan_.effect.raisesSignals) ledger.write(kSignalCount * sizeof(float), std::span(&kNone, 1));
}

bool Mailbox::take(bool wait, DeviceReport& report, std::vector<std::uint64_t>& marks) {
  if (posted_ == 0) return false;
  Letter& letter = letters_.front();
  if (wait) ++context_.stats.waits;
  while (context_.gl.ClientWaitSync(letter.fence, kSyncFlushCommandsBit, wait ? kSecond : 0) == kTimeoutExpired) {
    if (!wait) return false;
  }
  const ContextScope scope(context_);
  context_.gl.DeleteSync(letter.fence);
  open(letter, report);
  marks = letter.marks;
  std::ranges::rotate(letters_, letters_.begin() + 1);
  --posted_;
  if (owedLedger_) post(*owedLedger_, owedStamp_, owedMarks_);
  return true;
}

void Mailbox::open(const Letter& letter, DeviceReport& report) {
  words_.assign(plan_.lights, 0);
  letter.copy.read(0, std::span(words_));
  report.stamp = letter.stamp;
  report.emitters.resize(plan_.emitters.size());
  for (std::size_t i = 0; i < report.emitters.size(); ++i) report.emitters[i] = tallyOf(words_, i);
  report.signalsRaised = words_[kSignalCount];
  report.signals.resize(std::min(report.signalsRaised, kMostSignals));
  letter.copy.read(plan_.signals * sizeof(float), std::span(report.signals));
  if (!letter.stamp.hasLooks) return;
  report.looks.resize(plan_.lookCount);
  for (std::size_t i = 0; i < report.looks.size(); ++i) {
    const auto look = std::span(words_).subspan(plan_.looks + i * kLookWords, kLookWords);
    report.looks[i] = {boundsOf(look.subspan(kLookPlaces)), boundsOf(look.subspan(kLookExtents)), look[kLookShown]};
  }
  report.lights.resize(std::min(words_[kLightCount], kMostLights));
  letter.copy.read(plan_.lights * sizeof(float), std::span(report.lights));
  // The GPU finds them in any order.
  std::ranges::sort(report.lights, {}, [](const Light& light) {
    return std::tuple(light.position.x, light.position.y, light.position.z, light.radius);
  });
}

void Mailbox::forget() {
  owedLedger_ = nullptr;
  for (; posted_ > 0; --posted_) context_.gl.DeleteSync(letters_[posted_ - 1].fence);
}

}  // namespace motes::gl
