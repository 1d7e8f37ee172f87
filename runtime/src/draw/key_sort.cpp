#include "draw/key_sort.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

namespace motes::draw {
namespace {

constexpr unsigned kDigitBits = 8;
/// Neighbouring buckets are sorted together up to this many keys, which take no longer than fewer would.
constexpr std::size_t kLeastRun = 16;

/// Parts the keys by their leading digit within their range, and then sorts each part.
void sortMany(std::span<SortKey> keys, SortKey* sorted, const Kernels& kernels) {
  SortKey lowest = keys[0], highest = lowest;
  for (const SortKey key : keys) {
    lowest = std::min(lowest, key);
    highest = std::max(highest, key);
  }
  const auto shift = static_cast<unsigned>(std::bit_width((highest - lowest) >> kDigitBits));
  std::array<std::uint32_t, 1U << kDigitBits> ends{};
  for (const SortKey key : keys) ++ends[(key - lowest) >> shift];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  for (const SortKey key : keys) sorted[ends[(key - lowest) >> shift]++] = key;
  std::copy_n(sorted, keys.size(), keys.begin());

  std::size_t start = 0, end = 0;
  for (const std::size_t next : ends) {
    if (next - start > std::min(kLeastRun, kernels.few) && next > end) {
      sortKeys(keys.subspan(start, end - start), sorted + start, kernels);
      start = end;
    }
    end = next;
  }
  sortKeys(keys.subspan(start), sorted + start, kernels);
}

}  // namespace

void sortKeys(std::span<SortKey> keys, SortKey* sorted, const Kernels& kernels) {
  // Particles lie in their order of birth until some die. For any others, these two give up within a few keys.
  if (keys.size() > kLeastRun && std::ranges::is_sorted(keys)) {
    std::ranges::copy(keys, sorted);
    return;
  }
  if (keys.size() > kLeastRun && std::ranges::is_sorted(keys, std::greater())) {
    std::ranges::reverse_copy(keys, sorted);
    return;
  }
  if (keys.size() > kernels.few) return sortMany(keys, sorted, kernels);
  kernels.sortFew(keys.data(), keys.size(), sorted);
}

}  // namespace motes::draw
