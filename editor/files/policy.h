// The one rule for every file that the command or the editor writes. It never replaces an input, anything but a regular
// file, or a file that the same maker didn't leave there.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "files/stamp.h"
#include "motes/result.h"

namespace motes::files {

/// Paths are UTF-8.
struct Policy {
  Maker maker = Maker::Save;
  /// What the output is made from. These are recognised through any spelling or link, and needn't exist.
  std::vector<std::string> inputs{};
  /// The user has agreed to lose files that are foreign or edited. The rest of the rule still holds.
  bool force = false;
  bool makesFolders = false;
  /// For copies, which can hold no stamp: the digest that each had when this maker wrote it, by path.
  std::map<std::string, std::string> copies{};
  /// A save may replace a file that this catalog reads as an effect.
  const Catalog* catalog = &builtinCatalog();
};

/// Why nothing was written: a diagnostic for each file.
struct WriteError : Error {
  /// Whether Policy::force would overcome it. The caller then tells the user how to ask for that.
  bool canForce = false;
};

/// "can't be written", for a cause that the system gave.
WriteError systemError(const std::string& path, const std::string& cause);

/// Applies the rule, and changes nothing. A link to a regular file stands for that file.
std::optional<WriteError> checkOutputs(const std::vector<std::string>& paths, const Policy& policy);

}  // namespace motes::files
