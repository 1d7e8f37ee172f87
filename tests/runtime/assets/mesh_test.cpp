#include <gmock/gmock.h>

#include "assets/normals.h"
#include "runtime/assets/fixtures.h"

namespace motes {
namespace {

using namespace fixtures;
using testing::ElementsAre;
using testing::HasSubstr;

/// The corners of a unit square (48 bytes), six indices (12), two-byte UVs (8), a sparse index (4) and a place (12).
std::string buffer() {
  return bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}) + bytesOf<std::uint16_t>({0, 1, 2, 2, 1, 3}) +
         bytesOf<std::uint8_t>({0, 0, 255, 0, 0, 51, 255, 255}) + bytesOf<std::uint32_t>({3}) +
         bytesOf<float>({1, 1, 5});
}

struct Gltf {
  std::string primitive = R"("attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1)";
  std::string positions = R"("bufferView": 0, "count": 4)";
  std::string nodes = R"({"mesh": 0})";
  std::string uri = R"("uri": "my%20data.bin",)";
  std::string more{};

  [[nodiscard]] std::string text() const {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes +
           R"(], "meshes": [{"primitives": [{)" + primitive + R"(}]}], "buffers": [{)" + uri + R"("byteLength": 84}],
           "bufferViews": [{"buffer": 0, "byteLength": 84}], "accessors": [
           {"componentType": 5126, "type": "VEC3", )" +
           positions + R"(},
           {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "type": "SCALAR", "count": 6},
           {"bufferView": 0, "byteOffset": 60, "componentType": 5121, "normalized": true, "type": "VEC2", "count": 4}
           ])" +
           more + "}";
  }

  [[nodiscard]] Result<Mesh> load(std::vector<Diagnostic>* warnings = nullptr) const {
    return loadMesh("m/a.gltf", filesOf({{"m/a.gltf", text()}, {"m/my data.bin", buffer()}, {"m/é.tga", redTga()}}),
                    warnings);
  }
};

void expectFacing(const Result<Mesh>& mesh, std::size_t triangles, Vec3 normal) {
  ASSERT_TRUE(mesh) << mesh.error().message();
  ASSERT_EQ(mesh->indices.size(), 3 * triangles);
  for (const std::uint32_t index : mesh->indices) EXPECT_NEAR(dot(mesh->vertices[index].normal, normal), 1, 1e-5);
}

TEST(Gltf, ReadsIndicesAndNormalisedUvsAndMakesNormals) {
  const auto mesh = Gltf{}.load();
  ASSERT_NO_FATAL_FAILURE(expectFacing(mesh, 2, {0, 0, 1}));
  EXPECT_THAT(mesh->indices, ElementsAre(0, 1, 2, 2, 1, 3));
  EXPECT_EQ(mesh->vertices[3].position, (Vec3{1, 1, 0}));
  EXPECT_EQ(mesh->vertices[2].uv, (Vec2{0, 0.2F}));
  EXPECT_FALSE(mesh->baseColor);
}

TEST(Gltf, ReadsABufferFromADataUri) {
  // Nine floats: (0, 0, 0), (1, 0, 0) and (0, 2, 0).
  const auto mesh = loadMesh("a.gltf", filesOf({{"a.gltf", R"({"asset": {"version": "2.0"},
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 37,
      "uri": "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAAAA=="}]})"}}));
  ASSERT_NO_FATAL_FAILURE(expectFacing(mesh, 1, {0, 0, 1}));
  EXPECT_EQ(mesh->vertices[2].position, (Vec3{0, 2, 0}));
}

TEST(Gltf, StripsAndFansBecomeTriangles) {
  expectFacing(Gltf{.primitive = R"("attributes": {"POSITION": 0}, "mode": 5)"}.load(), 2, {0, 0, 1});
  const auto fan = Gltf{.primitive = R"("attributes": {"POSITION": 0}, "mode": 6)"}.load();
  ASSERT_TRUE(fan);
  ASSERT_EQ(fan->indices.size(), 6U);
  EXPECT_EQ(fan->vertices[fan->indices[3]].position, Vec3{});
  EXPECT_EQ(fan->vertices[fan->indices[5]].position, (Vec3{1, 1, 0}));
}

