// Putting records in order from back to front.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>

#include "draw/buffer.h"

namespace motes::draw {

struct SortItem {
  std::uint32_t key;  ///< From DepthScale. Lower is farther.
  std::uint32_t record;
};

/// SortItem::record is the index of a staged record, with these flags in its high bits.
inline constexpr std::uint32_t kMeshBit = 1U << 31U, kDetailBit = 1U << 30U;
/// With kBirthBit, records at equal depths are ordered by their Birth.
inline constexpr std::uint32_t kBirthBit = 1U << 29U, kIndexBits = kBirthBit - 1;

struct DepthSpan {
  void add(const DepthSpan& other) {
    nearest = std::min(nearest, other.nearest);
    farthest = std::max(farthest, other.farthest);
  }
  [[nodiscard]] bool isEmpty() const { return nearest > farthest; }

  float nearest = std::numeric_limits<float>::max(), farthest = std::numeric_limits<float>::lowest();
};

/// Turns the depths within a range into keys, most finely at its near end.
class DepthScale {
 public:
  static constexpr unsigned kBits = 22;

  /// Both must be finite.
  DepthScale(float nearest, float farthest);

  /// For a depth within the range.
  [[nodiscard]] std::uint32_t keyOf(float depth) const { return (farthestBits_ - bitsOf(depth)) >> shift_; }

 private:
  /// The bits of a positive float are in its order, and are spaced as its logarithm.
  [[nodiscard]] std::uint32_t bitsOf(float depth) const { return std::bit_cast<std::uint32_t>(depth - nearest_ + 1); }

  float nearest_;
  std::uint32_t farthestBits_;
  unsigned shift_;
};

/// A radix sort by key of items that lie in several runs. Equal keys keep their order.
class RadixSort {
 public:
  /// Call this first, for every item.
  void count(std::uint32_t key) {
    ++low_[key & kDigitMask];
    ++high_[key >> kDigitBits];
  }
  /// Call this once, after all the counting.
  void start(Buffer<SortItem>& scratch);
  /// Call this next, for every run in order.
  void add(std::span<const SortItem> run);
  /// Writes all the items, sorted.
  void finish(SortItem* sorted);

 private:
  static constexpr unsigned kDigitBits = DepthScale::kBits / 2, kDigitMask = (1U << kDigitBits) - 1;

  std::array<std::uint32_t, kDigitMask + 1> low_{}, high_{};
  std::span<SortItem> byLowDigit_;
};

/// The same for one run, in place.
void sortItems(std::span<SortItem> items, Buffer<SortItem>& scratch);

}  // namespace motes::draw
