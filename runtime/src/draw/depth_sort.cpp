#include "draw/depth_sort.h"

#include <array>
#include <numeric>

namespace motes::draw {

DepthScale::DepthScale(float nearest, float farthest)
    : nearest_(nearest),
      farthestBits_(bitsOf(farthest)),
      shift_(static_cast<unsigned>(std::bit_width((farthestBits_ - bitsOf(nearest)) >> kBits))) {}

void sortItems(std::span<SortItem> items, Buffer<SortItem>& scratch) {
  constexpr unsigned kDigitBits = DepthScale::kBits / 2, kDigitMask = (1U << kDigitBits) - 1;
  std::array<std::uint32_t, kDigitMask + 1> low{}, high{};
  for (const SortItem& item : items) {
    ++low[item.key & kDigitMask];
    ++high[item.key >> kDigitBits];
  }
  std::exclusive_scan(low.begin(), low.end(), low.begin(), 0U);
  std::exclusive_scan(high.begin(), high.end(), high.begin(), 0U);

  scratch.resize(items.size());
  for (const SortItem item : items) scratch[low[item.key & kDigitMask]++] = item;
  for (const SortItem item : scratch.span()) items[high[item.key >> kDigitBits]++] = item;
}

}  // namespace motes::draw
