// What the readers of mesh files share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "motes/assets.h"

namespace motes::assets {

/// The most triangles, and the most vertices, that a file may expand to.
inline constexpr std::size_t kMaxMeshElements = std::size_t{1} << 22;

struct MeshSource {
  const std::string& path;
  std::string_view bytes;
  const FileReader& files;
  std::vector<Diagnostic>& warnings;

  /// The image or, with a warning, the placeholder.
  [[nodiscard]] Image textureOrPlaceholder(Result<Image> image) const;
};

/// Thrown by a reader to give up, and caught by loadMesh.
struct BadMesh {
  std::string cause;
};

/// Throws BadMesh past kMaxMeshElements.
void checkMeshSize(std::size_t elements);

/// The first line of a library's message.
std::string firstLine(std::string_view text);

/// Each leaves a vertex's normal zero where the file gives none and the faces are flat.
Mesh readGltf(const MeshSource& source);
Mesh readObj(const MeshSource& source);

}  // namespace motes::assets
