// Reading the files that an effect links, and the files that those link, with their custom modules expanded.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "compile/module_files.h"
#include "model/block_view.h"
#include "model/effect_file.h"
#include "motes/host.h"

namespace motes {

inline constexpr int kMaxLinkDepth = 16;
// These count a file once for each way in which it is linked, so ten links of ten links are a hundred.
inline constexpr std::size_t kMaxLinksInAll = 1024, kMaxEmittersInAll = 1024;
inline constexpr std::size_t kMaxBytesInAll = std::size_t{64} << 20U;

struct SourceFile {
  std::string path;
  const EffectDesc* desc = nullptr;
  std::vector<const SourceFile*> links{};  ///< Parallel to EffectDesc::links. Null for one that is switched off.
};

/// Each file is read once, however often it is linked.
class LinkedFiles {
 public:
  /// Adds what is wrong with any of them to `diagnostics`. With an error there, the result can't be compiled.
  LinkedFiles(const EffectDesc& root, const std::string& path, const Catalog& catalog, const FileReader& files,
              std::vector<Diagnostic>& diagnostics);

  [[nodiscard]] const SourceFile& root() const { return entries_.front().file; }
  /// All but the root's, and those of the modules.
  [[nodiscard]] std::vector<std::string> paths() const;
  /// The compiler's diagnostics point into the expanded descriptions. These point into the files as they are written.
  [[nodiscard]] std::vector<Diagnostic> traced(std::vector<Diagnostic> diagnostics) const;
  /// Likewise for one place.
  void trace(std::string& file, std::string& pointer) const;

 private:
  /// Of a file with all that it links.
  struct Size {
    std::size_t links = 0, emitters = 0, grids = 0, bytes = 0;
    int depth = 0;
  };
  struct Entry {
    SourceFile file;
    EffectDesc linked{};  ///< What `file` points to, unless that is the root as it was given.
    Size size{};
    bool isOpen = true;                   ///< Its links are being followed.
    std::optional<Expansion> expanded{};  ///< What `file` points to instead, if it uses custom modules.
  };

  void completeVariant(Entry& entry) const;
  bool expandModulesOf(Entry& entry);
  std::vector<Diagnostic> trace(Diagnostic& diagnostic) const;
  bool followLinks(Entry& entry, int depth);
  Entry* open(const Entry& from, const BlockView& link, int depth);
  bool refuse(const Entry& from, const BlockView& link, std::string cause);

  const Catalog& catalog_;
  const FileReader& files_;
  std::vector<Diagnostic>& diagnostics_;
  ModuleFiles modules_;
  std::deque<Entry> entries_;
  std::size_t ownDiagnostics_ = 0;  ///< How many there were before compiling began.
};

}  // namespace motes
