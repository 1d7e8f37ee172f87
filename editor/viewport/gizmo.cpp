#include "viewport/gizmo.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "document/document.h"
#include "document/events.h"
#include "document/grids.h"
#include "document/links.h"
#include "theme/theme.h"

namespace motes::editor {
namespace {

constexpr float kHandlePixels = 72;
constexpr double kReach = 8;
/// More than this would hide the effect, and slow every repaint.
constexpr std::size_t kMostPoints = 500;

double distanceTo(const QLineF& line, QPointF point) {
  const QPointF along = line.p2() - line.p1();
  const double share =
      QPointF::dotProduct(point - line.p1(), along) / std::max(QPointF::dotProduct(along, along), 1e-9);
  return QLineF(point, line.pointAt(std::clamp(share, 0.0, 1.0))).length();
}

bool isNear(const Projector& projector, const glm::vec3& position, QPointF pixel) {
  const auto seen = projector.project(position);
  return seen && QLineF(*seen, pixel).length() <= kReach;
}

double snapped(double value, double step, bool snaps) { return snaps ? std::round(value / step) * step : value; }

/// Where a ray meets the plane through `position` that has this normal.
glm::vec3 meet(const Projector::Ray& ray, const glm::vec3& position, const glm::vec3& normal) {
  const float facing = glm::dot(ray.direction, normal);
  if (std::abs(facing) < 1e-4F) return position;
  return ray.origin + ray.direction * (glm::dot(position - ray.origin, normal) / facing);
}

}  // namespace

void drawPolylines(QPainter& painter, const Projector& projector, const std::vector<Polyline>& lines) {
  QList<QLineF> segments;
  for (const Polyline& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (const auto segment = projector.project(line[i - 1], line[i])) segments.append(*segment);
    }
  }
  painter.drawLines(segments);
}

void Gizmo::setDocument(Document* document) {
  document_ = document;
  drag_.reset();
  point_ = -1;
  refresh();
}

void Gizmo::refresh() {
  const Tag oldOwner = subject_ ? subject_->owner : 0;
  subject_.reset();
  markers_.clear();
  points_.clear();
  if (!document_) return;
  const EffectDesc& effect = document_->effect();
  subject_ = subjectOf(document_->catalog(), effect, document_->current().tag);
  for (std::size_t i = 0; subject_ && i < std::min(subject_->points.size(), kMostPoints); ++i) {
    points_.push_back(subject_->toWorld(subject_->points[i].read(document_->catalog(), effect).value_or(glm::vec3())));
  }
  if (!subject_ || subject_->owner != oldOwner || point_ >= std::ssize(points_)) point_ = -1;
  if (!subject_ || subject_->owner != oldOwner) drag_.reset();

  const Tag current = document_->currentEmitter();
  const auto markPlace = [&](Tag tag, const QColor& color) {
    if (const auto subject = subjectOf(document_->catalog(), effect, tag))
      markers_.push_back({tag, color, subject->position, {}});
  };
  for (int i = 0; i < std::ssize(effect.emitters); ++i) {
    const EmitterDesc& emitter = effect.emitters[i];
    const auto mark = [&](Tag tag) {
      const std::optional<Subject> subject = subjectOf(document_->catalog(), effect, tag);
      if (subject && subject->owner == tag)
        markers_.push_back({tag, theme::emitterColor(i), subject->position, outlineOf(effect, *subject)});
    };
    if (emitter.settings.tag == current) {
      mark(current);
      for (const Block& module : emitter.modules) {
        mark(module.tag);
        const auto* keys =
            std::get_if<std::vector<Block>>(propertyOf(document_->catalog(), module, Family::Module, "keys"));
        for (const Block& key : keys ? std::span(*keys) : std::span<const Block>()) mark(key.tag);
      }
    } else if (!emitter.spawners.empty() && !isPlayed(effect, emitter.name())) {
      // What events spawn into or play gets no marker, since it starts at their particles.
      markPlace(emitter.settings.tag, theme::emitterColor(i));
    }
  }
  for (const Block& link : effect.links) {
    if (link.tag == document_->current().tag || !isPlayed(effect, linkName(link))) markPlace(link.tag, theme::kLink);
  }
  forEachBlock(effect, [&, currentGrid = findGrid(effect, document_->current().tag)](const Block& block,
                                                                                     const BlockLocation& location) {
    if (location.family != Family::Grid && !(isRegion(location.family) && &effect.grids[location.grid] == currentGrid))
      return;
    const Subject subject = *subjectOf(document_->catalog(), effect, block.tag);
    markers_.push_back({block.tag, theme::kGrid, subject.position, outlineOf(effect, subject)});
  });
}

