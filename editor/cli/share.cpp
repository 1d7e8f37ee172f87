#include <QCoreApplication>
#include <QDir>
#include <algorithm>

#include "authoring/assets.h"
#include "cli/arguments.h"
#include "files/paths.h"
#include "share/page.h"

namespace motes::cli {
namespace {

/// A folder stands for the .json files in it.
Result<std::vector<std::string>> listEffects(const std::vector<std::string>& given) {
  std::vector<std::string> paths;
  for (const std::string& path : given) {
    const QDir folder(QString::fromStdString(path));
    if (path.empty() || !folder.exists()) {
      paths.push_back(path);
      continue;
    }
    const QStringList names = folder.entryList({"*.json"}, QDir::Files, QDir::Name | QDir::IgnoreCase);
    if (names.isEmpty()) return fileError(path, "the folder holds no .json file");
    for (const QString& name : names) paths.push_back(folder.filePath(name).toStdString());
  }
  return paths;
}

Result<share::Exhibit> readExhibit(const std::string& path, const Arguments& arguments) {
  const Result<std::string> bytes = readFile(path, kMaxFileBytes);
  if (!bytes) return bytes.error();
  // As it is on disk first, so that each message names the user's own file.
  const Result<Effect> effect = loadWithCatalog(*bytes, path, arguments.catalog());
  if (!effect) return effect.error();
  printDiagnostics(effect->warnings());
  Result<files::Bundle> bundle =
      files::gather(*readEffect(*bytes, path, arguments.catalog()).effect, arguments.catalog(),
                    QFileInfo(QString::fromStdString(path)).absolutePath().toStdString());
  if (!bundle) return bundle.error();
  Result<share::Exhibit> exhibit = share::makeExhibit(std::move(*bundle), path);
  if (!exhibit || arguments.has("outside-files")) return exhibit;
  Error outside;
  for (const files::Bundle::Asset& asset : exhibit->bundle.assets) {
    if (!asset.isOutside) continue;
    outside.diagnostics.push_back({.file = path,
                                   .cause = "it takes in " + asset.source +
                                            ", from outside its folder; to let whoever gets the page have a copy, "
                                            "add --outside-files"});
  }
  if (!outside.diagnostics.empty()) return outside;
  return exhibit;
}

Exit shareEffects(const Arguments& arguments) {
  arguments.require("output");
  const std::string output = *arguments.text("output");
  if (!files::hasExtension(output, ".html") && !files::hasExtension(output, ".htm"))
    refuseValue("output", "a name that ends in .html", output);
  // Qt finds the program's own folder only through one.
  int count = 1;
  std::string name = "motes";
  std::array words{name.data()};
  std::optional<QCoreApplication> application;
  if (!QCoreApplication::instance()) application.emplace(count, words.data());

  const Result<std::string> player = share::readPlayer();
  const Result<std::vector<std::string>> paths = player ? listEffects(arguments.files()) : player.error();
  if (printDiagnostics(paths.error().diagnostics)) return Exit::BadInput;
  const bool force = arguments.has("force");
  if (printWriteError(files::checkOutputs({output}, {.maker = files::Maker::Share, .inputs = *paths, .force = force})))
    return Exit::BadInput;

  std::vector<share::Exhibit> exhibits;
  for (const std::string& path : *paths) {
    Result<share::Exhibit> exhibit = readExhibit(path, arguments);
    printDiagnostics(exhibit.error().diagnostics);
    if (exhibit) exhibits.push_back(std::move(*exhibit));
  }
  if (exhibits.size() < paths->size()) return Exit::BadInput;
  const bool isGallery = exhibits.size() > 1;
  if (isGallery) share::drawThumbnails(exhibits);
  const std::string title = arguments.text("title").value_or(isGallery ? "Effects" : exhibits[0].title);
  if (!isGallery) exhibits[0].title = title;
  return printWriteError(share::writePage(*player, exhibits, title, output, *paths, force)) ? Exit::BadInput
                                                                                            : Exit::Done;
}

}  // namespace

Command shareCommand() {
  return {.name = "share",
          .files = Files::Many,
          .summary = "Writes one web page that plays an effect, or a gallery of several files or a folder.",
          .example = "effects/fireworks.json -o fireworks.html",
          .options = {{"output", "OUT.html", "The page to write. It needs no other file, and no network.", 'o'},
                      {"title", "TEXT", "The page's heading. The default is the effect's name."},
                      {"outside-files", "", "Lets the page hold files from outside the effect's folder."},
                      kForceOption},
          .run = shareEffects};
}

}  // namespace motes::cli
