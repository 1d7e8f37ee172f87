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
namespace {

using Points = std::vector<Coordinates>;

/// Halfway to the next point or, at the end, one more stride in the same direction.
void insertAfter(Points& points, std::size_t index) {
  if (points.empty()) return points.push_back({});
  index = std::min(index, points.size() - 1);
  Coordinates point{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double here = points[index][axis];
    double stride = axis == 0 ? 1 : 0;
    if (index > 0) stride = here - points[index - 1][axis];
    if (index + 1 < points.size()) stride = (points[index + 1][axis] - here) / 2;
    point[axis] = roundToStep(here + stride, 1e-6);
  }
  points.insert(points.begin() + static_cast<std::ptrdiff_t>(index + 1), point);
}

}  // namespace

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
      apply([at = pointOf(index), before = points_[pointOf(index)], parts](Points& points) {
        for (std::size_t axis = 0; axis < 3 && at < points.size(); ++axis) {
          if (parts[axis] != before[axis]) points[at][axis] = parts[axis];
        }
      });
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
    applyAndFinish([](Points& points) { insertAfter(points, points.size()); });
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
    applyAndFinish([=](Points& points) {
      if (std::max(index, other) < points.size()) std::swap(points[index], points[other]);
    });
  };
  const auto insert = [this, index] { applyAndFinish([=](Points& points) { insertAfter(points, index); }); };
  menu->addAction(tr("Insert after"), this, insert)->setEnabled(points_.size() < most_);
  menu->addAction(tr("Move up"), this, [=] { swapWith(index - 1); })->setEnabled(index > 0);
  menu->addAction(tr("Move down"), this, [=] { swapWith(index + 1); })->setEnabled(index + 1 < points_.size());
  QAction* remove = menu->addAction(tr("Remove"), this, [this, index] {
    applyAndFinish([=](Points& points) {
      if (index < points.size()) points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
    });
  });
  remove->setEnabled(points_.size() > least_);
  popUpBelow(menu, button);
}

void PointsList::apply(const Edit& edit) {
  std::vector<Coordinates> points = points_;
  edit(points);
  setPoints(points);
  emit edited(edit);
}

void PointsList::applyAndFinish(const Edit& edit) {
  apply(edit);
  emit finished();
}

}  // namespace motes::editor
