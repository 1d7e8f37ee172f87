// The colliders and attractors that act on a Godot particle node.
#include <algorithm>
#include <glm/common.hpp>

#include "import/core/text.h"
#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

/// Each costs every particle a sweep.
constexpr int kMostColliders = 8;

/// Another node of a 3D scene, as the effect sees it.
struct Neighbour {
  Neighbour(const Node& node, Vector centre) : transform(transformOf(node, false)) {
    transform[kOrigin] -= centre;
    const Vector stretch{length(transform[0]), length(transform[1]), length(transform[2])};
    const bool isRound = node.object.type.find("Sphere") != std::string::npos;
    size = isRound ? kOnes * (2 * node.object.number("radius", 1) * dot(stretch, kOnes) / 3)
                   : node.object.vector("size", kOnes * 2.0) * stretch;
  }

  /// Godot lets it act only on particle nodes whose visibility_aabb it touches.
  [[nodiscard]] bool touches(const Particles& particles) const {
    std::vector<double> box = particles.settings.numbers("visibility_aabb", 6);
    if (box.empty()) box = {-4, -4, -4, 8, 8, 8};
    const Vector half = Vector{box[3], box[4], box[5]} * 0.5;
    const Vector gap = transformPoint(particles.transform, Vector{box[0], box[1], box[2]} + half) - transform[kOrigin];
    const auto extent = [](const glm::dmat3& axes, Vector sides, Vector along) {
      return std::abs(dot(axes[0], along) * sides.x) + std::abs(dot(axes[1], along) * sides.y) +
             std::abs(dot(axes[2], along) * sides.z);
    };
    return std::ranges::all_of(std::array{kAxisX, kAxisY, kAxisZ}, [&](Vector along) {
      return std::abs(dot(gap, along)) <
             extent(glm::dmat3(particles.transform), half, along) + extent(rotationOf(transform), size * 0.5, along);
    });
  }

  Affine transform;
  Vector size{};
};

/// How far from a solid a particle's centre is stopped.
Term radiusOf(const Particles& particles) {
  Term radius = particles.settings.number("collision_base_size", 0.01) * particles.reach;
  if (!particles.process.flag("collision_use_scale")) return radius;
  const Object resource = particles.process.resource("scale_curve");
  Term overLife = 1;
  if (const auto curves = curvesOf(resource, 1, particles.draft)) {
    const auto& [x, y, z] = *curves;
    overLife = x.value == y.value && x.value == z.value ? x : (x + y + z) / 3;
  }
  return particles.draft.share("collisionRadius", atLeast(particles.startScale * radius * overLife, 0));
}

/// From the nearest point of a solid to a particle: the direction, of any length, and the distance.
struct Gap {
  Term way, width;
};

Gap gapTo(const Neighbour& solid, bool isRound, const EmitterDraft& draft) {
  const Term offset = formula("localPosition") - solid.transform[kOrigin];
  if (isRound) return {offset, formula("length({})", {offset}) - solid.size.x / 2};
  const glm::dmat3 axes = rotationOf(solid.transform);
  const Term shared = draft.share("colliderOffset", offset);
  Term way = shared;
  for (int i = 0; i < 3; ++i) {
    const double half = solid.size[i] / 2;
    way = way - formula("{} * clamp(dot({}, {}), {}, {})", {axes[i], shared, axes[i], -half, half});
  }
  way = draft.share("colliderGap", way);
  return {way, formula("length({})", {way})};
}

/// Godot's contact is a rule that it applies on each step, where Motes has impacts and slides. The rule can be
/// followed only where a formula knows the `gap`.
void addCollider(const Particles& particles, Block solid, const Affine& transform, const Term& radius,
                 const std::optional<Gap>& gap = {}) {
  const EmitterDraft& draft = particles.draft;
  const bool vanishes = particles.collision() == Collision::Vanish;
  const double kept = vanishes ? 0 : particles.process.number("collision_bounce");
  const double lost = vanishes ? 0 : std::clamp(particles.process.number("collision_friction"), 0.0, 1.0);
  Term bounce = kept, friction = lost;
  if (kept > 0 && gap) {
    const double slowest = 2 / std::min(1 + kept, 2.0) * particles.speedUnit();
    bounce = formula("abs(dot(velocity, normalize({}))) < {} ? 0 : {}", {gap->way, slowest, kept});
  } else if (kept > 0 && !particles.is2d) {
    draft.approximate("collision_bounce", "impacts slower than 1 to 2 m/s bounce too");
  }
  if (lost > 0 && gap) {
    constexpr double kTouching = 0.002, kMostLost = 0.99;
    const Term slides =
        draft.share("slides", formula("step({}, {})", {gap->width, draft.share("touch", radius + kTouching)}));
    // The drag that gives the same speed under a steady push as losing that share on each step.
    const double share = std::min(lost, kMostLost);
    draft.addModule("drag", {{"rate", slides * (share / (1 - share) * particles.stepsPerSecond())}});
    friction = (1 - slides) * lost;
  } else if (lost > 0) {
    draft.approximate("collision_friction", "a slide is braked by its weight, and lasts longer");
  }
  draft.desc().modules.push_back(blockOf("collide", {{"shape", std::move(solid)},
                                                     {"position", transform[kOrigin]},
                                                     {"rotation", anglesOf(transform)},
                                                     {"radius", radius},
                                                     {"bounce", bounce},
                                                     {"friction", friction},
                                                     {"kill", vanishes}}));
}

