#include "widgets/asset_picker.h"

#include <QBoxLayout>
#include <QDirIterator>
#include <QDropEvent>
#include <QFileDialog>
#include <QListWidget>
#include <QMimeData>
#include <QPainter>
#include <QToolButton>

#include "authoring/assets.h"
#include "motes/assets.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr int kTile = 60;
/// An effect may lie in a huge folder, so the search stops after this many entries.
constexpr int kMostEntries = 2000;
constexpr int kMostFiles = 120;

QString nameOf(const QString& asset) { return asset.section('/', -1).remove("builtin:"); }

void drawTile(QPainter& painter, const QRectF& box, const QImage& picture) {
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(0x08, 0x09, 0x0b));
  painter.drawRoundedRect(box, 3, 3);
  if (picture.isNull()) return;
  QRectF fitted(QPointF(), QSizeF(picture.size()).scaled(box.size() - QSizeF(4, 4), Qt::KeepAspectRatio));
  fitted.moveCenter(box.center());
  painter.drawImage(fitted, picture);
}

QIcon tileIcon(const QImage& picture) {
  QPixmap tile(kTile * 2, kTile * 2);
  tile.fill(Qt::transparent);
  QPainter painter(&tile);
  drawTile(painter, tile.rect(), picture);
  painter.end();
  QIcon icon(tile);
  icon.addPixmap(tile, QIcon::Selected);
  return icon;
}

}  // namespace

AssetPicker::AssetPicker(AssetKind kind, bool isOptional) : kind_(kind), isOptional_(isOptional) {
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFixedHeight(theme::kRowHeight);
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_Hover);
  setAcceptDrops(true);
  connect(this, &QAbstractButton::clicked, this, &AssetPicker::openGrid);
}

void AssetPicker::setAsset(const QString& asset) {
  if (asset == asset_) return;
  asset_ = asset;
  thumbnail_ = {};
  isUnreadable_ = false;
  setFixedHeight(asset.isEmpty() ? theme::kRowHeight : 44);
  setToolTip(asset);
  reload();
}

void AssetPicker::setMixed(bool isMixed) {
  isMixed_ = isMixed;
  update();
}

void AssetPicker::reload() {
  update();
  if (asset_.isEmpty()) return;
  requestThumbnail(kind_, asset_, this, [this, asset = asset_](const QImage& picture) {
    if (asset != asset_) return;
    thumbnail_ = picture;
    isUnreadable_ = picture.isNull();
    update();
  });
}

void AssetPicker::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  theme::drawField(painter, rect(), underMouse());
  QRect area = rect().adjusted(8, 0, -20, 0);
  if (!asset_.isEmpty() && !isMixed_) {
    const QRect tile(3, 3, height() - 6, height() - 6);
    drawTile(painter, tile, thumbnail_);
    if (isUnreadable_) theme::icon("warning", theme::kWarning).paint(&painter, tile.adjusted(10, 10, -10, -10));
    area.setLeft(tile.right() + 9);
  }
  painter.setPen(isMixed_ ? theme::kDimText : (asset_.isEmpty() ? theme::kDisabledText : theme::kText));
  const QString name = isMixed_ ? mixedText() : (asset_.isEmpty() ? tr("None") : nameOf(asset_));
  painter.drawText(area, Qt::AlignVCenter, fontMetrics().elidedText(name, Qt::ElideMiddle, area.width()));
  theme::icon("chevron-down", theme::kDimText).paint(&painter, QRect(width() - 18, 0, 12, height()));
  if (hasFocus()) theme::drawOutline(painter, rect(), theme::kAccent);
}

QStringList AssetPicker::nearbyFiles() const {
  QStringList files;
  QStringList folders;
  if (!folder_.isEmpty()) folders << folder_;
  int seen = 0;
  for (int next = 0; next < folders.size(); ++next) {
    QDirIterator entries(folders[next], filePatterns(kind_), QDir::Files | QDir::AllDirs | QDir::NoDotAndDotDot);
    while (entries.hasNext() && ++seen < kMostEntries && files.size() < kMostFiles) {
      const QFileInfo entry = entries.nextFileInfo();
      if (!entry.isDir() || !entry.isSymLink()) (entry.isDir() ? folders : files) << entry.filePath();
    }
  }
  files.sort(Qt::CaseInsensitive);
  if (!asset_.isEmpty() && !asset_.startsWith("builtin:") && !files.contains(asset_)) files.prepend(asset_);
  return files;
}

