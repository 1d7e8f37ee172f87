#include "app/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDir>
#include <QLayout>
#include <QMimeData>
#include <QPointer>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QSurfaceFormat>
#include <QTabWidget>
#include <QToolButton>
#include <QUndoGroup>
#include <algorithm>

#include "app/dock.h"
#include "app/history_list.h"
#include "app/notice_bar.h"
#include "app/workspace.h"
#include "graph/graph_view.h"
#include "graph/problems_list.h"
#include "inspector/inspector.h"
#include "inspector/parameters_panel.h"
#include "library/library_panel.h"
#include "library/linking.h"
#include "preview/conditions_panel.h"
#include "theme/theme.h"
#include "timeline/timeline.h"
#include "timeline/transport_bar.h"
#include "viewport/viewport_panel.h"
#include "widgets/text_field.h"

namespace motes::editor {
namespace {

/// From this width on there is room for the library beside the rest.
constexpr int kWideWindow = 1600;
constexpr int kSecondRecoveryMs = 3000;
constexpr int kRefusalMs = 8000;

QStringList droppedFiles(const QMimeData& data) {
  QStringList paths;
  for (const QUrl& url : data.urls()) {
    if (FileCommands::canDrop(url.toLocalFile())) paths.append(url.toLocalFile());
  }
  return paths;
}

}  // namespace

void chooseOpenGlFormat() {
  QSurfaceFormat format;
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  QSurfaceFormat::setDefaultFormat(format);
  // The viewport draws what the preview has left on the GPU.
  QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

MainWindow::MainWindow(const QStringList& paths, const Catalog& catalog)
    : workspace_(new Workspace(catalog)),
      files_(*workspace_, *this),
      undoGroup_(new QUndoGroup(this)),
      notice_(new NoticeBar) {
  setAcceptDrops(true);
  setDockOptions(AllowNestedDocks | AllowTabbedDocks);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  addPanels();
  addMenus();
  addToolBarBreak();
  addToolBar(notice_);
  addStatusBar();

  const QSettings settings;
  if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
    resize(screen()->availableSize().boundedTo({1920, 1200}));
    if (size() == screen()->availableSize()) setWindowState(Qt::WindowMaximized);
  }
  resetLayout();
  restoreState(settings.value("window/docks").toByteArray());

  connect(workspace_, &Workspace::currentTabChanged, this, [this] { showTab(workspace_->current()); });
  connect(workspace_, &Workspace::tabStateChanged, this, &MainWindow::showFileState);
  connect(workspace_, &Workspace::tabCloseRequested, this, [this](int index) {
    commitTyping();
    files_.close(index);
  });
  files_.recover();
  // Recover again later, since an editor killed a moment ago still holds its locks; but never under an open dialog.
  QTimer::singleShot(kSecondRecoveryMs, this, [this] {
    if (!QApplication::activeModalWidget()) files_.recover();
  });
  for (const QString& path : paths) files_.open(path);
  const QString fireworks = QDir(libraryFolder()).filePath("fireworks.json");
  if (workspace_->count() == 0 && QFileInfo::exists(fireworks)) {
    // Not by way of the File menu: the user didn't choose it, so it is no recent file and its faults are no news.
    if (OpenedEffect opened = openEffect(workspace_->catalog(), fireworks); opened.effect)
      workspace_->add(std::make_unique<DocumentFile>(catalog, std::move(opened), fireworks));
  }
  if (workspace_->count() == 0) workspace_->addNew();
  viewport_->viewport().setFocus();
}

MainWindow::~MainWindow() {
  disconnect(workspace_, nullptr, this, nullptr);
  showTab(nullptr);
}

void MainWindow::addPanels() {
  const auto withDocument = [this](auto* panel) {
    followers_.emplace_back([panel](Tab* tab) { panel->setDocument(tab ? &tab->file->document() : nullptr); });
    return panel;
  };
  const auto withPreview = [this](auto* panel) {
    followers_.emplace_back([panel](Tab* tab) { panel->setPreview(tab ? &tab->preview : nullptr); });
    return panel;
  };
  library_ = withDocument(new LibraryPanel(workspace_->catalog()));
  viewport_ = new ViewportPanel;
  transport_ = withPreview(new TransportBar);
  withPreview(viewport_);
  problems_ = withDocument(new ProblemsList);
  // The transport bar goes under the viewport, so that it stays in sight whichever lower panel is in front.
  viewport_->layout()->addWidget(transport_);
  docks_ = {.library = new Dock("libraryDock", tr("Library"), library_, this),
            .viewport = new Dock("viewportDock", tr("Viewport"), viewport_, this),
            .graph = new Dock("graphDock", tr("Graph"), withDocument(new GraphView), this),
            .inspector = new Dock("inspectorDock", tr("Inspector"), withDocument(new Inspector), this),
            .parameters = new Dock("parametersDock", tr("Parameters"), withDocument(new ParametersPanel), this),
            .timeline = new Dock("timelineDock", tr("Timeline"), withPreview(new Timeline), this),
            .conditions = new Dock("conditionsDock", tr("Game Conditions"), withPreview(new ConditionsPanel), this),
            .problems = new Dock("problemsDock", tr("Problems"), problems_, this)};
  addStageDock();
  connect(library_, &LibraryPanel::openRequested, this, [this](const QString& path) { files_.open(path); });
  new Dock("historyDock", tr("History"), withDocument(new HistoryList), this);
  connect(library_, &LibraryPanel::assetRequested, this, [this](const QString& path) { files_.drop({path}); });
  connect(library_, &LibraryPanel::copyRequested, this, [this](const QString& path) { files_.openCopy(path); });
  connect(library_, &LibraryPanel::linkRequested, this, [this](const QString& path) {
    commitTyping();
    linkFile(workspace_->current()->file->document(), path);
  });
  connect(library_, &LibraryPanel::addRequested, this, [this](const LibraryEntry& entry) {
    commitTyping();
    files_.addEmitters(entry);
  });
}

void MainWindow::resetLayout() {
  const QList<QDockWidget*> all = findChildren<QDockWidget*>();
  for (QDockWidget* dock : all) {
    dock->setFloating(false);
    removeDockWidget(dock);
  }
  const bool isWide = width() >= kWideWindow;
  addDockWidget(Qt::LeftDockWidgetArea, isWide ? docks_.library : docks_.viewport);
  if (isWide) splitDockWidget(docks_.library, docks_.viewport, Qt::Horizontal);
  splitDockWidget(docks_.viewport, docks_.inspector, Qt::Horizontal);
  splitDockWidget(docks_.viewport, docks_.timeline, Qt::Vertical);
  splitDockWidget(docks_.viewport, docks_.graph, Qt::Horizontal);
  if (isWide) {
    splitDockWidget(docks_.library, docks_.parameters, Qt::Vertical);
  } else {
    tabifyDockWidget(docks_.inspector, docks_.parameters);
    tabifyDockWidget(docks_.parameters, docks_.library);
  }
  tabifyDockWidget(docks_.timeline, docks_.conditions);
  tabifyDockWidget(docks_.conditions, docks_.problems);
  for (QDockWidget* dock : all) dock->show();
  tabifyDockWidget(docks_.inspector, stageDock_);
  stageDock_->hide();
  auto* history = findChild<QDockWidget*>("historyDock");
  tabifyDockWidget(docks_.parameters, history);
  history->hide();
  docks_.inspector->raise();
  docks_.timeline->raise();

  const int inspector = isWide ? 360 : 330;
  const int library = isWide ? 250 : 0;
  const int middle = width() - inspector - library;
  const int timeline = height() >= 900 ? 270 : 170;
  resizeDocks({docks_.viewport, docks_.graph, docks_.inspector}, {middle / 2, middle / 2, inspector}, Qt::Horizontal);
  if (isWide) resizeDocks({docks_.library}, {library}, Qt::Horizontal);
  resizeDocks({docks_.viewport, docks_.timeline}, {height() - 90 - timeline, timeline}, Qt::Vertical);
  if (isWide) resizeDocks({docks_.library, docks_.parameters}, {height() - 90 - timeline, timeline}, Qt::Vertical);
}

void MainWindow::showOnlyViewport(bool isAlone) {
  onlyViewport_->setChecked(isAlone);
  if (isAlone != hiddenLayout_.isEmpty()) return;
  if (!isAlone) {
    restoreState(std::exchange(hiddenLayout_, {}));
    return showFileState();  // The notice is a toolbar, and so part of the state.
  }
  commitTyping();
  hiddenLayout_ = saveState();
  for (QDockWidget* dock : findChildren<QDockWidget*>()) dock->setVisible(dock == docks_.viewport);
}

void MainWindow::addStatusBar() {
  problemCount_ = new QToolButton;
  problemCount_->setObjectName("problemCount");
  problemCount_->setAutoRaise(true);
  problemCount_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addPermanentWidget(problemCount_);
  connect(problemCount_, &QToolButton::clicked, this, [this] { bringForward(docks_.problems); });
}

void MainWindow::showTab(Tab* tab) {
  commitTyping();
  connections_ = std::make_unique<QObject>();
  for (const auto& follow : followers_) follow(tab);
  if (!tab) return;
  const Document& document = tab->file->document();
  undoGroup_->addStack(document.undoStack());
  undoGroup_->setActiveStack(document.undoStack());
  connect(&tab->preview, &Preview::problemsChanged, connections_.get(), [this] { showProblems(); });
  connect(&document, &Document::refused, connections_.get(),
          [this](const QString& reason) { statusBar()->showMessage(reason, kRefusalMs); });
  // Queued, since the view that asks is about to be shown another document.
  connect(&document, &Document::openRequested, connections_.get(), [this](const QString& path) {
    QMetaObject::invokeMethod(this, [this, path] { files_.open(path); }, Qt::QueuedConnection);
  });
  showProblems();
  showFileState();
}

void MainWindow::showFileState() {
  if (!workspace_->current()) return;
  DocumentFile& file = *workspace_->current()->file;
  setWindowTitle(tr("%1[*] – Motes").arg(file.title()));
  setWindowModified(file.isModified());
  notice_->showNoticeOf(file);
}

void MainWindow::showProblems() {
  const Document& document = workspace_->current()->file->document();
  std::vector<Problem> problems = workspace_->current()->preview.problems();
  problems_->setOtherProblems(problems);
  problems.insert(problems.end(), document.problems().begin(), document.problems().end());
  const auto errors =
      std::ranges::count(problems, Severity::Error, [](const Problem& problem) { return problem.diagnostic.severity; });
  const auto warnings = std::ssize(problems) - errors;
  QStringList parts;
  if (errors > 0) parts.append(errors == 1 ? tr("1 error") : tr("%1 errors").arg(errors));
  if (warnings > 0) parts.append(warnings == 1 ? tr("1 warning") : tr("%1 warnings").arg(warnings));
  QString text = parts.isEmpty() ? tr("No problems") : parts.join(", ");
  if (document.isBroken() && document.compiled()) text += tr(": the preview shows the last good version");
  problemCount_->setText(text);
  problemCount_->setIcon(errors > 0     ? theme::icon("error", theme::kError)
                         : warnings > 0 ? theme::icon("warning", theme::kWarning)
                                        : theme::icon("check", theme::kGood));
}

void MainWindow::commitTyping() {
  const QList<TextField*> fields = findChildren<TextField*>();
  // Every field is asked, since none has the focus while a menu is open or files are being dragged in.
  for (const QPointer<TextField>& typed : QList<QPointer<TextField>>(fields.begin(), fields.end())) {
    if (typed && typed->isEnabled()) typed->commit();
  }
  QWidget* field = QApplication::focusWidget();
  if (field && field->testAttribute(Qt::WA_InputMethodEnabled)) field->clearFocus();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  commitTyping();
  event->setAccepted(files_.confirmQuit());
  QSettings settings;
  settings.setValue("window/geometry", saveGeometry());
  settings.setValue("window/docks", hiddenLayout_.isEmpty() ? saveState() : hiddenLayout_);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (droppedFiles(*event->mimeData()).isEmpty()) return;
  // Never a move, after which a file manager would delete its file.
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  // Later, since a dialog now would hold up the program that the files came from.
  const auto drop = [this, paths = droppedFiles(*event->mimeData())] {
    commitTyping();
    files_.drop(paths);
  };
  QMetaObject::invokeMethod(this, drop, Qt::QueuedConnection);
}

}  // namespace motes::editor
