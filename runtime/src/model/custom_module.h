// What the compiler and the editor both know of a designer's own modules. docs/custom-modules.md has the format.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/effect_desc.h"

namespace motes {

inline constexpr std::string_view kCustomModuleType = "custom";

inline bool isCustomModule(const Block& block) { return block.type == kCustomModuleType; }

/// What keys each module's random numbers: its `id`, or else its type and its turn among those of that type.
std::vector<std::string> moduleKeys(const std::vector<Block>& modules);

/// The formula with each variable replaced by what `rename` gives for it. Swizzles and functions are left alone.
std::string renameVariables(std::string_view formula, const std::function<std::string(std::string_view)>& rename);

/// Before a built-in variable's name, this reaches it even where the file's own name hides it. A module's formulas
/// need that, since they can't know their users' names.
inline constexpr std::string_view kUnhiddenPrefix = "builtin__";

inline std::string_view withoutUnhiddenPrefix(std::string_view name) {
  return name.starts_with(kUnhiddenPrefix) ? name.substr(kUnhiddenPrefix.size()) : name;
}

}  // namespace motes
