// How Godot draws a particle: a canvas item in 2D, and meshes with their materials in 3D.
#include <algorithm>

#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

enum class BlendMode { Mix, Add, Subtract, Multiply, Premultiplied };
enum class Billboard { Off, Camera, AboutY, Particle };
enum class Align { Off, Camera, Velocity, Both };

BlendMode blendModeOf(const Object& material) { return static_cast<BlendMode>(material.whole("blend_mode")); }

std::string nameOf(BlendMode mode) {
  switch (mode) {
    case BlendMode::Add: return "additive";
    case BlendMode::Subtract: return "subtract";
    case BlendMode::Multiply: return "multiply";
    default: return "alpha";
  }
}

/// None, and listed as lost, unless it is one of the engine's own.
Object readable(Object material, const EmitterDraft& draft) {
  if (!material || isLost(material, draft)) return {};
  if (material.type == "CanvasItemMaterial" || material.type == "StandardMaterial3D" ||
      material.type == "ORMMaterial3D") {
    return material;
  }
  draft.lose("the " + material.type + " that draws it");
  return {};
}

void setDrawOrder(const Particles& particles, Block& sprite) {
  constexpr int kLifetime = 1, kReverseLifetime = 2;
  const int order = particles.settings.whole("draw_order");
  if (particles.isGpu && order == kReverseLifetime) {
    sprite.set(Setting("order", "oldestOnTop"));
  } else if (particles.is2d ? !particles.isPlanar : order == kLifetime) {
    sprite.set(Setting("order", "newestOnTop"));
  }
}

Block trailOf(const Particles& particles) {
  const double seconds = particles.settings.number("trail_lifetime", 0.3) / particles.pace;
  return blockOf(
      "trail",
      {{"lifetime", seconds}, {"space", particles.isLocal ? "local" : "world"}, {"texture", "builtin:square"}});
}

/// What a canvas item takes from those above it.
struct Canvas {
  explicit Canvas(const Node& node) : tint(node.object.color("self_modulate")) {
    const Node* owner = &node;
    while (owner->object.flag("use_parent_material") && owner->parent) owner = owner->parent;
    material = owner->object.resource("material");
    int filter = 0;
    for (const Node* each = &node; each; each = each->parent) {
      tint = product(tint, each->object.color("modulate"));
      if (filter == 0) filter = each->object.whole("texture_filter");
    }
    pixelated = filter % 2 == 1;
  }

  Rgba tint;
  Object material;
  bool pixelated;
};

void convert2d(const Particles& particles, Textures& textures, int layer) {
  const EmitterDraft& draft = particles.draft;
  const Canvas canvas(particles.node);
  const Object material = readable(canvas.material, draft), picture = particles.settings.resource("texture");
  const bool isTrail = particles.settings.flag("trail_enabled");
  const bool isBareMaterial = !particles.settings.section;
  Texture texture = isBareMaterial ? Texture{} : Texture{"builtin:square", 1, 1};
  if (picture)
    texture = textures.get(picture, draft.name(), {blendModeOf(material) == BlendMode::Premultiplied, isTrail});

  Block renderer = isTrail ? trailOf(particles) : blockOf("sprite");
  renderer.set(Setting("texture", texture.name));
  renderer.set(Setting("blend", nameOf(blendModeOf(material))));
  renderer.set(Setting("pixelated", canvas.pixelated));
  renderer.set(Setting("layer", layer));
  Vector size =
      (isTrail ? Vector{texture.height, texture.height} : Vector{texture.width, texture.height}) * particles.unit;
  if (material.flag("particles_animation") && !texture.name.starts_with("builtin:")) {
    const Vector grid = convertFlipbook(particles, material, renderer);
    size = {size.x / grid.x, size.y / grid.y};
  }
  if (particles.isLocal) size = size * particles.stretch;
  size.z = std::abs(size.x);

  const bool aligns = particles.process.flag("particle_flag_align_y");
  if (!isTrail) setDrawOrder(particles, renderer);
  if (!isTrail && aligns) {
    renderer.set(Setting("facing", "velocity"));
    renderer.set(Setting("stretch", 0.0));
    // Godot's y is down the picture, so its bottom leads.
    if (picture) size = size * Vector{-1, -1, 1};
  }
  convertScale(particles, size);
  Rgba tint = canvas.tint;
  // Like a node that isn't emitting, it is waiting for a script or an animation.
  if (tint[3] == 0) {
    draft.warn("its modulate hides it until something fades it in; it is imported as showing");
    tint[3] = 1;
  }
  convertColor(particles, tint, true);
  if (!isTrail && !aligns) {
    convertSpin(particles, size.x < 0 ? -1 : 1, particles.isLocal ? particles.transform.angles().z : 0);
  }
  draft.desc().renderers.push_back(std::move(renderer));
}

