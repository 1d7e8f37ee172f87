// Making a C++ class one of Godot's.
#pragma once

#include <memory>
#include <optional>

#include "engine/object.h"

namespace motes::godot {

/// Godot's PropertyHint and PropertyUsageFlags.
enum class Hint : std::uint8_t {
  None = 0,
  Range = 1,
  Physics2D = 8,
  Physics3D = 11,
  File = 13,
  Resource = 17,
  NodeTypes = 26
};
namespace usage {
inline constexpr std::uint32_t kStorage = 2, kEditor = 4, kAnyType = 1U << 17U, kDefault = kStorage | kEditor;
}

/// A property, an argument or a result.
struct Property {
  std::string name{};
  Variant::Type type = GDEXTENSION_VARIANT_TYPE_NIL;
  Hint hint = Hint::None;
  std::string hintText{};
  std::uint32_t usage = usage::kDefault;
  std::string className{};
};

template <class Value>
Property describe(std::string name = {}) {
  Property property{std::move(name)};
  if constexpr (std::is_base_of_v<Object, Value>) {
    property.type = GDEXTENSION_VARIANT_TYPE_OBJECT;
    property.className = Value::kClass;
  } else if constexpr (std::is_same_v<Value, Variant>) {
    property.usage |= usage::kAnyType;
  } else {
    property.type = Variant(Value{}).type();
  }
  return property;
}

/// The C++ half of an object. Godot makes and deletes it along with its own half.
class Extension {
 public:
  explicit Extension(GDExtensionObjectPtr owner) : owner_(owner) {}
  virtual ~Extension() = default;
  Extension(const Extension&) = delete;
  Extension& operator=(const Extension&) = delete;

  /// Null if the object is not a Class.
  template <class Class>
  static Class* of(const Object& object) {
    if (!object) return nullptr;
    return dynamic_cast<Class*>(
        static_cast<Extension*>(api.object_get_instance_binding(object.pointer(), api.library, nullptr)));
  }
  [[nodiscard]] Object self() const { return Object::at(owner_); }

  virtual void notified(int /*what*/) {}

  // Properties that only some objects of the class have.
  [[nodiscard]] virtual std::vector<Property> extraProperties() const { return {}; }
  virtual bool setExtra(std::string_view /*name*/, const Variant& /*value*/) { return false; }
  [[nodiscard]] virtual std::optional<Variant> extra(std::string_view /*name*/) const { return {}; }
  [[nodiscard]] virtual std::optional<Variant> defaultOfExtra(std::string_view /*name*/) const { return {}; }

 private:
  GDExtensionObjectPtr owner_;
};

struct Method {
  std::vector<Property> arguments;
  std::optional<Property> result;
  std::vector<Variant> defaults;  ///< Of the last arguments.
  std::function<Variant(Extension&, std::span<const Variant>)> call;
};

struct ClassRecord;

/// Registers a class, and then its members. The functions take member functions, whose types give the signatures.
class ClassBinder {
 public:
  template <class Class>
  static ClassBinder add(const char* name, const char* parent) {
    return {name, parent, [](GDExtensionObjectPtr owner) -> Extension* { return new Class(owner); }};
  }
  /// Unregisters that class, and all that were added after it.
  static void removeFrom(const Name& first);

  template <class Member>
  void method(const char* name, Member member, std::initializer_list<const char*> argumentNames = {},
              std::vector<Variant> defaults = {}) {
    Method made = methodOf(member);
    for (std::size_t i = 0; const char* each : argumentNames) made.arguments.at(i++).name = each;
    made.defaults = std::move(defaults);
    addMethod(name, std::move(made));
  }
  /// Gives it the methods set_NAME and get_NAME, or is_NAME for a flag.
  template <class Setter, class Getter>
  void property(const std::string& name, Setter setter, Getter getter, Hint hint = Hint::None,
                const std::string& hintText = {}) {
    addProperty({name, {}, hint, hintText}, methodOf(setter), methodOf(getter));
  }
  /// Implements a virtual method of the parent class.
  template <class Member>
  void implement(const char* name, Member member) {
    addOverride(name, methodOf(member));
  }
  void signal(const char* name, const std::vector<Property>& arguments = {});

 private:
  ClassBinder(const char* name, const char* parent, Extension* (*create)(GDExtensionObjectPtr));

  template <class Class, class Result, class... Arguments, class Member, std::size_t... kIndex>
  static Method wrap(Member member, std::index_sequence<kIndex...>) {
    Method made{.arguments = {describe<std::decay_t<Arguments>>()...}};
    if constexpr (!std::is_void_v<Result>) made.result = describe<std::decay_t<Result>>();
    made.call = [member](Extension& object, [[maybe_unused]] std::span<const Variant> given) -> Variant {
      const auto run = [&] {
        return (static_cast<Class&>(object).*member)(given[kIndex].template as<std::decay_t<Arguments>>()...);
      };
      if constexpr (std::is_void_v<Result>) {
        run();
        return {};
      } else {
        return run();
      }
    };
    return made;
  }
  template <class Class, class Result, class... Arguments>
  static Method methodOf(Result (Class::*member)(Arguments...)) {
    return wrap<Class, Result, Arguments...>(member, std::index_sequence_for<Arguments...>());
  }
  template <class Class, class Result, class... Arguments>
  static Method methodOf(Result (Class::*member)(Arguments...) const) {
    return wrap<Class, Result, Arguments...>(member, std::index_sequence_for<Arguments...>());
  }

  void addMethod(const std::string& name, Method method);
  void addProperty(Property property, Method setter, Method getter);
  void addOverride(const char* name, Method method);

  ClassRecord* record_;
};

}  // namespace motes::godot
