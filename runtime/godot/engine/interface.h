// The functions of Godot's C interface that the extension uses. Godot 4.3 has them all.
#pragma once

#include <gdextension_interface.h>

#include <span>

#include "motes/result.h"

namespace motes::godot {

// clang-format off
#define MOTES_GODOT_FUNCTIONS(X)                                                \
  X(CallableCustomCreate2, callable_custom_create2)                             \
  X(ClassdbConstructObject, classdb_construct_object)                           \
  X(ClassdbGetMethodBind, classdb_get_method_bind)                              \
  X(ClassdbRegisterExtensionClass3, classdb_register_extension_class3)          \
  X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
  X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)            \
  X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                \
  X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)        \
  X(EditorAddPlugin, editor_add_plugin)                                         \
  X(EditorRemovePlugin, editor_remove_plugin)                                   \
  X(GetLibraryPath, get_library_path)                                           \
  X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)           \
  X(GetVariantToTypeConstructor, get_variant_to_type_constructor)               \
  X(GlobalGetSingleton, global_get_singleton)                                   \
  X(ImagePtrw, image_ptrw)                                                      \
  X(ObjectGetInstanceBinding, object_get_instance_binding)                      \
  X(ObjectGetInstanceFromId, object_get_instance_from_id)                       \
  X(ObjectGetInstanceId, object_get_instance_id)                                \
  X(ObjectMethodBindCall, object_method_bind_call)                              \
  X(ObjectSetInstance, object_set_instance)                                     \
  X(ObjectSetInstanceBinding, object_set_instance_binding)                      \
  X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)  \
  X(PrintError, print_error)                                                    \
  X(PrintWarning, print_warning)                                                \
  X(RefSetObject, ref_set_object)                                               \
  X(StringNameNewWithUtf8CharsAndLen, string_name_new_with_utf8_chars_and_len)  \
  X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)         \
  X(StringToUtf8Chars, string_to_utf8_chars)                                    \
  X(VariantCall, variant_call)                                                  \
  X(VariantCanConvertStrict, variant_can_convert_strict)                        \
  X(VariantConstruct, variant_construct)                                        \
  X(VariantDestroy, variant_destroy)                                            \
  X(VariantGet, variant_get)                                                    \
  X(VariantGetPtrDestructor, variant_get_ptr_destructor)                        \
  X(VariantGetType, variant_get_type)                                           \
  X(VariantHashCompare, variant_hash_compare)                                   \
  X(VariantNewCopy, variant_new_copy)
// clang-format on

struct Interface {
#define MOTES_DECLARE(Type, name) GDExtensionInterface##Type name = nullptr;
  MOTES_GODOT_FUNCTIONS(MOTES_DECLARE)
#undef MOTES_DECLARE

  GDExtensionClassLibraryPtr library = nullptr;
  // By variant type. A type that needs no destructor has none.
  GDExtensionVariantFromTypeConstructorFunc toVariant[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX]{};
  GDExtensionTypeFromVariantConstructorFunc fromVariant[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX]{};
  GDExtensionPtrDestructor destroy[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX]{};
};

extern Interface api;

/// False if this Godot lacks a function.
bool loadInterface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// These go to Godot's log.
void reportError(const std::string& text);
void report(std::span<const Diagnostic> diagnostics);

}  // namespace motes::godot