/// One mesh of a 3D node, with the material that draws it.
class Pass {
 public:
  Pass(const Particles& particles, const Object& mesh, Textures& textures) : particles_(particles), mesh_(mesh) {
    const EmitterDraft& draft = particles.draft;
    const Object replacement = particles.settings.resource("material_override");
    const Object given = replacement ? replacement : mesh.resource("material");
    material_ = readable(given, draft);
    // Whatever can't be read gets a look that at least shows the particles' colours.
    isStandIn_ =
        !mesh || (given && !material_) || (!material_ && !mesh.path.empty() && mesh.section->tag == "ext_resource");
    billboard_ = mesh ? static_cast<Billboard>(material_.whole("billboard_mode")) : Billboard::Particle;
    align_ = static_cast<Align>(particles.settings.whole("transform_align"));
    if (mesh.type.ends_with("TrailMesh")) {
      chooseTrail();
    } else {
      model = mesh ? modelOf(mesh, draft) : Model{.facing = kAxisZ};
      if (given && !material_ && model.facing != Vector{}) billboard_ = Billboard::Particle;
      chooseRenderer();
    }
    paint(textures);
  }

  [[nodiscard]] bool usesColor() const { return isStandIn_ || material_.flag("vertex_color_use_as_albedo"); }
  [[nodiscard]] bool usesScale() const {
    return isStandIn_ || billboard_ == Billboard::Off || material_.flag("billboard_keep_scale");
  }
  [[nodiscard]] bool isOpaque() const {
    return !isStandIn_ && material_.whole("transparency") == 0 && blendModeOf(material_) == BlendMode::Mix &&
           !material_.flag("proximity_fade_enabled") && particles_.settings.number("transparency") == 0;
  }

  void spin() const {
    if (renderer.type == "trail" || followsVelocity()) return;
    if (billboard_ == Billboard::Particle) return convertSpin(particles_, -1, 0);
    if (billboard_ != Billboard::Off) return;
    const Object& process = particles_.process;
    if (process.flag("particle_flag_disable_z")) {
      convertSpin(particles_, -1, 0, facesCamera() ? std::nullopt : std::optional(kAxisZ));
    } else if (process.flag("particle_flag_rotate_y") && !facesCamera()) {
      convertSpin(particles_, 1, 0, kAxisY);
    } else if (!facesCamera()) {
      particles_.draft.setInitial({"orientation", particles_.transform.angles()});
    }
  }

  Model model;
  Block renderer;
  Rgba tint = kWhite;

 private:
  [[nodiscard]] bool facesCamera() const {
    return billboard_ != Billboard::Off || align_ == Align::Camera || align_ == Align::Both;
  }
  [[nodiscard]] bool followsVelocity() const {
    return billboard_ == Billboard::Off &&
           (align_ == Align::Velocity || align_ == Align::Both || particles_.process.flag("particle_flag_align_y"));
  }

  void chooseTrail() {
    const bool isTube = mesh_.type == "TubeTrailMesh";
    const double width = isTube ? 2 * mesh_.number("radius", 0.5) : mesh_.number("size", 1);
    if (!particles_.settings.flag("trail_enabled")) {
      const double length = mesh_.number("sections", 5) * mesh_.number("section_length", 0.2);
      model = {isTube ? "builtin:cylinder" : "builtin:quad", {width, length, width}};
      return chooseRenderer();
    }
    if (isTube) particles_.draft.approximate("a TubeTrailMesh", "it is a band that faces the camera");
    model.size = kOnes * width;
    renderer = trailOf(particles_);
    renderer.set(Setting("width", curveOf(mesh_.resource("curve"), particles_.draft).value_or(1)));
  }

  void chooseRenderer() {
    if (particles_.settings.flag("trail_enabled")) particles_.draft.lose("a trail on a mesh that is no trail mesh");
    if (model.facing == Vector{} || (followsVelocity() && !facesCamera())) {
      const char* facing = followsVelocity() ? "velocity" : facesCamera() ? "camera" : "effect";
      renderer = blockOf("mesh", {{"mesh", model.name},
                                  {"facing", facing},
                                  {"doubleSided", material_.whole("cull_mode") != 0 || model.facing != Vector{}}});
      return;
    }
    renderer = blockOf("sprite", {{"texture", isStandIn_ ? "builtin:dot" : "builtin:square"}});
    if (followsVelocity()) {
      renderer.set(Setting("facing", "velocity"));
      renderer.set(Setting("stretch", 0.0));
    } else if (billboard_ == Billboard::AboutY) {
      renderer.set(Setting("facing", "axis"));
    } else if (!facesCamera()) {
      renderer.set(Setting("facing", "plane"));
      renderer.set(Setting("normal", model.facing));
    }
    if (model.size.x != 0 && model.size.y != 0) {
      renderer.set(Setting("pivot", pairOf(-model.centre.x / model.size.x, -model.centre.y / model.size.y)));
    }
    setDrawOrder(particles_, renderer);
  }

