#include "inspector/inspector.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QKeyEvent>
#include <QScrollBar>
#include <QToolButton>
#include <algorithm>

#include "document/additions.h"
#include "document/operations.h"
#include "inspector/block_card.h"
#include "inspector/form_area.h"
#include "inspector/pixel_node_form.h"
#include "inspector/problem_label.h"
#include "inspector/property_row.h"
#include "inspector/value_editor.h"
#include "library/module_entries.h"
#include "theme/theme.h"
#include "widgets/add_entries.h"
#include "widgets/block_commands.h"
#include "widgets/code_field.h"
#include "widgets/controls.h"
#include "widgets/grid_entries.h"

namespace motes::editor {
namespace {

/// The block itself or, for a nested one, the outermost that holds it.
Tag cardOf(const Document& document, Tag tag) {
  const Tag parent = locationOf(document.effect(), tag).parent;
  return parent != 0 ? cardOf(document, parent) : tag;
}

/// The indices of the selected named values, but for that one.
std::vector<int> otherSelectedValues(const Document& document, int shown) {
  std::vector<int> indices;
  for (int index = 0; index < std::ssize(document.effect().values); ++index) {
    const Item item = Item::value(document.effect().values[index].name);
    if (index != shown && std::ranges::count(document.selection(), item) > 0) indices.push_back(index);
  }
  return indices;
}

bool isInRow(const QWidget* widget) {
  return widget && (qobject_cast<const FormRow*>(widget) || isInRow(widget->parentWidget()));
}

/// Lays the page out now, so that positions within it are right.
void layOutNow() {
  for (int level = 0; level < 8; ++level) QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

}  // namespace

Inspector::Inspector() : breadcrumbs_(new QLabel), area_(new FormArea) {
  setMinimumWidth(290);
  breadcrumbs_->setObjectName("breadcrumbs");
  breadcrumbs_->setTextFormat(Qt::RichText);
  breadcrumbs_->setContentsMargins(theme::kMargin + 2, 6, theme::kMargin, 6);
  breadcrumbs_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QVBoxLayout* column = makeColumn(this, 0);
  column->addWidget(breadcrumbs_);
  column->addWidget(area_, 1);
  setFocusProxy(area_);
  connect(breadcrumbs_, &QLabel::linkActivated, this, &Inspector::followLink);
}

void Inspector::setDocument(Document* document) {
  if (document_) {
    // What is being typed belongs to the document that is leaving.
    if (isAncestorOf(QApplication::focusWidget())) area_->setFocus();
    document_->disconnect(this);
  }
  document_ = document;
  isOpen_.clear();
  if (document) {
    connect(document, &Document::changed, this, &Inspector::refresh);
    connect(document, &Document::selectionChanged, this, &Inspector::refresh);
    connect(document, &Document::problemsChanged, this, &Inspector::refresh);
    connect(document, &Document::refused, this, &Inspector::refresh, Qt::QueuedConnection);
    connect(document, &Document::assetsChanged, this, &Inspector::refresh);
    connect(document, &Document::pathChanged, this, &Inspector::refresh);
    connect(document, &Document::revealRequested, this, &Inspector::reveal);
    connect(document, &QObject::destroyed, this, [this] { setDocument(nullptr); });
  }
  outline_ = outline();
  rebuild();
  refresh();
}

Inspector::Outline Inspector::outline() const {
  if (!document_) return {};
  const EffectDesc& effect = document_->effect();
  const Item item = document_->current();
  if (item.kind == Item::Kind::Note) return {item.kind, item.index, {}};
  if (item.kind == Item::Kind::Value) {
    const auto found = std::ranges::find(effect.values, item.name, &NamedValue::name);
    return {item.kind, static_cast<int>(found - effect.values.begin()), {}};
  }
  const Tag tag = item.kind == Item::Kind::Block ? cardOf(*document_, item.tag) : effect.settings.tag;
  Outline outline{Item::Kind::Block, 0, {tag}};
  const BlockLocation owner = locationOf(effect, tag);
  if (owner.family == Family::Material) {
    const std::string name = nameOfBlock(effect, tag);
    for (const Block& reaction : effect.grids[owner.grid].reactions) {
      if (givenText(reaction, "material") == name || givenText(reaction, "touching") == name)
        outline.blocks.push_back(reaction.tag);
    }
  }
  if (owner.family != Family::Emitter && owner.family != Family::Grid) return outline;
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    const bool isOwn = location.emitter == owner.emitter && location.grid == owner.grid;
    if (isOwn && location.parent == 0 && block.tag != tag) outline.blocks.push_back(block.tag);
  });
  return outline;
}

void Inspector::refresh() {
  if (const Outline now = outline(); now != outline_) {
    const bool isSameOwner = !now.blocks.empty() && !outline_.blocks.empty() && now.blocks[0] == outline_.blocks[0];
    const int scrolled = area_->verticalScrollBar()->value();
    outline_ = now;
    rebuild();
    if (isSameOwner) {
      layOutNow();
      area_->verticalScrollBar()->setValue(scrolled);
    }
  } else {
    for (const auto& refresher : refreshers_) refresher();
  }
  showBreadcrumbs();
}

