// Putting records in order from back to front.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "draw/buffer.h"

namespace motes::draw {

struct SortItem {
  std::uint32_t key;  ///< From DepthScale. Lower is farther.
  std::uint32_t record;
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

/// A radix sort by key. Equal keys keep their order.
void sortItems(std::span<SortItem> items, Buffer<SortItem>& scratch);

}  // namespace motes::draw
