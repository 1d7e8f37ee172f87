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
};

/// Make, use and destroy it on one thread, which needn't be the window's. The surface must be made on the window's.
class Canvas {
 public:
  explicit Canvas(QOffscreenSurface& surface);
  ~Canvas();

  /// Told the share that has been drawn, several times a second. False leaves the picture as it is then.
  using Progress = std::function<bool(double share)>;
  Picture draw(const DrawList& list, QSize size, stage::ViewOptions options, const Progress& progress);
  void reloadAssets();

 private:
  QOpenGLContext context_;
  std::unique_ptr<stage::View> view_;
  std::unique_ptr<QOpenGLFramebufferObject> target_;
};

}  // namespace motes::editor
