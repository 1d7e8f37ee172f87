#include "library/card_list.h"

#include <QLineEdit>
#include <QMimeData>
#include <QPainter>
#include <QPainterPath>
#include <QStyledItemDelegate>
#include <QUrl>
#include <algorithm>

#include "theme/theme.h"

namespace motes::editor {
namespace {

constexpr int kLeastCardWidth = 104;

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
    if (const auto image = index.data(CardList::kPictureRole).value<QImage>(); !image.isNull()) {
      QRectF fitted(QPointF(), QSizeF(image.size()).scaled(picture.size(), Qt::KeepAspectRatio));
      fitted.moveCenter(picture.center());
      painter->drawImage(fitted, image);
    }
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

CardList::CardList() {
  setItemDelegate(new CardDelegate(this));
  setViewMode(QListView::IconMode);
  setMovement(QListView::Static);
  setResizeMode(QListView::Adjust);
  setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFrameShape(QFrame::NoFrame);
  viewport()->setBackgroundRole(QPalette::Window);
  viewport()->setAttribute(Qt::WA_Hover);
  setContextMenuPolicy(Qt::CustomContextMenu);
}

QMimeData* CardList::mimeData(const QList<QListWidgetItem*>& cards) const {
  auto* dragged = new QMimeData;
  dragged->setUrls({QUrl::fromLocalFile(cards.front()->data(kPathRole).toString())});
  return dragged;
}

/// Never a move, after which a file manager would take the file out of its folder.
// NOLINTNEXTLINE(bugprone-parent-virtual-call): QListView's own is for moving icons about within the list.
void CardList::startDrag(Qt::DropActions /*actions*/) { QAbstractItemView::startDrag(Qt::CopyAction); }

QLineEdit* makeSearchField(const char* name) {
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setPlaceholderText(QObject::tr("Search"));
  field->setClearButtonEnabled(true);
  field->addAction(theme::icon("search", theme::kDimText), QLineEdit::LeadingPosition);
  return field;
}

}  // namespace motes::editor
