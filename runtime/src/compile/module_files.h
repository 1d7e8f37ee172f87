// Reading the files of the custom modules that an effect uses, and of those that they use.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "compile/module_expansion.h"
#include "motes/host.h"

namespace motes {

inline constexpr int kMaxModuleDepth = 16;
/// For one file. A module counts once for each way in which it is used, and so does its text, against kMaxFileBytes.
inline constexpr std::size_t kMaxModuleUses = 1024;

/// A file that another names, as a link or a module.
struct NamedFile {
  std::optional<EffectDesc> desc{};
  std::size_t bytes = 0;
  std::string failure{};  ///< Why there is no description, for the place that names the file.
};

/// Adds the file's own problems to `diagnostics`.
NamedFile readNamedFile(const std::string& path, const Catalog& catalog, const FileReader& files,
                        std::vector<Diagnostic>& diagnostics);

/// Each file is read and expanded once, however often it is used.
class ModuleFiles {
 public:
  /// What a file's modules add to it.
  struct Size {
    std::size_t uses = 0, bytes = 0;
    int depth = 0;
  };

  ModuleFiles(const Catalog& catalog, const FileReader& files, std::vector<Diagnostic>& diagnostics)
      : catalog_(catalog), files_(files), diagnostics_(diagnostics) {}

  /// It stops at the first error, and gives none. The result lasts no longer than this does.
  std::optional<Expansion> expand(EffectDesc effect, const std::string& path, Size& size, int depth = 0);
  [[nodiscard]] std::vector<std::string> paths() const;

 private:
  struct Entry {
    std::string path;
    Size size{};
    std::optional<Expansion> module{};  ///< None while its own modules are being followed.
  };

  const Entry* open(const std::string& from, const BlockView& use, int depth);
  std::nullptr_t refuse(const std::string& from, const BlockView& use, std::string cause);

  const Catalog& catalog_;
  const FileReader& files_;
  std::vector<Diagnostic>& diagnostics_;
  std::deque<Entry> entries_;
};

}  // namespace motes
