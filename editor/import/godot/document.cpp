#include "import/godot/document.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <set>

#include "authoring/text.h"
#include "import/core/text.h"

namespace motes::foreign::godot {
namespace {

using Kind = Variant::Kind;

constexpr int kMostValues = 2'000'000;

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  std::vector<Section> run() {
    std::vector<Section> sections;
    while (skipSpace()) {
      if (accept('[')) {
        sections.push_back(heading());
        continue;
      }
      if (sections.empty()) fail("expected a heading in brackets");
      const std::string key = propertyName();
      sections.back().properties[key] = value(0);
    }
    return sections;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw ImportError(rest_.empty() ? "the file is cut short" : cause, line_);
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    return taken;
  }

  /// And comments. Says whether anything is left.
  bool skipSpace() {
    for (take(rest_.find_first_not_of(" \t\n")); rest_.starts_with(';'); take(rest_.find_first_not_of(" \t\n"))) {
      take(rest_.find('\n'));
    }
    return !rest_.empty();
  }

  bool accept(char symbol) { return skipSpace() && rest_[0] == symbol && !take(1).empty(); }

  void expect(char symbol) {
    if (!accept(symbol)) fail("expected " + inQuotes({&symbol, 1}) + " before " + inQuotes(rest_.substr(0, 12)));
  }

  void count() {
    if (++values_ > kMostValues) fail("it has more than the limit of 2,000,000 values");
  }

  std::string_view word() {
    skipSpace();
    const std::string_view found = take(rest_.find_first_of(" \t\n=,:;\"()[]{}"));
    if (found.empty()) fail("expected a name or a value before " + inQuotes(rest_.substr(0, 12)));
    return found;
  }

  std::string propertyName() {
    std::string name = accept('"') ? quoted() : std::string(trimmed(take(rest_.find_first_of("=\n"))));
    if (!accept('=')) fail("expected \"=\" after " + inQuotes(name));
    return name;
  }

  /// Follows the opening quote.
  std::string quoted() {
    std::string text, units;
    while (true) {
      text += take(rest_.find_first_of("\"\\"));
      if (rest_.empty()) fail({});
      // A pair of surrogates is two escapes, which have to be converted together.
      for (units.clear(); rest_.starts_with("\\u") && rest_.size() > 6; take(6)) {
        unsigned unit = 0;
        std::from_chars(&rest_[2], &rest_[6], unit, 16);
        units += {static_cast<char>(unit >> 8U), static_cast<char>(unit)};
      }
      if (std::string decoded; !units.empty()) {
        if (utf8FromUtf16(units, true, decoded)) text += decoded;
        continue;
      }
      if (take(1) == "\"") return text;
      const std::string_view escaped = take(1);
      text += escaped == "n" ? "\n" : escaped == "t" ? "\t" : escaped;
    }
  }

  Section heading() {
    count();
    Section section{.tag = std::string(word()), .line = line_};
    while (!accept(']')) {
      const std::string key(word());
      expect('=');
      section.attributes[key] = value(0);
    }
    return section;
  }

  /// Up to the closing bracket. A colon parts items as a comma does, which covers dictionaries and Object(...).
  void items(Variant& holder, char closing, int depth) {
    while (!accept(closing)) {
      Variant item = value(depth + 1);
      if (holder.kind == Kind::Call && item.kind == Kind::Number) {
        --values_;
        holder.numbers.push_back(item.number);
      } else {
        holder.items.push_back(std::move(item));
      }
      if (!accept(',') && !accept(':')) return expect(closing);
    }
  }

  Variant value(int depth) {
    if (depth > kMaxNesting) fail("it is nested deeper than the limit of 64 levels");
    count();
    skipSpace();
    Variant result{.line = line_};
    if (rest_.starts_with("&\"") || rest_.starts_with("^\"")) take(1);
    if (accept('"')) {
      result.kind = Kind::Text;
      result.text = quoted();
    } else if (const bool isList = accept('['); isList || accept('{')) {
      result.kind = isList ? Kind::List : Kind::Dictionary;
      items(result, isList ? ']' : '}', depth);
    } else {
      bare(result, depth);
    }
    return result;
  }

  void bare(Variant& result, int depth) {
    const std::string_view name = word();
    result.kind = Kind::Number;
    if (const std::optional<double> number = parseNumber(name)) {
      result.number = *number;
    } else if (name == "true" || name == "false") {
      result.number = name == "true" ? 1 : 0;
    } else if (name == "inf" || name == "-inf" || name == "inf_neg" || name == "nan") {
      result.number = std::numeric_limits<double>::quiet_NaN();
    } else if (name == "null" || name == "nil") {
      result.kind = Kind::Null;
    } else {
      result.kind = Kind::Call;
      result.text = name;
      if (rest_.starts_with('[')) {  // The element types of Array[int](...) and the like are skipped.
        take(rest_.find(']'));
        expect(']');
      }
      if (accept('(')) return items(result, ')', depth);
      // Within a call, a bare name is a class, as in Object(InputEventKey, ...).
      if (depth == 0) fail(inQuotes(name) + " is no value");
    }
  }

  std::string_view rest_;
  int line_ = 1, values_ = 0;
};

/// A resource's tag and id.
using Reference = std::pair<std::string, std::string>;

void collectReferences(const Variant& value, std::set<Reference>& found) {
  if (value.kind == Kind::Call && value.text == "SubResource") found.emplace("sub_resource", value.name());
  if (value.kind == Kind::Call && value.text == "ExtResource") found.emplace("ext_resource", value.name());
  for (const Variant& item : value.items) collectReferences(item, found);
}

}  // namespace

const Variant* Variant::find(std::string_view key) const {
  for (std::size_t i = 0; kind == Kind::Dictionary && i + 1 < items.size(); i += 2) {
    if (items[i].text == key) return &items[i + 1];
  }
  return nullptr;
}

std::string Variant::name() const {
  if (kind != Kind::Call) return kind == Kind::Number ? numberText(std::isnan(number) ? 0 : number) : text;
  if (!items.empty()) return items[0].text;
  return numbers.empty() ? std::string() : Variant{.kind = Kind::Number, .number = numbers[0]}.name();
}

std::string Section::attribute(const std::string& key) const {
  const auto found = attributes.find(key);
  return found == attributes.end() ? std::string() : found->second.name();
}

std::vector<Section> readSections(std::string_view text) {
  std::vector<Section> sections = Parser(text).run();
  if (sections.empty() || (sections[0].tag != "gd_scene" && sections[0].tag != "gd_resource")) {
    throw ImportError("it is no Godot scene or resource in text");
  }
  return sections;
}

const Section* findUnusedResource(const std::vector<Section>& sections) {
  std::set<Reference> used;
  for (const Section& section : sections) {
    for (const auto* values : {&section.attributes, &section.properties}) {
      for (const auto& [key, value] : *values) collectReferences(value, used);
    }
  }
  const auto found = std::ranges::find_if(sections, [&](const Section& section) {
    // A script may be named only as an array's element type, which isn't kept.
    return section.tag.ends_with("_resource") && section.attributes.contains("id") &&
           section.attribute("type") != "Script" && !used.contains({section.tag, section.attribute("id")});
  });
  return found == sections.end() ? nullptr : &*found;
}

}  // namespace motes::foreign::godot
