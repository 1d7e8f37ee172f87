#include "import/import.h"

#include <cstdio>

#include "cli/arguments.h"
#include "files/paths.h"

namespace motes::cli {
namespace {

/// Gives how many warnings it had, or none if it failed.
std::optional<std::size_t> importOne(const std::string& source, const std::string& output,
                                     const foreign::ImportOptions& options, bool force, bool makesFolder) {
  const Result<foreign::Imported> imported = foreign::importEffect(source, options);
  // A folder that can't be made is reported when the effect can't be written.
  if (std::error_code ignored; imported && makesFolder)
    std::filesystem::create_directories(files::pathFromUtf8(output).parent_path(), ignored);
  if (imported && !force && printWriteError(foreign::checkOutput(*imported, output))) return std::nullopt;
  const auto written = imported ? foreign::writeImported(*imported, output, force) : imported.error();
  if (!written) {
    printDiagnostics(written.error().diagnostics);
    return std::nullopt;
  }
  printDiagnostics(imported->warnings);
  for (const std::string& path : *written) print(path + '\n');
  // In a log of both streams, the paths come before the next effect's progress.
  std::fflush(stdout);
  return imported->warnings.size();
}

Exit importFolder(const std::string& folder, const std::string& output, foreign::ImportOptions options, bool force) {
  const Result<std::vector<foreign::FoundEffect>> found = foreign::findEffects(folder);
  if (!found || found->empty()) {
    printDiagnostics(
        (found ? Error{{{.file = folder, .cause = "it holds no effect that can be imported"}}} : found.error())
            .diagnostics);
    return Exit::BadInput;
  }
  if (options.root.empty()) options.root = folder;
  const std::string total = std::to_string(found->size());
  std::size_t done = 0, lossy = 0;
  std::vector<std::string> failed;
  for (const foreign::FoundEffect& effect : *found) {
    printProblem('[' + std::to_string(++done) + '/' + total + "] " + effect.source);
    const std::string target = files::utf8(files::pathFromUtf8(output) / files::pathFromUtf8(effect.output));
    const std::optional<std::size_t> warnings = importOne(effect.source, target, options, force, true);
    if (!warnings) failed.push_back(effect.source);
    if (warnings > 0U) ++lossy;
  }
  printProblem("Imported " + std::to_string(done - failed.size()) + " of " + total + ": " +
               std::to_string(done - failed.size() - lossy) + " whole, " + std::to_string(lossy) + " with warnings, " +
               std::to_string(failed.size()) + " failed.");
  for (const std::string& source : failed) printProblem("Failed: " + source);
  return failed.empty() ? Exit::Done : Exit::BadInput;
}

Exit importFile(const Arguments& arguments) {
  arguments.require("output");
  const std::string source = arguments.files()[0], output = *arguments.text("output");
  foreign::ImportOptions options{.flipY = arguments.has("flip-y"),
                                 .node = arguments.text("node").value_or(""),
                                 .root = arguments.text("root").value_or("")};
  options.scale = arguments.number("scale", {foreign::kLeastScale, foreign::kMostScale}).value_or(options.scale);
  const bool force = arguments.has("force"), namesEffect = files::hasExtension(output, ".json");
  if (std::error_code ignored; std::filesystem::is_directory(files::pathFromUtf8(source), ignored) && !namesEffect)
    return importFolder(source, output, options, force);
  if (!namesEffect) refuseValue("output", "a name that ends in .json", output);
  return importOne(source, output, options, force, false) ? Exit::Done : Exit::BadInput;
}

}  // namespace

Command importCommand() {
  return {.name = "import",
          .summary = "Converts an Effekseer, Godot, cocos2d, Starling or libGDX effect, or a folder of them.",
          .example = "fire.plist -o effects/fire.json",
          .options = {{"output", "OUT.json",
                       "The effect to write, with its textures beside it. For a folder, a folder.", 'o'},
                      {"scale", "METRES", "Metres for each pixel of a 2D effect [0.01]."},
                      {"flip-y", "", "Turns the motion of a plist or pex upside down."},
                      {"node", "NAME", "Converts one particle node of a Godot scene, by its name or path [all]."},
                      {"root", "FOLDER", "Lets an Effekseer effect read files from all of this folder [its own]."},
                      kForceOption},
          .run = importFile};
}

}  // namespace motes::cli
