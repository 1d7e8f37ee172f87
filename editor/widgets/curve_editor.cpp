#include "widgets/curve_editor.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/curve_axis.h"
#include "widgets/curve_drawing.h"
#include "widgets/number_text.h"

namespace motes::editor {
namespace {

constexpr double kReach = 9;
constexpr double kTangentLength = 34;

double limited(double y, const NumberRules& rules) {
  return std::clamp(rules.isWhole ? std::round(y) : y, rules.min, rules.max);
}

}  // namespace

CurveEditor::CurveEditor(ValueType type, NumberRules rules) : KeyEditor(type), rules_(std::move(rules)) {
  setFixedHeight(152);
  setToolTip(
      tr("Drag a key, or double-click to add one. Drag a box to select several. Right-click a key for its ease.\n"
         "Ctrl snaps. Shift keeps to one axis, or moves one tangent alone."));
}

QRectF CurveEditor::plot() const { return QRectF(rect()).adjusted(34, 11, -11, -21); }

QPointF CurveEditor::toWidget(double x, double y) const {
  const QRectF box = plot();
  return {box.left() + (x - xStart()) / (xEnd() - xStart()) * box.width(),
          box.bottom() - (y - yLow_) / (yHigh_ - yLow_) * box.height()};
}

QPointF CurveEditor::toCurve(QPointF point) const {
  const QRectF box = plot();
  return {xStart() + (point.x() - box.left()) / box.width() * (xEnd() - xStart()),
          yLow_ + (box.bottom() - point.y()) / box.height() * (yHigh_ - yLow_)};
}

void CurveEditor::fitView() {
  const auto [low, high] = sampler().extent();
  // The scale stays while it is good enough, so that a key is found where it was left.
  const bool isInside = (low == 0 || low > yLow_) && high < yHigh_;
  if (isInside && high - low > (yHigh_ - yLow_) * 0.4) return;
  // Room to drag the outermost keys further out.
  const double step = gridStep((high - low) / 5);
  yLow_ = low < 0 ? std::floor(low / step - 0.5) * step : 0;
  yHigh_ = std::ceil(high / step + 0.5) * step;
}

std::vector<CurvePreset> CurveEditor::presets() const {
  const auto [low, high] = sampler().extent();
  std::vector<CurvePreset> all = curvePresets(limited(*parseNumber(shortNumber(-low > high ? low : high, 3)), rules_));
  for (CurvePreset& preset : all) {
    for (Key& key : preset.curve.keys) {
      double& y = std::get<Constant>(key.y.form).parts[0];
      y = limited(y, rules_);
    }
  }
  return all;
}

double CurveEditor::yStep() const { return neatStep((yHigh_ - yLow_) / 50); }

std::optional<QPointF> CurveEditor::tangentHandle(int side) const {
  const int stretch = side < 0 ? selected() - 1 : selected();
  if (stretch < 0 || stretch + 1 >= std::ssize(curve().keys) || curve().keys[stretch].ease != Ease::Smooth) return {};
  const CurveSampler samples = sampler();
  const double x = selectedKey().x, y = samples.keyParts(selected())[axis_];
  const QPointF key = toWidget(x, y);
  QLineF arm(key, toWidget(x + side, y + side * samples.slope(selected(), side, axis_)));
  arm.setLength(kTangentLength);
  const QRectF room = QRectF(rect()).adjusted(4, 4, -4, -4);
  while (!room.contains(arm.p2()) && arm.length() > 10) arm.setLength(arm.length() - 2);
  return arm.p2();
}

CurveEditor::Handle CurveEditor::handleAt(QPointF point) const {
  Handle nearest;
  double least = kReach;
  const auto consider = [&](QPointF position, Handle handle) {
    const double distance = QLineF(position, point).length();
    if (distance >= least) return;
    least = distance;
    nearest = handle;
  };
  const CurveSampler samples = sampler();
  for (int key = 0; key < std::ssize(curve().keys); ++key) {
    for (int axis = 0; axis < samples.width(); ++axis) {
      consider(toWidget(curve().keys[key].x, samples.keyParts(key)[axis]), {key, axis});
    }
  }
  for (const int side : {-1, 1}) {
    if (const std::optional<QPointF> handle = tangentHandle(side)) consider(*handle, {selected(), axis_, side});
  }
  return nearest;
}

Key CurveEditor::withY(Key key, double y) const {
  if (auto* constant = std::get_if<Constant>(&key.y.form)) {
    *constant = {.parts = widen(*constant, type()), .width = widthOf(type())};
    constant->parts[axis_] = limited(y, rules_);
  }
  return key;
}

void CurveEditor::holdKey(QPointF point) {
  pressedAt_ = point;
  heldFrom_ = {selectedKey().x, sampler().keyParts(selected())[axis_]};
  hasMoved_ = false;
}

void CurveEditor::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  held_ = handleAt(event->position());
  if (held_.key < 0) {
    pressedAt_ = event->position();
    box_.emplace();
    earlierSelection_ = event->modifiers().testFlag(Qt::ShiftModifier) ? selection() : std::set<int>();
    return select(selected(), earlierSelection_);
  }
  axis_ = held_.axis;
  earlierSelection_ = selection();
  pressKey(held_.key, {});
  holdKey(event->position());
  beginDrag();
}

