// MotesEffect, and the loader that makes one of an effect's file.
#pragma once

#include "engine/class_binder.h"
#include "play/effect_file.h"

namespace motes::godot {

class EffectResource : public Extension {
 public:
  using Extension::Extension;
  static void bind();

  [[nodiscard]] const EffectFile& file() const { return file_; }
  /// Rises with each load.
  [[nodiscard]] int version() const { return version_; }
  void reloadIfSaved();

 private:
  void setSourcePath(const std::string& path);
  [[nodiscard]] std::string sourcePath() const { return file_.path(); }
  [[nodiscard]] std::vector<std::string> problems() const { return file_.problems(); }
  [[nodiscard]] std::vector<std::string> dependencies() const { return file_.dependencies(); }
  [[nodiscard]] std::vector<std::string> parameterNames() const;
  [[nodiscard]] std::vector<std::string> emitterNames() const;
  void prepare();
  Object playOnce(const Name& className, const Object& parent, const Variant& position);
  ObjectOf<"MotesEffect3D"> play3D(const ObjectOf<"Node">& parent, Vec3 position);
  ObjectOf<"MotesEffect2D"> play2D(const ObjectOf<"Node">& parent, Vec2 position);
  void announceLoad();

  EffectFile file_;
  int version_ = 0;
};

/// An importer would claim every JSON file. A loader can look inside, and leave the others to Godot's own.
class EffectLoader : public Extension {
 public:
  using Extension::Extension;
  static void bind();

 private:
  [[nodiscard]] std::vector<std::string> extensions() const { return {"json"}; }
  [[nodiscard]] bool handles(const StringName& type) const;
  [[nodiscard]] bool recognizes(const std::string& path, const StringName& type) const;
  [[nodiscard]] std::string typeOf(const std::string& path) const;
  [[nodiscard]] std::vector<std::string> dependenciesOf(const std::string& path) const;
  [[nodiscard]] int renameDependencies() const;
  [[nodiscard]] Variant load(const std::string& path) const;
};

}  // namespace motes::godot
