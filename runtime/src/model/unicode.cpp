#include "model/unicode.h"

#include <algorithm>
#include <cstdint>

namespace motes {
namespace {

void appendUtf8(std::uint32_t point, std::string& out) {
  constexpr std::uint32_t kLeads[] = {0x00, 0xC0, 0xE0, 0xF0};
  std::uint32_t following = (point >= 0x80 ? 1 : 0) + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
  out += static_cast<char>(kLeads[following] | (point >> (6 * following)));
  while (following-- > 0) out += static_cast<char>(0x80U | ((point >> (6 * following)) & 0x3FU));
}

}  // namespace

std::size_t characterCount(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuationByte));
}

bool utf8FromUtf16(std::string_view bytes, bool bigEndian, std::string& out) {
  const auto unit = [&](std::size_t at) -> std::uint32_t {
    const auto first = static_cast<unsigned char>(bytes[at]), second = static_cast<unsigned char>(bytes[at + 1]);
    return bigEndian ? first * 256U + second : second * 256U + first;
  };
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    std::uint32_t point = unit(at);
    if (point >= 0xD800 && point < 0xE000) {
      at += 2;
      if (point >= 0xDC00 || at + 1 >= bytes.size() || (unit(at) & 0xFC00U) != 0xDC00) return false;
      point = 0x10000 + (point - 0xD800) * 0x400 + (unit(at) - 0xDC00);
    }
    appendUtf8(point, out);
  }
  return bytes.size() % 2 == 0;
}

}  // namespace motes
