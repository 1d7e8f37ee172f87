// A small JSON tree that keeps the order of keys.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "motes/result.h"

namespace motes {

inline constexpr int kMaxNesting = 64;

struct JsonMember;

struct Json {
  struct Number {
    double value = 0;
    std::string spelling{};  ///< As it was read, which may say more than a double holds. Empty: the shortest.
  };
  using Array = std::vector<Json>;
  using Object = std::vector<JsonMember>;

  // Not inline: JsonMember is still incomplete here.
  Json();
  Json(bool flag);
  Json(int number);
  Json(double number);
  Json(Number number);
  Json(const char* text);
  Json(std::string_view text);
  Json(std::string text);
  Json(Array items);
  Json(Object members);

  // Each gives null for a value of another kind.
  [[nodiscard]] const bool* flag() const { return std::get_if<bool>(&data); }
  [[nodiscard]] const double* number() const;
  [[nodiscard]] const std::string* text() const { return std::get_if<std::string>(&data); }
  [[nodiscard]] const Array* array() const { return std::get_if<Array>(&data); }
  [[nodiscard]] const Object* object() const { return std::get_if<Object>(&data); }
  [[nodiscard]] const Json* find(std::string_view key) const;

  /// Adds to the end of an array.
  void append(Json item);
  /// Adds to the end of an object.
  void add(std::string_view key, Json value);

  std::variant<std::monostate, bool, Number, std::string, Array, Object> data;
  /// Prints each item on a line of its own. Whatever holds such a value is printed so too.
  bool multiline = false;
};

struct JsonMember {
  std::string key;
  Json value;
};

struct JsonDocument {
  Json root;
  bool hasComments = false;
};

/// Reads UTF-8, or UTF-16 with a byte-order mark. Comments are allowed, and a repeated key is not. `path` only names
/// the text in the error.
Result<JsonDocument> parseJson(std::string_view bytes, const std::string& path);

/// With no line break at the end.
std::string printJson(const Json& json);
/// Marks as multiline each array and object that would be wider than this on one line. Returns its own width.
std::size_t breakLongLines(Json& json, std::size_t width);

/// The shortest text that reads back as the same number, whatever the locale.
std::string numberText(double number);
/// None unless all of the text is one number, in any locale. One too large for a double is infinite; too small, 0.
std::optional<double> parseDouble(std::string_view text);
/// For a message: in quotes, escaped, and cut short if it is long.
std::string inQuotes(std::string_view text);
/// A key as a part of a JSON pointer.
std::string pointerToken(std::string_view key);

}  // namespace motes
