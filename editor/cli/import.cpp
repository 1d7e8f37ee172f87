#include "import/import.h"

#include "cli/arguments.h"
#include "files/paths.h"

namespace motes::cli {
namespace {

Exit importFile(const Arguments& arguments) {
  arguments.require("output");
  const std::string output = *arguments.text("output");
  if (!files::hasExtension(output, ".json")) refuseValue("output", "a name that ends in .json", output);
  foreign::ImportOptions options{.flipY = arguments.has("flip-y"), .node = arguments.text("node").value_or("")};
  options.scale = arguments.number("scale", {foreign::kLeastScale, foreign::kMostScale}).value_or(options.scale);

  const Result<foreign::Imported> imported = foreign::importEffect(arguments.files()[0], options);
  const bool force = arguments.has("force");
  if (imported && !force && printWriteError(foreign::checkOutput(*imported, output))) return Exit::BadInput;
  const auto written = imported ? foreign::writeImported(*imported, output, force) : imported.error();
  if (!written) {
    printDiagnostics(written.error().diagnostics);
    return Exit::BadInput;
  }
  printDiagnostics(imported->warnings);
  for (const std::string& path : *written) print(path + '\n');
  return Exit::Done;
}

}  // namespace

Command importCommand() {
  return {.name = "import",
          .summary = "Converts a cocos2d, Starling, libGDX or Godot effect, and lists what it can't.",
          .example = "fire.plist -o effects/fire.json",
          .options = {{"output", "OUT.json", "The effect to write. Its textures go beside it.", 'o'},
                      {"scale", "METRES", "Metres for each pixel of a 2D effect [0.01]."},
                      {"flip-y", "", "Turns the motion of a plist or pex upside down."},
                      {"node", "NAME", "Converts one particle node of a Godot scene, by its name or path [all]."},
                      kForceOption},
          .run = importFile};
}

}  // namespace motes::cli
