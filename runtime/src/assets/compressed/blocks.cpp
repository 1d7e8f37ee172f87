// The choice of decoder, and BC1 to BC5.
#include "assets/compressed/blocks.h"

#include <algorithm>
#include <cmath>

namespace motes::assets {
namespace {

/// BC1 has a second mode, with three colours and a black that may be clear.
Block decodeColors(const std::uint8_t* bytes, BlockFormat format) {
  BitReader bits(bytes);
  const int first = bits.take(16), second = bits.take(16);
  const bool hasThree = first <= second && (format == BlockFormat::Bc1 || format == BlockFormat::Bc1Opaque);
  const auto blend = [&](int ofFirst, int ofSecond) {
    const auto channel = [&](int shift, int size) {
      const auto of = [&](int color) { return widen(color >> shift & ((1 << size) - 1), size); };
      return static_cast<std::uint8_t>((ofFirst * of(first) + ofSecond * of(second)) / (ofFirst + ofSecond));
    };
    return Rgba{channel(11, 5), channel(5, 6), channel(0, 5), 255};
  };
  const Rgba black = format == BlockFormat::Bc1 ? Rgba{} : Rgba{0, 0, 0, 255};
  const std::array palette{blend(1, 0), blend(0, 1), blend(hasThree ? 1 : 2, 1), hasThree ? black : blend(1, 2)};
  Block block;
  for (Rgba& texel : block) texel = palette[bits.take(2)];
  return block;
}

/// One channel, as steps between two ends. Signed numbers come out with 0 in the middle of the range.
void decodeRamp(const std::uint8_t* bytes, bool isSigned, int channel, Block& block) {
  BitReader bits(bytes);
  const auto end = [&] { return isSigned ? signExtend(bits.take(8), 8) : bits.take(8); };
  const auto unsign = [&](int value) { return isSigned ? (std::max(value + 127, 0) * 255 + 127) / 254 : value; };
  const int first = end(), second = end(), steps = first > second ? 7 : 5;
  std::array<int, 8> palette{unsign(first), unsign(second), 0, 0, 0, 0, 0, 255};
  for (int i = 1; i < steps; ++i) palette[i + 1] = ((steps - i) * palette[0] + i * palette[1] + steps / 2) / steps;
  for (Rgba& texel : block) texel[channel] = static_cast<std::uint8_t>(palette[bits.take(3)]);
}

/// For the formats of one channel or two.
Block decodeChannels(BlockFormat format, const std::uint8_t* bytes) {
  const BlockTraits traits = traitsOf(format);
  Block block{};
  for (int channel = 0; channel < traits.channels; ++channel, bytes += 8) {
    if (format == BlockFormat::EacR || format == BlockFormat::EacRg) {
      decodeEac(bytes, channel, block);
    } else {
      decodeRamp(bytes, traits.isSigned, channel, block);
    }
  }
  for (Rgba& texel : block) {
    const double x = texel[0] - 127.5, y = texel[1] - 127.5;
    const auto z = static_cast<std::uint8_t>(128 + std::sqrt(std::max(127.5 * 127.5 - x * x - y * y, 0.0)));
    texel = traits.channels == 1 ? Rgba{texel[0], texel[0], texel[0], 255} : Rgba{texel[0], texel[1], z, 255};
  }
  return block;
}

}  // namespace

Block decodeBlock(BlockFormat format, const std::uint8_t* bytes) {
  using enum BlockFormat;
  Block block;
  switch (format) {
    case Bc1Opaque:
    case Bc1: return decodeColors(bytes, format);
    case Bc2:
      block = decodeColors(bytes + 8, format);
      for (BitReader bits(bytes); Rgba & texel : block) texel[3] = static_cast<std::uint8_t>(widen(bits.take(4), 4));
      return block;
    case Bc3:
      block = decodeColors(bytes + 8, format);
      decodeRamp(bytes, false, 3, block);
      return block;
    case Bc6h:
    case Bc6hSigned: return decodeBc6h(bytes, format == Bc6hSigned);
    case Bc7: return decodeBc7(bytes);
    case Etc2Opaque:
    case Etc2CutOut: return decodeEtc2(bytes, format == Etc2CutOut);
    case Etc2:
      block = decodeEtc2(bytes + 8, false);
      decodeEac(bytes, 3, block);
      return block;
    default: return decodeChannels(format, bytes);
  }
}

}  // namespace motes::assets
