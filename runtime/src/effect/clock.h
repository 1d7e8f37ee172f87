// An emitter's clock and a birth's index, each as the two floats that programs read (see program/growth.h).
// shaders/compute/spawn.comp splits them in the same way.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/ticks.h"

namespace motes {

struct SplitNumber {
  float coarse = 0, fine = 0;
};

/// Until then, a clock has no coarse part.
inline constexpr Ticks kLongestFineClock = 17 * kTicksPerSecond;

/// In seconds. The fine part keeps a second in hand, so that it stays positive when a step is counted back.
inline SplitNumber splitClock(Ticks clock) {
  if (clock < kLongestFineClock) return {0, static_cast<float>(toSeconds(clock))};
  const std::int64_t seconds = clock / kTicksPerSecond - 1;
  // A float holds multiples of 16 s for eight years.
  const std::int64_t coarse = seconds - seconds % (seconds < 0x10000000 ? 16 : 256);
  return {static_cast<float>(coarse), static_cast<float>(toSeconds(clock - coarse * kTicksPerSecond))};
}

/// The fine part is the low 12 bits, or all that a float's 24 leave over.
inline SplitNumber splitIndex(std::uint64_t index) {
  const int fineBits = std::max(12, 40 - std::countl_zero(index));
  const std::uint64_t fine = index & ((std::uint64_t{1} << fineBits) - 1);
  return {static_cast<float>(index - fine), static_cast<float>(static_cast<std::int64_t>(fine))};
}

}  // namespace motes
