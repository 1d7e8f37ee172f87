#include "engine/class_binder.h"

#include <deque>
#include <list>
#include <map>

namespace motes::godot {

struct ClassRecord {
  Name name, parent;
  Extension* (*create)(GDExtensionObjectPtr);
  std::list<Method> methods{};
  std::map<std::string, Method> overrides{};
};

namespace {

std::list<ClassRecord> classes;

/// Properties as Godot's interface takes them. It owns the texts that they point to.
class PropertyInfos {
 public:
  explicit PropertyInfos(std::span<const Property> properties) {
    for (const Property& each : properties) {
      infos_.push_back({each.type, &names_.emplace_back(each.name), &names_.emplace_back(each.className),
                        static_cast<std::uint32_t>(each.hint), &hints_.emplace_back(each.hintText), each.usage});
    }
    // Godot hands a list back by its first entry alone, so one more entry leads to the owner.
    infos_.push_back({.name = this});
  }
  static PropertyInfos* ownerOf(const GDExtensionPropertyInfo* infos, std::uint32_t count) {
    return static_cast<PropertyInfos*>(infos[count].name);
  }

  GDExtensionPropertyInfo* data() { return infos_.data(); }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(infos_.size() - 1); }

 private:
  std::deque<Name> names_;
  std::deque<String> hints_;
  std::vector<GDExtensionPropertyInfo> infos_;
};

Extension& objectOf(GDExtensionClassInstancePtr instance) { return *static_cast<Extension*>(instance); }
std::string textOf(GDExtensionConstStringNamePtr name) {
  return Variant::copyOf(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name).as<std::string>();
}

GDExtensionBool give(const std::optional<Variant>& value, GDExtensionVariantPtr result) {
  if (value) *static_cast<Variant*>(result) = *value;
  return value.has_value();
}

void writeResult(Variant::Type type, Variant value, GDExtensionTypePtr result) {
  if (type == GDEXTENSION_VARIANT_TYPE_NIL) {
    *static_cast<Variant*>(result) = std::move(value);
  } else if (type != GDEXTENSION_VARIANT_TYPE_OBJECT) {
    if (api.destroy[type]) api.destroy[type](result);
    api.fromVariant[type](result, &value);
  } else if (const Object object(value); object.is("RefCounted"_n)) {
    api.ref_set_object(result, object.pointer());
  } else {
    *static_cast<GDExtensionObjectPtr*>(result) = object.pointer();
  }
}

/// For a caller that knows the signature.
void callWithValues(void* data, GDExtensionClassInstancePtr instance, const GDExtensionConstTypePtr* values,
                    GDExtensionTypePtr result) {
  const Method& method = *static_cast<Method*>(data);
  std::vector<Variant> arguments;
  for (const Property& argument : method.arguments) {
    const GDExtensionConstTypePtr value = values[arguments.size()];
    arguments.push_back(value ? Variant::copyOf(argument.type, value) : Variant());
  }
  Variant value = method.call(objectOf(instance), arguments);
  if (method.result) writeResult(method.result->type, std::move(value), result);
}

bool fits(const Variant& given, const Property& argument) {
  if (argument.type == GDEXTENSION_VARIANT_TYPE_NIL) return true;
  if (api.variant_can_convert_strict(given.type(), argument.type) == 0) return false;
  return !Object(given) || Object(given).is(Name(argument.className)) || argument.className.empty();
}

void callWithVariants(void* data, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr* given,
                      GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<Method*>(data);
  const auto most = static_cast<std::int32_t>(method.arguments.size());
  const auto least = most - static_cast<std::int32_t>(method.defaults.size());
  if (count < least || count > most) {
    *error = {count < least ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0,
              count < least ? least : most};
    return;
  }
  std::vector<Variant> arguments;
  for (std::int32_t i = 0; i < most; ++i) {
    arguments.push_back(i < count ? *static_cast<const Variant*>(given[i]) : method.defaults[i - least]);
    if (fits(arguments.back(), method.arguments[i])) continue;
    *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, method.arguments[i].type};
    return;
  }
  *static_cast<Variant*>(result) = method.call(objectOf(instance), arguments);
  error->error = GDEXTENSION_CALL_OK;
}

