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

/// Reads through the host's reader or, if that is empty, from disk. An error always names the path.
Result<std::string> readAsset(const std::string& path, const FileReader& files);

}  // namespace motes
