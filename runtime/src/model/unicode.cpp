#include "model/unicode.h"

#include <algorithm>
#include <iterator>

#include "model/file_format.h"

// A namespace of our own, so that it can't clash with a game's copy.
#define utf8 motes_utf8
#include <utf8.h>

namespace motes {

using namespace std::string_view_literals;

std::string asciiLowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lowerCase);
  return lower;
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lowerCase, lowerCase);
}

std::size_t characterCount(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuationByte));
}

Diagnostic errorAt(std::string_view text, std::size_t offset, std::string cause) {
  int line = 1;
  std::size_t lineStart = 0;
  for (std::size_t i = 0; i < offset; ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) {
      ++line;
      lineStart = i + 1;
    }
  }
  const auto column = static_cast<int>(characterCount(text.substr(lineStart, offset - lineStart))) + 1;
  return {.line = line, .column = column, .cause = std::move(cause)};
}

DecodedText toUtf8(std::string_view bytes) {
  if (auto cause = lfsPointerCause(bytes)) return {{}, Diagnostic{.cause = std::move(*cause)}};
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    return {{}, Diagnostic{.line = 1, .cause = "the file is UTF-32; save it as UTF-8"}};
  }
  DecodedText decoded;
  const bool bigEndian = bytes.starts_with("\xFE\xFF");
  if (!bigEndian && !bytes.starts_with("\xFF\xFE")) {
    decoded.text = bytes;
  } else if (!utf8FromUtf16(bytes.substr(2), bigEndian, decoded.text)) {
    decoded.error = errorAt(decoded.text, decoded.text.size(), "the text is not valid UTF-16");
  }
  // A file that was converted twice has two marks.
  std::size_t start = 0;
  while (std::string_view(decoded.text).substr(start).starts_with("\xEF\xBB\xBF")) start += 3;
  decoded.text.erase(0, start);
  return decoded;
}

std::optional<Diagnostic> findZeroByte(std::string_view text) {
  const std::size_t zero = text.find('\0');
  if (zero == std::string_view::npos) return std::nullopt;
  if (auto cause = wrongFormatCause(text, "text")) return Diagnostic{.cause = std::move(*cause)};
  return errorAt(text, zero, "a zero byte: this is not text, or it is UTF-16 with no byte-order mark");
}

std::optional<Diagnostic> findInvalidUtf8(std::string_view text) {
  const auto offset = static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
  if (offset == text.size()) return std::nullopt;
  return errorAt(text, offset, "the text is not valid UTF-8; save the file as UTF-8");
}

std::string replaceInvalidUtf8(std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  return valid;
}

bool utf8FromUtf16(std::string_view bytes, bool bigEndian, std::string& out) {
  std::u16string units(bytes.size() / 2, 0);
  const std::size_t high = bigEndian ? 0 : 1;
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * i + high]) << 8U |
                                     static_cast<unsigned char>(bytes[2 * i + 1 - high]));
  }
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(out));
  } catch (const utf8::exception&) {
    return false;
  }
  return bytes.size() % 2 == 0;
}

}  // namespace motes