void bindExtraProperties(GDExtensionClassCreationInfo3& info) {
  info.set_func = [](auto instance, auto name, GDExtensionConstVariantPtr value) -> GDExtensionBool {
    return objectOf(instance).setExtra(textOf(name), *static_cast<const Variant*>(value));
  };
  info.get_func = [](auto instance, auto name, auto result) {
    return give(objectOf(instance).extra(textOf(name)), result);
  };
  info.property_can_revert_func = [](auto instance, auto name) -> GDExtensionBool {
    return objectOf(instance).defaultOfExtra(textOf(name)).has_value();
  };
  info.property_get_revert_func = [](auto instance, auto name, auto result) {
    return give(objectOf(instance).defaultOfExtra(textOf(name)), result);
  };
  info.get_property_list_func = [](auto instance, std::uint32_t* count) -> const GDExtensionPropertyInfo* {
    auto* infos = new PropertyInfos(objectOf(instance).extraProperties());
    *count = infos->size();
    return infos->data();
  };
  info.free_property_list_func = [](auto, auto infos, auto count) { delete PropertyInfos::ownerOf(infos, count); };
}

GDExtensionObjectPtr createInstance(void* data) {
  static constexpr GDExtensionInstanceBindingCallbacks kNoCallbacks{};
  const ClassRecord& record = *static_cast<ClassRecord*>(data);
  GDExtensionObjectPtr owner = api.classdb_construct_object(&record.parent);
  Extension* instance = record.create(owner);
  api.object_set_instance(owner, &record.name, instance);
  api.object_set_instance_binding(owner, api.library, instance, &kNoCallbacks);
  return owner;
}

}  // namespace

ClassBinder::ClassBinder(const char* name, const char* parent, Extension* (*create)(GDExtensionObjectPtr))
    : record_(&classes.emplace_back(ClassRecord{Name(name), Name(parent), create})) {
  GDExtensionClassCreationInfo3 info{.is_exposed = true, .create_instance_func = createInstance};
  info.class_userdata = record_;
  info.free_instance_func = [](void*, auto instance) { delete &objectOf(instance); };
  info.notification_func = [](auto instance, std::int32_t what, GDExtensionBool) { objectOf(instance).notified(what); };
  info.get_virtual_call_data_func = [](void* data, auto method) -> void* {
    std::map<std::string, Method>& overrides = static_cast<ClassRecord*>(data)->overrides;
    const auto found = overrides.find(textOf(method));
    return found == overrides.end() ? nullptr : &found->second;
  };
  info.call_virtual_with_data_func = [](auto instance, auto, void* data, auto values, auto result) {
    callWithValues(data, instance, values, result);
  };
  bindExtraProperties(info);
  api.classdb_register_extension_class3(api.library, &record_->name, &record_->parent, &info);
}

void ClassBinder::removeFrom(const Name& first) {
  for (bool isLast = false; !isLast; classes.pop_back()) {
    isLast = Variant(classes.back().name) == Variant(first);
    api.classdb_unregister_extension_class(api.library, &classes.back().name);
  }
}

void ClassBinder::addMethod(const std::string& name, Method method) {
  Method& kept = record_->methods.emplace_back(std::move(method));
  Name methodName(name);
  PropertyInfos arguments(kept.arguments), result(std::array{kept.result.value_or(Property{})});
  std::vector metadata(kept.arguments.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
  std::vector<GDExtensionVariantPtr> defaults;
  defaults.reserve(kept.defaults.size());
  for (Variant& each : kept.defaults) defaults.push_back(&each);
  const GDExtensionClassMethodInfo info{.name = &methodName,
                                        .method_userdata = &kept,
                                        .call_func = callWithVariants,
                                        .ptrcall_func = callWithValues,
                                        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                        .has_return_value = kept.result.has_value(),
                                        .return_value_info = result.data(),
                                        .argument_count = arguments.size(),
                                        .arguments_info = arguments.data(),
                                        .arguments_metadata = metadata.data(),
                                        .default_argument_count = static_cast<std::uint32_t>(defaults.size()),
                                        .default_arguments = defaults.data()};
  api.classdb_register_extension_class_method(api.library, &record_->name, &info);
}

void ClassBinder::addProperty(Property property, Method setter, Method getter) {
  property.type = getter.result->type;
  property.className = getter.result->className;
  const std::string set = "set_" + property.name;
  const std::string get = (property.type == GDEXTENSION_VARIANT_TYPE_BOOL ? "is_" : "get_") + property.name;
  setter.arguments[0].name = property.name;
  addMethod(set, std::move(setter));
  addMethod(get, std::move(getter));
  const Name setterName(set), getterName(get);
  api.classdb_register_extension_class_property(api.library, &record_->name, PropertyInfos({&property, 1}).data(),
                                                &setterName, &getterName);
}

void ClassBinder::addOverride(const char* name, Method method) { record_->overrides.emplace(name, std::move(method)); }

void ClassBinder::signal(const char* name, const std::vector<Property>& arguments) {
  const Name signalName(name);
  PropertyInfos infos(arguments);
  api.classdb_register_extension_class_signal(api.library, &record_->name, &signalName, infos.data(), infos.size());
}

}  // namespace motes::godot
