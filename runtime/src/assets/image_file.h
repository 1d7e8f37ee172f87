// The decoders of image files. `path` names the bytes in an error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "motes/assets.h"

namespace motes::assets {

/// Decodes a PNG, JPEG, WebP, TGA, BMP, DDS or KTX2 file, with its pixels as they are stored.
Result<Image> decodeImage(std::string_view bytes, const std::string& path);

Result<Image> decodeWebp(std::string_view bytes, const std::string& path);

/// stb_image reads every other kind of BMP.
bool isRunLengthBmp(std::string_view bytes);
Result<Image> decodeRunLengthBmp(std::string_view bytes, const std::string& path);

/// Turns and mirrors an image as the EXIF data in its JPEG, PNG or WebP file asks, if there is any.
Image upright(Image stored, std::string_view file);

/// Each decoder asks this before it allocates.
std::optional<Error> checkImageSize(std::int64_t width, std::int64_t height, const std::string& path);

inline constexpr const char* kImageIsCutShort = "can't decode the image: the file is cut short";

}  // namespace motes::assets
