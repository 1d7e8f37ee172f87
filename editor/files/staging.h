// Writing a set of files: all of them whole, or none.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "files/policy.h"

class QTemporaryDir;

namespace motes::files {

/// Keeps files in hidden folders, on the same disks as their targets, until all are whole. What was not committed is
/// removed with it. Whatever goes wrong throws WriteError.
class Staging {
 public:
  /// Applies the rule of policy.h to the paths.
  Staging(std::vector<std::string> paths, Policy policy);
  ~Staging();

  /// Where to write the file that `commit` will move to `paths[index]`.
  [[nodiscard]] const std::filesystem::path& temporary(std::size_t index) const { return files_[index].temporary; }
  /// Stamps the pictures of a render or a bake, applies the rule once more, and moves the files into place.
  void commit();

 private:
  struct Move {
    std::filesystem::path temporary, target;
  };

  static std::error_code moveIntoPlace(const Move& file);
  void undo(std::size_t count) const;

  std::vector<std::string> paths_;
  Policy policy_;
  std::vector<Move> files_;
  std::map<std::filesystem::path, std::unique_ptr<QTemporaryDir>> hidden_;
};

struct File {
  std::string path;
  std::string bytes;
};

/// Stages and commits files that are already in memory.
[[nodiscard]] std::optional<WriteError> write(const std::vector<File>& files, const Policy& policy);

}  // namespace motes::files
