#include "library/project_panel.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QToolButton>
#include <algorithm>

#include "library/card_list.h"
#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {
namespace {

constexpr int kDiskQuietMs = 300, kScrollQuietMs = 60;
/// The system allows only so many watches.
constexpr int kMostWatched = 500;
constexpr int kMostUsersShown = 6;

}  // namespace

ProjectPanel::ProjectPanel(const Catalog& catalog)
    : catalog_(catalog),
      choose_(makeIconButton("open", {}, "projectFolder")),
      search_(makeSearchField("projectSearch")),
      list_(new CardList),
      users_(makeHint({})) {
  list_->setObjectName("projectList");
  list_->setDragEnabled(true);
  users_->setObjectName("projectUsers");
  users_->setTextFormat(Qt::RichText);
  users_->setAlignment(Qt::AlignCenter);
  users_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  // Room for its usual text, so that the cards don't move under a double-click.
  users_->setMinimumHeight(2 * fontMetrics().lineSpacing());
  QHBoxLayout* top = makeRow(nullptr, theme::kGap);
  top->addWidget(search_, 1);
  top->addWidget(choose_);
  QVBoxLayout* column = makeColumn(this, theme::kGap);
  column->addLayout(top);
  column->addWidget(list_, 1);
  column->addWidget(users_);

  for (QTimer* timer : {&diskTimer_, &pictureTimer_}) timer->setSingleShot(true);
  diskTimer_.setInterval(kDiskQuietMs);
  pictureTimer_.setInterval(kScrollQuietMs);
  connect(&diskTimer_, &QTimer::timeout, this, &ProjectPanel::read);
  connect(&pictureTimer_, &QTimer::timeout, this, &ProjectPanel::requestPictures);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &diskTimer_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, &diskTimer_, qOverload<>(&QTimer::start));
  connect(list_->verticalScrollBar(), &QScrollBar::valueChanged, this, [this] { pictureTimer_.start(); });
  connect(choose_, &QToolButton::clicked, this, &ProjectPanel::chooseFolder);
  connect(search_, &QLineEdit::textChanged, this, &ProjectPanel::filter);
  connect(list_, &QListWidget::itemSelectionChanged, this, &ProjectPanel::showUsers);
  connect(list_, &QWidget::customContextMenuRequested, this, &ProjectPanel::showMenu);
  connect(users_, &QLabel::linkActivated, this,
          [this](const QString& link) { emit openRequested(QUrl::fromPercentEncoding(link.toLatin1())); });
  connect(list_, &QListWidget::activated, this, [this](const QModelIndex& index) {
    const ProjectFile file = project_.files.at(index.row());
    if (!file.asset) return emit openRequested(file.entry.path);
    if (file.asset != AssetKind::VectorField) emit assetRequested(file.entry.path);
  });
}

void ProjectPanel::setEffectPath(const QString& path) {
  effectPath_ = path;
  // A new, unsaved effect is most likely for the project that was in sight.
  const QString folder = projectFolderOf(path);
  if (folder == folder_ || folder.isEmpty()) return;
  folder_ = folder;
  fill({});
  read();
}

void ProjectPanel::showEvent(QShowEvent* /*event*/) { read(); }

void ProjectPanel::resizeEvent(QResizeEvent* /*event*/) { pictureTimer_.start(); }

void ProjectPanel::chooseFolder() {
  const QString folder = QFileDialog::getExistingDirectory(this, tr("The Project's Folder"), folder_);
  if (folder.isEmpty()) return;
  chooseProjectFolder(folder);
  folder_ = projectFolderOf({});
  read();
}

void ProjectPanel::read() {
  if (!isVisible()) return;
  choose_->setToolTip("<qt>" + tr("Choose the project's folder") + "<br>" +
                      QDir::toNativeSeparators(folder_).toHtmlEscaped());
  reader_.run([this, folder = folder_](const Background::Job& job) {
    job.post(
        [this, project = readProjectFolder(catalog_, folder, [&] { return job.isCancelled(); })] { fill(project); });
  });
}

QString ProjectPanel::shortPath(const QString& path) const { return QDir(folder_).relativeFilePath(path); }

