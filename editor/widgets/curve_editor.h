// A curve's keys and tangents, to drag.
#pragma once

#include <optional>

#include "widgets/key_editor.h"
#include "widgets/number_field.h"

namespace motes::editor {

/// Double-click adds a key, and a drag on empty space selects with a box. While dragging a key, Ctrl snaps it and Shift
/// keeps it to one axis; while dragging a tangent, Shift moves that side alone. A curve of vectors has a line for each
/// axis.
class CurveEditor : public KeyEditor {
  Q_OBJECT

 public:
  CurveEditor(ValueType type, NumberRules rules);

  /// Where a point of the curve is in the widget.
  [[nodiscard]] QPointF toWidget(double x, double y) const;
  /// Where the selected key's tangent can be held: `side` is -1 before the key and 1 after it.
  [[nodiscard]] std::optional<QPointF> tangentHandle(int side) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

  [[nodiscard]] int keyAt(QPointF point) const override { return handleAt(point).key; }
  [[nodiscard]] std::vector<CurvePreset> presets() const override;
  void fitView() override;

 private:
  struct Handle {
    int key = -1;
    int axis = 0;
    int side = 0;  ///< Of a tangent, or 0 for the key itself.
  };

  [[nodiscard]] QRectF plot() const;
  [[nodiscard]] QPointF toCurve(QPointF point) const;
  [[nodiscard]] Handle handleAt(QPointF point) const;
  [[nodiscard]] double yStep() const;
  [[nodiscard]] Key withY(Key key, double y) const;
  /// Takes the selected key there, and the rest of the selection by as much.
  void moveSelection(double x, double y);
  void selectWithin(const QRectF& box);
  void holdKey(QPointF point);
  void dragKey(const QMouseEvent& event);
  void dragTangent(const QMouseEvent& event);
  void paintGrid(QPainter& painter) const;
  void paintKeys(QPainter& painter) const;

  NumberRules rules_;
  double yLow_ = 0, yHigh_ = 1;
  int axis_ = 0;
  Handle held_;
  QPointF pressedAt_;
  QPointF heldFrom_;  ///< Where the key was, which isn't quite where it was pressed.
  bool hasMoved_ = false;
  std::optional<QRectF> box_;
  std::set<int> earlierSelection_;
};

}  // namespace motes::editor
