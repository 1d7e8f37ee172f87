#include "cli/render_png.h"

#include <QByteArray>

#include "files/files.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace motes::cli {

std::optional<Diagnostic> writePng(const std::string& path, const stage::Picture& picture) {
  std::vector<std::uint8_t> rgb(picture.pixels.size() / 4 * 3);
  for (std::size_t i = 0; i < rgb.size(); ++i) rgb[i] = picture.pixels[i / 3 * 4 + i % 3];

  QByteArray png;
  const auto append = [](void* target, void* bytes, int count) {
    static_cast<QByteArray*>(target)->append(static_cast<const char*>(bytes), count);
  };
  const bool isEncoded = stbi_write_png_to_func(append, &png, picture.width, picture.height, 3, rgb.data(), 0) != 0;
  const QString cause = isEncoded ? files::replace(QString::fromStdString(path), png) : "there is too little memory";
  if (cause.isEmpty()) return std::nullopt;
  return Diagnostic{.file = path, .cause = "can't be written: " + cause.toStdString()};
}

}  // namespace motes::cli
