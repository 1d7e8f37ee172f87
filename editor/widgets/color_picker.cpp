#include "widgets/color_picker.h"

#include <QFormLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>

#include "theme/theme.h"
#include "widgets/color_area.h"
#include "widgets/color_text.h"
#include "widgets/controls.h"
#include "widgets/number_text.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// It holds a whole colour, so Enter closes the picker too.
class HexField : public TextField {
 protected:
  void keyPressEvent(QKeyEvent* event) override {
    TextField::keyPressEvent(event);
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && !isTyping() && window()->windowType() == Qt::Popup) window()->close();
  }
};

}  // namespace

ColorPicker::ColorPicker()
    : shade_(new ColorArea(ColorArea::Kind::Shade)),
      hue_(new ColorArea(ColorArea::Kind::Hue)),
      opacity_(new ColorArea(ColorArea::Kind::Opacity)),
      intensity_(new NumberField({.min = 1, .max = 1e4, .sliderMin = 1, .sliderMax = 16})),
      hex_(new HexField),
      numbers_(new VectorField(4, {.min = 0})) {
  setFixedWidth(284);
  shade_->setObjectName("shade");
  hue_->setObjectName("hue");
  opacity_->setObjectName("opacity");
  opacity_->setToolTip(tr("Opacity"));
  intensity_->setObjectName("intensity");
  intensity_->setToolTip(tr("Above 1 the colour is brighter than white, and glows."));
  hex_->setObjectName("hex");
  numbers_->setToolTip(tr("Red, green, blue and opacity, in linear light."));

  QVBoxLayout* column = makeColumn(this, 4);
  for (ColorArea* area : {shade_, hue_, opacity_}) {
    column->addWidget(area);
    connect(area, &ColorArea::edited, this, &ColorPicker::takeAreas);
    connect(area, &ColorArea::finished, this, &ColorPicker::finished);
  }
  auto* form = new QFormLayout;
  form->setContentsMargins(7, 6, 7, 4);
  form->setVerticalSpacing(theme::kGap);
  form->setHorizontalSpacing(10);
  form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  form->addRow(tr("Hex"), hex_);
  form->addRow(tr("Intensity"), intensity_);
  form->addRow(tr("Linear"), numbers_);
  column->addLayout(form);
  setFocusProxy(hex_);

  connect(intensity_, &NumberField::edited, this, &ColorPicker::takeAreas);
  connect(intensity_, &NumberField::finished, this, &ColorPicker::finished);
  hex_->setCheck([](const QString& text) { return parseHex(text) ? QString() : tr("Type a colour like #ff8800."); });
  connect(hex_, &TextField::committed, this, &ColorPicker::takeHex);
  connect(numbers_, &VectorField::edited, this, [this](Parts parts) {
    parts[3] = std::min(parts[3], 1.0);
    setColor(parts);
    emit edited({.parts = parts, .width = 4});
  });
  connect(numbers_, &VectorField::finished, this, &ColorPicker::finished);
}

void ColorPicker::setColor(const Parts& linear) {
  // Each edit is echoed back here. Converting that colour to HSV again would lose the hue of a grey.
  if (std::ranges::equal(linear, linear_, [](double a, double b) { return std::abs(a - b) < 1e-6; })) {
    return showColor();
  }
  linear_ = linear;
  const QColor color = displayColor(linear);
  if (color.hsvHueF() >= 0) hue_->setPosition({color.hsvHueF(), 0});
  shade_->setPosition({color.hsvSaturationF(), color.valueF()});
  opacity_->setPosition({linear[3], 0});
  intensity_->setValue(intensityOf(linear));
  hex_->setCommitted(hexText(color));
  showColor();
}

void ColorPicker::takeAreas() {
  const QColor color =
      QColor::fromHsvF(hue_->position().x(), shade_->position().x(), shade_->position().y(), opacity_->position().x())
          .toRgb();
  const Constant constant = colorConstant(color, intensity_->value());
  linear_ = constant.parts;
  hex_->setCommitted(hexText(color));
  showColor();
  emit edited(constant);
}

void ColorPicker::takeHex(const QString& text) {
  const Constant constant = colorConstant(*parseHex(text), intensity_->value());
  setColor(constant.parts);
  emit edited(constant);
  emit finished();
}

void ColorPicker::showColor() {
  shade_->setBase(QColor::fromHsvF(hue_->position().x(), 1, 1));
  opacity_->setBase(theme::faded(displayColor(linear_), 1));
  numbers_->setParts(linear_);
}

ColorButton::ColorButton() {
  setFixedHeight(theme::kRowHeight);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  connect(this, &QAbstractButton::clicked, this, &ColorButton::openPicker);
}

void ColorButton::setColor(const Parts& linear) {
  linear_ = linear;
  if (picker_) picker_->setColor(linear);
  update();
}

void ColorButton::setMixed(bool isMixed) {
  isMixed_ = isMixed;
  update();
}

void ColorButton::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  theme::drawField(painter, rect(), underMouse());
  const QColor color = displayColor(linear_);
  const QRectF swatch(3, 3, std::min(48, width() / 3), height() - 6);
  QPainterPath shape;
  shape.addRoundedRect(swatch, 2, 2);
  painter.fillPath(shape, theme::checker());
  painter.fillPath(shape, color);
  painter.setClipRect(swatch.adjusted(0, 0, -swatch.width() / 2, 0));
  painter.fillPath(shape, theme::faded(color, 1));
  painter.setClipping(false);

  const QRect area = rect().adjusted(static_cast<int>(swatch.right()) + 7, 0, -7, 0);
  painter.setPen(isMixed_ ? theme::kDimText : theme::kText);
  painter.drawText(area, Qt::AlignVCenter, isMixed_ ? mixedText() : hexText(color));
  const QString glow = "×" + shortNumber(intensityOf(linear_), 2);
  if (!isMixed_ && intensityOf(linear_) > 1 && fontMetrics().horizontalAdvance(hexText(color) + glow) < area.width()) {
    painter.setPen(theme::kDimText);
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, glow);
  }
  if (hasFocus()) theme::drawOutline(painter, rect(), theme::kAccent);
}

void ColorButton::openPicker() {
  picker_ = new ColorPicker;
  picker_->setColor(linear_);
  connect(picker_, &ColorPicker::edited, this, [this](const Constant& color) {
    linear_ = color.parts;
    update();
    emit edited(color);
  });
  connect(picker_, &ColorPicker::finished, this, &ColorButton::finished);
  showPopup(picker_, this);
}

}  // namespace motes::editor
