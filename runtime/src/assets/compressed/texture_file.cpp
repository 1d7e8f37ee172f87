#include "assets/compressed/texture_file.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "assets/builtin/canvas.h"
#include "assets/byte_order.h"
#include "assets/compressed/blocks.h"
#include "assets/compressed/containers.h"
#include "assets/files.h"
#include "assets/image_file.h"

namespace motes::assets {
namespace {

constexpr std::string_view kDdsStart = "DDS ", kKtx2Start = "\xABKTX 20\xBB";

std::uint64_t levelBytes(const TextureHeader& header, std::uint32_t level) {
  const std::uint64_t width = std::max(header.width >> level, 1U), height = std::max(header.height >> level, 1U);
  if (const auto* texels = std::get_if<TexelMasks>(&header.format)) return width * height * texels->bytes;
  return ((width + 3) / 4) * ((height + 3) / 4) * traitsOf(std::get<BlockFormat>(header.format)).bytes;
}

/// To the form that an Image has.
void normalize(Image& image, bool isPremultiplied, bool isBottomUp) {
  const std::ptrdiff_t row = std::ptrdiff_t{4} * image.width;
  for (int y = 0; isBottomUp && y < image.height / 2; ++y) {
    const auto upper = image.pixels.begin() + y * row;
    std::swap_ranges(upper, upper + row, image.pixels.end() - (y + 1) * row);
  }
  for (std::size_t i = 0; isPremultiplied && i < image.pixels.size(); ++i) {
    const int alpha = image.pixels[i | 3U];
    if (i % 4 == 3 || alpha == 0) continue;
    image.pixels[i] = static_cast<std::uint8_t>(std::min((image.pixels[i] * 255 + alpha / 2) / alpha, 255));
  }
}

Image unpack(std::string_view bytes, const TextureHeader& header, const TexelMasks& texels) {
  Image image = blankImage(static_cast<int>(header.width), static_cast<int>(header.height));
  const bool isAlphaOnly = (texels.masks[0] | texels.masks[1] | texels.masks[2]) == 0;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const std::uint64_t mask = texels.masks[i % 4];
    const std::uint64_t bits = littleEndian(bytes, i / 4 * texels.bytes, texels.bytes) & mask;
    const std::uint64_t ifAbsent = i % 4 == 3 || isAlphaOnly ? 255 : 0;
    image.pixels[i] = static_cast<std::uint8_t>(mask == 0 ? ifAbsent : (bits * 255 + mask / 2) / mask);
  }
  normalize(image, header.isPremultiplied, header.isBottomUp);
  return image;
}

}  // namespace

Error unsupportedFormat(const std::string& path, const std::string& format) {
  return fileError(path, "the texture's format, " + format +
                             ", isn't supported: save it as BC1 to BC7, as ETC2, or with 8 bits a channel");
}

BlockTraits traitsOf(BlockFormat format) {
  using enum BlockFormat;
  switch (format) {
    case Bc1Opaque:
    case Etc2Opaque: return {8, 3};
    case Bc1:
    case Etc2CutOut: return {8, 4};
    case Bc4:
    case Bc4Signed:
    case EacR: return {8, 1, format == Bc4Signed};
    case Bc5:
    case Bc5Signed:
    case EacRg: return {16, 2, format == Bc5Signed};
    case Bc6h:
    case Bc6hSigned: return {.channels = 3, .isFloat = true};
    default: return {};
  }
}

bool isTextureFile(std::string_view bytes) { return bytes.starts_with(kDdsStart) || bytes.starts_with(kKtx2Start); }

Result<StoredImage> readTextureFile(std::string_view bytes, const std::string& path) {
  const Result<TextureHeader> header = (bytes.starts_with(kDdsStart) ? readDdsHeader : readKtx2Header)(bytes, path);
  if (!header) return header.error();
  if (auto error = checkImageSize(header->width, header->height, path)) return std::move(*error);

  const auto possible = static_cast<std::uint32_t>(std::bit_width(std::max(header->width, header->height)));
  std::vector<std::string_view> levels;
  std::uint64_t at = 0;
  for (std::uint32_t level = 0; level < std::clamp(header->levels, 1U, possible); ++level) {
    if (level < header->offsets.size()) at = header->offsets[level];
    const std::uint64_t size = levelBytes(*header, level);
    if (at > bytes.size() || size > bytes.size() - at) return fileError(path, kImageIsCutShort);
    levels.push_back(bytes.substr(static_cast<std::size_t>(at), static_cast<std::size_t>(size)));
    at += size;
  }
  if (const auto* texels = std::get_if<TexelMasks>(&header->format)) {
    return StoredImage(unpack(levels[0], *header, *texels));
  }
  CompressedImage image{std::get<BlockFormat>(header->format), static_cast<int>(header->width),
                        static_cast<int>(header->height), header->isPremultiplied, header->isBottomUp};
  for (const std::string_view level : levels) image.levels.emplace_back(level.begin(), level.end());
  return StoredImage(std::move(image));
}

Image decompress(const CompressedImage& image) {
  Image plain = blankImage(image.width, image.height);
  const int blockBytes = traitsOf(image.format).bytes;
  const std::uint8_t* block = image.levels[0].data();
  for (int top = 0; top < image.height; top += 4) {
    for (int left = 0; left < image.width; left += 4, block += blockBytes) {
      const Block texels = decodeBlock(image.format, block);
      for (int i = 0; i < 16; ++i) {
        const int x = left + i % 4, y = top + i / 4;
        if (x >= image.width || y >= image.height) continue;
        std::memcpy(&plain.pixels[4 * (static_cast<std::size_t>(y) * image.width + x)], texels[i].data(), 4);
      }
    }
  }
  normalize(plain, image.isPremultiplied, image.isBottomUp);
  return plain;
}

Image toImage(StoredImage stored) {
  if (const auto* compressed = std::get_if<CompressedImage>(&stored)) return decompress(*compressed);
  return std::get<Image>(std::move(stored));
}

}  // namespace motes::assets
