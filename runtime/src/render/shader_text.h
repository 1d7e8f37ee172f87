// The plain operations of the IR as text, in what GLSL, GLSL ES and their relatives have in common.
#pragma once

#include <string>
#include <string_view>

#include "ir/op.h"

namespace motes::render {

/// $0 stands for the first argument as a float, and #0 for it as a word. The shader defines what it calls, such as
/// `quotient` and `sinCos`, as exactly as it needs them. Empty for an operation that is not plain arithmetic.
std::string_view plainPattern(Op op);

/// `argument(index, isWord)` gives the text for each $ and #.
template <class Argument>
std::string fillPattern(std::string_view pattern, const Argument& argument) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '$' && pattern[i] != '#') {
      text += pattern[i];
      continue;
    }
    text += argument(static_cast<std::size_t>(pattern[i + 1] - '0'), pattern[i] == '#');
    ++i;
  }
  return text;
}

}  // namespace motes::render
