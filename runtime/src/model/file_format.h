// Naming a file of the wrong kind, by its first bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace motes {

/// Such as "this is a GIF image, not " followed by `wanted`. None if the format is not one that is known.
std::optional<std::string> wrongFormatCause(std::string_view bytes, std::string_view wanted);

/// For the small text that stands in for a large file until Git LFS fetches it, says so. None for any other file.
std::optional<std::string> lfsPointerCause(std::string_view bytes);

}  // namespace motes
