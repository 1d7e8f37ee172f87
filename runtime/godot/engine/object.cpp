#include "engine/object.h"

namespace motes::godot {

Object Object::at(GDExtensionObjectPtr pointer) {
  return pointer ? Object(copyOf(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<GDExtensionConstTypePtr>(&pointer)))
                 : Object();
}

Object Object::withId(InstanceId id) {
  return at(api.object_get_instance_from_id(static_cast<GDObjectInstanceID>(id)));
}

Variant Object::callStatic(const Name& className, const Name& method, std::int64_t hash,
                           std::initializer_list<Variant> arguments) {
  std::vector<GDExtensionConstVariantPtr> pointers;
  for (const Variant& each : arguments) pointers.push_back(&each);
  Variant result;
  GDExtensionCallError error{};
  if (const GDExtensionMethodBindPtr bind = api.classdb_get_method_bind(&className, &method, hash))
    api.object_method_bind_call(bind, nullptr, pointers.data(), std::ssize(pointers), &result, &error);
  return result;
}

GDExtensionObjectPtr Object::pointer() const {
  GDExtensionObjectPtr found = nullptr;
  read(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<GDExtensionTypePtr>(&found));
  return found;
}

InstanceId Object::id() const { return InstanceId{*this ? api.object_get_instance_id(pointer()) : 0}; }

Object findNode(const Object& from, const NodePath& path, const Name& className) {
  if (path.text.empty() || !from.call<bool>("is_inside_tree"_n)) return {};
  Object found = from.call<Object>("get_node_or_null"_n, path);
  return found.is(className) && found.call<bool>("is_inside_tree"_n) ? found : Object();
}

bool isEditor() { return Object::singleton("Engine"_n).call<bool>("is_editor_hint"_n); }

Variant projectSetting(const char* name) {
  return Object::singleton("ProjectSettings"_n).call<Variant>("get_setting_with_override"_n, name);
}

}  // namespace motes::godot
