// What GraphView does on request, from its keys, its menus and the window's.
#include <QPointer>

#include "document/additions.h"
#include "graph/graph_clipboard.h"
#include "graph/graph_commands.h"
#include "graph/graph_view.h"
#include "graph/group_commands.h"
#include "theme/theme.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// All that a block's properties say, so that a search finds it by a texture, a signal or a name in a formula.
QString wordsIn(const Block& block) {
  QStringList words;
  for (const Property& property : block.properties) {
    if (const auto* text = std::get_if<std::string>(&property.data); text && property.name != "painted")
      words << toQt(*text).left(200).simplified();
    if (const auto* nested = std::get_if<Block>(&property.data)) words << titleOf(property.name) << wordsIn(*nested);
    if (const auto* given = std::get_if<Value>(&property.data)) {
      Value value = *given;
      forEachValue(value, [&](const Value& part) {
        if (formOf(part) >= Form::Formula) words << summaryOf(part);
      });
    }
  }
  words.removeAll(QString());
  return words.join(" · ");
}

QString wordForKind(Node::Kind kind) {
  constexpr const char* kWords[] = {"Emitter", "Link", "Grid", "Parameter", "Value node", "Note"};
  return QObject::tr(kWords[static_cast<int>(kind)]);
}

}  // namespace

void GraphView::cut() {
  copy();
  removeSelected();
}

void GraphView::copy() { copySelection(*page_->model); }

void GraphView::paste() { editor::paste(*page_->model, freeSpot().position); }

void GraphView::duplicate() { duplicateSelection(*page_->model); }

void GraphView::removeSelected() { removeSelection(*page_->model); }

void GraphView::selectAll() {
  std::vector<Item> all;
  // An emitter last, so that the inspector shows what most of them have.
  for (const bool isEmitter : {false, true}) {
    for (const Node& node : diagram().nodes) {
      if ((node.kind == Node::Kind::Emitter) == isEmitter) all.push_back(node.item);
    }
  }
  page_->model->document().select(all);
}

void GraphView::group() {
  if (!groupSelection(*page_->model)) return;
  if (const GroupFrame* made = selectedGroup(*page_->model)) {
    const QPointF corner = toView(made->box.topLeft());
    askGroupName(spotAt(rect().contains(corner.toPoint()) ? corner : QPointF(rect().center())), *made);
  }
}

void GraphView::ungroup() { ungroupSelection(*page_->model); }

void GraphView::toggleCollapsed() { toggleSelection(*page_->model); }

void GraphView::find() {
  const QPointF corner(std::max(0, (width() - 392) / 2), theme::kMargin);
  showPalette(spotAt(corner), tr("Find a node, a row, a texture or a name…"), findEntries());
}

std::vector<PaletteEntry> GraphView::findEntries() {
  const auto goTo = [this, model = QPointer(page_->model.get())](const std::vector<Item>& items) {
    return [=, this] {
      if (!page_ || page_->model.get() != model) return;
      model->document().select(items);
      frameSelection();
      bringIntoView(items.back());
      setFocus();
    };
  };
  std::map<Tag, const Block*> blocks;
  forEachBlock(page_->model->document().effect(),
               [&](const Block& block, const BlockLocation&) { blocks[block.tag] = &block; });
  std::vector<PaletteEntry> entries, rows;
  for (const GroupFrame& frame : diagram().groups)
    entries.push_back({frame.name, tr("Group"), {}, theme::icon("box"), goTo(itemsOf(diagram(), frame))});
  for (const Node& node : diagram().nodes) {
    const bool isNote = node.kind == Node::Kind::Note;
    const Value* value = findValue(page_->model->document().effect(), node.item.name);
    const QString detail = value ? wordsIn({.properties = {{"value", *value}}}) : node.text.simplified();
    entries.push_back({isNote ? detail.left(40) : toQt(node.name), wordForKind(node.kind), detail,
                       theme::icon(isNote ? "note" : node.icon, node.color), goTo({node.item})});
    for (const NodeRow& row : node.rows) {
      if (row.kind != NodeRow::Kind::Block) continue;
      rows.push_back({row.title, toQt(node.name), wordsIn(*blocks.at(row.item.tag)), theme::icon(iconFor(row.family)),
                      goTo({row.item})});
    }
  }
  // Emitters are what is most often sought.
  std::ranges::stable_partition(entries, [](const PaletteEntry& entry) {
    return entry.category == wordForKind(Node::Kind::Emitter) || entry.category == tr("Group");
  });
  std::ranges::move(rows, std::back_inserter(entries));
  return entries;
}

std::vector<PaletteEntry> GraphView::addEntries() {
  pointer_.reset();
  const Document& document = page_->model->document();
  const std::vector<EmitterDesc>& emitters = document.effect().emitters;
  const bool isPlain = document.currentOwner() == 0 && emitters.size() == 1;
  return nodeEntries(freeSpot(), isPlain ? emitters[0].settings.tag : document.currentOwner());
}

}  // namespace motes::editor
