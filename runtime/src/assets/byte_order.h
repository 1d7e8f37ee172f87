// Whole numbers of up to four bytes, in files that may be cut short: bytes past the end are zeros.
#pragma once

#include <cstdint>
#include <string_view>

namespace motes::assets {

inline std::uint32_t byteAt(std::string_view bytes, std::uint64_t at) {
  return at < bytes.size() ? static_cast<std::uint8_t>(bytes[static_cast<std::size_t>(at)]) : 0;
}

inline std::uint32_t bigEndian(std::string_view bytes, std::uint64_t at, unsigned size) {
  std::uint32_t value = 0;
  for (unsigned i = 0; i < size; ++i) value = value << 8U | byteAt(bytes, at + i);
  return value;
}

inline std::uint32_t littleEndian(std::string_view bytes, std::uint64_t at, unsigned size) {
  std::uint32_t value = 0;
  for (unsigned i = 0; i < size; ++i) value |= byteAt(bytes, at + i) << (8 * i);
  return value;
}

}  // namespace motes::assets
