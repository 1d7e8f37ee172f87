#pragma once

#include <string>

namespace motes::test {

/// The parts, one after another.
template <class... Parts>
std::string joined(const Parts&... parts) {
  std::string text;
  (text.append(parts), ...);
  return text;
}

}  // namespace motes::test
