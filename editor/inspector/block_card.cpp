#include "inspector/block_card.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QToolButton>
#include <algorithm>

#include "document/additions.h"
#include "document/grids.h"
#include "document/operations.h"
#include "inspector/block_form.h"
#include "inspector/form_row.h"
#include "library/module_entries.h"
#include "theme/theme.h"
#include "widgets/block_commands.h"
#include "widgets/controls.h"
#include "widgets/grid_entries.h"
#include "widgets/text_field.h"
#include "widgets/value_words.h"

namespace motes::editor {

/// Checked while its card is open.
class CardHeader : public QAbstractButton {
 public:
  CardHeader() {
    setCheckable(true);
    setFixedHeight(28);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  }

  QString aside;
  bool isOn = true;
  bool hasError = false;

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(underMouse() ? theme::kHover : theme::kRaised);
    painter.drawRoundedRect(rect(), theme::kRadius, theme::kRadius);
    theme::icon(isChecked() ? "chevron-down" : "chevron-right", theme::kDimText)
        .paint(&painter, QRect(6, 0, 12, height()));
    (hasError ? theme::icon("error", theme::kError) : icon()).paint(&painter, QRect(23, 0, 16, height()));
    QRect area = rect().adjusted(45, 0, -52, 0);
    painter.setFont(theme::strongFont());
    painter.setPen(isOn ? theme::kText : theme::kDisabledText);
    const QString title = painter.fontMetrics().elidedText(text(), Qt::ElideRight, area.width());
    painter.drawText(area, Qt::AlignVCenter, title);
    area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(title) + 8);
    painter.setFont(font());
    painter.setPen(isOn ? theme::kDimText : theme::kDisabledText);
    painter.drawText(area, Qt::AlignVCenter, fontMetrics().elidedText(aside, Qt::ElideRight, area.width()));
    if (hasFocus()) theme::drawOutline(painter, rect(), theme::kAccent);
  }
};

FormRow* makeNameRow(Document& document, TextField* field,
                     std::function<void(EffectDesc&, const std::string&)> rename) {
  auto* row = new FormRow(BlockCard::tr("Name"));
  row->setObjectName("name");
  row->setToolTip(BlockCard::tr("What formulas call it. Renaming it changes them too."));
  row->setChanged(true, false);
  row->setWidgets(field);
  field->setCheck([alive = QPointer(&document)](const QString& name) {
    return alive ? toQt(whyNotVariableName(alive->effect(), name.toStdString())) : QString();
  });
  QObject::connect(
      field, &TextField::committed, &document, [&document, rename = std::move(rename)](const QString& name) {
        document.edit(BlockCard::tr("Rename"), [&](EffectDesc& effect) { rename(effect, name.toStdString()); });
      });
  return row;
}

BlockCard::BlockCard(Document& document, Tag tag, bool isOpen, bool isAlone,
                     std::shared_ptr<std::set<QString>> openGroups)
    : document_(&document),
      tag_(tag),
      header_(new CardHeader),
      switch_(new QCheckBox),
      body_(new QWidget),
      form_(new BlockForm(document, 0, std::move(openGroups))) {
  BlockLocation location;
  const Block& block = *document.find(tag, &location);
  const Family family = location.family;
  QToolButton* more = makeIconButton("more", tr("Move, duplicate or remove"), "blockMenu");
  switch_->setObjectName("enabled");
  switch_->setToolTip(tr("Off, it is kept in the file but does nothing."));
  switch_->setFixedHeight(theme::kRowHeight);
  header_->setObjectName("header");
  header_->setIcon(theme::icon(iconFor(family),
                               family == Family::Emitter ? theme::emitterColor(location.emitter) : theme::kDimText));
  QHBoxLayout* buttons = makeRow(header_, 0, {0, 0, 2, 0});
  buttons->addStretch();
  buttons->addWidget(switch_);
  buttons->addWidget(more);
  switch_->setVisible(canSwitch(document_->catalog(), block, family));
  more->setVisible(family != Family::Effect && family != Family::Initial);

  QVBoxLayout* rows = makeColumn(body_, theme::kGap, {6, 2, 2, 6});
  if (isAlone) {
    help_ = makeHint({});
    help_->setObjectName("blockHelp");
    help_->setContentsMargins(0, 0, 0, 2);
    rows->addWidget(help_);
  }
  if (family == Family::Parameter || family == Family::Attribute) {
    name_ = new TextField;
    rows->addWidget(makeNameRow(document, name_, [tag, family](EffectDesc& effect, const std::string& name) {
      if (family == Family::Attribute) renameAttribute(effect, tag, name);
      if (family == Family::Parameter) renameVariable(effect, nameOfBlock(effect, tag), name);
    }));
  }
  rows->addWidget(form_);
  QVBoxLayout* column = makeColumn(this, theme::kGap);
  column->addWidget(header_);
  column->addWidget(body_);

  connect(header_, &QAbstractButton::clicked, this, [this](bool isChecked) {
    setOpen(isChecked);
    emit toggled(isChecked);
  });
  connect(switch_, &QCheckBox::clicked, &document, [&document, tag](bool isOn) { switchBlock(document, tag, isOn); });
  connect(more, &QToolButton::clicked, this, [this, more, family] {
    QMenu* menu = makeMenu(this);
    addBlockActions(*menu, *document_, tag_);
    const auto add = [&](const char* icon, const QString& text,
                         const std::function<void(EffectDesc&, Tag)>& operation) {
      menu->addAction(theme::icon(icon), text, this, [=, this] {
        const std::vector<Tag> tags = withPeers(*document_, tag_);
        document_->edit(text, [&](EffectDesc& effect) {
          for (const Tag each : tags) operation(effect, each);
        });
      });
    };
    if (family == Family::Grid || canSwitch(document_->catalog(), *document_->find(tag_), family)) {
      menu->addAction(tr("Show all properties"), this, [this] {
        setOpen(true);
        form_->showAll();
      });
    }
    if (family >= Family::Grid || canSwitch(document_->catalog(), *document_->find(tag_), family))
      add("copy", tr("Duplicate"), duplicateBlock);
    add("trash", tr("Remove"),
        [this](EffectDesc& effect, Tag removed) { removeBlock(document_->catalog(), effect, removed); });
    popUpBelow(menu, more);
  });
  setOpen(isOpen);
}

