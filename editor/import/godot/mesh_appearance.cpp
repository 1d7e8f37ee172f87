// How Godot draws a 3D particle: as meshes, each with its material.
#include <algorithm>

#include "import/godot/appearance.h"

namespace motes::foreign::godot {
namespace {

enum class Billboard { Off, Camera, AboutY, Particle };
enum class Align { Off, Camera, Velocity, Both };
enum class Transparency { Off, Alpha, Scissor, Hash };
enum class Cull { Back, Front, Off };

/// One mesh of a 3D node, with the material that draws it.
class Pass {
 public:
  Pass(const Particles& particles, const Object& mesh, Textures& textures) : particles_(particles), mesh_(mesh) {
    const EmitterDraft& draft = particles.draft;
    const Object replacement = particles.settings.resource("material_override");
    const Object given = replacement ? replacement : mesh.resource("material");
    material_ = readableMaterial(given, draft);
    // Whatever can't be read gets a stand-in that at least shows the particles' colours.
    isStandIn_ = !mesh || (given && !material_) || (!material_ && mesh.isUnreadFile());
    billboard_ = mesh ? static_cast<Billboard>(material_.whole("billboard_mode")) : Billboard::Particle;
    align_ = static_cast<Align>(particles.settings.whole("transform_align"));
    if (mesh.type.ends_with("TrailMesh")) {
      chooseTrail();
    } else {
      model = mesh ? modelOf(mesh, material_.find("albedo_texture") != nullptr, draft) : Model{.facing = kAxisZ};
      if (given && !material_ && model.facing == kAxisZ) billboard_ = Billboard::Particle;
      chooseRenderer();
    }
    paint(textures);
  }

  [[nodiscard]] bool usesColor() const { return isStandIn_ || material_.flag("vertex_color_use_as_albedo"); }
  [[nodiscard]] bool usesScale() const {
    return isStandIn_ || billboard_ == Billboard::Off || material_.flag("billboard_keep_scale");
  }
  [[nodiscard]] bool isSrgb() const {
    return particles_.project.isCompatibility || material_.flag("vertex_color_is_srgb");
  }
  /// Whatever the blend mode, a material looks at alpha only when it is asked to.
  [[nodiscard]] bool readsAlpha() const {
    return isStandIn_ || transparency() != Transparency::Off || material_.flag("proximity_fade_enabled");
  }
  [[nodiscard]] Blending blending() const { return {material_, readsAlpha(), !particles_.project.isCompatibility}; }

  void spin() const {
    if (renderer.type == "trail" || followsVelocity()) return;
    if (billboard_ == Billboard::Particle) return convertSpin(particles_, -1, 0);
    if (billboard_ != Billboard::Off) return;
    const EmitterDraft& draft = particles_.draft;
    if (facesCamera()) {
      if (particles_.isPlanar) convertSpin(particles_, -1, 0);
      if (turnsAboutY() || length(anglesOf(particles_.transform)) > 0.01) {
        draft.approximate("a Z-Billboard transform_align on what is also turned", "it faces the camera squarely");
      }
      return;
    }
    // Either flag replaces the turn that a particle takes from its node at birth. Local ones still turn with it.
    const bool keepsTurn = particles_.isLocal || !(particles_.isPlanar || turnsAboutY());
    const Vector angles = keepsTurn ? anglesOf(particles_.transform) : Vector{};
    const double sense = particles_.isLocal && particles_.stretch.x < 0 ? -1 : 1;
    if (particles_.isPlanar && std::hypot(angles.x, angles.y) < 0.01)
      return convertSpin(particles_, -sense, angles.z, kAxisZ);
    draft.setInitial({"orientation", angles});
    if (turnsAboutY()) convertSpin(particles_, sense, 0);
    if (particles_.isPlanar && (particles_.has("angle") || particles_.has("angular_velocity"))) {
      draft.lose("the angle of meshes that keep to a tilted plane");
    }
  }

  Model model;
  Block renderer;
  Rgba tint = kWhite;
  double intensity = 1;
  double fade = 1;  ///< Multiplies alpha, even where the material ignores the particle's.

 private:
  [[nodiscard]] bool facesCamera() const {
    return billboard_ != Billboard::Off || align_ == Align::Camera || align_ == Align::Both;
  }
  [[nodiscard]] bool turnsAboutY() const {
    return !particles_.isPlanar && particles_.process.flag("particle_flag_rotate_y");
  }
  [[nodiscard]] bool followsVelocity() const {
    return billboard_ == Billboard::Off && (align_ == Align::Velocity || align_ == Align::Both ||
                                            (particles_.process.flag("particle_flag_align_y") && !turnsAboutY()));
  }
  [[nodiscard]] Transparency transparency() const { return static_cast<Transparency>(material_.whole("transparency")); }

