#include "cli/render_png.h"

#include <new>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace motes::cli {

std::string encodePng(const stage::Picture& picture) {
  std::vector<std::uint8_t> rgb(picture.pixels.size() / 4 * 3);
  for (std::size_t i = 0; i < rgb.size(); ++i) rgb[i] = picture.pixels[i / 3 * 4 + i % 3];

  std::string png;
  const auto append = [](void* target, void* bytes, int count) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(append, &png, picture.width, picture.height, 3, rgb.data(), 0) == 0)
    throw std::bad_alloc();
  return png;
}

}  // namespace motes::cli
