#include "inspector/property_target.h"

#include <map>
#include <set>

#include "document/links.h"
#include "document/operations.h"
#include "document/properties.h"

namespace motes::editor {
namespace {

bool isSameData(const PropertyData* a, const PropertyData* b, ValueType type) {
  if (!a || !b) return a == b;
  // One number and three equal ones are the same vector.
  const auto constantIn = [](const PropertyData* data) {
    const auto* value = std::get_if<Value>(data);
    return value ? std::get_if<Constant>(&value->form) : nullptr;
  };
  const Constant *first = constantIn(a), *second = constantIn(b);
  return first && second && type != ValueType::Any ? widen(*first, type) == widen(*second, type) : *a == *b;
}

/// A choice that another type of renderer lacks leaves that one alone.
bool suits(const PropertyDecl& property, const std::optional<PropertyData>& data) {
  return !data || property.kind != PropertyKind::Choice ||
         std::ranges::count(property.choices, std::get<std::string>(*data)) > 0;
}

}  // namespace

void PropertyTarget::refresh(const Catalog& catalog, const Block& block, const Peers& peers) {
  holders_.clear();
  const auto add = [&](const Block& each, Tag parent, const PropertyDecl& property) {
    const Property* given = each.find(property.name);
    const PropertyData* usual = property.defaultValue ? &*property.defaultValue : nullptr;
    holders_.push_back({each.tag, parent, &property, given ? &given->data : usual, given != nullptr});
    if (each.tag == 0 && !address_.isOfBindings()) holders_.back().untagged = each;
  };
  add(block, address_.tag, property_);
  if (!address_.isOfBindings() && (property_.name == "name" || property_.name == "id")) return;
  for (const Peer& peer : peers) {
    const PropertyDecl* own =
        address_.isOfBindings() ? &property_ : declarationOf(catalog, *peer.block, peer.family, property_.name);
    if (own && own->kind == property_.kind && own->type == property_.type && own->unitName == property_.unitName)
      add(*peer.block, peer.holder, *own);
  }
}

bool PropertyTarget::isMixed() const {
  return std::ranges::any_of(
      holders_, [&](const Holder& each) { return !isSameData(each.held, holders_[0].held, property_.type); });
}

Peers PropertyTarget::nestedPeers(std::string_view type) const {
  Peers peers;
  for (std::size_t i = 1; i < holders_.size(); ++i) {
    const auto* nested = std::get_if<Block>(holders_[i].held);
    if (nested && nested->type == type) peers.push_back({nested, property_.nested, holders_[i].block});
  }
  return peers;
}

Peers PropertyTarget::listPeers(std::size_t index) const {
  Peers peers;
  for (std::size_t i = 1; i < holders_.size(); ++i) {
    const auto* list = std::get_if<std::vector<Block>>(holders_[i].held);
    if (list && index < list->size()) peers.push_back({&(*list)[index], property_.nested, holders_[i].block});
  }
  return peers;
}

void PropertyTarget::change(Document& document, const QString& mergeKey, const NewData& newData) const {
  // By the tag of the block to change, which for bindings and for an untagged block is the parent.
  std::map<Tag, std::optional<PropertyData>> changes;
  std::set<Tag> parents;
  bool isReset = true;
  for (std::size_t i = 0; i < holders_.size(); ++i) {
    const Holder& holder = holders_[i];
    std::optional<PropertyData> data = newData(i);
    if (!suits(*holder.property, data) || (holder.untagged && !data)) continue;
    isReset = isReset && !data;
    if (i > 0 && data && !(holder.held && *holder.held == *data)) {
      // A copy must not take the tags of the blocks that are shown.
      if (auto* nested = std::get_if<Block>(&*data)) clearTags(*nested);
      if (auto* list = std::get_if<std::vector<Block>>(&*data)) std::ranges::for_each(*list, clearTags);
    } else if (i > 0 && data) {
      continue;
    }
    if (holder.untagged) {
      Block nested = *holder.untagged;
      nested.set({property_.name, *data});
      data = std::move(nested);
      parents.insert(holder.parent);
    }
    changes[holder.untagged || address_.isOfBindings() ? holder.parent : holder.block] = std::move(data);
  }
  const bool isAlone = holders_.size() == 1;
  QString text = describeChange(document.effect(), address_.tag, property_.name, isReset);
  if (!isAlone) text = Document::tr("%1 and %2 more").arg(text).arg(holders_.size() - 1);
  document.edit(text, mergeKey, [&](EffectDesc& effect) {
    std::vector<std::pair<Block*, BlockLocation>> found;
    forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
      if (changes.contains(block.tag)) found.emplace_back(&block, location);
    });
    for (const auto& [block, location] : found) {
      const std::optional<PropertyData>& data = changes[block->tag];
      if (address_.isOfBindings()) {
        setBinding(*block, address_.nested->name, property_.name, data);
      } else {
        assignProperty(effect, *block, location, parents.contains(block->tag) ? address_.nested->name : property_.name,
                       data);
      }
    }
  });
}

}  // namespace motes::editor