  void chooseTrail() {
    const bool isTube = mesh_.type == "TubeTrailMesh";
    const double width = isTube ? 2 * mesh_.number("radius", 0.5) : mesh_.number("size", 1);
    if (!particles_.settings.flag("trail_enabled")) {
      const double length = mesh_.number("sections", 5) * mesh_.number("section_length", 0.2);
      model = {isTube ? "builtin:cylinder" : "builtin:quad", {width, length, width}};
      return chooseRenderer();
    }
    particles_.draft.approximate("a " + mesh_.type, "it is a band that faces the camera");
    model.size = kOnes * width;
    renderer = trailOf(particles_);
    renderer.set(Setting("width", curveOf(mesh_.resource("curve"), particles_.draft).value_or(1)));
  }

  void chooseRenderer() {
    if (particles_.settings.flag("trail_enabled")) particles_.draft.lose("a trail on a mesh that is no trail mesh");
    const auto share = [](double offset, double size) { return size != 0 ? -offset / size : 0; };
    const Vector pivot{share(model.centre.x, model.size.x), share(model.centre.y, model.size.y),
                       share(model.centre.z, model.size.z)};
    if (model.facing != kAxisZ || !facesCamera()) return chooseMesh(pivot);
    renderer = blockOf("sprite", {{"texture", isStandIn_ ? "builtin:dot" : "builtin:square"},
                                  {"pivot", pairOf(pivot.x, pivot.y)},
                                  {"cameraOffset", model.centre.z}});
    if (followsVelocity()) alignToVelocity(particles_, renderer);
    if (billboard_ == Billboard::AboutY) renderer.set(Setting("facing", "axis"));
    if (model.centre.z != 0) particles_.draft.approximate("the z of a center_offset", "it only changes the depth");
    setDrawOrder(particles_, blending().mode, renderer);
  }

  void chooseMesh(Vector pivot) {
    const EmitterDraft& draft = particles_.draft;
    const auto cull = static_cast<Cull>(material_.whole("cull_mode"));
    const bool showsInside = cull != Cull::Off && (cull == Cull::Front) != mesh_.flag("flip_faces");
    if (showsInside) draft.approximate("a mesh that shows only its inside", "both sides are drawn");
    if (billboard_ == Billboard::AboutY)
      draft.approximate("a Y billboard on a solid mesh", "it tilts to the camera too");
    if (followsVelocity() && facesCamera())
      draft.approximate("transform_align on a solid mesh", "it doesn't face the camera");
    const char* facing = followsVelocity() ? "velocity" : facesCamera() ? "camera" : "effect";
    const bool isRound = mesh_.type == "CylinderMesh" || mesh_.type == "CapsuleMesh" || mesh_.type == "SphereMesh" ||
                         mesh_.type == "TorusMesh" || mesh_.type == "TubeTrailMesh";
    const bool rolls = followsVelocity() && !isRound && !particles_.isPlanar;
    if (rolls) draft.approximate("a mesh that follows its velocity", "it rolls about that in another way");
    // Rolled, a flat one might show its back where Godot shows its face.
    const bool mayFlip = followsVelocity() && model.facing != Vector{};
    renderer = blockOf("mesh", {{"mesh", model.name},
                                {"facing", facing},
                                {"pivot", pivot},
                                {"doubleSided", cull == Cull::Off || showsInside || mayFlip || isStandIn_}});
  }

