// A model as binary glTF, which keeps the alpha of its vertices as OBJ would not.
#include <QtEndian>

#include "authoring/text.h"
#include "import/effekseer/models.h"

namespace motes::foreign::effekseer {
namespace {

template <class Number>
void append(std::string& bytes, Number number) {
  bytes.resize(bytes.size() + sizeof(Number));
  qToLittleEndian(number, bytes.data() + bytes.size() - sizeof(Number));
}

void appendChunk(std::string& file, std::string_view name, std::string body, char padding) {
  body.resize((body.size() + 3) / 4 * 4, padding);
  append(file, static_cast<std::uint32_t>(body.size()));
  file.append(name).append(body);
}

}  // namespace

std::string encodeGlb(const Model& model) {
  using Array = Json::Array;
  using Object = Json::Object;
  constexpr int kFloat = 5126, kUnsigned = 5125, kStride = 12 * sizeof(float);
  std::string data;
  glm::vec3 low(model.vertices[0].position), high = low;
  for (const Model::Vertex& vertex : model.vertices) {
    const Vector p = vertex.position, n = std::isfinite(length(vertex.normal)) ? unitOr(vertex.normal, kAxisZ) : kAxisZ;
    const Rgba c = decoded(vertex.color);
    for (const double part : {p.x, p.y, p.z, n.x, n.y, n.z, vertex.uv.x, vertex.uv.y, c[0], c[1], c[2], c[3]})
      append(data, static_cast<float>(part));
    low = min(low, glm::vec3(p));
    high = max(high, glm::vec3(p));
  }
  const auto vertexBytes = static_cast<double>(data.size());
  for (const auto& triangle : model.triangles) {
    for (const int corner : {0, 2, 1}) append(data, triangle[corner]);
  }

  const auto attribute = [&](int firstFloat, const char* type) {
    return Json(Object{{"bufferView", 0},
                       {"byteOffset", firstFloat * 4},
                       {"componentType", kFloat},
                       {"count", static_cast<double>(model.vertices.size())},
                       {"type", type}});
  };
  Json positions = attribute(0, "VEC3");
  positions.add("min", Array{double{low.x}, double{low.y}, double{low.z}});
  positions.add("max", Array{double{high.x}, double{high.y}, double{high.z}});
  const auto one = [](const Json& item) { return Json(Array(1, item)); };
  const Object indices{{"bufferView", 1},
                       {"componentType", kUnsigned},
                       {"count", 3.0 * static_cast<double>(model.triangles.size())},
                       {"type", "SCALAR"}};
  const Object vertexView{{"buffer", 0}, {"byteLength", vertexBytes}, {"byteStride", kStride}};
  const Object indexView{
      {"buffer", 0}, {"byteOffset", vertexBytes}, {"byteLength", static_cast<double>(data.size()) - vertexBytes}};
  const Object primitive{{"attributes", Object{{"POSITION", 0}, {"NORMAL", 1}, {"TEXCOORD_0", 2}, {"COLOR_0", 3}}},
                         {"indices", 4}};
  const Object scene{
      {"asset", Object{{"version", "2.0"}}},
      {"scene", 0},
      {"scenes", one(Object{{"nodes", one(0)}})},
      {"nodes", one(Object{{"mesh", 0}})},
      {"meshes", one(Object{{"primitives", one(primitive)}})},
      {"accessors", Array{positions, attribute(3, "VEC3"), attribute(6, "VEC2"), attribute(8, "VEC4"), indices}},
      {"bufferViews", Array{vertexView, indexView}},
      {"buffers", one(Object{{"byteLength", static_cast<double>(data.size())}})}};

  std::string chunks, file = "glTF";
  appendChunk(chunks, "JSON", printJson(scene), ' ');
  appendChunk(chunks, std::string_view("BIN\0", 4), std::move(data), '\0');
  append(file, std::uint32_t{2});
  append(file, static_cast<std::uint32_t>(chunks.size() + 12));
  return file + chunks;
}

}  // namespace motes::foreign::effekseer
