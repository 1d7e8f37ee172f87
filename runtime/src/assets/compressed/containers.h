// What the readers of DDS and KTX2 headers find, and the same for both.
#pragma once

#include <array>

#include "assets/compressed/texture_file.h"

namespace motes::assets {

/// Texels that aren't compressed: where red, green, blue and alpha are in a little-endian number. 0 is absent.
struct TexelMasks {
  unsigned bytes = 4;
  std::array<std::uint32_t, 4> masks{};
};
inline constexpr TexelMasks kRgbaTexels{4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
inline constexpr TexelMasks kBgraTexels{4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
inline constexpr TexelMasks kGreyTexels{1, {0xFF, 0xFF, 0xFF, 0}};

using TexelFormat = std::variant<BlockFormat, TexelMasks>;

struct TextureHeader {
  TexelFormat format{};
  std::uint32_t width = 0, height = 0, levels = 1;
  bool isPremultiplied = false, isBottomUp = false;
  /// Where levels start. Each that isn't here follows the one before it.
  std::vector<std::uint64_t> offsets{};
};

Result<TextureHeader> readDdsHeader(std::string_view bytes, const std::string& path);
Result<TextureHeader> readKtx2Header(std::string_view bytes, const std::string& path);

/// `format` is such as "DXGI format 10".
Error unsupportedFormat(const std::string& path, const std::string& format);
inline constexpr const char* kIsNotFlat = "this is a cube map, an array or a volume, not a single 2D texture";

}  // namespace motes::assets
