// A mesh as the compiler needs it, without the cost of its textures.
#pragma once

#include "motes/assets.h"

namespace motes {

struct MeshGeometry {
  Mesh mesh{};  ///< Only its positions, normals and indices are final.
  Bounds bounds{};
  std::vector<std::string> animations{};  ///< Their names, which may be empty.
  bool hasTranslucentPart = false;
  bool isUnlit = false;              ///< Whether the file says so of every part.
  std::vector<Diagnostic> errors{};  ///< If there are any, this is placeholderMesh().
};

MeshGeometry loadMeshGeometry(const std::string& path, const FileReader& files);

}  // namespace motes
