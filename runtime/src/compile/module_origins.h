// Where each part of an effect came from, once its custom modules have been expanded.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "motes/result.h"

namespace motes {

/// Of one file. What it doesn't list stands where the file has it.
struct ModuleOrigins {
  struct Origin {
    std::string pointer;
    const ModuleOrigins* module = nullptr;  ///< Whose expanded description `pointer` is in. Null for this file itself.
    std::string use{};                      ///< The pointer of the row that uses that module.
    std::string cause{};                    ///< For a generated value, the one thing that can be wrong with it.
  };
  struct Rewritten {
    std::string before, after;
  };

  std::string path;
  // By their pointers in the expanded description.
  std::map<std::string, Origin, std::less<>> parts{};
  std::map<std::string, Rewritten, std::less<>> formulas{};
  /// For each fresh name, the one that the module's author wrote.
  std::map<std::string, std::string, std::less<>> names{};

  /// Puts a diagnostic about the expanded description in the terms of the file that its author can mend. Returns an
  /// error at each row that uses a module on the way there.
  std::vector<Diagnostic> trace(Diagnostic& diagnostic) const;
};

}  // namespace motes
