#include "nodes/node_inputs.h"

#include "play/parameters.h"

namespace motes::godot {
namespace {

using Type = ParameterValue::Type;

std::optional<std::string> after(std::string_view prefix, std::string_view name) {
  return name.starts_with(prefix) ? std::optional(std::string(name.substr(prefix.size()))) : std::nullopt;
}

const ParameterInfo* findParameter(const Effect& effect, const std::optional<std::string>& name) {
  const std::optional<ParameterId> id = name ? effect.findParameter(*name) : std::nullopt;
  return id ? &effect.parameters()[static_cast<std::size_t>(*id)] : nullptr;
}

const Name& followedClass(bool is2D) { return is2D ? "Node2D"_n : "Node3D"_n; }

Property pathProperty(std::string name, const Name& className) {
  return {std::move(name), GDEXTENSION_VARIANT_TYPE_NODE_PATH, Hint::NodeTypes, Variant(className).as<std::string>()};
}

std::vector<Property> propertiesOf(const EffectFile& file, bool is2D) {
  std::vector<Property> parameters, paths;
  for (std::uint32_t index = 0; const ParameterInfo& parameter : file.effect().parameters()) {
    parameters.push_back(describeParameter(file.effect(), ParameterId{index++}, is2D));
    parameters.back().name = std::string(NodeInputs::kParameter) + parameter.name;
    if (parameter.fallback.type == Type::Point)
      paths.push_back(pathProperty(std::string(NodeInputs::kFollow) + parameter.name, followedClass(is2D)));
  }
  for (const std::string& name : file.suppliedNames()) {
    if (!is2D) paths.push_back(pathProperty(std::string(NodeInputs::kMesh) + name, "MeshInstance3D"_n));
  }
  parameters.insert(parameters.end(), paths.begin(), paths.end());
  return parameters;
}

}  // namespace

std::vector<Property> NodeInputs::properties(const EffectFile& file, bool is2D, bool isInstanced) const {
  std::vector<Property> all = propertiesOf(file, is2D);
  for (Property& property : all) {
    const bool isSaved = values_.contains(property.name) || (isInstanced && reverted_.contains(property.name));
    property.usage = isSaved ? usage::kDefault : usage::kEditor;
  }
  for (const auto& [name, value] : values_) {
    if (std::ranges::count(all, name, &Property::name) == 0)
      all.push_back({.name = name, .type = value.type(), .usage = usage::kStorage});
  }
  return all;
}

bool NodeInputs::set(const EffectFile& file, std::string_view name, const Variant& value, float pixelsPerMetre) {
  const bool isParameter = name.starts_with(kParameter);
  if (!isParameter && !name.starts_with(kFollow) && !name.starts_with(kMesh)) return false;
  const Variant given = isParameter ? value : value.converted(GDEXTENSION_VARIANT_TYPE_NODE_PATH);
  if (given.isNil() || (given.type() == GDEXTENSION_VARIANT_TYPE_OBJECT && !Object(given)) ||
      defaultOf(file, name, pixelsPerMetre) == std::optional(given)) {
    if (values_.erase(std::string(name)) > 0) reverted_.emplace(name);
  } else {
    values_[std::string(name)] = given;
  }
  if (!name.starts_with(kMesh)) changed_.emplace(name.substr(name.find('/') + 1));
  return true;
}

std::optional<Variant> NodeInputs::get(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Variant> NodeInputs::defaultOf(const EffectFile& file, std::string_view name, float pixelsPerMetre) {
  if (name.starts_with(kFollow) || name.starts_with(kMesh)) return Variant(NodePath{});
  const ParameterInfo* parameter = findParameter(file.effect(), after(kParameter, name));
  return parameter ? std::optional(godot::defaultOf(*parameter, pixelsPerMetre)) : std::nullopt;
}

void NodeInputs::keepOnlyThoseOf(const EffectFile& file, bool is2D) {
  const std::vector<Property> kept = propertiesOf(file, is2D);
  std::erase_if(values_,
                [&](const auto& entry) { return std::ranges::count(kept, entry.first, &Property::name) == 0; });
}

void NodeInputs::applyMeshes(const Object& node, World& world, Handle instance) {
  for (const auto& [property, path] : values_) {
    const std::optional<std::string> name = after(kMesh, property);
    // If the node has gone, its last pose stays: the effect's stand-in would be a stranger thing to see.
    if (const Object source = name ? findNode(node, path.as<NodePath>(), "MeshInstance3D"_n) : Object())
      meshes_[*name].supply(source, world, instance, *name);
  }
  std::erase_if(meshes_, [&](const auto& entry) {
    const bool isCleared = !values_.contains(std::string(kMesh) + entry.first);
    if (isCleared) world.clearSupplied(instance, entry.first);
    return isCleared;
  });
}

void NodeInputs::apply(const EffectFile& file, const Object& node, World& world, Handle instance, bool isNew,
                       float pixelsPerMetre) {
  if (values_.empty() && changed_.empty() && meshes_.empty()) return;
  for (const ParameterInfo& parameter : file.effect().parameters()) {
    const Type type = parameter.fallback.type;
    std::optional<Variant> value = get(std::string(kParameter) + parameter.name);
    bool isDue = changed_.contains(parameter.name) || (value && (isNew || type == Type::Gradient));
    if (const auto path = type == Type::Point ? get(std::string(kFollow) + parameter.name) : std::nullopt) {
      const Object followed = findNode(node, path->as<NodePath>(), followedClass(pixelsPerMetre > 0));
      if (followed) value = followed.call<Variant>("get_global_position"_n);
      isDue = isDue || followed;
    }
    if (!isDue) continue;
    if (!value && type == Type::Point) value = godot::defaultOf(parameter, pixelsPerMetre);
    const std::optional<ParameterValue> given = value ? parameterValueOf(*value, type) : std::nullopt;
    if (given || type != Type::Point) world.setParameter(instance, parameter.name, given.value_or(parameter.fallback));
  }
  changed_.clear();
  applyMeshes(node, world, instance);
}

std::vector<std::string> NodeInputs::problems(const EffectFile& file, const Object& node, bool is2D) const {
  std::vector<std::string> found;
  const std::vector<Property> known = propertiesOf(file, is2D);
  for (const auto& [name, value] : values_) {
    const auto property = std::ranges::find(known, name, &Property::name);
    const ParameterInfo* parameter = findParameter(file.effect(), after(kParameter, name));
    if (property == known.end()) {
      if (file.effect()) found.push_back(name + " is set, but the effect has nothing of that name.");
    } else if (!parameter) {
      const Object target = findNode(node, value.as<NodePath>(), Name(property->hintText));
      if (!target) found.push_back(name + " does not lead to a " + property->hintText + '.');
      if (target && name.starts_with(kMesh) && !target.call<Object>("get_mesh"_n))
        found.push_back(name + " leads to a MeshInstance3D that has no mesh.");
    } else if (!parameterValueOf(value, parameter->fallback.type)) {
      found.push_back(name + " has a value of the wrong type.");
    } else if (Object(value).is("Gradient"_n) && value.call<std::size_t>("get_point_count"_n) > kMaxGradientKeys) {
      found.push_back(name + " has more than " + std::to_string(kMaxGradientKeys) +
                      " points, so it is sampled evenly.");
    }
  }
  return found;
}

}  // namespace motes::godot
