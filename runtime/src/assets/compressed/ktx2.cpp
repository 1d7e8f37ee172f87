// The header of a KTX2 file.
#include <algorithm>
#include <optional>

#include "assets/byte_order.h"
#include "assets/compressed/containers.h"
#include "assets/files.h"
#include "assets/image_file.h"

namespace motes::assets {
namespace {

using enum BlockFormat;

constexpr std::size_t kHeaderBytes = 80, kLevelEntryBytes = 24;

/// Most formats have two numbers: plain and sRGB.
std::optional<TexelFormat> formatOfVulkan(std::uint32_t number) {
  // clang-format off
  switch (number) {
    case 9: case 15: return kGreyTexels;
    case 23: case 29: return TexelMasks{3, {0xFF, 0xFF00, 0xFF0000, 0}};
    case 37: case 43: return kRgbaTexels;
    case 44: case 50: return kBgraTexels;
    case 131: case 132: return Bc1Opaque;
    case 133: case 134: return Bc1;
    case 135: case 136: return Bc2;
    case 137: case 138: return Bc3;
    case 139: return Bc4;
    case 140: return Bc4Signed;
    case 141: return Bc5;
    case 142: return Bc5Signed;
    case 143: return Bc6h;
    case 144: return Bc6hSigned;
    case 145: case 146: return Bc7;
    case 147: case 148: return Etc2Opaque;
    case 149: case 150: return Etc2CutOut;
    case 151: case 152: return Etc2;
    case 153: return EacR;
    case 155: return EacRg;
    default: return std::nullopt;
  }
  // clang-format on
}

std::string nameOfVulkan(std::uint32_t number) {
  return number >= 157 && number <= 184 ? "ASTC" : "Vulkan format " + std::to_string(number);
}

/// The orientation is a letter for each axis, and "ru" has y running up.
bool isBottomUp(std::string_view keysAndValues) {
  using namespace std::string_view_literals;
  return keysAndValues.find("KTXorientation\0ru"sv) != std::string_view::npos;
}

}  // namespace

Result<TextureHeader> readKtx2Header(std::string_view bytes, const std::string& path) {
  constexpr std::uint32_t kBasisLz = 1, kZstandard = 2, kUastcModel = 166;
  if (bytes.size() < kHeaderBytes) return fileError(path, kImageIsCutShort);
  const auto word = [bytes](std::uint64_t at) { return littleEndian(bytes, at, 4); };
  const std::uint64_t descriptor = word(48);
  const std::uint32_t scheme = word(44);
  if (scheme == kBasisLz || (word(12) == 0 && byteAt(bytes, descriptor + 12) == kUastcModel)) {
    return fileError(path, "this is a Basis Universal texture, which isn't supported: transcode it to BC7 or ETC2");
  }
  if (scheme != 0) {
    return fileError(path, std::string("the texture is supercompressed") +
                               (scheme == kZstandard ? " with Zstandard" : "") +
                               ", which isn't supported: save it without supercompression");
  }
  if (word(28) > 1 || word(32) > 1 || word(36) > 1) return fileError(path, kIsNotFlat);
  const std::optional<TexelFormat> format = formatOfVulkan(word(12));
  if (!format) return unsupportedFormat(path, nameOfVulkan(word(12)));

  TextureHeader header{.format = *format,
                       .width = word(20),
                       .height = std::max(word(24), 1U),
                       .levels = std::clamp(word(40), 1U, 32U),
                       .isPremultiplied = descriptor != 0 && (byteAt(bytes, descriptor + 15) & 1U) != 0,
                       .isBottomUp = word(56) < bytes.size() && isBottomUp(bytes.substr(word(56), word(60)))};
  if (bytes.size() < kHeaderBytes + header.levels * kLevelEntryBytes) return fileError(path, kImageIsCutShort);
  for (std::uint32_t level = 0; level < header.levels; ++level) {
    const std::uint64_t entry = kHeaderBytes + level * kLevelEntryBytes;
    header.offsets.push_back(word(entry) | std::uint64_t{word(entry + 4)} << 32U);
  }
  return header;
}

}  // namespace motes::assets
