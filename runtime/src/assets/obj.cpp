// Wavefront OBJ, with the colours and textures of its MTL files.
#include <array>
#include <map>
#include <sstream>

#include "assets/mesh_file.h"
#include "assets/normals.h"
#include "assets/obj_materials.h"
#include "model/unicode.h"

namespace motes::assets {
namespace {

/// Comments and names come in any code page, so UTF-8 is not insisted on.
std::string textOf(std::string_view bytes) {
  DecodedText decoded = toUtf8(bytes);
  if (decoded.error) throw BadMesh{decoded.error->cause};
  return std::move(decoded.text);
}

const float* entry(const std::vector<float>& numbers, int index, std::size_t width, const char* noun) {
  if (index >= 0 && (index + std::size_t{1}) * width <= numbers.size()) return &numbers[index * width];
  throw BadMesh{std::string("a face refers to a ") + noun + " that doesn't exist"};
}

Vec3 vec3At(const std::vector<float>& numbers, int index, const char* noun) {
  const float* at = entry(numbers, index, 3, noun);
  return {at[0], at[1], at[2]};
}

const tinyobj::texture_option_t& textureOptions(const tinyobj::material_t& material) {
  return material.diffuse_texname.empty() ? material.alpha_texopt : material.diffuse_texopt;
}

class ObjBuilder {
 public:
  explicit ObjBuilder(const MeshSource& source) : source_(source), materialFiles_(source) {}

  Model run() {
    text_ = materialFiles_.protectNames(textOf(source_.bytes));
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
    for (const auto& [vertex, sum] : smoothed_) model_.mesh.vertices[vertex].normal = *sum;
    addSurfaces();
    return std::move(model_);
  }

 private:
  std::vector<tinyobj::shape_t> parse(bool triangulate) {
    std::istringstream stream(text_);
    std::vector<tinyobj::shape_t> shapes;
    std::string warning, error;
    if (tinyobj::LoadObj(&arrays_, &shapes, &materials_, &warning, &error, &stream,
                         triangulate ? &materialFiles_ : nullptr, triangulate)) {
      return shapes;
    }
    throw BadMesh{"this isn't valid OBJ: " + firstLine(error)};
  }

  void addFace(std::span<const tinyobj::index_t> corners, int material, unsigned group) {
    checkMeshSize(model_.mesh.indices.size() / 3 + 1);
    const auto position = [&](int corner) { return vec3At(arrays_.vertices, corners[corner].vertex_index, "vertex"); };
    const Vec3 normal = faceNormal(position(0), position(1), position(2));
    for (const tinyobj::index_t& corner : corners) {
      const Key key{corner.vertex_index, corner.normal_index, corner.texcoord_index, material, static_cast<int>(group)};
      const auto [found, isNew] = vertices_.try_emplace(key, static_cast<std::uint32_t>(model_.mesh.vertices.size()));
      if (isNew) model_.addVertex(makeVertex(corner, material), material + 1);
      model_.mesh.indices.push_back(found->second);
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
    }
    const tinyobj::texture_option_t& options = textureOptions(material);
    vertex.uv = {vertex.uv.x * options.scale[0] + options.origin_offset[0],
                 vertex.uv.y * options.scale[1] + (1 - options.scale[1] - options.origin_offset[1])};
    return vertex;
  }

  /// The first is for faces with no material.
  void addSurfaces() {
    using Paths = std::pair<std::string, std::string>;
    std::map<Paths, int> images;
    std::vector<Paths> paths;
    model_.surfaces.emplace_back();
    for (const tinyobj::material_t& material : materials_) {
      Surface& surface = model_.surfaces.emplace_back();
      if (material.dissolve > 0 && material.dissolve < 1) surface.alphaMode = AlphaMode::Blend;
      if (textureOptions(material).clamp) surface.wrap = {Wrap::Clamp, Wrap::Clamp};
      if (material.diffuse_texname.empty() && material.alpha_texname.empty()) continue;
      const auto [image, isNew] =
          images.try_emplace({material.diffuse_texname, material.alpha_texname}, static_cast<int>(paths.size()));
      if (isNew) paths.push_back(image->first);
      surface.image = image->second;
    }
    model_.readImage = [source = source_, paths = std::move(paths)](int image) {
      return readObjTexture(source, paths[image].first, paths[image].second);
    };
  }

  using Key = std::array<int, 5>;

  const MeshSource& source_;
  ObjMaterialFiles materialFiles_;
  std::string text_;
  tinyobj::attrib_t arrays_;
  std::vector<tinyobj::material_t> materials_;
  std::map<Key, std::uint32_t> vertices_;
  std::map<std::pair<int, unsigned>, Vec3> normalSums_;  // For each position in each smoothing group.
  std::vector<std::pair<std::uint32_t, const Vec3*>> smoothed_;
  Model model_;
};

}  // namespace

Model readObj(const MeshSource& source) { return ObjBuilder(source).run(); }

}  // namespace motes::assets
