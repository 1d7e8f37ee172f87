#include "cli/arguments.h"

#include <QCommandLineParser>
#include <algorithm>
#include <cmath>

#include "authoring/text.h"

namespace motes::cli {
namespace {

QString qt(std::string_view text) { return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())); }

std::string dashed(std::string_view option) { return "--" + std::string(option); }

std::vector<std::string> utf8(const QStringList& texts) {
  std::vector<std::string> result;
  result.reserve(static_cast<std::size_t>(texts.size()));
  for (const QString& text : texts) result.push_back(text.toStdString());
  return result;
}

std::string explain(const QCommandLineParser& parser, const Command& command) {
  if (parser.unknownOptionNames().isEmpty()) return parser.errorText().toStdString();
  std::vector<std::string> known;
  known.reserve(command.options.size());
  for (const Option& option : command.options) known.push_back(dashed(option.name));
  const std::string name = parser.unknownOptionNames().front().toStdString();
  const std::string given = name.size() == 1 ? '-' + name : dashed(name);
  return "unknown option " + inQuotes(given) + suggestion(given, known);
}

Vec3 parseVec3(std::string_view option, const std::string& text) {
  const std::vector<double> parts = parseNumbers(option, text);
  if (parts.size() != 3) refuseValue(option, "three numbers, X,Y,Z", text);
  return {static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2])};
}

}  // namespace

Arguments::Arguments(const Command& command, std::span<const std::string> words, const Catalog& catalog)
    : catalog_(catalog) {
  QCommandLineParser parser;
  for (const Option& option : command.options) {
    QStringList names{qt(option.name)};
    if (option.letter != 0) names.append(QChar::fromLatin1(option.letter));
    parser.addOption({names, QString(), qt(option.value)});
  }
  QStringList line{qt(command.name)};
  for (const std::string& word : words) line.append(qt(word));
  if (!parser.parse(line)) throw UsageError(explain(parser, command));

  for (const Option& option : command.options) {
    if (!parser.isSet(qt(option.name))) continue;
    values_.emplace(option.name,
                    option.value.empty() ? std::vector<std::string>() : utf8(parser.values(qt(option.name))));
  }
  files_ = utf8(parser.positionalArguments());
  if (command.files != Files::None && files_.empty()) throw UsageError("name an effect file");
  if (const std::size_t most = command.files == Files::One ? 1 : 0;
      command.files != Files::Many && files_.size() > most) {
    throw UsageError("unexpected argument " + inQuotes(files_[most]));
  }
}

void Arguments::require(std::string_view option) const {
  if (!has(option)) throw UsageError(dashed(option) + " is required");
}

void Arguments::forbidTogether(std::string_view option, std::string_view other) const {
  if (has(option) && has(other)) throw UsageError(dashed(option) + " can't be used with " + dashed(other));
}

std::span<const std::string> Arguments::all(std::string_view option) const {
  const auto found = values_.find(option);
  return found == values_.end() ? std::span<const std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view option) const {
  const std::span<const std::string> values = all(option);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<std::string> Arguments::choice(std::string_view option,
                                             std::initializer_list<std::string_view> choices) const {
  const auto given = text(option);
  if (!given) return std::nullopt;
  std::string wanted;
  for (const std::string_view each : choices) {
    if (equalIgnoringCase(*given, each)) return std::string(each);
    wanted.append(wanted.empty() ? "" : " or ").append(each);
  }
  refuseValue(option, wanted, *given);
}

std::optional<double> Arguments::number(std::string_view option, Limits limits) const {
  const auto given = numbers(option, limits);
  if (!given) return std::nullopt;
  if (given->size() != 1) refuseValue(option, "one number, with a point for decimals", *text(option));
  return given->front();
}

std::optional<std::int64_t> Arguments::integer(std::string_view option, Limits limits) const {
  const auto given = number(option, limits);
  if (!given) return std::nullopt;
  if (std::floor(*given) != *given) refuseValue(option, "a whole number", *text(option));
  return static_cast<std::int64_t>(*given);
}

std::optional<std::vector<double>> Arguments::numbers(std::string_view option, Limits limits) const {
  const auto given = text(option);
  return given ? std::optional(parseNumbers(option, *given, limits)) : std::nullopt;
}

std::optional<Vec3> Arguments::vec3(std::string_view option) const {
  const auto given = text(option);
  return given ? std::optional(parseVec3(option, *given)) : std::nullopt;
}

std::vector<Vec3> Arguments::allVec3(std::string_view option) const {
  std::vector<Vec3> vectors(all(option).size());
  std::ranges::transform(all(option), vectors.begin(), [&](const auto& each) { return parseVec3(option, each); });
  return vectors;
}

std::optional<Color> Arguments::color(std::string_view option) const {
  const auto given = text(option);
  if (!given) return std::nullopt;
  const auto parts = colorFromHex(*given);
  if (!parts) refuseValue(option, "a colour such as '#ff8800'", *given);
  const auto part = [&](std::size_t i) { return static_cast<float>((*parts)[i]); };
  return Color{part(0), part(1), part(2), part(3)};
}

std::vector<double> parseNumbers(std::string_view option, std::string_view text, Limits limits, char separator) {
  std::vector<double> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    std::string_view word = text.substr(start, end - start);
    while (word.starts_with(' ')) word.remove_prefix(1);
    while (word.ends_with(' ')) word.remove_suffix(1);
    const std::optional<double> number = parseDouble(word);
    if (!number || !(*number >= limits.min && *number <= limits.max)) {
      refuseValue(option, "numbers from " + numberText(limits.min) + " to " + numberText(limits.max), word);
    }
    numbers.push_back(*number);
    start = end + 1;
  }
  return numbers;
}

void refuseValue(std::string_view option, std::string_view wanted, std::string_view text) {
  throw UsageError(dashed(option) + " takes " + std::string(wanted) + ", not " + inQuotes(text));
}

}  // namespace motes::cli
