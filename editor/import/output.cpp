// Writing an imported effect without harming what is already in the folder.
#include <map>
#include <set>

#include "authoring/assets.h"
#include "files/paths.h"
#include "files/staging.h"
#include "import/core/finishing.h"
#include "import/core/text.h"
#include "import/import.h"

namespace motes::foreign {
namespace {

namespace fs = std::filesystem;

files::Policy policyFor(const Imported& imported, bool force) {
  return {.maker = files::Maker::Import, .inputs = imported.filesRead, .force = force};
}

/// Finds each asset the first name that is free, or whose file already holds it.
class AssetPlacer {
 public:
  explicit AssetPlacer(const fs::path& effect)
      : folder_(effect.parent_path()), taken_{asciiLowerCase(files::utf8(effect.filename()))} {}

  std::string place(const AssetFile& asset) {
    for (int turn = 1;; ++turn) {
      std::string name = numberedName(asset.name, turn);
      const fs::path target = folder_ / files::pathFromUtf8(name);
      std::error_code ignored;
      const fs::file_status status = fs::symlink_status(target, ignored);
      if (fs::exists(status)) {
        const Result<std::string> there = readFile(files::utf8(target), asset.bytes.size());
        if (!fs::is_symlink(status) && there && *there == asset.bytes) return name;
      } else if (taken_.insert(asciiLowerCase(name)).second) {
        newFiles.push_back({files::utf8(target), asset.bytes});
        return name;
      }
    }
  }

  std::vector<files::File> newFiles;

 private:
  fs::path folder_;
  std::set<std::string> taken_;  ///< In lower case, since some disks ignore it.
};

}  // namespace

std::optional<files::WriteError> checkOutput(const Imported& imported, const std::string& path) {
  std::optional<files::WriteError> error = files::checkOutputs({path}, policyFor(imported, false));
  if ((error && !error->canForce) || files::hasExtension(path, ".json")) return error;
  return files::WriteError{fileError(path, "an effect's name must end in .json, as in fire.json")};
}

Result<std::vector<std::string>> writeImported(const Imported& imported, const std::string& path, bool force) {
  if (const auto error = checkOutput(imported, path); error && !(force && error->canForce)) return Error(*error);
  AssetPlacer placer(files::pathFromUtf8(path));
  std::map<std::string, std::string> names;
  for (const AssetFile& asset : imported.assets) names[asset.name] = placer.place(asset);
  EffectDesc effect = imported.effect;
  forEachAssetName(effect, [&](std::string& name) { name = names.at(name); });

  std::vector<std::string> written{path};
  for (const files::File& file : placer.newFiles) written.push_back(file.path);
  // Last, so that a game that watches it never finds it without its textures.
  placer.newFiles.push_back({path, files::stampedText(std::move(effect), files::Maker::Import)});
  if (const auto error = files::write(placer.newFiles, policyFor(imported, force))) return Error(*error);
  return written;
}

}  // namespace motes::foreign
