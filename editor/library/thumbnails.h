// Pictures of effects, drawn on another thread and kept on disk.
#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <functional>

#include "document/background.h"
#include "library/library.h"

namespace motes::editor {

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
