// loadImage and loadMesh: the choice between built-in assets and files, and the checks that every mesh passes.
#include <algorithm>
#include <exception>
#include <new>
#include <utility>

#include "assets/builtin/builtin.h"
#include "assets/files.h"
#include "assets/image_file.h"
#include "assets/mesh_file.h"
#include "assets/normals.h"
#include "assets/paths.h"
#include "model/declaration.h"
#include "model/suggest.h"

namespace motes {
namespace assets {

Image MeshSource::textureOrPlaceholder(Result<Image> image) const {
  if (image) return std::move(*image);
  const Diagnostic& problem = image.error().diagnostics.front();
  warnings.push_back(
      {.severity = Severity::Warning, .file = path, .cause = "its texture " + problem.file + ": " + problem.cause});
  return placeholderImage();
}

void checkMeshSize(std::size_t elements) {
  if (elements <= kMaxMeshElements) return;
  throw BadMesh{"the mesh is too large: the limit is " + std::to_string(kMaxMeshElements) + " vertices or triangles"};
}

std::string firstLine(std::string_view text) { return std::string(text.substr(0, text.find('\n'))); }

}  // namespace assets

namespace {

using namespace assets;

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
void completeNormals(Mesh& mesh) {
  std::vector<bool> flat(mesh.vertices.size());
  for (std::size_t i = 0; i < flat.size(); ++i) {
    mesh.vertices[i].normal = normalized(mesh.vertices[i].normal);
    flat[i] = mesh.vertices[i].normal == Vec3{};
  }
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const std::span corners(&mesh.indices[first], 3);
    const auto place = [&](int corner) { return mesh.vertices[corners[corner]].position; };
    const Vec3 normal = normalized(faceNormal(place(0), place(1), place(2)), {0, 1, 0});
    for (std::uint32_t& index : corners) {
      if (!flat[index]) continue;
      const MeshVertex vertex = mesh.vertices[index];
      if (vertex.normal != Vec3{} && vertex.normal != normal) {
        index = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(vertex);
        flat.push_back(false);
      }
      mesh.vertices[index].normal = normal;
    }
  }
  for (MeshVertex& unused : mesh.vertices) {
    if (unused.normal == Vec3{}) unused.normal = {0, 1, 0};
  }
}

Mesh readMesh(MeshSource source) {
  if (source.bytes.starts_with("\xEF\xBB\xBF")) source.bytes.remove_prefix(3);
  const std::size_t start = source.bytes.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) throw BadMesh{"the file is empty"};
  const std::string name = asciiLowerCase(source.path);
  const bool gltf = source.bytes.starts_with("glTF") || source.bytes[start] == '{' || name.ends_with(".gltf") ||
                    name.ends_with(".glb");
  Mesh mesh = gltf ? readGltf(source) : readObj(source);
  if (mesh.indices.empty()) {
    throw BadMesh{gltf || name.ends_with(".obj") ? "the file has no triangles" : "this isn't a glTF, GLB or OBJ mesh"};
  }
  if (!std::ranges::all_of(mesh.vertices, isFinite)) throw BadMesh{"a vertex holds a number that isn't finite"};
  completeNormals(mesh);
  return mesh;
}

}  // namespace

Result<Image> loadImage(const std::string& path, const FileReader& files) {
  if (isBuiltinPath(path)) {
    const auto index = findBuiltin(builtinImages(), path, "texture");
    if (!index) return index.error();
    return makeBuiltinImage(*index);
  }
  const auto bytes = readAsset(path, files);
  if (!bytes) return bytes.error();
  try {
    return decodeImage(*bytes, path);
  } catch (const std::bad_alloc&) {
    return fileError(path, "there isn't enough memory for the image");
  }
}

Result<Mesh> loadMesh(const std::string& path, const FileReader& files, std::vector<Diagnostic>* warnings) {
  if (isBuiltinPath(path)) {
    const auto index = findBuiltin(builtinMeshes(), path, "mesh");
    if (!index) return index.error();
    return makeBuiltinMesh(*index);
  }
  const auto bytes = readAsset(path, files);
  if (!bytes) return bytes.error();
  std::vector<Diagnostic> unwanted;
  try {
    return readMesh({path, *bytes, files, warnings ? *warnings : unwanted});
  } catch (const BadMesh& bad) {
    return fileError(path, bad.cause);
  } catch (const std::bad_alloc&) {
    return fileError(path, "there isn't enough memory for the mesh");
  } catch (const std::exception& failure) {
    return fileError(path, std::string("the file is damaged: ") + failure.what());
  }
}

}  // namespace motes
