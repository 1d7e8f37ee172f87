// The colliders and attractors that act on a Godot particle node.
#include <algorithm>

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

void addCollider(const Particles& particles, Block solid, const Affine& transform) {
  const Object& process = particles.process;
  const bool vanishes = particles.collision() == Collision::Vanish;
  particles.draft.desc().modules.push_back(blockOf("collide", {{"shape", std::move(solid)},
                                                               {"position", transform[kOrigin]},
                                                               {"rotation", anglesOf(transform)},
                                                               {"bounce", process.number("collision_bounce")},
                                                               {"friction", process.number("collision_friction")},
                                                               {"kill", vanishes}}));
}

/// Godot's contact is a rule that it applies on each step, where Motes has impacts and slides.
void listContactLosses(const Particles& particles) {
  const Object& process = particles.process;
  if (process.flag("collision_use_scale")) particles.draft.lose("collision_use_scale");
  if (particles.collision() != Collision::Bounce) return;
  if (process.number("collision_friction") > 0) {
    particles.draft.approximate("collision_friction", "a slide is braked by its weight, and lasts longer");
  }
  if (!particles.is2d && process.number("collision_bounce") > 0) {
    particles.draft.approximate("collision_bounce", "impacts slower than 1 to 2 m/s bounce too");
  }
}

}  // namespace

void convertSurroundings(const Particles& particles, const Project& project, Vector centre) {
  if (!particles.isGpu) return;
  const EmitterDraft& draft = particles.draft;
  const bool collides = particles.collision() != Collision::Off;
  // A Motes particle is a point, so the solids grow by its radius.
  const double margin = particles.settings.number("collision_base_size", 0.01) * particles.reach;
  int colliders = 0;
  bool needsWorld = false;
  for (const auto& node : project.nodes()) {
    const Object& object = node->object;
    const bool isCollider = collides && object.type.starts_with("GPUParticlesCollision");
    const bool isAttractor = object.type.starts_with("GPUParticlesAttractor") &&
                             particles.process.flag("attractor_interaction_enabled", true);
    if (collides && particles.is2d && object.type == "LightOccluder2D") draft.lose("colliding with a LightOccluder2D");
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
      addCollider(particles,
                  isRound ? blockOf("sphere", {{"radius", neighbour.size.x / 2 + margin}})
                          : blockOf("box", {{"size", neighbour.size + kOnes * (2 * margin)}}),
                  neighbour.transform);
    } else {
      draft.lose("the " + object.type + ' ' + inQuotes(node->name));
      needsWorld = needsWorld || isCollider;
    }
  }
  if (collides) listContactLosses(particles);
  if (collides && (colliders == 0 || needsWorld)) {
    draft.approximate("collision", "it meets the game's world, through the ray-cast hook");
    addCollider(particles, blockOf("world"), {});
  }
}

}  // namespace motes::foreign::godot
