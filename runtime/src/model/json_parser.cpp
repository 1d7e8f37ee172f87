// The only file that includes nlohmann/json, which is slow to compile. Its SAX parser fills our own tree.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/file_format.h"
#include "model/json.h"
#include "model/unicode.h"

namespace motes {
namespace {

using namespace std::string_view_literals;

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
      syntaxErrorOffset = offset;
    }
    return false;
  }

  Json root;
  Diagnostic error;                              ///< For a fault other than syntax.
  std::optional<std::size_t> syntaxErrorOffset;  ///< The last byte that the parser read.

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

  /// The JSON pointer of the value being read, cut off after `depth` containers.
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
  std::vector<Json> open_;  ///< The lists and objects that have begun and not yet ended, outermost first.
};

bool parseInto(TreeBuilder& builder, std::string_view text) {
  constexpr bool kWholeInput = true, kAllowComments = true;
  return nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder,
                                   nlohmann::json::input_format_t::json, kWholeInput, kAllowComments);
}

bool isValue(std::string_view token) {
  TreeBuilder builder(token);
  return parseInto(builder, token);
}

bool startsAsNumber(std::string_view token) { return token.find_first_of("-0123456789") == 0; }

/// The length of the comment, text, punctuation mark, space or bare word that `rest` starts with.
std::size_t tokenLength(std::string_view rest) {
  constexpr std::string_view kDelimiters = "{}[],: \t\r\n\"/";
  if (rest.starts_with("//")) return std::min(rest.find_first_of("\r\n"), rest.size());
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest[0] != '"') return std::clamp<std::size_t>(rest.find_first_of(kDelimiters), 1, rest.size());
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '"' && rest[end] != '\n') end += rest[end] == '\\' ? 2 : 1;
  return std::min(end + 1, rest.size());
}

/// Why `token` is no JSON value. The parser stopped at its byte `at`.
std::string explainBadToken(std::string_view token, std::size_t at) {
  if (token.starts_with('"')) {
    if (findInvalidUtf8(token)) return "the text is not valid UTF-8; save the file as UTF-8";
    if (at == token.size() || token[at] == '\r' || token[at] == '\n') return "the text has no closing quote";
    if (static_cast<unsigned char>(token[at]) < ' ')
      return R"(a control character in text must be escaped; a tab is \t)";
    // A \u and four digits are wrong only if they are half of a UTF-16 pair.
    const std::string_view digits = token.substr(std::min(token.rfind("\\u", at), at - 1) + 2, 4);
    if (digits.size() == 4 && (digits[0] == 'd' || digits[0] == 'D') &&
        digits.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos) {
      return R"(a \u escape is only half of a surrogate pair)";
    }
    return R"(a backslash in text is written \\; a path may use /)";
  }
  if (token.starts_with('/')) return "a comment starts with //, or lies between /* and */";
  const std::string_view rest = token.substr(at);
  if (rest.starts_with('\'') || rest.starts_with("“") || rest.starts_with("”")) {
    return "text and keys go in straight double quotes (\")";
  }
  if (rest.starts_with("\xC2\xA0")) return "a no-break space stands here; use a plain one";
  if (rest.starts_with("<<<<<<<")) return "a merge conflict is still in the file";
  if (startsAsNumber(token)) return "expected a number such as 12, -0.5 or 1e-3";
  return "expected a number, text in double quotes, true, false, a list or an object";
}

/// The cause of the syntax error at `offset`, in words for the slips that people make most. The parser has one id for
/// all such errors, so this walks the text up to there, all of which is known to be valid.
std::string explainSyntaxError(std::string_view text, std::size_t offset) {
  std::string closers;  // For `{"a": [1`, this is "}]".
  char previous = 0;    // The first character of the last token, or 'k' for a key.
  const auto expectsKey = [&] { return closers.ends_with('}') && (previous == '{' || previous == ','); };
  std::string_view token;
  for (std::size_t start = 0; start < text.size(); start += token.size(), token = {}) {
    token = text.substr(start, tokenLength(text.substr(start)));
    const std::size_t end = start + token.size();
    const bool isComment = token.starts_with("//") || (token.starts_with("/*") && token.substr(2).ends_with("*/"));
    if (isComment || token.find_first_of(" \t\r\n") == 0) continue;
    // To find that a word such as `tru` is cut short, the parser reads one byte past it.
    if (end >= offset && token.find_first_of("{}[],:") != 0 && !isValue(token)) {
      return explainBadToken(token, std::max(offset, start) - start);
    }
    if (end > offset) break;
    previous = token[0] == '"' && expectsKey() ? 'k' : token[0];
    if (previous == '{' || previous == '[') closers += previous == '{' ? '}' : ']';
    if (closers.ends_with(previous)) closers.pop_back();
  }

  if (token.empty()) return previous == 0 ? "the file is empty" : "the file ends before its JSON does";
  if (previous == ',' && (token == "]" || token == "}"))
    return "a trailing comma stands before this bracket; remove it";
  const bool isNumber = startsAsNumber(token);
  if (expectsKey() && isNumber)
    return "expected a key in double quotes; a decimal is written with a point, not a comma";
  const std::string found = token[0] == '"' ? "text" : isNumber ? "number" : '\'' + std::string(token) + '\'';
  const std::string unexpected = "unexpected " + found + "; expected ";
  if (expectsKey()) return unexpected + "a key in double quotes";
  if (previous == 'k') return unexpected + "':'";
  if (previous == 0 || previous == ':' || previous == ',' || previous == '[') return unexpected + "a value";
  return unexpected + (closers.empty() ? "the end of the file" : std::string{'\'', closers.back()} + "' or a comma");
}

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
  if (!parseInto(builder, text)) {
    if (auto cause = wrongFormatCause(text, "JSON")) return fail({.cause = std::move(*cause)});
    if (const std::optional<std::size_t> offset = builder.syntaxErrorOffset) {
      return fail(errorAt(text, *offset, "invalid JSON: " + explainSyntaxError(text, *offset)));
    }
    return fail(std::move(builder.error));
  }
  return JsonDocument{std::move(builder.root), containsComment(text)};
}

}  // namespace motes
