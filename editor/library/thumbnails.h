// Pictures of effects, drawn on another thread and kept on disk.
#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <functional>

#include "document/background.h"
#include "library/library.h"

namespace motes {
class World;
}

namespace motes::editor {

class Canvas;

/// What the world shows now, filling the picture. Null if the job is cancelled.
QImage drawFramed(Canvas& canvas, World& world, QSize size, const Background::Job& job);

class Thumbnails {
 public:
  static constexpr QSize kSize{256, 192};

  Thumbnails();

  /// Calls `deliver` with each entry's path and picture, as they become ready. It replaces any request before.
  void request(const QList<LibraryEntry>& entries, const std::function<void(const QString&, const QImage&)>& deliver);

 private:
  QOffscreenSurface surface_;
  Background background_;
};

}  // namespace motes::editor
