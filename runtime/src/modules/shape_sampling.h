// What the shapes share: taking positions at random or evenly in order.
#pragma once

#include "compile/particle_builder.h"
#include "modules/builtin.h"

namespace motes {

/// The numbers from 0 to 1 that pick a particle's position on a shape.
class ShapeDraws {
 public:
  ShapeDraws(ParticleBuilder& builder, const BlockView& block);

  [[nodiscard]] bool even() const { return even_; }
  /// In even order, draw 0 climbs in equal strides and the others spread out without a pattern.
  Expr operator()(int draw) const;
  /// Draw 0 for something with two ends, so that in even order it reaches both.
  [[nodiscard]] Expr endToEnd() const;
  /// Draw 0 for a loop, so that in even order it starts at the start.
  [[nodiscard]] Expr round() const;

 private:
  ParticleBuilder& builder_;
  const BlockView& block_;
  bool even_;
  float count_;
  Expr turn_;
};

inline constexpr Category kShapes{Family::Shape, "Shapes"};

/// Declares a shape that has the properties `order` and `count`, which ShapeDraws reads.
BlockDecl orderedShape(std::string_view type, std::string_view help, std::vector<PropertyDecl> properties,
                       ShapeBehaviour behaviour);

/// One table for each of the parts of a list of vectors.
std::vector<Table> tablesOf(std::span<const Coordinates> points);
/// The vector at an index of consecutive tables.
Expr lookUp(ParticleBuilder& builder, std::span<const Table> tables, const Expr& index);

/// The tables that `make` builds. It is called once for each key, however many programs use them.
template <class Make>
std::span<const Table> cachedTables(EffectContext& effect, const std::string& key, Make make) {
  const auto [entry, isNew] = effect.tables.try_emplace(key);
  if (isNew) entry->second = make();
  return entry->second;
}

}  // namespace motes
