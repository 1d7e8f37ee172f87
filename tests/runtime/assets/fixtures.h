// Files that the asset tests make for themselves.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>

#include "motes/assets.h"

namespace motes::fixtures {

inline FileReader filesOf(const std::map<std::string, std::string>& files) {
  return [files](const std::string& path, std::size_t /*maxBytes*/) -> Result<std::string> {
    const auto found = files.find(path);
    if (found == files.end()) return Error{{Diagnostic{.cause = "not in the pack"}}};
    return found->second;
  };
}

template <class T>
std::string bytesOf(std::initializer_list<T> values) {
  return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

/// An uncompressed 32-bit TGA, bottom row first, whose pixels are blue, green, red and alpha.
inline std::string tga(std::uint16_t width, std::uint16_t height, const std::string& pixels) {
  return bytesOf<std::uint16_t>({0, 2, 0, 0, 0, 0, width, height, 0x0820}) + pixels;
}

inline std::string redTga() { return tga(1, 1, bytesOf<std::uint8_t>({0, 0, 255, 255})); }

using Rgba = std::array<int, 4>;
inline constexpr Rgba kRed{255, 0, 0, 255}, kGreen{0, 255, 0, 255}, kBlue{0, 0, 255, 255}, kWhite{255, 255, 255, 255};

/// A TGA one pixel high.
inline std::string rowTga(const std::vector<Rgba>& colors) {
  std::string pixels;
  for (const Rgba& color : colors) {
    for (const int channel : {2, 1, 0, 3}) pixels += static_cast<char>(color[channel]);
  }
  return tga(static_cast<std::uint16_t>(colors.size()), 1, pixels);
}

inline Rgba pixelOf(const Image& image, int x, int y) {
  const std::uint8_t* pixel = &image.pixels.at(std::size_t{4} * (y * image.width + x));
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

/// The texel that a renderer shows a share of the way from one vertex to another.
inline Rgba texelBetween(const Mesh& mesh, std::size_t from, std::size_t to, float share) {
  const Image& image = mesh.baseColor.value();
  const auto texel = [share](float a, float b, int size) {
    const float at = a + (b - a) * share;
    return std::min(static_cast<int>((at - std::floor(at)) * static_cast<float>(size)), size - 1);
  };
  const Vec2 a = mesh.vertices.at(from).uv, b = mesh.vertices.at(to).uv;
  return pixelOf(image, texel(a.x, b.x, image.width), texel(a.y, b.y, image.height));
}

inline std::string fixturePath(const std::string& name) { return "tests/runtime/assets/files/" + name; }

inline constexpr const char* kLfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

}  // namespace motes::fixtures
