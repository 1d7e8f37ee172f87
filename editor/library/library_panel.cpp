#include "library/library_panel.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPainter>
#include <QPainterPath>
#include <QStyledItemDelegate>
#include <QTabBar>
#include <QUrl>
#include <algorithm>

#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {
namespace {

constexpr int kLeastCardWidth = 104;
constexpr int kDiskQuietMs = 300;
constexpr int kPictureRole = Qt::UserRole;
constexpr int kPathRole = Qt::UserRole + 1;

/// A card is dragged as its file.
class CardList : public QListWidget {
 protected:
  [[nodiscard]] QMimeData* mimeData(const QList<QListWidgetItem*>& cards) const override {
    auto* dragged = new QMimeData;
    dragged->setUrls({QUrl::fromLocalFile(cards.front()->data(kPathRole).toString())});
    return dragged;
  }

  /// Never a move, after which a file manager would take the file out of the library.
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): QListView's own is for moving icons about within the list.
  void startDrag(Qt::DropActions /*actions*/) override { QAbstractItemView::startDrag(Qt::CopyAction); }
};

class CardDelegate : public QStyledItemDelegate {
 public:
  explicit CardDelegate(QListWidget* list) : QStyledItemDelegate(list), list_(list) {}

  /// The cards share the width between them. Room is left for a scroll bar, so that its coming changes nothing.
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
    const int room = list_->width() - 12;
    const int width = room / std::max(room / kLeastCardWidth, 1);
    return {width, (width - 8) * 3 / 4 + 30};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const QRectF picture = QRectF(option.rect).adjusted(4, 4, -4, -26);
    QPainterPath rounded;
    rounded.addRoundedRect(picture, theme::kRadius, theme::kRadius);
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter->fillPath(rounded, theme::kWindow);
    painter->setClipPath(rounded);
    painter->drawImage(picture, index.data(kPictureRole).value<QImage>());
    painter->setClipping(false);
    const bool isSelected = option.state & QStyle::State_Selected;
    const bool isHovered = option.state & QStyle::State_MouseOver;
    painter->strokePath(rounded, QPen(isSelected ? theme::kAccent : (isHovered ? theme::kDimText : theme::kBorder), 1));
    painter->setPen(isSelected || isHovered ? theme::kText : theme::kDimText);
    const QRectF label(picture.bottomLeft(), QSizeF(picture.width(), 22));
    painter->drawText(label, Qt::AlignCenter,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, qRound(label.width())));
    painter->restore();
  }

 private:
  QListWidget* list_;
};

}  // namespace

LibraryPanel::LibraryPanel(const Catalog& catalog)
    : catalog_(catalog), tabs_(new QTabBar), search_(new QLineEdit), list_(new CardList), hint_(makeHint({})) {
  tabs_->setObjectName("libraryTabs");
  tabs_->addTab(tr("Effects"));
  tabs_->addTab(tr("Templates"));
  tabs_->setFocusPolicy(Qt::NoFocus);
  search_->setObjectName("librarySearch");
  search_->setPlaceholderText(tr("Search"));
  search_->setClearButtonEnabled(true);
  search_->addAction(theme::icon("search", theme::kDimText), QLineEdit::LeadingPosition);
  list_->setObjectName("libraryList");
  list_->setItemDelegate(new CardDelegate(list_));
  list_->setViewMode(QListView::IconMode);
  list_->setMovement(QListView::Static);
  list_->setResizeMode(QListView::Adjust);
  list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setFrameShape(QFrame::NoFrame);
  list_->viewport()->setBackgroundRole(QPalette::Window);
  list_->viewport()->setAttribute(Qt::WA_Hover);
  list_->setContextMenuPolicy(Qt::CustomContextMenu);
  hint_->setAlignment(Qt::AlignCenter);

  QVBoxLayout* layout = makeColumn(this, theme::kGap, {theme::kGap, 0, theme::kGap, theme::kGap});
  for (QWidget* widget : std::initializer_list<QWidget*>{tabs_, search_, list_, hint_}) layout->addWidget(widget);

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

bool LibraryPanel::isShowingTemplates() const { return tabs_->currentIndex() == 1; }

void LibraryPanel::showTemplates() {
  if (isShowingTemplates()) refresh();
  tabs_->setCurrentIndex(1);
}

void LibraryPanel::paintEvent(QPaintEvent*) {
  // Filled at the first paint, since a dock behind another's tab gets a show event too.
  if (!std::exchange(isFilled_, true)) QMetaObject::invokeMethod(this, &LibraryPanel::refresh, Qt::QueuedConnection);
}

void LibraryPanel::refresh() {
  isFilled_ = true;
  const QList<LibraryEntry> old =
      std::exchange(entries_, isShowingTemplates() ? emitterTemplates(catalog_) : libraryEffects(catalog_));
  // The same files keep their cards, so that a save doesn't scroll the list away.
  if (!std::ranges::equal(old, entries_, {}, &LibraryEntry::path, &LibraryEntry::path)) list_->clear();
  for (int row = 0; row < entries_.size(); ++row) {
    QListWidgetItem* card = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
    card->setText(entries_.at(row).title);
    card->setToolTip(card->text());
    card->setData(kPathRole, entries_.at(row).path);
  }
  list_->setDragEnabled(!isShowingTemplates());
  watch();
  filter();
  thumbnails_.request(entries_, [this](const QString& path, const QImage& picture) {
    for (int row = 0; row < entries_.size(); ++row) {
      if (entries_.at(row).path == path) list_->item(row)->setData(kPictureRole, picture);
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
