#include "import/core/pictures.h"

#define ZLIB_CONST
#include <zlib.h>

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <algorithm>
#include <cmath>
#include <set>

#include "authoring/assets.h"
#include "authoring/model.h"
#include "files/png_encoder.h"
#include "import/core/text.h"
#include "import/core/xml.h"
#include "import/import.h"

namespace motes::foreign {
namespace {

using namespace std::string_view_literals;

constexpr std::int64_t kMostPixels = std::int64_t{4096} * 4096;

void checkSize(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) throw ImportError("it is damaged, or is no picture");
  if (width > kMaxImageSide || height > kMaxImageSide || width * height > kMostPixels) {
    throw ImportError("at " + std::to_string(width) + " by " + std::to_string(height) +
                      " pixels, it is larger than the limit of 4096 by 4096");
  }
}

QImage viewOf(const Image& image) { return {image.pixels.data(), image.width, image.height, QImage::Format_RGBA8888}; }

Image imageOf(const QImage& given) {
  const QImage straight = given.convertToFormat(QImage::Format_RGBA8888);
  Image image = blankImage(straight.width(), straight.height());
  for (int y = 0; y < image.height; ++y) {
    std::copy_n(straight.constScanLine(y), 4 * image.width, &image.pixels[std::size_t{4} * image.width * y]);
  }
  return image;
}

/// Whether an SVG is safe to draw. Other elements can name files, need fonts, or repeat one another without end.
bool hasOnlyShapes(const XmlElement& element) {
  static const std::set<std::string> kShapes = {
      "svg",     "g",        "path",           "rect",           "circle", "ellipse", "line", "defs",
      "polygon", "polyline", "linearGradient", "radialGradient", "stop",   "title",   "desc", "sodipodi:namedview"};
  return kShapes.contains(element.name) && std::ranges::all_of(element.children, hasOnlyShapes);
}

/// Qt's name for a picture's format. TGA has no signature, so it is what remains.
std::string formatOf(std::string_view bytes) {
  constexpr std::pair<std::string_view, const char*> kSignatures[] = {
      {"\x89PNG", "png"},  {"\xFF\xD8", "jpg"}, {"BM", "bmp"},  {"MM\0*"sv, "tiff"},
      {"II*\0"sv, "tiff"}, {"RIFF", "webp"},    {"GIF8", "gif"}};
  for (const auto& [signature, format] : kSignatures) {
    if (bytes.starts_with(signature)) return format;
  }
  return bytes.substr(0, 1024).find("<svg") != std::string_view::npos ? "svg" : "tga";
}

void editAlpha(std::span<std::uint8_t, 4> pixel, AlphaEdit edit) {
  const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
  const std::span rgb = pixel.first<3>();
  std::uint8_t& alpha = pixel[3];
  if (edit == AlphaEdit::Unpremultiply) {
    // A colour above its alpha is light that covers nothing. Raising the alpha keeps that light.
    alpha = std::ranges::max(pixel);
    for (std::uint8_t& part : rgb) part = alpha == 0 ? 0 : (part * 255 + alpha / 2) / alpha;
  } else if (edit == AlphaEdit::UnpremultiplyLight) {
    const auto light = [](int part) { return 255 * linearFromSrgb(part / 255.0); };
    alpha = std::max(alpha, static_cast<std::uint8_t>(std::min(std::ceil(light(std::ranges::max(rgb))), 255.0)));
    for (std::uint8_t& part : rgb) part = alpha == 0 ? 0 : std::lround(255 * srgbFromLinear(light(part) / alpha));
  } else if (edit == AlphaEdit::Square) {
    alpha = times(alpha, alpha);
  }
  if (edit == AlphaEdit::Premultiply || edit == AlphaEdit::DropOnBlack) {
    for (std::uint8_t& part : rgb) part = times(part, alpha);
  }
  if (edit == AlphaEdit::Drop || edit == AlphaEdit::DropOnBlack) alpha = 255;
}

}  // namespace

Image blankImage(std::int64_t width, std::int64_t height) {
  checkSize(width, height);
  return {static_cast<int>(width), static_cast<int>(height), std::vector<std::uint8_t>(4 * width * height)};
}

