// For benchmarks that compare several pieces of work within one run.
#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace motes::bench {

double secondsOf(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double medianOf(std::vector<double> all) {
  std::ranges::sort(all);
  return all[all.size() / 2];
}

}  // namespace motes::bench
