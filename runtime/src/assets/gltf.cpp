// Flattens a glTF scene, in its rest pose, into one mesh.
#include <algorithm>
#include <numeric>

#include "assets/gltf_accessor.h"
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

Affine localTransform(const GltfObject& node) {
  if (node.object("matrix")) {
    const std::vector<float> m = node.numbers("matrix", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    return {loadVector(m.data()), loadVector(&m[4]), loadVector(&m[8]), loadVector(&m[12])};
  }
  const std::vector<float> rotation = node.numbers("rotation", {0, 0, 0, 1});
  const Vec3 axis = loadVector(rotation.data()), scale = loadVector(node.numbers("scale", {1, 1, 1}).data());
  const auto turn = [&](Vec3 v) { return v + cross(axis, cross(axis, v) + v * rotation[3]) * 2; };
  return {turn({scale.x, 0, 0}), turn({0, scale.y, 0}), turn({0, 0, scale.z}),
          loadVector(node.numbers("translation", {0, 0, 0}).data())};
}

/// The modes of a primitive that give triangles.
constexpr std::size_t kTriangles = 4, kStrip = 5, kFan = 6;

class Flattener {
 public:
  explicit Flattener(const MeshSource& source) : source_(source), file_(source) {}

  Mesh run() {
    const GltfObject root = file_.root();
    if (root.list("scenes").empty()) {
      for (std::size_t mesh = 0; mesh < root.list("meshes").size(); ++mesh) addMesh(mesh, {});
    } else {
      addScene(file_.element("scenes", root.whole("scene").value_or(0), "scene"));
    }
    return std::move(mesh_);
  }

 private:
  void addScene(const GltfObject& scene) {
    std::vector<std::pair<std::size_t, Affine>> queue;
    for (const std::size_t root : scene.indices("nodes")) queue.emplace_back(root, Affine{});
    std::vector<bool> seen(file_.root().list("nodes").size());
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const std::size_t index = queue[next].first;
      const GltfObject node = file_.element("nodes", index, "node");
      if (seen[index]) throw BadMesh{node.name() + " is its own ancestor, or has two parents"};
      seen[index] = true;
      const Affine transform = queue[next].second.after(localTransform(node));
      // glTF says that a skinned mesh ignores its node's transform.
      if (const auto mesh = node.whole("mesh")) addMesh(*mesh, node.whole("skin") ? Affine{} : transform);
      for (const std::size_t child : node.indices("children")) queue.emplace_back(child, transform);
    }
  }

  void addMesh(std::size_t index, const Affine& transform) {
    const GltfObject mesh = file_.element("meshes", index, "mesh");
    for (const Json& entry : mesh.list("primitives")) {
      const GltfObject primitive(&entry, mesh.name());
      const std::size_t mode = primitive.whole("mode").value_or(kTriangles);
      if (mode < kTriangles || mode > kFan || !primitive.object("attributes").whole("POSITION")) continue;
      const std::size_t first = mesh_.vertices.size();
      addVertices(primitive, transform);
      addTriangles(primitive, mode, first, transform.mirrors());
    }
  }

  AccessorValues attribute(const GltfObject& primitive, const std::string& name) {
    const std::optional<std::size_t> accessor = primitive.object("attributes").whole(name);
    return accessor ? readAccessor(file_, *accessor) : AccessorValues{};
  }

  void addVertices(const GltfObject& primitive, const Affine& transform) {
    const std::optional<std::size_t> index = primitive.whole("material");
    const GltfObject material =
        index ? file_.element("materials", *index, "material").object("pbrMetallicRoughness") : GltfObject(nullptr, {});
    const GltfObject texture = material.object("baseColorTexture");
    if (texture && !mesh_.baseColor) {
      mesh_.baseColor = source_.textureOrPlaceholder(file_.readTexture(texture.requiredWhole("index")));
    }
    // Quantised files rely on this one.
    const GltfObject map = texture.object("extensions").object("KHR_texture_transform");
    const std::vector<float> offset = map.numbers("offset", {0, 0}), scale = map.numbers("scale", {1, 1}),
                             tint = material.numbers("baseColorFactor", {1, 1, 1, 1});
    const AccessorValues positions = attribute(primitive, "POSITION"), normals = attribute(primitive, "NORMAL"),
                         uvs =
                             attribute(primitive, "TEXCOORD_" + std::to_string(texture.whole("texCoord").value_or(0))),
                         colors = attribute(primitive, "COLOR_0");
    if (positions.width != 3) throw BadMesh{"its positions aren't vectors of three numbers"};
    checkMeshSize(mesh_.vertices.size() + positions.count);
    for (std::size_t i = 0; i < positions.count; ++i) {
      const auto vector = [i](const AccessorValues& all) {
        return Vec3{all.get(i, 0, 0), all.get(i, 1, 0), all.get(i, 2, 0)};
      };
      const auto uv = [&](std::size_t part) { return uvs.get(i, part, 0) * scale[part] + offset[part]; };
      const auto channel = [&](std::size_t part) { return colors.get(i, part, 1) * tint[part]; };
      mesh_.vertices.push_back({transform.point(vector(positions)),
                                transform.normal(vector(normals)),
                                {uv(0), uv(1)},
                                {channel(0), channel(1), channel(2), channel(3)}});
    }
  }

  void addTriangles(const GltfObject& primitive, std::size_t mode, std::size_t firstVertex, bool mirrored) {
    const std::size_t vertexCount = mesh_.vertices.size() - firstVertex;
    std::vector<double> order(vertexCount);
    std::iota(order.begin(), order.end(), 0.0);
    const std::optional<std::size_t> indices = primitive.whole("indices");
    if (indices) order = readAccessor(file_, *indices).numbers;

    for (std::size_t i = 0; i + 2 < order.size(); i += mode == kTriangles ? 3 : 1) {
      const std::size_t flip = mirrored != (mode == kStrip && i % 2 == 1);
      for (const double index : {order[mode == kFan ? 0 : i], order[i + 1 + flip], order[i + 2 - flip]}) {
        const bool inside = index >= 0 && index < static_cast<double>(vertexCount);
        if (!inside) {
          throw BadMesh{"accessor " + std::to_string(indices.value_or(0)) + " indexes a vertex that doesn't exist"};
        }
        mesh_.indices.push_back(static_cast<std::uint32_t>(firstVertex + static_cast<std::size_t>(index)));
      }
    }
    checkMeshSize(mesh_.indices.size() / 3);
  }

  const MeshSource& source_;
  GltfDocument file_;
  Mesh mesh_;
};

}  // namespace

Mesh readGltf(const MeshSource& source) { return Flattener(source).run(); }

}  // namespace motes::assets
