#include <fast_float/fast_float.h>

#include "model/json.h"

namespace motes {

std::optional<double> parseDouble(std::string_view text) {
  // libc++ has no std::from_chars for floating point.
  double number = 0;
  const auto [end, fault] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  if (fault == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace motes
