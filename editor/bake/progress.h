// How a bake tells what it is doing, and how it ends early.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "motes/result.h"

namespace motes::bake {

struct Progress {
  enum class Phase { Playing, Framing, Drawing, Finishing };

  Phase phase = Phase::Playing;
  int done = 0, total = 0;  ///< Frames, while drawing.

  [[nodiscard]] std::string text() const {
    if (phase == Phase::Drawing) return "Frame " + std::to_string(done + 1) + " of " + std::to_string(total);
    return phase == Phase::Playing ? "Playing the effect" : phase == Phase::Framing ? "Framing" : "Finishing";
  }
  friend bool operator==(const Progress&, const Progress&) = default;
};

/// Called often, on the thread that bakes. Returning false cancels.
using Monitor = std::function<bool(const Progress&)>;

// These two are thrown within a bake, and caught where it began.
struct Cancelled {};
struct Failure : Error {
  Failure(std::string file, std::string cause) : Error{{{.file = std::move(file), .cause = std::move(cause)}}} {}
  explicit Failure(Error reasons) : Error(std::move(reasons)) {}
};

/// Passes progress to the monitor, and turns its request to cancel into an exception.
class Watch {
 public:
  explicit Watch(Monitor monitor) : monitor_(std::move(monitor)) {}

  void report(const Progress& progress) {
    progress_ = progress;
    poll();
  }
  void poll() const {
    if (monitor_ && !monitor_(progress_)) throw Cancelled{};
  }

 private:
  Monitor monitor_;
  Progress progress_;
};

}  // namespace motes::bake
