#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>
#include <QUndoGroup>

#include "app/dock.h"
#include "app/editing_menus.h"
#include "app/main_window.h"
#include "app/shortcuts_dialog.h"
#include "app/workspace.h"
#include "bake/dialog/bake_dialog.h"
#include "document/operations.h"
#include "document/peers.h"
#include "document/target.h"
#include "library/library_panel.h"
#include "theme/theme.h"
#include "timeline/transport_bar.h"
#include "viewport/viewport_panel.h"
#include "widgets/actions.h"
#include "widgets/grid_entries.h"

namespace motes::editor {

void MainWindow::addMenus() {
  QToolBar* bar = addToolBar(tr("Files"));
  bar->setObjectName("files");
  bar->setMovable(false);
  bar->toggleViewAction()->setVisible(false);
  addFileMenu(*bar);
  bar->addSeparator();
  addEditMenu(*bar);
  bar->addSeparator();
  bar->addWidget(workspace_);
  menuBar()->addMenu(&viewport_->menu());
  viewport_->menu().addSeparator();
  editor::addAction(viewport_->menu(), {"triangleLosses", tr("Warn of What Triangles Lose"), "", {}, true},
                    [this](bool isOn) {
                      setTargetsTriangles(isOn);
                      for (int i = 0; i < workspace_->count(); ++i) workspace_->at(i).file->document().reloadAssets();
                      if (!isOn) return;
                      bringForward(docks_.problems);
                    })
      ->setChecked(targetsTriangles());
  menuBar()->addMenu(&transport_->menu());
  addWindowMenu();
  addHelpMenu();
}

QAction* MainWindow::addCommand(QMenu& menu, const ActionSpec& spec, const std::function<void()>& run) {
  return editor::addAction(menu, spec, [this, run](bool) {
    commitTyping();
    run();
  });
}

void MainWindow::addFileMenu(QToolBar& bar) {
  QMenu* menu = menuBar()->addMenu(tr("&File"));
  bar.addAction(addCommand(*menu, {"new", tr("&New"), "new", QKeySequence::New}, [this] { workspace_->addNew(); }));
  bar.addAction(
      addCommand(*menu, {"open", tr("&Open…"), "open", QKeySequence::Open}, [this] { files_.chooseAndOpen(); }));
  QMenu* recent = menu->addMenu(tr("Open &Recent"));
  recent->setObjectName("recent");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    const QStringList paths = FileCommands::recentFiles();
    for (const QString& path : paths) {
      recent->addAction(QDir::toNativeSeparators(path).replace("&", "&&"), this, [this, path] { files_.open(path); });
    }
    recent->addSeparator();
    recent->addAction(tr("Clear the List"), &FileCommands::clearRecentFiles)->setEnabled(!paths.isEmpty());
  });
  menu->addSeparator();
  bar.addAction(addCommand(*menu, {"save", tr("&Save"), "save", QKeySequence::Save}, [this] { files_.save(); }));
  addCommand(*menu, {"saveAs", tr("Save &As…"), "", Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { files_.saveAs(); });
  addCommand(*menu, {"makeVariant", tr("&Make a Variant…"), "link"}, [this] { files_.makeVariant(); });
  QAction* revert = addCommand(*menu, {"revert", tr("Re&vert to Saved")}, [this] { files_.revert(); });
  bar.addAction(addCommand(*menu, {"export", tr("&Export for a Game…"), "export", Qt::CTRL | Qt::Key_E},
                           [this] { files_.exportCurrent(); }));
  addCommand(*menu, {"share", tr("S&hare as a Web Page…"), "export"}, [this] { files_.shareCurrent(); });
  addCommand(*menu, {"bake", tr("&Bake to Pictures…"), "texture", Qt::CTRL | Qt::Key_B},
             [this] { showBakeDialog(workspace_->current()->preview, viewport_->viewport().camera(), *this); });
  menu->addSeparator();
  addCommand(*menu, {"close", tr("&Close"), "", Qt::CTRL | Qt::Key_W},
             [this] { files_.close(workspace_->currentIndex()); });
  addCommand(*menu, {"quit", tr("&Quit"), "", Qt::CTRL | Qt::Key_Q}, [this] { close(); });
  connect(menu, &QMenu::aboutToShow, this,
          [this, revert] { revert->setEnabled(!workspace_->current()->file->document().path().isEmpty()); });
}

