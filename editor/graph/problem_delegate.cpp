#include "graph/problem_delegate.h"

#include <QListView>
#include <QPainter>

#include "theme/theme.h"

namespace motes::editor {
namespace {

constexpr QMargins kRoundText(35, 4, 10, 20);
constexpr int kWraps = Qt::TextWordWrap;

}  // namespace

ProblemDelegate::ProblemDelegate(QListView* list) : DetailDelegate(list), list_(list) {
  list->setResizeMode(QListView::Adjust);
  list->setWordWrap(true);
  list->setVerticalScrollMode(QListView::ScrollPerPixel);
}

void ProblemDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
  // With no index, only the plate of a row that is selected or under the mouse.
  DetailDelegate::paint(painter, option, {});
  painter->save();
  const QRect text = option.rect - kRoundText;
  index.data(Qt::DecorationRole).value<QIcon>().paint(painter, option.rect.left() + 10, text.top() + 1, 16, 16);
  painter->setFont(option.font);
  painter->setPen(theme::kText);
  painter->drawText(text, kWraps, index.data().toString());
  painter->setFont(theme::smallFont());
  painter->setPen(theme::kDimText);
  painter->drawText(
      QRect(text.left(), text.bottom() + 1, text.width(), 16), Qt::AlignVCenter,
      painter->fontMetrics().elidedText(index.data(kDetailRole).toString(), Qt::ElideRight, text.width()));
  painter->restore();
}

QSize ProblemDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  const QRect room = QRect(0, 0, list_->viewport()->width(), QWIDGETSIZE_MAX) - kRoundText;
  return {100, (option.fontMetrics.boundingRect(room, kWraps, index.data().toString()) + kRoundText).height()};
}

}  // namespace motes::editor
