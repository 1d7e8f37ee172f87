// Apple's binary property list, read by libplist. XML ones go through readXml, whose errors can name a line.
#include <plist/plist.h>

#include <cstdint>
#include <cstdlib>
#include <memory>

#include "authoring/text.h"
#include "import/core/text.h"
#include "import/designer/settings.h"

namespace motes::foreign::designer {
namespace {

constexpr const char* kDamaged = "this binary property list is damaged or cut short";

/// libplist has no limits. It recurses into each list and copies an object for each reference to it, so 40 lists that
/// each name the next one twice would fill the memory. This follows the references first, and only counts.
class SizeCheck {
 public:
  explicit SizeCheck(std::string_view bytes) : bytes_(bytes) { visit(trailerField(16, 8), 0); }

 private:
  [[nodiscard]] std::uint64_t integerAt(std::uint64_t at, std::uint64_t size) const {
    if (size == 0 || size > 8 || at > bytes_.size() || size > bytes_.size() - at) throw ImportError(kDamaged);
    std::uint64_t value = 0;
    for (const char byte : bytes_.substr(at, size)) value = value << 8U | static_cast<std::uint8_t>(byte);
    return value;
  }

  [[nodiscard]] std::uint64_t trailerField(int at, int size) const { return integerAt(bytes_.size() - 32 + at, size); }

  void visit(std::uint64_t object, int depth) {
    constexpr std::uint64_t kData = 4, kUtf16 = 6, kArray = 10, kDictionary = 13, kCountFollows = 15;
    if (depth == kMaxNesting) throw ImportError("it is nested deeper than the limit of 64 levels");
    if (++objects_ > 200'000) throw ImportError("it has more than the limit of 200,000 elements");
    const std::uint64_t offsetBytes = trailerField(6, 1), referenceBytes = trailerField(7, 1);
    std::uint64_t at = integerAt(trailerField(24, 8) + object * offsetBytes, offsetBytes);
    const std::uint64_t marker = integerAt(at++, 1), kind = marker >> 4U;
    std::uint64_t count = marker & 15U;
    if (kind >= kData && count == kCountFollows) {
      const std::uint64_t countBytes = std::uint64_t{1} << (integerAt(at++, 1) & 15U);
      count = integerAt(at, countBytes);
      at += countBytes;
      if (count > bytes_.size()) throw ImportError(kDamaged);
    }
    if (kind >= kData && kind <= kUtf16) unpacked_ += count;
    if (unpacked_ > kMaxSourceBytes) throw ImportError("it unpacks to more than the limit of 64 MiB");
    const std::uint64_t references = kind == kDictionary ? 2 * count : kind >= kArray ? count : 0;
    for (std::uint64_t i = 0; i < references; ++i) visit(integerAt(at + i * referenceBytes, referenceBytes), depth + 1);
  }

  std::string_view bytes_;
  std::uint64_t objects_ = 0, unpacked_ = 0;
};

Entry entryOf(plist_t node) {
  std::uint64_t whole = 0, length = 0;
  double real = 0;
  switch (plist_get_node_type(node)) {
    case PLIST_BOOLEAN: return {plist_bool_val_is_true(node) != 0 ? 1.0 : 0.0};
    case PLIST_UINT: plist_get_uint_val(node, &whole); return {static_cast<double>(static_cast<std::int64_t>(whole))};
    case PLIST_REAL: plist_get_real_val(node, &real); return {real};
    case PLIST_STRING: return {decodeText(plist_get_string_ptr(node, nullptr))};
    case PLIST_DATA: {
      const char* data = plist_get_data_ptr(node, &length);
      return {encodeBase64({data, length})};
    }
    default: return {};
  }
}

}  // namespace

Entries readBinaryPlist(std::string_view bytes) {
  if (!bytes.starts_with("bplist00")) throw ImportError("this version of binary property list is not known");
  const SizeCheck check(bytes);
  plist_t top = nullptr;
  plist_from_bin(bytes.data(), static_cast<std::uint32_t>(bytes.size()), &top);
  const std::unique_ptr<void, decltype(&plist_free)> ownedTop(top, plist_free);
  if (!top) throw ImportError(kDamaged);
  if (!PLIST_IS_DICT(top)) throw ImportError("this is no particle effect: it holds no dictionary of settings");

  plist_dict_iter iterator = nullptr;
  plist_dict_new_iter(top, &iterator);
  const std::unique_ptr<void, void (*)(void*)> ownedIterator(iterator, std::free);
  Entries entries;
  for (std::uint32_t left = plist_dict_get_size(top); left > 0; --left) {
    char* key = nullptr;
    plist_t value = nullptr;
    plist_dict_next_item(top, iterator, &key, &value);
    const std::unique_ptr<char, void (*)(void*)> ownedKey(key, std::free);
    entries[key] = entryOf(value);
  }
  return entries;
}

}  // namespace motes::foreign::designer
