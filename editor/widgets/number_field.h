// A number to drag or type.
#pragma once

#include <optional>
#include <vector>

#include "widgets/text_field.h"

namespace motes::editor {

struct NumberRules {
  double min = -1e9, max = 1e9;         ///< Hard limits.
  double sliderMin = 0, sliderMax = 1;  ///< The usual range, which sets the pace of a drag.
  bool isWhole = false;
  QString unit{};
};

/// Drag sideways to scrub (Shift is fine, Ctrl is coarse), click or tab in to type a number or a sum, and Up and Down
/// to step. Like every field here, it sends `edited` for each change and `finished` when the gesture ends.
class NumberField : public TextField {
  Q_OBJECT

 public:
  explicit NumberField(const NumberRules& rules);

  [[nodiscard]] double value() const { return value_; }
  /// `others` are those of other selected things, with NaN for one that is no plain number. If any differs, the field
  /// shows as mixed. Typing a number sets them all, and a drag, a step or "*=2" changes each from where it is.
  void setValue(double value, std::vector<double> others = {});
  [[nodiscard]] const std::vector<double>& others() const { return others_; }
  [[nodiscard]] bool isMixed() const;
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
    std::vector<double> startOthers{};
  };

  [[nodiscard]] std::optional<double> readNumber(const QString& text) const;
  /// A number, or arithmetic, which may work on `present`.
  [[nodiscard]] std::optional<double> read(const QString& text, double present) const;
  [[nodiscard]] bool hasUnlikeOthers() const;
  [[nodiscard]] double limited(double value) const;
  [[nodiscard]] double valuePerPixel() const;
  void change(double value, std::vector<double> others);
  /// Moves the others by as much as the value has moved from `start`.
  void slide(double value, double start, std::vector<double> others);
  void takeTyped(const QString& text);
  void endScrub();

  NumberRules rules_;
  double value_ = 0;
  std::vector<double> others_;
  QColor mark_;
  bool isSlider_ = false;
  bool isClickedInto_ = false;
  std::optional<Scrub> scrub_;
};

}  // namespace motes::editor
