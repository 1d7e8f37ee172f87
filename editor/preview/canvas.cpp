#include "preview/canvas.h"

#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <algorithm>

#include "preview/preview_gpu.h"

namespace motes::editor {
namespace {

constexpr std::size_t kLeastPiece = 64, kFirstPiece = 512, kMostPiece = 32768;
constexpr double kPieceNanoseconds = 1e8;
constexpr QSize kCountingSize(320, 320);

}  // namespace

Canvas::Canvas(QOffscreenSurface& surface) {
  if (!createSharedContext(context_) || !context_.makeCurrent(&surface)) return;
  view_ = std::make_unique<stage::View>([this](const char* name) { return context_.getProcAddress(name); });
}

Canvas::~Canvas() = default;

std::function<std::size_t(std::size_t)> Canvas::paceOf(const DrawList& list, const Progress& progress,
                                                       bool& isUnfinished) {
  // OpenGL can't be stopped, so it is given only as much at a time as it has just been seen to draw quickly.
  return [&, piece = kFirstPiece, sincePiece = QElapsedTimer()](std::size_t drawn) mutable -> std::size_t {
    if (drawn > 0) {
      context_.functions()->glFinish();
      const double share = kPieceNanoseconds / static_cast<double>(sincePiece.nsecsElapsed() + 1);
      piece = std::clamp(static_cast<std::size_t>(static_cast<double>(piece) * std::min(share, 4.0)), kLeastPiece,
                         kMostPiece);
    }
    sincePiece.start();
    const std::size_t all = list.sprites().size() + list.meshes().size();
    isUnfinished = !progress(static_cast<double>(drawn) / static_cast<double>(all));
    return isUnfinished ? 0 : piece;
  };
}

std::optional<stage::Overdraw> Canvas::countLayers(const DrawList& list, QSize size, const Progress& progress) {
  if (!view_) return std::nullopt;
  const QSize small = size.scaled(size.boundedTo(kCountingSize), Qt::KeepAspectRatio).expandedTo({1, 1});
  bool isUnfinished = false;
  const stage::Overdraw counted =
      view_->countLayers(list, small.width(), small.height(), paceOf(list, progress, isUnfinished));
  return isUnfinished ? std::nullopt : std::optional(counted);
}

Picture Canvas::draw(const DrawList& list, QSize size, stage::ViewOptions options, const Progress& progress) {
  Picture picture{.camera = list.camera()};
  if (!view_) {
    picture.diagnostics.push_back({.file = "OpenGL", .cause = "the graphics driver offers no OpenGL 3.3"});
    return picture;
  }
  if (!target_ || target_->size() != size) target_ = std::make_unique<QOpenGLFramebufferObject>(size);
  target_->bind();
  context_.functions()->glViewport(0, 0, size.width(), size.height());
  options.pace = paceOf(list, progress, picture.isUnfinished);
  picture.stats = view_->draw(list, options);
  picture.diagnostics = view_->diagnostics();
  picture.image = target_->toImage();
  picture.image.convertTo(QImage::Format_RGB32);
  if (options.debugView == gl::DebugView::Overdraw && !picture.isUnfinished)
    picture.overdraw = countLayers(list, size, progress);
  return picture;
}

void Canvas::reloadAssets() {
  if (view_) view_->reload();
}

}  // namespace motes::editor
