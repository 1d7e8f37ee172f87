// A list of positions.
#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "authoring/model.h"

class QLabel;
class QScrollBar;
class QToolButton;

namespace motes::editor {

class VectorField;

/// A few rows of fields that scroll over the list, so that a million points cost no more than ten.
class PointsList : public QWidget {
  Q_OBJECT

 public:
  /// A change that suits any list, so that it can be made to those of other selected things too.
  using Edit = std::function<void(std::vector<Coordinates>&)>;

  PointsList(std::size_t least, std::size_t most, const QString& unit);

  void setPoints(const std::vector<Coordinates>& points);

 signals:
  void edited(const motes::editor::PointsList::Edit& edit);
  void finished();

 private:
  static constexpr int kRows = 8;

  struct Row {
    QWidget* widget;
    QLabel* number;
    VectorField* field;
  };

  [[nodiscard]] std::size_t pointOf(int row) const;
  void showRows();
  void showMenu(int row, QWidget* button);
  void apply(const Edit& edit);
  /// As an undo step of its own.
  void applyAndFinish(const Edit& edit);

  std::size_t least_, most_;
  std::vector<Coordinates> points_;
  std::vector<Row> rows_;
  QScrollBar* scroll_;
  QToolButton* add_;
};

}  // namespace motes::editor
