// WebP, through libwebp. A build without MOTES_WEBP has no decoder, and says so.
#include "assets/files.h"
#include "assets/image_file.h"

#if MOTES_WEBP
#include <webp/decode.h>
#endif

namespace motes::assets {

#if MOTES_WEBP

Result<Image> decodeWebp(std::string_view bytes, const std::string& path) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const auto damaged = [&] { return fileError(path, "can't decode the image: the WebP is damaged or cut short"); };
  WebPBitstreamFeatures features;
  if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK) return damaged();
  if (features.has_animation) return fileError(path, "this is an animated WebP; save its frames as one flipbook image");
  if (auto error = checkImageSize(features.width, features.height, path)) return std::move(*error);

  Image image{features.width, features.height};
  image.pixels.resize(std::size_t{4} * image.width * image.height);
  if (!WebPDecodeRGBAInto(data, bytes.size(), image.pixels.data(), image.pixels.size(), 4 * image.width)) {
    return damaged();
  }
  return image;
}

#else

Result<Image> decodeWebp(std::string_view /*bytes*/, const std::string& path) {
  return fileError(path, "the WebP decoder is not in this build of Motes: configure it with -DMOTES_WEBP=ON");
}

#endif

}  // namespace motes::assets
