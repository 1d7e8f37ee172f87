// How curves, formulas and parameters move a solid within the effect, through one step.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// All in the effect's space. `seconds` count back from the end of the step.
class SolidPath {
 public:
  struct Pose {
    Expr position, measures;
    Basis turn;
  };

  /// Of the block's `shape`, `position` and `rotation`.
  SolidPath(const ParticleBuilder& builder, const BlockView& block);

  // As the step leaves it.
  [[nodiscard]] const Solid& shape() const { return shape_; }
  [[nodiscard]] const Expr& position() const { return position_; }
  [[nodiscard]] const Basis& turn() const { return turn_; }

  [[nodiscard]] bool canMove() const { return canMove_; }
  /// Whether it can move while the parameters stay as they are.
  [[nodiscard]] bool isAnimated() const { return isAnimated_; }
  [[nodiscard]] Expr centreBefore(const Expr& seconds) const;
  /// Of a point that keeps its position beside the solid's surface.
  [[nodiscard]] Expr velocityAt(const Expr& point, const Expr& seconds) const;

 private:
  Solid shape_;
  Expr position_;
  Basis turn_;
  Pose start_, end_;
  Expr seconds_;
  bool canMove_ = false, isAnimated_ = false;
};

/// The time over which a solid's motion is measured: the builder's span, unless that is too short to tell.
Expr sweptSeconds(const ParticleBuilder& builder);

}  // namespace motes