glm::vec3 Gizmo::centre() const { return point_ >= 0 ? points_[point_] : subject_->position; }

glm::vec3 Gizmo::axis(int index) const {
  glm::vec3 unit{};
  unit[index] = 1;
  return activeTool() == Tool::Size ? subject_->rotation * unit : unit;
}

Polyline Gizmo::handle(int index, const Projector& projector) const {
  if (!subject_) return {};
  const Tool tool = activeTool();
  const bool isOffered = tool == Tool::Move   ? point_ >= 0 || subject_->mover
                         : tool == Tool::Turn ? subject_->turner && index != kCentre
                                              : subject_->canResize();
  if (!isOffered) return {};
  if (index == kCentre) return {centre(), centre()};
  const float length = kHandlePixels * projector.metresPerPixel(centre());
  if (tool == Tool::Turn) return circleAbout(index, length, centre());
  // An axis that points at the camera can't be dragged along.
  if (std::abs(glm::dot(axis(index), projector.forward())) > 0.985F) return {};
  return {centre() + axis(index) * length * 0.2F, centre() + axis(index) * length};
}

int Gizmo::handleAt(QPointF pixel, const Projector& projector) const {
  int nearest = -1;
  double least = kReach;
  for (int index = 0; index <= kCentre; ++index) {
    const Polyline line = handle(index, projector);
    for (std::size_t i = 1; i < line.size(); ++i) {
      const auto segment = projector.project(line[i - 1], line[i]);
      if (!segment || distanceTo(*segment, pixel) > least) continue;
      least = distanceTo(*segment, pixel);
      nearest = index;
    }
  }
  return nearest;
}

void Gizmo::paint(QPainter& painter, const Projector& projector) const {
  for (const Marker& marker : markers_) {
    QColor color = marker.color;
    color.setAlpha(subject_ && subject_->owner == marker.tag ? 220 : 120);
    painter.setPen(QPen(color, 1));
    painter.setBrush(Qt::NoBrush);
    drawPolylines(painter, projector, marker.outline);
    painter.setPen(QPen(color, 1.5));
    if (const auto seen = projector.project(marker.position)) painter.drawEllipse(*seen, 4, 4);
  }
  painter.setPen(theme::kWindow);
  painter.setBrush(theme::kText);
  for (const glm::vec3& point : points_) {
    if (const auto seen = projector.project(point)) painter.drawRect(QRectF(*seen - QPointF(3.5, 3.5), QSizeF(7, 7)));
  }
  paintHandles(painter, projector);
}

