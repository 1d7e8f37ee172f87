// One effect on both back ends, side by side.
#pragma once

#include "gl/canvas.h"
#include "motes/gl_compute.h"
#include "support/playing.h"

namespace motes::test {

class Gpu : public Canvas {
 protected:
  /// One serves every test, for its cache of shaders.
  static gl::Compute& compute();
  static Played onGpu(const Effect& effect, const PlayOptions& options = {}, WorldOptions world = {});

  struct Both {
    explicit Both(const Effect& effect, const PlayOptions& options = {}, const WorldOptions& world = {});
    explicit Both(const std::string& keys, const PlayOptions& options = {}) : Both(effectOf(keys), options) {}

    template <class Action>
    Both& each(Action action) {
      action(cpu);
      action(gpu);
      return *this;
    }
    Both& run(double seconds, double fps = 60, std::optional<Vec3> velocity = {}) {
      return each([&](Played& played) { played.run(seconds, fps, velocity); });
    }
    /// Every emitter is on the GPU, has had births, and has the CPU's ids and counters. All but `strays` of its
    /// particles are within a millimetre of the CPU's, with its size and colour.
    testing::AssertionResult agree(double strays = 0);

    Played cpu, gpu;
  };

  /// Once its late bounds and lights have arrived.
  Shot shootSettled(Played& played);
};

}  // namespace motes::test
