// Asset paths: UTF-8, with either kind of slash.
#pragma once

#include <string>
#include <string_view>

namespace motes {

inline constexpr std::string_view kBuiltinPrefix = "builtin:";

/// Whether it starts with "builtin:", in any letter case.
bool isBuiltinPath(std::string_view path);

/// The path to read for an asset that the file at `effectPath` names. Backslashes in the asset's path become slashes.
/// An empty or absolute path passes through, and so does a built-in one, in lower case.
std::string resolveAssetPath(std::string_view effectPath, std::string_view assetPath);

/// The text with A to Z in lower case, whatever the locale.
std::string asciiLowerCase(std::string_view text);

}  // namespace motes