/// A LightOccluder2D's polygon, given depth. None unless it encloses something that a distance field can hold.
std::optional<Block> solidOfOccluder(const Node& node, const Particles& particles, Vector centre) {
  constexpr std::size_t kMostCorners = 256;
  constexpr double kMostCells = 128;
  const Object polygon = node.object.resource("occluder");
  const std::vector<double> numbers = polygon.numbers("polygon");
  if (!polygon.flag("closed", true) || numbers.size() < 6 || numbers.size() > 2 * kMostCorners) return std::nullopt;
  const Affine transform = transformOf(node, true);
  std::vector<Vector> outline;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    outline.push_back(particles.upright(transformPoint(transform, {numbers[i], numbers[i + 1], 0}) - centre) *
                      particles.unit);
  }
  Vector low = outline[0], high = low;
  double area = 0, perimeter = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vector here = outline[i], next = outline[(i + 1) % outline.size()];
    area += cross(here, next).z / 2;
    perimeter += distance(here, next);
    low = min(low, here);
    high = max(high, here);
  }
  if (std::abs(area) < 1e-9) return std::nullopt;
  if (area < 0) std::ranges::reverse(outline);
  // Deep enough that a particle's way out is in the plane, and with a few cells across a thin wall.
  const double thickness = 2 * std::abs(area) / perimeter, longest = std::max(high.x - low.x, high.y - low.y);
  if (longest > kMostCells * thickness) return std::nullopt;
  const double depth = std::min(4 * thickness, longest);
  const std::string mesh = particles.draft.conversion.addAsset(node.name, ".obj", objOfOutline(outline, depth));
  return blockOf("distanceField", {{"name", "occluder" + std::to_string(node.number)},
                                   {"mesh", mesh},
                                   {"cells", std::clamp(std::ceil(4 * longest / thickness), 24.0, kMostCells)}});
}

}  // namespace

void convertSurroundings(const Particles& particles, const Project& project, Vector centre) {
  if (!particles.isGpu) return;
  const EmitterDraft& draft = particles.draft;
  const bool collides = particles.collision() != Collision::Off;
  const Term radius = collides ? radiusOf(particles) : 0;
  int colliders = 0;
  bool needsWorld = false;
  for (const auto& node : project.nodes()) {
    const Object& object = node->object;
    const bool isCollider = collides && object.type.starts_with("GPUParticlesCollision");
    const bool isAttractor = object.type.starts_with("GPUParticlesAttractor") &&
                             particles.process.flag("attractor_interaction_enabled", true);
    if (collides && particles.is2d && object.type == "LightOccluder2D" && object.flag("sdf_collision", true) &&
        object.find("occluder") && !isHidden(*node, true)) {
      if (auto solid = colliders < kMostColliders ? solidOfOccluder(*node, particles, centre) : std::nullopt) {
        ++colliders;
        addCollider(particles, std::move(*solid), Affine(1), radius);
      } else {
        draft.lose("the LightOccluder2D " + inQuotes(node->name));
        needsWorld = true;
      }
    }
    if (particles.is2d || (!isCollider && !isAttractor) || isHidden(*node, false)) continue;
    const Neighbour neighbour(*node, centre);
    // Only the low bits of a mask are layers, and all 32 are beyond what `number` takes.
    const Variant* mask = object.find("cull_mask");
    const auto layers =
        mask && mask->number >= 0 && mask->number < 0x1p32 ? static_cast<std::uint32_t>(mask->number) : ~0U;
    if (!neighbour.touches(particles) ||
        (layers & static_cast<std::uint32_t>(particles.settings.whole("layers", 1))) == 0)
      continue;

    const bool isRound = object.type.ends_with("Sphere3D");
    if (isAttractor && isRound && object.number("directionality") == 0) {
      if (object.number("attenuation", 1) != 1) draft.approximate("an attractor's attenuation", "it is linear");
      draft.addModule("attractor", {{"strength", object.number("strength", 1) * particles.accelerationUnit()},
                                    {"position", neighbour.transform[kOrigin]},
                                    {"falloff", "linear"},
                                    {"radius", neighbour.size.x / 2}});
    } else if (isCollider && (isRound || object.type.ends_with("Box3D")) && colliders++ < kMostColliders) {
      addCollider(
          particles,
          isRound ? blockOf("sphere", {{"radius", neighbour.size.x / 2}}) : blockOf("box", {{"size", neighbour.size}}),
          neighbour.transform, radius, gapTo(neighbour, isRound, draft));
    } else {
      draft.lose("the " + object.type + ' ' + inQuotes(node->name));
      needsWorld = needsWorld || isCollider;
    }
  }
  if (collides && (colliders == 0 || needsWorld)) {
    draft.approximate("collision", "it meets the game's world, through the ray-cast hook");
    addCollider(particles, blockOf("world"), Affine(1), radius);
  }
}

}  // namespace motes::foreign::godot
