// What a drag in the graph does.
#pragma once

#include <memory>

#include "graph/graph_model.h"

class QPainter;

namespace motes::editor {

/// Positions are in the graph's own space, and `hit` is what is under the pointer.
class Gesture {
 public:
  virtual ~Gesture() = default;

  virtual void move(QPointF position, const Hit& hit) = 0;
  virtual void finish(const Spot& spot) = 0;
  /// Puts back whatever it has changed.
  virtual void cancel() {}
  virtual void paint(QPainter& /*painter*/) const {}
  /// Why letting go here would be refused.
  [[nodiscard]] virtual QString validationError() const { return {}; }
};

/// The gesture of a drag that starts at `position`, on `hit`. With Shift or Ctrl a box adds to the selection, and with
/// Ctrl nodes and rows are copied.
std::unique_ptr<Gesture> beginGesture(GraphModel& model, QPointF position, const Hit& hit,
                                      Qt::KeyboardModifiers modifiers);

}  // namespace motes::editor