Picture decodePicture(const std::string& bytes) {
  const std::string format = formatOf(bytes);
  if (format == "svg" && (bytes.find("<?xml-stylesheet") != std::string::npos || !hasOnlyShapes(readXml(bytes)))) {
    throw ImportError("this SVG has more than plain shapes; save it as a PNG");
  }
  QBuffer buffer;
  buffer.setData(QByteArray::fromStdString(bytes));
  QImageReader reader(&buffer, format.c_str());
  reader.setAutoDetectImageFormat(false);
  const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0; };
  if (format == "png") {
    // Qt would print libpng's complaints about colour profiles.
    const std::size_t header = bytes.find("IHDR");
    const auto side = [&](std::size_t at) { return 65536 * byte(at + 1) + 256 * byte(at + 2) + byte(at + 3); };
    if (header != std::string::npos) checkSize(side(header + 4), side(header + 8));
  } else if (format == "tga") {
    if (byte(1) > 1 || byte(2) == 0 || byte(2) > 11) throw ImportError("it is damaged, or is no picture");
    checkSize(byte(12) + 256 * byte(13), byte(14) + 256 * byte(15));
  } else if (QImageReader::supportedImageFormats().contains(format.c_str())) {
    checkSize(reader.size().width(), reader.size().height());
  } else {
    throw ImportError("Qt's image plug-in for " + format + " is not installed");
  }

  if (format == "png" || format == "jpg" || format == "bmp" || format == "tga") {
    Result<Image> image = loadImage("picture", [&](const std::string&, std::size_t) { return bytes; });
    if (!image) throw ImportError(firstCause(image.error()));
    return {std::move(*image), bytes, '.' + format};
  }
  return {imageOf(reader.read())};
}

std::string inflated(std::string_view packed) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  constexpr int kGzipOrZlib = MAX_WBITS + 32;
  int status = inflateInit2(&stream, kGzipOrZlib);
  std::string bytes, piece(std::size_t{1} << 16U, '\0');
  while (status == Z_OK && bytes.size() <= kMaxSourceBytes) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(piece, 0, piece.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  if (bytes.size() > kMaxSourceBytes) throw ImportError("it unpacks to more than the limit of 64 MiB");
  if (status != Z_STREAM_END) throw ImportError("its compressed data is damaged");
  return bytes;
}

Picture decodeEmbeddedPicture(std::string_view base64) {
  const std::optional<std::string> bytes = decodeBase64(base64);
  if (!bytes) throw ImportError("its base64 is damaged");
  return decodePicture(bytes->starts_with("\x1F\x8B") || bytes->starts_with('\x78') ? inflated(*bytes) : *bytes);
}

std::string encodePng(const Image& image) {
  return files::encodePng(image.pixels, image.width, image.height, files::PngChannels::Rgba);
}

Image cropped(const Image& image, int x, int y, int width, int height) {
  checkSize(width, height);
  return imageOf(viewOf(image).copy(x, y, width, height));
}

Image resized(const Image& image, int width, int height) {
  checkSize(width, height);
  return imageOf(viewOf(image).scaled(width, height, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

Image transposed(const Image& image) { return imageOf(viewOf(image).transformed(QTransform().rotate(-90)).mirrored()); }

Picture withAlpha(Picture picture, AlphaEdit edit) {
  if (edit == AlphaEdit::None) return picture;
  std::vector<std::uint8_t>& pixels = picture.image.pixels;
  bool changes = false;
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    if (pixels[at + 3] == 255) continue;
    editAlpha(std::span(pixels).subspan(at).first<4>(), edit);
    changes = true;
  }
  return changes ? Picture{std::move(picture.image)} : picture;
}

bool outshinesAlpha(const Image& image) {
  constexpr int kRounding = 8;
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    if (std::ranges::max(std::span(&image.pixels[at], 3)) > image.pixels[at + 3] + kRounding) return true;
  }
  return false;
}

Sheet packSheet(std::span<const Image> frames) {
  const std::int64_t width = std::ranges::max_element(frames, {}, &Image::width)->width;
  const std::int64_t height = std::ranges::max_element(frames, {}, &Image::height)->height;
  const auto count = static_cast<int>(frames.size());
  const int columns = static_cast<int>(std::ceil(std::sqrt(count))), rows = (count + columns - 1) / columns;
  Sheet sheet{blankImage(width * columns, height * rows), columns, rows};
  for (int i = 0; i < count; ++i) {
    const Image& frame = frames[i];
    const std::int64_t left = i % columns * width + (width - frame.width) / 2;
    const std::int64_t top = i / columns * height + (height - frame.height) / 2;
    for (std::int64_t y = 0; y < frame.height; ++y) {
      std::copy_n(&frame.pixels[4 * y * frame.width], 4 * frame.width,
                  &sheet.image.pixels[4 * ((top + y) * sheet.image.width + left)]);
    }
  }
  return sheet;
}

}  // namespace motes::foreign
