// The bytes of a snapshot: little-endian numbers between a header and a checksum.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace motes {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

inline constexpr std::uint32_t kSnapshotVersion = 2;

enum class SnapshotKind : std::uint8_t { Instance = 1, World = 2 };

template <class Item>
concept ArchivedNumber = std::is_arithmetic_v<Item> || std::is_enum_v<Item>;

class ArchiveWriter {
 public:
  /// With no header, for bytes that never leave the program.
  ArchiveWriter() = default;
  explicit ArchiveWriter(SnapshotKind kind);

  /// Numbers and strings.
  template <class... Item>
  void operator()(const Item&... items) {
    if constexpr ((ArchivedNumber<Item> && ...)) {
      std::byte* next = extend((sizeof(Item) + ...));
      ((std::memcpy(next, &items, sizeof items), next += sizeof items), ...);
    } else {
      (put(items), ...);
    }
  }
  template <class Item, class Transfer>
  void list(const std::vector<Item>& items, Transfer transfer) {
    put(static_cast<std::uint32_t>(items.size()));
    for (const Item& item : items) transfer(item);
  }
  /// Puts the length of what `write` adds before it, so that a reader can pass over that.
  template <class Write>
  void section(Write write) {
    put(std::uint64_t{0});
    const std::size_t start = size_;
    write();
    const std::uint64_t length = size_ - start;
    std::memcpy(&bytes_[start - sizeof length], &length, sizeof length);
  }
  /// Adds that many bytes for the caller to fill. They are valid until the next call.
  std::byte* extend(std::size_t bytes) {
    if (bytes > bytes_.size() - size_) reserve(2 * size_ + bytes);
    size_ += bytes;
    return bytes_.data() + size_ - bytes;
  }

  void reserve(std::size_t bytes);
  void clear() { size_ = 0; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return std::span(bytes_).first(size_); }
  /// With the checksum.
  std::vector<std::byte> finish() &&;

 private:
  void put(ArchivedNumber auto number) { (*this)(number); }
  void put(const std::string& text);

  std::vector<std::byte> bytes_;  ///< Longer than `size_`, so that adding a number seldom resizes it.
  std::size_t size_ = 0;
};

/// After the first problem everything reads as 0, so a caller may check once, at the end.
class ArchiveReader {
 public:
  /// For the bytes of a writer with no header.
  explicit ArchiveReader(std::span<const std::byte> bytes) : rest_(bytes) {}
  ArchiveReader(std::span<const std::byte> bytes, SnapshotKind kind);

  template <class... Item>
  void operator()(Item&... items) {
    if constexpr ((ArchivedNumber<Item> && ...)) {
      constexpr std::size_t kBytes = (sizeof(Item) + ...);
      static_assert(kBytes <= kZeros.size());
      const std::span bytes = take(kBytes);
      const std::byte* next = bytes.empty() ? kZeros.data() : bytes.data();
      ((load(next, items), next += sizeof items), ...);
    } else {
      ((items = read<Item>()), ...);
    }
  }
  template <class Item>
  Item read() {
    if constexpr (std::is_same_v<Item, std::string>) {
      return text();
    } else {
      Item number{};
      (*this)(number);
      return number;
    }
  }
  template <class Item, class Transfer>
  void list(std::vector<Item>& items, Transfer transfer) {
    for (std::uint32_t left = count(1); left > 0 && !problem_; --left) transfer(items.emplace_back());
  }
  /// Lets `readPart` see only what ArchiveWriter::section wrote, and then passes over whatever it has left.
  template <class Read>
  void section(Read readPart) {
    const std::span<const std::byte> part = take(read<std::uint64_t>());
    const std::span<const std::byte> after = std::exchange(rest_, part);
    readPart();
    rest_ = after;
  }
  /// The next bytes, or none after a problem.
  std::span<const std::byte> take(std::uint64_t size) {
    if (!require(size <= rest_.size())) return {};
    const auto length = static_cast<std::size_t>(size);
    return std::exchange(rest_, rest_.subspan(length)).first(length);
  }
  /// The length of a list whose items each take at least that many bytes.
  std::uint32_t count(std::size_t itemBytes);

  /// Unless the condition holds, the snapshot is damaged. Returns whether all is well so far.
  bool require(bool condition) {
    if (!condition) refuseAsDamaged();
    return !problem_;
  }
  void refuse(std::string cause);
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] bool atEnd() const { return rest_.empty(); }
  [[nodiscard]] const std::optional<std::string>& problem() const { return problem_; }

 private:
  static constexpr std::array<std::byte, 128> kZeros{};

  static void load(const std::byte* from, ArchivedNumber auto& number) { std::memcpy(&number, from, sizeof number); }
  static void load(const std::byte* from, bool& flag) { flag = *from != std::byte{0}; }
  std::string text();
  void refuseAsDamaged();

  std::span<const std::byte> rest_;
  std::uint32_t version_ = kSnapshotVersion;
  std::optional<std::string> problem_;
};

/// What the last eight bytes of a snapshot hold for those before them.
std::uint64_t snapshotChecksum(std::span<const std::byte> bytes);

}  // namespace motes
