// How long the GPU takes over some work, by OpenGL's timer queries.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "motes/gl.h"

namespace motes::stage {

/// It needs a current context in which a gl::Compute is usable.
class GpuTimer {
 public:
  explicit GpuTimer(const gl::GetProcAddress& getProcAddress);
  ~GpuTimer();

  /// Waits for the GPU to finish what `work` gives it.
  double nanosecondsOf(const std::function<void()>& work);
  /// What the driver calls the GPU.
  [[nodiscard]] std::string rendererName() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace motes::stage
