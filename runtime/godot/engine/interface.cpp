#include "engine/interface.h"

namespace motes::godot {

Interface api;

bool loadInterface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
  const auto load = [find]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find(name));
    return function != nullptr;
  };
#define MOTES_LOAD(Type, name) \
  if (!load(api.name, #name)) return false;
  MOTES_GODOT_FUNCTIONS(MOTES_LOAD)
#undef MOTES_LOAD
  api.library = library;
  for (int index = 1; index <= GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR4_ARRAY; ++index) {
    const auto type = static_cast<GDExtensionVariantType>(index);
    api.toVariant[type] = api.get_variant_from_type_constructor(type);
    api.fromVariant[type] = api.get_variant_to_type_constructor(type);
    api.destroy[type] = api.variant_get_ptr_destructor(type);
  }
  return true;
}

void reportError(const std::string& text) { api.print_error(text.c_str(), "Motes", "", 0, false); }

void report(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& each : diagnostics)
    (each.severity == Severity::Error ? api.print_error : api.print_warning)(each.message().c_str(), "Motes", "", 0,
                                                                             false);
}

}  // namespace motes::godot
