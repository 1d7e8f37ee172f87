// Flattens a glTF scene, in its rest pose, into one mesh.
#include <algorithm>
#include <numeric>

#include "assets/gltf_accessor.h"
#include "assets/gltf_document.h"
#include "assets/normals.h"

namespace motes::assets {
namespace {

struct Affine {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin{};

  [[nodiscard]] Vec3 vector(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  [[nodiscard]] Vec3 point(Vec3 p) const { return vector(p) + origin; }
  [[nodiscard]] bool mirrors() const { return dot(cross(x, y), z) < 0; }
  [[nodiscard]] Vec3 normal(Vec3 n) const {
    return Affine{cross(y, z), cross(z, x), cross(x, y)}.vector(n) * (mirrors() ? -1.0F : 1.0F);
  }
  [[nodiscard]] Affine after(const Affine& inner) const {
    return {vector(inner.x), vector(inner.y), vector(inner.z), point(inner.origin)};
  }
};

Vec3 vec3At(const std::vector<double>& numbers, std::size_t first, Vec3 fallback = {}) {
  if (first + 3 > numbers.size()) return fallback;
  const auto at = [&](std::size_t i) { return static_cast<float>(numbers[first + i]); };
  return {at(0), at(1), at(2)};
}

Affine localTransform(const tinygltf::Node& node) {
  const auto& matrix = node.matrix;
  if (matrix.size() == 16) return {vec3At(matrix, 0), vec3At(matrix, 4), vec3At(matrix, 8), vec3At(matrix, 12)};
  const Vec3 axis = vec3At(node.rotation, 0), scale = vec3At(node.scale, 0, {1, 1, 1});
  const float w = node.rotation.size() == 4 ? static_cast<float>(node.rotation[3]) : 1;
  const auto turn = [&](Vec3 v) { return v + cross(axis, cross(axis, v) + v * w) * 2; };
  return {turn({scale.x, 0, 0}), turn({0, scale.y, 0}), turn({0, 0, scale.z}), vec3At(node.translation, 0)};
}

// KHR_texture_transform's offset and scale, which quantised files rely on.
struct UvTransform {
  Vec2 offset{}, scale{1, 1};
  int set = 0;

  explicit UvTransform(const tinygltf::TextureInfo& texture) : set(texture.texCoord) {
    const auto found = texture.extensions.find("KHR_texture_transform");
    if (found == texture.extensions.end() || !found->second.IsObject()) return;
    for (const auto& [key, pair] : {std::pair{"offset", &offset}, std::pair{"scale", &scale}}) {
      const tinygltf::Value& value = found->second.Get(key);
      if (value.ArrayLen() != 2) continue;
      *pair = {static_cast<float>(value.Get(0).GetNumberAsDouble()),
               static_cast<float>(value.Get(1).GetNumberAsDouble())};
    }
  }
};

class Flattener {
 public:
  explicit Flattener(const MeshSource& source) : source_(source), model_(parseGltf(source)) {}

  Mesh run() {
    if (model_.scenes.empty()) {
      for (const auto& mesh : model_.meshes) addMesh(mesh, {});
    } else {
      addScene(element(model_.scenes, std::max(model_.defaultScene, 0), "scene"));
    }
    return std::move(mesh_);
  }

 private:
  void addScene(const tinygltf::Scene& scene) {
    std::vector<std::pair<int, Affine>> queue;
    queue.reserve(model_.nodes.size());
    for (const int root : scene.nodes) queue.emplace_back(root, Affine{});
    std::vector<bool> seen(model_.nodes.size());
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int index = queue[next].first;
      const auto& node = element(model_.nodes, index, "node");
      if (seen[index]) throw BadMesh{"node " + std::to_string(index) + " is its own ancestor, or has two parents"};
      seen[index] = true;
      const Affine transform = queue[next].second.after(localTransform(node));
      // glTF says that a skinned mesh ignores its node's transform.
      if (node.mesh >= 0) addMesh(element(model_.meshes, node.mesh, "mesh"), node.skin >= 0 ? Affine{} : transform);
      for (const int child : node.children) queue.emplace_back(child, transform);
    }
  }

