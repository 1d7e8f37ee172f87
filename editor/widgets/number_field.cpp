#include "widgets/number_field.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>

#include "theme/theme.h"
#include "widgets/arithmetic.h"
#include "widgets/number_text.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr double kPixelsAcrossRange = 200;
constexpr double kDragThreshold = 3;

double paceOf(Qt::KeyboardModifiers modifiers) {
  if (modifiers & Qt::ShiftModifier) return 0.1;
  return modifiers & Qt::ControlModifier ? 10 : 1;
}

}  // namespace

NumberField::NumberField(const NumberRules& rules) {
  // A press must not take the focus, because it may become a drag.
  setFocusPolicy(Qt::TabFocus);
  setCursor(Qt::SizeHorCursor);
  setAttribute(Qt::WA_Hover);
  setRules(rules);
  setCheck([this](const QString& text) {
    if (!rules_.isWhole && isAmbiguous(text, rules_.unit)) {
      return tr("“%1” could mean %2 or %3. Type one of those.")
          .arg(text, exactNumber(*parseThousands(text, rules_.unit)), exactNumber(*parseNumber(text, rules_.unit)));
    }
    if (text.contains('=') && hasUnlikeOthers())
      return tr("Some of these aren't plain numbers. Type one for them all.");
    return read(text, value_) ? QString()
                              : tr("“%1” isn't a number. Type one like 1.5 or 1,5, or a sum like 6*2.").arg(text);
  });
  connect(this, &TextField::committed, this, &NumberField::takeTyped);
  setValue(0);
}

void NumberField::setValue(double value, std::vector<double> others) {
  value_ = value;
  others_ = std::move(others);
  setPlaceholderText(isMixed() ? mixedText() : QString());
  setCommitted(isMixed() ? QString() : exactNumber(value));
  update();
}

bool NumberField::isMixed() const {
  return std::ranges::any_of(others_, [&](double other) { return other != value_; });
}

bool NumberField::hasUnlikeOthers() const {
  return std::ranges::any_of(others_, [](double other) { return std::isnan(other); });
}

void NumberField::setRules(const NumberRules& rules) {
  rules_ = rules;
  if (rules_.unit.startsWith("1/")) rules_.unit.remove(0, 1);  // "10 /s" reads better than "10 1/s".
  update();
}

void NumberField::setMark(const QColor& color) {
  mark_ = color;
  update();
}

std::optional<double> NumberField::readNumber(const QString& text) const {
  const std::optional<double> plain = parseNumber(text, rules_.unit), thousands = parseThousands(text, rules_.unit);
  return thousands && (rules_.isWhole || !plain) ? thousands : plain;
}

std::optional<double> NumberField::read(const QString& text, double present) const {
  if (const std::optional<double> number = readNumber(text)) return number;
  QString sum = text.trimmed();
  if (sum.endsWith(rules_.unit)) sum.chop(rules_.unit.size());
  return calculate(sum, present, [this](const QString& number) {
    if (isAmbiguous(number)) return rules_.isWhole ? parseThousands(number) : std::nullopt;
    return parseNumber(number) ? parseNumber(number) : parseThousands(number);
  });
}

double NumberField::limited(double value) const {
  return std::max(rules_.min, std::min(rules_.isWhole ? std::round(value) : value, rules_.max));
}

double NumberField::valuePerPixel() const {
  const double span = rules_.sliderMax > rules_.sliderMin ? rules_.sliderMax - rules_.sliderMin : 1;
  return span / (isSlider_ ? width() : kPixelsAcrossRange);
}

void NumberField::change(double value, std::vector<double> others) {
  for (double& other : others) other = limited(std::isnan(other) ? value : other);
  const bool isNew = limited(value) != value_ || others != others_;
  setValue(limited(value), std::move(others));
  if (isNew) emit edited(value_);
}

void NumberField::slide(double value, double start, std::vector<double> others) {
  for (double& other : others) other = other == start ? value : roundToStep(other + value - start, 1e-9);
  change(value, std::move(others));
}

void NumberField::takeTyped(const QString& text) {
  const double typed = *read(text, value_);
  std::vector<double> others = others_;
  for (double& other : others) other = read(text, other).value_or(other);
  if (typed < rules_.min) explain(tr("The least is %1.").arg(exactNumber(rules_.min)));
  if (typed > rules_.max) explain(tr("The most is %1.").arg(exactNumber(rules_.max)));
  isClickedInto_ = false;
  change(typed, std::move(others));
  emit finished();
}

