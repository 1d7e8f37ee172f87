// Text as people and their tools save it, and the way that a reader gives up.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/assets.h"
#include "authoring/text.h"

namespace motes::foreign {

/// Thrown for a file that can't be used. It never leaves the functions of import.h.
class ImportError : public std::runtime_error {
 public:
  explicit ImportError(const std::string& cause, int atLine = 0) : std::runtime_error(cause), line(atLine) {}
  int line;
};

/// To UTF-8 with LF, from UTF-8, or UTF-16 with a byte-order mark. Any line ends will do. Refuses anything else.
std::string decodeText(std::string_view bytes);
/// The same but refusing nothing, for reading the start of a file, which may end inside a character.
std::string decodeTextUnchecked(std::string_view bytes);
/// Skips white space, and needs no padding. None if it has other characters.
std::optional<std::string> decodeBase64(std::string_view text);
std::string encodeBase64(std::string_view bytes);

std::string_view trimmed(std::string_view text);
/// Each is trimmed.
std::vector<std::string_view> linesOf(std::string_view text);
/// A finite number, in any locale.
std::optional<double> parseNumber(std::string_view text);

/// What follows the last slash or backslash.
std::string fileNameOf(std::string_view path);
/// The file's name without its extension.
std::string stemOf(std::string_view path);
/// "fire.png" on the first attempt, then "fire-2.png" and so on.
std::string numberedName(const std::string& name, int attempt);

}  // namespace motes::foreign
