// Decimal text to a number, the same in every locale and with every standard library.
#pragma once

#include <optional>
#include <string_view>

namespace motes {

/// None unless all of the text is one number. One too large for a double is infinite, and one too small is 0.
std::optional<double> parseDouble(std::string_view text);

}  // namespace motes
