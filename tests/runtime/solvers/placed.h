// Compares an instance that stands somewhere with one at the origin.
#pragma once

#include "support/playing.h"
#include "world/pose.h"

namespace motes::test {

inline constexpr Quat kTilt{0.1825742F, 0.3651484F, 0.5477226F, 0.7302967F};

/// Large, tiny, mirrored, stretched and far away. Particles are read as floats, which hides what lies farther still.
inline constexpr std::array kPoses = {Transform{{3, -2, 1}, kTilt, {40, 40, 40}},
                                      Transform{{}, kTilt, {1e-3F, 1e-3F, 1e-3F}}, Transform{{}, kTilt, {-1, 1, 1}},
                                      Transform{{}, {0, 1, 0, 0}, {3, 1, 0.5F}},
                                      Transform{{2e6F, 0, -1e6F}, kTilt, {1e5F, 1e5F, 1e5F}}};

inline PlayOptions standingAt(const Transform& pose) {
  return {.position = pose.position, .rotation = pose.rotation, .scale = pose.scale};
}

/// A ball of particles with that module, which falls along the effect's own -Y.
inline std::string placeable(const std::string& module, const std::string& space,
                             const std::string& shape = R"({"type": "sphere", "radius": 0.5})") {
  return emitters({burst(150) + R"("space": ")" + space + R"(", "position": [0.2, 1, 0], "shape": )" + shape + R"(,
      "initial": {"lifetime": 9, "speed": 0.5, "spread": 180, "mass": {"min": 1, "max": 2}, "charge": {"min": -1, "max": 1}},
      "modules": [{"type": "gravity", "space": "effect"}, {"type": "drag"}, )" +
                   module + "]"});
}

/// The mean distance between the particles of an emitter of the two, within the effect, is at most `tolerance`.
inline testing::AssertionResult playsAs(Played& away, const Transform& pose, Played& home, double tolerance,
                                        int emitter = 0) {
  const std::vector<Particle> got = away.particles(emitter), want = home.particles(emitter);
  if (got.size() != want.size()) return testing::AssertionFailure() << got.size() << " particles, not " << want.size();
  const Axes toEffect = Pose{.rotation = pose.rotation, .scale = pose.scale}.inverseAxes();
  double apart = 0;
  for (std::size_t i = 0; i < got.size(); ++i)
    apart += distance(toEffect(got[i].position - pose.position), want[i].position) / static_cast<double>(got.size());
  if (apart <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << apart << " m apart, at a scale of " << pose.scale.x;
}

}  // namespace motes::test
