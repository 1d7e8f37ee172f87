#include "widgets/detail_delegate.h"

#include <QPainter>

#include "theme/theme.h"

namespace motes::editor {

void DetailDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
  painter->save();
  painter->setRenderHint(QPainter::Antialiasing);
  if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) {
    painter->setPen(Qt::NoPen);
    painter->setBrush(option.state & QStyle::State_Selected ? theme::faded(theme::kAccent, 0.25)
                                                            : theme::faded(theme::kText, 0.06));
    painter->drawRoundedRect(option.rect.adjusted(2, 1, -2, -1), theme::kRadius, theme::kRadius);
  }
  QRect upper = option.rect.adjusted(10, 3, -10, 0);
  upper.setHeight(18);
  if (const auto icon = index.data(Qt::DecorationRole).value<QIcon>(); !icon.isNull()) {
    icon.paint(painter, QRect(upper.left(), option.rect.center().y() - 7, 16, 16));
    upper.setLeft(upper.left() + 25);
  }
  const auto write = [&](const QRect& box, int role, Qt::Alignment alignment) {
    const QString text = painter->fontMetrics().elidedText(index.data(role).toString(), Qt::ElideRight, box.width());
    painter->drawText(box, static_cast<int>(alignment | Qt::AlignVCenter), text);
    return painter->fontMetrics().horizontalAdvance(text);
  };
  painter->setFont(option.font);
  painter->setPen(option.state & QStyle::State_Enabled ? theme::kText : theme::kDimText);
  const int used = write(upper, Qt::DisplayRole, Qt::AlignLeft);
  painter->setFont(theme::smallFont());
  painter->setPen(theme::kDimText);
  write(upper.adjusted(used + 12, 0, 0, 0), kAsideRole, Qt::AlignRight);
  write(upper.translated(0, 16), kDetailRole, Qt::AlignLeft);
  painter->restore();
}

QSize DetailDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
  return {100, kRowHeight};
}

}  // namespace motes::editor
