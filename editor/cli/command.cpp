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

}  // namespace motes::cli
