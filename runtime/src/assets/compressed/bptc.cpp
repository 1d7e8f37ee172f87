// BC6H and BC7. A block is split into as many as three subsets, each with two end colours to blend between.
#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "assets/compressed/blocks.h"
#include "model/color.h"

namespace motes::assets {
namespace {

// The formats' partitions: each texel's subset, in one bit or two.
constexpr std::uint16_t kHalves[64] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::uint32_t kThirds[64] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
// A subset's anchor is the texel whose index has one bit fewer. The first subset's is texel 0. A letter for each
// partition, from 'a' for texel 0.
constexpr std::string_view kSecondHalfAnchors = "pppppppppppppppppcicciipcicciiccppgicippcicccppggcgippccpppppccp";
constexpr std::string_view kSecondThirdAnchors = "ddppidppiigggfddddipddgkfiigifppipdfgkippdpfppppdpfffifkfkinpmdd";
constexpr std::string_view kLastThirdAnchors = "piidppdipppppppipipdpipidpgkppkipdpkkijkgpipdggipdppppppppppdppi";

struct Partition {
  int subsets = 1, number = 0;

  [[nodiscard]] int subsetOf(int texel) const {
    if (subsets == 3) return static_cast<int>(kThirds[number] >> (2 * texel) & 3U);
    return subsets == 2 ? kHalves[number] >> texel & 1 : 0;
  }
  [[nodiscard]] bool isAnchor(int texel) const {
    const auto isIn = [&](std::string_view anchors) { return anchors[number] - 'a' == texel; };
    if (texel == 0 || subsets == 1) return texel == 0;
    return subsets == 2 ? isIn(kSecondHalfAnchors) : isIn(kSecondThirdAnchors) || isIn(kLastThirdAnchors);
  }
};

/// How far each texel is towards its second end, out of 64.
std::array<int, 16> readWeights(BitReader& bits, int size, Partition partition) {
  const int last = (1 << size) - 1;
  std::array<int, 16> weights{};
  for (int i = 0; i < 16; ++i) weights[i] = (64 * bits.take(size - (partition.isAnchor(i) ? 1 : 0)) + last / 2) / last;
  return weights;
}

/// Each subset's two colours.
using Ends = std::array<std::array<int, 4>, 6>;

int blend(const Ends& ends, int subset, int channel, int weight) {
  const std::size_t first = std::size_t{2} * subset;
  return (ends[first][channel] * (64 - weight) + ends[first + 1][channel] * weight + 32) >> 6;
}

/// Apart from `subsets`, each is a count of bits.
struct Bc7Mode {
  int subsets, partition, rotation, selector, color, alpha, lowOfEnd, lowOfSubset, index, secondIndex;
};
constexpr Bc7Mode kBc7Modes[] = {{3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                 {3, 6, 0, 0, 5, 0, 0, 0, 2, 0}, {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                 {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                 {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}};

Ends readBc7Ends(BitReader& bits, const Bc7Mode& mode) {
  const int count = 2 * mode.subsets, lowBits = mode.lowOfEnd + mode.lowOfSubset;
  const auto sizeOf = [&](int channel) { return channel < 3 ? mode.color : mode.alpha; };
  Ends ends{};
  for (int c = 0; c < 4; ++c) {
    for (int end = 0; end < count; ++end) ends[end][c] = bits.take(sizeOf(c));
  }
  for (int end = 0, low = 0; end < count; ++end) {
    if (mode.lowOfEnd != 0 || end % 2 == 0) low = bits.take(lowBits);
    for (int c = 0; c < 4; ++c) {
      ends[end][c] = sizeOf(c) == 0 ? 255 : widen(ends[end][c] << lowBits | low, sizeOf(c) + lowBits);
    }
  }
  return ends;
}

struct Bc6hMode {
  int code, precision;
  std::array<int, 3> differenceBits;  ///< The other ends are offsets from the first, unless they have all its bits.
  /// The block's fields, each as a channel, an end, and its first and last bits in hexadecimal.
  std::string_view fields;
};
constexpr Bc6hMode kBc6hModes[] = {
    {0,
     10,
     {5, 5, 5},
     "g244 b244 b344 r009 g009 b009 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 b333"},
    {1,
     7,
     {6, 6, 6},
     "g255 g344 g355 r006 b300 b311 b244 g006 b255 b322 g244 b006 b333 b355 b344 r105 g203 g105 g303 b105 b203 r205 "
     "r305"},
    {2, 11, {5, 4, 4}, "r009 g009 b009 r104 r0aa g203 g103 g0aa b300 g303 b103 b0aa b311 b203 r204 b322 r304 b333"},
    {6,
     11,
     {4, 5, 4},
     "r009 g009 b009 r103 r0aa g344 g203 g104 g0aa g303 b103 b0aa b311 b203 r203 b300 b322 r303 g244 b333"},
    {10,
     11,
     {4, 4, 5},
     "r009 g009 b009 r103 r0aa b244 g203 g103 g0aa b300 g303 b104 b0aa b203 r203 b311 b322 r303 b344 b333"},
    {14,
     9,
     {5, 5, 5},
     "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 b333"},
    {18,
     8,
     {6, 5, 5},
     "r007 g344 b244 g007 b322 g244 b007 b333 b344 r105 g203 g104 b300 g303 b104 b311 b203 r205 r305"},
    {22,
     8,
     {5, 6, 5},
     "r007 b300 b244 g007 g255 g244 b007 g355 b344 r104 g344 g203 g105 g303 b104 b311 b203 r204 b322 r304 b333"},
    {26,
     8,
     {5, 5, 6},
     "r007 b311 b244 g007 b255 g244 b007 b355 b344 r104 g344 g203 g104 b300 g303 b105 b203 r204 b322 r304 b333"},
    {30,
     6,
     {6, 6, 6},
     "r005 g344 b300 b311 b244 g005 g255 b255 b322 g244 b005 g355 b333 b355 b344 r105 g203 g105 g303 b105 b203 r205 "
     "r305"},
    {3, 10, {10, 10, 10}, "r009 g009 b009 r109 g109 b109"},
    {7, 11, {9, 9, 9}, "r009 g009 b009 r108 r0aa g108 g0aa b108 b0aa"},
    {11, 12, {8, 8, 8}, "r009 g009 b009 r107 r0ba g107 g0ba b107 b0ba"},
    {15, 16, {4, 4, 4}, "r009 g009 b009 r103 r0fa g103 g0fa b103 b0fa"}};

int unquantize(int value, int precision, bool isSigned) {
  const int bits = precision - (isSigned ? 1 : 0), top = isSigned ? 0x7FFF : 0xFFFF, size = std::abs(value);
  if (precision == 16 || value == 0) return value;
  const int scaled = size >= (1 << bits) - 1 ? top : (size * (top + 1) + (top + 1) / 2) >> bits;
  return value < 0 ? -scaled : scaled;
}

Ends readBc6hEnds(BitReader& bits, const Bc6hMode& mode, bool isSigned) {
  const auto digit = [](char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; };
  Ends ends{};
  for (std::size_t at = 0; at < mode.fields.size(); at += 5) {
    const std::string_view field = mode.fields.substr(at, 4);
    int& value = ends[digit(field[1])][std::string_view("rgb").find(field[0])];
    const int first = digit(field[2]), last = digit(field[3]), step = last < first ? -1 : 1;
    for (int bit = first; bit != last + step; bit += step) value |= bits.take(1) << bit;
  }
  // The first end goes last, since the others are read against it.
  for (int end = 3; end >= 0; --end) {
    for (int c = 0; c < 3; ++c) {
      int value = ends[end][c];
      if (end > 0 && mode.differenceBits[c] != mode.precision) {
        value = (ends[0][c] + signExtend(value, mode.differenceBits[c])) & ((1 << mode.precision) - 1);
      }
      ends[end][c] = unquantize(isSigned ? signExtend(value, mode.precision) : value, mode.precision, isSigned);
    }
  }
  return ends;
}

/// The sRGB code of a half float's bits, which are in order of size.
std::uint8_t codeOfHalf(int half) {
  static const std::array<int, 255> firstOfNextCode = [] {
    std::array<int, 255> halves{};
    for (std::size_t code = 0; code < halves.size(); ++code) {
      int exponent = 0;
      const double fraction = std::frexp(linearFromSrgb((static_cast<double>(code) + 0.5) / 255), &exponent);
      halves[code] = (exponent + 13) * 1024 + static_cast<int>(std::ceil(fraction * 2048));
    }
    return halves;
  }();
  return static_cast<std::uint8_t>(std::ranges::upper_bound(firstOfNextCode, half) - firstOfNextCode.begin());
}

}  // namespace

Block decodeBc7(const std::uint8_t* bytes) {
  Block block{};
  if (bytes[0] == 0) return block;
  const int number = std::countr_zero(bytes[0]);
  const Bc7Mode& mode = kBc7Modes[number];
  BitReader bits(bytes);
  bits.take(number + 1);
  const Partition partition{mode.subsets, bits.take(mode.partition)};
  const int rotation = bits.take(mode.rotation), selector = bits.take(mode.selector);
  const Ends ends = readBc7Ends(bits, mode);
  std::array<int, 16> ofColor = readWeights(bits, mode.index, partition);
  std::array<int, 16> ofAlpha = mode.secondIndex == 0 ? ofColor : readWeights(bits, mode.secondIndex, partition);
  if (selector != 0) std::swap(ofColor, ofAlpha);
  for (int i = 0; i < 16; ++i) {
    for (int c = 0; c < 4; ++c) {
      block[i][c] = static_cast<std::uint8_t>(blend(ends, partition.subsetOf(i), c, c < 3 ? ofColor[i] : ofAlpha[i]));
    }
    if (rotation != 0) std::swap(block[i][3], block[i][rotation - 1]);
  }
  return block;
}

Block decodeBc6h(const std::uint8_t* bytes, bool isSigned) {
  Block block;
  block.fill({0, 0, 0, 255});
  BitReader bits(bytes);
  const int code = bits.take((bytes[0] & 2) == 0 ? 2 : 5);
  const Bc6hMode* mode = std::ranges::find(kBc6hModes, code, &Bc6hMode::code);
  if (mode == std::end(kBc6hModes)) return block;
  const Ends ends = readBc6hEnds(bits, *mode, isSigned);
  const Partition partition = code % 4 == 3 ? Partition{} : Partition{2, bits.take(5)};
  const std::array<int, 16> weights = readWeights(bits, partition.subsets == 1 ? 4 : 3, partition);
  for (int i = 0; i < 16; ++i) {
    for (int c = 0; c < 3; ++c) {
      block[i][c] = codeOfHalf(blend(ends, partition.subsetOf(i), c, weights[i]) * 31 >> (isSigned ? 5 : 6));
    }
  }
  return block;
}

}  // namespace motes::assets
