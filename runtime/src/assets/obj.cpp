// Wavefront OBJ, with the colours and diffuse texture of its MTL files.
#include <array>
#include <map>
#include <sstream>

#include "assets/files.h"
#include "assets/libraries/tiny_obj.h"
#include "assets/mesh_file.h"
#include "assets/normals.h"
#include "assets/paths.h"

namespace motes::assets {
namespace {

class MaterialFiles final : public tinyobj::MaterialReader {
 public:
  explicit MaterialFiles(const MeshSource& source) : source_(source) {}

  bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                  std::map<std::string, int>* indices, std::string* warning, std::string* error) override {
    const std::string path = resolveAssetPath(source_.path, name);
    const auto bytes = readAsset(path, source_.files);
    if (!bytes) {
      source_.warnings.push_back({.severity = Severity::Warning,
                                  .file = source_.path,
                                  .cause = "its materials " + path + ": " + firstCause(bytes.error())});
      return false;
    }
    std::istringstream stream(*bytes);
    const std::size_t first = materials->size();
    tinyobj::LoadMtl(indices, materials, &stream, warning, error);
    for (tinyobj::material_t& material : std::span(*materials).subspan(first)) {
      material.diffuse_texname = resolveAssetPath(path, material.diffuse_texname);
    }
    return true;
  }

 private:
  const MeshSource& source_;
};

const float* entry(const std::vector<float>& numbers, int index, std::size_t width, const char* noun) {
  if (index >= 0 && (index + std::size_t{1}) * width <= numbers.size()) return &numbers[index * width];
  throw BadMesh{std::string("a face refers to a ") + noun + " that doesn't exist"};
}

Vec3 vec3At(const std::vector<float>& numbers, int index, const char* noun) {
  const float* at = entry(numbers, index, 3, noun);
  return {at[0], at[1], at[2]};
}

class ObjBuilder {
 public:
  explicit ObjBuilder(const MeshSource& source) : source_(source) {}

  Mesh run() {
    // The triangulation skips a face with a bad index, so the first pass is there to report one.
    for (const tinyobj::shape_t& shape : parse(false)) {
      for (const tinyobj::index_t& corner : shape.mesh.indices)
        entry(arrays_.vertices, corner.vertex_index, 3, "vertex");
    }
    for (const tinyobj::shape_t& shape : parse(true)) {
      const tinyobj::mesh_t& faces = shape.mesh;
      for (std::size_t face = 0; face < faces.indices.size() / 3; ++face) {
        addFace(std::span(faces.indices).subspan(3 * face, 3), faces.material_ids.at(face),
                faces.smoothing_group_ids.at(face));
      }
    }
    for (const auto& [vertex, sum] : smoothed_) mesh_.vertices[vertex].normal = *sum;
    return std::move(mesh_);
  }

 private:
  std::vector<tinyobj::shape_t> parse(bool triangulate) {
    std::istringstream stream{std::string(source_.bytes)};
    MaterialFiles files(source_);
    std::vector<tinyobj::shape_t> shapes;
    std::string warning, error;
    if (tinyobj::LoadObj(&arrays_, &shapes, &materials_, &warning, &error, &stream, triangulate ? &files : nullptr,
                         triangulate)) {
      return shapes;
    }
    throw BadMesh{"this isn't valid OBJ: " + firstLine(error)};
  }

  void addFace(std::span<const tinyobj::index_t> corners, int material, unsigned group) {
    checkMeshSize(mesh_.indices.size() / 3 + 1);
    const auto place = [&](int corner) { return vec3At(arrays_.vertices, corners[corner].vertex_index, "vertex"); };
    const Vec3 normal = faceNormal(place(0), place(1), place(2));
    for (const tinyobj::index_t& corner : corners) {
      const Key key{corner.vertex_index, corner.normal_index, corner.texcoord_index, material, static_cast<int>(group)};
      const auto [found, isNew] = vertices_.try_emplace(key, static_cast<std::uint32_t>(mesh_.vertices.size()));
      if (isNew) mesh_.vertices.push_back(makeVertex(corner, material));
      mesh_.indices.push_back(found->second);
      if (corner.normal_index != -1 || group == 0) continue;
      Vec3& sum = normalSums_[{corner.vertex_index, group}];
      sum = sum + normal;
      if (isNew) smoothed_.emplace_back(found->second, &sum);
    }
  }

  MeshVertex makeVertex(const tinyobj::index_t& corner, int materialIndex) {
    MeshVertex vertex{.position = vec3At(arrays_.vertices, corner.vertex_index, "vertex")};
    if (corner.normal_index != -1) vertex.normal = vec3At(arrays_.normals, corner.normal_index, "normal");
    if (corner.texcoord_index != -1) {
      const float* uv = entry(arrays_.texcoords, corner.texcoord_index, 2, "texture coordinate");
      vertex.uv = {uv[0], 1 - uv[1]};  // OBJ counts from the bottom.
    }
    const Vec3 color = vec3At(arrays_.colors, corner.vertex_index, "vertex");
    vertex.color = {color.x, color.y, color.z, 1};
    if (materialIndex < 0) return vertex;

    const tinyobj::material_t& material = materials_.at(materialIndex);
    vertex.color.a = material.dissolve;
    // Exporters write any grey beside a texture, and viewers ignore it.
    if (material.diffuse_texname.empty()) {
      vertex.color = {color.x * material.diffuse[0], color.y * material.diffuse[1], color.z * material.diffuse[2],
                      material.dissolve};
    } else if (!mesh_.baseColor) {
      mesh_.baseColor = source_.textureOrPlaceholder(loadImage(material.diffuse_texname, source_.files));
    }
    return vertex;
  }

  using Key = std::array<int, 5>;

  const MeshSource& source_;
  tinyobj::attrib_t arrays_;
  std::vector<tinyobj::material_t> materials_;
  std::map<Key, std::uint32_t> vertices_;
  std::map<std::pair<int, unsigned>, Vec3> normalSums_;  // For each position in each smoothing group.
  std::vector<std::pair<std::uint32_t, const Vec3*>> smoothed_;
  Mesh mesh_;
};

}  // namespace

Mesh readObj(const MeshSource& source) { return ObjBuilder(source).run(); }

}  // namespace motes::assets
