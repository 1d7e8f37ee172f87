#include "authoring/model.h"
#include "cli/arguments.h"
#include "files/staging.h"
#include "motes/host.h"

namespace motes::cli {
namespace {

bool fail(const std::string& path, std::string cause) {
  printProblem(Diagnostic{.file = path, .cause = std::move(cause)}.message());
  return false;
}

bool formatFile(const std::string& path, const Arguments& arguments) {
  const Result<std::string> bytes = readFile(path, kMaxFileBytes);
  if (!bytes) return !printDiagnostics(bytes.error().diagnostics);
  const EffectFile file = readEffect(*bytes, path, arguments.catalog());
  if (printDiagnostics(file.diagnostics)) return false;
  const std::string text = writeEffect(*file.effect, arguments.catalog());

  if (arguments.has("check")) {
    if (text == *bytes) return true;
    return fail(path, file.hasComments ? "it has comments, which the canonical text does not"
                                       : "it is not in canonical form; `motes format --write` puts it so");
  }
  if (arguments.has("write")) {
    if (file.hasComments && !arguments.has("drop-comments")) {
      return fail(path, "it has comments, which formatting would drop; to allow that, add --drop-comments");
    }
    if (text.size() > kMaxFileBytes) return fail(path, "the canonical text would be larger than the limit of 16 MiB");
    return text == *bytes || !printWriteError(files::write(
                                 {{path, text}}, {.maker = files::Maker::Save, .catalog = &arguments.catalog()}));
  }
  if (file.hasComments && !arguments.has("drop-comments")) {
    printProblem(
        Diagnostic{.severity = Severity::Warning, .file = path, .cause = "its comments are left out"}.message());
  }
  print(text);
  return true;
}

Exit format(const Arguments& arguments) {
  arguments.forbidTogether("check", "write");
  if (arguments.files().size() > 1 && !arguments.has("check") && !arguments.has("write")) {
    throw UsageError("several files need --check or --write");
  }
  Exit exit = Exit::Done;
  for (const std::string& path : arguments.files()) {
    if (!formatFile(path, arguments)) exit = Exit::BadInput;
  }
  return exit;
}

}  // namespace

Command formatCommand() {
  return {.name = "format",
          .files = Files::Many,
          .summary = "Prints an effect's canonical text, as the editor saves it.",
          .example = "--write effects/*.json",
          .options = {{"check", "", "Prints nothing, and fails if a file differs from its canonical text."},
                      {"write", "", "Replaces each file with its canonical text. It refuses one that has comments."},
                      {"drop-comments", "", "Lets --write drop comments."}},
          .run = format};
}

}  // namespace motes::cli
