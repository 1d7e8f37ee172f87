// Reading Effekseer's little-endian files, never past their end.
#pragma once

#include <QtEndian>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include "import/core/text.h"

namespace motes::foreign::effekseer {

/// Whatever fails throws an ImportError.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw ImportError("the file is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <class Number>
  Number read() {
    const auto number = qFromLittleEndian<Number>(take(sizeof(Number)).data());
    if (!std::isfinite(static_cast<double>(number))) throw ImportError("it holds a number that is not finite");
    return number;
  }

  /// The length of a list that follows, whose items take at least that many bytes each.
  std::size_t count(std::size_t itemBytes) {
    const auto count = read<std::uint32_t>();
    if (count > rest_.size() / itemBytes) throw ImportError("the file is cut short");
    return count;
  }

  /// Goes through the chunks that make up the rest, each a name of four letters, a size and a body.
  std::optional<std::string_view> findChunk(std::string_view name) {
    std::optional<std::string_view> found;
    while (!rest_.empty()) {
      const bool isWanted = take(4) == name;
      const std::string_view body = take(count(1));
      if (isWanted && !found) found = body;
    }
    return found;
  }

 private:
  std::string_view rest_;
};

}  // namespace motes::foreign::effekseer
