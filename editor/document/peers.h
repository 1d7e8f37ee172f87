// What one edit reaches when several things are selected.
#pragma once

#include <vector>

#include "document/document.h"

namespace motes::editor {

/// A block that takes the same edits as the one that is shown. It is valid until the document changes.
struct Peer {
  const Block* block = nullptr;
  Family family = Family::Effect;
  Tag holder = 0;  ///< For a nested block or for bindings, the block that has them.
};
using Peers = std::vector<Peer>;

/// For a selected block, the other selected ones of its kind. For a row of a selected emitter, the matching row of each
/// other selected emitter: the second Drag for a second Drag. Renderers match across types, as emitters and links do.
Peers peersOf(const Document& document, Tag tag);
/// The block, and then its peers: those of its own type, unless `isAnyType`.
std::vector<Tag> withPeers(const Document& document, Tag tag, bool isAnyType = false);

/// The emitters and grids that are, or hold, something selected, in the file's order.
std::vector<Tag> selectedOwners(const Document& document);
std::vector<Tag> selectedEmitters(const Document& document);
/// All of selectedEmitters if this is one of them, and otherwise this alone.
std::vector<Tag> withSelectedEmitters(const Document& document, Tag emitter);
/// Selects the blocks, with `current` last.
void selectBlocks(Document& document, const std::vector<Tag>& tags, Tag current);

}  // namespace motes::editor
