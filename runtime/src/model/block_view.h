// A valid block, read with its declaration's defaults filled in.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "model/declaration.h"
#include "motes/types.h"

namespace motes {

/// Asking for a property that isn't declared, or as another kind, is a programming error.
class BlockView {
 public:
  /// `pointer` is the block's JSON pointer. `key`, such as "drag#0", is what its random numbers are keyed on.
  BlockView(const Catalog& catalog, Family family, const Block& block, std::string pointer = {}, std::string key = {});

  [[nodiscard]] const BlockDecl& declaration() const { return *declaration_; }
  [[nodiscard]] const Block& block() const { return *block_; }
  [[nodiscard]] const std::string& pointer() const { return pointer_; }
  [[nodiscard]] std::string pointerTo(std::string_view name) const;
  [[nodiscard]] const std::string& key() const { return key_; }

  /// Whether the file gives the property.
  [[nodiscard]] bool has(std::string_view name) const { return block_->find(name) != nullptr; }
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] std::int64_t integer(std::string_view name) const;
  /// A choice, a text, a name or a path.
  [[nodiscard]] const std::string& text(std::string_view name) const;
  /// A choice's index among its declaration's choices.
  [[nodiscard]] int choice(std::string_view name) const;
  [[nodiscard]] const Value& value(std::string_view name) const;
  /// A fixed property's parts, widened to its type.
  [[nodiscard]] std::array<double, 4> parts(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name) const { return parts(name)[0]; }
  /// One part, or the first two or three, as floats.
  [[nodiscard]] float real(std::string_view name, int part = 0) const { return static_cast<float>(parts(name)[part]); }
  [[nodiscard]] Vec2 vec2(std::string_view name) const { return {real(name), real(name, 1)}; }
  [[nodiscard]] Vec3 vec3(std::string_view name) const { return {real(name), real(name, 1), real(name, 2)}; }
  [[nodiscard]] std::span<const Coordinates> points(std::string_view name) const;
  /// Empty if the file gives none.
  [[nodiscard]] std::span<const Property> bindings(std::string_view name) const;
  /// One of those, if it is a block.
  [[nodiscard]] BlockView entry(std::string_view name, const Property& binding) const;
  [[nodiscard]] BlockView nested(std::string_view name) const;
  [[nodiscard]] std::vector<BlockView> list(std::string_view name) const;

 private:
  [[nodiscard]] const PropertyData& data(std::string_view name) const;

  const Catalog* catalog_;
  const BlockDecl* declaration_;
  const Block* block_;
  std::string pointer_;
  std::string key_;
};

/// A constant as a property of that type takes it: one number fills a vector, and a colour is opaque by default.
std::array<double, 4> widen(const Constant& constant, ValueType type);

}  // namespace motes
