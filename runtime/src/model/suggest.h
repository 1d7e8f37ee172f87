// Finding the name that someone meant.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace motes {

/// The candidate that takes the fewest edits to reach, letter case aside. Empty if there are none.
std::string_view nearestName(std::string_view name, std::span<const std::string_view> candidates);

/// The end of a message about an unknown name, such as `; did you mean "gravity"?`. Empty with no candidates.
std::string suggestion(std::string_view name, std::span<const std::string_view> candidates);
std::string suggestion(std::string_view name, std::span<const std::string> candidates);

}  // namespace motes
