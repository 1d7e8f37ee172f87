// loadImage and loadMesh: the choice between built-in assets and files, and the checks that every mesh passes.
#include <algorithm>
#include <new>
#include <utility>

#include "assets/builtin/builtin.h"
#include "assets/compressed/texture_file.h"
#include "assets/files.h"
#include "assets/image_file.h"
#include "assets/mesh_file.h"
#include "assets/mesh_geometry.h"
#include "assets/normals.h"
#include "assets/paths.h"
#include "assets/read_mesh_file.h"
#include "assets/ring_mesh.h"
#include "model/declaration.h"
#include "model/file_format.h"
#include "model/suggest.h"

namespace motes {
namespace assets {

Result<Image> MeshSource::readTexture(const std::string& texturePath) const {
  if (isBuiltinPath(texturePath)) return loadImage(texturePath);
  const Result<std::string> file = readAsset(texturePath, files);
  return file ? decodeImage(*file, texturePath) : file.error();
}

void MeshSource::warn(std::string cause) const {
  warnings.push_back({.severity = Severity::Warning, .file = path, .cause = std::move(cause)});
}

void checkMeshSize(std::size_t elements) {
  if (elements <= kMaxMeshElements) return;
  throw BadMesh{"the mesh is too large: the limit is " + std::to_string(kMaxMeshElements) + " vertices or triangles"};
}

std::string firstLine(std::string_view text) { return std::string(text.substr(0, text.find('\n'))); }

}  // namespace assets

namespace {

using namespace assets;

constexpr const char* kNoMemoryForImage = "there isn't enough memory for the image";

Result<std::size_t> findBuiltin(std::span<const BuiltinAsset> assets, const std::string& path,
                                const std::string& kind) {
  std::vector<std::string_view> names;
  for (const BuiltinAsset& asset : assets) {
    if (equalIgnoringCase(asset.path, path)) return names.size();
    names.emplace_back(asset.path);
  }
  return fileError(path, "there is no such built-in " + kind + suggestion(path, names));
}

bool isFinite(const MeshVertex& v) {
  const float numbers[] = {v.position.x, v.position.y, v.position.z, v.uv.x,   v.uv.y,
                           v.color.r,    v.color.g,    v.color.b,    v.color.a};
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

// A vertex with no normal takes its face's, and is copied where faces disagree.
void completeNormals(Model& model) {
  Mesh& mesh = model.mesh;
  std::vector<bool> flat(mesh.vertices.size());
  for (std::size_t i = 0; i < flat.size(); ++i) {
    mesh.vertices[i].normal = normalized(mesh.vertices[i].normal);
    flat[i] = mesh.vertices[i].normal == Vec3{};
  }
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const std::span corners(&mesh.indices[first], 3);
    const auto position = [&](int corner) { return mesh.vertices[corners[corner]].position; };
    const Vec3 normal = normalized(faceNormal(position(0), position(1), position(2)), {0, 1, 0});
    for (std::uint32_t& index : corners) {
      if (!flat[index]) continue;
      const MeshVertex vertex = mesh.vertices[index];
      if (vertex.normal != Vec3{} && vertex.normal != normal) {
        model.addVertex(vertex, model.surfaceOfVertex[index]);
        index = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
        flat.push_back(false);
      }
      mesh.vertices[index].normal = normal;
    }
  }
  // A vertex that no triangle uses still has no normal.
  for (MeshVertex& vertex : mesh.vertices) {
    if (vertex.normal == Vec3{}) vertex.normal = {0, 1, 0};
  }
}

/// A part of a file may turn out to have no vertices.
void dropUnusedSurfaces(Model& model) {
  constexpr std::uint32_t kUnused = ~std::uint32_t{0};
  std::vector<std::uint32_t> newIndices(model.surfaces.size(), kUnused);
  std::vector<Surface> used;
  for (std::uint32_t& surface : model.surfaceOfVertex) {
    if (newIndices[surface] == kUnused) {
      newIndices[surface] = static_cast<std::uint32_t>(used.size());
      used.push_back(model.surfaces[surface]);
    }
    surface = newIndices[surface];
  }
  model.surfaces = std::move(used);
}

Model readModel(const MeshSource& source) {
  const std::size_t start = source.bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  if (start == std::string_view::npos) throw BadMesh{"the file is empty"};
  const std::string name = asciiLowerCase(source.path), wanted = "a glTF, GLB or OBJ mesh";
  const bool isGlb = source.bytes.starts_with("glTF");
  if (auto cause = wrongFormatCause(source.bytes, wanted); cause && !isGlb) throw BadMesh{std::move(*cause)};
  const bool gltf = isGlb || source.bytes[start] == '{' || name.ends_with(".gltf") || name.ends_with(".glb");
  Model model = gltf ? readGltf(source) : readObj(source);
  if (model.mesh.indices.empty()) {
    throw BadMesh{gltf || name.ends_with(".obj") ? "the file has no triangles" : "this isn't " + wanted};
  }
  if (!std::ranges::all_of(model.mesh.vertices, isFinite)) throw BadMesh{"a vertex holds a number that isn't finite"};
  completeNormals(model);
  dropUnusedSurfaces(model);
  return model;
}

/// `finish` is given a file's model while its textures can still be read.
Result<Mesh> loadModel(const std::string& path, const FileReader& files, std::vector<Diagnostic>* warnings,
                       const std::function<void(Model&, const MeshSource&)>& finish) {
  if (isBuiltinPath(path)) {
    if (std::optional<Mesh> ring = makeRingMesh(path)) return std::move(*ring);
    const auto index = findBuiltin(builtinMeshes(), path, "mesh");
    if (!index) return index.error();
    return makeBuiltinMesh(*index);
  }
  return readMeshFile(path, files, warnings, [&](const MeshSource& source) {
    Model model = readModel(source);
    finish(model, source);
    return std::move(model.mesh);
  });
}

}  // namespace

Result<StoredImage> assets::loadStoredImage(const std::string& path, const FileReader& files) {
  try {
    if (isBuiltinPath(path)) {
      const auto index = findBuiltin(builtinImages(), path, "texture");
      if (!index) return index.error();
      return StoredImage(makeBuiltinImage(*index));
    }
    const auto bytes = readAsset(path, files);
    if (!bytes) return bytes.error();
    if (isTextureFile(*bytes)) return readTextureFile(*bytes, path);
    Result<Image> image = decodeImage(*bytes, path);
    if (!image) return image.error();
    return StoredImage(upright(std::move(*image), *bytes));
  } catch (const std::bad_alloc&) {
    return fileError(path, kNoMemoryForImage);
  }
}

Result<Image> loadImage(const std::string& path, const FileReader& files) {
  Result<StoredImage> stored = loadStoredImage(path, files);
  if (!stored) return stored.error();
  try {
    return toImage(std::move(*stored));
  } catch (const std::bad_alloc&) {
    return fileError(path, kNoMemoryForImage);
  }
}

Result<Mesh> loadMesh(const std::string& path, const FileReader& files, std::vector<Diagnostic>* warnings) {
  return loadModel(path, files, warnings, applySurfaces);
}

Result<AnimatedMesh> loadAnimatedMesh(const std::string& path, const FileReader& files, std::size_t animation) {
  if (path == kFigurePath) return makeFigure();
  return readMeshFile(path, files, nullptr,
                      [&](const MeshSource& source) { return readGltfAnimation(source, animation); });
}

MeshGeometry loadMeshGeometry(const std::string& path, const FileReader& files) {
  MeshGeometry geometry;
  Result<Mesh> mesh = loadModel(path, files, nullptr, [&](const Model& model, const MeshSource& /*source*/) {
    const auto blends = [](const Surface& surface) { return surface.alphaMode == AlphaMode::Blend; };
    geometry.hasTranslucentPart = std::ranges::any_of(model.surfaces, blends);
    geometry.isUnlit = std::ranges::all_of(model.surfaces, &Surface::isUnlit);
    geometry.animations = model.animations;
  });
  if (path == kFigurePath) geometry.animations.emplace_back(kFigureAnimation);
  geometry.errors = mesh.error().diagnostics;
  geometry.mesh = mesh ? std::move(*mesh) : placeholderMesh();
  Bounds& bounds = geometry.bounds;
  bounds.min = bounds.max = geometry.mesh.vertices[0].position;
  for (const MeshVertex& vertex : geometry.mesh.vertices) {
    bounds = {lowest(bounds.min, vertex.position), highest(bounds.max, vertex.position)};
  }
  return geometry;
}

}  // namespace motes