void Inspector::rebuild() {
  refreshers_.clear();
  auto* page = new QWidget;
  QVBoxLayout* column = makeColumn(page, theme::kGap, {6, 0, 6, theme::kMargin});
  if (outline_.kind == Item::Kind::Block) {
    addCards(*column);
  } else if (outline_.kind != Item::Kind::None) {
    column->setContentsMargins(12, 2, 8, theme::kMargin);
    if (outline_.kind == Item::Kind::Value) addValue(*column, outline_.index);
    if (outline_.kind == Item::Kind::Note) addNote(*column, outline_.index);
    for (const auto& refresher : refreshers_) refresher();
  }
  column->addStretch();
  area_->setPage(page);
}

void Inspector::addCards(QVBoxLayout& page) {
  const Tag first = outline_.blocks.front();
  const BlockLocation owner = locationOf(document_->effect(), first);
  const bool isAlone = outline_.blocks.size() == 1;
  for (const Tag tag : outline_.blocks) {
    // A grid may have dozens of rows, so they start folded.
    const bool startsOpen = tag == first || owner.family != Family::Grid;
    auto* card = new BlockCard(*document_, tag, isAlone || (isOpen_.contains(tag) ? isOpen_[tag] : startsOpen), isAlone,
                               openGroups_);
    page.addWidget(card);
    refreshers_.emplace_back([card] { card->refresh(); });
    connect(card, &BlockCard::toggled, this, [this, tag](bool isOpen) { isOpen_[tag] = isOpen; });
  }
  if (first == document_->effect().settings.tag) {
    QLabel* hint = makeHint(tr("Select a node, or one of its rows, in the graph to edit it."));
    hint->setContentsMargins(6, theme::kMargin, 6, 0);
    page.addWidget(hint);
  }
  if (owner.family == Family::Material) return addReactionButton(page, first);
  if (isAlone && owner.family != Family::Grid) return;
  const QString prompt = owner.family == Family::Grid ? tr("Add to this grid…") : tr("Add to this emitter…");
  QToolButton* add = makeTextButton("add", prompt, "addBlock");
  const auto label = [this, add, first, prompt] {
    const std::size_t count = withSelectedEmitters(*document_, first).size();
    add->setText(' ' + (count > 1 ? tr("Add to these %1 emitters…").arg(count) : prompt));
  };
  refreshers_.emplace_back(label)();
  page.addWidget(add, 0, Qt::AlignHCenter);
  connect(add, &QToolButton::clicked, this, [this, add, first] {
    const QPoint position = add->mapToGlobal(QPoint(0, add->height()));
    const auto show = [this](Tag tag) { reveal(Item::block(tag), {}); };
    showPopup(new SearchPalette(add->text().trimmed(), blockEntries(*document_, first, this, position, show)), this,
              position);
  });
}

void Inspector::addReactionButton(QVBoxLayout& page, Tag material) {
  const std::string name = nameOfBlock(document_->effect(), material);
  if (name == "fire" || name == "water") {
    QLabel* hint = makeHint(tr("Fire and water become steam, unless a reaction here between the two says otherwise."));
    hint->setContentsMargins(6, 0, 6, 0);
    page.addWidget(hint);
  }
  QToolButton* add = makeTextButton("add", tr("Add a reaction"), "addReaction");
  page.addWidget(add, 0, Qt::AlignHCenter);
  connect(add, &QToolButton::clicked, this,
          [this, material] { reveal(Item::block(addReaction(*document_, material, material)), {}); });
}

void Inspector::addValue(QVBoxLayout& page, int index) {
  auto* name = new TextField;
  page.addWidget(makeNameRow(*document_, name, [index](EffectDesc& effect, const std::string& to) {
    renameVariable(effect, effect.values[index].name, to);
  }));
  const QString mergeKey = QString("value %1").arg(index);
  auto* editor = new ValueEditor(tr("Value"), {.name = "value", .type = ValueType::Any, .sliderMax = 4},
                                 {.document = document_, .namedValue = index, .mergeKey = mergeKey}, 0);
  editor->setObjectName("value");
  editor->setChanged(true, false);
  auto* problems = new ProblemLabel;
  auto* inputs = new PixelNodeForm(*document_, index);
  page.addWidget(inputs);
  page.addWidget(editor);
  page.addWidget(problems);
  connect(editor, &ValueEditor::edited, document_, [document = document_, editor, index, mergeKey](const Value& value) {
    const std::vector<int> others = otherSelectedValues(*document, index);
    document->edit(tr("Change %1").arg(toQt(document->effect().values[index].name)), mergeKey, [&](EffectDesc& effect) {
      effect.values[index].value = value;
      for (std::size_t i = 0; i < std::min(others.size(), editor->others().size()); ++i)
        effect.values[others[i]].value = editor->others()[i];
    });
  });
  connect(editor, &ValueEditor::finished, document_, &Document::endGesture);
  refreshers_.emplace_back([=, this] {
    const NamedValue& named = document_->effect().values[index];
    name->setCommitted(toQt(named.name));
    inputs->refresh();
    std::vector<Value> others;
    for (const int other : otherSelectedValues(*document_, index))
      others.push_back(document_->effect().values[other].value);
    editor->setValue(named.value, std::move(others));
    problems->showProblems(*document_, [&](const Problem& problem) { return problem.item == Item::value(named.name); });
  });
}

