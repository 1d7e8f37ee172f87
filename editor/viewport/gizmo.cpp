#include "viewport/gizmo.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "document/document.h"
#include "document/events.h"
#include "document/grids.h"
#include "document/links.h"
#include "preview/previewed_effect.h"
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

bool obeys(const Subject& subject, Gizmo::Tool tool) {
  if (tool == Gizmo::Tool::Size) return subject.canResize();
  return (tool == Gizmo::Tool::Move ? subject.mover : subject.turner).has_value();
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

void Gizmo::refresh(const std::optional<stage::Scenery>& scenery, double time) {
  const Tag oldOwner = subjects_.empty() ? 0 : subjects_.back().owner;
  subjects_.clear();
  markers_.clear();
  points_.clear();
  if (!document_) return;
  const EffectDesc effect = previewedEffect(*document_, scenery, time);
  findSubjects(effect);
  findMarkers(effect);
  // Such a collider meets the model, and not the shape that would be drawn for it.
  std::erase_if(markers_, [&](const Marker& marker) {
    const Property* useWorld = scenery ? findBlock(effect, marker.tag)->find("useWorld") : nullptr;
    return useWorld && useWorld->data == PropertyData(true);
  });
  const bool isAnother = subjects_.empty() || subjects_.back().owner != oldOwner;
  if (isAnother || point_ >= std::ssize(points_)) point_ = -1;
  if (isAnother) drag_.reset();
}

void Gizmo::findSubjects(const EffectDesc& effect) {
  for (const Item& item : document_->selection()) {
    std::optional<Subject> subject = subjectOf(document_->catalog(), effect, item.tag);
    if (!subject) continue;
    std::erase_if(subjects_, [&](const Subject& earlier) { return earlier.owner == subject->owner; });
    subjects_.push_back(std::move(*subject));
  }
  // A box goes along with its grid, and would otherwise move twice.
  for (const GridDesc& grid : effect.grids) {
    if (!isSelected(grid.settings.tag)) continue;
    std::erase_if(subjects_, [&](const Subject& each) {
      return each.owner != grid.settings.tag && findGrid(effect, each.owner) == &grid;
    });
  }
  if (subjects_.empty()) return;
  const Subject& last = subjects_.back();
  for (std::size_t i = 0; i < std::min(last.points.size(), kMostPoints); ++i)
    points_.push_back(last.toWorld(last.points[i].read(document_->catalog(), effect).value_or(glm::vec3())));
}

bool Gizmo::isSelected(Tag owner) const { return std::ranges::count(subjects_, owner, &Subject::owner) > 0; }

void Gizmo::findMarkers(const EffectDesc& effect) {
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
    } else if (std::ranges::any_of(subjects_,
                                   [&](const Subject& each) { return findEmitter(effect, each.owner) == &emitter; })) {
      mark(emitter.settings.tag);
      for (const Block& module : emitter.modules) mark(module.tag);
    } else if (!emitter.spawners.empty() && !isPlayed(effect, emitter.name())) {
      // What events spawn into or play gets no marker, since it starts at their particles.
      markPlace(emitter.settings.tag, theme::emitterColor(i));
    }
  }
  for (const Block& link : effect.links) {
    if (isSelected(link.tag) || !isPlayed(effect, linkName(link))) markPlace(link.tag, theme::kLink);
  }
  forEachBlock(effect, [&, currentGrid = findGrid(effect, document_->current().tag)](const Block& block,
                                                                                     const BlockLocation& location) {
    if (location.family != Family::Grid && !(isRegion(location.family) && &effect.grids[location.grid] == currentGrid))
      return;
    const Subject subject = *subjectOf(document_->catalog(), effect, block.tag);
    markers_.push_back({block.tag, theme::kGrid, subject.position, outlineOf(effect, subject)});
  });
}

glm::vec3 Gizmo::centre() const { return point_ >= 0 ? points_[point_] : subjects_.back().position; }

glm::vec3 Gizmo::axis(int index) const {
  glm::vec3 unit{};
  unit[index] = 1;
  return activeTool() == Tool::Size ? subjects_.back().rotation * unit : unit;
}

Polyline Gizmo::handle(int index, const Projector& projector) const {
  const Tool tool = activeTool();
  const bool isOffered =
      point_ >= 0 || std::ranges::any_of(subjects_, [&](const Subject& each) { return obeys(each, tool); });
  if (!isOffered || (tool == Tool::Turn && index == kCentre)) return {};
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
    color.setAlpha(isSelected(marker.tag) ? 220 : 120);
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
  if (highlighted_ >= 0) drag_ = Drag{highlighted_, pixel, centre(), subjects_, document_->effect()};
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
  if (!drag_ || point_ >= 0) return;
  const auto left = std::ranges::count_if(drag_->subjects, [&](const Subject& each) { return !obeys(each, tool); });
  if (left == 0) return;
  const QString reason = tool == Tool::Size ? QObject::tr("nothing to size") : QObject::tr("no fixed value to change");
  emit document_->refused(QObject::tr("“%1” leaves out %2 of the %3 selected, with %4.")
                              .arg(text)
                              .arg(left)
                              .arg(drag_->subjects.size())
                              .arg(reason));
}

