// Files that the asset tests make for themselves.
#pragma once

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

}  // namespace motes::fixtures
