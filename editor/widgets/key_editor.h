// What the curve editor and the gradient editor share.
#pragma once

#include <QWidget>
#include <functional>
#include <set>

#include "widgets/curve_edits.h"
#include "widgets/curve_presets.h"
#include "widgets/curve_sampler.h"

class QMenu;

namespace motes::editor {

/// A row of keys, of which one or more are selected. Left and Right move them, Delete removes them, Page Up and Page
/// Down select a neighbour, and Insert adds a key. Copy and Paste take the whole curve.
class KeyEditor : public QWidget {
  Q_OBJECT

 public:
  [[nodiscard]] const Curve& curve() const { return curve_; }
  /// `others` are the curves of whatever is selected with it. Each edit changes them too.
  void setCurve(const Curve& curve, const std::vector<Curve>& others = {});
  [[nodiscard]] std::vector<Curve> others() const;
  void setOptions(CurveOptions options) { options_ = std::move(options); }
  /// Gives the numbers to draw for a key that isn't a constant.
  void setEstimator(Estimator estimator) { estimator_ = std::move(estimator); }

  /// The one among the selected keys that the fields show.
  [[nodiscard]] int selected() const { return selected_; }
  [[nodiscard]] const Key& selectedKey() const { return curve_.keys[selected_]; }
  [[nodiscard]] const std::set<int>& selection() const { return selection_; }
  /// Selects `key`, and `others` with it.
  void select(int key, std::set<int> others = {});
  /// Replaces the selected key, which may pass its neighbours.
  void changeKey(Key key);
  void moveKey(double x);

  /// Each of these emits `finished` too, so it is an undo step of its own.
  void addKey();
  void removeKey();
  void setEase(Ease ease);

  /// Presets, and what can be done to the whole curve.
  void fillMenu(QMenu& menu);

 public slots:
  void copy();
  void paste();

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
  [[nodiscard]] virtual std::vector<CurvePreset> presets() const = 0;
  /// Called when the view may change to fit the curve, which is never during a drag.
  virtual void fitView() {}

  [[nodiscard]] ValueType type() const { return type_; }
  [[nodiscard]] CurveSampler sampler() const { return {curve_, type_, estimator_}; }
  [[nodiscard]] double xStart() const { return xStart_; }
  [[nodiscard]] double xEnd() const { return xEnd_; }
  /// What a key that is dragged or nudged snaps to. `coarseness` is 1 or 10.
  [[nodiscard]] double xStep(double coarseness = 1) const;
  [[nodiscard]] bool isDragging() const { return isDragging_; }

  void beginDrag() { isDragging_ = true; }
  /// What a press on a key selects: with Shift it joins the selection, and a selected one keeps the rest.
  void pressKey(int key, Qt::KeyboardModifiers modifiers);
  /// Changes each selected key. They may pass the others.
  void changeSelection(const std::function<void(Key&)>& change);
  /// Takes the selected key to `x`, or as near as keeps the rest of the selection in view.
  [[nodiscard]] double shiftTowards(double x) const;
  void slideSelection(double x);
  /// Adds a key that leaves the value at `x` as it was, and selects it.
  void insertKey(double x);

 private:
  void refit();
  void publish();
  void takeKeys(const std::vector<Key>& keys);
  /// These two are undo steps of their own.
  void replace(const Curve& curve, const std::vector<Curve>& others);
  void changeEach(const std::function<Curve(const Curve&)>& change);
  [[nodiscard]] Key keyOn(const Curve& curve, double x) const;

  ValueType type_;
  Curve curve_{.keys = {Key{}}};
  std::vector<PeerCurve> peers_;
  CurveOptions options_;
  Estimator estimator_;
  int selected_ = 0;
  std::set<int> selection_{0};
  double xStart_ = 0, xEnd_ = 1;
  bool isDragging_ = false;
};

}  // namespace motes::editor
