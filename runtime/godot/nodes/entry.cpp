// Where Godot starts and stops the extension.
#include "godot_texts.h"
#include "nodes/node_classes.h"

namespace motes::godot {
namespace {

/// A plugin of an extension needs no enabling. This one only starts the add-on's, which is in GDScript.
class EditorStarter : public Extension {
 public:
  using Extension::Extension;

 private:
  void notified(int what) override {
    constexpr int kReady = 13;
    if (what != kReady) return;
    String library;
    api.get_library_path(api.library, &library);
    const Variant folder = Variant::copyOf(GDEXTENSION_VARIANT_TYPE_STRING, &library).call<Variant>("get_base_dir"_n);
    const auto path = Object::singleton("ProjectSettings"_n)
                          .call<Variant>("localize_path"_n, folder.as<std::string>() + "/../editor/plugin.gd");
    if (const auto script = Object::singleton("ResourceLoader"_n).call<Object>("load"_n, path))
      self().call("add_child"_n, script.call<Object>("new"_n));
  }
};

std::optional<Object> loader;

GDExtensionInterfaceGetProcAddress findFunction = nullptr;

void start(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    setNamesKept(true);
    EffectResource::bind();
    EffectLoader::bind();
    Effect3D::bind();
    Effect2D::bind();
    loader = Object::create("MotesEffectLoader"_n);
    Object::singleton("ResourceLoader"_n).call("add_resource_format_loader"_n, *loader, true);
  } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
    ClassBinder::add<EditorStarter>("MotesEditorPlugin", "EditorPlugin");
    api.editor_add_plugin(&"MotesEditorPlugin"_n);
    // Only the editor has this function.
    const auto document = reinterpret_cast<void (*)(const char*)>(findFunction("editor_help_load_xml_from_utf8_chars"));
    for (const char* text : {shaders::effect_xml, shaders::node_3d_xml, shaders::node_2d_xml}) document(text);
  }
}

void stop(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
    api.editor_remove_plugin(&"MotesEditorPlugin"_n);
    ClassBinder::removeFrom("MotesEditorPlugin"_n);
  } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    Director::shutDown();
    Object::singleton("ResourceLoader"_n).call("remove_resource_format_loader"_n, *loader);
    loader.reset();
    ClassBinder::removeFrom("MotesEffect"_n);
    setNamesKept(false);
  }
}

}  // namespace
}  // namespace motes::godot

#ifdef _WIN32
#define MOTES_GODOT_EXPORT __declspec(dllexport)
#else
#define MOTES_GODOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" MOTES_GODOT_EXPORT GDExtensionBool motes_godot_start(GDExtensionInterfaceGetProcAddress find,
                                                                GDExtensionClassLibraryPtr library,
                                                                GDExtensionInitialization* initialization) {
  using namespace motes::godot;
  findFunction = find;
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, start, stop};
  return loadInterface(find, library);
}
