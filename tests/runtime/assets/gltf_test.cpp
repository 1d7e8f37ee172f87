// What the glTF specification says a model looks like: its pose, and its materials.
#include <gmock/gmock.h>

#include "base/vector_math.h"
#include "runtime/assets/fixtures.h"

namespace motes {
namespace {

using namespace fixtures;
using testing::HasSubstr;

/// A file whose accessor 0 is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), and 1 has U run from 0 to 1 along X.
class GltfScene : public testing::Test {
 protected:
  GltfScene() {
    accessor("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
    accessor("VEC2", 3, {0, 0.5F, 1, 0.5F, 0, 0.5F});
  }

  /// They are numbered in the order of the calls.
  void accessor(const std::string& type, int count, std::initializer_list<float> numbers) {
    accessors += std::string(accessors.empty() ? "" : ",") + R"({"bufferView": 0, "componentType": 5126, "type": ")" +
                 type + R"(", "count": )" + std::to_string(count) + R"(.0, "byteOffset": )" +
                 std::to_string(buffer.size()) + "}";
    buffer += bytesOf<float>(numbers);
  }

  Result<Mesh> load(const std::string& members) {
    const std::string length = R"("byteLength": )" + std::to_string(buffer.size());
    files["a.gltf"] = R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a+b.bin", )" + length +
                      R"(}], "bufferViews": [{"buffer": 0, )" + length + R"(}], "accessors": [)" + accessors + "], " +
                      members + "}";
    files["a+b.bin"] = buffer + "spare";
    return loadMesh("a.gltf", filesOf(files), &warnings);
  }

  Mesh loaded(const std::string& members) {
    Result<Mesh> mesh = load(members);
    EXPECT_TRUE(mesh) << mesh.error().message();
    return mesh ? *mesh : placeholderMesh();
  }

  /// One triangle for each material. Textures 0 and 1 are a.tga and b.tga.
  Mesh painted(const std::vector<std::string>& materials, const std::string& attributes = R"("TEXCOORD_0": 1)",
               const std::string& sampler = "") {
    std::string primitives, list;
    for (std::size_t i = 0; i < materials.size(); ++i) {
      primitives.append(i > 0 ? "," : "").append(R"({"material": )").append(std::to_string(i));
      primitives.append(R"(, "attributes": {"POSITION": 0, )").append(attributes).append("}}");
      list.append(i > 0 ? ",{" : "{").append(materials[i]).append("}");
    }
    return loaded(R"("meshes": [{"primitives": [)" + primitives + R"(]}], "materials": [)" + list +
                  R"(], "textures": [{"source": 0, "sampler": 0}, {"source": 1}], "samplers": [{)" + sampler +
                  R"(}], "images": [{"uri": "a.tga"}, {"uri": "b.tga"}])");
  }

  static std::string textured(int index, const std::string& more = "") {
    return R"("pbrMetallicRoughness": {"baseColorTexture": {"index": )" + std::to_string(index) + "}" + more + "}";
  }

  std::string accessors, buffer;
  std::map<std::string, std::string> files{{"a.tga", rowTga({kRed, kGreen})}, {"b.tga", rowTga({kBlue})}};
  std::vector<Diagnostic> warnings;
};

constexpr const char* kTriangle = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], )";

void expectNear(Vec3 actual, Vec3 expected) {
  EXPECT_LT(length(actual - expected), 1e-5) << actual.x << ' ' << actual.y << ' ' << actual.z;
}

TEST_F(GltfScene, ASkinFollowsItsJointsAndNotItsNode) {
  accessor("VEC4", 3, {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
  accessor("VEC4", 3, {1, 0, 0, 0, 0.5F, 0.5F, 0, 0, 1, 0, 0, 0});
  accessor("MAT4", 2,
           {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
  // The root turns Y to Z. The second joint was bound at a height of 1, and stands at 3.
  const auto skinned = [&](const std::string& roots, const std::string& skin) {
    return loaded(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}],
        "nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
                  {"rotation": [0.70710678, 0, 0, 0.70710678], "children": [2]}, {"translation": [0, 3, 0]}],
        "scenes": [{"nodes": )" +
                  roots + R"(}], "skins": [{"joints": [1, 2])" + skin + "}]");
  };
  for (const char* roots : {"[0, 1]", "[0]"}) {
    const Mesh mesh = skinned(roots, R"(, "inverseBindMatrices": 4)");
    expectNear(mesh.vertices[0].position, {0, 0, 0});
    expectNear(mesh.vertices[1].position, {1, 0, 1});
    expectNear(mesh.vertices[2].position, {0, 0, 3});
    expectNear(mesh.vertices[0].normal, {0, -1, 0});
  }
  expectNear(skinned("[0, 1]", "").vertices[2].position, {0, 0, 4});
  EXPECT_THAT(load(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}],
      "nodes": [{"mesh": 0, "skin": 0}], "skins": [{"joints": [0]}])")
                  .error()
                  .message(),
              HasSubstr("a joint that its skin doesn't have"));
}