void MainWindow::addEditMenu(QToolBar& bar) {
  QMenu* menu = menuBar()->addMenu(tr("&Edit"));
  QAction* undo = undoGroup_->createUndoAction(this, tr("&Undo"));
  undo->setObjectName("undo");
  undo->setIcon(theme::icon("undo"));
  undo->setShortcut(QKeySequence::Undo);
  QAction* redo = undoGroup_->createRedoAction(this, tr("&Redo"));
  redo->setObjectName("redo");
  redo->setIcon(theme::icon("redo"));
  redo->setShortcuts({QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_Z), QKeySequence(Qt::CTRL | Qt::Key_Y)});
  menu->addActions({undo, redo});
  bar.addActions({undo, redo});

  const auto document = [this]() -> Document& { return workspace_->current()->file->document(); };
  addEditingActions(*menu, *this, document, [this] { commitTyping(); });
  addCommand(*menu, {"addEmitter", tr("Add &Emitter"), "emitter", Qt::CTRL | Qt::SHIFT | Qt::Key_N}, [document] {
    const Tag tag = document().newTag();
    document().edit(tr("Add emitter"), [&](EffectDesc& effect) {
      effect.emitters[addEmitter(effect, makeEmitter("emitter"))].settings.tag = tag;
    });
    document().reveal(Item::block(tag));
  });
  QMenu* grids = menu->addMenu(theme::icon("sand"), tr("Add Sand &Grid"));
  for (const bool isFlat : {true, false}) {
    addCommand(*grids, {isFlat ? "addGrid2D" : "addGrid3D", isFlat ? tr("2D") : tr("3D")},
               [document, isFlat] { addNewGrid(document(), isFlat); });
  }
  QMenu* templates = menu->addMenu(tr("Add from Te&mplate"));
  connect(templates, &QMenu::aboutToShow, this, [this, templates] {
    templates->clear();
    for (const LibraryEntry& entry : emitterTemplates(workspace_->catalog())) {
      templates->addAction(QString(entry.title).replace("&", "&&"), this, [this, entry] {
        commitTyping();
        files_.addEmitters(entry);
      });
    }
  });
  QAction* keep = addCommand(*menu, {"saveTemplate", tr("&Save Emitter as Template…")}, [this] {
    if (files_.saveTemplate()) library_->showTemplates();
  });
  connect(menu, &QMenu::aboutToShow, this, [document, keep] {
    const std::size_t count = selectedOwners(document()).size();
    keep->setEnabled(count > 0);
    keep->setText(document().currentGrid() != 0 ? tr("&Save Grid as Template…") : tr("&Save Emitter as Template…"));
    if (count > 1) keep->setText(tr("&Save These %1 as a Template…").arg(count));
  });
  menu->addSeparator();
  addCommand(*menu, {"effectSettings", tr("E&ffect Settings")}, [this, document] {
    document().select(Item{});
    bringForward(docks_.inspector);
  });
}

void MainWindow::addWindowMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Window"));
  for (QDockWidget* dock : findChildren<QDockWidget*>()) {
    menu->addAction(dock->toggleViewAction());
    connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
  }
  menu->addSeparator();
  const auto turn = [this](int by) {
    workspace_->setCurrentIndex((workspace_->currentIndex() + workspace_->count() + by) % workspace_->count());
  };
  editor::addAction(*menu, {"nextTab", tr("Next Tab"), "", Qt::CTRL | Qt::Key_Tab}, [turn](bool) { turn(1); });
  editor::addAction(*menu, {"previousTab", tr("Previous Tab"), "", Qt::CTRL | Qt::SHIFT | Qt::Key_Tab},
                    [turn](bool) { turn(-1); });
  menu->addSeparator();
  onlyViewport_ = editor::addAction(*menu, {"onlyViewport", tr("&Only the Viewport"), "", Qt::Key_F11, true},
                                    [this](bool isAlone) { showOnlyViewport(isAlone); });
  editor::addAction(*menu, {"resetLayout", tr("&Reset Layout")}, [this](bool) {
    showOnlyViewport(false);
    resetLayout();
  });
}

void MainWindow::addHelpMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Help"));
  editor::addAction(*menu, {"shortcuts", tr("&Keys and Mouse"), "", Qt::Key_F1},
                    [this](bool) { showShortcuts(*this); });
  editor::addAction(*menu, {"about", tr("&About Motes")}, [this](bool) {
    QMessageBox::about(
        this, tr("About Motes"),
        tr("<b>Motes %1</b><p>An editor and a runtime for particle effects.<br>MIT licence. It uses Qt %2.")
            .arg(QApplication::applicationVersion(), qVersion()));
  });
}

}  // namespace motes::editor
