// Effects to and from JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/declaration.h"
#include "model/effect_desc.h"
#include "model/formula_text.h"
#include "motes/result.h"

namespace motes {

inline constexpr std::size_t kMaxFileBytes = std::size_t{16} << 20U;
inline constexpr int kMaxEmitters = 256;
inline constexpr int kMaxGrids = 16;
inline constexpr int kMaxLinks = 256;
/// How deep a named value may be, counting the forms within it and within those that it refers to.
inline constexpr int kMaxValueDepth = 256;

struct EffectFile {
  /// Present when the data holds all that the file says, even if that is wrong (a value out of range, a name that
  /// refers to nothing), so that the editor can open it. Compile it only if no diagnostic is an error.
  std::optional<EffectDesc> effect;
  std::vector<Diagnostic> diagnostics;
  bool hasComments = false;  ///< Writing it would drop them.
};

/// Reads and validates. `path` only names the file in diagnostics. Formulas are left to the compiler.
EffectFile readEffect(std::string_view bytes, const std::string& path, const Catalog& catalog);

/// The canonical text: keys in their declarations' order, and short values on one line.
std::string writeEffect(const EffectDesc& effect, const Catalog& catalog);

}  // namespace motes
