#include "import/effekseer/dds.h"

#include <algorithm>
#include <array>
#include <bit>

#include "import/core/pictures.h"
#include "import/effekseer/bytes.h"

namespace motes::foreign::effekseer {
namespace {

using Pixel = std::array<std::uint8_t, 4>;
using Tile = std::array<Pixel, 16>;

enum class Packing : std::uint8_t { Plain, Dxt1, Dxt3, Dxt5 };

struct Layout {
  Packing packing = Packing::Plain;
  std::size_t pixelBytes = 4;
  /// Of red, green, blue and alpha in a plain pixel.
  std::array<std::uint32_t, 4> masks{0xFF, 0xFF00, 0xFF0000, 0xFF000000};
};

[[noreturn]] void refuseLayout() { throw ImportError("this kind of DDS can't be read; save it as a PNG"); }

/// The extra header of DirectX 10, which starts with a DXGI_FORMAT. Each has a twin that is tagged as sRGB.
Layout readExtendedLayout(ByteReader& reader) {
  const auto format = reader.read<std::uint32_t>();
  reader.take(4 * sizeof(std::uint32_t));
  if (format == 28 || format == 29) return {};
  if (format == 87 || format == 91) return {.masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
  if (format == 71 || format == 72) return {Packing::Dxt1};
  if (format == 74 || format == 75) return {Packing::Dxt3};
  if (format == 77 || format == 78) return {Packing::Dxt5};
  refuseLayout();
}

/// From the flags of the pixel format to the end of the headers.
Layout readLayout(ByteReader& reader) {
  constexpr std::uint32_t kHasAlpha = 1, kHasCode = 4, kIsRgb = 0x40;
  const auto flags = reader.read<std::uint32_t>();
  const std::string_view code = reader.take(4);
  Layout plain{.pixelBytes = reader.read<std::uint32_t>() / 8};
  for (std::uint32_t& mask : plain.masks) mask = reader.read<std::uint32_t>();
  reader.take(5 * sizeof(std::uint32_t));
  if ((flags & kHasCode) != 0) {
    if (code == "DX10") return readExtendedLayout(reader);
    if (code != "DXT1" && code != "DXT3" && code != "DXT5") refuseLayout();
    return {code == "DXT1" ? Packing::Dxt1 : code == "DXT3" ? Packing::Dxt3 : Packing::Dxt5};
  }
  if ((flags & kHasAlpha) == 0) plain.masks[3] = 0;
  const auto isByte = [](std::uint32_t mask) { return mask == 0 || mask >> std::countr_zero(mask) == 0xFF; };
  if ((flags & kIsRgb) == 0 || plain.pixelBytes < 3 || plain.pixelBytes > 4 ||
      !std::ranges::all_of(plain.masks, isByte))
    refuseLayout();
  return plain;
}

std::uint64_t readBits(ByteReader& reader, std::size_t bytes) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes; ++i) bits |= std::uint64_t{reader.read<std::uint8_t>()} << (8 * i);
  return bits;
}

std::uint8_t partWay(std::uint64_t from, std::uint64_t to, std::uint64_t step, std::uint64_t steps) {
  return static_cast<std::uint8_t>((from * (steps - step) + to * step + steps / 2) / steps);
}

/// Two colours of 5, 6 and 5 bits, and then two bits a pixel that choose one of those or a mix.
Tile readColors(ByteReader& reader, bool mayBeClear) {
  const auto widened = [](std::uint64_t bits) {
    return Pixel{partWay(0, 255, bits >> 11U, 31), partWay(0, 255, bits >> 5U & 63U, 63),
                 partWay(0, 255, bits & 31U, 31), 255};
  };
  const std::uint64_t first = readBits(reader, 2), second = readBits(reader, 2), choices = readBits(reader, 4);
  std::array<Pixel, 4> palette{widened(first), widened(second)};
  const std::size_t steps = mayBeClear && first <= second ? 2 : 3;
  for (std::size_t step = 1; step < steps; ++step) {
    for (std::size_t i = 0; i < 4; ++i) palette[step + 1][i] = partWay(palette[0][i], palette[1][i], step, steps);
  }
  Tile tile;
  for (std::size_t i = 0; i < tile.size(); ++i) tile[i] = palette[choices >> (2 * i) & 3U];
  return tile;
}

/// Two alphas, and then three bits a pixel that choose one of those or a mix.
std::uint8_t alphaOfDxt5(std::uint64_t bits, std::size_t pixel) {
  const std::uint64_t first = bits & 255U, second = bits >> 8U & 255U, choice = bits >> (16 + 3 * pixel) & 7U;
  const std::uint64_t steps = first > second ? 7 : 5;
  if (choice > steps) return choice == 6 ? 0 : 255;
  return partWay(first, second, choice == 0 ? 0 : choice == 1 ? steps : choice - 1, steps);
}

Tile readTile(ByteReader& reader, Packing packing) {
  if (packing == Packing::Dxt1) return readColors(reader, true);
  const std::uint64_t alphas = readBits(reader, 8);
  Tile tile = readColors(reader, false);
  for (std::size_t i = 0; i < tile.size(); ++i)
    tile[i][3] = packing == Packing::Dxt3 ? partWay(0, 255, alphas >> (4 * i) & 15U, 15) : alphaOfDxt5(alphas, i);
  return tile;
}

Pixel readPixel(ByteReader& reader, const Layout& layout) {
  const std::uint64_t bits = readBits(reader, layout.pixelBytes);
  Pixel pixel{0, 0, 0, 255};
  for (std::size_t i = 0; i < 4; ++i) {
    if (layout.masks[i] != 0) pixel[i] = static_cast<std::uint8_t>(bits >> std::countr_zero(layout.masks[i]));
  }
  return pixel;
}

}  // namespace

Image decodeDds(std::string_view bytes) {
  ByteReader reader(bytes);
  reader.take(3 * sizeof(std::uint32_t));
  const std::uint32_t height = reader.read<std::uint32_t>(), width = reader.read<std::uint32_t>();
  reader.take(15 * sizeof(std::uint32_t));
  const Layout layout = readLayout(reader);
  Image image = blankImage(width, height);
  const auto put = [&](std::size_t x, std::size_t y, const Pixel& pixel) {
    if (x < width && y < height) std::ranges::copy(pixel, &image.pixels[4 * (y * width + x)]);
  };
  const std::size_t side = layout.packing == Packing::Plain ? 1 : 4;
  for (std::size_t y = 0; y < height; y += side) {
    for (std::size_t x = 0; x < width; x += side) {
      if (layout.packing == Packing::Plain) {
        put(x, y, readPixel(reader, layout));
        continue;
      }
      const Tile tile = readTile(reader, layout.packing);
      for (std::size_t i = 0; i < tile.size(); ++i) put(x + i % 4, y + i / 4, tile[i]);
    }
  }
  return image;
}

}  // namespace motes::foreign::effekseer
