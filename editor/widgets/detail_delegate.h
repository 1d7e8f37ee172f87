// A list row with a line of explanation.
#pragma once

#include <QStyledItemDelegate>

namespace motes::editor {

/// The item's text, a dim aside on the right, and a dim line below.
class DetailDelegate : public QStyledItemDelegate {
 public:
  static constexpr int kRowHeight = 40;
  static constexpr int kAsideRole = Qt::UserRole + 1;
  static constexpr int kDetailRole = Qt::UserRole + 2;
  static constexpr int kFirstFreeRole = Qt::UserRole + 3;

  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

}  // namespace motes::editor
