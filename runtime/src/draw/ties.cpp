// A steady order for particles at equal depths.
#include <algorithm>
#include <array>
#include <bit>

#include "draw/list_data.h"

namespace motes::draw {
namespace {

constexpr std::uint32_t kKeyBits = (1U << DepthScale::kBits) - 1;
/// What a SortKey has left for an index, after a youth and an id.
constexpr unsigned kPlaceBits = 10;
constexpr std::size_t kMostForKeys = 1U << kPlaceBits;

/// Exact, so that two particles never swap as they age. Lower is older.
std::uint32_t youthOf(const Birth& birth) { return ~std::bit_cast<std::uint32_t>(birth.rank) & ~0U >> 1U; }

/// The items have one key, and come in the order of their records.
void orderByBirth(std::span<SortItem> items, Work& work) {
  if (items.size() <= kMostForKeys) {
    std::array<SortKey, kMostForKeys + kOverread> keys, sorted;
    std::array<std::uint32_t, kMostForKeys> records;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Birth& birth = work.birthOf(items[i]);
      keys[i] = (SortKey{youthOf(birth)} << DepthScale::kBits | (birth.id & kKeyBits)) << kPlaceBits | i;
      records[i] = items[i].record;
    }
    sortKeys({keys.data(), items.size()}, sorted.data(), *work.kernels);
    for (std::size_t i = 0; i < items.size(); ++i) items[i].record = records[sorted[i] % kMostForKeys];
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
