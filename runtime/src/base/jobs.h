// Runs work on the host's job system or, without one, on threads of our own.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <new>

#include "base/float_mode.h"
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
  /// the same `worker`, which is below threads(). If one runs out of memory, that is thrown on the calling thread
  /// once all have ended: never through the host's job system, or from under a job that still runs.
  template <class Task>
  void forEach(std::size_t count, Task task) const {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> outOfMemory = false;
    const auto drain = [&](int worker) {
      const FloatMode mode;
      try {
        for (std::size_t i = next++; i < count; i = next++) task(worker, i);
      } catch (const std::bad_alloc&) {
        outOfMemory = true;
      }
    };
    const auto workers = static_cast<int>(std::min<std::size_t>(count, threads_));
    // One reference fits inside a std::function, so this allocates nothing.
    if (workers > 1) runner_(workers, [&drain](int worker) { drain(worker); });
    if (workers == 1) drain(0);
    if (outOfMemory) throw std::bad_alloc();
  }

 private:
  class ThreadPool;

  int threads_;
  JobRunner runner_;
  std::unique_ptr<ThreadPool> pool_;
};

}  // namespace motes
