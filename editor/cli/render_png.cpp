#include "cli/render_png.h"

#include <QFileInfo>
#include <QSaveFile>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace motes::cli {

bool isSameFile(const std::string& a, const std::string& b) {
  const auto resolved = [](const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).canonicalFilePath();
  };
  return !resolved(a).isEmpty() && resolved(a) == resolved(b);
}

std::optional<Diagnostic> writePng(const std::string& path, const stage::Picture& picture) {
  std::vector<std::uint8_t> rgb(picture.pixels.size() / 4 * 3);
  for (std::size_t i = 0; i < rgb.size(); ++i) rgb[i] = picture.pixels[i / 3 * 4 + i % 3];

  QSaveFile file(QString::fromStdString(path));
  const auto append = [](void* target, void* bytes, int count) {
    static_cast<QSaveFile*>(target)->write(static_cast<const char*>(bytes), count);
  };
  if (file.open(QIODevice::WriteOnly) &&
      stbi_write_png_to_func(append, &file, picture.width, picture.height, 3, rgb.data(), 0) != 0 && file.commit()) {
    return std::nullopt;
  }
  return Diagnostic{.file = path, .cause = "can't be written: " + file.errorString().toStdString()};
}

}  // namespace motes::cli
