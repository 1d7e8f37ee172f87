// A picture of each emitter of an effect by itself, drawn on another thread.
#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <functional>
#include <string>

#include "document/background.h"
#include "motes/effect.h"

namespace motes::editor {

class EmitterPictures {
 public:
  EmitterPictures();

  /// Calls `deliver` with each emitter's name and picture, which is null if it has no particles to show. It replaces
  /// any request before.
  void request(const Effect& effect, const std::function<void(const std::string&, const QImage&)>& deliver);

 private:
  QOffscreenSurface surface_;
  Background background_;
};

}  // namespace motes::editor
