// Writing an imported effect without harming what is already in the folder.
#include <map>
#include <set>

#include "authoring/assets.h"
#include "document/assets.h"
#include "files/paths.h"
#include "files/staging.h"
#include "import/core/text.h"
#include "import/import.h"

namespace motes::foreign {
namespace {

namespace fs = std::filesystem;

files::Policy policyFor(const Imported& imported, bool force) {
  return {.maker = files::Maker::Import, .inputs = imported.filesRead, .force = force};
}

/// The first name for the asset that is free in `folder`, or whose file already holds the same bytes. A free name is
/// added to `taken`, in lower case since some disks ignore case, and its file to `newFiles`.
std::string chooseName(const AssetFile& asset, const fs::path& folder, std::set<std::string>& taken,
                       std::vector<files::File>& newFiles) {
  for (int attempt = 1;; ++attempt) {
    std::string name = numberedName(asset.name, attempt);
    const fs::path target = folder / files::pathFromUtf8(name);
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(target, ignored);
    if (fs::exists(status)) {
      const Result<std::string> there = readFile(files::utf8(target), asset.bytes.size());
      if (!fs::is_symlink(status) && there && *there == asset.bytes) return name;
    } else if (taken.insert(asciiLowerCase(name)).second) {
      newFiles.push_back({files::utf8(target), asset.bytes});
      return name;
    }
  }
}

}  // namespace

std::optional<files::WriteError> checkOutput(const Imported& imported, const std::string& path) {
  std::optional<files::WriteError> error = files::checkOutputs({path}, policyFor(imported, false));
  if ((error && !error->canForce) || files::hasExtension(path, ".json")) return error;
  return files::WriteError{fileError(path, "an effect's name must end in .json, as in fire.json")};
}

Result<std::vector<std::string>> writeImported(const Imported& imported, const std::string& path, bool force) {
  if (const auto error = checkOutput(imported, path); error && !(force && error->canForce)) return Error(*error);
  const fs::path target = files::pathFromUtf8(path), folder = target.parent_path();
  std::set<std::string> taken{asciiLowerCase(files::utf8(target.filename()))};
  std::vector<files::File> newFiles;
  std::map<std::string, std::string> names;
  for (const AssetFile& asset : imported.assets) names[asset.name] = chooseName(asset, folder, taken, newFiles);
  EffectDesc effect = imported.effect;
  editor::forEachAsset(effect, [&](std::string& name, const auto&) { name = names.at(name); });

  std::vector<std::string> written{path};
  for (const files::File& file : newFiles) written.push_back(file.path);
  // Last, so that a game that watches it never finds it without its textures.
  newFiles.push_back({path, files::stampedText(std::move(effect), files::Maker::Import)});
  if (const auto error = files::write(newFiles, policyFor(imported, force))) return Error(*error);
  return written;
}

}  // namespace motes::foreign
