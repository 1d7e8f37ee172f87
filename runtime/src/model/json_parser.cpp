// The only file that includes nlohmann/json, which is slow to compile. Its SAX parser fills our own tree.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/file_format.h"
#include "model/json.h"
#include "model/number_parsing.h"
#include "model/unicode.h"

namespace motes {
namespace {

using namespace std::string_view_literals;

/// The parser's complaint, in words for the slips that people make most. It stopped at `offset`.
std::string explain(std::string_view complaint, std::string_view text, std::size_t offset) {
  complaint = complaint.substr(0, complaint.find("; last read"));
  if (const std::size_t dash = complaint.find(" - "); dash != std::string_view::npos) complaint.remove_prefix(dash + 3);
  const auto says = [&](std::string_view words) { return complaint.find(words) != std::string_view::npos; };
  const std::string_view rest = text.substr(offset);
  const std::size_t previous = text.substr(0, offset).find_last_not_of(" \t\r\n");

  if (says("ill-formed UTF-8")) return "the text is not valid UTF-8; save the file as UTF-8";
  if (says("after backslash") || says("4 hex digits")) return R"(a backslash in text is written \\; a path may use /)";
  if (says("U+000A") || says("U+000D") || says("missing closing quote")) return "the text has no closing quote";
  if (says("invalid literal")) {
    if (rest.starts_with('\'') || rest.starts_with("“") || rest.starts_with("”")) {
      return "text and keys go in straight double quotes (\")";
    }
    if (rest.starts_with("\xC2\xA0")) return "a no-break space stands here; use a plain one";
    if (rest.starts_with("<<<<<<<")) return "a merge conflict is still in the file";
    return "expected a number, text in double quotes, true, false, a list or an object";
  }
  if (says("unexpected end of input")) {
    return previous == std::string_view::npos ? "the file is empty" : "the file ends before its JSON does";
  }
  if ((says("unexpected ']'") || says("unexpected '}'")) && previous != std::string_view::npos &&
      text[previous] == ',') {
    return "a trailing comma stands before this bracket; remove it";
  }
  if (says("unexpected number literal; expected string literal")) {
    return "expected a key in double quotes; a decimal is written with a point, not a comma";
  }
  if (complaint.ends_with("expected '}'") || complaint.ends_with("expected ']'")) {
    return std::string(complaint) + " or a comma";
  }
  return std::string(complaint);
}

bool containsComment(std::string_view json) {
  bool inText = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '/' && !inText) return true;
    if (json[i] == '"') inText = !inText;
    if (json[i] == '\\') ++i;
  }
  return false;
}

/// Receives the parser's events. The names of its public functions are the parser's.
class TreeBuilder {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text) {}

  bool null() { return put({}); }
  bool boolean(bool flag) { return put(flag); }
  bool number_integer(std::int64_t n) { return put(Json::Number{static_cast<double>(n), std::to_string(n)}); }
  bool number_unsigned(std::uint64_t n) { return put(Json::Number{static_cast<double>(n), std::to_string(n)}); }
  bool number_float(double number, std::string spelling) {
    // The parser has put the C locale's decimal mark in place of the point.
    std::ranges::replace_if(spelling, [](char c) { return "0123456789eE+-"sv.find(c) == std::string_view::npos; }, '.');
    number = parseDouble(spelling).value_or(number);
    return put(Json::Number{number == 0 ? 0 : number, std::move(spelling)});
  }
  bool string(std::string& text) { return put(std::move(text)); }
  bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_array(std::size_t /*size*/) { return open(Json::Array{}); }
  bool start_object(std::size_t /*size*/) { return open(Json::Object{}); }
  bool key(std::string& name) {
    open_.back().add(name, {});
    return true;
  }
  bool end_array() { return close(); }
  bool end_object() {
    std::vector<std::string_view> keys;
    keys.reserve(open_.back().object()->size());
    for (const JsonMember& member : *open_.back().object()) keys.emplace_back(member.key);
    std::ranges::sort(keys);
    const auto repeated = std::ranges::adjacent_find(keys);
    if (repeated == keys.end()) return close();
    error = {.pointer = pointer(open_.size() - 1) + '/' + pointerToken(*repeated),
             .cause = "the key " + inQuotes(*repeated) + " is repeated"};
    return false;
  }
  bool parse_error(std::size_t charactersRead, const std::string& /*token*/, const nlohmann::json::exception& fault) {
    constexpr int kNumberOverflow = 406;
    const std::size_t offset = std::min(std::max<std::size_t>(charactersRead, 1) - 1, text_.size());
    if (fault.id == kNumberOverflow) {
      error = errorAt(text_, offset, "the number is too large");
      error.pointer = pointer(open_.size());
    } else {
      error = errorAt(text_, offset, "invalid JSON: " + explain(fault.what(), text_, offset));
    }
    return false;
  }

  Json root;
  Diagnostic error;

 private:
  bool put(Json value) {
    if (open_.empty()) {
      root = std::move(value);
    } else if (auto* members = std::get_if<Json::Object>(&open_.back().data)) {
      members->back().value = std::move(value);
    } else {
      open_.back().append(std::move(value));
    }
    return true;
  }

  bool open(Json container) {
    if (open_.size() == kMaxNesting) {
      error = {.pointer = pointer(open_.size()),
               .cause = "the nesting is deeper than the limit of " + std::to_string(kMaxNesting) + " levels"};
      return false;
    }
    open_.push_back(std::move(container));
    return true;
  }

  bool close() {
    Json container = std::move(open_.back());
    open_.pop_back();
    return put(std::move(container));
  }

  /// The place being filled, through that many of the open containers.
  [[nodiscard]] std::string pointer(std::size_t depth) const {
    std::string path;
    for (std::size_t i = 0; i < depth; ++i) {
      path += '/';
      const Json::Object* members = open_[i].object();
      path += members ? pointerToken(members->back().key) : std::to_string(open_[i].array()->size());
    }
    return path;
  }

  std::string_view text_;
  std::vector<Json> open_;
};

}  // namespace

Result<JsonDocument> parseJson(std::string_view bytes, const std::string& path) {
  const auto fail = [&](Diagnostic diagnostic) {
    diagnostic.file = path;
    return Error{{std::move(diagnostic)}};
  };
  // UTF-8 is left for the parser to check, so that a comment may hold any bytes.
  DecodedText decoded = toUtf8(bytes);
  if (decoded.error) return fail(std::move(*decoded.error));
  const std::string_view text = decoded.text;
  // The parser would take a zero byte for the end of the file.
  if (auto error = findZeroByte(text)) return fail(std::move(*error));

  TreeBuilder builder(text);
  constexpr bool kWholeInput = true, kAllowComments = true;
  if (!nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder, nlohmann::json::input_format_t::json,
                                 kWholeInput, kAllowComments)) {
    if (auto cause = wrongFormatCause(text, "JSON")) return fail({.cause = std::move(*cause)});
    return fail(std::move(builder.error));
  }
  return JsonDocument{std::move(builder.root), containsComment(text)};
}

}  // namespace motes
