// One animation of a glTF file, at any time. It throws BadMesh.
#pragma once

#include "assets/gltf/accessor.h"

namespace motes::assets::gltf {

/// What an animation has changed, by node.
struct AnimatedNodes {
  std::map<int, Transform> transforms;
  std::map<int, std::vector<float>> morphWeights;
};

/// A time and, where the pose jumps at that time, which side of the jump.
struct Instant {
  float seconds;
  bool isBeforeJump = false;
};

class Animation {
 public:
  Animation(Document& file, std::size_t index);

  /// From 0 to the last key: each key, and enough between them that a straight blend follows the motion. If they are
  /// more than `most`, it throws.
  [[nodiscard]] std::vector<Instant> frames(std::size_t most) const;
  [[nodiscard]] AnimatedNodes at(Instant instant) const;

 private:
  enum class Path : std::uint8_t { Translation, Rotation, Scale, Weights };
  enum class Interpolation : std::uint8_t { Linear, Step, CubicSpline };
  struct Channel {
    int node;
    Path path;
    Interpolation interpolation;
    std::vector<float> times, values;
    std::size_t width = 0;  ///< Of one value. A spline's key has three: a tangent on either side of its own.

    [[nodiscard]] std::vector<float> at(Instant instant) const;
  };

  void addChannel(const Json& channel, const Json::Array& samplers);

  Document& file_;
  std::string name_;
  std::vector<Channel> channels_;
};

}  // namespace motes::assets::gltf
