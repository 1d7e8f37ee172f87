// Paths as UTF-8 text, and as the file system has them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace motes::files {

std::filesystem::path pathFromUtf8(std::string_view text);
std::string utf8(const std::filesystem::path& path);

/// The absolute path with every link followed. The file needn't exist.
std::filesystem::path resolve(const std::string& path, std::error_code& error);
/// The path itself if anything has that name, a dangling link included; otherwise the nearest such above it.
std::filesystem::path nearestExisting(std::filesystem::path path);

/// In any letter case. `extension` has its dot.
bool hasExtension(const std::string& path, std::string_view extension);

}  // namespace motes::files
