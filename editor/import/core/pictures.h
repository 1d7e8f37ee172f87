// Decoding, reshaping and encoding textures. Whatever fails throws an ImportError.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "motes/assets.h"

namespace motes::foreign {

struct Picture {
  Image image{};
  /// The file that it came from, if Motes can read that as it is. It is then copied rather than encoded again.
  std::string original{};
  std::string suffix = ".png";
};

/// Transparent black, if it is within the limit of 4,096 by 4,096 pixels in area.
Image blankImage(std::int64_t width, std::int64_t height);
/// Tells the format by content: PNG, JPEG, BMP, TGA, TIFF, WebP, GIF, or an SVG of plain shapes.
Picture decodePicture(const std::string& bytes);
/// Unpacks gzip or zlib, up to kMaxSourceBytes.
std::string inflated(std::string_view packed);
/// A picture in Base64, which may also be compressed with gzip or zlib.
Picture decodeEmbeddedPicture(std::string_view base64);
std::string encodePng(const Image& image);

Image cropped(const Image& image, int x, int y, int width, int height);
Image resized(const Image& image, int width, int height);
/// With rows for columns.
Image transposed(const Image& image);

/// What an engine's blending does with a texture's alpha, where Motes would count it just once.
enum class AlphaEdit {
  None,
  Unpremultiply,       ///< The colours were multiplied by it already, as sRGB numbers.
  UnpremultiplyLight,  ///< The same, for blending in linear light.
  Premultiply,         ///< It darkens the colours as well.
  Square,
  Drop,
  DropOnBlack,  ///< It only darkens the colours.
};
/// The same picture, with its original file, if no pixel changes.
Picture withAlpha(Picture picture, AlphaEdit edit);
/// Whether a premultiplied picture has light that covers less than it adds. Unpremultiplied, that covers more.
bool outshinesAlpha(const Image& image);

/// Pictures in a grid, each in the middle of a cell that fits the largest.
struct Sheet {
  Image image;
  int columns = 1, rows = 1;
};
Sheet packSheet(std::span<const Image> frames);

}  // namespace motes::foreign
