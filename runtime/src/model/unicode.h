// Turning a file's bytes into UTF-8 text, and ignoring letter case.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "motes/result.h"

namespace motes {

constexpr bool isContinuationByte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// Only A to Z change. Not std::tolower, which follows the locale.
constexpr char lowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
std::string asciiLowerCase(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);

/// Code points in UTF-8 text.
std::size_t characterCount(std::string_view text);

/// An error at the line and column of a byte of UTF-8 text.
Diagnostic errorAt(std::string_view text, std::size_t offset, std::string cause);

struct DecodedText {
  std::string text;                   ///< After an error in UTF-16, what came before it.
  std::optional<Diagnostic> error{};  ///< It names no file.
};

/// Drops a byte-order mark, and converts UTF-16 that has one. Any other bytes are taken for UTF-8, unchecked.
DecodedText toUtf8(std::string_view bytes);

/// Says why this isn't text, if it holds a zero byte.
std::optional<Diagnostic> findZeroByte(std::string_view text);
std::optional<Diagnostic> findInvalidUtf8(std::string_view text);

/// With U+FFFD in place of whatever isn't UTF-8.
std::string replaceInvalidUtf8(std::string_view text);

/// Appends UTF-16 that has no byte-order mark. On failure, `out` ends with what came before the fault.
bool utf8FromUtf16(std::string_view bytes, bool bigEndian, std::string& out);

}  // namespace motes