TEST(Gltf, AppliesNodeTransformsFromChildToParent) {
  const auto mesh = Gltf{.nodes = R"({"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]},
      {"mesh": 0, "scale": [2, 3, 1], "rotation": [0, 0.70710678, 0, 0.70710678], "translation": [0, 1, 0]})"}
                        .load();
  ASSERT_NO_FATAL_FAILURE(expectFacing(mesh, 2, {1, 0, 0}));
  EXPECT_NEAR(mesh->vertices[3].position.x, 10, 1e-5);
  EXPECT_NEAR(mesh->vertices[3].position.y, 4, 1e-5);
  EXPECT_NEAR(mesh->vertices[3].position.z, -2, 1e-5);
  expectFacing(Gltf{.nodes = R"({"mesh": 0, "scale": [-1, 1, 1]})"}.load(), 2, {0, 0, 1});
}

TEST(Gltf, SubstitutesSparseValues) {
  const auto mesh = Gltf{.positions = R"("bufferView": 0, "count": 4, "sparse": {"count": 1,
      "indices": {"bufferView": 0, "byteOffset": 68, "componentType": 5125},
      "values": {"bufferView": 0, "byteOffset": 72}})"}
                        .load();
  ASSERT_TRUE(mesh) << mesh.error().message();
  EXPECT_EQ(mesh->vertices[3].position, (Vec3{1, 1, 5}));
}

TEST(Gltf, TakesTheBaseColourAndSurvivesAMissingTexture) {
  const auto withImage = [](const std::string& uri) {
    return Gltf{.primitive = R"("attributes": {"POSITION": 0}, "material": 0)",
                .more = R"(, "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 1],
                    "baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": ")" +
                        uri + "\"}]"};
  };
  std::vector<Diagnostic> warnings;
  const auto mesh = withImage("%C3%A9.tga").load(&warnings);
  ASSERT_TRUE(mesh && mesh->baseColor);
  EXPECT_THAT(mesh->baseColor->pixels, ElementsAre(255, 0, 0, 255));
  EXPECT_EQ(mesh->vertices[0].color, (Color{1, 0.5F, 0.25F, 1}));

  const auto bare = withImage("gone.png").load(&warnings);
  ASSERT_TRUE(bare && bare->baseColor);
  EXPECT_EQ(bare->baseColor->pixels, placeholderImage().pixels);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0].message(), "m/a.gltf: warning: its texture m/gone.png: not in the pack");
}

TEST(Gltf, ReadsAGlbAndRefusesEveryPartOfOne) {
  std::string json = Gltf{.uri = ""}.text();
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(json.size());
  const std::string glb = "glTF" + bytesOf<std::uint32_t>({2, size + 28 + 84, size}) + "JSON" + json +
                          bytesOf<std::uint32_t>({84, 0x004E4942}) + buffer();
  expectFacing(loadMesh("a.glb", filesOf({{"a.glb", glb}})), 2, {0, 0, 1});
  for (std::size_t cut = 0; cut < glb.size(); ++cut)
    EXPECT_FALSE(loadMesh("a.glb", filesOf({{"a.glb", glb.substr(0, cut)}})));
}

TEST(Gltf, SaysWhatIsWrong) {
  const std::pair<Gltf, const char*> cases[] = {
      {{.positions = R"("bufferView": 0, "count": 8)"}, "accessor 0 runs past the end"},
      {{.positions = R"("bufferView": 0, "count": 3)"}, "accessor 1 indexes a vertex that doesn't exist"},
      {{.positions = R"("bufferView": 7, "count": 4)"}, "buffer view 7, which doesn't exist"},
      {{.positions = R"("count": 4000000000)"}, "too large"},
      {{.positions = R"("count": 40000000)"}, "the mesh is too large"},
      {{.positions = R"("bufferView": 0, "byteOffset": "4", "count": 4)"}, "/accessors/0/byteOffset needs a whole"},
      {{.primitive = R"("indices": 1)"}, "'attributes' property is missing"},
      {{.primitive = R"("attributes": {"POSITION": 9})"}, "accessor 9, which doesn't exist"},
      {{.nodes = R"({"mesh": 0, "children": [0]})"}, "node 0 is its own ancestor"},
      {{.nodes = R"({"mesh": 0, "scale": [1e300, 1, 1]})"}, "isn't finite"},
      {{.primitive = R"("attributes": {"POSITION": 0}, "mode": 1)"}, "no triangles"},
      {{.uri = R"("uri": "gone.bin",)"}, "its buffer m/gone.bin: not in the pack"},
      {{.more = R"(, "extensionsRequired": ["KHR_draco_mesh_compression"])"}, "export it uncompressed"},
      {{.more = ", \"extras\": " + std::string(100000, '[') + std::string(100000, ']')},
       "nesting is deeper than the limit of 64"},
      {{.nodes = R"({"mesh": 0, "scale": [1, 1]})"}, "/nodes/0/scale needs 3 numbers"},
      {{.nodes = R"({"mesh": -1})"}, "/nodes/0/mesh needs a whole number"},
      {{.positions = R"("bufferView": 0)"}, "'count' property is missing in Accessor"},
      {{.uri = R"("uri": "data:application/octet-stream;base64,AA!A",)"}, "buffer 0 isn't Base64"},
      {{.uri = R"("uri": "data:application/octet-stream;base64,AAAA",)"}, "buffer view 0 runs past the end"},
      {{.more = ","}, "line 6"},
  };
  for (const auto& [file, cause] : cases) {
    EXPECT_THAT(file.load().error().message(),
                testing::AllOf(testing::StartsWith("m/a.gltf: error"), HasSubstr(cause)));
  }
}

