// A MeshInstance3D as a surface to emit from.
#pragma once

#include "engine/object.h"
#include "motes/world.h"

namespace motes::godot {

/// Godot skins on the GPU, so this does it again for the simulation, in each frame in which the pose has changed.
class MeshSource {
 public:
  void supply(const Object& node, World& world, Handle instance, const std::string& name);

 private:
  struct Influence {
    std::uint32_t bind = 0;
    float weight = 0;
  };

  void read(const Object& mesh);
  void readSurface(const Variant& arrays, const Variant& shapeArrays, bool areShapesRelative);
  /// The node's own transform, and then that of each of its skin's binds, all into the world.
  std::vector<Transform3D> poseOf(const Object& node);
  void deform();

  InstanceId mesh_{}, skeleton_{};
  Variant box_;
  Object restSkin_;  ///< For a skinned mesh that names none.
  Handle instance_{};
  std::vector<Vec3> positions_, normals_, posedPositions_, posedNormals_;
  std::vector<Color> colors_;
  std::vector<std::uint32_t> indices_;
  std::vector<Influence> influences_;
  std::vector<std::size_t> influenceEnds_;       ///< For each vertex.
  std::vector<std::vector<Vec3>> shapeOffsets_;  ///< For each blend shape and vertex.
  std::vector<float> shapeWeights_;
  std::vector<Transform3D> pose_;
  bool isAtRest_ = false;
};

}  // namespace motes::godot
