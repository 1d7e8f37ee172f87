// What a Godot particle node has that no part of the conversion takes up.
#include <algorithm>

#include "import/core/text.h"
#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

/// The prefixes of the properties that are converted, or that don't bear on an effect's design.
constexpr std::string_view kKnown[] = {
    // Emission.
    "amount", "emission_", "emitting", "explosiveness", "lifetime", "one_shot", "preprocess", "randomness", "seed",
    "sub_emitter", "use_fixed_seed",
    // Time.
    "fixed_fps", "fract_delta", "interp", "physics_", "process_", "speed_scale",
    // Motion.
    "angle_", "angular_velocity_", "attractor_", "collision_", "damping_", "direction", "flatness", "gravity",
    "inherit_velocity_", "initial_velocity_", "linear_accel_", "orbit_velocity_", "particle_flag_", "radial_", "spread",
    "tangential_accel_", "turbulence_", "velocity_",
    // The node's transform.
    "local_coords", "position", "rotation", "scale", "skew", "top_level", "transform",
    // Appearance.
    "alpha_curve", "anim_", "color", "hue_variation_", "material", "mesh", "modulate", "self_modulate", "split_scale",
    "particles_anim_", "texture", "trail_", "transparency", "use_parent_material",
    // Draw order, lighting and culling.
    "cast_shadow", "draw_", "extra_cull_margin", "gi_", "ignore_occlusion", "layers", "light_mask", "lod_bias",
    "show_behind_parent", "sorting_", "visib", "y_sort_enabled", "z_",
    // Godot's own bookkeeping.
    "editor_", "metadata/", "resource_", "unique_name_in_owner"};

void listAnimations(const Particles& particles, const Project& project) {
  // A track's path starts from wherever its player does, so it is the end of the node's.
  const auto leadsTo = [](const std::string& path, const Node& node) { return ('/' + node.path).ends_with(path); };
  constexpr std::string_view kInherited[] = {"modulate", "position", "progress", "rotation",
                                             "scale",    "skew",     "transform"};
  for (const auto& [id, section] : project.source().internal) {
    if (section->attribute("type") != "Animation") continue;
    for (const auto& [key, value] : section->properties) {
      if (!key.ends_with("/path")) continue;
      const std::string track = '/' + value.name();
      const std::size_t colon = track.find(':');
      // Those that name no property move a 3D node, or call a method or play a sound.
      const auto type = section->properties.find(key.substr(0, key.rfind('/')) + "/type");
      const bool moves = type != section->properties.end() && type->second.name().ends_with("_3d");
      if (colon == std::string::npos && !moves) continue;
      const std::string path = track.substr(0, colon),
                        property = colon == std::string::npos ? "transform" : track.substr(colon + 1);
      // When a lone node starts is up to the game, but among several it is part of the design.
      if (leadsTo(path, particles.node) && (property != "emitting" || project.conversion.hasManyEmitters)) {
        particles.draft.lose("the animation of " + inQuotes(property));
      }
      if (std::ranges::none_of(kInherited, [&](std::string_view name) { return property.starts_with(name); })) continue;
      for (const Node* above = &particles.node; (above = spatialParentOf(*above, particles.is2d));) {
        if (leadsTo(path, *above)) particles.draft.lose("the animation of " + inQuotes(above->name + ':' + property));
      }
    }
  }
}

/// A material takes its curves and gradients in textures, and a CPU node takes them bare.
void listWrongKinds(const Particles& particles) {
  for (const std::string& key : particles.process.keys()) {
    if (!key.ends_with("_curve") && !key.ends_with("_ramp")) continue;
    const std::string type = particles.process.resource(key).type;
    if (particles.isGpu ? type == "Curve" || type == "Gradient" : type.find("Texture") != std::string::npos) {
      particles.draft.warn(
          std::string("Godot ignores a ").append(type).append(" as its ").append(key).append("; here it counts"));
    }
  }
}

/// Godot works out the motion in the node's own space, and then stretches all of it.
void listUnevenScale(const Particles& particles) {
  if (!particles.isLocal || !particles.isUneven()) return;
  constexpr std::array kRanges = {"angle",          "angular_velocity", "damping",         "linear_accel",
                                  "orbit_velocity", "radial_accel",     "radial_velocity", "tangential_accel"};
  if (particles.isLimited() || particles.process.flag("particle_flag_align_y") ||
      std::ranges::any_of(kRanges, [&](const char* name) { return particles.has(name); })) {
    particles.draft.approximate("an uneven scale with local_coords",
                                "forces take its mean, and what turns isn't skewed");
  }
}

}  // namespace

void listTheRest(const Particles& particles, const Project& project) {
  const Object& settings = particles.settings;
  const EmitterDraft& draft = particles.draft;
  for (const Object* object : {&settings, &particles.process}) {
    for (const std::string& key : object->keys()) {
      const auto starts = [&](std::string_view known) { return key.starts_with(known); };
      if (object->find(key) && std::ranges::none_of(kKnown, starts)) draft.lose(inQuotes(key));
    }
  }
  for (const char* key : {"interp_to_end", "visibility_range_begin", "visibility_range_end"}) {
    if (settings.number(key) > 0) draft.lose(key);
  }
  constexpr int kShadowsOnly = 3;
  if (settings.whole("cast_shadow") == kShadowsOnly) draft.lose("casting only shadows");
  if (particles.stepsPerSecond() < 30 && !(particles.isGpu && settings.flag("interpolate", true))) {
    draft.lose("the jerky motion of a low fixed_fps");
  }
  if (settings.find("sub_emitter") && particles.process.whole("sub_emitter_mode") != 0 && draft.desc().events.empty()) {
    draft.lose("the sub_emitter " + inQuotes(settings.find("sub_emitter")->name()));
  }
  if (particles.project.isCompatibility && (!draft.desc().events.empty() || settings.flag("trail_enabled"))) {
    draft.warn("its project's Compatibility renderer has no sub-emitters or trails; they are imported as showing");
  }
  if (isHidden(particles.node, particles.is2d)) draft.warn("it is not visible; it is imported as showing");
  const Node* parent = spatialParentOf(particles.node, particles.is2d);
  if (project.conversion.hasManyEmitters && parent && parent->object.flag("y_sort_enabled")) {
    draft.lose("y_sort_enabled, on its parent");
  }
  listWrongKinds(particles);
  listUnevenScale(particles);
  listAnimations(particles, project);
}

}  // namespace motes::foreign::godot
