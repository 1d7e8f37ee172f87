// The C API's hooks, and the assets that it decodes.
#include <gmock/gmock.h>

#include <map>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "motes/assets.h"
#include "motes/motes_c.h"

namespace {

using testing::HasSubstr;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;
using Archive = std::map<std::string, std::string>;

std::string rain(int count, const std::string& solid = "plane") {
  return R"({"motes": 1, "blending": "gamma", "emitters": [{"name": "a", "position": [0, 1, 0],
    "spawners": [{"type": "burst", "count": )" +
         std::to_string(count) + R"(}],
    "initial": {"lifetime": 9, "velocity": [0, -2, 0]},
    "modules": [{"type": "collide", "shape": {"type": ")" +
         solid + R"("}, "bounce": 1}],
    "renderers": [{"type": "sprite", "texture": "drop.tga"}]}]})";
}

/// Two pixels, red and half-clear blue.
const std::string kTga(
    "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x28"
    "\0\0\xff\xff"
    "\xff\0\0\x80",
    26);

/// In two pieces, as a game that streams would give it.
bool readFromArchive(void* user, const char* path, MotesFileContents* contents) {
  const Archive& archive = *static_cast<Archive*>(user);
  const auto found = archive.find(path);
  if (found == archive.end()) return false;
  const std::string& bytes = found->second;
  motes_file_append(contents, bytes.data(), 5);
  motes_file_append(contents, bytes.data() + 5, bytes.size() - 5);
  return true;
}

struct Heap {
  std::size_t bytes = 0, limit = SIZE_MAX;

  MotesMemory hooks() {
    return {this,
            [](void* user, std::size_t size, std::size_t alignment) -> void* {
              Heap& heap = *static_cast<Heap*>(user);
              if (heap.bytes + size > heap.limit) return nullptr;
              heap.bytes += size;
              return operator new(size, std::align_val_t{alignment});
            },
            [](void* user, void* block, std::size_t size, std::size_t alignment) {
              static_cast<Heap*>(user)->bytes -= size;
              operator delete(block, std::align_val_t{alignment});
            }};
  }
};

class CHooks : public testing::Test {
 protected:
  Owned<MotesEffect> load(const char* path) { return {motes_effect_load(path, &files, &error), motes_effect_free}; }
  static Owned<MotesWorld> create(MotesWorldOptions options, int threads = 1) {
    options.threads = threads;
    return {motes_world_create(&options), motes_world_free};
  }
  std::string takeError() {
    const Owned<MotesError> taken{std::exchange(error, nullptr), motes_error_free};
    return taken ? motes_error_message(taken.get()) : "";
  }

  Archive archive{{"fx/rain.json", rain(3, "world")}, {"fx/storm.json", rain(50000)}, {"fx/drop.tga", kTga}};
  MotesFiles files{&archive, readFromArchive};
  MotesError* error = nullptr;
};

TEST_F(CHooks, ReadFilesForLoadingCheckingAndReloading) {
  const auto effect = load("fx/rain.json");
  ASSERT_TRUE(effect) << takeError();
  EXPECT_TRUE(motes_effect_blends_in_gamma(effect.get()));
  EXPECT_TRUE(motes_effect_check_assets(effect.get(), &files, &error));
  EXPECT_EQ(takeError(), "");
  EXPECT_FALSE(motes_effect_check_assets(effect.get(), nullptr, &error));
  EXPECT_THAT(takeError(), HasSubstr("drop.tga"));

  const auto world = create({});
  motes_play(world.get(), effect.get(), nullptr);
  motes_update(world.get(), 0.1);
  archive["fx/rain.json"] = rain(7);
  const Owned<MotesEffect> reloaded{motes_reload(world.get(), effect.get(), &files, nullptr), motes_effect_free};
  motes_update(world.get(), 0.02);
  EXPECT_EQ(motes_particle_count(world.get()), 7U);

  EXPECT_FALSE(load("absent.json"));
  EXPECT_THAT(takeError(), HasSubstr("absent.json"));
  archive["large.json"] = rain(1) + std::string(16 << 20, ' ');
  EXPECT_FALSE(load("large.json"));
  EXPECT_THAT(takeError(), HasSubstr("too large"));
}

