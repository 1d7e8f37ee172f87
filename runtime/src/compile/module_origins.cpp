#include "compile/module_origins.h"

#include <algorithm>

#include "model/custom_module.h"
#include "model/formula_text.h"

namespace motes {
namespace {

/// Renaming keeps the tokens, and changes only their lengths.
int columnBefore(const ModuleOrigins::Rewritten& formula, int column) {
  const std::vector<FormulaToken> before = tokenizeFormula(formula.before), after = tokenizeFormula(formula.after);
  std::size_t token = 0;
  while (token + 1 < std::min(before.size(), after.size()) && after[token + 1].column <= column) ++token;
  return before[token].column + column - after[token].column;
}

}  // namespace

std::vector<Diagnostic> ModuleOrigins::trace(Diagnostic& diagnostic) const {
  diagnostic.file = path;
  diagnostic.cause = renameVariables(diagnostic.cause, [&](std::string_view word) {
    const auto fresh = names.find(word);
    return fresh == names.end() ? std::string(word) : fresh->second;
  });
  if (const auto formula = formulas.find(diagnostic.pointer); formula != formulas.end() && diagnostic.column > 0)
    diagnostic.column = columnBefore(formula->second, diagnostic.column);

  std::string_view part = diagnostic.pointer;
  while (part.starts_with('/') && !parts.contains(part)) part = part.substr(0, part.rfind('/'));
  const auto found = parts.find(part);
  if (found == parts.end()) return {};
  const Origin& origin = found->second;
  if (!origin.cause.empty()) {
    diagnostic = {.severity = diagnostic.severity, .file = path, .pointer = origin.pointer, .cause = origin.cause};
    return {};
  }
  diagnostic.pointer.replace(0, part.size(), origin.pointer);
  if (!origin.module) return {};
  std::vector<Diagnostic> uses = origin.module->trace(diagnostic);
  uses.push_back({.file = path, .pointer = origin.use + "/file", .cause = origin.module->path + " can't be used here"});
  return uses;
}

}  // namespace motes
