// A subcommand's command line. Whatever is wrong with it throws UsageError.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/model.h"
#include "cli/command.h"
#include "motes/types.h"

namespace motes::cli {

/// The bounds of a number, both included.
struct Limits {
  double min = -1e9, max = 1e9;
};

inline constexpr Limits kSeconds{0, 1e6};

class Arguments {
 public:
  /// `words` are in UTF-8, and follow the subcommand's name.
  Arguments(const Command& command, std::span<const std::string> words, const Catalog& catalog);

  /// The modules that effects may use.
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }

  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
  [[nodiscard]] bool has(std::string_view option) const { return values_.contains(option); }
  void require(std::string_view option) const;
  void forbidTogether(std::string_view option, std::string_view other) const;

  /// Every value of an option that may be repeated.
  [[nodiscard]] std::span<const std::string> all(std::string_view option) const;
  [[nodiscard]] std::vector<Vec3> allVec3(std::string_view option) const;

  // Each gives none if the option is absent. If it is repeated, the last one counts.
  [[nodiscard]] std::optional<std::string> text(std::string_view option) const;
  [[nodiscard]] std::optional<std::string> choice(std::string_view option,
                                                  std::initializer_list<std::string_view> choices) const;
  [[nodiscard]] std::optional<double> number(std::string_view option, Limits limits = {}) const;
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view option, Limits limits) const;
  /// Numbers with commas between.
  [[nodiscard]] std::optional<std::vector<double>> numbers(std::string_view option, Limits limits = {}) const;
  [[nodiscard]] std::optional<Vec3> vec3(std::string_view option) const;
  /// "#rrggbb" or "#rrggbbaa", as linear light.
  [[nodiscard]] std::optional<Color> color(std::string_view option) const;

 private:
  const Catalog& catalog_;
  std::vector<std::string> files_;
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

/// Finite numbers with a separator between, in any locale. `option` names them in the error.
std::vector<double> parseNumbers(std::string_view option, std::string_view text, Limits limits = {},
                                 char separator = ',');

/// Throws "--OPTION takes WANTED, not "TEXT"".
[[noreturn]] void refuseValue(std::string_view option, std::string_view wanted, std::string_view text);

}  // namespace motes::cli
