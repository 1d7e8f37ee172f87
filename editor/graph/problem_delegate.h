// A row of the problems list, as tall as its whole message needs.
#pragma once

#include "widgets/detail_delegate.h"

class QListView;

namespace motes::editor {

class ProblemDelegate : public DetailDelegate {
 public:
  explicit ProblemDelegate(QListView* list);

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

 private:
  QListView* list_;
};

}  // namespace motes::editor
