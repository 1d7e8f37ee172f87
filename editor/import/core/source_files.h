// The only way that an import reads a file other than its source.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace motes::foreign {

/// Whatever fails throws an ImportError. Paths that it gives are absolute, with no links in them.
class SourceFiles {
 public:
  /// Files may come from the folder of `source`, and from those within it.
  explicit SourceFiles(const std::string& source);
  /// Widens that to the nearest folder above that holds project.godot, if there is one.
  void useGodotProject();
  /// Widens it to a folder that the user has named, which must hold the source.
  void useRoot(const std::string& folder);

  /// A path that is relative to the file `from`. Failing that, the end of it is looked for in the source's folder.
  [[nodiscard]] std::string findRelative(const std::string& path, const std::string& from) const;
  /// The file beside the source that has the last part of this path as its name.
  [[nodiscard]] std::string findNeighbour(const std::string& path) const;
  /// A path that starts with res://, or that is relative to the file `from`.
  [[nodiscard]] std::string findInProject(const std::string& path, const std::string& from) const;
  /// Reads what one of those has found.
  std::string read(const std::string& found);

  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] const std::vector<std::string>& filesRead() const { return filesRead_; }

 private:
  /// Empty if there is none.
  [[nodiscard]] std::string find(const std::string& folder, const std::string& relative) const;

  std::string source_, folder_, root_;
  bool hasProject_ = false;
  std::vector<std::string> filesRead_;
  std::size_t bytesRead_ = 0;
};

}  // namespace motes::foreign
