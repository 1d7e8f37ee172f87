// Where particles are born: geometric shapes, each sampled uniformly.
#include "modules/builtin.h"
#include "modules/shape_sampling.h"
#include "modules/spline.h"

namespace motes {
namespace {

using namespace declare;

PropertyDecl arc() {
  return number("arc", 360, "How far round it goes, anticlockwise from +X as seen from above.")
      .unit("°")
      .limits(0, 360)
      .slider(0, 360);
}

PropertyDecl volumeOrSurface() { return choice("from", {"volume", "surface"}, "Where particles are born."); }

/// The level unit vector at a position along the block's arc.
Expr outward(ParticleBuilder& builder, const BlockView& block, const ShapeDraws& draws) {
  const Expr degrees = builder.value(block, "arc");
  return directionAt(0, select(degrees < 360, draws.endToEnd(), draws.round()) * degrees / 360);
}

Expr cubeRoot(const Expr& value) { return pow(value, 1 / 3.F); }

ShapeSample ball(ParticleBuilder& builder, const BlockView& block, float lowest) {
  const ShapeDraws draws(builder, block);
  const Expr normal = directionAt(mix(1, lowest, draws(0)), draws(1));
  const Expr reach = block.text("from") == "volume" ? cubeRoot(draws(2)) : 1;
  return {normal * (builder.value(block, "radius") * reach), normal};
}

BlockDecl point() {
  return kShapes.block("point", "One place. Its normal is up.", {},
                       [](ParticleBuilder&, const BlockView&) { return ShapeSample{}; });
}

BlockDecl sphere() {
  return orderedShape("sphere", "A ball or its shell. Its normal points outward.",
                      {metres("radius", 1, "From the centre to the surface."), volumeOrSurface()},
                      [](ParticleBuilder& builder, const BlockView& block) { return ball(builder, block, -1); });
}

BlockDecl hemisphere() {
  return orderedShape("hemisphere", "The upper half of a ball, or its dome. Its normal points outward.",
                      {metres("radius", 1, "From the centre to the dome."), volumeOrSurface()},
                      [](ParticleBuilder& builder, const BlockView& block) { return ball(builder, block, 0); });
}

/// 1 on one axis and 0 on the others, each chosen in proportion to its weight.
Expr chooseAxis(const Expr& weights, const Expr& draw) {
  const Expr total = weights[0] + weights[1] + weights[2];
  const Expr first = draw * total < weights[0], firstOrSecond = draw * total < weights[0] + weights[1];
  return vec({first, firstOrSecond - first, 1 - firstOrSecond});
}

ShapeSample sampleBox(ParticleBuilder& builder, const BlockView& block) {
  const ShapeDraws draws(builder, block);
  const Expr size = builder.value(block, "size");
  const std::string& from = block.text("from");
  if (from == "volume") {
    const Expr position = (vec({draws(0), draws(1), draws(2)}) - 0.5F) * size;
    return {position, directionOr(position, vec({0, 1, 0}))};
  }
  const Expr inside = vec({draws(1), draws(2), draws(3)}) - 0.5F;
  // A box flattened to a line has no area: the tiny width keeps its particles along it.
  const Expr side = size + 1e-12F;
  const Expr pinned = from == "edges"
                          ? 1 - chooseAxis(side, draws(0))
                          : chooseAxis(vec({side[1] * side[2], side[0] * side[2], side[0] * side[1]}), draws(0));
  const Expr wall = select(inside < 0, -0.5F, 0.5F);
  return {select(pinned, wall, inside) * size, normalize(pinned * wall)};
}

BlockDecl box() {
  return orderedShape("box", "A box. Its normal is that of the face or edge, or within it points away from the centre.",
                      {vec3("size", {1, 1, 1}, "Whole side lengths.").unit("m").atLeast(0).slider(0, 10),
                       choice("from", {"volume", "surface", "edges"}, "Where particles are born.")},
                      sampleBox);
}

BlockDecl circle() {
  return orderedShape("circle", "A level disc or its rim. Its normal points outward.",
                      {metres("radius", 1, "From the centre to the rim."),
                       choice("from", {"area", "edge"}, "Where particles are born."), arc()},
                      [](ParticleBuilder& builder, const BlockView& block) {
                        const ShapeDraws draws(builder, block);
                        const Expr normal = outward(builder, block, draws);
                        const Expr reach = block.text("from") == "area" ? sqrt(draws(1)) : 1;
                        return ShapeSample{normal * (builder.value(block, "radius") * reach), normal};
                      });
}

BlockDecl ring() {
  return orderedShape("ring", "A level band between two circles. Its normal points outward.",
                      {metres("radius", 1, "Of the outer edge."), metres("innerRadius", 0.8, "Of the hole."), arc()},
                      [](ParticleBuilder& builder, const BlockView& block) {
                        const ShapeDraws draws(builder, block);
                        const Expr inner = builder.value(block, "innerRadius"), outer = builder.value(block, "radius");
                        const Expr normal = outward(builder, block, draws);
                        return ShapeSample{normal * sqrt(max(mix(inner * inner, outer * outer, draws(1)), 0)), normal};
                      });
}

ShapeSample sampleCone(ParticleBuilder& builder, const BlockView& block) {
  const ShapeDraws draws(builder, block);
  const Expr angle = builder.value(block, "angle") * kRadiansPerDegree, base = builder.value(block, "radius");
  const Expr slope = sin(angle) / cos(angle);
  Expr height = 0;
  if (block.text("from") == "volume") {
    // Volume grows with the cube of the radius, unless the sides are all but parallel.
    const Expr length = builder.value(block, "length"), top = base + slope * length;
    const Expr radius = cubeRoot(mix(base * base * base, top * top * top, draws(2)));
    height = length * clamp(select(top > base * 1.01F, (radius - base) / (top - base), draws(2)), 0, 1);
  }
  const Expr across = outward(builder, block, draws) * sqrt(draws(1));
  return {across * (base + slope * height) + vec({0, height, 0}), normalize(across * slope + vec({0, 1, 0}))};
}

BlockDecl cone() {
  return orderedShape(
      "cone", "A cone that opens upward from its base. Its normal fans out with the sides: use `normalSpeed`.",
      {number("angle", 25, "Between its side and its axis.").unit("°").limits(0, 89).slider(0, 89),
       metres("radius", 0.1, "Of the base."), choice("from", {"base", "volume"}, "Where particles are born."),
       metres("length", 1, "Along its axis.").when("from", {"volume"}), arc()},
      sampleCone);
}

BlockDecl cylinder() {
  return orderedShape("cylinder", "An upright cylinder or its wall. Its normal points away from the axis.",
                      {metres("radius", 1, "From the axis to the wall."), metres("height", 1, "The whole height."),
                       volumeOrSurface(), arc()},
                      [](ParticleBuilder& builder, const BlockView& block) {
                        const ShapeDraws draws(builder, block);
                        const Expr normal = outward(builder, block, draws);
                        const Expr reach = block.text("from") == "volume" ? sqrt(draws(2)) : 1;
                        const Expr height = (draws(1) - 0.5F) * builder.value(block, "height");
                        return ShapeSample{normal * (builder.value(block, "radius") * reach) + vec({0, height, 0}),
                                           normal};
                      });
}

ShapeSample sampleTorus(ParticleBuilder& builder, const BlockView& block) {
  const ShapeDraws draws(builder, block);
  const Expr radius = builder.value(block, "radius");
  const Expr tube = builder.value(block, "tubeRadius") * (block.text("from") == "volume" ? sqrt(draws(2)) : 1);
  const Expr angle = (draws(1) - 0.5F) * kPi;
  // The outer side of the tube is the longer, so it is taken more often than its mirror image.
  const Expr side = select(draws(3) * 2 * radius < radius + tube * cos(angle), 1, -1);
  const Expr spoke = outward(builder, block, draws);
  const Expr normal = spoke * (side * cos(angle)) + vec({0, sin(angle), 0});
  return {spoke * radius + normal * tube, normal};
}

BlockDecl torus() {
  return orderedShape("torus", "A level doughnut or its skin. Its normal points out of the tube.",
                      {metres("radius", 1, "From the centre to the middle of the tube."),
                       metres("tubeRadius", 0.2, "Of the tube."), volumeOrSurface(), arc()},
                      sampleTorus);
}

BlockDecl line() {
  return orderedShape("line", "A straight line along X. Its normal is up.", {metres("length", 1, "From end to end.")},
                      [](ParticleBuilder& builder, const BlockView& block) {
                        return ShapeSample{vec(
                            {(ShapeDraws(builder, block).endToEnd() - 0.5F) * builder.value(block, "length"), 0, 0})};
                      });
}

BlockDecl path() {
  return orderedShape("path", "A smooth path through points, sampled by length. Its normal points along it.",
                      Spline::properties(), [](ParticleBuilder& builder, const BlockView& block) {
                        const ShapeDraws draws(builder, block);
                        const Spline spline(builder, block);
                        const Expr share = spline.closed() ? draws.round() : draws.endToEnd();
                        return ShapeSample{spline.at(share), spline.headingAt(share)};
                      });
}

BlockDecl listOfPoints() {
  return kShapes.block("points", "A list of places, taken in turn. Its normal points away from the centre.",
                       {points("points", {{-0.5, 0, 0}, {0.5, 0, 0}}, "The places.").required()},
                       [](ParticleBuilder& builder, const BlockView& block) {
                         const std::span<const Coordinates> positions = block.points("points");
                         const Expr position = lookUp(builder, tablesOf(positions),
                                                      builder.turn(static_cast<std::uint32_t>(positions.size())));
                         return ShapeSample{position, directionOr(position, vec({0, 1, 0}))};
                       });
}

}  // namespace

void declareShapes(Catalog& catalog) {
  for (const auto declaration :
       {point, sphere, hemisphere, box, circle, ring, cone, cylinder, torus, line, path, listOfPoints}) {
    catalog.add(declaration());
  }
}

}  // namespace motes
