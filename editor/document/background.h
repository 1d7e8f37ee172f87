// Work that would otherwise hold the window up.
#pragma once

#include <QObject>
#include <QThreadPool>
#include <atomic>
#include <functional>
#include <memory>

namespace motes::editor {

/// Runs jobs one at a time on another thread, the same one until `wait`. Declare it after whatever its jobs use, so
/// that it ends first.
class Background {
 public:
  class Job {
   public:
    [[nodiscard]] bool isCancelled() const { return *cancelled_; }
    /// Runs `deliver` on the thread that owns the Background, unless the job has been cancelled by then.
    void post(std::function<void()> deliver) const;

   private:
    friend class Background;
    QObject* receiver_ = nullptr;
    std::shared_ptr<std::atomic<bool>> cancelled_;
  };

  Background();
  ~Background();

  /// Cancels the job before it.
  void run(std::function<void(const Job&)> work);
  void cancel();
  /// Blocks until the job has ended and what it posted has been delivered.
  void wait();

 private:
  QObject receiver_;
  std::shared_ptr<std::atomic<bool>> cancelled_;
  QThreadPool pool_;
};

}  // namespace motes::editor
