// DDS and KTX2 files, whose blocks of 4 by 4 texels a GPU reads as they are.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "motes/assets.h"

namespace motes::assets {

enum class BlockFormat : std::uint8_t {
  Bc1Opaque,
  Bc1,
  Bc2,
  Bc3,
  Bc4,
  Bc4Signed,
  Bc5,
  Bc5Signed,
  Bc6h,
  Bc6hSigned,
  Bc7,
  Etc2Opaque,
  Etc2CutOut,
  Etc2,
  EacR,
  EacRg,
};

struct BlockTraits {
  int bytes = 16;
  int channels = 4;  ///< One is grey. Two are a normal's x and y.
  bool isSigned = false, isFloat = false;
};
BlockTraits traitsOf(BlockFormat format);

struct CompressedImage {
  BlockFormat format = BlockFormat::Bc1;
  int width = 0, height = 0;
  bool isPremultiplied = false, isBottomUp = false;
  std::vector<std::vector<std::uint8_t>> levels{};  ///< Each is half as large as the last, rounded down.
};

/// An image in the form that its file has.
using StoredImage = std::variant<Image, CompressedImage>;

/// As loadImage, but it leaves blocks compressed.
Result<StoredImage> loadStoredImage(const std::string& path, const FileReader& files);

bool isTextureFile(std::string_view bytes);
Result<StoredImage> readTextureFile(std::string_view bytes, const std::string& path);

/// The first level, as a GPU would read it. Light above white is clipped.
Image decompress(const CompressedImage& image);
Image toImage(StoredImage stored);

}  // namespace motes::assets