  void paint(Textures& textures) {
    constexpr int kLinearMipmaps = 3;
    const EmitterDraft& draft = particles_.draft;
    const Blending blend = blending();
    const double opacity = 1 - particles_.settings.number("transparency");
    const bool cutsOut = transparency() == Transparency::Scissor && blend.mode == BlendMode::Mix;
    renderer.set(Setting("blend", cutsOut ? "opaque" : blend.name == "opaque" && opacity < 1 ? "alpha" : blend.name));
    if (transparency() == Transparency::Hash) draft.approximate("alpha hash", "it is blended, with no dither");
    if (transparency() == Transparency::Scissor && !cutsOut) draft.lose("alpha scissor beside a blend_mode");
    // `opaque` cuts at half.
    const double gain = cutsOut ? 0.5 / std::max(material_.number("alpha_scissor_threshold", 0.5), 0.001) : opacity;
    if (blend.mode != BlendMode::Multiply) fade = gain;
    renderer.set(Setting("sortBias", particles_.settings.number("sorting_offset")));
    if (const Object picture = material_.resource("albedo_texture")) {
      const Texture texture = textures.get(picture, draft.name(), {blend.texture, renderer.type == "trail"});
      renderer.set(Setting("texture", texture.name));
      if (billboard_ == Billboard::Particle && !texture.name.starts_with("builtin:"))
        convertFlipbook(particles_, material_, renderer);
      const Vector repeats = material_.vector("uv1_scale", kOnes), shift = material_.vector("uv1_offset");
      renderer.set(Setting("uvScale", pairOf(repeats.x, repeats.y)));
      renderer.set(Setting("uvOffset", pairOf(shift.x, shift.y)));
      renderer.set(Setting("pixelated", material_.whole("texture_filter", kLinearMipmaps) % 2 == 0 ||
                                            isPixelated(picture, draft.conversion.files)));
    }
    if (material_.flag("proximity_fade_enabled"))
      renderer.set(Setting("soft", material_.number("proximity_fade_distance", 1)));
    renderer.set(Setting("depthTest", !material_.flag("no_depth_test")));
    renderer.set(Setting("layer", material_.whole("render_priority")));
    tint = material_.color("albedo_color");
    if (blend.alpha == AlphaUse::Ignored) tint[3] = 1;

    const bool isLit = material_.whole("shading_mode", 1) != 0 && !(isStandIn_ && model.isKnown);
    const Rgba glow = material_.color("emission", {0, 0, 0, 1});
    const bool glows = isLit && material_.flag("emission_enabled") && std::max({glow[0], glow[1], glow[2]}) > 0;
    renderer.set(Setting("lighting", isLit && !glows));
    if (renderer.type == "mesh" && isLit) renderer.set(Setting("roughness", material_.number("roughness", 1)));
    if (glows) {
      draft.approximate("a material's emission", "it is unlit, in that colour");
      tint = {glow[0], glow[1], glow[2], tint[3]};
      intensity = material_.number("emission_energy_multiplier", 1);
      renderer.set(Setting("intensity", intensity));
    }
    for (const std::string& key : material_.keys()) {
      const bool isFeature = key.ends_with("_enabled") || key == "metallic" || key == "distance_fade_mode" ||
                             key == "fixed_size" || key == "use_point_size" || key == "grow" ||
                             key == "uv1_triplanar" || key == "albedo_texture_msdf" || key == "shadow_to_opacity" ||
                             key == "stencil_mode";
      const bool isConverted = key == "proximity_fade_enabled" || key == "emission_enabled";
      if ((isFeature && !isConverted && material_.flag(key)) || (key == "next_pass" && material_.find(key)))
        draft.lose("a material's " + key);
    }
  }

  const Particles& particles_;
  Object mesh_, material_;
  Billboard billboard_;
  Align align_;
  bool isStandIn_;
};

}  // namespace

void convertMeshAppearance(const Particles& particles, Textures& textures) {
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
  const AlphaUse alpha = first.blending().alpha;
  Painted painted{tint[3], std::ranges::max(tint)};
  if (first.usesColor()) {
    painted = convertColor(particles, {tint, first.isSrgb(), alpha});
  } else {
    draft.setInitial({"color", colorOf({tint[0], tint[1], tint[2], alpha == AlphaUse::Fades ? tint[3] : 1})});
  }
  first.spin();
  for (Pass& pass : passes) {
    const double ratio = size.x != 0 ? pass.model.size.x / size.x : 1;
    if (ratio != 1) pass.renderer.set(Setting(pass.renderer.type == "trail" ? "width" : "scale", ratio));
    pass.renderer.set(Setting("tint", colorOf(product(passes.size() > 1 ? pass.tint : kWhite, {1, 1, 1, pass.fade}))));
    if (pass.blending().alpha == AlphaUse::OnlyCovers) pass.renderer.set(Setting("additive", 1 - painted.cover));
    clipAtWhite(particles, painted.peak * (passes.size() > 1 ? std::ranges::max(pass.tint) : 1) * pass.intensity,
                pass.renderer);
    if (!isNear(pass.model.size, size * ratio) || pass.usesColor() != first.usesColor() ||
        pass.usesScale() != first.usesScale() ||
        (first.usesColor() && (pass.isSrgb() != first.isSrgb() || pass.blending().alpha != alpha))) {
      draft.approximate("a later draw pass", "it takes its proportions and its use of colour and scale from the first");
    }
    draft.desc().renderers.push_back(pass.renderer);
  }
}

}  // namespace motes::foreign::godot
