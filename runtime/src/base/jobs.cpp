#include "base/jobs.h"

#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace motes {

/// The caller works too, and takes any job that no thread has woken for, so it never waits for a thread to start.
class Jobs::ThreadPool {
 public:
  explicit ThreadPool(int helpers) {
    try {
      while (static_cast<int>(threads_.size()) < helpers) threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {
      return;  // Fewer threads give the same result.
    }
  }

  ~ThreadPool() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    work_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void run(int count, const std::function<void(int)>& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    waiting_ = unfinished_ = count;
    ++round_;
    work_.notify_all();
    runWaiting(lock);
    spinWhile(lock, [&] { return unfinished_ > 0; });
    done_.wait(lock, [&] { return unfinished_ == 0; });
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (!closing_) {
      runWaiting(lock);
      const unsigned served = round_;
      spinWhile(lock, [&] { return round_ == served; });
      work_.wait(lock, [&] { return closing_ || waiting_ > 0; });
    }
  }

  void runWaiting(std::unique_lock<std::mutex>& lock) {
    while (waiting_ > 0) {
      const int index = --waiting_;
      const std::function<void(int)>& job = *job_;
      lock.unlock();
      job(index);
      lock.lock();
      if (--unfinished_ == 0) done_.notify_one();
    }
  }

  /// The next phase of a frame, or the last job's end, is usually nearer than a sleep and a wake are long.
  template <class Condition>
  static void spinWhile(std::unique_lock<std::mutex>& lock, Condition condition) {
    constexpr int kYields = 200;
    lock.unlock();
    for (int i = 0; i < kYields && condition(); ++i) std::this_thread::yield();
    lock.lock();
  }

  std::mutex mutex_;
  std::condition_variable work_, done_;
  const std::function<void(int)>* job_ = nullptr;
  int waiting_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::atomic<unsigned> round_ = 0;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

Jobs::Jobs(int threads, JobRunner runner)
    : threads_(
          std::clamp(threads == 0 ? static_cast<int>(std::thread::hardware_concurrency()) : threads, 1, kMaxThreads)),
      runner_(std::move(runner)) {
  if (runner_ || threads_ == 1) return;
  pool_ = std::make_unique<ThreadPool>(threads_ - 1);
  runner_ = [pool = pool_.get()](int count, const std::function<void(int)>& job) { pool->run(count, job); };
}

Jobs::~Jobs() = default;

}  // namespace motes
