// The orientation that a camera records beside a picture's pixels.
#include <cstring>

#include "assets/byte_order.h"
#include "assets/image_file.h"

namespace motes::assets {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kExifPrefix = "Exif\0\0"sv;

std::string_view slice(std::string_view bytes, std::uint64_t start, std::size_t size) {
  return start < bytes.size() ? bytes.substr(static_cast<std::size_t>(start), size) : std::string_view();
}

std::string_view exifOfJpeg(std::string_view file) {
  constexpr std::uint32_t kMarker = 0xFF, kApp1 = 0xE1, kStartOfScan = 0xDA;
  for (std::uint64_t at = 2; byteAt(file, at) == kMarker && byteAt(file, at + 1) != kStartOfScan;) {
    if (byteAt(file, at + 1) == kMarker) {  // Padding.
      ++at;
      continue;
    }
    const std::uint32_t length = bigEndian(file, at + 2, 2);
    const std::string_view segment = slice(file, at + 4, length);
    if (byteAt(file, at + 1) == kApp1 && segment.starts_with(kExifPrefix)) return segment;
    at += 2 + length;
  }
  return {};
}

std::string_view exifOfPng(std::string_view file) {
  for (std::uint64_t at = 8; at < file.size(); at += std::uint64_t{12} + bigEndian(file, at, 4)) {
    if (slice(file, at + 4, 4) == "eXIf") return slice(file, at + 8, bigEndian(file, at, 4));
  }
  return {};
}

std::string_view exifOfWebp(std::string_view file) {
  for (std::uint64_t at = 12; at < file.size();) {
    const std::uint32_t length = littleEndian(file, at + 4, 4);
    if (slice(file, at, 4) == "EXIF") return slice(file, at + 8, length);
    at += std::uint64_t{8} + length + length % 2;
  }
  return {};
}

/// From 1, upright, to 8.
std::uint32_t orientationOf(std::string_view file) {
  std::string_view tiff = file.starts_with("\xFF\xD8")  ? exifOfJpeg(file)
                          : file.starts_with("\x89PNG") ? exifOfPng(file)
                          : file.starts_with("RIFF")    ? exifOfWebp(file)
                                                        : std::string_view();
  if (tiff.starts_with(kExifPrefix)) tiff.remove_prefix(kExifPrefix.size());
  const auto read = tiff.starts_with("MM") ? bigEndian : littleEndian;
  constexpr std::uint32_t kOrientationTag = 0x112, kLong = 4;
  const std::uint64_t directory = read(tiff, 4, 4);
  for (std::uint64_t i = 0; i < read(tiff, directory, 2); ++i) {
    const std::uint64_t entry = directory + 2 + 12 * i;
    if (read(tiff, entry, 2) == kOrientationTag)
      return read(tiff, entry + 8, read(tiff, entry + 2, 2) == kLong ? 4 : 2);
  }
  return 1;
}

}  // namespace

Image upright(Image stored, std::string_view file) {
  const std::uint32_t orientation = orientationOf(file);
  if (orientation < 2 || orientation > 8) return stored;
  // Whether the stored columns and rows run backwards, and whether rows become columns.
  const bool flipsX = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool flipsY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const bool transposes = orientation >= 5;
  const std::size_t width = stored.width, height = stored.height;
  Image image{transposes ? stored.height : stored.width, transposes ? stored.width : stored.height,
              std::vector<std::uint8_t>(stored.pixels.size())};
  for (std::size_t row = 0; row < height; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t x = flipsX ? width - 1 - column : column, y = flipsY ? height - 1 - row : row;
      std::memcpy(&image.pixels[4 * (transposes ? x * height + y : y * width + x)],
                  &stored.pixels[4 * (row * width + column)], 4);
    }
  }
  return image;
}

}  // namespace motes::assets