TEST_F(GltfScene, MorphWeightsComeFromTheNodeOrElseTheMesh) {
  accessor("VEC3", 3, {0, 0, 4, 0, 0, 4, 0, 0, 4});
  const Mesh mesh = loaded(R"("nodes": [{"mesh": 0}, {"mesh": 0, "weights": [1], "scale": [1, 1, 2]}],
      "meshes": [{"weights": [0.25], "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 2}]}]}])");
  EXPECT_EQ(mesh.vertices[1].position, (Vec3{1, 0, 1}));
  EXPECT_EQ(mesh.vertices[4].position, (Vec3{1, 0, 8}));
}

TEST_F(GltfScene, ShowsTheVisibleNodesOfTheDefaultScene) {
  const Mesh mesh = loaded(kTriangle + std::string(R"("scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1, 2]}],
      "nodes": [{"mesh": 0}, {"mesh": 0, "translation": [7, 0, 0]},
                {"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}])"));
  ASSERT_EQ(mesh.vertices.size(), 3U);
  EXPECT_EQ(mesh.vertices[0].position, (Vec3{7, 0, 0}));
}

TEST_F(GltfScene, DrawsEveryInstanceOfANode) {
  const Mesh mesh = loaded(kTriangle + std::string(R"("nodes": [{"mesh": 0, "scale": [2, 2, 2],
      "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])"));
  ASSERT_EQ(mesh.vertices.size(), 9U);
  EXPECT_EQ(mesh.vertices[7].position, (Vec3{2, 2, 0}));
}

TEST_F(GltfScene, AlphaFollowsTheMode) {
  files["a.tga"] = rowTga({{9, 9, 9, 100}, {9, 9, 9, 200}});
  const auto alphas = [&](const std::string& mode, const std::string& factor) {
    const Mesh mesh = painted({mode + textured(0, R"(, "baseColorFactor": [1, 1, 1, )" + factor + "]")});
    const auto at = [&](float share) {
      return static_cast<float>(texelBetween(mesh, 0, 1, share)[3]) * mesh.vertices[0].color.a;
    };
    return Vec2{at(0.25F), at(0.75F)};
  };
  EXPECT_EQ(alphas("", "0.25"), (Vec2{255, 255}));
  EXPECT_EQ(alphas(R"("alphaMode": "BLEND", )", "0.25"), (Vec2{25, 50}));
  EXPECT_EQ(alphas(R"("alphaMode": "MASK", )", "1"), (Vec2{0, 255}));
  EXPECT_EQ(alphas(R"("alphaMode": "MASK", )", "0.6"), (Vec2{0, 0}));
  EXPECT_EQ(alphas(R"("alphaMode": "MASK", "alphaCutoff": 0.1, )", "0.3"), (Vec2{255, 255}));
  EXPECT_EQ(alphas(R"("alphaMode": "MASK", "alphaCutoff": 0.9, )", "1"), (Vec2{0, 0}));

  const Mesh both = painted({textured(0), R"("alphaMode": "BLEND", )" + textured(0)});
  EXPECT_EQ(texelBetween(both, 0, 1, 0.25F)[3], 255);
  EXPECT_EQ(texelBetween(both, 3, 4, 0.25F)[3], 100);
}

TEST_F(GltfScene, VertexColoursMultiplyTheFactor) {
  accessor("VEC4", 3, {0.5F, 1, 1, 0.5F, 1, 1, 1, 1, 1, 1, 1, 1});
  const std::string factor = R"("pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 1, 0.5]})";
  const Mesh mesh = painted({factor, R"("alphaMode": "BLEND", )" + factor}, R"("COLOR_0": 2)");
  EXPECT_EQ(mesh.vertices[0].color, (Color{0.25F, 0.5F, 1, 1}));
  EXPECT_EQ(mesh.vertices[3].color, (Color{0.25F, 0.5F, 1, 0.25F}));
  EXPECT_FALSE(mesh.baseColor);
}

TEST_F(GltfScene, EachPartKeepsItsOwnTextureOrNone) {
  const Mesh mesh = painted({textured(0), "", textured(1)});
  EXPECT_EQ(texelBetween(mesh, 0, 1, 0), kRed);
  EXPECT_EQ(texelBetween(mesh, 0, 1, 1), kGreen);
  EXPECT_EQ(texelBetween(mesh, 3, 4, 0.25F), kWhite);
  EXPECT_EQ(texelBetween(mesh, 6, 7, 0.75F), kBlue);
  ASSERT_EQ(mesh.originalUvs.size(), mesh.vertices.size());
  EXPECT_EQ(mesh.originalUvs[4], (Vec2{1, 0.5F}));

  const Mesh shared = painted({textured(0), textured(0)});
  EXPECT_EQ(shared.baseColor.value().width, 2);
  EXPECT_TRUE(shared.originalUvs.empty());
}

