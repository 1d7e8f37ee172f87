#include "modules/shape_sampling.h"

#include <algorithm>

namespace motes {

ShapeDraws::ShapeDraws(ParticleBuilder& builder, const BlockView& block)
    : builder_(builder),
      block_(block),
      even_(block.text("order") == "even"),
      count_(static_cast<float>(block.integer("count"))) {
  if (even_) turn_ = builder.turn(static_cast<std::uint32_t>(count_));
}

Expr ShapeDraws::operator()(int draw) const {
  // Irrational strides: no two positions line up, and no gap is much wider than another.
  constexpr std::array<float, 4> kStrides = {0, 0.61803399F, 0.41421356F, 0.73205081F};
  if (!even_) return builder_.random(block_, std::string(1, static_cast<char>('0' + draw)));
  return draw == 0 ? (turn_ + 0.5F) / count_ : fract(turn_ * kStrides[draw] + 0.5F);
}

Expr ShapeDraws::endToEnd() const { return even_ && count_ > 1 ? turn_ / (count_ - 1) : (*this)(0); }

Expr ShapeDraws::round() const { return even_ ? turn_ / count_ : (*this)(0); }

BlockDecl orderedShape(std::string_view type, std::string_view help, std::vector<PropertyDecl> properties,
                       ShapeBehaviour behaviour) {
  properties.push_back(declare::choice("order", {"random", "even"},
                                       "Whether places are drawn at random, or spread evenly and taken in turn."));
  properties.push_back(declare::integer("count", 32, "How many even places there are.")
                           .limits(1, 16777216)
                           .slider(1, 200)
                           .when("order", {"even"}));
  return kShapes.block(type, help, std::move(properties), std::move(behaviour));
}

std::vector<Table> tablesOf(std::span<const Coordinates> points) {
  std::vector<Table> tables;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    auto entries = std::make_shared<std::vector<float>>(points.size());
    std::ranges::transform(points, entries->begin(),
                           [&](const Coordinates& point) { return static_cast<float>(point[axis]); });
    tables.emplace_back(std::move(entries));
  }
  return tables;
}

Expr lookUp(ParticleBuilder& builder, std::span<const Table> tables, const Expr& index) {
  return vectorOf(static_cast<int>(tables.size()), [&](int i) { return builder.graph().lookUp(tables[i], index); });
}

}  // namespace motes
