// Decoding one block on the CPU: for shapes and thumbnails, and for a driver that lacks the format.
#pragma once

#include <array>

#include "assets/compressed/texture_file.h"

namespace motes::assets {

using Rgba = std::array<std::uint8_t, 4>;
/// In reading order.
using Block = std::array<Rgba, 16>;

Block decodeBlock(BlockFormat format, const std::uint8_t* bytes);

// bptc.cpp
Block decodeBc6h(const std::uint8_t* bytes, bool isSigned);
Block decodeBc7(const std::uint8_t* bytes);

// etc2.cpp
Block decodeEtc2(const std::uint8_t* bytes, bool mayCutOut);
void decodeEac(const std::uint8_t* bytes, int channel, Block& block);

/// Takes numbers from a block, lowest bit first.
class BitReader {
 public:
  explicit BitReader(const std::uint8_t* bytes) : bytes_(bytes) {}

  int take(int count) {
    int value = 0;
    for (int i = 0; i < count; ++i, ++at_) value |= (bytes_[at_ / 8] >> (at_ % 8) & 1) << i;
    return value;
  }

 private:
  const std::uint8_t* bytes_;
  int at_ = 0;
};

/// A number of 4 to 8 bits as one of 8.
inline int widen(int value, int bits) { return value << (8 - bits) | value >> (2 * bits - 8); }

inline int signExtend(int value, int bits) { return value >= 1 << (bits - 1) ? value - (1 << bits) : value; }

}  // namespace motes::assets
