// A small cache of things that are costly to make and to keep.
#pragma once

#include <algorithm>
#include <cstddef>
#include <list>

namespace motes::gl {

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
