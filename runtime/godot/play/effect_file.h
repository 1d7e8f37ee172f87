// An effect's file, and the last sound effect that it has held.
#pragma once

#include <chrono>
#include <set>

#include "motes/effect.h"
#include "play/files.h"

namespace motes::godot {

class EffectFile {
 public:
  /// If the file is bad, what was last sound at that path stays.
  void load(const std::string& path);
  /// Reads it again if it, or anything that it needs, has been saved. Gives the paths of those. It looks a few times a
  /// second, and only where the project's files are on disk.
  std::set<std::string> reloadIfSaved();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Empty if it has never loaded.
  [[nodiscard]] const Effect& effect() const { return effect_; }
  /// Of the last load.
  [[nodiscard]] std::span<const Diagnostic> diagnostics() const { return diagnostics_; }
  /// Those, the assets that can't be read, and the parts that Godot draws otherwise.
  [[nodiscard]] const std::vector<std::string>& problems() const;
  /// The names of its `supplied` shapes.
  [[nodiscard]] const std::set<std::string>& suppliedNames() const { return suppliedNames_; }
  /// The other files that it needs, whether or not they exist.
  [[nodiscard]] std::vector<std::string> dependencies() const;

 private:
  std::string path_;
  Effect effect_;
  std::vector<Diagnostic> diagnostics_;
  mutable std::optional<std::vector<std::string>> problems_;
  std::set<std::string> suppliedNames_, needed_;
  std::optional<FileSet> watched_;
  std::chrono::steady_clock::time_point nextLook_{};
};

}  // namespace motes::godot
