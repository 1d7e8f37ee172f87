#include "render/drawn_mesh.h"

#include <utility>

namespace motes::render {

DrawnMesh loadDrawnMesh(const std::string& path, bool usesOwnTexture, const FileReader& files) {
  DrawnMesh drawn;
  Result<Mesh> loaded = loadMesh(path, files, &drawn.problems);
  if (!loaded) drawn.problems = loaded.error().diagnostics;
  drawn.isPlaceholder = !loaded;
  Mesh& mesh = drawn.mesh = loaded ? std::move(*loaded) : placeholderMesh();
  if (!usesOwnTexture) {
    mesh.baseColor.reset();
    for (std::size_t i = 0; i < mesh.originalUvs.size(); ++i) mesh.vertices[i].uv = mesh.originalUvs[i];
  }
  return drawn;
}

}  // namespace motes::render
