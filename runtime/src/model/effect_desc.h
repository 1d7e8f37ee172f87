// An effect as plain data: what a file says, and what the editor edits.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/value.h"

namespace motes {

inline constexpr int kFormatVersion = 1;

struct Property;

/// One JSON object whose keys a BlockDecl describes: a spawner, a shape, a module, an emitter's settings.
struct Block {
  std::string type{};  ///< As its declaration spells it. Empty in a family that has no types.
  // No {}: with it, Clang wants Property complete.
  std::vector<Property> properties;  ///< Only those that the file gives. The rest take their defaults.
  std::vector<UnknownKey> unknown{};
  std::uint32_t tag = 0;  ///< The editor's name for it while it is open. It is neither saved nor compared.

  [[nodiscard]] const Property* find(std::string_view name) const;
  [[nodiscard]] Property* find(std::string_view name);
  /// Replaces the property of that name, or adds it.
  void set(Property property);
  void erase(std::string_view name);
  friend bool operator==(const Block&, const Block&);
};

using Coordinates = std::array<double, 3>;

/// Which one a property holds follows from its PropertyKind.
using PropertyData =
    std::variant<bool, std::int64_t, std::string, Value, std::vector<Coordinates>, Block, std::vector<Block>>;

struct Property {
  std::string name;
  PropertyData data;
  friend bool operator==(const Property&, const Property&) = default;
};

/// The text that the file gives for a property. Empty if it gives none, whatever the default.
std::string_view givenText(const Block& block, std::string_view property);

/// Whether a slot gives its "texture" and nothing else.
bool holdsOnlyTexture(const Block& slot);

/// A member of "parameters" or "attributes". Its block's type is float, vec3 or color.
struct NamedBlock {
  std::string name;
  Block block;
  friend bool operator==(const NamedBlock&, const NamedBlock&) = default;
};

struct NamedValue {
  std::string name;
  Value value;
  friend bool operator==(const NamedValue&, const NamedValue&) = default;
};

struct EmitterDesc {
  Block settings{};  ///< Its own keys: name, capacity, delay and so on.
  std::vector<NamedBlock> attributes{};
  std::vector<Block> spawners{};
  std::optional<Block> shape{};
  Block initial{};
  std::vector<Block> modules{};
  std::vector<Block> events{};
  std::vector<Block> renderers{};

  [[nodiscard]] std::string_view name() const;
  friend bool operator==(const EmitterDesc&, const EmitterDesc&) = default;
};

struct GridDesc {
  Block settings{};  ///< Its own keys: name, size, painted and so on.
  std::vector<Block> materials{}, reactions{}, fills{}, sources{}, drains{};

  [[nodiscard]] std::string_view name() const;
  friend bool operator==(const GridDesc&, const GridDesc&) = default;
};

/// Where a node sits in the editor's graph.
struct NodePosition {
  std::string name;
  double x = 0, y = 0;
  friend bool operator==(const NodePosition&, const NodePosition&) = default;
};

struct Note {
  std::string text;
  double x = 0, y = 0, width = 200, height = 100;
  std::vector<UnknownKey> unknown{};
  friend bool operator==(const Note&, const Note&) = default;
};

/// "editor": {"emitters": {NAME: [x, y]}, "values": {...}, "parameters": {...}, "grids": {...}, "links": {...},
/// "notes": [...]}. Whatever else is there, or has another form, is kept as unknown with no warning: it never changes
/// playback.
struct EditorDesc {
  std::vector<NodePosition> emitters{}, values{}, parameters{}, grids{}, links{};
  std::vector<Note> notes{};
  std::vector<UnknownKey> unknown{};
  friend bool operator==(const EditorDesc&, const EditorDesc&) = default;
};

struct EffectDesc {
  Block settings{};  ///< Its own keys: name, seed and so on.
  std::vector<NamedBlock> parameters{};
  std::vector<NamedValue> values{};
  std::vector<EmitterDesc> emitters{};
  std::vector<GridDesc> grids{};
  std::vector<Block> links{};  ///< Other effect files that play within this one.
  EditorDesc editor{};
  friend bool operator==(const EffectDesc&, const EffectDesc&) = default;
};

}  // namespace motes