TEST_F(CHooks, ReadTheAssetsOfAnEffectInMemory) {
  const std::string text = R"({"motes": 1, "emitters": [{"name": "a", "shape": {"type": "mesh", "mesh": "tri.obj"}}]})";
  archive["tri.obj"] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const Owned<MotesEffect> effect{motes_effect_load_from_memory(text.data(), text.size(), "a.json", &files, &error),
                                  motes_effect_free};
  ASSERT_TRUE(effect) << takeError();
  EXPECT_STREQ(motes_effect_warnings(effect.get()), "");
}

TEST_F(CHooks, RunJobsInAnyOrderWithTheSameResult) {
  int jobs = 0;
  const auto backwards = [](void* user, int32_t count, void (*job)(void*, int32_t), void* context) {
    *static_cast<int*>(user) += count;
    while (count > 0) job(context, --count);
  };
  const auto effect = load("fx/storm.json");
  const auto hooked = create({.jobs = {&jobs, backwards}, .profile = true}, 4), plain = create({});
  const MotesHandle a = motes_play(hooked.get(), effect.get(), nullptr),
                    b = motes_play(plain.get(), effect.get(), nullptr);
  for (MotesWorld* world : {hooked.get(), plain.get()}) motes_update(world, 0.1);
  EXPECT_GT(jobs, 1);
  EXPECT_EQ(motes_hash(hooked.get(), a), motes_hash(plain.get(), b));
  EXPECT_GT(motes_emitter_stats(hooked.get(), a, 0).seconds, 0);
  EXPECT_EQ(motes_emitter_stats(plain.get(), b, 0).seconds, 0);
}

TEST_F(CHooks, CastRaysIntoTheGame) {
  float floor = 0.5F;
  const auto cast = [](void* user, const MotesRay* rays, MotesRayHit* hits, std::size_t count) {
    const float height = *static_cast<float*>(user);
    for (std::size_t i = 0; i < count; ++i) {
      const float from = rays[i].from.y - height, to = rays[i].to.y - height;
      if (from >= 0 && to < 0) hits[i] = {from / (from - to), {0, 1, 0}};
    }
  };
  const auto world = create({.rays = {&floor, cast}});
  const MotesHandle instance = motes_play(world.get(), load("fx/rain.json").get(), nullptr);
  motes_update(world.get(), 1);
  MotesParticle drop{};
  ASSERT_EQ(motes_read_particles(world.get(), instance, 0, &drop, 1), 3U);
  EXPECT_NEAR(drop.position.y, 2, 0.05);
  EXPECT_NEAR(drop.velocity.y, 2, 1e-3);
}

TEST_F(CHooks, TakeMemoryFromTheGameAndGiveItAllBack) {
  Heap worldHeap, listHeap;
  {
    const auto world = create({.memory = worldHeap.hooks()});
    motes_play(world.get(), load("fx/storm.json").get(), nullptr);
    motes_update(world.get(), 0.1);
    EXPECT_GT(worldHeap.bytes, 50000 * sizeof(float));

    const MotesMemory hooks = listHeap.hooks();
    const Owned<MotesDrawList> list{motes_draw_list_create(&hooks), motes_draw_list_free};
    const MotesCamera camera = motes_camera_perspective({0, 0, 10}, {0, 0, 0}, 45, 1);
    ASSERT_TRUE(motes_extract(world.get(), &camera, list.get()));
    EXPECT_GE(listHeap.bytes, 50000 * sizeof(MotesSprite));
    MotesMaterial material{};
    ASSERT_TRUE(motes_draw_list_material(list.get(), 0, &material));
    EXPECT_TRUE(material.blends_in_gamma);
  }
  EXPECT_EQ(worldHeap.bytes, 0U);
  EXPECT_EQ(listHeap.bytes, 0U);

  MotesMemory half = worldHeap.hooks();
  half.deallocate = nullptr;
  EXPECT_FALSE(create({.memory = half}));
  EXPECT_EQ(motes_draw_list_create(&half), nullptr);
}

