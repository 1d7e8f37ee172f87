#include "model/reading.h"

#include "model/suggest.h"

namespace motes {
namespace {

constexpr std::size_t kMaxShown = 100;

std::string describe(const Json& json) {
  if (const std::string* text = json.text()) return "the text " + inQuotes(*text);
  if (const double* number = json.number()) return "the number " + numberText(*number);
  if (const Json::Array* items = json.array()) return "a list of " + std::to_string(items->size());
  return json.object() ? "an object" : printJson(json);
}

}  // namespace

std::string JsonPointer::text() const {
  if (!parent_) return {};
  return parent_->text() + '/' + (index_ == kNoIndex ? pointerToken(key_) : std::to_string(index_));
}

void Report::add(Severity severity, const JsonPointer& at, std::string cause) {
  if (++(severity == Severity::Error ? errors_ : warnings_) > kMaxShown) return;
  diagnostics_.push_back({.severity = severity, .file = path_, .pointer = at.text(), .cause = std::move(cause)});
}

void Report::error(const JsonPointer& at, std::string cause) { add(Severity::Error, at, std::move(cause)); }

void Report::reject(const JsonPointer& at, std::string cause) {
  isAllKept_ = false;
  error(at, std::move(cause));
}

void Report::expected(const JsonPointer& at, std::string_view wanted, const Json& found) {
  reject(at, "expected " + std::string(wanted) + ", not " + describe(found));
}

void Report::unknownName(const JsonPointer& at, std::string_view noun, std::string_view name, Names known) {
  std::string cause = "unknown " + std::string(noun) + ' ' + inQuotes(name);
  if (errors_ < kMaxShown) cause += known.empty() ? "; the effect has none" : suggestion(name, known);
  error(at, std::move(cause));
}

UnknownKey Report::unknownKey(const JsonPointer& object, const JsonMember& member, Names known) {
  std::string cause = "unknown key " + inQuotes(member.key);
  if (warnings_ < kMaxShown) cause += suggestion(member.key, known);
  add(Severity::Warning, object / member.key, std::move(cause));
  return {member.key, printJson(member.value)};
}

std::optional<std::size_t> Report::choice(const JsonPointer& at, std::string_view noun, const Json& json,
                                          Names choices) {
  const std::string* text = json.text();
  if (!text) {
    expected(at, choices.empty() ? "text" : "text such as " + inQuotes(choices.front()), json);
    return std::nullopt;
  }
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (equalIgnoringCase(*text, choices[i])) return i;
  }
  isAllKept_ = false;
  unknownName(at, noun, *text, choices);
  return std::nullopt;
}

bool Report::checkLimits(const JsonPointer& at, double number, double min, double max) {
  if (number >= min && number <= max) return true;
  error(at, numberText(number) + " is out of range: " +
                (number < min ? "the least is " + numberText(min) : "the limit is " + numberText(max)));
  return false;
}

std::vector<Diagnostic> Report::finish() {
  const auto countRest = [&](Severity severity, std::size_t count, const char* words) {
    if (count <= kMaxShown) return;
    diagnostics_.push_back({.severity = severity, .file = path_, .cause = std::to_string(count - kMaxShown) + words});
  };
  countRest(Severity::Warning, warnings_, " more warnings are not shown");
  countRest(Severity::Error, errors_, " more errors are not shown");
  return std::move(diagnostics_);
}

}  // namespace motes
