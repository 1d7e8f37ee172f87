#include "import/core/text.h"

#include <QByteArray>
#include <algorithm>
#include <cmath>

namespace motes::foreign {
namespace {

constexpr std::string_view kSpace = " \t\r\n\f\v";

/// A file that was converted twice has two carriage returns before each line feed.
std::string withLineFeeds(const std::string& text) {
  return QByteArray::fromStdString(text)
      .replace("\r\r\n", "\n")
      .replace("\r\n", "\n")
      .replace('\r', '\n')
      .toStdString();
}

}  // namespace

std::string decodeText(std::string_view bytes) {
  DecodedText decoded = toUtf8(bytes);
  if (!decoded.error) decoded.error = findZeroByte(decoded.text);
  if (!decoded.error) decoded.error = findInvalidUtf8(decoded.text);
  if (decoded.error) throw ImportError(decoded.error->cause, decoded.error->line);
  return withLineFeeds(decoded.text);
}

std::string decodeTextUnchecked(std::string_view bytes) { return withLineFeeds(toUtf8(bytes).text); }

std::optional<std::string> decodeBase64(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed, [](char c) { return c == '=' || kSpace.find(c) != std::string_view::npos; });
  const auto result =
      QByteArray::fromBase64Encoding(QByteArray::fromStdString(packed), QByteArray::AbortOnBase64DecodingErrors);
  return result ? std::optional(result.decoded.toStdString()) : std::nullopt;
}

std::string encodeBase64(std::string_view bytes) {
  return QByteArrayView(bytes).toByteArray().toBase64().toStdString();
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

std::vector<std::string_view> linesOf(std::string_view text) {
  constexpr std::size_t kMostLines = 1'000'000;
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    if (lines.size() == kMostLines) throw ImportError("it has more than the limit of 1,000,000 lines");
    const std::size_t end = std::min(text.find('\n'), text.size() - 1);
    lines.push_back(trimmed(text.substr(0, end + 1)));
    text.remove_prefix(end + 1);
  }
  return lines;
}

std::optional<double> parseNumber(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::optional<double> number = parseDouble(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string fileNameOf(std::string_view path) { return std::string(path.substr(path.find_last_of("/\\") + 1)); }

std::string stemOf(std::string_view path) {
  const std::string name = fileNameOf(path);
  return name.substr(0, name.rfind('.'));
}

std::string numberedName(const std::string& name, int attempt) {
  if (attempt == 1) return name;
  return std::string(name).insert(std::min(name.rfind('.'), name.size()), '-' + std::to_string(attempt));
}

}  // namespace motes::foreign
