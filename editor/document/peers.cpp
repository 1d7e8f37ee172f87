#include "document/peers.h"

#include <set>

namespace motes::editor {
namespace {

std::set<Tag> selectedTags(const Document& document) {
  std::set<Tag> tags;
  for (const Item& item : document.selection()) {
    if (item.kind == Item::Kind::Block) tags.insert(item.tag);
  }
  return tags;
}

/// Equal for two rows of one family that do the same job.
std::string kindOf(const Block& block, Family family) {
  if (family == Family::Event) return std::string(givenText(block, "on"));
  return family == Family::Module ? block.type + std::string(givenText(block, "file")) : block.type;
}

bool isAlike(const Peer& a, const Peer& b) {
  const auto isNode = [](Family family) { return family == Family::Emitter || family == Family::Link; };
  if (a.family != b.family) return isNode(a.family) && isNode(b.family);
  return a.family == Family::Renderer || a.family == Family::Event ||
         kindOf(*a.block, a.family) == kindOf(*b.block, b.family);
}

const Block* matchingRow(const EmitterDesc& home, const Block& row, const BlockLocation& location,
                         const EmitterDesc& other) {
  const Family family = location.family;
  if (family == Family::Initial) return &other.initial;
  if (family == Family::Shape) return other.shape && other.shape->type == row.type ? &*other.shape : nullptr;
  if (family == Family::Attribute) {
    const auto found = std::ranges::find(other.attributes, home.attributes[location.index].name, &NamedBlock::name);
    return found != other.attributes.end() && found->block.type == row.type ? &found->block : nullptr;
  }
  const auto listOf = [&](const EmitterDesc& emitter) { return blockList(const_cast<EmitterDesc&>(emitter), family); };
  const std::vector<Block>*own = listOf(home), *others = listOf(other);
  if (!own) return nullptr;
  const auto isSame = [&](const Block& each) { return kindOf(each, family) == kindOf(row, family); };
  auto earlier = std::count_if(own->begin(), own->begin() + location.index, isSame);
  for (const Block& each : *others) {
    if (isSame(each) && earlier-- == 0) return &each;
  }
  if (family != Family::Renderer || location.index >= std::ssize(*others)) return nullptr;
  // Only one that no other row here matches by type.
  const Block& beside = (*others)[location.index];
  return std::ranges::count(*own, beside.type, &Block::type) == 0 ? &beside : nullptr;
}

}  // namespace

Peers peersOf(const Document& document, Tag tag) {
  Peers peers;
  BlockLocation location;
  const Block* block = document.selection().size() > 1 ? document.find(tag, &location) : nullptr;
  if (!block || location.parent != 0) return peers;
  const EffectDesc& effect = document.effect();
  const std::set<Tag> selected = selectedTags(document);
  if (selected.contains(tag)) {
    forEachBlock(effect, [&](const Block& other, const BlockLocation& where) {
      const Peer peer{&other, where.family};
      if (&other != block && selected.contains(other.tag) && isAlike({block, location.family}, peer))
        peers.push_back(peer);
    });
  } else if (location.emitter >= 0 && selected.contains(effect.emitters[location.emitter].settings.tag)) {
    const EmitterDesc& home = effect.emitters[location.emitter];
    for (const EmitterDesc& other : effect.emitters) {
      if (&other == &home || !selected.contains(other.settings.tag)) continue;
      if (const Block* row = matchingRow(home, *block, location, other)) peers.push_back({row, location.family});
    }
  }
  return peers;
}

std::vector<Tag> withPeers(const Document& document, Tag tag, bool isAnyType) {
  std::vector<Tag> tags{tag};
  const Block* block = document.find(tag);
  for (const Peer& peer : peersOf(document, tag)) {
    if (isAnyType || peer.block->type == block->type) tags.push_back(peer.block->tag);
  }
  return tags;
}

std::vector<Tag> selectedOwners(const Document& document) {
  const EffectDesc& effect = document.effect();
  const std::set<Tag> selected = selectedTags(document);
  std::vector<Tag> owners;
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    if (!selected.contains(block.tag) || (location.emitter < 0 && location.grid < 0)) return;
    const Tag owner =
        location.grid < 0 ? effect.emitters[location.emitter].settings.tag : effect.grids[location.grid].settings.tag;
    if (owners.empty() || owners.back() != owner) owners.push_back(owner);
  });
  return owners;
}

std::vector<Tag> selectedEmitters(const Document& document) {
  std::vector<Tag> owners = selectedOwners(document);
  for (const GridDesc& grid : document.effect().grids) std::erase(owners, grid.settings.tag);
  return owners;
}

std::vector<Tag> withSelectedEmitters(const Document& document, Tag emitter) {
  std::vector<Tag> emitters = selectedEmitters(document);
  if (std::ranges::count(emitters, emitter) == 0) emitters = {emitter};
  return emitters;
}

void selectBlocks(Document& document, const std::vector<Tag>& tags, Tag current) {
  std::vector<Item> items;
  for (const Tag tag : tags) {
    if (tag != current) items.push_back(Item::block(tag));
  }
  items.push_back(Item::block(current));
  document.select(items);
}

}  // namespace motes::editor