void Gizmo::paintHandles(QPainter& painter, const Projector& projector) const {
  for (int index = 0; index <= kCentre; ++index) {
    const Polyline line = handle(index, projector);
    const auto tip = line.empty() ? std::nullopt : projector.project(line.back());
    const auto root = line.empty() ? std::nullopt : projector.project(centre());
    if (!tip || !root) continue;
    const QColor color =
        index == highlighted_ ? theme::kWarning : (index == kCentre ? theme::kText : theme::kAxes[index]);
    // A dark edge, for when the effect behind is bright.
    painter.setPen(QPen(QColor(0, 0, 0, 110), 4, Qt::SolidLine, Qt::FlatCap));
    if (index != kCentre) drawPolylines(painter, projector, {line});
    painter.setPen(QPen(color, 2, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(Qt::NoBrush);
    if (index == kCentre) {
      painter.drawEllipse(*tip, 7, 7);
      continue;
    }
    drawPolylines(painter, projector, {line});
    painter.save();
    painter.setBrush(color);
    painter.translate(*tip);
    if (activeTool() == Tool::Size) painter.drawRect(QRectF(-3, -3, 6, 6));
    painter.rotate(-QLineF(*root, *tip).angle());
    if (activeTool() == Tool::Move) painter.drawPolygon(QPolygonF({{5, 0}, {-5, 3}, {-5, -3}}));
    painter.restore();
  }
}

bool Gizmo::hover(QPointF pixel, const Projector& projector) {
  const int found = handleAt(pixel, projector);
  return std::exchange(highlighted_, found) != found;
}

bool Gizmo::press(QPointF pixel, const Projector& projector) {
  const auto point =
      std::ranges::find_if(points_, [&](const glm::vec3& each) { return isNear(projector, each, pixel); });
  if (point != points_.end()) point_ = static_cast<int>(point - points_.begin());
  highlighted_ = point != points_.end() ? kCentre : handleAt(pixel, projector);
  if (highlighted_ >= 0) drag_ = Drag{highlighted_, pixel, centre(), *subject_, document_->effect()};
  return highlighted_ >= 0;
}

void Gizmo::drag(QPointF pixel, const Projector& projector, bool snaps) {
  if (!drag_) return;
  const Tool tool = activeTool();
  const QString text =
      tool == Tool::Move ? QObject::tr("Move") : (tool == Tool::Turn ? QObject::tr("Turn") : QObject::tr("Resize"));
  document_->edit(text, "gizmo", [&](EffectDesc& effect) {
    // Always from where the drag began, so that rounding doesn't add up.
    effect = drag_->effect;
    if (tool == Tool::Move) move(effect, pixel, projector, snaps);
    if (tool == Tool::Turn) turn(effect, pixel, projector, snaps);
    if (tool == Tool::Size) resize(effect, pixel, projector, snaps);
  });
}

void Gizmo::move(EffectDesc& effect, QPointF pixel, const Projector& projector, bool snaps) const {
  const bool isFree = drag_->handle == kCentre;
  const glm::vec3 along = isFree ? glm::vec3() : axis(drag_->handle);
  // The plane that holds the axis and faces the eye the most.
  const glm::vec3 normal = projector.forward() - along * glm::dot(projector.forward(), along);
  glm::vec3 shift = meet(projector.rayThrough(pixel), drag_->centre, normal) -
                    meet(projector.rayThrough(drag_->start), drag_->centre, normal);
  if (!isFree) shift = along * glm::dot(shift, along);
  const Slot slot = point_ >= 0 ? drag_->subject.points[point_] : *drag_->subject.mover;
  if (point_ >= 0) shift = glm::inverse(drag_->subject.rotation) * shift;
  glm::vec3 position = slot.read(document_->catalog(), effect).value_or(glm::vec3()) + shift;
  for (int i = 0; i < 3; ++i) {
    if (std::abs(shift[i]) > 1e-5F) position[i] = static_cast<float>(snapped(position[i], 0.25, snaps));
  }
  slot.write(document_->catalog(), effect, position);
}

void Gizmo::turn(EffectDesc& effect, QPointF pixel, const Projector& projector, bool snaps) const {
  const QPointF middle = projector.project(drag_->centre).value_or(QPointF());
  const glm::vec3 about = axis(drag_->handle);
  const double anticlockwise = QLineF(middle, drag_->start).angleTo(QLineF(middle, pixel));
  const bool pointsAway = glm::dot(about, projector.rayThrough(middle).direction) > 0;
  const double degrees = snapped(pointsAway ? -anticlockwise : anticlockwise, 15, snaps);
  drag_->subject.turn(effect, glm::angleAxis(glm::radians(static_cast<float>(degrees)), about));
}

void Gizmo::resize(EffectDesc& effect, QPointF pixel, const Projector& projector, bool snaps) const {
  const bool isEven = drag_->handle == kCentre;
  const QPointF moved = pixel - drag_->start;
  double growth = (moved.x() - moved.y()) / (2 * kHandlePixels);
  if (!isEven) {
    // Measured in the world, so that the handle stays under the mouse in perspective too.
    const glm::vec3 along = axis(drag_->handle);
    const glm::vec3 normal = projector.forward() - along * glm::dot(projector.forward(), along);
    const auto reach = [&](QPointF at) {
      return glm::dot(meet(projector.rayThrough(at), drag_->centre, normal) - drag_->centre, along);
    };
    growth = reach(pixel) / std::max(reach(drag_->start), 1e-6F) - 1;
  }
  drag_->subject.resize(effect, isEven ? -1 : drag_->handle, std::max(snapped(1 + growth, 0.1, snaps), 0.01));
}

void Gizmo::release() {
  drag_.reset();
  if (document_) document_->endGesture();
}

void Gizmo::cancel() {
  if (drag_) document_->edit({}, "gizmo", [&](EffectDesc& effect) { effect = drag_->effect; });
  release();
}

void Gizmo::pick(QPointF pixel, const Projector& projector) {
  const bool isOnHandle = highlighted_ >= 0 && (highlighted_ != kCentre || point_ >= 0);
  if (!document_ || isOnHandle) return;
  point_ = -1;
  std::vector<Tag> near;
  for (const Marker& marker : markers_) {
    if (isNear(projector, marker.position, pixel)) near.push_back(marker.tag);
  }
  // Emitters often share a position, so each click takes the next one there.
  const auto current = std::ranges::find(near, subject_ ? subject_->owner : 0);
  if (current != near.end()) std::ranges::rotate(near, current + 1);
  document_->select(near.empty() ? Item{} : Item::block(near.front()));
}

}  // namespace motes::editor