void NumberField::paintEvent(QPaintEvent* event) {
  if (hasFocus() || isTyping()) return TextField::paintEvent(event);
  QPainter painter(this);
  theme::drawField(painter, rect(), underMouse() || scrub_);
  QPainterPath inside;
  inside.addRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), theme::kRadius - 1, theme::kRadius - 1);
  const auto fill = [&](double from, double to, const QColor& color) {
    painter.setClipRect(QRectF(std::min(from, to), 0, std::abs(to - from), height()));
    painter.fillPath(inside, color);
    painter.setClipping(false);
  };
  if (!mark_.isValid() && !isMixed() && rules_.sliderMax > rules_.sliderMin) {
    const auto pixelOf = [&](double number) {
      return std::clamp((number - rules_.sliderMin) / (rules_.sliderMax - rules_.sliderMin), 0.0, 1.0) * width();
    };
    fill(pixelOf(0), pixelOf(value_), isSlider_ ? theme::faded(theme::kAccent, 0.4) : theme::faded(theme::kText, 0.09));
  }
  if (mark_.isValid()) fill(0, 3, mark_);

  const QRect area = rect().adjusted(width() < 64 ? 6 : 8, 0, width() < 64 ? -3 : -7, 0);
  QString number = shortNumber(value_);
  for (int digits = 4; digits > 0 && fontMetrics().horizontalAdvance(number) > area.width(); --digits) {
    number = shortNumber(value_, digits);
  }
  if (isMixed()) number = fontMetrics().horizontalAdvance(mixedText()) <= area.width() ? mixedText() : "–";
  painter.setPen(isEnabled() && !isMixed() ? theme::kText : theme::kDimText);
  painter.drawText(area, Qt::AlignVCenter, fontMetrics().elidedText(number, Qt::ElideRight, area.width()));
  if (fontMetrics().horizontalAdvance(number + ' ' + rules_.unit) <= area.width()) {
    painter.setPen(theme::kDimText);
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, rules_.unit);
  }
}

void NumberField::mousePressEvent(QMouseEvent* event) {
  if (isTyping() || event->button() != Qt::LeftButton) return TextField::mousePressEvent(event);
  scrub_ = Scrub{.startValue = value_, .unrounded = value_, .lastX = event->position().x(), .startOthers = others_};
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
  if (!scrub_) return TextField::mouseMoveEvent(event);
  const double pixels = event->position().x() - scrub_->lastX;
  if (!scrub_->hasMoved) {
    // A curve or a formula among the others has no number to move from.
    if (std::abs(pixels) < kDragThreshold || hasUnlikeOthers()) return;
    // Whatever is being typed elsewhere must be committed before this gesture starts.
    if (QWidget* focused = window()->focusWidget()) focused->clearFocus();
    scrub_->hasMoved = true;
    grabKeyboard();  // For Escape.
  }
  scrub_->lastX = event->position().x();
  const double step = valuePerPixel() * paceOf(event->modifiers());
  double moved = scrub_->unrounded + pixels * step;
  if (isSlider_) moved = std::max(rules_.sliderMin, std::min(moved, rules_.sliderMax));
  scrub_->unrounded = std::max(rules_.min, std::min(moved, rules_.max));
  slide(roundToStep(scrub_->unrounded, neatStep(step * 2)), scrub_->startValue, scrub_->startOthers);
}

void NumberField::mouseReleaseEvent(QMouseEvent* event) {
  if (!scrub_ || event->button() != Qt::LeftButton) return TextField::mouseReleaseEvent(event);
  if (scrub_->hasMoved) return endScrub();
  scrub_.reset();
  // The first click is to type over the number, and the second to change a digit.
  if (std::exchange(isClickedInto_, true)) return setCursorPosition(cursorPositionAt(event->pos()));
  setFocus(Qt::OtherFocusReason);
  selectAll();
}

void NumberField::endScrub() {
  scrub_.reset();
  releaseKeyboard();
  update();
  emit finished();
}

void NumberField::keyPressEvent(QKeyEvent* event) {
  if (scrub_ && scrub_->hasMoved) {
    if (event->key() != Qt::Key_Escape) return;
    change(scrub_->startValue, scrub_->startOthers);
    return endScrub();
  }
  if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) return TextField::keyPressEvent(event);
  if (!commit()) return;
  double step = neatStep(valuePerPixel() * 10) * paceOf(event->modifiers());
  if (rules_.isWhole) step = std::max(step, 1.0);
  slide(roundToStep(value_ + (event->key() == Qt::Key_Up ? step : -step), step / 1000), value_, others_);
}

void NumberField::keyReleaseEvent(QKeyEvent* event) {
  // A held key is one gesture.
  if (!event->isAutoRepeat() && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) emit finished();
  TextField::keyReleaseEvent(event);
}

void NumberField::focusInEvent(QFocusEvent* event) {
  setCursor(Qt::IBeamCursor);
  TextField::focusInEvent(event);
}

void NumberField::focusOutEvent(QFocusEvent* event) {
  setCursor(Qt::SizeHorCursor);
  isClickedInto_ = false;
  TextField::focusOutEvent(event);
}

}  // namespace motes::editor
