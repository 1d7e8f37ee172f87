// The handles that move, turn and size what is selected, and the markers that select it.
#pragma once

#include <QColor>
#include <QPointF>
#include <optional>
#include <vector>

#include "stage/scenery.h"
#include "viewport/outline.h"
#include "viewport/projector.h"
#include "viewport/subject.h"

class QPainter;

namespace motes::editor {

class Document;

void drawPolylines(QPainter& painter, const Projector& projector, const std::vector<Polyline>& lines);

class Gizmo {
 public:
  enum class Tool { Move, Turn, Size };
  /// Handles 0 to 2 belong to the axes. The centre handle moves across the screen, or sizes every axis at once.
  static constexpr int kCentre = 3;

  void setDocument(Document* document);
  [[nodiscard]] Tool tool() const { return tool_; }
  void setTool(Tool tool) { tool_ = tool; }
  /// Call it when the document, its selection or its previewed parameters have changed, or the scenery has moved.
  void refresh(const std::optional<stage::Scenery>& scenery = {}, double time = 0);
  void paint(QPainter& painter, const Projector& projector) const;

  /// True if that changed which handle is highlighted.
  bool hover(QPointF pixel, const Projector& projector);
  /// Takes hold of a handle or a point, if one is there.
  bool press(QPointF pixel, const Projector& projector);
  void drag(QPointF pixel, const Projector& projector, bool snaps);
  void release();
  /// Puts back what the drag changed.
  void cancel();
  [[nodiscard]] bool isDragging() const { return drag_.has_value(); }
  /// Selects the emitter or module whose marker is there, or with `adds` selects it too.
  void pick(QPointF pixel, const Projector& projector, bool adds);

  /// The lines of a handle, in the world. There are none if it isn't offered.
  [[nodiscard]] Polyline handle(int index, const Projector& projector) const;

 private:
  struct Marker {
    Tag tag;
    QColor color;
    glm::vec3 position;
    std::vector<Polyline> outline;
  };
  struct Drag {
    int handle;
    QPointF start;
    glm::vec3 centre;
    std::vector<Subject> subjects;
    EffectDesc effect;
  };

  void findSubjects(const EffectDesc& effect);
  void findMarkers(const EffectDesc& effect);
  [[nodiscard]] bool isSelected(Tag owner) const;
  [[nodiscard]] glm::vec3 centre() const;
  [[nodiscard]] glm::vec3 axis(int index) const;
  [[nodiscard]] int handleAt(QPointF pixel, const Projector& projector) const;
  [[nodiscard]] Tool activeTool() const { return point_ >= 0 ? Tool::Move : tool_; }
  void paintHandles(QPainter& painter, const Projector& projector) const;
  void move(EffectDesc& effect, QPointF pixel, const Projector& projector, bool snaps) const;
  void turn(EffectDesc& effect, QPointF pixel, const Projector& projector, bool snaps) const;
  void resize(EffectDesc& effect, QPointF pixel, const Projector& projector, bool snaps) const;

  Document* document_ = nullptr;
  Tool tool_ = Tool::Move;
  /// All that is selected. The handles stand at the last, and act on all.
  std::vector<Subject> subjects_;
  std::vector<glm::vec3> points_;  ///< The last subject's, in the world.
  std::vector<Marker> markers_;
  int point_ = -1;  ///< The selected one of the subject's points.
  int highlighted_ = -1;
  std::optional<Drag> drag_;
};

}  // namespace motes::editor
