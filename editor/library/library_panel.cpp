#include "library/library_panel.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QTabBar>
#include <algorithm>

#include "document/document.h"
#include "library/card_list.h"
#include "library/project_panel.h"
#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {
namespace {

constexpr int kDiskQuietMs = 300;
constexpr int kTemplatesTab = 1, kProjectTab = 2;

}  // namespace

LibraryPanel::LibraryPanel(const Catalog& catalog)
    : catalog_(catalog),
      tabs_(new QTabBar),
      search_(makeSearchField("librarySearch")),
      list_(new CardList),
      hint_(makeHint({})),
      project_(new ProjectPanel(catalog)) {
  tabs_->setObjectName("libraryTabs");
  tabs_->addTab(tr("Effects"));
  tabs_->addTab(tr("Templates"));
  tabs_->addTab(tr("Project"));
  tabs_->setFocusPolicy(Qt::NoFocus);
  list_->setObjectName("libraryList");
  hint_->setAlignment(Qt::AlignCenter);

  QVBoxLayout* layout = makeColumn(this, theme::kGap, {theme::kGap, 0, theme::kGap, theme::kGap});
  for (QWidget* widget : std::initializer_list<QWidget*>{tabs_, search_, list_, hint_, project_})
    layout->addWidget(widget);
  project_->hide();
  connect(project_, &ProjectPanel::openRequested, this, &LibraryPanel::openRequested);
  connect(project_, &ProjectPanel::linkRequested, this, &LibraryPanel::linkRequested);
  connect(project_, &ProjectPanel::assetRequested, this, &LibraryPanel::assetRequested);

  connect(tabs_, &QTabBar::currentChanged, this, &LibraryPanel::refresh);
  refresher_.setSingleShot(true);
  refresher_.setInterval(kDiskQuietMs);
  connect(&refresher_, &QTimer::timeout, this, &LibraryPanel::refresh);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &refresher_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, &refresher_, qOverload<>(&QTimer::start));
  connect(search_, &QLineEdit::textChanged, this, &LibraryPanel::filter);
  connect(list_, &QWidget::customContextMenuRequested, this, &LibraryPanel::showMenu);
  connect(list_, &QListWidget::activated, this, [this](const QModelIndex& index) {
    const LibraryEntry entry = entries_.at(index.row());
    if (isShowingTemplates()) {
      emit addRequested(entry);
    } else {
      emit openRequested(entry.path);
    }
  });
}

bool LibraryPanel::isShowingTemplates() const { return tabs_->currentIndex() == kTemplatesTab; }

void LibraryPanel::setDocument(Document* document) {
  disconnect(pathConnection_);
  if (!document) return;
  const auto follow = [this, document] { project_->setEffectPath(document->path()); };
  pathConnection_ = connect(document, &Document::pathChanged, this, follow);
  follow();
}

void LibraryPanel::showTemplates() {
  if (isShowingTemplates()) refresh();
  tabs_->setCurrentIndex(kTemplatesTab);
}

void LibraryPanel::paintEvent(QPaintEvent*) {
  // Filled at the first paint, since a dock behind another's tab gets a show event too.
  if (!std::exchange(isFilled_, true)) QMetaObject::invokeMethod(this, &LibraryPanel::refresh, Qt::QueuedConnection);
}

void LibraryPanel::refresh() {
  isFilled_ = true;
  const bool isProject = tabs_->currentIndex() == kProjectTab;
  for (QWidget* widget : std::initializer_list<QWidget*>{search_, list_, hint_}) widget->setVisible(!isProject);
  project_->setVisible(isProject);
  if (isProject) return thumbnails_.request({}, {});
  const QList<LibraryEntry> old =
      std::exchange(entries_, isShowingTemplates() ? emitterTemplates(catalog_) : libraryEffects(catalog_));
  // The same files keep their cards, so that a save doesn't scroll the list away.
  if (!std::ranges::equal(old, entries_, {}, &LibraryEntry::path, &LibraryEntry::path)) list_->clear();
  for (int row = 0; row < entries_.size(); ++row) {
    QListWidgetItem* card = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
    card->setText(entries_.at(row).title);
    card->setToolTip(card->text());
    card->setData(CardList::kPathRole, entries_.at(row).path);
  }
  list_->setDragEnabled(!isShowingTemplates());
  watch();
  filter();
  thumbnails_.request(entries_, [this](const QString& path, const QImage& picture) {
    for (int row = 0; row < entries_.size(); ++row) {
      if (entries_.at(row).path == path) list_->item(row)->setData(CardList::kPictureRole, picture);
    }
  });
}

void LibraryPanel::watch() {
  QStringList wanted{isShowingTemplates() ? userTemplateFolder() : libraryFolder()};
  for (const LibraryEntry& entry : entries_) wanted << entry.path << QFileInfo(entry.path).path();
  wanted.removeDuplicates();
  wanted.removeIf([](const QString& path) { return path.startsWith(':') || !QFileInfo::exists(path); });
  if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty()) watcher_.removePaths(old);
  if (!wanted.isEmpty()) watcher_.addPaths(wanted);
}

void LibraryPanel::filter() {
  bool isAnyShown = false;
  for (int row = 0; row < list_->count(); ++row) {
    const bool matches = list_->item(row)->text().contains(search_->text().trimmed(), Qt::CaseInsensitive);
    list_->item(row)->setHidden(!matches);
    isAnyShown = isAnyShown || matches;
  }
  const QString help =
      isShowingTemplates() ? tr("Double-click to add to the effect") : tr("Double-click to open, or drag to the graph");
  hint_->setText(isAnyShown ? help : tr("Nothing found"));
}

void LibraryPanel::showMenu(QPoint point) {
  const QModelIndex index = list_->indexAt(point);
  if (!index.isValid()) return;
  const LibraryEntry entry = entries_.at(index.row());
  QMenu menu(this);
  if (!isShowingTemplates()) {
    menu.addAction(tr("Open"), [&] { emit openRequested(entry.path); });
    menu.addAction(tr("Open a Copy"), [&] { emit copyRequested(entry.path); });
    menu.addAction(tr("Link into This Effect"), [&] { emit linkRequested(entry.path); });
  }
  menu.addAction(tr("Add to This Effect"), [&] { emit addRequested(entry); });
  if (entry.path.startsWith(userTemplateFolder())) {
    menu.addAction(tr("Delete Template…"), [&] {
      const QString question = tr("Delete the template “%1”?").arg(entry.title);
      if (QMessageBox::question(this, tr("Delete Template"), question) != QMessageBox::Yes) return;
      // Its assets stay, since the effects that it was added to may use them.
      QFile::remove(entry.path);
      refresh();
    });
  }
  menu.exec(list_->viewport()->mapToGlobal(point));
}

}  // namespace motes::editor
