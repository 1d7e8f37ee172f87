// A mesh with one animation, sampled so that a pose is a blend of two frames.
#pragma once

#include "assets/gltf/affine.h"
#include "motes/assets.h"

namespace motes {

/// A vertex is morphed, and then moved by a blend of joints. A node that carries a mesh counts as a joint.
struct AnimatedMesh {
  struct Influence {
    std::vector<float> joints, weights;  ///< For each vertex. Its weights add up to 1.
  };
  struct Vertices {
    std::vector<Vec3> positions, normals;  ///< A normal is zero where the faces are flat.
  };

  Mesh rest;  ///< As it stands before any animation.
  Vertices bound;
  std::vector<Influence> influences;
  /// Offsets. A vertex takes morph `i` at the weight `firstWeights[vertex] + i` of a frame.
  std::vector<Vertices> morphs;
  std::vector<float> firstWeights;

  std::vector<float> times;                  ///< Of the frames, from 0. Two are equal where the pose jumps.
  std::vector<assets::gltf::Affine> joints;  ///< Frame by frame, as are the weights.
  std::vector<float> weights;
};

/// `animation` is an index in MeshGeometry::animations.
Result<AnimatedMesh> loadAnimatedMesh(const std::string& path, const FileReader& files, std::size_t animation);

}  // namespace motes
