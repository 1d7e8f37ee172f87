#include "draw/depth_sort.h"

#include <numeric>

namespace motes::draw {

DepthScale::DepthScale(float nearest, float farthest)
    : nearest_(nearest),
      farthestBits_(bitsOf(farthest)),
      shift_(static_cast<unsigned>(std::bit_width((farthestBits_ - bitsOf(nearest)) >> kBits))) {}

void RadixSort::start(Buffer<SortItem>& scratch) {
  const std::uint32_t inLastBucket = low_.back();
  std::exclusive_scan(low_.begin(), low_.end(), low_.begin(), 0U);
  std::exclusive_scan(high_.begin(), high_.end(), high_.begin(), 0U);
  scratch.resize(low_.back() + inLastBucket);
  byLowDigit_ = scratch.span();
  // Memory gives lines in order far faster than in the order that the items will ask for them.
  constexpr std::size_t kItemsInLine = 64 / sizeof(SortItem);
  for (std::size_t i = 0; i < byLowDigit_.size(); i += kItemsInLine) byLowDigit_[i] = {};
}

void RadixSort::add(std::span<const SortItem> run) {
  SortItem* const to = byLowDigit_.data();
  for (const SortItem item : run) to[low_[item.key & kDigitMask]++] = item;
}

void RadixSort::finish(SortItem* sorted) {
  for (const SortItem item : byLowDigit_) sorted[high_[item.key >> kDigitBits]++] = item;
}

void sortItems(std::span<SortItem> items, Buffer<SortItem>& scratch) {
  RadixSort sort;
  for (const SortItem item : items) sort.count(item.key);
  sort.start(scratch);
  sort.add(items);
  sort.finish(items.data());
}

}  // namespace motes::draw
