#include "app/editing_menus.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QPointer>

#include "app/dock.h"
#include "graph/graph_view.h"
#include "widgets/actions.h"
#include "widgets/block_commands.h"
#include "widgets/controls.h"
#include "widgets/search_palette.h"

namespace motes::editor {
namespace {

void addCommandEntries(QMenu& menu, const QString& path, std::vector<PaletteEntry>& entries) {
  // Some menus are filled, or enable their commands, only then.
  emit menu.aboutToShow();
  for (QAction* action : menu.actions()) {
    if (action->isSeparator() || !action->isEnabled() || !action->isVisible()) continue;
    const QString title = action->iconText().section('\t', 0, 0);
    if (action->menu()) {
      addCommandEntries(*action->menu(), path + " › " + title, entries);
    } else if (!title.isEmpty() && action->objectName() != "commandPalette") {
      entries.push_back({title, action->shortcut().toString(QKeySequence::NativeText), path, action->icon(),
                         [alive = QPointer(action)] {
                           if (alive) alive->trigger();
                         }});
    }
  }
}

void showCommandPalette(QMainWindow& window, GraphView& graph) {
  std::vector<PaletteEntry> entries;
  for (const QAction* title : window.menuBar()->actions())
    addCommandEntries(*title->menu(), title->iconText(), entries);
  const auto addAll = [&](const QString& pattern, std::vector<PaletteEntry> more) {
    for (PaletteEntry& entry : more) {
      entry.title = pattern.arg(entry.title);
      entries.push_back(std::move(entry));
    }
  };
  addAll(QObject::tr("Add: %1"), graph.addEntries());
  addAll(QObject::tr("Go to: %1"), graph.findEntries());
  showPopup(new SearchPalette(QObject::tr("Type a command, something to add, or a name…"), std::move(entries)), &window,
            window.mapToGlobal(QPoint(window.width() / 2 - 196, 60)));
}

}  // namespace

void addEditingActions(QMenu& menu, QMainWindow& window, const std::function<Document&()>& document,
                       const std::function<void()>& commitTyping) {
  auto* graph = window.findChild<GraphView*>();
  const auto add = [commitTyping](QMenu& to, const ActionSpec& spec, const std::function<void()>& run) {
    return addAction(to, spec, [=](bool) {
      commitTyping();
      run();
    });
  };
  add(menu, {"showHistory", QObject::tr("&History"), "list", Qt::CTRL | Qt::Key_H}, [&window] {
    auto* dock = window.findChild<QDockWidget*>("historyDock");
    bringForward(dock);
    dock->widget()->setFocus();
  });
  menu.addSeparator();

  // A text field or a curve that has the keyboard has slots of these names, as the graph does.
  for (const ActionSpec& spec : {ActionSpec{"cut", QObject::tr("Cu&t"), "", QKeySequence::Cut},
                                 ActionSpec{"copy", QObject::tr("&Copy"), "copy", QKeySequence::Copy},
                                 ActionSpec{"paste", QObject::tr("&Paste"), "paste", QKeySequence::Paste}}) {
    addAction(menu, spec, [&window, graph, slot = spec.name](bool) {
      QWidget* focused = window.focusWidget();
      const bool hasItsOwn = focused && focused->metaObject()->indexOfSlot("copy()") >= 0;
      QObject* target = hasItsOwn ? focused : graph;
      if (target->metaObject()->indexOfSlot(QByteArray(slot) + "()") >= 0) QMetaObject::invokeMethod(target, slot);
    });
  }
  const auto onGraph = [=](QMenu& to, const ActionSpec& spec, void (GraphView::*run)()) {
    return add(to, spec, [=] { (graph->*run)(); });
  };
  onGraph(menu, {"duplicate", QObject::tr("&Duplicate"), "", Qt::CTRL | Qt::Key_D}, &GraphView::duplicate);
  // These keys are only shown here. Other panels have their own uses for them.
  for (QAction* action :
       {onGraph(menu, {"removeSelection", QObject::tr("Remo&ve"), "trash", QKeySequence::Delete},
                &GraphView::removeSelected),
        onGraph(menu, {"selectAll", QObject::tr("Select &All"), "", QKeySequence::SelectAll}, &GraphView::selectAll)})
    action->setShortcutContext(Qt::WidgetShortcut);

  addOrderActions(*menu.addMenu(QObject::tr("&Order")), [=](Shift shift) {
    commitTyping();
    shiftBlock(document(), document().current().tag, shift);
  });
  QMenu* nodes = menu.addMenu(QObject::tr("&Nodes"));
  onGraph(*nodes, {"group", QObject::tr("&Group"), "", Qt::CTRL | Qt::Key_G}, &GraphView::group);
  onGraph(*nodes, {"ungroup", QObject::tr("&Ungroup"), "", Qt::CTRL | Qt::SHIFT | Qt::Key_G}, &GraphView::ungroup);
  onGraph(*nodes, {"collapse", QObject::tr("&Collapse or Expand")}, &GraphView::toggleCollapsed);
  menu.addSeparator();
  add(menu, {"find", QObject::tr("F&ind…"), "search", QKeySequence::Find}, [graph] {
    bringForward(graph->parentWidget());
    graph->find();
  });
  add(menu, {"commandPalette", QObject::tr("Command Pa&lette…"), "", Qt::CTRL | Qt::Key_K},
      [&window, graph] { showCommandPalette(window, *graph); });
  menu.addSeparator();
}

}  // namespace motes::editor
