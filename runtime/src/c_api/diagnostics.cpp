#include <algorithm>

#include "c_api/bridge.h"

using namespace motes;

static_assert(static_cast<int>(Severity::Error) == MOTES_SEVERITY_ERROR);

MotesError* c_api::listOf(std::span<const Diagnostic> diagnostics) {
  if (diagnostics.empty()) return nullptr;
  Error all{{diagnostics.begin(), diagnostics.end()}};
  std::string message = all.message();
  return new MotesError{std::move(all.diagnostics), std::move(message)};
}

bool c_api::hasNoError(std::span<const Diagnostic> diagnostics, MotesError** error) {
  if (error) *error = listOf(diagnostics);
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) == 0;
}

bool c_api::describe(std::span<const Diagnostic> diagnostics, std::size_t index, MotesDiagnostic* diagnostic) {
  if (!diagnostic || index >= diagnostics.size()) return false;
  const Diagnostic& found = diagnostics[index];
  *diagnostic = {.file = found.file.c_str(),
                 .pointer = found.pointer.c_str(),
                 .cause = found.cause.c_str(),
                 .severity = static_cast<int32_t>(found.severity),
                 .line = found.line,
                 .column = found.column};
  return true;
}

const char* motes_error_message(const MotesError* error) {
  return error ? error->message.c_str() : "an argument was null, or memory ran out";
}

bool motes_error_diagnostic(const MotesError* error, size_t index, MotesDiagnostic* diagnostic) {
  return error && c_api::describe(error->diagnostics, index, diagnostic);
}

void motes_error_free(MotesError* error) { delete error; }
