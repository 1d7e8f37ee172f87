#include "assets/image_file.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "assets/files.h"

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

namespace motes {
namespace {

struct Header {
  std::int64_t width = 0, height = 0;
};

std::uint32_t bigEndian(std::string_view bytes, std::size_t at) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(at, 4)) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

std::optional<Header> readHeader(std::string_view bytes) {
  // stb_image won't tell the size of a PNG that it thinks too large, and the message needs it.
  if (bytes.size() >= 24 && bytes.starts_with("\x89PNG") && bytes.substr(12, 4) == "IHDR") {
    return Header{bigEndian(bytes, 16), bigEndian(bytes, 20)};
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

}  // namespace

Result<Image> decodeImage(std::string_view bytes, const std::string& path) {
  if (bytes.empty()) return fileError(path, "the file is empty");
  const std::optional<Header> header = readHeader(bytes);
  if (!header) return fileError(path, "this isn't a PNG, JPEG, TGA or BMP image, or its header is damaged");
  if (header->width > kMaxImageSide || header->height > kMaxImageSide) {
    return fileError(path, "the image is " + std::to_string(header->width) + " by " + std::to_string(header->height) +
                               " pixels, and the limit is " + std::to_string(kMaxImageSide) + " a side");
  }
  if (header->width < 1 || header->height < 1) return fileError(path, "the image has no pixels");

  Source source{bytes};
  const stbi_io_callbacks callbacks{Source::read, Source::skip, Source::atEnd};
  Image image;
  int channels = 0;
  stbi__g_failure_reason = nullptr;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&callbacks, &source, &image.width, &image.height, &channels, 4), stbi_image_free);
  if (source.cutShort) return fileError(path, "can't decode the image: the file is cut short");
  if (!pixels) {
    const char* reason = stbi_failure_reason();
    return fileError(path, std::string("can't decode the image: ") + (reason && *reason ? reason : "it is damaged"));
  }
  image.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
  return image;
}

}  // namespace motes
