// The header of a DDS file.
#include <algorithm>
#include <optional>

#include "assets/byte_order.h"
#include "assets/compressed/containers.h"
#include "assets/files.h"
#include "assets/image_file.h"

namespace motes::assets {
namespace {

using enum BlockFormat;

constexpr std::size_t kHeaderBytes = 128, kExtendedHeaderBytes = 148;

std::optional<TexelFormat> formatOfCode(std::string_view code) {
  constexpr std::pair<std::string_view, BlockFormat> kCodes[] = {
      {"DXT1", Bc1}, {"DXT2", Bc2},       {"DXT3", Bc2}, {"DXT4", Bc3}, {"DXT5", Bc3},      {"ATI1", Bc4},
      {"BC4U", Bc4}, {"BC4S", Bc4Signed}, {"ATI2", Bc5}, {"BC5U", Bc5}, {"BC5S", Bc5Signed}};
  for (const auto& [name, format] : kCodes) {
    if (name == code) return format;
  }
  return std::nullopt;
}

/// Most formats have three numbers: typeless, plain and sRGB.
std::optional<TexelFormat> formatOfDxgi(std::uint32_t number) {
  // clang-format off
  switch (number) {
    case 27: case 28: case 29: return kRgbaTexels;
    case 60: case 61: return kGreyTexels;
    case 65: return TexelMasks{1, {0, 0, 0, 0xFF}};
    case 70: case 71: case 72: return Bc1;
    case 73: case 74: case 75: return Bc2;
    case 76: case 77: case 78: return Bc3;
    case 79: case 80: return Bc4;
    case 81: return Bc4Signed;
    case 82: case 83: return Bc5;
    case 84: return Bc5Signed;
    case 87: case 90: case 91: return kBgraTexels;
    case 88: case 92: case 93: return TexelMasks{4, {0xFF0000, 0xFF00, 0xFF, 0}};
    case 94: case 95: return Bc6h;
    case 96: return Bc6hSigned;
    case 97: case 98: case 99: return Bc7;
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace

Result<TextureHeader> readDdsHeader(std::string_view bytes, const std::string& path) {
  constexpr std::uint32_t kHasAlpha = 0x3, kHasCode = 0x4, kLuminance = 0x20000, kCubeOrVolume = 0x200200;
  if (bytes.size() < kHeaderBytes) return fileError(path, kImageIsCutShort);
  const auto word = [bytes](std::size_t at) { return littleEndian(bytes, at, 4); };
  if ((word(112) & kCubeOrVolume) != 0) return fileError(path, kIsNotFlat);
  TextureHeader header{.width = word(16), .height = word(12), .levels = word(28), .offsets = {kHeaderBytes}};

  const std::uint32_t flags = word(80);
  if ((flags & kHasCode) == 0) {
    const std::uint32_t bits = word(88);
    if (bits == 0 || bits > 32 || bits % 8 != 0) return unsupportedFormat(path, std::to_string(bits) + " bits a texel");
    TexelMasks texels{bits / 8, {word(92), word(96), word(100), (flags & kHasAlpha) != 0 ? word(104) : 0}};
    if ((flags & kLuminance) != 0) texels.masks[1] = texels.masks[2] = texels.masks[0];
    header.format = texels;
    return header;
  }

  const std::string_view code = bytes.substr(84, 4);
  if (code != "DX10") {
    const std::optional<TexelFormat> format = formatOfCode(code);
    const bool isText = std::ranges::all_of(code, [](char letter) { return letter >= ' ' && letter <= '~'; });
    if (!format) return unsupportedFormat(path, isText ? std::string(code) : "D3D format " + std::to_string(word(84)));
    header.format = *format;
    header.isPremultiplied = code == "DXT2" || code == "DXT4";
    return header;
  }

  constexpr std::uint32_t kVolume = 4, kCube = 0x4, kPremultiplied = 2;
  if (bytes.size() < kExtendedHeaderBytes) return fileError(path, kImageIsCutShort);
  if (word(132) == kVolume || (word(136) & kCube) != 0 || word(140) > 1) return fileError(path, kIsNotFlat);
  const std::optional<TexelFormat> format = formatOfDxgi(word(128));
  if (!format) return unsupportedFormat(path, "DXGI format " + std::to_string(word(128)));
  header.format = *format;
  header.isPremultiplied = (word(144) & 7U) == kPremultiplied;
  header.offsets = {kExtendedHeaderBytes};
  return header;
}

}  // namespace motes::assets
