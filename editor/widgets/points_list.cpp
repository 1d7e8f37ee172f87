#include "widgets/points_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QScrollBar>
#include <QToolButton>
#include <algorithm>

#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/number_text.h"
#include "widgets/vector_field.h"

namespace motes::editor {

PointsList::PointsList(std::size_t least, std::size_t most, const QString& unit)
    : least_(least), most_(most), scroll_(new QScrollBar(Qt::Vertical)), add_(makeTextButton("add", tr("Add point"))) {
  QVBoxLayout* list = makeColumn(nullptr, theme::kGap);
  rows_.reserve(kRows);
  for (int index = 0; index < kRows; ++index) {
    const Row row{new QWidget, makeHint({}), new VectorField(3, {.sliderMin = -5, .sliderMax = 5, .unit = unit})};
    row.number->setMinimumWidth(22);
    row.number->setWordWrap(false);
    QToolButton* more = makeIconButton("more", tr("Insert, move or remove this point"));
    QHBoxLayout* line = makeRow(row.widget, theme::kGap);
    line->addWidget(row.number);
    line->addWidget(row.field, 1);
    line->addWidget(more);
    list->addWidget(row.widget);
    connect(row.field, &VectorField::edited, this, [this, index](const Parts& parts) {
      if (pointOf(index) >= points_.size()) return;
      points_[pointOf(index)] = {parts[0], parts[1], parts[2]};
      emit edited(std::vector(points_));
    });
    connect(row.field, &VectorField::finished, this, &PointsList::finished);
    connect(more, &QToolButton::clicked, this, [this, index, more] { showMenu(index, more); });
    rows_.push_back(row);
  }
  QHBoxLayout* scrolled = makeRow(nullptr, 2);
  scrolled->addLayout(list, 1);
  scrolled->addWidget(scroll_);
  QVBoxLayout* column = makeColumn(this, theme::kGap);
  column->addLayout(scrolled);
  column->addWidget(add_, 0, Qt::AlignLeft);

  scroll_->setPageStep(kRows);
  connect(scroll_, &QScrollBar::valueChanged, this, &PointsList::showRows);
  connect(add_, &QToolButton::clicked, this, [this] {
    insertAfter(points_.empty() ? 0 : points_.size() - 1);
    scroll_->setValue(scroll_->maximum());
  });
}

void PointsList::setPoints(const std::vector<Coordinates>& points) {
  points_ = points;
  scroll_->setRange(0, std::max(static_cast<int>(points_.size()) - kRows, 0));
  scroll_->setVisible(points_.size() > kRows);
  add_->setEnabled(points_.size() < most_);
  showRows();
}

std::size_t PointsList::pointOf(int row) const { return scroll_->value() + row; }

void PointsList::showRows() {
  for (int row = 0; row < kRows; ++row) {
    const std::size_t index = pointOf(row);
    rows_[row].widget->setVisible(index < points_.size());
    if (index >= points_.size()) continue;
    rows_[row].number->setText(QString::number(index + 1));
    rows_[row].field->setParts({points_[index][0], points_[index][1], points_[index][2]});
  }
}

void PointsList::showMenu(int row, QWidget* button) {
  const std::size_t index = pointOf(row);
  QMenu* menu = makeMenu(this);
  const auto swapWith = [this, index](std::size_t other) {
    std::swap(points_[index], points_[other]);
    publish();
  };
  menu->addAction(tr("Insert after"), this, [this, index] { insertAfter(index); })->setEnabled(points_.size() < most_);
  menu->addAction(tr("Move up"), this, [=] { swapWith(index - 1); })->setEnabled(index > 0);
  menu->addAction(tr("Move down"), this, [=] { swapWith(index + 1); })->setEnabled(index + 1 < points_.size());
  QAction* remove = menu->addAction(tr("Remove"), this, [this, index] {
    points_.erase(points_.begin() + static_cast<std::ptrdiff_t>(index));
    publish();
  });
  remove->setEnabled(points_.size() > least_);
  popUpBelow(menu, button);
}

void PointsList::insertAfter(std::size_t index) {
  // Halfway to the next point or, at the end, one more stride in the same direction.
  Coordinates point{};
  for (std::size_t axis = 0; axis < 3 && !points_.empty(); ++axis) {
    const double here = points_[index][axis];
    double stride = axis == 0 ? 1 : 0;
    if (index > 0) stride = here - points_[index - 1][axis];
    if (index + 1 < points_.size()) stride = (points_[index + 1][axis] - here) / 2;
    point[axis] = roundToStep(here + stride, 1e-6);
  }
  points_.insert(points_.begin() + static_cast<std::ptrdiff_t>(std::min(index + 1, points_.size())), point);
  publish();
}

void PointsList::publish() {
  const std::vector<Coordinates> points = points_;
  setPoints(points);
  emit edited(points);
  emit finished();
}

}  // namespace motes::editor
