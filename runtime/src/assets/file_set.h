// The files that something was made from, and whether they have changed since.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "motes/host.h"

namespace motes {

/// It changes whenever its file does. None is for a file that is missing.
using FileStamp = std::optional<std::uint64_t>;
using StampReader = std::function<FileStamp(const std::string& path)>;

/// By a file's time and size on disk or, since a game's reader may have no disk behind it, by what that reads.
FileStamp stampOf(const std::string& path, const FileReader& files);

class FileSet {
 public:
  /// With no `stamps`, it uses stampOf.
  FileSet(FileReader files, StampReader stamps) : files_(std::move(files)), stamps_(std::move(stamps)) {}

  /// Takes the file to be unchanged as it is now.
  void add(const std::string& path);
  /// Gives the files that have changed, once all are just as the last look found them. Until then a save may be under
  /// way. They count as changed until `accept` or `record`.
  [[nodiscard]] std::set<std::string> look();
  /// Takes what the last look found as unchanged.
  void accept();
  /// Calls `load` with a reader, and then holds just the files that it has read or tried to.
  void record(const std::function<void(const FileReader&)>& load);
  [[nodiscard]] bool holds(const std::string& path) const { return entries_.contains(path); }

 private:
  struct Entry {
    FileStamp accepted, seen;
  };

  [[nodiscard]] FileStamp stamp(const std::string& path) const {
    return stamps_ ? stamps_(path) : stampOf(path, files_);
  }

  FileReader files_;
  StampReader stamps_;
  std::map<std::string, Entry> entries_;  ///< By normalised path.
};

}  // namespace motes
