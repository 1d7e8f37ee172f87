// Solids, and the modules that bounce particles off them or kill particles in them.
#include "modules/builtin.h"
#include "modules/placement.h"
#include "motes/module.h"

namespace motes {
namespace {

using namespace declare;

Solid plane(Stage& stage, const BlockView& block) {
  const Expr normal = directionOr(stage.value(block, "normal"), vec({0, 1, 0}));
  return {.sweep =
              [normal](const Expr& from, const Expr& to) {
                const Expr start = dot(from, normal), end = dot(to, normal);
                return Hit{min(start, end) < 0, select(start > 0, clamp(start / (start - end), 0, 1), 0),
                           vec({0, 0, 0}), normal};
              },
          .contains = [normal](const Expr& point) { return dot(point, normal) < 0; },
          .nearest = [normal](const Expr&) { return Hit{1, 0, vec({0, 0, 0}), normal}; }};
}

Solid sphere(Stage& stage, const BlockView& block) {
  const Expr radius = stage.value(block, "radius");
  return {.sweep =
              [radius](const Expr& from, const Expr& to) {
                const Expr path = to - from;
                const Expr closing = -dot(from, path), outside = dot(from, from) - radius * radius;
                // From the nearest miss, which keeps its precision when the path is long and the ball is small.
                const Expr miss = cross(from, path);
                const Expr discriminant = dot(path, path) * (radius * radius) - dot(miss, miss);
                const Expr entry = outside / (closing + sqrt(max(discriminant, 0)));
                const Expr inside = outside < 0;
                const Expr fraction = select(inside, 0, clamp(entry, 0, 1));
                const Expr normal = directionOr(from + path * fraction, vec({0, 1, 0}));
                return Hit{inside || (closing > 0 && discriminant >= 0 && entry <= 1), fraction, normal * radius,
                           normal};
              },
          .contains = [radius](const Expr& point) { return dot(point, point) < radius * radius; },
          .nearest =
              [radius](const Expr& point) {
                const Expr normal = directionOr(point, vec({0, 1, 0}));
                return Hit{1, 0, normal * radius, normal};
              }};
}

Expr largest(const Expr& v) { return max(v[0], max(v[1], v[2])); }

/// 1 on the first axis where the vector is largest, and 0 on the others.
Expr largestAxis(const Expr& v) {
  const Expr most = largest(v);
  const Expr x = equal(v[0], most), y = !x && equal(v[1], most);
  return vec({x, y, 1 - x - y});
}

Hit sweepBox(const Expr& half, const Expr& from, const Expr& to) {
  const Expr path = to - from;
  const Expr side = select(path > 0, -1, 1);  // Of the face by which each axis is entered.
  const Expr pace = 1 / select(abs(path) < 1e-20F, -1e-20F * side, path);
  const Expr entries = (side * half - from) * pace, exits = (-side * half - from) * pace;
  const Expr entry = largest(entries);
  const Expr crosses = entry >= 0 && entry <= min(-largest(-exits), 1);

  const Expr clearance = abs(from) - half;
  const Expr inside = largest(clearance) < 0;
  const Expr normal = largestAxis(select(inside, clearance, entries)) * select(inside, select(from < 0, -1, 1), side);
  return {inside || crosses, select(inside, 0, clamp(entry, 0, 1)), normal * half, normal};
}

Hit nearestOnBox(const Expr& half, const Expr& point) {
  const Expr clearance = abs(point) - half, side = select(point < 0, -1, 1);
  const Expr outward = select(largest(clearance) > 1e-6F, normalize(max(clearance, 0)), largestAxis(clearance));
  return {1, 0, side * half, side * outward};
}

Solid box(Stage& stage, const BlockView& block) {
  const Expr half = stage.value(block, "size") * 0.5F;
  return {.sweep = [half](const Expr& from, const Expr& to) { return sweepBox(half, from, to); },
          .contains = [half](const Expr& point) { return largest(abs(point) - half) < 0; },
          .nearest = [half](const Expr& point) { return nearestOnBox(half, point); }};
}

Solid gameWorld(Stage& stage, const BlockView& /*block*/) {
  stage.emitter().effect.compiled.castsRays = true;
  return {.cast = CastTarget::GameWorld};
}

/// The block's `shape`, moved to its `position` and `rotation`, in the emitter's space.
Solid placedSolid(Stage& stage, const BlockView& block) {
  const BlockView shape = block.nested("shape");
  Solid solid = std::get<SolidBehaviour>(shape.declaration().behaviour)(stage, shape);
  if (solid.cast) return solid;
  const Expr position = stage.value(block, "position");
  const Basis turn = rotationByDegrees(stage.value(block, "rotation"));
  const auto inward = [&stage, position, turn](const Expr& point) {
    return turn.transposed(stage.pointToEffect(point) - position);
  };
  const auto outward = [&stage, position, turn](const Hit& hit) {
    return Hit{hit.happens, hit.fraction, stage.pointFromEffect(turn(hit.point) + position),
               stage.normalFromEffect(turn(hit.normal))};
  };
  return {.sweep = [sweep = solid.sweep, inward, outward](
                       const Expr& from, const Expr& to) { return outward(sweep(inward(from), inward(to))); },
          .contains = [contains = solid.contains, inward](const Expr& point) { return contains(inward(point)); },
          .nearest = [nearest = solid.nearest, inward,
                      outward](const Expr& point) { return outward(nearest(inward(point))); }};
}

std::vector<PropertyDecl> withPlacedSolid(const std::vector<PropertyDecl>& own) {
  std::vector<PropertyDecl> properties = {
      nested("shape", Family::Solid, "plane", "The solid."), centre(),
      vec3("rotation", {0, 0, 0}, "Turns the solid: about X, then Y, then Z.").unit("°").slider(-180, 180)};
  properties.insert(properties.end(), own.begin(), own.end());
  return properties;
}

BlockDecl collide() {
  return {
      .type = "collide",
      .category = "Collision",
      .help =
          "Bounces particles off a solid. Each is a point, swept along its path. One born inside is moved to the "
          "surface.",
      .properties = withPlacedSolid(
          {number("bounce", 0.5, "The share of the speed into the surface that is kept.").limits(0, 2),
           number("friction", 0,
                  "The share of the speed along the surface that each impact takes. It brakes a slide too.")
               .limits(0, 1),
           flag("kill", false, "Particles die on contact.")}),
      .behaviour = ModuleBehaviour{Phase::Force, [](Stage& stage, const BlockView& block) {
                                     stage.obstacles.push_back({placedSolid(stage, block), stage.value(block, "bounce"),
                                                                stage.value(block, "friction"), block.flag("kill")});
                                   }}};
}

void applyKill(Stage& stage, const BlockView& block) {
  const Solid solid = placedSolid(stage, block);
  if (solid.cast)
    return stage.error(block.pointerTo("shape"),
                       R"(a kill volume must be a plane, a sphere or a box: use "collide" with "kill")");
  const Expr start = stage.stepStart + stage.velocityOfEffect() * stage.dt();
  stage.kill(block.text("where") == "outside" ? !solid.contains(stage.position())
                                              : solid.sweep(start, stage.position()).happens);
}

BlockDecl kill() {
  return {.type = "kill",
          .category = "Collision",
          .help = "Kills particles at the end of the step in which they enter a volume, or leave it.",
          .properties = withPlacedSolid({choice("where", {"inside", "outside"}, "Where they die.")}),
          .behaviour = ModuleBehaviour{Phase::Constraint, applyKill}};
}

}  // namespace

void declareCollision(Catalog& catalog) {
  const auto solid = [&](std::string_view type, std::string_view help, std::vector<PropertyDecl> properties,
                         SolidBehaviour behaviour) {
    catalog.add({.family = Family::Solid,
                 .type = std::string(type),
                 .category = "Solids",
                 .help = std::string(help),
                 .properties = std::move(properties),
                 .behaviour = std::move(behaviour)});
  };
  solid("plane", "Everything behind an endless plane.",
        {vec3("normal", {0, 1, 0}, "Points out of the solid.").slider(-1, 1)}, plane);
  solid("sphere", "A ball.",
        {number("radius", 1, "From the centre to the surface.").unit("m").atLeast(0).slider(0, 10)}, sphere);
  solid("box", "A box.", {vec3("size", {1, 1, 1}, "Whole side lengths.").unit("m").atLeast(0).slider(0, 10)}, box);
  solid("instance", "The colliders that the game sets for the instance.", {},
        [](Stage&, const BlockView&) { return Solid{.cast = CastTarget::InstanceColliders}; });
  solid("cells", "The cells of the effect's grids, but for gases. A 2D grid reaches any distance along z.", {},
        [](Stage&, const BlockView&) { return Solid{.cast = CastTarget::Cells}; });
  solid("world", "The game's own world, through its ray-cast hook.", {}, gameWorld);
  catalog.add(collide());
  catalog.add(kill());
}

}  // namespace motes
