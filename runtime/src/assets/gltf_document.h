// Parsing a glTF or GLB file, and finding its images.
#pragma once

#include "assets/libraries/tiny_gltf.h"
#include "assets/mesh_file.h"

namespace motes::assets {

/// Reads the file and its buffers. Throws BadMesh.
tinygltf::Model parseGltf(const MeshSource& source);

/// Decodes a texture's image, wherever it is kept.
Result<Image> readGltfTexture(const MeshSource& source, const tinygltf::Model& model, int texture);

}  // namespace motes::assets
