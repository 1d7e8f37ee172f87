// The little Unicode that reading a file takes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace motes {

constexpr bool isContinuationByte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// Code points in UTF-8 text.
std::size_t characterCount(std::string_view text);

/// Converts UTF-16 that has no byte-order mark. On failure, `out` holds what came before the fault.
bool utf8FromUtf16(std::string_view bytes, bool bigEndian, std::string& out);

}  // namespace motes
