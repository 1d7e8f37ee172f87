// Morphing and skinning, as expressions over tables.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

struct AnimatedMesh;

/// An AnimatedMesh's lists, a table for each part.
struct AnimationTables {
  explicit AnimationTables(const AnimatedMesh& mesh);

  struct Influence {
    Table joints, weights;
  };
  struct Vertices {
    std::vector<Table> positions, normals;
  };

  Vertices bound;
  std::vector<Influence> influences;
  std::vector<Vertices> morphs;
  Table firstWeights, times, weights;
  std::array<std::vector<Table>, 4> joints;  ///< Their three axes and their origins.
};

struct PosedVertex {
  Expr position, normal, velocity;
};

/// The mesh at the time that the block's `animationSpeed` and `loop` make of the emitter's clock.
class MeshPose {
 public:
  MeshPose(ParticleBuilder& builder, const BlockView& block, const AnimationTables& tables);

  [[nodiscard]] PosedVertex at(const Expr& vertex) const;

 private:
  /// The position and the normal.
  [[nodiscard]] std::pair<Expr, Expr> inFrame(const Expr& vertex, const Expr& frame) const;

  ParticleBuilder& builder_;
  const AnimationTables& tables_;
  Expr frame_, nextFrame_, share_, framesPerSecond_;
};

/// One table for each part.
std::vector<Table> tablesOf(std::span<const Vec3> vectors);

}  // namespace motes