TEST_F(GltfScene, WrapModesHoldAloneAndInAnAtlas) {
  accessor("VEC2", 3, {-1, 0.5F, 2, 0.5F, -1, 0.5F});
  const std::pair<const char*, std::vector<Rgba>> cases[] = {
      {"", {kRed, kGreen, kRed, kGreen, kRed, kGreen}},
      {R"("wrapS": 33071)", {kRed, kRed, kRed, kGreen, kGreen, kGreen}},
      {R"("wrapS": 33648)", {kGreen, kRed, kRed, kGreen, kGreen, kRed}}};
  for (const auto& [sampler, expected] : cases) {
    for (const auto& materials : {std::vector{textured(0)}, std::vector{textured(0), textured(1)}}) {
      const Mesh mesh = painted(materials, R"("TEXCOORD_0": 2)", sampler);
      for (int i = 0; i < 6; ++i) {
        EXPECT_EQ(texelBetween(mesh, 0, 1, (static_cast<float>(i) + 0.5F) / 6), expected[i]) << sampler << i;
      }
    }
  }
}

TEST_F(GltfScene, AnAtlasStaysSmallHoweverFarItsCoordinatesReach) {
  accessor("VEC2", 3, {-3e38F, 0.5F, 3e38F, 0.5F, 0, 0.5F});
  const Mesh mesh = painted({textured(0), textured(1)}, R"("TEXCOORD_0": 2)");
  EXPECT_LE(std::max(mesh.baseColor.value().width, mesh.baseColor.value().height), 4096);
  EXPECT_EQ(texelBetween(mesh, 3, 4, 0.5F), kBlue);
}

TEST_F(GltfScene, ATextureChoosesAndTransformsItsCoordinates) {
  accessor("VEC2", 3, {1, 0, 0, 1, 0, 0});
  const auto uv = [&](const std::string& info) {
    return painted({R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0, )" + info + "}}"},
                   R"("TEXCOORD_0": 1, "TEXCOORD_1": 2)")
        .vertices[0]
        .uv;
  };
  EXPECT_EQ(uv(R"("texCoord": 1)"), (Vec2{1, 0}));
  // The extension's own example, which shows the image's lower left quarter.
  const Vec2 turned = uv(R"("extensions": {"KHR_texture_transform":
      {"texCoord": 1, "offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]}})");
  expectNear({turned.x, turned.y, 0}, {0, 0.5F, 0});
}

TEST(GltfFiles, ReadAsThePlainOneDoes) {
  const auto plain = loadMesh(fixturePath("plain.gltf")), glossy = loadMesh(fixturePath("spec-gloss.gltf"));
  const auto opaque = loadMesh(fixturePath("opaque-alpha.gltf"));
  ASSERT_TRUE(plain && glossy && opaque);
  EXPECT_EQ(glossy->baseColor.value().pixels, plain->baseColor.value().pixels);
  for (int i = 0; i < 256; ++i) EXPECT_EQ(pixelOf(opaque->baseColor.value(), i % 16, i / 16)[3], 255);
}

#ifndef MOTES_WITHOUT_WEBP
TEST_F(GltfScene, ReadsAWebpTexture) {
  files["w.webp"] = *readFile(fixturePath("w.webp"), 1000);
  const Mesh mesh = loaded(R"("extensionsRequired": ["EXT_texture_webp"], "images": [{"uri": "w.webp"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "materials": [{)" +
                           textured(0) + R"(}], "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}])");
  EXPECT_TRUE(warnings.empty());
  EXPECT_EQ(mesh.baseColor.value().width, 64);
}
#endif

TEST_F(GltfScene, RefusesByNameARequiredExtensionThatItCannotFollow) {
  const auto requiring = [&](const std::string& name) {
    return load(kTriangle + (R"("extensionsRequired": [")" + name) + "\"]");
  };
  for (const char* name : {"KHR_texture_basisu", "KHR_materials_transmission", "EXT_meshopt_compression", "ACME_x"}) {
    EXPECT_THAT(requiring(name).error().message(), HasSubstr(name));
  }
  for (const char* name : {"KHR_mesh_quantization", "KHR_materials_unlit", "KHR_lights_punctual"}) {
    EXPECT_TRUE(requiring(name)) << name;
  }
  EXPECT_TRUE(load(kTriangle + std::string(R"("extensionsUsed": ["ACME_x"], "extensions": {"ACME_x": {"mode": "a"}},
      "extras": {"count": -1}, "animations": [{"samplers": [{}]}], "cameras": [{}])")));
}

TEST_F(GltfScene, RefusesASmallFileThatAsksForEndlessWork) {
  std::string primitives = R"({"attributes": {}})", nodes = R"({"mesh": 0})";
  for (int i = 0; i < 12; ++i) {
    primitives += ',' + primitives;
    nodes += ',' + nodes;
  }
  EXPECT_THAT(
      load(R"("meshes": [{"primitives": [)" + primitives + R"(]}], "nodes": [)" + nodes + "]").error().message(),
      HasSubstr("the mesh is too large"));
}

}  // namespace
}  // namespace motes
