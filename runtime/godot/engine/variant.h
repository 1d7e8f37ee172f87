// Godot's names and variants, and calls on them.
//
// A call finds its method by name, and not by the hash of its signature. That costs some 50 ns, and lets one build of
// the extension run in every Godot from 4.3 on.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/interface.h"
#include "engine/values.h"

namespace motes::godot {

/// A String or a StringName, either of which is one pointer.
template <GDExtensionVariantType kType>
class Text {
 public:
  Text() = default;
  explicit Text(std::string_view text) {
    if constexpr (kType == GDEXTENSION_VARIANT_TYPE_STRING) {
      api.string_new_with_utf8_chars_and_len2(this, text.data(), static_cast<GDExtensionInt>(text.size()));
    } else {
      api.string_name_new_with_utf8_chars_and_len(this, text.data(), static_cast<GDExtensionInt>(text.size()));
    }
  }
  ~Text() {
    if (data_ != 0) api.destroy[kType](this);
  }
  Text(Text&& other) noexcept : data_(std::exchange(other.data_, 0)) {}
  Text& operator=(Text&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
  }

 private:
  std::uintptr_t data_ = 0;
};

using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using Name = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

template <std::size_t kSize>
struct Literal {
  constexpr Literal(const char (&given)[kSize]) { std::copy_n(given, kSize, text); }
  char text[kSize]{};
};

/// The name lasts until the extension is shut down.
const Name& keepName(std::string_view text);
/// Godot must not find names left when it quits. The editor may start the extension again, which then needs them back.
void setNamesKept(bool areKept);

template <Literal kText>
const Name& operator""_n() {
  static const Name& name = keepName(kText.text);
  return name;
}

/// Texts that Godot is to take for a StringName and for a NodePath.
struct StringName {
  std::string text;
};
struct NodePath {
  std::string text;
};

template <class Value>
concept Plain = kPlainType<Value> != GDEXTENSION_VARIANT_TYPE_NIL;
template <class Value>
concept Integer = (std::is_integral_v<Value> || std::is_enum_v<Value>) && !Plain<Value>;

class Variant {
 public:
  using Type = GDExtensionVariantType;

  Variant() = default;
  template <Plain Value>
  Variant(Value value) {
    api.toVariant[kPlainType<Value>](this, &value);
  }
  template <Integer Value>
  Variant(Value value) : Variant(static_cast<std::int64_t>(value)) {}
  Variant(float value) : Variant(double{value}) {}
  Variant(const char* text) : Variant(std::string(text)) {}
  Variant(const std::string& text);
  Variant(const Name& name) : Variant(copyOf(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &name)) {}
  Variant(const StringName& name) : Variant(Name(name.text)) {}
  Variant(const NodePath& path) : Variant(Variant(path.text).converted(GDEXTENSION_VARIANT_TYPE_NODE_PATH)) {}
  /// A PackedStringArray.
  Variant(const std::vector<std::string>& texts);

  ~Variant() { api.variant_destroy(this); }
  Variant(const Variant& other) { api.variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept : words_(std::exchange(other.words_, {})) {}
  Variant& operator=(Variant other) noexcept {
    std::swap(words_, other.words_);
    return *this;
  }
  friend bool operator==(const Variant& a, const Variant& b) { return api.variant_hash_compare(&a, &b) != 0; }

  /// From a value as Godot holds it. For the type nil, that is a variant.
  static Variant copyOf(Type type, GDExtensionConstTypePtr value);
  static Variant empty(Type type);
  static Variant array(std::span<const Variant> items);
  template <class Item>
  static Variant packed(const std::vector<Item>& items) {
    const std::vector<Variant> each(items.begin(), items.end());
    return array(each).converted(kPackedType<Item>);
  }
  static Variant callable(std::function<Variant(std::span<const Variant>)> function);

  [[nodiscard]] Type type() const { return api.variant_get_type(this); }
  [[nodiscard]] bool isNil() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
  /// As that type's constructor makes it, or nil if it has none for this.
  [[nodiscard]] Variant converted(Type wanted) const;

  /// One that can't be converted gives the type's default.
  template <class Value>
  [[nodiscard]] Value as() const {
    if constexpr (Plain<Value>) {
      Value value{};
      read(kPlainType<Value>, &value);
      return value;
    } else if constexpr (Integer<Value>) {
      return static_cast<Value>(as<std::int64_t>());
    } else if constexpr (std::is_same_v<Value, float>) {
      return static_cast<float>(as<double>());
    } else if constexpr (requires { Value::text; }) {
      return {text()};
    } else if constexpr (std::is_same_v<Value, std::string>) {
      return text();
    } else if constexpr (!std::is_void_v<Value>) {
      return Value(*this);
    }
  }
  /// Of an Array.
  [[nodiscard]] std::vector<Variant> items() const;
  /// Of a packed array. Anything else has none.
  template <class Item>
  [[nodiscard]] std::vector<Item> unpacked() const {
    std::vector<Item> found;
    readPacked(kPackedType<Item>, [&](std::span<const std::uint8_t> bytes) {
      found.resize(bytes.size() / sizeof(Item));
      std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(found.data()));
    });
    return found;
  }
  /// Of a Dictionary. A missing key gives nil.
  Variant operator[](const Variant& key) const;

  /// A call that fails is reported, and gives the default of its result.
  template <class Result = void, class... Arguments>
  Result call(const Name& method, const Arguments&... arguments) const {
    static_assert(sizeof...(Arguments) <= kMostArguments);
    const std::array<Variant, sizeof...(Arguments)> given{Variant(arguments)...};
    return callWith(method, given).template as<Result>();
  }

 protected:
  static constexpr std::size_t kMostArguments = 8;

  /// `value` must hold that type's default.
  void read(Type wanted, GDExtensionTypePtr value) const;

 private:
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Variant callWith(const Name& method, std::span<const Variant> arguments) const;
  void readPacked(Type wanted, const std::function<void(std::span<const std::uint8_t>)>& take) const;

  std::array<std::uint64_t, 3> words_{};
};

}  // namespace motes::godot
