// What a node gives its effect: parameters, the nodes that points follow, and meshes to emit from.
#pragma once

#include <map>

#include "engine/class_binder.h"
#include "play/effect_file.h"
#include "play/mesh_source.h"

namespace motes::godot {

/// They are the properties "parameters/NAME", "follow/NAME" and "meshes/NAME". Only those that differ from the file are
/// saved, so a new default in the file reaches every scene. Those that the effect lacks are kept, since it may only be
/// broken for now. `pixelsPerMetre` is 0 in 3D.
class NodeInputs {
 public:
  static constexpr std::string_view kParameter = "parameters/", kFollow = "follow/", kMesh = "meshes/";

  /// A node from an instanced scene also saves a default that replaces that scene's value.
  [[nodiscard]] std::vector<Property> properties(const EffectFile& file, bool is2D, bool isInstanced) const;
  /// False for another property.
  bool set(const EffectFile& file, std::string_view name, const Variant& value, float pixelsPerMetre);
  [[nodiscard]] std::optional<Variant> get(std::string_view name) const;
  [[nodiscard]] static std::optional<Variant> defaultOf(const EffectFile& file, std::string_view name,
                                                        float pixelsPerMetre);
  /// Drops those that the effect lacks.
  void keepOnlyThoseOf(const EffectFile& file, bool is2D);

  /// Gives the instance what has changed. With `isNew`, that is everything.
  void apply(const EffectFile& file, const Object& node, World& world, Handle instance, bool isNew,
             float pixelsPerMetre);
  [[nodiscard]] std::vector<std::string> problems(const EffectFile& file, const Object& node, bool is2D) const;

 private:
  void applyMeshes(const Object& node, World& world, Handle instance);

  std::map<std::string, Variant, std::less<>> values_;
  std::set<std::string> changed_;  ///< Parameters, since the last `apply`.
  std::set<std::string> reverted_;
  std::map<std::string, MeshSource> meshes_;
};

}  // namespace motes::godot
