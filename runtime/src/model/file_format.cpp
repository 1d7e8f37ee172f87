#include "model/file_format.h"

namespace motes {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view name, bytes;
  std::size_t offset = 0;
};

constexpr Signature kSignatures[] = {
    {"a PNG image", "\x89PNG"},
    {"a JPEG image", "\xFF\xD8\xFF"},
    {"a WebP image", "WEBPVP8", 8},
    {"a GIF image", "GIF8"},
    {"a TIFF image", "II*\0"sv},
    {"a TIFF image", "MM\0*"sv},
    {"a Photoshop (PSD) image", "8BPS"},
    {"a GIMP (XCF) image", "gimp xcf"},
    {"a DDS texture", "DDS "},
    {"a KTX texture", "\xABKTX 1"},
    {"a KTX2 texture", "\xABKTX 2"},
    {"a PVR texture", "PVR\x03"},
    {"an ASTC texture", "\x13\xAB\xA1\x5C"},
    {"an OpenEXR image", "v/1\x01"},
    {"a Radiance HDR image", "#?RADIANCE"},
    {"a Radiance HDR image", "#?RGBE"},
    {"an AVIF image", "ftypavi", 4},
    {"a HEIC image", "ftyphei", 4},
    {"a HEIF image", "ftypmif1", 4},
    {"an MP4 or QuickTime video", "ftyp", 4},
    {"a JPEG XL image", "\xFF\x0A"},
    {"a JPEG XL image", "JXL \r\n", 4},
    {"a JPEG 2000 image", "jP  \r\n", 4},
    {"a QOI image", "qoif"},
    {"a PGM image", "P5\n"},
    {"a PPM image", "P6\n"},
    {"an ICO icon", "\0\0\1\0"sv},
    {"a BMP image", "BM"},
    {"a GLB model", "glTF"},
    {"an FBX model", "Kaydara FBX"},
    {"an FBX model", "; FBX"},
    {"a Blender file", "BLENDER"},
    {"a PLY model", "ply\n"},
    {"a PLY model", "ply\r"},
    {"an STL model", "solid "},
    {"a USD model", "PXR-USDC"},
    {"a USD model", "#usda"},
    {"a PDF document", "%PDF"},
    {"a ZIP archive", "PK\3\4"},
    {"a gzip archive", "\x1F\x8B"},
    {"a Zstandard archive", "\x28\xB5\x2F\xFD"},
};

/// These may follow a declaration and comments.
constexpr Signature kRootElements[] = {
    {"a web page (HTML)", "<html"}, {"an SVG image", "<svg"}, {"a COLLADA model", "<COLLADA"}};

std::string_view formatOf(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 1024);
  for (const Signature& signature : kSignatures) {
    if (signature.offset < start.size() && start.substr(signature.offset).starts_with(signature.bytes)) {
      return signature.name;
    }
  }
  const std::size_t first = start.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  if (first == std::string_view::npos || start[first] != '<') return {};
  for (const Signature& element : kRootElements) {
    if (start.find(element.bytes) != std::string_view::npos) return element.name;
  }
  return {};
}

}  // namespace

std::optional<std::string> wrongFormatCause(std::string_view bytes, std::string_view wanted) {
  const std::string_view format = formatOf(bytes);
  if (format.empty()) return std::nullopt;
  return std::string("this is ").append(format).append(", not ").append(wanted);
}

std::optional<std::string> lfsPointerCause(std::string_view bytes) {
  if (!bytes.starts_with("version https://git-lfs.")) return std::nullopt;
  return "this is a Git LFS pointer, not the file itself; fetch it with \"git lfs pull\"";
}

}  // namespace motes
