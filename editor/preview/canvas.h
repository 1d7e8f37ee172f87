// Draws the stage into pictures, with an OpenGL context of its own.
#pragma once

#include <QImage>
#include <QOpenGLContext>
#include <memory>

#include "stage/view.h"

class QOffscreenSurface;
class QOpenGLFramebufferObject;

namespace motes::editor {

struct Picture {
  QImage image{};  ///< Null if there is no OpenGL to draw with.
  Camera camera{};
  gl::DrawStats stats{};
  bool isUnfinished = false;
  std::vector<Diagnostic> diagnostics{};
  std::optional<stage::Overdraw> overdraw{};  ///< In that debug view.
};

/// Make, use and destroy it on one thread, which needn't be the window's. The surface must be made on the window's.
class Canvas {
 public:
  explicit Canvas(QOffscreenSurface& surface);
  ~Canvas();

  /// Told the share that has been drawn, several times a second. False leaves the picture as it is then.
  using Progress = std::function<bool(double share)>;
  Picture draw(const DrawList& list, QSize size, stage::ViewOptions options, const Progress& progress);
  /// For a view of that size, though it counts in a smaller one. None if `progress` has stopped it.
  std::optional<stage::Overdraw> countLayers(const DrawList& list, QSize size, const Progress& progress);
  void reloadAssets();

 private:
  /// For stage::ViewOptions::pace. It sets `isUnfinished` if `progress` stops the drawing.
  std::function<std::size_t(std::size_t)> paceOf(const DrawList& list, const Progress& progress, bool& isUnfinished);

  QOpenGLContext context_;
  std::unique_ptr<stage::View> view_;
  std::unique_ptr<QOpenGLFramebufferObject> target_;
};

}  // namespace motes::editor
