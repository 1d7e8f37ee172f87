// Counts the plain allocations of the test program, and fails them when asked to.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace motes::test {

struct Failures {
  /// Counts an allocation, and says whether it is one that fails.
  bool takeTurn() {
    const std::size_t turn = count++;
    return turn >= first && turn < end;
  }

  std::atomic<std::size_t> count = 0;
  std::size_t first = SIZE_MAX, end = SIZE_MAX;
};

extern Failures heapFailures;

}  // namespace motes::test