void ProjectPanel::fill(ProjectFolder project) {
  const auto pathOf = [](const ProjectFile& file) { return file.entry.path; };
  // The same files keep their cards, so that a save doesn't scroll the list away.
  if (!std::ranges::equal(project.files, project_.files, {}, pathOf, pathOf)) list_->clear();
  project_ = std::move(project);
  QStringList watched = project_.folders.mid(0, kMostWatched / 2);
  for (int row = 0; row < project_.files.size(); ++row) {
    const LibraryEntry& entry = project_.files.at(row).entry;
    QListWidgetItem* card = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
    card->setText(entry.title);
    card->setToolTip("<qt>" + shortPath(entry.path).toHtmlEscaped());
    card->setData(CardList::kPathRole, entry.path);
    if (watched.size() < kMostWatched) watched << entry.path;
  }
  if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty()) watcher_.removePaths(old);
  if (!watched.isEmpty()) watcher_.addPaths(watched);
  filter();
}

void ProjectPanel::filter() {
  const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
  for (int row = 0; row < list_->count(); ++row) {
    const ProjectFile& file = project_.files.at(row);
    // So that a texture's name finds the effects that use it too.
    QString text = file.entry.path.mid(folder_.size());
    for (const QString& used : file.uses) text += ' ' + used.section('/', -1);
    list_->item(row)->setHidden(
        !std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); }));
  }
  showUsers();
  pictureTimer_.start();
}

void ProjectPanel::requestPictures() {
  QList<LibraryEntry> effects;
  for (int row = 0; row < list_->count(); ++row) {
    if (!list_->visualItemRect(list_->item(row)).intersects(list_->viewport()->rect())) continue;
    const ProjectFile& file = project_.files.at(row);
    if (file.asset) {
      requestThumbnail(*file.asset, file.entry.path, this,
                       [this, path = file.entry.path](const QImage& picture) { showPicture(path, picture); });
    } else {
      effects.append(file.entry);
    }
  }
  thumbnails_.request(effects, [this](const QString& path, const QImage& picture) { showPicture(path, picture); });
}

void ProjectPanel::showPicture(const QString& path, const QImage& picture) {
  for (int row = 0; row < list_->count(); ++row) {
    if (project_.files.at(row).entry.path == path) list_->item(row)->setData(CardList::kPictureRole, picture);
  }
}

void ProjectPanel::showUsers() {
  if (folder_.isEmpty()) return users_->setText(tr("Save the effect, or choose a folder, to see its files here"));
  const QListWidgetItem* card = list_->selectedItems().value(0);
  const QString partial = project_.isPartial ? "<br>" + tr("The folder is too large to read it all") : QString();
  if (!card || card->isHidden()) {
    bool isAnyShown = false;
    for (int row = 0; row < list_->count(); ++row) isAnyShown = isAnyShown || !list_->item(row)->isHidden();
    return users_->setText((isAnyShown ? tr("Click a file to see what uses it") : tr("Nothing found")) + partial);
  }
  const QStringList& users = project_.files.at(list_->row(card)).users;
  QStringList links;
  for (const QString& user : users.mid(0, kMostUsersShown)) {
    links << QString("<a href='%1' style='color:%2; text-decoration:none'>%3</a>")
                 .arg(QUrl::toPercentEncoding(user), theme::kAccent.name(), shortPath(user).toHtmlEscaped());
  }
  if (users.size() > links.size()) links << tr("and %1 more").arg(users.size() - links.size());
  users_->setText((users.isEmpty() ? tr("No effect here names it") : tr("Used by %1").arg(links.join(", "))) + partial);
}

void ProjectPanel::showMenu(QPoint point) {
  const QModelIndex index = list_->indexAt(point);
  if (!index.isValid()) return;
  const ProjectFile& file = project_.files.at(index.row());
  const QString& path = file.entry.path;
  QMenu* menu = makeMenu(this);
  if (!file.asset) {
    menu->addAction(tr("Open"), this, [this, path] { emit openRequested(path); });
    menu->addAction(tr("Link into This Effect"), this, [this, path] { emit linkRequested(path); })
        ->setEnabled(path != effectPath_);
  } else if (file.asset != AssetKind::VectorField) {
    menu->addAction(tr("Give to the Selected Emitters"), this, [this, path] { emit assetRequested(path); });
  }
  QMenu* users = menu->addMenu(tr("Used By"));
  users->setEnabled(!file.users.isEmpty());
  for (const QString& user : file.users)
    users->addAction(shortPath(user).replace("&", "&&"), this, [this, user] { emit openRequested(user); });
  menu->popup(list_->viewport()->mapToGlobal(point));
}

}  // namespace motes::editor
