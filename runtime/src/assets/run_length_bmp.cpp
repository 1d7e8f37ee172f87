// BMP files whose palette indices, of four or eight bits, are run-length encoded.
#include <algorithm>
#include <cstdlib>

#include "assets/byte_order.h"
#include "assets/files.h"
#include "assets/image_file.h"

namespace motes::assets {
namespace {

// Offsets in the file.
constexpr unsigned kPixelsStart = 10, kInfoHeader = 14, kWidth = 18, kHeight = 22, kCompression = 30;
constexpr std::uint32_t kRle8 = 1, kRle4 = 2;

/// Fills in an index for each pixel, in the file's order of rows. False if the file is cut short.
bool expandRuns(std::string_view bytes, std::size_t width, std::vector<std::uint8_t>& indices) {
  // After a count of zero.
  constexpr std::uint32_t kEndOfRow = 0, kEndOfImage = 1, kJump = 2;
  const bool hasNibbles = littleEndian(bytes, kCompression, 4) == kRle4;
  const std::size_t height = indices.size() / width;
  std::size_t x = 0, y = 0;
  const auto put = [&](std::uint32_t byte, std::uint32_t turn) {
    if (x < width) indices[y * width + x++] = !hasNibbles ? byte : turn % 2 == 0 ? byte >> 4U : byte & 15U;
  };
  for (std::uint64_t at = littleEndian(bytes, kPixelsStart, 4); y < height;) {
    if (at + 2 > bytes.size()) return at == bytes.size() && y == height - 1 && x == width;
    const std::uint32_t count = byteAt(bytes, at), value = byteAt(bytes, at + 1);
    at += 2;
    if (count > 0) {
      for (std::uint32_t i = 0; i < count; ++i) put(value, i);
    } else if (value == kEndOfRow) {
      x = 0;
      ++y;
    } else if (value == kEndOfImage) {
      break;
    } else if (value == kJump) {
      x = std::min<std::size_t>(x + byteAt(bytes, at), width);
      y += byteAt(bytes, at + 1);
      at += 2;
    } else {
      // That many pixels follow one by one, padded to an even count of bytes.
      for (std::uint32_t i = 0; i < value; ++i) put(byteAt(bytes, at + (hasNibbles ? i / 2 : i)), i);
      const std::uint32_t size = hasNibbles ? (value + 1) / 2 : value;
      at += size + size % 2;
    }
  }
  return true;
}

}  // namespace

bool isRunLengthBmp(std::string_view bytes) {
  const std::uint32_t compression = littleEndian(bytes, kCompression, 4);
  return bytes.starts_with("BM") && littleEndian(bytes, kInfoHeader, 4) >= 40 &&
         (compression == kRle8 || compression == kRle4);
}

Result<Image> decodeRunLengthBmp(std::string_view bytes, const std::string& path) {
  const std::int64_t width = static_cast<std::int32_t>(littleEndian(bytes, kWidth, 4));
  const std::int64_t signedHeight = static_cast<std::int32_t>(littleEndian(bytes, kHeight, 4));
  const std::int64_t height = std::abs(signedHeight);
  if (auto error = checkImageSize(width, height, path)) return std::move(*error);

  // A pixel that the runs skip has the palette's first colour.
  std::vector<std::uint8_t> indices(width * height);
  if (!expandRuns(bytes, width, indices)) return fileError(path, kImageIsCutShort);

  const std::uint64_t palette = std::uint64_t{kInfoHeader} + littleEndian(bytes, kInfoHeader, 4);
  Image image{static_cast<int>(width), static_cast<int>(height), std::vector<std::uint8_t>(4 * indices.size(), 255)};
  std::uint8_t* out = image.pixels.data();
  for (std::int64_t y = 0; y < height; ++y) {
    const std::int64_t row = signedHeight < 0 ? y : height - 1 - y;
    for (const std::uint8_t index : std::span(indices).subspan(row * width, width)) {
      for (unsigned channel = 0; channel < 3; ++channel)
        out[channel] = byteAt(bytes, palette + 4U * index + 2 - channel);
      out += 4;
    }
  }
  return image;
}

}  // namespace motes::assets
