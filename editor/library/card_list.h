// A grid of files' pictures with their titles.
#pragma once

#include <QListWidget>

namespace motes::editor {

/// A card is dragged as its file.
class CardList : public QListWidget {
 public:
  static constexpr int kPictureRole = Qt::UserRole;
  static constexpr int kPathRole = Qt::UserRole + 1;

  CardList();

 protected:
  [[nodiscard]] QMimeData* mimeData(const QList<QListWidgetItem*>& cards) const override;
  void startDrag(Qt::DropActions actions) override;
};

/// A field for narrowing such a list.
QLineEdit* makeSearchField(const char* name);

}  // namespace motes::editor