Result<Mesh> obj(const std::string& text) {
  return loadMesh("m/a.obj",
                  filesOf({{"m/a.obj", text},
                           {"m/look/a.mtl", "newmtl blue\nKd 0 0 1\nnewmtl picture\nKd 0.5 0.5 0.5\nmap_Kd r.tga\n"},
                           {"m/look/r.tga", redTga()}}));
}

TEST(Obj, TriangulatesAndPutsTheTopOfTheImageAtZero) {
  const auto mesh = obj("v 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nvt 0.5 0.25\r\nf 1/1 2/1 -2/1 -1/1\r\n");
  ASSERT_NO_FATAL_FAILURE(expectFacing(mesh, 2, {0, 0, 1}));
  EXPECT_EQ(mesh->vertices.size(), 4U);
  EXPECT_EQ(mesh->vertices[0].uv, (Vec2{0.5F, 0.75F}));
}

TEST(Obj, AnEdgeIsHardUnlessItsFacesShareASmoothingGroup) {
  const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n", faces = "f 1 2 3\nf 1 4 2\n";
  const auto hard = obj(corners + faces), smooth = obj(corners + "s 1\n" + faces);
  ASSERT_TRUE(hard && smooth);
  EXPECT_EQ(hard->vertices[hard->indices[0]].normal, (Vec3{0, 0, 1}));
  EXPECT_EQ(hard->vertices[hard->indices[3]].normal, (Vec3{0, 1, 0}));
  EXPECT_NEAR(smooth->vertices[0].normal.y, 0.7071, 1e-4);
  EXPECT_NEAR(smooth->vertices[0].normal.z, 0.7071, 1e-4);
}

TEST(Obj, ReadsMaterialsThroughTheHost) {
  const auto mesh =
      obj("mtllib look/a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl blue\nf 1 2 3\nusemtl picture\nf 1 3 2\n");
  ASSERT_TRUE(mesh && mesh->baseColor);
  EXPECT_EQ(mesh->vertices[0].color, (Color{0, 0, 1, 1}));
  EXPECT_EQ(mesh->vertices[3].color, Color{});
  EXPECT_EQ(texelBetween(*mesh, 0, 1, 0.5F), kWhite);
  EXPECT_EQ(texelBetween(*mesh, 3, 4, 0.5F), kRed);
}

TEST(Obj, SaysWhatIsWrong) {
  const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  EXPECT_THAT(obj(corners + "f 1 2 3\nf 1 2 3 9\n").error().message(), HasSubstr("vertex that doesn't exist"));
  EXPECT_THAT(obj(corners + "f 1//4 2//4 3//4\n").error().message(), HasSubstr("normal that doesn't exist"));
  EXPECT_THAT(obj(corners + "f 0 1 2\n").error().message(), HasSubstr("isn't valid OBJ"));
  EXPECT_THAT(obj(corners).error().message(), HasSubstr("no triangles"));
  EXPECT_THAT(loadMesh("a.fbx", filesOf({{"a.fbx", "Kaydara"}})).error().message(),
              HasSubstr("isn't a glTF, GLB or OBJ"));
}

}  // namespace
}  // namespace motes
