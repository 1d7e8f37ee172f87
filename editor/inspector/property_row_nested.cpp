// The rows of properties that hold more than one thing: lists, nested blocks and bindings.
#include "document/additions.h"
#include "document/operations.h"
#include "inspector/bindings_form.h"
#include "inspector/block_form.h"
#include "inspector/block_list.h"
#include "inspector/form_row.h"
#include "inspector/mixed_fields.h"
#include "inspector/property_row.h"
#include "inspector/texture_fields.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/points_list.h"

namespace motes::editor {
namespace {

/// Makes the edit to each one's own list, unless that would take the list's length outside its limits.
template <class List>
PropertyTarget::NewData editedLists(const PropertyTarget& target, const std::function<void(List&)>& edit) {
  return [&](std::size_t index) -> std::optional<PropertyData> {
    const PropertyTarget::Holder& holder = target.holders()[index];
    if (!holder.held) return std::nullopt;
    const List& before = std::get<List>(*holder.held);
    List after = before;
    edit(after);
    const auto length = static_cast<double>(after.size());
    const bool isTooShort = after.size() < before.size() && length < holder.property->min;
    const bool isTooLong = after.size() > before.size() && length > holder.property->max;
    return isTooShort || isTooLong ? before : after;
  };
}

}  // namespace

PropertyRow::Updater PropertyRow::buildLinkBindings() {
  auto* form = new BindingsForm(*document_, {address_.tag, &property_}, depth_ + 1);
  form->setContentsMargins(FormRow::kIndent, 0, 0, 2);
  row_->setWidgets(nullptr, form);
  return [form](const PropertyData*) { form->refresh(); };
}

PropertyRow::Updater PropertyRow::buildPoints() {
  auto* list = new PointsList(static_cast<std::size_t>(std::max(property_.min, 0.0)),
                              static_cast<std::size_t>(property_.max), toQt(property_.unitName));
  row_->setWidgets(nullptr, list);
  connect(list, &PointsList::edited, this, [this](const PointsList::Edit& edit) {
    if (document_) target_.change(*document_, mergeKey(), editedLists(target_, edit));
  });
  connect(list, &PointsList::finished, document_, &Document::endGesture);
  return [list](const PropertyData* held) { list->setPoints(std::get<std::vector<Coordinates>>(*held)); };
}

PropertyRow::Updater PropertyRow::buildNested() {
  QComboBox* types = makeComboBox();
  if (isOptional()) types->addItem(tr("None"), QString());
  for (const BlockDecl& declaration : document_->catalog().all()) {
    if (declaration.family == property_.nested) types->addItem(titleOf(declaration.type), toQt(declaration.type));
  }
  auto* form = new BlockForm(*document_, depth_ + 1);
  form->setContentsMargins(FormRow::kIndent, 0, 0, 2);
  row_->setWidgets(types, form);
  connect(types, &QComboBox::activated, this, [this, types] {
    const std::string type = types->currentData().toString().toStdString();
    if (type.empty()) return replace(std::nullopt);
    replaceEach([&](std::size_t index) {
      const PropertyTarget::Holder& holder = target_.holders()[index];
      return holder.isGiven ? retyped(document_->catalog(), std::get<Block>(*holder.held), property_.nested, type)
                            : makeBlock(document_->catalog(), property_.nested, type);
    });
  });
  return [this, types, form](const PropertyData* held) {
    const Block* nested = std::get_if<Block>(held);
    const Peers peers = nested ? target_.nestedPeers(nested->type) : Peers();
    showChoice(*types, nested ? toQt(nested->type) : QString(),
               target_.isMixed() && peers.size() + 1 < target_.holders().size());
    if (nested) form->refresh(*nested, property_.nested, {block_, &property_}, peers);
    form->setVisible(nested && !form->isEmpty());
  };
}

PropertyRow::Updater PropertyRow::buildSlot() {
  auto* box = new QCheckBox;
  box->setFixedHeight(theme::kRowHeight);
  auto* form = new BlockForm(*document_, depth_ + 1);
  form->setContentsMargins(FormRow::kIndent, 0, 0, 2);
  row_->setWidgets(box, form);
  // A slot that the renderer has by default is turned off by giving it no texture.
  const Block off{.type = property_.name, .properties = {{"texture", std::string()}}};
  const auto isOnIn = [off](const PropertyTarget::Holder& holder) {
    const Block* slot = std::get_if<Block>(holder.held);
    return slot && (!holder.property->defaultValue || *slot != off);
  };
  connect(box, &QCheckBox::clicked, this, [this, off, isOnIn](bool isOn) {
    replaceEach([&](std::size_t index) -> std::optional<PropertyData> {
      const PropertyTarget::Holder& holder = target_.holders()[index];
      if (isOnIn(holder) == isOn && holder.isGiven) return *holder.held;
      if (isOn == holder.property->defaultValue.has_value()) return std::nullopt;
      return isOn ? Block{.type = property_.name} : off;
    });
  });
  return [this, box, form, off, isOnIn](const PropertyData* held) {
    const bool isOn = isOnIn(target_.holders()[0]);
    showState(*box, isOn,
              std::ranges::any_of(target_.holders(), [&](const auto& holder) { return isOnIn(holder) != isOn; }));
    Peers peers = target_.nestedPeers(property_.name);
    std::erase_if(peers, [&](const Peer& peer) { return *peer.block == off; });
    if (isOn) form->refresh(std::get<Block>(*held), Family::Slot, {block_, &property_}, peers);
    form->setVisible(isOn);
  };
}

PropertyRow::Updater PropertyRow::buildNamedTextures() {
  auto* list = new NamedTextures(*document_, depth_, [this](const NamedTextures::Edit& edit) {
    replaceEach([&](std::size_t index) {
      const Block* held = std::get_if<Block>(target_.holders()[index].held);
      Block textures = held ? *held : Block();
      edit(textures);
      return textures.properties.empty() ? std::nullopt : std::optional<PropertyData>(textures);
    });
  });
  list->setContentsMargins(FormRow::kIndent, 0, 0, 2);
  row_->setWidgets(nullptr, list);
  return [this, list](const PropertyData* held) { list->refresh(std::get_if<Block>(held), target_.nestedPeers({})); };
}

PropertyRow::Updater PropertyRow::buildBlocks() {
  auto* list = new BlockList(*document_, property_, depth_);
  list->setContentsMargins(FormRow::kIndent, 0, 0, 2);
  row_->setWidgets(nullptr, list);
  connect(list, &BlockList::edited, this,
          [this](const BlockList::Edit& edit) { replaceEach(editedLists(target_, edit)); });
  return [this, list](const PropertyData* held) { list->refresh(std::get<std::vector<Block>>(*held), target_); };
}

}  // namespace motes::editor
