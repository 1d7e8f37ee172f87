// When to look at an effect, to frame it and to picture it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace motes::stage {

/// Seconds. They are close together at first, where a short effect does all that it does.
inline constexpr std::array kFramingTimes{0.05, 0.12, 0.2, 0.35, 0.6, 1.0, 1.5, 2.0, 3.0, 4.0};

/// Of moments in rising order, the one at which a still picture would show the most.
class BestMoment {
 public:
  void add(double time, std::size_t particles, bool hasGrids) {
    // A burst has its most particles before they have spread, so a later moment with nearly as many is better.
    // A grid only gets more to show.
    most_ = std::max(most_, particles);
    if ((particles > 0 && particles * 10 >= most_ * 9) || hasGrids) time_ = time;
  }

  [[nodiscard]] double time() const { return time_; }

 private:
  std::size_t most_ = 0;
  double time_ = 0;
};

}  // namespace motes::stage
