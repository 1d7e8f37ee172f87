// A steady order for particles at equal depths.
#include <algorithm>
#include <bit>
#include <tuple>

#include "draw/list_data.h"

namespace motes::draw {
namespace {

constexpr std::uint32_t kKeyBits = (1U << DepthScale::kBits) - 1;
/// For fewer items than this, clearing a radix sort's tables costs more than comparing.
constexpr std::size_t kWorthRadix = 256;

/// Exact, so that two particles never swap as they age. Lower is older.
std::uint32_t youthOf(const Birth& birth) { return ~std::bit_cast<std::uint32_t>(std::abs(birth.rank)); }

/// The items have one key, and come in the order of their records.
void orderByBirth(std::span<SortItem> items, Work& work) {
  if (items.size() < kWorthRadix) {
    std::ranges::sort(items, {}, [&](SortItem item) {
      const Birth& birth = work.birthOf(item);
      return std::tuple(youthOf(birth), birth.id & kKeyBits, item.record);
    });
    return;
  }
  const std::uint32_t depthKey = items[0].key;
  const auto sortBy = [&](auto keyOf) {
    for (SortItem& item : items) item.key = keyOf(work.birthOf(item)) & kKeyBits;
    sortItems(items, work.sortScratch);
  };
  sortBy([](const Birth& birth) { return birth.id; });
  sortBy(youthOf);
  sortBy([](const Birth& birth) { return youthOf(birth) >> DepthScale::kBits; });
  for (SortItem& item : items) item.key = depthKey;
}

}  // namespace

void orderTies(std::span<SortItem> items, Work& work) {
  const auto areTied = [&](SortItem a, SortItem b) {
    return a.key == b.key && (a.record & b.record & kBirthBit) != 0 &&
           work.birthOf(a).material == work.birthOf(b).material;
  };
  for (auto first = items.begin(); (first = std::adjacent_find(first, items.end(), areTied)) != items.end();) {
    const auto end = std::find_if_not(first, items.end(), [&](SortItem item) { return areTied(*first, item); });
    orderByBirth({first, end}, work);
    first = end;
  }
}

}  // namespace motes::draw