TEST_F(CHooks, SurviveMemoryThatRunsOut) {
  const auto effect = load("fx/storm.json");
  for (std::size_t limit = 1; limit < 1U << 20U; limit *= 2) {
    Heap heap{.limit = limit};
    if (const auto world = create({.memory = heap.hooks()})) {
      motes_play(world.get(), effect.get(), nullptr);
      motes_update(world.get(), 0.1);
      EXPECT_LT(motes_particle_count(world.get()), 50000U);
      EXPECT_FALSE(motes_reserve(world.get(), 1 << 21));
    }
    EXPECT_EQ(heap.bytes, 0U) << limit;
  }
}

using CAssets = CHooks;

TEST_F(CAssets, DecodeImages) {
  const Owned<const MotesImage> image{motes_image_load("fx/drop.tga", &files, &error), motes_image_free};
  ASSERT_TRUE(image) << takeError();
  ASSERT_EQ(std::pair(image->width, image->height), std::pair(2, 1));
  EXPECT_THAT(std::vector(image->pixels, image->pixels + 8), testing::ElementsAre(255, 0, 0, 255, 0, 0, 255, 128));
  EXPECT_EQ(motes_image_load("fx/rain.json", &files, &error), nullptr);
  EXPECT_THAT(takeError(), HasSubstr("rain.json"));
  const Owned<const MotesImage> placeholder{motes_image_placeholder(), motes_image_free};
  EXPECT_EQ(placeholder->width, motes::placeholderImage().width);
}

TEST_F(CAssets, DecodeMeshesWithTheirTextures) {
  archive["fx/tri.obj"] = "mtllib tri.mtl\nusemtl a\nv 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
  archive["fx/tri.mtl"] = "newmtl a\nKd 1 1 1\nmap_Kd drop.tga\n";
  Owned<const MotesMesh> mesh{motes_mesh_load("fx/tri.obj", &files, &error), motes_mesh_free};
  ASSERT_TRUE(mesh) << takeError();
  ASSERT_EQ(mesh->index_count, 3U);
  EXPECT_EQ(mesh->vertices[mesh->indices[1]].position.x, 2);
  EXPECT_EQ(mesh->vertices[mesh->indices[1]].normal.z, 1);
  ASSERT_NE(mesh->base_color, nullptr);
  EXPECT_EQ(mesh->base_color->pixels[7], 128);
  EXPECT_STREQ(mesh->warnings, "");

  archive.erase("fx/drop.tga");
  mesh.reset(motes_mesh_load("fx/tri.obj", &files, nullptr));
  EXPECT_THAT(mesh->warnings, HasSubstr("drop.tga"));
  mesh.reset(motes_mesh_placeholder());
  EXPECT_EQ(mesh->index_count, 36U);
  EXPECT_EQ(motes_mesh_load(nullptr, nullptr, nullptr), nullptr);
}

TEST_F(CAssets, ListWhatIsBuiltIn) {
  for (const auto& [describe, all] :
       {std::pair{&motes_builtin_image, motes::builtinImages()}, {&motes_builtin_mesh, motes::builtinMeshes()}}) {
    MotesBuiltinAsset asset{};
    for (std::size_t i = 0; i < all.size(); ++i) {
      ASSERT_TRUE(describe(i, &asset));
      EXPECT_EQ(asset.path, all[i].path);
      EXPECT_EQ(asset.help, all[i].help);
      EXPECT_EQ(std::pair(asset.columns, asset.rows), std::pair(all[i].columns, all[i].rows));
    }
    EXPECT_FALSE(describe(all.size(), &asset));
  }
}

}  // namespace
