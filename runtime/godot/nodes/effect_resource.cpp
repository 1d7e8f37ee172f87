#include "nodes/effect_resource.h"

#include "play/director.h"

namespace motes::godot {
namespace {

bool addAt(const Object& parent, const Object& node, const Variant& position) {
  if (!parent || !parent.call<bool>("is_inside_tree"_n)) return false;
  parent.call("add_child"_n, node);
  if (!node.call<bool>("is_inside_tree"_n)) return false;
  node.call("set_global_position"_n, position);
  return true;
}

}  // namespace

void EffectResource::bind() {
  ClassBinder binder = ClassBinder::add<EffectResource>("MotesEffect", "Resource");
  // Godot reloads and duplicates a resource by copying its stored properties.
  binder.property("source_path", &EffectResource::setSourcePath, &EffectResource::sourcePath, Hint::File, "*.json");
  binder.method("get_problems", &EffectResource::problems);
  binder.method("get_dependencies", &EffectResource::dependencies);
  binder.method("get_parameter_names", &EffectResource::parameterNames);
  binder.method("get_emitter_names", &EffectResource::emitterNames);
  binder.method("prepare", &EffectResource::prepare);
  binder.method("play_3d", &EffectResource::play3D, {"parent", "global_position"});
  binder.method("play_2d", &EffectResource::play2D, {"parent", "global_position"});
}

void EffectResource::announceLoad() {
  ++version_;
  // The editor shows them on the nodes.
  if (!isEditor()) report(file_.diagnostics());
}

void EffectResource::setSourcePath(const std::string& path) {
  if (path == file_.path() && Director::existing()) {
    for (const std::string& each : file_.dependencies()) Director::existing()->forgetAsset(each);
  }
  if (path.empty()) {
    file_ = {};
  } else {
    // The inspector's file picker gives a UID.
    const Object uids = Object::singleton("ResourceUID"_n);
    const bool isUid = path.starts_with("uid://");
    file_.load(isUid ? uids.call<std::string>("get_id_path"_n, uids.call<Variant>("text_to_id"_n, path)) : path);
  }
  announceLoad();
  self().call("emit_changed"_n);
}

void EffectResource::reloadIfSaved() {
  const std::set<std::string> saved = file_.reloadIfSaved();
  for (const std::string& path : saved) Director::get().forgetAsset(path);
  if (saved.empty()) return;
  // When the editor moves a file, it gives the resource the new path.
  if (const auto moved = self().call<std::string>("get_path"_n); !isEffectFile(file_.path()) && isEffectFile(moved))
    file_.load(moved);
  announceLoad();
  // Later, since a script that hears it may add or free the nodes that are now being visited.
  self().call("call_deferred"_n, "emit_changed");
}

std::vector<std::string> EffectResource::parameterNames() const {
  std::vector<std::string> names;
  for (const ParameterInfo& parameter : file_.effect().parameters()) names.push_back(parameter.name);
  return names;
}

std::vector<std::string> EffectResource::emitterNames() const {
  return {file_.effect().emitterNames().begin(), file_.effect().emitterNames().end()};
}

void EffectResource::prepare() { Director::get().graphics().prepare(file_.effect()); }

Object EffectResource::playOnce(const Name& className, const Object& parent, const Variant& position) {
  if (!parent || !parent.call<bool>("is_inside_tree"_n)) {
    reportError("An effect can be played only under a node that is in the scene tree.");
    return {};
  }
  Object node = Object::create(className);
  node.call("set_effect"_n, self());
  node.call("set_one_shot"_n, true);
  node.call("set_free_when_finished"_n, true);
  node.call("restart"_n);
  // A parent takes no child while it readies or removes others. Godot tells only of the first beforehand.
  if (parent.call<bool>("is_node_ready"_n) && addAt(parent, node, position)) return node;
  Variant::callable([parentId = parent.id(), nodeId = node.id(), position](auto) {
    const Object waiting = Object::withId(nodeId);
    if (waiting && !addAt(Object::withId(parentId), waiting, position)) waiting.call("queue_free"_n);
    return Variant();
  }).call("call_deferred"_n);
  return node;
}

ObjectOf<"MotesEffect3D"> EffectResource::play3D(const ObjectOf<"Node">& parent, Vec3 position) {
  return ObjectOf<"MotesEffect3D">(playOnce("MotesEffect3D"_n, parent, position));
}

ObjectOf<"MotesEffect2D"> EffectResource::play2D(const ObjectOf<"Node">& parent, Vec2 position) {
  return ObjectOf<"MotesEffect2D">(playOnce("MotesEffect2D"_n, parent, position));
}

// Godot passes further arguments to some of these, which they have no use for.
void EffectLoader::bind() {
  ClassBinder binder = ClassBinder::add<EffectLoader>("MotesEffectLoader", "ResourceFormatLoader");
  binder.implement("_get_recognized_extensions", &EffectLoader::extensions);
  binder.implement("_handles_type", &EffectLoader::handles);
  binder.implement("_recognize_path", &EffectLoader::recognizes);
  binder.implement("_get_resource_type", &EffectLoader::typeOf);
  binder.implement("_get_dependencies", &EffectLoader::dependenciesOf);
  binder.implement("_rename_dependencies", &EffectLoader::renameDependencies);
  binder.implement("_load", &EffectLoader::load);
}

bool EffectLoader::handles(const StringName& type) const { return type.text == "MotesEffect"; }

bool EffectLoader::recognizes(const std::string& path, const StringName& type) const {
  return (type.text.empty() || type.text == "Resource" || handles(type)) && isEffectFile(path);
}

std::string EffectLoader::typeOf(const std::string& path) const { return isEffectFile(path) ? "MotesEffect" : ""; }

std::vector<std::string> EffectLoader::dependenciesOf(const std::string& path) const {
  EffectFile file;
  file.load(path);
  return file.dependencies();
}

/// An effect's file is the designer's, and isn't rewritten. Godot then tells the user that it couldn't be updated.
int EffectLoader::renameDependencies() const {
  constexpr int kUnavailable = 2;
  return kUnavailable;
}

Variant EffectLoader::load(const std::string& path) const {
  Object resource = Object::create("MotesEffect"_n);
  resource.call("set_source_path"_n, path);
  return resource;
}

}  // namespace motes::godot
