// A smooth path through points, travelled at even speed.
#pragma once

#include "compile/particle_builder.h"

namespace motes {

/// A centripetal Catmull-Rom spline through a block's `points`, joined up if it is `closed`.
class Spline {
 public:
  static std::vector<PropertyDecl> properties();

  Spline(ParticleBuilder& builder, const BlockView& block);

  [[nodiscard]] bool closed() const { return closed_; }
  [[nodiscard]] float length() const { return tables_[3]->front(); }
  /// The position at a share of the length. A closed path goes round again, and an open one stops at its ends.
  [[nodiscard]] Expr at(const Expr& share) const;
  [[nodiscard]] Expr headingAt(const Expr& share) const;

 private:
  struct Stretch {
    Expr from, to, fraction;
  };
  [[nodiscard]] Stretch stretchAt(const Expr& share) const;

  ParticleBuilder& builder_;
  bool closed_;
  std::span<const Table> tables_;  ///< x, y and z at even distances, and the length.
};

}  // namespace motes
