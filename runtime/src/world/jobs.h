// Runs work on the host's job system or, without one, on threads of our own.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>

#include "cpu/float_mode.h"
#include "motes/host.h"

namespace motes {

class Jobs {
 public:
  static constexpr int kMaxThreads = 256;

  /// See WorldOptions.
  Jobs(int threads, JobRunner runner);
  ~Jobs();

  [[nodiscard]] int threads() const { return threads_; }

  /// Calls `task(worker, i)` for each i below `count`, in the simulation's float mode. No two calls at once have
  /// the same `worker`, which is below threads().
  template <class Task>
  void forEach(std::size_t count, Task task) const {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&](int worker) {
      const FloatMode mode;
      for (std::size_t i = next++; i < count; i = next++) task(worker, i);
    };
    const auto workers = static_cast<int>(std::min<std::size_t>(count, threads_));
    // One reference fits inside a std::function, so this allocates nothing.
    if (workers > 1) runner_(workers, [&drain](int worker) { drain(worker); });
    if (workers == 1) drain(0);
  }

 private:
  class ThreadPool;

  int threads_;
  JobRunner runner_;
  std::unique_ptr<ThreadPool> pool_;
};

}  // namespace motes
