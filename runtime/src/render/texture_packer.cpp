#include "render/texture_packer.h"

#include <algorithm>
#include <set>

namespace motes::render {

std::optional<PagePacker::Rectangle> PagePacker::place(int width, int height, int alignment) {
  const auto aligned = [alignment](int at) { return (at + alignment - 1) / alignment * alignment; };
  std::set<int> tops{0};
  for (const Rectangle& other : placed_) tops.insert(aligned(other.y + other.height));
  for (const int y : tops) {
    if (y + height > side_) break;
    // The rectangles are in order from the left, so one pass steps over all that are in the way.
    int x = 0;
    for (const Rectangle& other : placed_) {
      if (other.y < y + height && y < other.y + other.height && other.x < x + width) {
        x = std::max(x, aligned(other.x + other.width));
      }
    }
    if (x + width > side_) continue;
    return *placed_.insert(std::ranges::upper_bound(placed_, x, {}, &Rectangle::x), {x, y, width, height});
  }
  return std::nullopt;
}

void PagePacker::remove(int x, int y) {
  std::erase_if(placed_, [&](const Rectangle& placed) { return placed.x == x && placed.y == y; });
}

}  // namespace motes::render
