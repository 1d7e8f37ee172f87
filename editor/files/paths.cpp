#include "files/paths.h"

#include "authoring/model.h"

namespace motes::files {

namespace fs = std::filesystem;

fs::path pathFromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path resolve(const std::string& path, std::error_code& error) {
  fs::path resolved = fs::absolute(pathFromUtf8(path), error);
  // Twice, since the first pass only shortens "absent/../link" to "link".
  for (int pass = 0; pass < 2 && !error; ++pass) resolved = fs::weakly_canonical(resolved, error);
  return resolved;
}

fs::path nearestExisting(fs::path path) {
  std::error_code ignored;
  while (!fs::exists(fs::symlink_status(path, ignored)) && path.has_relative_path()) path = path.parent_path();
  return path;
}

bool hasExtension(const std::string& path, std::string_view extension) {
  return equalIgnoringCase(utf8(pathFromUtf8(path).extension()), extension);
}

}  // namespace motes::files
