// DDS and KTX2 files, made in memory.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace motes::test {

inline void setWord(std::string& bytes, std::size_t at, std::size_t value) {
  for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<char>(value >> (8 * i));
}

/// With a `dxgiFormat`, the code must be "DX10".
inline std::string ddsFile(const std::string& code, int width, int height, const std::vector<std::string>& levels,
                           int dxgiFormat = 0) {
  std::string bytes(dxgiFormat == 0 ? 128 : 148, '\0');
  bytes.replace(0, 5, "DDS |").replace(84, 4, code);
  setWord(bytes, 12, height);
  setWord(bytes, 16, width);
  setWord(bytes, 28, levels.size());
  setWord(bytes, 80, 4);
  if (dxgiFormat != 0) setWord(bytes, 128, dxgiFormat);
  for (const std::string& level : levels) bytes += level;
  return bytes;
}

/// The smallest level is stored first, as the format asks.
inline std::string ktx2File(int vulkanFormat, int width, int height, const std::vector<std::string>& levels) {
  std::string bytes(80 + 24 * levels.size(), '\0');
  bytes.replace(0, 12, "\xABKTX 20\xBB\r\n\x1A\n");
  setWord(bytes, 12, vulkanFormat);
  setWord(bytes, 20, width);
  setWord(bytes, 24, height);
  setWord(bytes, 36, 1);
  setWord(bytes, 40, levels.size());
  for (std::size_t level = levels.size(); level-- > 0;) {
    setWord(bytes, 80 + 24 * level, bytes.size());
    setWord(bytes, 88 + 24 * level, levels[level].size());
    bytes += levels[level];
  }
  return bytes;
}

/// BC1 blocks of one colour, which has 5, 6 and 5 bits.
inline std::string flatBlocks(std::uint16_t color, int count) {
  std::string block(8, '\0'), all;
  setWord(block, 0, color);
  for (int i = 0; i < count; ++i) all += block;
  return all;
}

}  // namespace motes::test
