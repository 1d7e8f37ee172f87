// One property of the block that a row shows, and of the peers that have it too: what they hold, and changing it.
#pragma once

#include <functional>
#include <optional>

#include "document/peers.h"

namespace motes::editor {

/// A block or, with `nested`, the block that one of its properties holds. A nested block that the file leaves to
/// its default has no tag, and is first written when it is edited.
struct BlockAddress {
  Tag tag = 0;
  const PropertyDecl* nested = nullptr;

  [[nodiscard]] bool isOfBindings() const { return nested && nested->kind == PropertyKind::Bindings; }
  friend bool operator==(const BlockAddress&, const BlockAddress&) = default;
};

class PropertyTarget {
 public:
  struct Holder {
    Tag block = 0, parent = 0;
    const PropertyDecl* property = nullptr;
    const PropertyData* held = nullptr;  ///< Its own data or else the default; null if neither.
    bool isGiven = false;
    std::optional<Block> untagged{};  ///< The block itself, if it is a default that the file doesn't have yet.
  };
  /// What the holder at that index should now hold; with none it is reset.
  using NewData = std::function<std::optional<PropertyData>(std::size_t index)>;

  PropertyTarget(BlockAddress address, const PropertyDecl& property) : address_(address), property_(property) {}

  /// Call it after each change to the document, since the holders point into that.
  void refresh(const Catalog& catalog, const Block& block, const Peers& peers);
  /// The shown block's is first.
  [[nodiscard]] const std::vector<Holder>& holders() const { return holders_; }
  [[nodiscard]] bool isMixed() const;
  /// The blocks that the peers hold here, for a nested form of that type.
  [[nodiscard]] Peers nestedPeers(std::string_view type) const;
  /// The same for the blocks at one index of their lists.
  [[nodiscard]] Peers listPeers(std::size_t index) const;

  void change(Document& document, const QString& mergeKey, const NewData& newData) const;

 private:
  BlockAddress address_;
  const PropertyDecl& property_;
  std::vector<Holder> holders_;
};

}  // namespace motes::editor