void Inspector::addNote(QVBoxLayout& page, int index) {
  auto* field = new CodeField;
  field->setFont(font());
  field->setLineWrapMode(QPlainTextEdit::WidgetWidth);
  field->setPlaceholderText(tr("A note for whoever opens this effect next."));
  field->setToolTip(tr("Ctrl+Enter applies the text."));
  auto* row = new FormRow(tr("Text"));
  row->setObjectName("text");
  row->setWidgets(nullptr, field);
  page.addWidget(row);
  connect(field, &CodeField::committed, document_, [document = document_, index](const QString& text) {
    document->edit(tr("Change note"),
                   [&](EffectDesc& effect) { effect.editor.notes[index].text = text.toStdString(); });
  });
  refreshers_.emplace_back([=, this] { field->setCommitted(toQt(document_->effect().editor.notes[index].text)); });
}

void Inspector::showBreadcrumbs() {
  if (!document_) return breadcrumbs_->clear();
  const auto link = [](const char* target, const QString& text) {
    return QString("<a href='%1' style='color:%2; text-decoration:none'>%3</a>")
        .arg(target, theme::kAccent.name(), text.toHtmlEscaped());
  };
  const EffectDesc& effect = document_->effect();
  QStringList steps{link("effect", tr("Effect"))};
  if (outline_.kind != Item::Kind::Block) {
    steps << (outline_.kind == Item::Kind::Note ? tr("Note")
                                                : toQt(effect.values[outline_.index].name).toHtmlEscaped());
  } else if (BlockLocation location; const Block* block = document_->find(outline_.blocks.front(), &location)) {
    if (location.family == Family::Effect) steps.clear();
    if (location.emitter >= 0 && location.family != Family::Emitter)
      steps << link("emitter", toQt(effect.emitters[location.emitter].name()));
    if (location.grid >= 0 && location.family != Family::Grid)
      steps << link("emitter", toQt(effect.grids[location.grid].name()));
    const QString name = toQt(nameOfBlock(effect, block->tag));
    steps << (name.isEmpty() ? titleOfRow(*document_, *block, location.family) : name).toHtmlEscaped();
    if (const std::size_t others = peersOf(*document_, block->tag).size(); others > 0)
      steps.back() = tr("%1 and %2 more").arg(steps.back(), QString::number(others));
  }
  breadcrumbs_->setText(
      steps.join(QString("<span style='color:%1'> &nbsp;›&nbsp; </span>").arg(theme::kDimText.name())));
}

void Inspector::followLink(const QString& link) {
  area_->setFocus();
  document_->select(link == "emitter" ? Item::block(document_->currentOwner()) : Item{});
}

void Inspector::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Escape) return QWidget::keyPressEvent(event);
  (cameFrom_ && cameFrom_->isVisible() ? cameFrom_.get() : area_)->setFocus();
}

void Inspector::reveal(const Item& item, const std::string& property) {
  if (!isAncestorOf(QApplication::focusWidget())) cameFrom_ = QApplication::focusWidget();
  // A field behind another tab can't take the keyboard.
  if (auto* dock = qobject_cast<QDockWidget*>(parentWidget())) {
    dock->show();
    dock->raise();
  }
  QWidget* page = area_->widget();
  QWidget* target = page;
  for (BlockCard* card : page->findChildren<BlockCard*>()) {
    if (card->tag() != cardOf(*document_, item.tag)) continue;
    card->setOpen(true);
    card->showProperty(property);
    target = card;
  }
  layOutNow();
  if (property == kFirstField) {
    const QList<QWidget*> stops = tabStops(page);
    const auto field = std::ranges::find_if(
        stops, [](const QWidget* stop) { return isInRow(stop) && !qobject_cast<const QToolButton*>(stop); });
    if (field != stops.end()) (*field)->setFocus(Qt::TabFocusReason);
  }
  for (QWidget* named : property.empty() ? QList<QWidget*>() : target->findChildren<QWidget*>(toQt(property))) {
    auto* row = qobject_cast<PropertyRow*>(named);
    auto* plain = qobject_cast<FormRow*>(named);
    if (!named->isVisible() || (row ? row->block() != item.tag : !plain)) continue;
    if (row) row->focusField();
    if (plain) plain->focusField();
    target = named;
    break;
  }
  const int top = target->mapTo(page, QPoint()).y();
  area_->ensureVisible(0, top + target->height(), 0, theme::kMargin);
  area_->ensureVisible(0, top, 0, theme::kMargin);
}

}  // namespace motes::editor