  void paint(Textures& textures) {
    constexpr int kScissor = 2, kLinearMipmaps = 3;
    const EmitterDraft& draft = particles_.draft;
    const BlendMode mode = blendModeOf(material_);
    const bool cutsOut = isOpaque() || (material_.whole("transparency") == kScissor && mode == BlendMode::Mix);
    renderer.set(Setting("blend", cutsOut ? "opaque" : nameOf(mode)));
    if (const Object picture = material_.resource("albedo_texture")) {
      const Texture texture =
          textures.get(picture, draft.name(), {mode == BlendMode::Premultiplied, renderer.type == "trail"});
      renderer.set(Setting("texture", texture.name));
      if (billboard_ == Billboard::Particle && !texture.name.starts_with("builtin:"))
        convertFlipbook(particles_, material_, renderer);
      const Vector repeats = material_.vector("uv1_scale", kOnes), shift = material_.vector("uv1_offset");
      renderer.set(Setting("uvScale", pairOf(repeats.x, repeats.y)));
      renderer.set(Setting("uvOffset", pairOf(shift.x, shift.y)));
      renderer.set(Setting("pixelated", material_.whole("texture_filter", kLinearMipmaps) % 2 == 0));
    }
    if (material_.flag("proximity_fade_enabled"))
      renderer.set(Setting("soft", material_.number("proximity_fade_distance", 1)));
    renderer.set(Setting("depthTest", !material_.flag("no_depth_test")));
    renderer.set(Setting("layer", material_.whole("render_priority")));
    tint = material_.color("albedo_color");
    tint[3] = isOpaque() ? 1 : tint[3] * (1 - particles_.settings.number("transparency"));

    const bool isLit = material_.whole("shading_mode", 1) != 0 && !(isStandIn_ && model.isKnown);
    const Rgba glow = material_.color("emission", {0, 0, 0, 1});
    const bool glows = isLit && material_.flag("emission_enabled") && std::max({glow[0], glow[1], glow[2]}) > 0;
    renderer.set(Setting("lighting", isLit && !glows));
    if (renderer.type == "mesh" && isLit) renderer.set(Setting("roughness", material_.number("roughness", 1)));
    if (glows) {
      draft.approximate("a material's emission", "it is unlit, in that colour");
      tint = {glow[0], glow[1], glow[2], tint[3]};
      renderer.set(Setting("intensity", material_.number("emission_energy_multiplier", 1)));
    }
    for (const std::string& key : material_.keys()) {
      const bool isFeature = key.ends_with("_enabled") || key == "metallic" || key == "distance_fade_mode" ||
                             key == "fixed_size" || key == "use_point_size" || key == "grow";
      const bool isConverted = key == "proximity_fade_enabled" || key == "emission_enabled";
      if ((isFeature && !isConverted && material_.flag(key)) || key == "next_pass") draft.lose("a material's " + key);
    }
  }

  const Particles& particles_;
  Object mesh_, material_;
  Billboard billboard_;
  Align align_;
  bool isStandIn_;
};

void convert3d(const Particles& particles, Textures& textures) {
  const EmitterDraft& draft = particles.draft;
  std::vector<Pass> passes;
  const int count = particles.isGpu ? std::min(particles.settings.whole("draw_passes", 1), 4) : 1;
  for (int pass = 1; pass <= count; ++pass) {
    const Object mesh = particles.settings.resource(particles.isGpu ? "draw_pass_" + std::to_string(pass) : "mesh");
    if (mesh) passes.emplace_back(particles, mesh, textures);
  }
  if (passes.empty()) {
    draft.warn("it has no mesh, so it is drawn with a built-in stand-in");
    passes.emplace_back(particles, Object(), textures);
  }

  if (particles.settings.find("material_overlay")) draft.lose("material_overlay");

  // The particle takes the first pass's size and colour, and the others are told from that.
  const Pass& first = passes[0];
  const Vector size = first.model.size;
  if (first.usesScale()) {
    convertScale(particles, particles.isLocal ? size * particles.stretch : size);
  } else {
    draft.setInitial({"size", size.x});
    if (size.x != 0) draft.setInitial({"scale", size * (1 / size.x)});
  }
  const Rgba tint = passes.size() == 1 ? first.tint : kWhite;
  if (first.usesColor()) {
    convertColor(particles, tint, !first.isOpaque());
  } else {
    draft.setInitial({"color", colorOf(tint)});
  }
  first.spin();
  for (Pass& pass : passes) {
    const double ratio = size.x != 0 ? pass.model.size.x / size.x : 1;
    if (ratio != 1) pass.renderer.set(Setting(pass.renderer.type == "trail" ? "width" : "scale", ratio));
    if (passes.size() > 1) pass.renderer.set(Setting("tint", colorOf(pass.tint)));
    if (!pass.model.size.isNear(size * ratio) || pass.usesColor() != first.usesColor() ||
        pass.usesScale() != first.usesScale()) {
      draft.approximate("a later draw pass", "it takes its proportions and its use of colour and scale from the first");
    }
    draft.desc().renderers.push_back(pass.renderer);
  }
}

}  // namespace

void convertLook(const Particles& particles, Textures& textures, int layer) {
  if (particles.is2d) return convert2d(particles, textures, layer);
  convert3d(particles, textures);
}

}  // namespace motes::foreign::godot
