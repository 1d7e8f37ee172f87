#include "assets/image_file.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "assets/byte_order.h"
#include "assets/compressed/texture_file.h"
#include "assets/files.h"
#include "model/file_format.h"

// Static, so that it can't clash with a game's copy or see that copy's settings.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MALLOC(size) std::calloc(size, 1)  // A damaged file can leave pixels unwritten.
#define STBI_REALLOC(block, size) std::realloc(block, size)
#define STBI_FREE(block) std::free(block)
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>

namespace motes::assets {
namespace {

struct Header {
  std::int64_t width = 0, height = 0;
};

std::optional<Header> readHeader(std::string_view bytes) {
  // stb_image won't tell the size of a PNG that it thinks too large, and the message needs it.
  if (bytes.size() >= 24 && bytes.starts_with("\x89PNG") && bytes.substr(12, 4) == "IHDR") {
    return Header{bigEndian(bytes, 16, 4), bigEndian(bytes, 20, 4)};
  }
  int width = 0, height = 0, channels = 0;
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  if (!stbi_info_from_memory(data, static_cast<int>(bytes.size()), &width, &height, &channels)) return std::nullopt;
  return Header{width, std::abs(std::int64_t{height})};  // A top-down BMP has a negative height.
}

// Feeds stb_image and notices when it wants more than there is: it would fill the rest of a BMP or TGA with zeros.
struct Source {
  std::string_view rest;
  bool cutShort = false;

  static int read(void* user, char* into, int wanted) {
    auto& source = *static_cast<Source*>(user);
    const std::size_t count = std::min(source.rest.size(), static_cast<std::size_t>(wanted));
    // It asks for whole buffers of its own size on spec, so those may come up short.
    const bool refill = wanted == static_cast<int>(sizeof(stbi__context::buffer_start));
    source.cutShort |= refill ? count == 0 : count < static_cast<std::size_t>(wanted);
    std::memcpy(into, source.rest.data(), count);
    source.rest.remove_prefix(count);
    return static_cast<int>(count);
  }
  static void skip(void* user, int count) {
    auto& source = *static_cast<Source*>(user);
    source.rest.remove_prefix(std::min(source.rest.size(), static_cast<std::size_t>(std::max(count, 0))));
  }
  static int atEnd(void* user) { return static_cast<Source*>(user)->rest.empty() ? 1 : 0; }
};

std::string whyUnreadable(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "can't decode the image: the PNG's header is damaged";
  if (bytes.starts_with("BM")) return "can't decode the image: the BMP is damaged, or holds a JPEG or PNG";
  if (bytes.starts_with("\xFF\xD8")) {
    return "can't decode the image: the JPEG is damaged, or is lossless, 12-bit or arithmetic-coded";
  }
  const std::string wanted = "a PNG, JPEG, WebP, TGA, BMP, DDS or KTX2 image";
  return wrongFormatCause(bytes, wanted).value_or("this isn't " + wanted);
}

}  // namespace

std::optional<Error> checkImageSize(std::int64_t width, std::int64_t height, const std::string& path) {
  if (width > kMaxImageSide || height > kMaxImageSide) {
    return fileError(path, "the image is " + std::to_string(width) + " by " + std::to_string(height) +
                               " pixels, and the limit is " + std::to_string(kMaxImageSide) + " a side");
  }
  if (width < 1 || height < 1) return fileError(path, "the image has no pixels");
  return std::nullopt;
}

Result<Image> decodeImage(std::string_view bytes, const std::string& path) {
  if (bytes.empty()) return fileError(path, "the file is empty");
  if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP") return decodeWebp(bytes, path);
  if (isTextureFile(bytes)) {
    Result<StoredImage> stored = readTextureFile(bytes, path);
    if (!stored) return stored.error();
    return toImage(std::move(*stored));
  }
  if (isRunLengthBmp(bytes)) return decodeRunLengthBmp(bytes, path);
  const std::optional<Header> header = readHeader(bytes);
  if (!header) return fileError(path, whyUnreadable(bytes));
  if (auto error = checkImageSize(header->width, header->height, path)) return std::move(*error);

  Source source{bytes};
  const stbi_io_callbacks callbacks{Source::read, Source::skip, Source::atEnd};
  Image image;
  int channels = 0;
  stbi__g_failure_reason = nullptr;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&callbacks, &source, &image.width, &image.height, &channels, 4), stbi_image_free);
  if (source.cutShort) return fileError(path, kImageIsCutShort);
  if (!pixels) {
    const char* reason = stbi_failure_reason();
    return fileError(path, std::string("can't decode the image: ") + (reason && *reason ? reason : "it is damaged"));
  }
  image.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
  return image;
}

}  // namespace motes::assets
