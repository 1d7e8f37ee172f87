// How bad data is reported. Nothing in the API prints. Loading and playing an effect throw nothing, even for a lack of
// memory.
#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "motes/language.h"

namespace motes {

enum class Severity { Warning, Error };

/// One problem, and where in which file it is. Text is UTF-8.
struct Diagnostic {
  Severity severity = Severity::Error;
  std::string file{};
  std::string pointer{};  ///< The JSON pointer, such as "/emitters/0/shape/radius". Empty for the whole file.
  int line = 0;           ///< From 1, for a syntax error; otherwise 0.
  int column = 0;         ///< From 1: within the line, or within the formula that `pointer` names; otherwise 0.
  std::string cause{};

  /// One line with the file, the line or JSON pointer, the severity and the cause.
  [[nodiscard]] std::string message() const;
  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// Why something failed: one error or more, and any warnings found on the way.
struct Error {
  std::vector<Diagnostic> diagnostics;

  /// Every diagnostic, one on each line.
  [[nodiscard]] std::string message() const;
};

/// A value, or the reason that there is none. Test it before you dereference it.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return assert(value_), *value_; }
  const T& operator*() const { return assert(value_), *value_; }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  [[nodiscard]] const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

}  // namespace motes
