// The bytes of a snapshot: little-endian numbers between a header and a checksum.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace motes {

inline constexpr std::uint32_t kSnapshotVersion = 1;

enum class SnapshotKind : std::uint8_t { Instance = 1, World = 2 };

template <class Number>
using BitsOf = std::conditional_t<sizeof(Number) == 8, std::uint64_t,
                                  std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint8_t>>;

class ArchiveWriter {
 public:
  explicit ArchiveWriter(SnapshotKind kind);

  template <class... Number>
  void operator()(const Number&... numbers) {
    (put(std::bit_cast<BitsOf<Number>>(numbers), sizeof(Number)), ...);
  }
  void text(const std::string& text);
  std::vector<std::byte> finish() &&;

 private:
  void put(std::uint64_t bits, std::size_t size);

  std::vector<std::byte> bytes_;
};

/// After the first problem everything reads as 0, so a caller may check once, at the end.
class ArchiveReader {
 public:
  ArchiveReader(std::span<const std::byte> bytes, SnapshotKind kind);

  template <class... Number>
  void operator()(Number&... numbers) {
    ((numbers = read<Number>()), ...);
  }
  template <class Number>
  Number read() {
    const auto bits = static_cast<BitsOf<Number>>(take(sizeof(Number)));
    if constexpr (std::is_same_v<Number, bool>) {
      return bits != 0;
    } else {
      return std::bit_cast<Number>(bits);
    }
  }
  std::string text();
  /// The length of a list whose items each take at least that many bytes.
  std::uint32_t count(std::size_t itemBytes);

  /// Unless the condition holds, the snapshot is damaged. Returns whether all is well so far.
  bool require(bool condition);
  void refuse(std::string cause);
  [[nodiscard]] bool atEnd() const { return rest_.empty(); }
  [[nodiscard]] const std::optional<std::string>& problem() const { return problem_; }

 private:
  std::uint64_t take(std::size_t size);

  std::span<const std::byte> rest_;
  std::optional<std::string> problem_;
};

/// What the last eight bytes of a snapshot hold for those before them.
std::uint64_t snapshotChecksum(std::span<const std::byte> bytes);

}  // namespace motes
