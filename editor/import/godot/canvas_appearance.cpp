// How Godot draws a 2D particle: as a canvas item.
#include "import/godot/appearance.h"

namespace motes::foreign::godot {
namespace {

/// What a canvas item takes from those above it.
struct Canvas {
  Canvas(const Node& node, const ProjectOptions& project) : tint(node.object.color("self_modulate")) {
    const Node* owner = &node;
    while (owner->object.flag("use_parent_material") && owner->parent) owner = owner->parent;
    material = owner->object.resource("material");
    int filter = 0;
    for (const Node* each = &node; each; each = spatialParentOf(*each, true)) {
      tint = product(tint, each->object.color("modulate"));
      if (filter == 0) filter = each->object.whole("texture_filter");
    }
    pixelated = filter == 0 ? project.isPixelated : filter % 2 == 1;
  }

  Rgba tint;
  Object material;
  bool pixelated;
};

}  // namespace

void convertCanvasAppearance(const Particles& particles, Textures& textures, int layer) {
  const EmitterDraft& draft = particles.draft;
  const Canvas canvas(particles.node, particles.project);
  const Object material = readableMaterial(canvas.material, draft), picture = particles.settings.resource("texture");
  const Blending blending(material, true, particles.project.isHdr2d);
  constexpr int kLightOnly = 2;
  if (material.whole("light_mode") == kLightOnly) draft.lose("showing only where it is lit");
  const bool isTrail = particles.settings.flag("trail_enabled");
  const bool isBareMaterial = !particles.settings.section;
  Texture texture = isBareMaterial ? Texture{} : Texture{"builtin:square", 1, 1};
  if (picture) texture = textures.get(picture, draft.name(), {blending.texture, isTrail});

  Block renderer = isTrail ? trailOf(particles) : blockOf("sprite");
  renderer.set(Setting("texture", texture.name));
  renderer.set(Setting("blend", blending.name));
  renderer.set(Setting("pixelated", canvas.pixelated || isPixelated(picture, draft.conversion.files)));
  renderer.set(Setting("layer", layer));
  Vector size =
      (isTrail ? Vector{texture.height, texture.height, 0} : Vector{texture.width, texture.height, 0}) * particles.unit;
  if (!texture.name.starts_with("builtin:")) {
    // Godot 3.0 has the grid on the node.
    const Object& owner = material.flag("particles_animation") ? material : particles.settings;
    const Vector grid = convertFlipbook(particles, owner, renderer);
    size = {size.x / grid.x, size.y / grid.y, 0};
  }

  // Under the 3D rules, the angle turns a particle only about y, and without that it keeps the node's own turn.
  const bool flips = !isTrail && !particles.isPlanar && particles.process.flag("particle_flag_rotate_y");
  const bool aligns = !isTrail && !flips && particles.process.flag("particle_flag_align_y");
  const bool turnsWithNode = particles.isLocal || !(particles.isPlanar || flips || aligns);
  if (particles.isLocal) {
    size = size * particles.stretch;
  } else if (turnsWithNode && particles.stretch.x < 0) {
    size.x = -size.x;
  }
  size.z = std::abs(size.x);
  const double nodeAngle = turnsWithNode ? anglesOf(particles.transform).z : 0;
  if (aligns) {
    alignToVelocity(particles, renderer);
    // Godot's y is down the picture, so its bottom leads.
    if (picture) size = size * Vector{-1, -1, 1};
  } else if (!isTrail && particles.isPlanar) {
    convertSpin(particles, size.x < 0 ? -1 : 1, nodeAngle);
  } else if (!isTrail) {
    draft.setInitial({"rotation", nodeAngle});
    if (flips) draft.addFactor("scale", formula("vec3(cos(radians({})), 1, 1)", {angleOf(particles, 1)}));
  }
  if (!isTrail) setDrawOrder(particles, blending.mode, renderer);
  convertScale(particles, size);

  Rgba tint = canvas.tint;
  // Like a node that isn't emitting, it is waiting for a script or an animation.
  if (tint[3] == 0 && blending.alpha == AlphaUse::Fades) {
    draft.warn("its modulate hides it until something fades it in; it is imported as showing");
    tint[3] = 1;
  }
  const auto [cover, peak] = convertColor(particles, {tint, !particles.project.isHdr2d, blending.alpha});
  if (blending.alpha == AlphaUse::OnlyCovers) renderer.set(Setting("additive", 1 - cover));
  clipAtWhite(particles, peak, renderer);
  draft.desc().renderers.push_back(std::move(renderer));
}

}  // namespace motes::foreign::godot
