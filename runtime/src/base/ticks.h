// Time in whole ticks. Their number in a second divides by every common frame rate, so frames sum exactly.
#pragma once

#include <cmath>
#include <cstdint>

namespace motes {

using Ticks = std::int64_t;

inline constexpr Ticks kTicksPerSecond = 705'600'000;
/// About two centuries. No clock reaches it, and adding two times below it can't overflow.
inline constexpr Ticks kNever = Ticks{1} << 62U;
/// The most seconds that a clock can show.
inline constexpr double kMaxSeconds = 3e9;

inline Ticks toTicks(double seconds) { return std::llround(seconds * kTicksPerSecond); }
inline double toSeconds(Ticks ticks) { return static_cast<double>(ticks) / kTicksPerSecond; }

/// Step n ends at floor(n · ticks a second / rate). Step 0 has no length: it holds the births at time 0.
constexpr Ticks endOfStep(std::int64_t step, int rate) {
  // Until the product could overflow, one division does.
  if (step >= 0 && step < kNever / kTicksPerSecond) return step * kTicksPerSecond / rate;
  return step < 0 ? -1 : step / rate * kTicksPerSecond + step % rate * kTicksPerSecond / rate;
}

/// The last step that ends by that time.
constexpr std::int64_t lastStepBy(Ticks time, int rate) {
  // For the first few days the product can't overflow, and one division does.
  if (time >= 0 && time < kNever >> 14U && rate < 1 << 14) return ((time + 1) * rate - 1) / kTicksPerSecond;
  return time / kTicksPerSecond * rate + ((time % kTicksPerSecond + 1) * rate - 1) / kTicksPerSecond;
}

}  // namespace motes
