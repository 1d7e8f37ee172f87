// The GPU back end behind a preview, in an OpenGL context that shares its objects with the viewport's.
#pragma once

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <optional>

#include "motes/gl_compute.h"

namespace motes::editor {

/// Of OpenGL 4.3 or, failing that, 3.3. All such contexts share their objects.
bool createSharedContext(QOpenGLContext& context);

/// Make and destroy it on the window's thread, and call its functions on the preview's.
class PreviewGpu {
 public:
  PreviewGpu() { surface_.create(); }

  /// The first call starts the back end, whose context then stays current.
  [[nodiscard]] Device* device();
  /// Call it once no world uses the device.
  void stop();

 private:
  QOffscreenSurface surface_;
  std::optional<QOpenGLContext> context_;
  std::optional<gl::Compute> compute_;
};

}  // namespace motes::editor
