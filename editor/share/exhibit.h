// One effect, made ready for a page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/bundle.h"
#include "motes/effect.h"
#include "stage/framing.h"

namespace motes::share {

struct Exhibit {
  std::string title, fileName;
  /// It holds only the files that go into the page.
  files::Bundle bundle;
  /// Compiled from the bundle alone, as a browser will.
  Effect effect{};
  stage::Framing framing{};
  double bestMoment = 0;             ///< When a still picture shows the most.
  std::optional<double> duration{};  ///< None if it is endless.
  std::string thumbnail{};           ///< A WebP file, or nothing.

  [[nodiscard]] FileReader reader() const;
};

/// Refuses an effect that wouldn't load in a browser, or has a bad asset. `source` is its file's path, if it has one.
Result<Exhibit> makeExhibit(files::Bundle bundle, const std::string& source);

/// Gives each a thumbnail, in an OpenGL context of its own. With none to be had, it leaves them as they are.
void drawThumbnails(std::vector<Exhibit>& exhibits);

}  // namespace motes::share
