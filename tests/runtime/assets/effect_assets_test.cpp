// What an effect asks of the game's file hook, and what it keeps.
#include <gmock/gmock.h>

#include <set>

#include "assets/paths.h"
#include "base/internal.h"
#include "effect/compiled_effect.h"
#include "effect/material_assets.h"
#include "modules/image_shape.h"
#include "motes/motes.h"
#include "runtime/assets/fixtures.h"

namespace motes {
namespace {

using namespace fixtures;
using testing::ElementsAre;

TEST(NormalizePath, GivesOneSpelling) {
  const std::pair<const char*, const char*> cases[] = {{"./fx//a/./b.png", "fx/a/b.png"},
                                                       {"fx\\fire\\..\\..\\art\\a.png", "art/a.png"},
                                                       {"fx/../../../a.png", "../../a.png"},
                                                       {"/../a.png", "/a.png"},
                                                       {"///art//a.png", "/art/a.png"},
                                                       {"C:\\\\fx\\..\\a.png", "C:/a.png"},
                                                       {"\\\\server\\fx\\.\\a.png", "//server/fx/a.png"},
                                                       {"res://fx/../a.png", "res://a.png"},
                                                       {"pak:fx/../a.png", "pak:a.png"},
                                                       {"fx/..a/100%25.png", "fx/..a/100%25.png"},
                                                       {"builtin:dot", "builtin:dot"},
                                                       {"", ""}};
  for (const auto& [given, expected] : cases) EXPECT_EQ(normalizePath(given), expected);
}

class EffectAssets : public testing::Test {
 protected:
  Effect load(const std::string& emitters) {
    files["fx/a.json"] = R"({"motes": 1, "emitters": [)" + emitters + "]}";
    const Result<Effect> effect = loadEffect(".\\fx//a.json", {.files = hook});
    if (!effect) throw std::runtime_error(effect.error().message());
    return *effect;
  }

  static std::string gltf(const std::string& material) {
    return R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "./old/%2E%2E//my%20data.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "textures": [{"source": 0}], "images": [{"uri": "..\\a.tga"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "materials": [{)" +
           material + "}]}";
  }

  std::map<std::string, std::string> files{
      {"a.tga", rowTga({kRed, {0, 255, 0, 200}, {0, 0, 255, 10}, {255, 255, 128, 255}})},
      {"m/a.gltf", gltf(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})")},
      {"m/my data.bin", bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0})}};
  std::vector<std::string> asked;
  FileReader hook = [this](const std::string& path, std::size_t maxBytes) {
    asked.push_back(path);
    return filesOf(files)(path, maxBytes);
  };
};

TEST_F(EffectAssets, TheHookSeesOnlyNormalPaths) {
  const Effect effect = load(R"({"name": "a", "renderers": [{"type": "mesh", "mesh": "..\\m//a.gltf"},
                                                            {"type": "sprite", "texture": "./art/../../a.tga"}]})");
  EXPECT_TRUE(checkAssets(effect, hook).empty());
  EXPECT_THAT(std::set(asked.begin(), asked.end()), ElementsAre("a.tga", "fx/a.json", "m/a.gltf", "m/my data.bin"));
  EXPECT_EQ(draw::materialsOf(effect).at(1)->texture, "a.tga");
}

TEST_F(EffectAssets, AreReadAndHeldOnceForAllEmitters) {
  const auto tablesOf = [&](int copies) {
    std::string emitters;
    for (int i = 0; i < copies; ++i) {
      const std::string number = std::to_string(i);
      emitters.append(i > 0 ? "," : "").append(R"({"name": "image)").append(number);
      emitters.append(R"(", "shape": {"type": "image", "image": "../a.tga", "threshold": 0.5)").append(number);
      emitters.append(R"(}, "renderers": [{"type": "mesh", "mesh": "../m/a.gltf"}]}, {"name": "mesh)").append(number);
      emitters.append(R"(", "shape": {"type": "mesh", "mesh": "../m/./a.gltf"}})");
    }
    asked.clear();
    const Effect effect = load(emitters);
    EXPECT_THAT(asked, ElementsAre("fx/a.json", "a.tga", "m/a.gltf", "m/my data.bin"));
    std::set<Table> tables;
    for (const CompiledEmitter& emitter : Internal::compiled(effect)->emitters) {
      tables.insert(emitter.spawn.source.tables.begin(), emitter.spawn.source.tables.end());
    }
    return tables.size();
  };
  EXPECT_GT(tablesOf(1), 0U);
  EXPECT_EQ(tablesOf(5), tablesOf(1));
}

TEST_F(EffectAssets, AnImageShapeGivesEachKeptPixelItsPlaceAndColour) {
  const Effect effect =
      load(R"({"name": "a", "spawners": [{"type": "burst", "count": 3}], "initial": {"color": "#ffffff"},
      "shape": {"type": "image", "image": "../a.tga", "width": 4, "order": "even", "count": 3}})");
  World world;
  const Handle instance = world.play(effect);
  world.update(0.1);
  std::vector<Particle> particles;
  world.readParticles(instance, 0, particles);
  std::map<float, Color> colors;
  for (const Particle& particle : particles) colors[particle.position.x] = particle.color;
  ASSERT_EQ(colors.size(), 3U);
  EXPECT_EQ(colors.at(-1.5F), (Color{1, 0, 0, 1}));
  EXPECT_EQ(colors.at(-0.5F), (Color{0, 1, 0, 200.F / 255}));
  EXPECT_NEAR(colors.at(1.5F).b, 0.21586, 1e-5);
}

TEST(PackedColumns, AFullWordLosesNoBit) {
  std::vector<float> values(256);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i);
  const auto byteAt = [](std::size_t column, std::size_t row) {
    return row < 256 ? row * (2 * column + 1) % 256 : 255;
  };
  std::vector<PackedColumns::Source> sources;
  sources.reserve(4);
  for (std::size_t column = 0; column < 4; ++column) {
    sources.push_back({values, [=](std::size_t row) { return byteAt(column, row); }});
  }
  const PackedColumns packed(257, sources);
  Graph graph;
  for (std::size_t row = 0; row < packed.rows(); ++row) {
    const Expr found = packed.lookUp(graph, 0, 4, static_cast<float>(row));
    for (int column = 0; column < 4; ++column) ASSERT_EQ(constantOf(found[column]), values[byteAt(column, row)]);
  }
  const auto isLarge = [&](const Table& table) { return table->size() == packed.rows(); };
  EXPECT_EQ(std::ranges::count_if(graph.tables(), isLarge), 2);
}

TEST_F(EffectAssets, ATranslucentOrUnlitModelIsDrawnSoUnlessTheRendererSaysOtherwise) {
  files["m/glass.gltf"] = gltf(R"("alphaMode": "BLEND", "extensions": {"KHR_materials_unlit": {}})");
  const Effect effect = load(R"({"name": "a", "renderers": [{"type": "mesh", "mesh": "../m/glass.gltf"},
      {"type": "mesh", "mesh": "../m/glass.gltf", "blend": "opaque", "lighting": 1}, {"type": "mesh", "mesh": "../m/a.gltf"}]})");
  const std::vector<const Material*> materials = draw::materialsOf(effect);
  ASSERT_EQ(materials.size(), 3U);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(materials[i]->blend, i == 0 ? Blend::Alpha : Blend::Opaque);
    EXPECT_EQ(materials[i]->drawsOpaqueFirst, i == 0);
    EXPECT_EQ(materials[i]->lighting, i == 0 ? 0 : 1);
  }
}

}  // namespace
}  // namespace motes
