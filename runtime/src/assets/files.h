// Reading an asset's bytes, and saying why that failed.
#pragma once

#include <cstddef>
#include <string>

#include "motes/host.h"

namespace motes {

inline constexpr std::size_t kMaxAssetBytes = std::size_t{512} << 20;

Error fileError(const std::string& path, std::string cause);

/// The first cause in an error, without its file's name.
std::string firstCause(const Error& error);

/// Reads through the host's reader, which is given the path normalised, or from disk if there is none. Nothing else
/// calls a FileReader.
Result<std::string> readThrough(const FileReader& files, const std::string& path, std::size_t maxBytes);

/// As readThrough, but an error always names the path, and a Git LFS pointer is one.
Result<std::string> readAsset(const std::string& path, const FileReader& files);

}  // namespace motes
