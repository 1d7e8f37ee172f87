// A gradient's stops, to drag.
#pragma once

#include "widgets/key_editor.h"

namespace motes::editor {

/// A click on the bar adds a stop, and a double-click on a stop asks for its colour.
class GradientEditor : public KeyEditor {
  Q_OBJECT

 public:
  GradientEditor();

  /// Where a stop at `x` can be held.
  [[nodiscard]] QPointF stopPosition(double x) const;

 signals:
  void colorWanted();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

  [[nodiscard]] int keyAt(QPointF point) const override;
  [[nodiscard]] std::vector<CurvePreset> presets() const override { return gradientPresets(); }

 private:
  [[nodiscard]] QRectF bar() const;
  [[nodiscard]] double xAt(double pixel, bool isCoarse) const;
  void paintStop(QPainter& painter, int key, const QColor& color) const;

  double pressedAt_ = 0;
  double grip_ = 0;  ///< From the pointer to the stop.
  bool hasMoved_ = false;
};

}  // namespace motes::editor
