// Godot's objects.
#pragma once

#include "engine/variant.h"

namespace motes::godot {

/// Null, or an object. It keeps a resource alive, but not a node: to remember one of those, keep its id.
class Object : public Variant {
 public:
  static constexpr std::string_view kClass = "Object";

  Object() = default;
  explicit Object(const Variant& value)
      : Variant(value.type() == GDEXTENSION_VARIANT_TYPE_OBJECT ? value : Variant()) {}

  static Object at(GDExtensionObjectPtr pointer);
  /// Null if it has been freed.
  static Object withId(InstanceId id);
  static Object create(const Name& className) { return at(api.classdb_construct_object(&className)); }
  static Object singleton(const Name& name) { return at(api.global_get_singleton(&name)); }
  /// A static method has no object to find it by, so it needs the hash that Godot's extension_api.json gives it.
  static Variant callStatic(const Name& className, const Name& method, std::int64_t hash,
                            std::initializer_list<Variant> arguments);

  explicit operator bool() const { return pointer() != nullptr; }
  [[nodiscard]] GDExtensionObjectPtr pointer() const;
  [[nodiscard]] InstanceId id() const;
  [[nodiscard]] bool is(const Name& className) const { return *this && call<bool>("is_class"_n, className); }
};

/// The same, for a method or property that tells Godot which class it takes.
template <Literal kName>
struct ObjectOf : Object {
  static constexpr std::string_view kClass = kName.text;

  ObjectOf() = default;
  /// One of another class is null.
  explicit ObjectOf(const Variant& value) : Object(Object(value).is(operator""_n < kName>()) ? value : Variant()) {}
};

/// The node at a path from another, if it is in the tree and of that class.
Object findNode(const Object& from, const NodePath& path, const Name& className);

bool isEditor();
Variant projectSetting(const char* name);

}  // namespace motes::godot
