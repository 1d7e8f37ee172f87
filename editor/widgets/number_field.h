// A number to drag or type.
#pragma once

#include <optional>

#include "widgets/text_field.h"

namespace motes::editor {

struct NumberRules {
  double min = -1e9, max = 1e9;         ///< Hard limits.
  double sliderMin = 0, sliderMax = 1;  ///< The usual range, which sets the pace of a drag.
  bool isWhole = false;
  QString unit{};
};

/// Drag sideways to scrub (Shift is fine, Ctrl is coarse), click or tab in to type, and Up and Down to step.
/// Like every field here, it sends `edited` for each change and `finished` when the gesture ends.
class NumberField : public TextField {
  Q_OBJECT

 public:
  explicit NumberField(const NumberRules& rules);

  [[nodiscard]] double value() const { return value_; }
  void setValue(double value);
  void setRules(const NumberRules& rules);
  /// A coloured mark for one axis of a vector. It takes the place of the bar.
  void setMark(const QColor& color);
  /// Makes the bar follow the pointer and stop at its ends, as a slider does.
  void setSlider(bool isSlider) { isSlider_ = isSlider; }

 signals:
  void edited(double value);
  void finished();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  struct Scrub {
    double startValue = 0;
    double unrounded = 0;
    double lastX = 0;
    bool hasMoved = false;
  };

  [[nodiscard]] std::optional<double> read(const QString& text) const;
  [[nodiscard]] double limited(double value) const;
  [[nodiscard]] double valuePerPixel() const;
  void change(double value);
  void takeTyped(const QString& text);
  void endScrub();

  NumberRules rules_;
  double value_ = 0;
  QColor mark_;
  bool isSlider_ = false;
  bool isClickedInto_ = false;
  std::optional<Scrub> scrub_;
};

}  // namespace motes::editor
