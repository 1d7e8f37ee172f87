// Decoding assets, either at once or wherever the game runs jobs.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <utility>

namespace motes::render {

/// What a job will give. It is empty again once that has been taken.
template <class Value>
class Pending {
 public:
  Pending() = default;
  explicit Pending(std::future<Value> future) : future_(std::move(future)) {}

  explicit operator bool() const { return future_.valid(); }
  [[nodiscard]] bool hasArrived() const {
    return future_.valid() && future_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  /// Throws what the job threw, or a std::future_error if the job was dropped without being run.
  Value take() { return future_.get(); }

 private:
  std::future<Value> future_;
};

class DecodeJobs {
 public:
  using Runner = std::function<void(std::function<void()>)>;

  DecodeJobs() = default;
  /// Waits for the jobs that are running, since they use the game's FileReader. Any that start later do nothing.
  ~DecodeJobs() {
    const std::unique_lock lock(gate_->mutex);
    gate_->isClosed = true;
  }
  DecodeJobs(const DecodeJobs&) = delete;
  DecodeJobs& operator=(const DecodeJobs&) = delete;

  /// With none, `start` does the whole job.
  void setRunner(Runner runner) { runner_ = std::move(runner); }

  template <class Decode, class Value = std::invoke_result_t<Decode>>
  Pending<Value> start(Decode decode) {
    auto task = std::make_shared<std::packaged_task<Value()>>(std::move(decode));
    Pending<Value> pending(task->get_future());
    if (runner_) {
      runner_([task = std::move(task), gate = gate_] {
        const std::shared_lock lock(gate->mutex);
        if (!gate->isClosed) (*task)();
      });
    } else {
      (*task)();
    }
    return pending;
  }

 private:
  struct Gate {
    std::shared_mutex mutex;
    bool isClosed = false;
  };

  Runner runner_;
  std::shared_ptr<Gate> gate_ = std::make_shared<Gate>();
};

}  // namespace motes::render
