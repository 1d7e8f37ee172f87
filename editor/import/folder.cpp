// Finding the effects in a folder.
#include <algorithm>
#include <fstream>
#include <set>

#include "files/paths.h"
#include "import/core/text.h"
#include "import/import.h"

namespace motes::foreign {
namespace {

namespace fs = std::filesystem;

bool isEffect(const fs::path& path) {
  std::string start(kBytesToDetect, '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(static_cast<std::size_t>(file.read(start.data(), std::ssize(start)).gcount()));
  const std::optional<Format> format = detectFormat(start);
  // A damaged one is still to be reported.
  if (!format)
    return files::hasExtension(files::utf8(path), ".efkefc") || files::hasExtension(files::utf8(path), ".efkproj");
  if (*format != Format::Godot && *format != Format::Plist) return true;
  // Most scenes and property lists hold something else.
  const Result<std::string> bytes = readFile(files::utf8(path), kMaxSourceBytes);
  return !bytes || decodeTextUnchecked(*bytes).find("Particle") != std::string::npos;
}

}  // namespace

Result<std::vector<FoundEffect>> findEffects(const std::string& folder) {
  const fs::path root = files::pathFromUtf8(folder);
  std::set<fs::path> sources;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(root, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code ignored;
    if (files::utf8(entry->path().filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (fs::is_regular_file(entry->symlink_status(ignored)) && isEffect(entry->path())) {
      sources.insert(entry->path());
    }
  }
  if (error) return fileError(folder, "the folder can't be read: " + error.message());

  std::vector<FoundEffect> found;
  std::set<std::string> taken;
  for (const fs::path& source : sources) {
    const fs::path within = source.lexically_relative(root);
    const auto nameAt = [&](int attempt) {
      return files::utf8(within.parent_path() /
                         files::pathFromUtf8(numberedName(files::utf8(within.stem()) + ".json", attempt)));
    };
    int attempt = 1;
    while (!taken.insert(asciiLowerCase(nameAt(attempt))).second) ++attempt;
    found.push_back({files::utf8(source), nameAt(attempt)});
  }
  return found;
}

}  // namespace motes::foreign
