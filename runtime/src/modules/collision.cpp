// Solids, and the modules that bounce particles off them or kill particles in them.
#include "compile/placed_solid.h"
#include "compile/step.h"
#include "compile/supplies.h"
#include "modules/builtin.h"
#include "modules/placement.h"
#include "motes/module.h"

namespace motes {
namespace {

using namespace declare;

constexpr Category kCollision{Family::Module, "Collision"};
constexpr Category kSolids{Family::Solid, "Solids"};

/// A particle that is born on the surface of a deadly solid, as on the ground, lives however rounding places it.
constexpr float kKillMargin = 1e-4F;

Hit sweepPlane(const Expr& normal, const Expr& height, const Expr& from, const Expr& to, float margin) {
  const Expr start = dot(from, normal) - height, end = dot(to, normal) - height;
  return {min(start, end) < select(start > margin, 0, 0 - margin),
          select(start > 0, clamp(start / (start - end), 0, 1), 0),
          isConstant(height, 0) ? vec({0, 0, 0}) : normal * height, normal};
}

Solid plane(ParticleBuilder& builder, const BlockView& block) {
  const Expr normal = directionOr(builder.value(block, "normal"), vec({0, 1, 0}));
  return {.sweep = [normal](const Expr& from, const Expr& to,
                            float margin) { return sweepPlane(normal, 0, from, to, margin); },
          .contains = [normal](const Expr& point, float margin) { return dot(point, normal) < margin; },
          .nearest = [normal](const Expr&) { return Hit{1, 0, vec({0, 0, 0}), normal}; },
          .measures = normal,
          .growth = [normal](const Expr& point, const Expr& earlier) { return normal * dot(point, earlier - normal); },
          .sweepBall = [normal](const Expr& from, const Expr& to, const Expr& ball,
                                float margin) { return sweepPlane(normal, ball, from, to, margin); }};
}

Hit sweepSphere(const Expr& radius, const Expr& from, const Expr& to, float margin) {
  const Expr path = to - from;
  const Expr closing = -dot(from, path), outside = dot(from, from) - radius * radius;
  // From the nearest miss, which keeps its precision when the path is long and the ball is small.
  const Expr miss = cross(from, path);
  const Expr discriminant = dot(path, path) * (radius * radius) - dot(miss, miss);
  const Expr entry = outside / (closing + sqrt(max(discriminant, 0)));
  const Expr inside = outside < radius * (-2 * margin);
  const Expr fraction = select(inside, 0, clamp(entry, 0, 1));
  const Expr normal = directionOr(from + path * fraction, vec({0, 1, 0}));
  return {inside || (closing > 0 && discriminant >= 0 && entry <= 1), fraction, normal * radius, normal};
}

Solid sphere(ParticleBuilder& builder, const BlockView& block) {
  const Expr radius = builder.value(block, "radius");
  const auto contains = [radius](const Expr& point, float margin) {
    return dot(point, point) < (radius + margin) * (radius + margin);
  };
  return {.sweep = [radius](const Expr& from, const Expr& to,
                            float margin) { return sweepSphere(radius, from, to, margin); },
          .contains = contains,
          .nearest =
              [radius](const Expr& point) {
                const Expr normal = directionOr(point, vec({0, 1, 0}));
                return Hit{1, 0, normal * radius, normal};
              },
          .measures = radius,
          .growth = [radius](const Expr& point,
                             const Expr& earlier) { return normalize(point) * max(radius - earlier, -length(point)); },
          .sweepBall = [radius](const Expr& from, const Expr& to, const Expr& ball,
                                float margin) { return sweepSphere(radius + ball, from, to, margin); },
          .isRound = true,
          .halfSize = radius};
}

Expr largest(const Expr& v) { return max(v[0], max(v[1], v[2])); }

/// 1 on the first axis where the vector is largest, and 0 on the others.
Expr largestAxis(const Expr& v) {
  const Expr most = largest(v);
  const Expr x = equal(v[0], most), y = !x && equal(v[1], most);
  return vec({x, y, 1 - x - y});
}

Hit sweepBox(const Expr& half, const Expr& from, const Expr& to, float margin) {
  const Expr path = to - from;
  const Expr side = select(path > 0, -1, 1);  // Of the face by which each axis is entered.
  const Expr pace = 1 / select(abs(path) < 1e-20F, -1e-20F * side, path);
  const Expr entries = (side * half - from) * pace, exits = (-side * half - from) * pace;
  const Expr entry = largest(entries);
  const Expr crosses = entry >= 0 && entry <= min(-largest(-exits), 1);

  const Expr clearance = abs(from) - half;
  const Expr inside = largest(clearance) < 0;
  const Expr normal = largestAxis(select(inside, clearance, entries)) * select(inside, select(from < 0, -1, 1), side);
  const Expr staysNear = abs(largest(clearance)) <= margin && dot(to - normal * half, normal) >= -margin;
  return {(inside || crosses) && (margin > 0 ? !staysNear : 1), select(inside, 0, clamp(entry, 0, 1)), normal * half,
          normal};
}

Hit nearestOnBox(const Expr& half, const Expr& point) {
  const Expr clearance = abs(point) - half, side = select(point < 0, -1, 1);
  const Expr outward = select(largest(clearance) > 1e-6F, normalize(max(clearance, 0)), largestAxis(clearance));
  return {1, 0, side * half, side * outward};
}

/// Along a line the distance to a box is convex. So Newton's method never steps past the first touch, and it turns
/// back only if there is none. One iteration is exact for a face, and the rest are for edges and corners.
Hit sweepBallAtBox(const Expr& half, const Expr& radius, const Expr& from, const Expr& to, float margin) {
  constexpr int kIterations = 6;
  const Expr path = to - from;
  const auto gapOf = [&](const Hit& plane, const Expr& point) {
    return dot(point - plane.point, plane.normal) - radius;
  };
  Hit nearest = nearestOnBox(half, from);
  const Expr firstGap = gapOf(nearest, from);
  Expr gap = firstGap, fraction = 0;
  for (int i = 0; i < kIterations; ++i) {
    const Expr closing = -dot(path, nearest.normal);
    fraction = select(closing > 0 && gap > 0, min(fraction + gap / closing, 2), fraction);
    nearest = nearestOnBox(half, from + path * fraction);
    gap = gapOf(nearest, from + path * fraction);
  }
  const Expr meets = firstGap < 0 || (fraction <= 1 && dot(path, nearest.normal) < 0);
  const Expr staysNear = abs(firstGap) <= margin && gapOf(nearest, to) >= -margin;
  return {meets && (margin > 0 ? !staysNear : 1), min(fraction, 1), nearest.point + nearest.normal * radius,
          nearest.normal};
}

Solid box(ParticleBuilder& builder, const BlockView& block) {
  const Expr half = builder.value(block, "size") * 0.5F;
  return {.sweep = [half](const Expr& from, const Expr& to, float margin) { return sweepBox(half, from, to, margin); },
          .contains = [half](const Expr& point, float margin) { return largest(abs(point) - half) < margin; },
          .nearest = [half](const Expr& point) { return nearestOnBox(half, point); },
          .measures = half,
          .growth = [half](const Expr& point,
                           const Expr& earlier) { return select(point < 0, -1, 1) * max(half - earlier, -abs(point)); },
          .sweepBall = [half](const Expr& from, const Expr& to, const Expr& ball,
                              float margin) { return sweepBallAtBox(half, ball, from, to, margin); },
          .halfSize = half};
}

Solid gameWorld(ParticleBuilder& builder, const BlockView& /*block*/) {
  builder.emitter().effect.compiled.castsRays = true;
  return {.cast = CastTarget::GameWorld};
}

std::vector<PropertyDecl> withPlacedSolid(const std::vector<PropertyDecl>& own) {
  std::vector<PropertyDecl> properties = {nested("shape", Family::Solid, "plane", "The solid."), centre(),
                                          angles("rotation", "Turns the solid: about X, then Y, then Z.")};
  properties.insert(properties.end(), own.begin(), own.end());
  return properties;
}

void applyCollide(ParticleBuilder& builder, const BlockView& block) {
  if (builder.moment() == ParticleBuilder::Moment::Draw) return;  // Only the drift is wanted then.
  const bool kills = block.flag("kill");
  Expr radius = builder.value(block, "radius");
  if (block.flag("useSize")) radius = radius + 0.5F * abs(presented(builder).get(attributes::kSize));
  const bool meetsWorld = block.nested("shape").declaration().type == "world";
  builder.obstacles.push_back({meetsWorld ? placeGameWorld(builder, radius, static_cast<int>(block.integer("layer")))
                                          : placeSolidOrField(builder, block, kills ? kKillMargin : 0, radius),
                               builder.value(block, "bounce"), builder.value(block, "friction"), kills});
}

BlockDecl collide() {
  return kCollision.block(
      "collide",
      "Bounces particles off a solid, which bats them if it moves. Each is a point or a ball, swept along its path. "
      "One born "
      "inside is moved to the surface.",
      withPlacedSolid({number("bounce", 0.5, "The share of the speed into the surface that is kept.").limits(0, 2),
                       number("friction", 0,
                              "The share of the speed along the surface that each impact takes. It brakes a slide too.")
                           .limits(0, 1),
                       metres("radius", 0, "The particle is a ball this large.").slider(0, 1),
                       flag("useSize", false, "Adds half of the particle's size, as it is drawn, to the radius."),
                       flag("kill", false, "Particles die on contact."),
                       integer("layer", 0, "Goes with each ray to the game's world, which may choose what it hits by this.")
                           .limits(0, 31)}),
      ModuleBehaviour{Phase::Force, applyCollide});
}

void applyKill(ParticleBuilder& builder, const BlockView& block) {
  const PlacedSolid placed = placeSolidOrField(builder, block, kKillMargin);
  if (!placed.solid.contains)
    return builder.error(block.pointerTo("shape"),
                         R"(a kill volume must be a plane, a sphere, a box or a field: use "collide" with "kill")");
  builder.kill(block.text("where") == "outside"
                   ? !placed.solid.contains(builder.position(), kKillMargin)
                   : placed.sweep(builder.stepStart, builder.position(), builder.dt()).happens);
}

BlockDecl kill() {
  return kCollision.block("kill", "Kills particles at the end of the step in which they enter a volume, or leave it.",
                          withPlacedSolid({choice("where", {"inside", "outside"}, "Where they die.")}),
                          ModuleBehaviour{Phase::Constraint, applyKill});
}

}  // namespace

void declareCollision(Catalog& catalog) {
  const auto solid = [&](std::string_view type, std::string_view help, std::vector<PropertyDecl> properties,
                         SolidBehaviour behaviour) {
    catalog.add(kSolids.block(type, help, std::move(properties), std::move(behaviour)));
  };
  solid("plane", "Everything behind an endless plane.",
        {vec3("normal", {0, 1, 0}, "Points out of the solid.").slider(-1, 1)}, plane);
  solid("sphere", "A ball.", {metres("radius", 1, "From the centre to the surface.")}, sphere);
  solid("box", "A box.", {vec3("size", {1, 1, 1}, "Whole side lengths.").unit("m").atLeast(0).slider(0, 10)}, box);
  solid("instance", "The colliders that the game sets for the instance.", {},
        [](ParticleBuilder&, const BlockView&) { return Solid{.cast = CastTarget::InstanceColliders}; });
  solid("cells", "The cells of the effect's grids, but for gases. A 2D grid reaches any distance along z.", {},
        [](ParticleBuilder&, const BlockView&) { return Solid{.cast = CastTarget::Cells}; });
  solid("world", "The game's own world, through its ray-cast hook.", {}, gameWorld);
  catalog.add(collide());
  catalog.add(kill());
}

}  // namespace motes
