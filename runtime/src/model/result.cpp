#include "motes/result.h"

namespace motes {

std::string Diagnostic::message() const {
  std::string text = file;
  if (line > 0) text += ':' + std::to_string(line) + (column > 0 ? ':' + std::to_string(column) : "");
  if (!text.empty()) text += ": ";
  text += severity == Severity::Error ? "error: " : "warning: ";
  if (!pointer.empty()) text += pointer + (line == 0 && column > 0 ? ", column " + std::to_string(column) : "") + ": ";
  return text + cause;
}

std::string Error::message() const {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += (text.empty() ? "" : "\n") + diagnostic.message();
  return text;
}

}  // namespace motes
