#include "viewport/point_handles.h"

#include <QPainter>

#include "document/document.h"
#include "theme/theme.h"
#include "viewport/gizmo.h"

namespace motes::editor {
namespace {

constexpr double kRadius = 7, kReach = 11;

}  // namespace

void PointHandles::setDocument(Document* document) {
  document_ = document;
  attached_.clear();
  highlighted_.clear();
  drag_.reset();
}

std::vector<PointHandles::Handle> PointHandles::handles() const {
  std::vector<Handle> all;
  if (!document_) return all;
  for (const auto& [name, block] : document_->effect().parameters) {
    if (block.type != "point") continue;
    const auto previewed = document_->previewParameters().find(name);
    if (attached_.contains(name)) {
      all.push_back({name, attached_.at(name), std::nullopt});
    } else if (previewed != document_->previewParameters().end()) {
      all.push_back({name, toVector(previewed->second.values), previewed->second});
    } else if (const auto parts = constantOf(block, Family::Parameter, "default")) {
      all.push_back({name, toVector(*parts), std::nullopt});
    }
  }
  return all;
}

std::optional<PointHandles::Handle> PointHandles::handleAt(QPointF pixel, const Projector& projector) const {
  for (const Handle& handle : handles()) {
    const auto seen = projector.project(handle.position);
    if (seen && !attached_.contains(handle.name) && QLineF(*seen, pixel).length() <= kReach) return handle;
  }
  return std::nullopt;
}

void PointHandles::paint(QPainter& painter, const Projector& projector) const {
  painter.setBrush(Qt::NoBrush);
  for (const Handle& handle : handles()) {
    const auto seen = projector.project(handle.position);
    if (!seen) continue;
    // A plumb line shows how deep in the scene it is.
    painter.setPen(QPen(theme::kDimText, 1, Qt::DotLine));
    drawPolylines(painter, projector, {{handle.position, handle.position * glm::vec3(1, 0, 1)}});
    const QPolygonF diamond = QPolygonF({{0, -kRadius}, {kRadius, 0}, {0, kRadius}, {-kRadius, 0}}).translated(*seen);
    // A dark edge, for when the effect behind is bright.
    painter.setPen(QPen(QColor(0, 0, 0, 140), 4));
    painter.drawPolygon(diamond);
    const QPointF label = *seen + QPointF(kReach + 2, -kRadius);
    painter.drawText(label + QPointF(1, 1), QString::fromStdString(handle.name));
    const QColor color = attached_.contains(handle.name) ? theme::kDimText : theme::kText;
    painter.setPen(QPen(handle.name == highlighted_ ? theme::kWarning : color, 2));
    painter.drawPolygon(diamond);
    painter.drawText(label, QString::fromStdString(handle.name));
  }
}

bool PointHandles::hover(QPointF pixel, const Projector& projector) {
  const std::optional<Handle> found = handleAt(pixel, projector);
  const std::string name = found ? found->name : std::string();
  return std::exchange(highlighted_, name) != name;
}

bool PointHandles::press(QPointF pixel, const Projector& projector) {
  if (const std::optional<Handle> found = handleAt(pixel, projector)) drag_ = Drag{*found, pixel};
  return isDragging();
}

void PointHandles::drag(QPointF pixel, const Projector& projector, bool snaps) {
  if (!drag_) return;
  const glm::vec3 from = drag_->handle.position;
  const glm::vec3 shift = projector.rayThrough(pixel).meet(from, projector.forward()) -
                          projector.rayThrough(drag_->start).meet(from, projector.forward());
  const float perMetre = snaps ? 4 : 1000;
  document_->setPreviewParameter(drag_->handle.name, toMotes(glm::round((from + shift) * perMetre) / perMetre));
}

void PointHandles::cancel() {
  if (drag_) document_->setPreviewParameter(drag_->handle.name, drag_->handle.previewed);
  release();
}

}  // namespace motes::editor
