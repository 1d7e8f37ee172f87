// A small cache of things that are costly to make and to keep.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <list>

namespace motes::gl {

/// When something was last drawn with. Draws alone don't tell, since a game may make hundreds in a frame, one for each
/// instance. Nor does time, since one frame of a software renderer may take seconds.
struct DrawMoment {
  std::uint64_t draws = 0;
  std::chrono::steady_clock::time_point time{};

  void advance() { *this = {draws + 1, std::chrono::steady_clock::now()}; }
  [[nodiscard]] bool isLongBefore(const DrawMoment& now) const {
    return now.draws - draws > 240 && now.time - time > std::chrono::seconds(4);
  }
};

/// Moves the item that passes the test to the front or, if none does, makes one there. Only `most` are kept.
template <class Item, class Test, class... Arguments>
Item& findOrMake(std::list<Item>& items, std::size_t most, Test test, const Arguments&... arguments) {
  if (const auto found = std::ranges::find_if(items, test); found != items.end()) {
    items.splice(items.begin(), items, found);
    return items.front();
  }
  if (items.size() >= most) items.pop_back();
  return items.emplace_front(arguments...);
}

}  // namespace motes::gl
