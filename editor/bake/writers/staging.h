// Keeps a bake's files out of sight until all of them are whole.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

class QTemporaryDir;

namespace motes::bake {

std::filesystem::path pathFromUtf8(std::string_view text);
std::string utf8(const std::filesystem::path& path);

/// A file on its way into a folder. Whatever goes wrong throws Failure.
struct StagedFile {
  std::filesystem::path temporary, target;

  /// Gives the system's last error, if there is no other cause.
  [[noreturn]] void fail(const std::string& cause = {}) const;
  [[nodiscard]] std::ofstream open() const;
  void close(std::ofstream& stream) const;
  void write(std::string_view bytes) const;
};

/// A hidden folder on the same disk as the real one, which is removed with all that was not committed.
class Staging {
 public:
  /// `sources` are files that must not be replaced.
  Staging(std::filesystem::path folder, bool mayCreateFolder, const std::vector<std::string>& sources);
  ~Staging();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Throws Failure if the name is taken by something that must stay.
  StagedFile add(const std::string& name);
  /// Moves the files into place, and gives their paths.
  std::vector<std::string> commit();

 private:
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> sources_;
  std::unique_ptr<QTemporaryDir> hidden_;
  std::vector<StagedFile> files_;
};

}  // namespace motes::bake
