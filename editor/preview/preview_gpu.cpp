#include "preview/preview_gpu.h"

namespace motes::editor {

bool createSharedContext(QOpenGLContext& context) {
  // Some drivers give no more than is asked for.
  for (const int major : {4, 3}) {
    QSurfaceFormat format = QSurfaceFormat::defaultFormat();
    format.setVersion(major, 3);
    context.setFormat(format);
    context.setShareContext(QOpenGLContext::globalShareContext());
    if (context.create()) return true;
  }
  return false;
}

Device* PreviewGpu::device() {
  if (compute_) return compute_->device();
  gl::GetProcAddress getProcAddress;
  // Without a context that the viewport can draw from, it is of no use, and says so in the world's warnings.
  if (createSharedContext(context_.emplace()) && context_->shareContext() && context_->makeCurrent(&surface_))
    getProcAddress = [this](const char* name) { return context_->getProcAddress(name); };
  return compute_.emplace(getProcAddress).device();
}

void PreviewGpu::stop() {
  compute_.reset();
  context_.reset();
}

}  // namespace motes::editor
