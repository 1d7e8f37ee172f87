// Shapes that are given by angles or by their ends, and that give a particle axes of their own to `align` with.
#include "compile/particle_builder.h"
#include "modules/builtin.h"
#include "modules/shape_sampling.h"

namespace motes {
namespace {

using namespace declare;

PropertyDecl degrees(std::string_view name, double defaultValue, std::string_view help) {
  return number(name, defaultValue, help).unit("°").slider(-360, 360);
}

PropertyDecl placeCount() {
  return integer("count", 8, "How many places there are.").limits(1, 16777216).slider(1, 64);
}

PropertyDecl placeOrder() {
  return choice("order", {"random", "forward", "backward"}, "Whether places are drawn at random, or taken in turn.");
}

/// From 0 to one less than the block's `count`.
Expr placeIn(ParticleBuilder& builder, const BlockView& block) {
  const auto count = static_cast<float>(block.integer("count"));
  if (block.text("order") == "random") return min(floor(builder.random(block, "place") * count), count - 1);
  const Expr turn = builder.turn(static_cast<std::uint32_t>(block.integer("count")));
  return block.text("order") == "forward" ? turn : count - 1 - turn;
}

BlockDecl polar() {
  return kShapes.block(
      "polar", "A place by its distance and two angles. Give them ranges for a cap, a band or a wedge of a sphere.",
      {number("radius", 1, "From the centre.").unit("m").slider(0, 10),
       degrees("tilt", 45, "From straight up, towards +Z."), degrees("turn", 0, "Then about Y.")},
      [](ParticleBuilder& builder, const BlockView& block) {
        const Basis axes = rotationByDegrees(vec({builder.value(block, "tilt"), builder.value(block, "turn"), 0}));
        return ShapeSample{.position = axes.y * builder.value(block, "radius"), .normal = axes.y, .axes = axes};
      });
}

ShapeSample sampleSpokes(ParticleBuilder& builder, const BlockView& block) {
  const Expr share = placeIn(builder, block) / static_cast<float>(block.integer("count"));
  const Expr angle =
      mix(builder.value(block, "start"), builder.value(block, "end"), share) + builder.value(block, "jitter");
  const std::string& about = block.text("axis");
  const Basis units, axes = rotationByDegrees((about == "x" ? units.x : about == "y" ? units.y : units.z) * angle);
  const Expr outward = about == "x" ? axes.z : about == "y" ? axes.x : axes.y;
  return {.position = outward * builder.value(block, "radius"), .normal = outward, .axes = axes};
}

BlockDecl spokes() {
  return kShapes.block(
      "spokes", "Evenly spaced places round an axis. Its normal points outward, and `align` turns about that axis.",
      {choice("axis", {"y", "z", "x"}, "What it goes round, anticlockwise: from +X about y, +Y about z or +Z about x."),
       number("radius", 1, "From the centre.").unit("m").slider(0, 10), placeCount(), placeOrder(),
       degrees("start", 0, "The angle of the first place."),
       degrees("end", 360, "The angle at which one more place would be."),
       degrees("jitter", 0, "Added to the angle. Give it a range.")},
      sampleSpokes);
}

ShapeSample sampleSegment(ParticleBuilder& builder, const BlockView& block) {
  const Expr from = builder.value(block, "from"), way = builder.value(block, "to") - from;
  const Expr along = directionOr(way, vec({1, 0, 0}));
  const Expr share = placeIn(builder, block) / std::max(static_cast<float>(block.integer("count") - 1), 1.F);
  const Expr up = directionOr(cross(vec({0, 0, 1}), along), vec({0, 1, 0}));
  return {.position = from + way * share + along * builder.value(block, "jitter"),
          .normal = up,
          .axes = Basis{along, up, cross(along, up)}};
}

BlockDecl segment() {
  return kShapes.block("segment",
                       "Evenly spaced places from one point to another, both included. `align` lays X along it.",
                       {vec3("from", {-1, 0, 0}, "The first place.").unit("m"),
                        vec3("to", {1, 0, 0}, "The last place.").unit("m"), placeCount(), placeOrder(),
                        number("jitter", 0, "Moves a place along it. Give it a range.").unit("m").slider(-1, 1)},
                       sampleSegment);
}

}  // namespace

void declarePatterns(Catalog& catalog) {
  for (const auto declaration : {polar, spokes, segment}) catalog.add(declaration());
}

}  // namespace motes
