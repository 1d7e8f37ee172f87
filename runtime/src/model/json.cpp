#include "model/json.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "model/unicode.h"

namespace motes {
namespace {

void printText(std::string_view text, std::string& out) {
  constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t", kLetters = "\"\\bfnrt", kHex = "0123456789abcdef";
  out += '"';
  for (const char c : text) {
    if (const std::size_t at = kEscaped.find(c); at != std::string_view::npos) {
      out += {'\\', kLetters[at]};
    } else if (const auto byte = static_cast<unsigned char>(c); byte < 0x20) {
      out += {'\\', 'u', '0', '0', kHex[byte / 16], kHex[byte % 16]};
    } else {
      out += c;
    }
  }
  out += '"';
}

bool isMultiline(const Json& json) {
  if (const Json::Array* items = json.array()) {
    return !items->empty() && (json.multiline || std::ranges::any_of(*items, isMultiline));
  }
  const Json::Object* members = json.object();
  return members && !members->empty() &&
         (json.multiline || std::ranges::any_of(*members, isMultiline, &JsonMember::value));
}

void print(const Json& json, std::size_t indent, std::string& out) {
  if (const bool* flag = json.flag()) {
    out += *flag ? "true" : "false";
  } else if (const auto* number = std::get_if<Json::Number>(&json.data)) {
    out += number->spelling.empty() ? numberText(number->value) : number->spelling;
  } else if (const std::string* text = json.text()) {
    printText(*text, out);
  } else if (json.array() || json.object()) {
    const Json::Array* items = json.array();
    const Json::Object* members = json.object();
    const bool multiline = isMultiline(json);
    out += items ? '[' : '{';
    for (std::size_t i = 0; i < (items ? items->size() : members->size()); ++i) {
      if (i > 0) out += multiline ? "," : ", ";
      if (multiline) out.append("\n").append(indent + 2, ' ');
      if (!items) {
        printText((*members)[i].key, out);
        out += ": ";
      }
      print(items ? (*items)[i] : (*members)[i].value, indent + 2, out);
    }
    if (multiline) out.append("\n").append(indent, ' ');
    out += items ? ']' : '}';
  } else {
    out += "null";
  }
}

}  // namespace

Json::Json() = default;
Json::Json(bool flag) : data(flag) {}
Json::Json(int number) : data(Number{static_cast<double>(number)}) {}
Json::Json(double number) : data(Number{number}) {}
Json::Json(Number number) : data(std::move(number)) {}
Json::Json(const char* text) : data(std::string(text)) {}
Json::Json(std::string_view text) : data(std::string(text)) {}
Json::Json(std::string text) : data(std::move(text)) {}
Json::Json(Array items) : data(std::move(items)) {}
Json::Json(Object members) : data(std::move(members)) {}

const double* Json::number() const {
  const auto* found = std::get_if<Number>(&data);
  return found ? &found->value : nullptr;
}

const Json* Json::find(std::string_view key) const {
  const Object* members = object();
  if (!members) return nullptr;
  const auto found = std::ranges::find(*members, key, &JsonMember::key);
  return found == members->end() ? nullptr : &found->value;
}

void Json::append(Json item) { std::get<Array>(data).push_back(std::move(item)); }

void Json::add(std::string_view key, Json value) {
  std::get<Object>(data).push_back({std::string(key), std::move(value)});
}

std::string printJson(const Json& json) {
  std::string out;
  print(json, 0, out);
  return out;
}

std::size_t breakLongLines(Json& json, std::size_t width) {
  std::size_t length = 0;
  if (auto* items = std::get_if<Json::Array>(&json.data)) {
    for (Json& item : *items) length += breakLongLines(item, width) + 2;
  } else if (auto* members = std::get_if<Json::Object>(&json.data)) {
    for (JsonMember& member : *members) length += member.key.size() + breakLongLines(member.value, width) + 6;
  } else {
    return printJson(json).size();
  }
  json.multiline = json.multiline || length > width;
  return length;
}

std::string numberText(double number) {
  // JSON can't spell what isn't finite, and a file that holds such a word can't be opened to mend it.
  if (number == 0 || std::isnan(number)) return "0";
  constexpr double kLargest = std::numeric_limits<double>::max();
  number = std::clamp(number, -kLargest, kLargest);
  const bool isPlain = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
  char digits[40];
  const auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
  return {digits, std::to_chars(digits, std::end(digits), number, format).ptr};
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string out;
  std::size_t end = std::min(text.size(), kLongest);
  while (end > 0 && end < text.size() && isContinuationByte(text[end])) --end;
  printText(std::string(text.substr(0, end)) + (end < text.size() ? "..." : ""), out);
  return out;
}

std::string pointerToken(std::string_view key) {
  std::string token;
  for (const char c : key) {
    token += c == '~' ? "~0" : c == '/' ? "~1" : std::string_view(&c, 1);
  }
  return token;
}

}  // namespace motes