void CurveEditor::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || keyAt(event->position()) >= 0) return mousePressEvent(event);
  box_.reset();
  beginDrag();
  const QPointF position = toCurve(event->position());
  insertKey(std::clamp(roundToStep(position.x(), xStep()), xStart(), xEnd()));
  if (widthOf(type()) == 1) changeKey(withY(selectedKey(), roundToStep(position.y(), yStep())));
  held_ = {selected(), axis_};
  holdKey(event->position());
}

void CurveEditor::selectWithin(const QRectF& box) {
  box_ = box;
  std::set<int> caught = earlierSelection_;
  const CurveSampler samples = sampler();
  for (int key = 0; key < std::ssize(curve().keys); ++key) {
    for (int axis = 0; axis < samples.width(); ++axis) {
      if (box.contains(toWidget(curve().keys[key].x, samples.keyParts(key)[axis]))) caught.insert(key);
    }
  }
  select(caught.empty() || caught.contains(selected()) ? selected() : *caught.begin(), caught);
}

void CurveEditor::moveSelection(double x, double y) {
  const double across = shiftTowards(x), from = sampler().keyParts(selected())[axis_];
  const auto heightOf = [&](const Key& key) {
    const auto* constant = std::get_if<Constant>(&key.y.form);
    return constant ? widen(*constant, type())[axis_] : from;
  };
  // The selection stops as a whole at a limit, so that it keeps its shape.
  double up = y - from;
  for (const int key : selection()) {
    const double height = heightOf(curve().keys[key]);
    up = std::clamp(height + up, rules_.min, rules_.max) - height;
  }
  changeSelection([&](Key& key) {
    key = withY(key, roundToStep(heightOf(key) + up, 1e-9));
    key.x = roundToStep(key.x + across, 1e-9);
  });
}

void CurveEditor::mouseReleaseEvent(QMouseEvent* event) {
  const bool isClickOnKey = isDragging() && !hasMoved_ && held_.side == 0;
  // Shift adds a key only with a click, since in a drag it keeps to one axis.
  if (isClickOnKey)
    select(selected(), event->modifiers().testFlag(Qt::ShiftModifier) ? earlierSelection_ : std::set<int>());
  box_.reset();
  update();
  KeyEditor::mouseReleaseEvent(event);
}

void CurveEditor::mouseMoveEvent(QMouseEvent* event) {
  if (box_) return selectWithin(QRectF(pressedAt_, event->position()).normalized());
  if (!isDragging()) return setCursor(keyAt(event->position()) < 0 ? Qt::ArrowCursor : Qt::SizeAllCursor);
  hasMoved_ = hasMoved_ || (event->position() - pressedAt_).manhattanLength() >= 3;
  if (!hasMoved_) return;
  if (held_.side == 0) return dragKey(*event);
  dragTangent(*event);
}

void CurveEditor::dragKey(const QMouseEvent& event) {
  const QPointF moved = event.position() - pressedAt_;
  const QPointF position = toCurve(toWidget(heldFrom_.x(), heldFrom_.y()) + moved);
  const double coarse = event.modifiers() & Qt::ControlModifier ? 10 : 1;
  double x = std::clamp(roundToStep(position.x(), xStep(coarse)), xStart(), xEnd());
  double y = roundToStep(position.y(), yStep() * coarse);
  if (event.modifiers() & Qt::ShiftModifier) {
    if (std::abs(moved.x()) > std::abs(moved.y())) {
      y = heldFrom_.y();
    } else {
      x = heldFrom_.x();
    }
  }
  moveSelection(x, y);
}

