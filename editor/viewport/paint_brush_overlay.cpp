// What the brush draws over the viewport's picture: the grid's walls, the plane, and what a press would paint.
#include <QPainter>

#include "theme/theme.h"
#include "viewport/gizmo.h"
#include "viewport/paint_brush.h"

namespace motes::editor {

void PaintBrush::paint(QPainter& painter, const Projector& projector) const {
  if (!settings_.isOn) return;
  const GridSpace grid = space();
  painter.setPen(
      QPen(theme::faded(settings_.isLive ? theme::kText : theme::kWarning, settings_.isLive ? 0.3 : 0.8), 1));
  drawPolylines(painter, projector, grid.outlineOf(grid.whole()));
  if (!grid.isFlat()) paintPlane(painter, projector);
  if (!pointer_) return;
  const std::vector<Polyline> lines = cursorLines();
  for (const QPen& pen : {QPen(QColor(0, 0, 0, 120), 3), QPen(Qt::white, 1.2)}) {
    painter.setPen(pen);
    drawPolylines(painter, projector, lines);
  }
  if (grid.isFlat()) return;
  // A plumb line, without which the eye can't tell how far away the brush is.
  const glm::vec3 middle = grid.middleOf({*pointer_, *pointer_}), foot(middle.x, grid.origin.y, middle.z);
  painter.setPen(QPen(theme::faded(theme::kText, 0.5), 1, Qt::DotLine));
  drawPolylines(painter, projector, {{middle, foot}});
  painter.setPen(theme::faded(theme::kText, 0.5));
  drawPolylines(painter, projector, {circleAbout(1, static_cast<float>(settings_.width) * grid.cellSize / 2, foot)});
}

void PaintBrush::paintPlane(QPainter& painter, const Projector& projector) const {
  const GridSpace grid = space();
  const int axis = settings_.axis, across = (axis + 1) % 3, along = (axis + 2) % 3;
  Polyline edge;
  QPolygonF face;
  for (const auto& [u, v] : {std::pair{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}) {
    glm::vec3 cells{};
    cells[axis] = static_cast<float>(settings_.layer) + 0.5F;
    cells[across] = static_cast<float>(u * grid.size[across]);
    cells[along] = static_cast<float>(v * grid.size[along]);
    edge.push_back(grid.toWorld(cells));
    if (const auto seen = projector.project(edge.back())) face << *seen;
  }
  const QColor color = theme::kAxes[axis];
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::faded(color, 0.07));
  if (face.size() == std::ssize(edge)) painter.drawPolygon(face);
  painter.setPen(QPen(theme::faded(color, 0.8), 1));
  drawPolylines(painter, projector, {edge});
  painter.setPen(QPen(theme::kWindow, 1.5));
  painter.setBrush(isKnobLit_ ? theme::kWarning : color);
  if (const auto seen = projector.project(knob())) painter.drawEllipse(*seen, 6.5, 6.5);
}

std::vector<Polyline> PaintBrush::cursorLines() const {
  const GridSpace grid = space();
  const Cell first = stroke_ && settings_.shape != Shape::Freehand ? stroke_->first : *pointer_;
  if (settings_.shape == Shape::Box) return grid.outlineOf(boxBetween(first, *pointer_));
  const float radius = static_cast<float>(settings_.width) * grid.cellSize / 2;
  const glm::vec3 from = grid.middleOf({first, first}), to = grid.middleOf({*pointer_, *pointer_});
  std::vector<Polyline> lines{circleAbout(settings_.axis, radius, to)};
  if (from == to) return lines;
  glm::vec3 normal{};
  normal[settings_.axis] = 1;
  const glm::vec3 side = normalOf(normal, to - from) * radius;
  lines.insert(lines.end(),
               {circleAbout(settings_.axis, radius, from), {from + side, to + side}, {from - side, to - side}});
  return lines;
}

}  // namespace motes::editor
