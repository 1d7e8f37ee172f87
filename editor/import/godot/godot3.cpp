#include "import/godot/godot3.h"

#include <algorithm>
#include <span>

namespace motes::foreign::godot {
namespace {

struct Type {
  std::string_view saved, now;
  std::string_view defaults{};  ///< Those that Godot 4 doesn't share, in its names.
};
constexpr Type kTypes[] = {
    {"Particles", "GPUParticles3D", "local_coords = true\nfixed_fps = 0\ninterpolate = false"},
    {"Particles2D", "GPUParticles2D", "local_coords = true\nfixed_fps = 0\ninterpolate = false"},
    {"CPUParticles", "CPUParticles3D", "local_coords = true"},
    {"CPUParticles2D", "CPUParticles2D", "local_coords = true\ngravity = Vector2(0, 98)"},
    {"ParticlesMaterial", "ParticleProcessMaterial", "emission_ring_radius = 2"},
    {"SpatialMaterial", "StandardMaterial3D", "alpha_scissor_threshold = 0.98"},
    {"GradientTexture", "GradientTexture1D", "width = 2048"},
    {"CubeMesh", "BoxMesh", "size = Vector3(2, 2, 2)"},
    {"PrismMesh", "PrismMesh", "size = Vector3(2, 2, 2)"},
    {"SphereMesh", "SphereMesh", "radius = 1\nheight = 2"},
    {"CylinderMesh", "CylinderMesh", "top_radius = 1\nbottom_radius = 1"},
    {"CapsuleMesh", "CapsuleMesh", "radius = 1"},
    {"Spatial", "Node3D"},
    {"Sprite", "Sprite2D"},
    {"AnimatedSprite", "AnimatedSprite2D"},
    {"YSort", "Node2D", "y_sort_enabled = true"},
    {"Viewport", "SubViewport"},
    {"Tween", "Node"},
};

struct Renaming {
  std::string_view saved, now;
};
constexpr Renaming kNodeNames[] = {{"translation", "position"},           {"margin_left", "offset_left"},
                                   {"margin_top", "offset_top"},          {"rect_position", "position"},
                                   {"rect_rotation", "rotation_degrees"}, {"rect_scale", "scale"},
                                   {"rect_pivot_offset", "pivot_offset"}, {"sort_enabled", "y_sort_enabled"}};
constexpr Renaming kParticleNames[] = {{"flag_align_y", "particle_flag_align_y"},
                                       {"flag_rotate_y", "particle_flag_rotate_y"},
                                       {"flag_disable_z", "particle_flag_disable_z"}};
/// Godot 3.0 kept a 2D flipbook on the node.
constexpr Renaming kFlipbookNames[] = {{"h_frames", "particles_anim_h_frames"},
                                       {"v_frames", "particles_anim_v_frames"}};
constexpr Renaming kMaterialNames[] = {{"flags_transparent", "transparency"},
                                       {"flags_unshaded", "shading_mode"},
                                       {"flags_no_depth_test", "no_depth_test"},
                                       {"flags_fixed_size", "fixed_size"},
                                       {"flags_use_point_size", "use_point_size"},
                                       {"flags_use_shadow_to_opacity", "shadow_to_opacity"},
                                       {"params_alpha_scissor_threshold", "alpha_scissor_threshold"},
                                       {"params_billboard_keep_scale", "billboard_keep_scale"},
                                       {"params_billboard_mode", "billboard_mode"},
                                       {"params_blend_mode", "blend_mode"},
                                       {"params_cull_mode", "cull_mode"},
                                       {"params_grow", "grow"},
                                       {"proximity_fade_enable", "proximity_fade_enabled"},
                                       {"emission_energy", "emission_energy_multiplier"}};

constexpr std::string_view kRandomValues[] = {
    "angle",          "angular_velocity", "anim_offset",      "anim_speed",
    "damping",        "hue_variation",    "initial_velocity", "linear_accel",
    "orbit_velocity", "radial_accel",     "scale_amount",     "tangential_accel"};
/// The prefixes of what has no bearing on an effect's design.
constexpr std::string_view kBookkeeping[] = {
    "__meta__", "_sections_unfolded", "allow_merging", "generate_lightmap",  "include_in_",       "lightmap_",
    "lod_",     "pause_mode",         "portal_mode",   "autoplace_priority", "use_in_baked_light"};

void rename(Section& section, const std::string& saved, const std::string& now) {
  auto property = section.properties.extract(saved);
  if (!property) return;
  section.properties[now] = std::move(property.mapped());
  section.savedNames[now] = saved;
}

void rename(Section& section, std::span<const Renaming> names) {
  for (const auto& [saved, now] : names) rename(section, std::string(saved), std::string(now));
}

/// Null unless it is a number. One of another kind is left for its reader to refuse.
double* numberIn(Section& section, const std::string& key) {
  const auto found = section.properties.find(key);
  const bool isNumber = found != section.properties.end() && found->second.kind == Variant::Kind::Number;
  return isNumber ? &found->second.number : nullptr;
}

void setNumber(Section& section, const std::string& key, double number) {
  section.properties[key] = {.kind = Variant::Kind::Number, .line = section.line, .number = number};
}

void restateParticles(Section& section) {
  rename(section, kParticleNames);
  for (const std::string_view name : kRandomValues) rename(section, std::string(name), std::string(name) + "_base");
  // Its one sphere is a surface, and Godot 4 has put a filled one before that.
  if (double* shape = numberIn(section, "emission_shape"); shape && *shape >= 1) ++*shape;
}

void restateMaterial(Section& section) {
  constexpr double kScissor = 2, kParticleBillboard = 3;
  rename(section, kMaterialNames);
  if (double* unshaded = numberIn(section, "shading_mode")) *unshaded = *unshaded == 0 ? 1 : 0;
  if (const double* cuts = numberIn(section, "params_use_alpha_scissor"); cuts && *cuts != 0) {
    setNumber(section, "transparency", kScissor);
  }
  if (const double* mode = numberIn(section, "billboard_mode"); mode && *mode == kParticleBillboard) {
    setNumber(section, "billboard_keep_scale", 1);
  }
}

/// A node that overrides one of another scene has no type, so every node is restated as if it had particles.
void restateNode(Section& section) {
  rename(section, kNodeNames);
  rename(section, kFlipbookNames);
  restateParticles(section);
  std::erase_if(section.properties, [](const auto& property) {
    return std::ranges::any_of(kBookkeeping, [&](std::string_view start) { return property.first.starts_with(start); });
  });
  if (const auto found = section.properties.find("transform");
      found != section.properties.end() && found->second.text == "Transform") {
    found->second.text = "Transform3D";
  }
}

void restateAnimation(Section& section) {
  for (auto& [key, value] : section.properties) {
    if (key.ends_with("/type") && value.text == "transform") value.text = "position_3d";
  }
}

/// A file that has only the number of Godot 3's format, from an early Godot 4 or from a hand.
bool hasGodot4Particles(const Section& section) {
  const std::string type = section.attribute("type");
  return type.starts_with("GPUParticles") || type == "CPUParticles3D" || type == "ParticleProcessMaterial" ||
         (type == "CPUParticles2D" && section.properties.contains("initial_velocity_max"));
}

}  // namespace

void restateGodot3(std::vector<Section>& sections) {
  if (std::ranges::any_of(sections, hasGodot4Particles)) return;
  for (Section& section : sections) {
    section.isGodot3 = true;
    const bool isMain = section.tag == "resource";
    if (section.tag != "node" && section.tag != "sub_resource" && !isMain) continue;
    const std::string saved = (isMain ? sections[0] : section).attribute("type");
    if (section.tag == "node") restateNode(section);
    if (saved == "SpatialMaterial") restateMaterial(section);
    if (saved == "Animation") restateAnimation(section);
    if (saved == "ParticlesMaterial") {
      restateParticles(section);
      rename(section, "scale", "scale_base");
      for (const char* key : {"render_priority", "_sections_unfolded", "__meta__"}) section.properties.erase(key);
    }
    const Type* type = std::ranges::find(kTypes, saved, &Type::saved);
    if (type == std::end(kTypes)) continue;
    section.savedNames["type"] = saved;
    section.attributes["type"] = {.kind = Variant::Kind::Text, .text = std::string(type->now)};
    section.properties.merge(readSections("[gd_resource]\n" + std::string(type->defaults))[0].properties);
  }
}

}  // namespace motes::foreign::godot
