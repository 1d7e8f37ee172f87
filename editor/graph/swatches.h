// The pictures on value nodes, drawn on another thread.
#pragma once

#include <QImage>
#include <functional>
#include <map>
#include <string>

#include "document/background.h"
#include "document/document.h"

namespace motes::editor {

/// Keeps a picture of each of a document's pixelValues.
class Swatches {
 public:
  /// `onDrawn` is called, on this thread, when there are new pictures.
  Swatches(const Document& document, std::function<void()> onDrawn);

  /// The last that was drawn. Null before that, and for a value with an error.
  [[nodiscard]] QImage of(const std::string& name) const;
  /// Draws those whose values, or what those read, have changed.
  void update();
  /// Draws them all again, for when textures have changed on disk.
  void reload();

 private:
  struct Swatch {
    EffectDesc source;  ///< All that the picture depends on.
    QImage picture;
  };
  using ByName = std::map<std::string, Swatch>;

  const Document& document_;
  std::function<void()> onDrawn_;
  std::shared_ptr<const ByName> drawn_ = std::make_shared<ByName>();
  bool isDrawing_ = false, isStale_ = false, mustReload_ = false;
  Background background_;
};

}  // namespace motes::editor
