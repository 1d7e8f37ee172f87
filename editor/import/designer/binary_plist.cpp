// Apple's binary property list: objects, then a table of their offsets, then a trailer that locates the table.
#include <bit>
#include <cstdint>

#include "authoring/text.h"
#include "import/core/text.h"
#include "import/designer/settings.h"

namespace motes::foreign::designer {
namespace {

constexpr std::size_t kHeaderBytes = 8, kTrailerBytes = 32;

/// The high half of an object's first byte.
enum class Kind { Simple = 0, Integer = 1, Real = 2, Data = 4, Ascii = 5, Utf16 = 6, Dictionary = 13 };

class BinaryPlist {
 public:
  explicit BinaryPlist(std::string_view bytes) : bytes_(bytes) {
    if (bytes.size() < kHeaderBytes + kTrailerBytes) fail();
    if (!bytes.starts_with("bplist0")) throw Refusal("this version of binary property list is not known");
    const std::size_t trailer = bytes.size() - kTrailerBytes;
    offsetBytes_ = integerAt(trailer + 6, 1);
    referenceBytes_ = integerAt(trailer + 7, 1);
    objects_ = integerAt(trailer + 8, 8);
    top_ = integerAt(trailer + 16, 8);
    table_ = integerAt(trailer + 24, 8);
    if (objects_ > bytes.size() || table_ > bytes.size()) fail();
  }

  Entries read() {
    const Object top = objectAt(top_);
    if (top.kind != Kind::Dictionary) throw Refusal("this is no particle effect: it holds no dictionary of settings");
    const auto member = [&](std::uint64_t place) {
      return entryOf(objectAt(integerAt(top.start + place * referenceBytes_, referenceBytes_)));
    };
    Entries entries;
    for (std::uint64_t i = 0; i < top.count; ++i) {
      const Entry key = member(i);
      if (!std::holds_alternative<std::string>(key.value)) fail();
      entries[std::get<std::string>(key.value)] = member(top.count + i);
    }
    return entries;
  }

 private:
  struct Object {
    Kind kind;
    std::uint64_t count;  ///< Of its items; for a number, the logarithm of its size.
    std::uint64_t start;
  };

  [[noreturn]] static void fail() { throw Refusal("this binary property list is damaged or cut short"); }

  [[nodiscard]] std::string_view slice(std::uint64_t at, std::uint64_t size) const {
    if (at > bytes_.size() || size > bytes_.size() - at) fail();
    return bytes_.substr(at, size);
  }

  [[nodiscard]] std::uint64_t integerAt(std::uint64_t at, std::uint64_t size) const {
    if (size == 0 || size > 16) fail();
    std::uint64_t value = 0;
    for (const char byte : slice(at, size)) value = value << 8U | static_cast<std::uint8_t>(byte);
    return value;
  }

  [[nodiscard]] Object objectAt(std::uint64_t index) const {
    if (index >= objects_) fail();
    const std::uint64_t at = integerAt(table_ + index * offsetBytes_, offsetBytes_), marker = integerAt(at, 1);
    Object object{static_cast<Kind>(marker >> 4U), marker & 15U, at + 1};
    if (object.kind >= Kind::Data && object.count == 15) {
      const std::uint64_t size = std::uint64_t{1} << (integerAt(object.start, 1) & 15U);
      object.count = integerAt(object.start + 1, size);
      object.start += 1 + size;
      if (object.count > bytes_.size()) fail();
    }
    return object;
  }

  Entry entryOf(const Object& object) {
    if (object.kind == Kind::Simple) return {object.count == 9 ? 1.0 : 0.0};
    if (object.kind == Kind::Integer || object.kind == Kind::Real) {
      const std::uint64_t bits = integerAt(object.start, std::uint64_t{1} << object.count);
      if (object.kind == Kind::Integer) return {static_cast<double>(static_cast<std::int64_t>(bits))};
      return {object.count == 2 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits)};
    }
    if (object.kind < Kind::Data || object.kind > Kind::Utf16) return {};
    // Many keys can share one large object.
    unpacked_ += object.count;
    if (unpacked_ > kMaxSourceBytes) throw Refusal("it unpacks to more than the limit of 64 MiB");
    if (object.kind == Kind::Data) return {encodeBase64(slice(object.start, object.count))};
    if (object.kind == Kind::Ascii) return {decodeText(slice(object.start, object.count))};
    std::string text;
    if (!utf8FromUtf16(slice(object.start, 2 * object.count), true, text)) fail();
    return {std::move(text)};
  }

  std::string_view bytes_;
  std::uint64_t offsetBytes_, referenceBytes_, objects_, top_, table_, unpacked_ = 0;
};

}  // namespace

Entries readBinaryPlist(std::string_view bytes) { return BinaryPlist(bytes).read(); }

}  // namespace motes::foreign::designer
