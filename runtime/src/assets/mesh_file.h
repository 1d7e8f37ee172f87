// What the readers of mesh files share.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "motes/assets.h"

namespace motes {
struct AnimatedMesh;
}

namespace motes::assets {

/// The most triangles, and the most vertices, that a file may expand to.
inline constexpr std::size_t kMaxMeshElements = std::size_t{1} << 22;

struct MeshSource {
  const std::string& path;
  std::string_view bytes;
  const FileReader& files;
  std::vector<Diagnostic>& warnings;

  /// Leaves EXIF rotation alone: a model's coordinates refer to the pixels as they are stored.
  [[nodiscard]] Result<Image> readTexture(const std::string& texturePath) const;
  void warn(std::string cause) const;
};

enum class Wrap { Repeat, Clamp, Mirror };

enum class AlphaMode {
  Unstated,  ///< Alpha is kept, for the effect's renderer to use as it likes.
  Opaque,
  Mask,
  Blend,
};

/// What a material does besides tinting its vertices.
struct Surface {
  static constexpr int kUntextured = -1;

  int image = kUntextured;  ///< For Model::readImage.
  std::array<Wrap, 2> wrap{};
  AlphaMode alphaMode = AlphaMode::Unstated;
  float alphaCutoff = 0.5F;
  bool isUnlit = false;
};

/// A mesh file, before its textures are read. It refers to its MeshSource.
struct Model {
  Mesh mesh{};
  std::vector<Surface> surfaces{};
  std::vector<std::uint32_t> surfaceOfVertex{};
  std::vector<std::string> animations{};
  std::function<Result<Image>(int image)> readImage{};

  void addVertex(const MeshVertex& vertex, std::size_t surface) {
    mesh.vertices.push_back(vertex);
    surfaceOfVertex.push_back(static_cast<std::uint32_t>(surface));
  }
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
Model readGltf(const MeshSource& source);
Model readObj(const MeshSource& source);

AnimatedMesh readGltfAnimation(const MeshSource& source, std::size_t animation);

/// Gives the mesh the appearance of all its surfaces, with one texture at most.
void applySurfaces(Model& model, const MeshSource& source);

}  // namespace motes::assets
