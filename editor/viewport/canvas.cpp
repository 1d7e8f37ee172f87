#include "viewport/canvas.h"

#include <QOffscreenSurface>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>

namespace motes::editor {

Canvas::Canvas(QOffscreenSurface& surface) {
  if (!context_.create() || !context_.makeCurrent(&surface)) return;
  view_ = std::make_unique<stage::View>([this](const char* name) { return context_.getProcAddress(name); });
}

Canvas::~Canvas() = default;

Picture Canvas::draw(const DrawList& list, QSize size, const stage::ViewOptions& options) {
  Picture picture{.camera = list.camera()};
  if (!view_) {
    picture.diagnostics.push_back({.file = "OpenGL", .cause = "the graphics driver offers no OpenGL 3.3"});
    return picture;
  }
  if (!target_ || target_->size() != size) target_ = std::make_unique<QOpenGLFramebufferObject>(size);
  target_->bind();
  context_.functions()->glViewport(0, 0, size.width(), size.height());
  picture.stats = view_->draw(list, options);
  picture.diagnostics = view_->diagnostics();
  picture.image = target_->toImage();
  picture.image.convertTo(QImage::Format_RGB32);
  return picture;
}

void Canvas::reloadAssets() {
  if (view_) view_->reload();
}

}  // namespace motes::editor