void AssetPicker::openGrid() {
  auto* content = new QWidget;
  auto* grid = new QListWidget;
  grid->setViewMode(QListView::IconMode);
  grid->setMovement(QListView::Static);
  grid->setFrameShape(QFrame::NoFrame);
  grid->setIconSize({kTile, kTile});
  grid->setTextElideMode(Qt::ElideMiddle);
  grid->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  grid->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  grid->setFont(theme::smallFont());
  grid->viewport()->setAutoFillBackground(false);
  const QSize cell(kTile + 16, kTile + 26);
  grid->setGridSize(cell);
  const auto add = [&](const QString& asset, const QString& help) {
    auto* item = new QListWidgetItem(tileIcon({}), asset.isEmpty() ? tr("None") : nameOf(asset), grid);
    item->setData(Qt::UserRole, asset);
    item->setToolTip(help);
    item->setSizeHint(cell - QSize(4, 4));
    if (asset == asset_) grid->setCurrentItem(item);
    if (asset.isEmpty()) return;
    requestThumbnail(kind_, asset, grid, [item](const QImage& picture) { item->setIcon(tileIcon(picture)); });
  };
  if (isOptional_) add({}, {});
  const auto builtins = kind_ == AssetKind::Texture ? builtinImages
                        : kind_ == AssetKind::Mesh  ? builtinMeshes
                                                    : builtinVectorFields;
  for (const BuiltinAsset& builtin : builtins()) {
    add(toQt(builtin.path), helpText(toQt(builtin.help)));
  }
  for (const QString& file : nearbyFiles()) add(file, file);
  grid->setFixedSize(cell.width() * 5 + 14, std::min((grid->count() + 4) / 5, 4) * cell.height() + 4);

  QToolButton* other = makeTextButton("open", tr("Choose a file…"));
  QVBoxLayout* column = makeColumn(content, theme::kGap);
  column->addWidget(grid);
  column->addWidget(other, 0, Qt::AlignLeft);
  content->setFocusProxy(grid);
  const auto pick = [this, content](const QListWidgetItem* item) {
    if (!content->isVisible()) return;  // A click may activate too.
    content->window()->close();
    emit picked(item->data(Qt::UserRole).toString());
  };
  connect(grid, &QListWidget::itemClicked, this, pick);
  connect(grid, &QListWidget::itemActivated, this, pick);
  connect(other, &QToolButton::clicked, this, [this, content] {
    content->window()->close();
    browse();
  });
  showPopup(content, this);
}

void AssetPicker::browse() {
  const auto [title, filter] = kind_ == AssetKind::Texture ? std::pair(tr("Choose a texture"), tr("Images (%1)"))
                               : kind_ == AssetKind::Mesh
                                   ? std::pair(tr("Choose a mesh"), tr("Meshes (%1)"))
                                   : std::pair(tr("Choose a vector field"), tr("Vector fields (%1)"));
  auto* dialog = new QFileDialog(this, title, folder_, filter.arg(filePatterns(kind_).join(' ')));
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QFileDialog::fileSelected, this, &AssetPicker::picked);
  dialog->open();
}

QString AssetPicker::droppedFile(const QDropEvent& event) const {
  const QList<QUrl> urls = event.mimeData()->urls();
  const bool isAsset = urls.size() == 1 && QDir::match(filePatterns(kind_), urls.front().fileName());
  return isAsset ? urls.front().toLocalFile() : QString();
}

void AssetPicker::dragEnterEvent(QDragEnterEvent* event) { event->setAccepted(!droppedFile(*event).isEmpty()); }

void AssetPicker::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  emit picked(droppedFile(*event));
}

}  // namespace motes::editor
