// What the curve editor and the gradient editor share.
#pragma once

#include <QWidget>

#include "widgets/curve_sampler.h"

class QMenu;

namespace motes::editor {

/// A row of keys with one selected. Left and Right move it, Page Up and Page Down select its neighbours, Insert
/// adds a key and Delete removes one. Copy and Paste take the whole curve.
class KeyEditor : public QWidget {
  Q_OBJECT

 public:
  [[nodiscard]] const Curve& curve() const { return curve_; }
  void setCurve(const Curve& curve);
  /// Gives the numbers to draw for a key that isn't a constant.
  void setEstimator(Estimator estimator) { estimator_ = std::move(estimator); }

  [[nodiscard]] int selected() const { return selected_; }
  [[nodiscard]] const Key& selectedKey() const { return curve_.keys[selected_]; }
  void select(int key);
  /// Replaces the selected key, which may pass its neighbours.
  void changeKey(Key key);
  void moveKey(double x);

  /// Each of these emits `finished` too, so it is an undo step of its own.
  void addKey();
  void removeKey();
  void setEase(Ease ease);
  void replace(const Curve& curve);

  /// Presets, and what can be done to the whole curve.
  void fillMenu(QMenu& menu);

 signals:
  void edited(const motes::Curve& curve);
  void finished();
  void selectionChanged();

 protected:
  explicit KeyEditor(ValueType type);

  bool event(QEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

  /// The key under a point of the widget, or -1.
  [[nodiscard]] virtual int keyAt(QPointF point) const = 0;
  /// What a preset's 1 stands for.
  [[nodiscard]] virtual double presetHeight() const { return 1; }
  /// Called when the view may change to fit the curve, which is never during a drag.
  virtual void fitView() {}

  [[nodiscard]] ValueType type() const { return type_; }
  [[nodiscard]] CurveSampler sampler() const { return {curve_, type_, estimator_}; }
  [[nodiscard]] double xStart() const { return xStart_; }
  [[nodiscard]] double xEnd() const { return xEnd_; }
  [[nodiscard]] bool isDragging() const { return isDragging_; }

  void beginDrag() { isDragging_ = true; }
  /// Adds a key that leaves the value at `x` as it was, and selects it.
  void insertKey(double x);

 private:
  void refit();
  void publish();
  void reverse();
  void paste();

  ValueType type_;
  Curve curve_{.keys = {Key{}}};
  Estimator estimator_;
  int selected_ = 0;
  double xStart_ = 0, xEnd_ = 1;
  bool isDragging_ = false;
};

}  // namespace motes::editor
