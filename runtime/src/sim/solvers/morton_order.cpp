#include "sim/solvers/morton_order.h"

#include <bit>
#include <numeric>

namespace motes::solvers {
namespace {

constexpr int kKeyBits = 30, kDigitBits = 10;
constexpr std::size_t kFewEntries = 256;

}  // namespace

void MortonOrder::sort(std::span<const NBodyRecord> records) {
  makeRoom(entries_, records.size());
  makeRoom(spare_, records.size());
  makeRoom(prefixLengths_, records.size());
  for (std::uint32_t i = 0; i < records.size(); ++i) entries_[i].record = i;
  sortRange(records, 0, records.size(), 0);
}

void MortonOrder::sortByKey(std::span<Entry> entries) {
  if (entries.size() <= kFewEntries) return void(std::ranges::sort(entries, {}, &Entry::key));
  std::span<Entry> from = entries, to(spare_.data(), entries.size());
  for (int shift = 0; shift < kKeyBits; shift += kDigitBits) {
    std::array<std::uint32_t, 1U << kDigitBits> starts{};
    for (const Entry& entry : from) ++starts[(entry.key >> shift) % starts.size()];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Entry& entry : from) to[starts[(entry.key >> shift) % starts.size()]++] = entry;
    std::swap(from, to);
  }
  std::ranges::copy(from, entries.begin());
}

void MortonOrder::sortRange(std::span<const NBodyRecord> records, std::size_t first, std::size_t end, int depth) {
  const std::span<Entry> entries(&entries_[first], end - first);
  Box box(records[entries[0].record].position);
  for (const Entry& entry : entries) box.add(records[entry.record].position);
  const float side = std::max({box.size().x, box.size().y, box.size().z});
  if (side == 0) {
    std::ranges::sort(entries, {}, [&](const Entry& entry) { return records[entry.record].id.value(); });
    std::fill(prefixLengths_.data() + first + 1, prefixLengths_.data() + end, kSamePosition);
    return;
  }

  const auto cell = [scale = 1023.9 / side](float offset) { return static_cast<std::uint32_t>(offset * scale); };
  for (Entry& entry : entries) {
    const Vec3 offset = records[entry.record].position - box.low;
    entry.key = mortonKey(cell(offset.x), cell(offset.y), cell(offset.z));
  }
  sortByKey(entries);
  for (std::size_t run = first, next = first + 1; run < end; run = next++) {
    const std::uint32_t key = entries_[run].key;
    while (next < end && entries_[next].key == key) ++next;
    if (next < end)
      prefixLengths_[next] = static_cast<std::uint16_t>(depth + std::countl_zero(key ^ entries_[next].key));
    if (next - run > 1) sortRange(records, run, next, depth + 32);
  }
}

}  // namespace motes::solvers
