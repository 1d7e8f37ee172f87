#include "cli/command.h"

#include <algorithm>
#include <cstdio>

namespace motes::cli {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void printProblem(std::string_view line) {
  const std::string text = std::string(line) + '\n';
  std::fwrite(text.data(), 1, text.size(), stderr);
}

bool printDiagnostics(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) printProblem(diagnostic.message());
  return std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity) != diagnostics.end();
}

bool printWriteError(const std::optional<files::WriteError>& error) {
  if (!error) return false;
  printDiagnostics(error->diagnostics);
  if (error->canForce)
    printProblem("Nothing was written. Choose another name, or add --force to replace what is there.");
  return true;
}

}  // namespace motes::cli
