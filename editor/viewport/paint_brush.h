// The tool that paints cells in the viewport, into the playing grid or into the start state that the file keeps.
#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <memory>

#include "document/start_state.h"
#include "viewport/grid_space.h"
#include "viewport/projector.h"

class QPainter;

namespace motes::editor {

class Preview;

class PaintBrush : public QObject {
  Q_OBJECT

 public:
  enum class Shape { Freehand, Line, Box };
  static constexpr int kWidest = 99;

  struct Settings {
    bool isOn = false;
    bool isLive = true;
    Tag grid = 0;  ///< Follows the selection. 0 only if the effect has none.
    std::string material = "sand";
    Shape shape = Shape::Freehand;
    int width = 7;  ///< In cells.
    /// The plane that it paints on, in a 3D grid: the axis that it faces, and its index along that in cells.
    int axis = 2, layer = 0;
    friend bool operator==(const Settings&, const Settings&) = default;
  };

  PaintBrush();
  void setPreview(Preview* preview);
  [[nodiscard]] Preview* preview() const { return preview_; }
  /// The grid being painted. Null if the effect has no grid.
  [[nodiscard]] const GridDesc* grid() const;
  [[nodiscard]] const Settings& settings() const { return settings_; }
  void change(const std::function<void(Settings&)>& change);
  /// A change that also makes the brush the active tool.
  void switchOn(const std::function<void(Settings&)>& choose);

  /// Makes the cells that the preview now shows the grid's start state.
  void keepAsStart();

  void hover(std::optional<QPointF> pixel, const Projector& projector);
  /// Starts a stroke, or a drag of the plane. False if the pixel is too far from the grid.
  bool press(QPointF pixel, const Projector& projector, bool erases);
  void drag(QPointF pixel, const Projector& projector);
  void release();
  /// Takes back what the stroke did to the file.
  void cancel();
  [[nodiscard]] bool isDragging() const { return stroke_ || slide_; }
  /// Whether a press where the pointer last was would paint.
  [[nodiscard]] bool isOverGrid() const { return pointer_.has_value(); }
  /// Where the plane of a 3D grid can be taken hold of.
  [[nodiscard]] glm::vec3 knob() const;

  /// In paint_brush_overlay.cpp.
  void paint(QPainter& painter, const Projector& projector) const;

 signals:
  /// The settings, or the grid being painted, have changed.
  void changed();

 private:
  using Cell = std::array<int, 3>;

  struct Stroke {
    std::string material;
    Cell first, last;
    bool wasPlaying = false;
    std::optional<StartState> start{};  ///< None when it paints live.
    GridDesc before{};
    QElapsedTimer sinceWrite{};
    qint64 writeMs = 0;
  };

  struct Slide {
    QPointF pixel, perCell;
    int layer;
  };

  [[nodiscard]] GridSpace space() const;
  [[nodiscard]] std::optional<Cell> cellAt(QPointF pixel, const Projector& projector) const;
  /// What a box between two cells of the plane holds. In a 3D grid it is as thick as the brush is wide.
  [[nodiscard]] CellBox boxBetween(const Cell& a, const Cell& b) const;
  [[nodiscard]] bool isNear(const Cell& cell) const;
  [[nodiscard]] bool isOnKnob(QPointF pixel, const Projector& projector) const;
  void fitToGrid();
  void showStart();
  void stamp(const Cell& from, const Cell& to);
  void write();
  void endStroke();

  void paintPlane(QPainter& painter, const Projector& projector) const;
  [[nodiscard]] std::vector<Polyline> cursorLines() const;

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;
  Settings settings_;
  std::array<int, 3> gridSize_{};
  std::optional<Cell> pointer_;
  bool isWidthChosen_ = false;  ///< Until the user chooses one, the width follows the grid's size.
  bool isKnobLit_ = false;
  std::optional<Stroke> stroke_;
  std::optional<Slide> slide_;
  QTimer pourTimer_;
};

}  // namespace motes::editor