  void addMesh(const tinygltf::Mesh& mesh, const Affine& transform) {
    for (const auto& primitive : mesh.primitives) {
      const bool triangles = primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
      if (!triangles || !primitive.attributes.contains("POSITION")) continue;
      const std::size_t first = mesh_.vertices.size();
      addVertices(primitive, transform);
      addTriangles(primitive, first, transform.mirrors());
    }
  }

  [[nodiscard]] AccessorValues attribute(const tinygltf::Primitive& primitive, const std::string& name) const {
    const auto found = primitive.attributes.find(name);
    return found == primitive.attributes.end() ? AccessorValues{} : readAccessor(model_, found->second);
  }

  void addVertices(const tinygltf::Primitive& primitive, const Affine& transform) {
    const tinygltf::Material plain;
    const auto& material = (primitive.material < 0 ? plain : element(model_.materials, primitive.material, "material"))
                               .pbrMetallicRoughness;
    if (material.baseColorTexture.index >= 0 && !mesh_.baseColor) {
      mesh_.baseColor = source_.textureOrPlaceholder(readGltfTexture(source_, model_, material.baseColorTexture.index));
    }
    const AccessorValues tint{material.baseColorFactor.size() / 4, 4, material.baseColorFactor};
    const UvTransform map(material.baseColorTexture);
    const AccessorValues positions = attribute(primitive, "POSITION"), normals = attribute(primitive, "NORMAL"),
                         uvs = attribute(primitive, "TEXCOORD_" + std::to_string(map.set)),
                         colors = attribute(primitive, "COLOR_0");
    if (positions.width != 3) throw BadMesh{"its positions aren't vectors of three numbers"};
    checkMeshSize(mesh_.vertices.size() + positions.count);
    for (std::size_t i = 0; i < positions.count; ++i) {
      const auto channel = [&](std::size_t part) { return colors.get(i, part, 1) * tint.get(0, part, 1); };
      mesh_.vertices.push_back(
          {transform.point(vec3At(positions.numbers, 3 * i)),
           transform.normal({normals.get(i, 0, 0), normals.get(i, 1, 0), normals.get(i, 2, 0)}),
           {uvs.get(i, 0, 0) * map.scale.x + map.offset.x, uvs.get(i, 1, 0) * map.scale.y + map.offset.y},
           {channel(0), channel(1), channel(2), channel(3)}});
    }
  }

  void addTriangles(const tinygltf::Primitive& primitive, std::size_t firstVertex, bool mirrored) {
    const std::size_t vertexCount = mesh_.vertices.size() - firstVertex;
    std::vector<double> order(vertexCount);
    std::iota(order.begin(), order.end(), 0.0);
    if (primitive.indices >= 0) order = readAccessor(model_, primitive.indices).numbers;

    const bool strip = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP,
               fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
    for (std::size_t i = 0; i + 2 < order.size(); i += strip || fan ? 1 : 3) {
      const std::size_t flip = mirrored != (strip && i % 2 == 1);
      for (const double index : {order[fan ? 0 : i], order[i + 1 + flip], order[i + 2 - flip]}) {
        const bool inside = index >= 0 && index < static_cast<double>(vertexCount);
        if (!inside)
          throw BadMesh{"accessor " + std::to_string(primitive.indices) + " indexes a vertex that doesn't exist"};
        mesh_.indices.push_back(static_cast<std::uint32_t>(firstVertex + static_cast<std::size_t>(index)));
      }
    }
    checkMeshSize(mesh_.indices.size() / 3);
  }

  const MeshSource& source_;
  tinygltf::Model model_;
  Mesh mesh_;
};

}  // namespace

Mesh readGltf(const MeshSource& source) { return Flattener(source).run(); }

}  // namespace motes::assets