void CurveEditor::dragTangent(const QMouseEvent& event) {
  const QPointF key = toWidget(heldFrom_.x(), heldFrom_.y());
  // The handle can't cross to the other side of its key.
  const double reach = std::max((event.position().x() - key.x()) * held_.side, 2.0);
  const QPointF arm = toCurve({key.x() + reach * held_.side, event.position().y()}) - heldFrom_;
  const double slope = *parseNumber(shortNumber(arm.y() / arm.x(), 3));
  Key changed = selectedKey();
  changed.tangents = Tangents{slope, slope};
  if (event.modifiers() & Qt::ShiftModifier) {
    double& other = held_.side < 0 ? changed.tangents->out : changed.tangents->in;
    other = roundToStep(sampler().slope(selected(), -held_.side, axis_), 0.0001);
  }
  changeKey(changed);
}

void CurveEditor::keyPressEvent(QKeyEvent* event) {
  const double direction = -arrowOf(*event).y();
  if (direction == 0) return KeyEditor::keyPressEvent(event);
  const double step = rules_.isWhole ? std::max(yStep(), 1.0) : yStep();
  moveSelection(selectedKey().x, roundToStep(sampler().keyParts(selected())[axis_] + direction * step, step));
}

void CurveEditor::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  theme::drawField(painter, rect(), false);
  painter.setClipRect(rect().adjusted(1, 1, -1, -1));
  paintGrid(painter);
  drawCurve(painter, sampler(), plot(), QRectF(QPointF(xStart(), yLow_), QPointF(xEnd(), yHigh_)));
  drawRepetitions(painter, curve(), plot().adjusted(0, -2, 0, 2), xStart(), xEnd());
  paintKeys(painter);
  if (box_) {
    painter.setPen(QPen(theme::kAccent, 0));
    painter.setBrush(theme::faded(theme::kAccent, 0.1));
    painter.drawRect(*box_);
  }
  painter.setClipping(false);
  if (hasFocus()) theme::drawOutline(painter, rect(), theme::faded(theme::kAccent, 0.6));
}

void CurveEditor::paintGrid(QPainter& painter) const {
  painter.setFont(theme::smallFont());
  const QRectF box = plot();
  const auto rule = [&](QLineF line, double number, const QRectF& label, Qt::Alignment alignment,
                        const QString& unit = {}) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(theme::faded(theme::kText, number == 0 ? 0.2 : 0.07), 0));
    painter.drawLine(line);
    painter.setPen(theme::kDimText);
    painter.drawText(label, static_cast<int>(alignment), (shortNumber(number, 3) + ' ' + unit).trimmed());
  };
  const double across = gridStep(std::max((xEnd() - xStart()) * 36 / std::max(box.width(), 36.0), xStep()));
  for (int line = static_cast<int>(std::ceil(xStart() / across)); line * across <= xEnd() + across * 1e-6; ++line) {
    const double x = toWidget(line * across, 0).x();
    rule({x, box.top(), x, box.bottom()}, line * across, {x - 24, box.bottom() + 5, 48, 14}, Qt::AlignCenter,
         line == 0 ? unitOf(curve().over) : QString());
  }
  const double up = gridStep((yHigh_ - yLow_) * 17 / box.height());
  for (int line = static_cast<int>(std::ceil(yLow_ / up - 1e-6)); line * up <= yHigh_ + up * 1e-6; ++line) {
    const double y = toWidget(0, line * up).y();
    rule({box.left(), y, box.right(), y}, line * up, {0, y - 7, box.left() - 7, 14}, Qt::AlignRight | Qt::AlignVCenter);
  }
  painter.setRenderHint(QPainter::Antialiasing);
}

void CurveEditor::paintKeys(QPainter& painter) const {
  const CurveSampler samples = sampler();
  for (const int side : {-1, 1}) {
    const std::optional<QPointF> handle = tangentHandle(side);
    if (!handle) continue;
    painter.setPen(QPen(theme::kDimText, 1));
    painter.drawLine(toWidget(selectedKey().x, samples.keyParts(selected())[axis_]), *handle);
    painter.setBrush(selectedKey().tangents ? theme::kText : theme::kField);
    painter.drawRect(QRectF(*handle - QPointF(3, 3), QSizeF(6, 6)));
  }
  for (int key = 0; key < std::ssize(curve().keys); ++key) {
    // A key that follows a parameter or a formula is hollow: its height is only an estimate.
    const bool isConstant = std::holds_alternative<Constant>(curve().keys[key].y.form);
    for (int axis = 0; axis < samples.width(); ++axis) {
      const QColor color = selection().contains(key) ? QColor(Qt::white) : lineColor(samples.width(), axis);
      const double radius = key == selected() && axis == axis_ ? 4.5 : 3.5;
      painter.setPen(QPen(color, 1.5));
      painter.setBrush(isConstant ? color : theme::kField);
      painter.drawEllipse(toWidget(curve().keys[key].x, samples.keyParts(key)[axis]), radius, radius);
    }
  }
}

}  // namespace motes::editor