void Gizmo::move(EffectDesc& effect, QPointF pixel, const Projector& projector, bool snaps) const {
  const bool isFree = drag_->handle == kCentre;
  const glm::vec3 along = isFree ? glm::vec3() : axis(drag_->handle);
  // The plane that holds the axis and faces the eye the most.
  const glm::vec3 normal = projector.forward() - along * glm::dot(projector.forward(), along);
  glm::vec3 shift = projector.rayThrough(pixel).meet(drag_->centre, normal) -
                    projector.rayThrough(drag_->start).meet(drag_->centre, normal);
  if (!isFree) shift = along * glm::dot(shift, along);
  const Catalog& catalog = document_->catalog();
  const Subject& last = drag_->subjects.back();
  if (point_ >= 0) shift = glm::inverse(last.rotation) * shift;
  // The one under the handles snaps, and the others keep their distances from it.
  const glm::vec3 from = point_ >= 0 ? last.points[point_].read(catalog, effect).value_or(glm::vec3()) : last.position;
  for (int i = 0; i < 3; ++i) {
    if (std::abs(shift[i]) > 1e-5F) shift[i] = static_cast<float>(snapped(from[i] + shift[i], 0.25, snaps)) - from[i];
  }
  if (point_ >= 0) return last.points[point_].write(catalog, effect, from + shift);
  for (const Subject& subject : drag_->subjects) {
    if (subject.mover) subject.mover->write(catalog, effect, subject.position + shift);
  }
}

void Gizmo::turn(EffectDesc& effect, QPointF pixel, const Projector& projector, bool snaps) const {
  const QPointF middle = projector.project(drag_->centre).value_or(QPointF());
  const glm::vec3 about = axis(drag_->handle);
  const double anticlockwise = QLineF(middle, drag_->start).angleTo(QLineF(middle, pixel));
  const bool pointsAway = glm::dot(about, projector.rayThrough(middle).direction) > 0;
  const double degrees = snapped(pointsAway ? -anticlockwise : anticlockwise, 15, snaps);
  const glm::quat by = glm::angleAxis(glm::radians(static_cast<float>(degrees)), about);
  // As one piece, so the others swing round the handles.
  for (const Subject& subject : drag_->subjects) {
    subject.turn(effect, by);
    if (subject.mover)
      subject.mover->write(document_->catalog(), effect, drag_->centre + by * (subject.position - drag_->centre));
  }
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
      return glm::dot(projector.rayThrough(at).meet(drag_->centre, normal) - drag_->centre, along);
    };
    growth = reach(pixel) / std::max(reach(drag_->start), 1e-6F) - 1;
  }
  const double factor = std::max(snapped(1 + growth, 0.1, snaps), 0.01);
  for (const Subject& subject : drag_->subjects) subject.resize(effect, isEven ? -1 : drag_->handle, factor);
}

void Gizmo::release() {
  drag_.reset();
  if (document_) document_->endGesture();
}

void Gizmo::cancel() {
  if (drag_) document_->edit({}, "gizmo", [&](EffectDesc& effect) { effect = drag_->effect; });
  release();
}

void Gizmo::pick(QPointF pixel, const Projector& projector, bool adds) {
  const bool isOnHandle = highlighted_ >= 0 && (highlighted_ != kCentre || point_ >= 0);
  if (!document_ || (isOnHandle && !adds)) return;
  point_ = -1;
  std::vector<Tag> near;
  for (const Marker& marker : markers_) {
    if (isNear(projector, marker.position, pixel)) near.push_back(marker.tag);
  }
  if (adds) {
    // Another one there or, once all of them are selected, none of them.
    std::vector<Item> items = document_->selection();
    const auto next = std::ranges::find_if_not(near, [&](Tag tag) { return isSelected(tag); });
    if (next != near.end()) {
      items.push_back(Item::block(*next));
    } else {
      std::erase_if(items, [&](const Item& item) {
        const std::optional<Subject> subject = subjectOf(document_->catalog(), document_->effect(), item.tag);
        return subject && std::ranges::count(near, subject->owner) > 0;
      });
    }
    return document_->select(std::move(items));
  }
  // Emitters often share a position, so each click takes the next one there.
  const auto current = std::ranges::find(near, subjects_.empty() ? 0 : subjects_.back().owner);
  if (current != near.end()) std::ranges::rotate(near, current + 1);
  document_->select(near.empty() ? Item{} : Item::block(near.front()));
}

}  // namespace motes::editor
