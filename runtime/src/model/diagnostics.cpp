#include "model/diagnostics.h"

#include <algorithm>

namespace motes {

void addOnce(Diagnostic diagnostic, std::vector<Diagnostic>& all) {
  constexpr std::size_t kMost = 100;
  if (all.size() < kMost && std::ranges::find(all, diagnostic) == all.end()) all.push_back(std::move(diagnostic));
}

void addOrRaise(std::span<const Diagnostic> found, std::vector<Diagnostic>& all) {
  for (const Diagnostic& diagnostic : found) {
    std::erase_if(all, [&](const Diagnostic& known) {
      return known.file == diagnostic.file && known.pointer == diagnostic.pointer && known.cause == diagnostic.cause;
    });
    all.push_back(diagnostic);
  }
}

}  // namespace motes
