// The floating-point mode in which everything is simulated, whatever the host has set.
#pragma once

#include <cstdint>

namespace motes {

/// While it lives, this thread rounds to nearest, traps nothing and flushes denormals to zero. Drag makes
/// denormals, which are far slower.
class FloatMode {
 public:
  FloatMode();
  ~FloatMode();
  FloatMode(const FloatMode&) = delete;
  FloatMode& operator=(const FloatMode&) = delete;

 private:
  std::uint64_t saved_;
};

}  // namespace motes
