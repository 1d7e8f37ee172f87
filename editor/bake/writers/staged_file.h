// One of a bake's files, while it is kept out of sight.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace motes::bake {

/// Whatever goes wrong throws files::WriteError.
struct StagedFile {
  std::filesystem::path temporary;
  std::string target;

  /// Gives the system's last error, if there is no other cause.
  [[noreturn]] void fail(const std::string& cause = {}) const;
  [[nodiscard]] std::ofstream open() const;
  void close(std::ofstream& stream) const;
  void write(std::string_view bytes) const;
};

}  // namespace motes::bake
