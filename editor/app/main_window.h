// The editor's window: its tabs, menus and docked panels.
#pragma once

#include <QMainWindow>
#include <functional>
#include <memory>
#include <vector>

#include "app/file_commands.h"
#include "authoring/model.h"

class QToolButton;
class QUndoGroup;

namespace motes::editor {

class LibraryPanel;
class NoticeBar;
class ProblemsList;
class TransportBar;
class ViewportPanel;
class Workspace;
struct ActionSpec;
struct Tab;

/// Must be called before the QApplication is made.
void chooseOpenGlFormat();

class MainWindow : public QMainWindow {
 public:
  /// Opens what a crash left unsaved, and then the files. With neither it opens the fireworks.
  explicit MainWindow(const QStringList& paths = {}, const Catalog& catalog = builtinCatalog());
  ~MainWindow() override;

  [[nodiscard]] Workspace& workspace() const { return *workspace_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  struct Docks {
    QDockWidget *library, *viewport, *graph, *inspector, *parameters, *timeline, *conditions, *problems;
  };

  void addPanels();

  void resetLayout();
  /// Hides the other panels, or brings them back as they were.
  void showOnlyViewport(bool isAlone);
  void addStatusBar();
  void showTab(Tab* tab);
  void showFileState();
  void showProblems();
  /// Takes in what is being typed into a field, which otherwise waits for Enter.
  void commitTyping();

  // In stage_dock.cpp.
  void addStageDock();

  // In menus.cpp.
  void addMenus();
  /// Adds an action that calls commitTyping before `run`.
  QAction* addCommand(QMenu& menu, const ActionSpec& spec, const std::function<void()>& run);
  void addFileMenu(QToolBar& bar);
  void addEditMenu(QToolBar& bar);
  void addWindowMenu();
  void addHelpMenu();

  Workspace* workspace_;
  FileCommands files_;
  QUndoGroup* undoGroup_;
  NoticeBar* notice_;
  LibraryPanel* library_ = nullptr;
  ViewportPanel* viewport_ = nullptr;
  TransportBar* transport_ = nullptr;
  QToolButton* problemCount_ = nullptr;
  ProblemsList* problems_ = nullptr;
  QDockWidget* stageDock_ = nullptr;
  Docks docks_{};
  QByteArray hiddenLayout_;  ///< Empty unless the viewport is alone.
  QAction* onlyViewport_ = nullptr;
  /// Each tells a panel which tab is in front.
  std::vector<std::function<void(Tab*)>> followers_;
  std::unique_ptr<QObject> connections_;  ///< Receives the current tab's signals. Replacing it disconnects them.
};

}  // namespace motes::editor
