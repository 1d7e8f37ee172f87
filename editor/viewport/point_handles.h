// The handles of an effect's `point` parameters. They move the previewed value, as a game would, and edit nothing.
#pragma once

#include <QPointF>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "motes/effect.h"
#include "viewport/projector.h"

class QPainter;

namespace motes::editor {

class Document;

class PointHandles {
 public:
  void setDocument(Document* document);
  /// Where the points that follow bones are, by name. Those can't be dragged.
  void setAttached(std::map<std::string, glm::vec3> attached) { attached_ = std::move(attached); }
  void paint(QPainter& painter, const Projector& projector) const;

  /// True if that changed which handle is highlighted.
  bool hover(QPointF pixel, const Projector& projector);
  /// Takes hold of a handle, if one is there.
  bool press(QPointF pixel, const Projector& projector);
  /// Moves it across the screen.
  void drag(QPointF pixel, const Projector& projector, bool snaps);
  void release() { drag_.reset(); }
  /// Puts back what the drag changed.
  void cancel();
  [[nodiscard]] bool isDragging() const { return drag_.has_value(); }

 private:
  struct Handle {
    std::string name;
    glm::vec3 position;
    std::optional<ParameterValue> previewed;
  };
  struct Drag {
    Handle handle;  ///< As it was at the start.
    QPointF start;
  };

  [[nodiscard]] std::vector<Handle> handles() const;
  [[nodiscard]] std::optional<Handle> handleAt(QPointF pixel, const Projector& projector) const;

  Document* document_ = nullptr;
  std::map<std::string, glm::vec3> attached_;
  std::string highlighted_;
  std::optional<Drag> drag_;
};

}  // namespace motes::editor
