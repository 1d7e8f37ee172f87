// Asset paths: UTF-8, with either kind of slash.
#pragma once

#include <string>
#include <string_view>

#include "model/unicode.h"

namespace motes {

inline constexpr std::string_view kBuiltinPrefix = "builtin:";

/// Whether it starts with "builtin:", in any letter case.
bool isBuiltinPath(std::string_view path);

/// The path to read for an asset that the file at `effectPath` names. Backslashes in the asset's path become slashes.
/// An empty or absolute path passes through, and so does a built-in one, in lower case.
std::string resolveAssetPath(std::string_view effectPath, std::string_view assetPath);

/// The one spelling that a game's file hook is given: single forward slashes, no ".", and ".." only at the start. A
/// root such as "/", "C:/", "//" or "res://" is kept.
std::string normalizePath(std::string_view path);

/// A URI's path as a file's: "my%20model.bin" is "my model.bin".
std::string percentDecoded(std::string_view uri);

}  // namespace motes