void BlockCard::setOpen(bool isOpen) {
  header_->setChecked(isOpen);
  refresh();
  body_->setVisible(isOpen);
}

void BlockCard::showProperty(const std::string& name) { form_->showProperty(name); }

void BlockCard::refresh() {
  BlockLocation location;
  const Block* block = document_ ? document_->find(tag_, &location) : nullptr;
  if (!block) return;
  const QString name = toQt(nameOfBlock(document_->effect(), tag_));
  const bool isTyped = !block->type.empty();
  header_->setText(name.isEmpty() ? titleOfRow(*document_, *block, location.family) : name);
  header_->aside = isTyped || !name.isEmpty() ? wordFor(location.family).toLower() : QString();
  if (location.family == Family::Reaction) header_->aside = wordFor(location.family).toLower();
  if (isRegion(location.family)) header_->aside = toQt(givenText(*block, "material"));
  const Peers peers = peersOf(*document_, tag_);
  // Of the emitters, where this is a row of a selected one; and otherwise of all that is selected.
  const Tag owner = location.emitter < 0 ? 0 : document_->effect().emitters[location.emitter].settings.tag;
  const bool isInStack = std::ranges::count(document_->selection(), Item::block(owner)) > 0;
  const std::size_t selected = isInStack ? peersOf(*document_, owner).size() + 1 : document_->selection().size();
  if (selected > 1) {
    const bool isShared = peers.size() + 1 >= selected;
    header_->aside = isShared ? tr("all %1").arg(selected) : tr("%1 of %2").arg(peers.size() + 1).arg(selected);
    if (!peers.empty() && !name.isEmpty()) header_->setText(wordFor(location.family));
  }
  const QString help = helpOfRow(*document_, *block, location.family);
  header_->setToolTip(help.isEmpty() ? QString() : "<qt>" + help.toHtmlEscaped());
  if (help_) {
    help_->setText(help);
    help_->setVisible(!help.isEmpty());
  }
  // A built-in material's block holds only what has been changed.
  const std::optional<Block> material =
      location.family == Family::Material ? std::optional(wholeMaterial(*block)) : std::nullopt;
  if (material) header_->setIcon(materialIcon(*material));
  if (location.family == Family::Grid) header_->setIcon(theme::icon(iconFor(Family::Grid), theme::kGrid));
  if (location.family == Family::Link) header_->setIcon(theme::icon(iconFor(Family::Link), theme::kLink));
  header_->isOn = isSwitchedOn(*block);
  header_->hasError = std::ranges::any_of(document_->problems(), [&](const Problem& problem) {
    return problem.item == Item::block(tag_) && problem.diagnostic.severity == Severity::Error;
  });
  header_->update();
  const bool isMixed =
      std::ranges::any_of(peers, [&](const Peer& peer) { return isSwitchedOn(*peer.block) != header_->isOn; });
  switch_->setCheckState(isMixed ? Qt::PartiallyChecked : (header_->isOn ? Qt::Checked : Qt::Unchecked));
  switch_->setTristate(isMixed);
  if (name_) name_->setCommitted(name);
  if (header_->isChecked()) form_->refresh(material ? *material : *block, location.family, {tag_}, peers);
}

}  // namespace motes::editor
