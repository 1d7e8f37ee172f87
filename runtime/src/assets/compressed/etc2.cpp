// ETC2 and EAC. A block is one big-endian number, and its texels run down the columns.
#include <algorithm>

#include "assets/compressed/blocks.h"

namespace motes::assets {
namespace {

using Rgb = std::array<int, 3>;

class Bits {
 public:
  explicit Bits(const std::uint8_t* bytes) {
    for (int i = 0; i < 8; ++i) all_ = all_ << 8U | bytes[i];
  }
  /// From bit `high` down to bit `low`.
  int operator()(int high, int low) const { return static_cast<int>(all_ >> low & ((1U << (high - low + 1)) - 1)); }
  int operator[](int bit) const { return (*this)(bit, bit); }

 private:
  std::uint64_t all_ = 0;
};

int storedIndex(int texel) { return texel % 4 * 4 + texel / 4; }
std::uint8_t toByte(int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); }
Rgba shifted(Rgb color, int by) { return {toByte(color[0] + by), toByte(color[1] + by), toByte(color[2] + by), 255}; }
Rgb fromNibbles(int red, int green, int blue) { return {widen(red, 4), widen(green, 4), widen(blue, 4)}; }

using Palette = std::array<Rgba, 4>;
constexpr int kDistances[] = {3, 6, 11, 16, 23, 32, 41, 64};

Palette paletteOfT(const Bits& bits) {
  const Rgb lone = fromNibbles(bits(60, 59) << 2 | bits(57, 56), bits(55, 52), bits(51, 48));
  const Rgb middle = fromNibbles(bits(47, 44), bits(43, 40), bits(39, 36));
  const int distance = kDistances[bits(35, 34) << 1 | bits[32]];
  return {shifted(lone, 0), shifted(middle, distance), shifted(middle, 0), shifted(middle, -distance)};
}

Palette paletteOfH(const Bits& bits) {
  const Rgb first = fromNibbles(bits(62, 59), bits(58, 56) << 1 | bits[52], bits[51] << 3 | bits(49, 47));
  const Rgb second = fromNibbles(bits(46, 43), bits(42, 39), bits(38, 35));
  const int distance = kDistances[bits[34] << 2 | bits[32] << 1 | (first >= second ? 1 : 0)];
  return {shifted(first, distance), shifted(first, -distance), shifted(second, distance), shifted(second, -distance)};
}

Palette paletteAround(Rgb base, int table, bool cutsOut) {
  constexpr int kSmall[] = {2, 5, 9, 13, 18, 24, 33, 47}, kLarge[] = {8, 17, 29, 42, 60, 80, 106, 183};
  return {shifted(base, cutsOut ? 0 : kSmall[table]), shifted(base, kLarge[table]), shifted(base, -kSmall[table]),
          shifted(base, -kLarge[table])};
}

Block decodePlanar(const Bits& bits) {
  const auto color = [](int red, int green, int blue) { return Rgb{widen(red, 6), widen(green, 7), widen(blue, 6)}; };
  const Rgb origin =
      color(bits(62, 57), bits[56] << 6 | bits(54, 49), bits[48] << 5 | bits(44, 43) << 3 | bits(41, 39));
  const Rgb right = color(bits(38, 34) << 1 | bits[32], bits(31, 25), bits(24, 19));
  const Rgb below = color(bits(18, 13), bits(12, 6), bits(5, 0));
  Block block;
  for (int i = 0; i < 16; ++i) {
    const auto channel = [&](int c) {
      return toByte((i % 4 * (right[c] - origin[c]) + i / 4 * (below[c] - origin[c]) + 4 * origin[c] + 2) >> 2);
    };
    block[i] = {channel(0), channel(1), channel(2), 255};
  }
  return block;
}

}  // namespace

Block decodeEtc2(const std::uint8_t* bytes, bool mayCutOut) {
  const Bits bits(bytes);
  const bool isDifferential = mayCutOut || bits[33] != 0, cutsOut = mayCutOut && bits[33] == 0;
  // The colours of the block's two halves. A difference that overflows, in the first channel to do so, names a mode.
  Rgb first{}, second{};
  int overflowed = -1;
  for (int c = 2; c >= 0; --c) {
    const int top = 63 - 8 * c, sum = bits(top, top - 4) + signExtend(bits(top - 5, top - 7), 3);
    if (isDifferential && (sum < 0 || sum > 31)) overflowed = c;
    first[c] = isDifferential ? widen(bits(top, top - 4), 5) : widen(bits(top, top - 3), 4);
    second[c] = isDifferential ? widen(sum & 31, 5) : widen(bits(top - 4, top - 7), 4);
  }
  if (overflowed == 2) return decodePlanar(bits);
  std::array halves{paletteAround(first, bits(39, 37), cutsOut), paletteAround(second, bits(36, 34), cutsOut)};
  if (overflowed >= 0) halves.fill(overflowed == 0 ? paletteOfT(bits) : paletteOfH(bits));

  Block block;
  for (int i = 0; i < 16; ++i) {
    const int choice = bits[16 + storedIndex(i)] << 1 | bits[storedIndex(i)];
    block[i] = cutsOut && choice == 2 ? Rgba{} : halves[(bits[32] != 0 ? i / 4 : i % 4) / 2][choice];
  }
  return block;
}

void decodeEac(const std::uint8_t* bytes, int channel, Block& block) {
  // Choices 0 to 3 go down by these, and 4 to 7 go up by one less.
  constexpr int kSteps[16][4] = {{3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13},
                                 {3, 6, 8, 12}, {3, 7, 9, 11},  {4, 7, 8, 11}, {3, 5, 8, 11},
                                 {2, 6, 8, 10}, {2, 5, 8, 10},  {2, 4, 8, 10}, {2, 5, 7, 10},
                                 {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9}};
  const Bits bits(bytes);
  const int base = bits(63, 56), multiplier = bits(55, 52);
  for (int i = 0; i < 16; ++i) {
    const int top = 47 - 3 * storedIndex(i), choice = bits(top, top - 2), size = kSteps[bits(51, 48)][choice % 4];
    const int step = choice < 4 ? -size : size - 1;
    // Red and green have 11 bits, and for them a multiplier of 0 means an eighth.
    const int fine = std::clamp(8 * base + 4 + step * std::max(8 * multiplier, 1), 0, 2047);
    block[i][channel] = toByte(channel == 3 ? base + step * multiplier : (fine * 255 + 1023) / 2047);
  }
}

}  // namespace motes::assets
