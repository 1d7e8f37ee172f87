// A material's mesh, as every renderer draws it.
#pragma once

#include <string>
#include <vector>

#include "motes/assets.h"

namespace motes::render {

struct DrawnMesh {
  Mesh mesh{};
  std::vector<Diagnostic> problems{};  ///< Its warnings, or why it failed.
  bool isPlaceholder = false;
};

/// One that fails to load is placeholderMesh(). Without `usesOwnTexture` it has no base colour, and its coordinates are
/// the file's and not an atlas's.
DrawnMesh loadDrawnMesh(const std::string& path, bool usesOwnTexture, const FileReader& files);

}  // namespace motes::render
