#include <gmock/gmock.h>

#include <memory>
#include <string_view>
#include <vector>

#include "motes/motes.h"
#include "motes/motes_c.h"

namespace {

using testing::HasSubstr;

constexpr std::string_view kEffect = R"({"motes": 1, "name": "Pop", "colour": 1,
  "parameters": {"power": {"type": "float", "default": 1}, "tint": {"type": "color"}},
  "emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 3}],
    "initial": {"lifetime": 1, "size": 0.5, "color": {"param": "tint"}, "speed": {"param": "power"}},
    "events": [{"on": "death", "signal": "pop"}],
    "renderers": [{"type": "sprite", "texture": "builtin:square", "blend": "additive"}]}]})";

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

class CApi : public testing::Test {
 protected:
  MotesHandle play() {
    MotesPlayOptions options = motes_play_options();
    options.transform.position = {1, 0, 0};
    options.has_seed = true;
    options.seed = 9;
    return motes_play(world_, effect_, &options);
  }

  Owned<MotesEffect> ownedEffect_{
      motes_effect_load_from_memory(kEffect.data(), kEffect.size(), "pop.json", nullptr, nullptr), motes_effect_free};
  Owned<MotesWorld> ownedWorld_{motes_world_create(nullptr), motes_world_free};
  MotesEffect* effect_ = ownedEffect_.get();
  MotesWorld* world_ = ownedWorld_.get();
};

TEST_F(CApi, DescribesAnEffectOrSaysWhyItFailed) {
  EXPECT_STREQ(motes_effect_name(effect_), "Pop");
  EXPECT_THAT(motes_effect_warnings(effect_), HasSubstr("pop.json: warning: /colour"));
  EXPECT_EQ(motes_effect_find_parameter(effect_, "tint"), 1);
  EXPECT_EQ(motes_effect_find_emitter(effect_, "a"), 0);
  EXPECT_EQ(motes_effect_find_emitter(effect_, "b"), -1);

  MotesError* error = nullptr;
  EXPECT_EQ(motes_effect_load("absent.json", nullptr, &error), nullptr);
  EXPECT_THAT(motes_error_message(error), HasSubstr("absent.json"));
  motes_error_free(error);
}

TEST_F(CApi, PlaysAsTheCppApiDoes) {
  const MotesHandle instance = play();
  ASSERT_TRUE(motes_set_float(world_, instance, 0, 4));
  ASSERT_TRUE(motes_update(world_, 0.5));

  motes::World world;
  const motes::Handle twin =
      world.play(*motes::loadEffectFromMemory(kEffect, "pop.json"), {.position = {1, 0, 0}, .seed = 9});
  world.setParameter(twin, "power", 4.0F);
  world.update(0.5);
  EXPECT_EQ(motes_hash(world_, instance), world.hash(twin));
  EXPECT_EQ(motes_particle_count(world_), 3U);
  EXPECT_DOUBLE_EQ(motes_time(world_, instance), 0.5);
}

TEST_F(CApi, GivesEventsInOrder) {
  const MotesHandle instance = play();
  motes_update(world_, 1.5);
  MotesEvent event{};
  ASSERT_TRUE(motes_event(world_, 0, &event));
  EXPECT_EQ(event.type, MOTES_EVENT_SIGNAL);
  EXPECT_EQ(std::string_view(event.signal, event.signal_length), "pop");
  EXPECT_NEAR(event.position.x, 1, 1e-4);
  EXPECT_NEAR(event.position.y, 1, 1e-4);
  ASSERT_TRUE(motes_event(world_, 3, &event));
  EXPECT_EQ(event.type, MOTES_EVENT_FINISHED);
  EXPECT_EQ(event.instance.generation, instance.generation);
  EXPECT_FALSE(motes_event(world_, 4, &event));
  EXPECT_FALSE(motes_is_alive(world_, instance));
}

TEST_F(CApi, FillsADrawList) {
  ASSERT_TRUE(motes_set_color(world_, play(), 1, {0.25F, 0.5F, 0.75F, 1}));
  motes_update(world_, 0.5);
  const Owned<MotesDrawList> list{motes_draw_list_create(nullptr), motes_draw_list_free};
  const MotesCamera camera = motes_camera_perspective({0, 0, 10}, {0, 0, 0}, 45, 1);
  ASSERT_TRUE(motes_extract(world_, &camera, list.get()));

  const MotesDrawData data = motes_draw_list_data(list.get());
  ASSERT_EQ(data.batch_count, 1U);
  ASSERT_EQ(data.sprite_count, 3U);
  EXPECT_EQ(data.batches[0].count, 3U);
  EXPECT_NEAR(data.sprites[2].position.x, 1, 1e-4);
  EXPECT_FLOAT_EQ(data.sprites[2].width, 0.5F);
  EXPECT_FLOAT_EQ(data.sprites[2].color.b, 0.75F);
  MotesMaterial material{};
  ASSERT_TRUE(motes_draw_list_material(list.get(), data.batches[0].material, &material));
  EXPECT_STREQ(material.texture, "builtin:square");
  EXPECT_EQ(material.blend, MOTES_BLEND_ADDITIVE);
  EXPECT_FALSE(motes_draw_list_material(list.get(), data.material_count, &material));
  EXPECT_EQ(motes_draw_list_ring_shapes(list.get()), nullptr);
}

TEST_F(CApi, GivesRingsDecalsAndLiquids) {
  const std::string text = R"({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 1}],
      "renderers": [{"type": "ring", "segments": 5, "innerRadius": 0.25, "arcFadeOut": 90},
                    {"type": "decal", "depth": 3}, {"type": "liquid", "clarity": 2}]}]})";
  const Owned<MotesEffect> effect{motes_effect_load_from_memory(text.data(), text.size(), "a.json", nullptr, nullptr),
                                  motes_effect_free};
  motes_play(world_, effect.get(), nullptr);
  const Owned<MotesDrawList> list{motes_draw_list_create(nullptr), motes_draw_list_free};
  const MotesCamera camera = motes_camera_perspective({0, 0, 10}, {0, 0, 0}, 45, 1);
  ASSERT_TRUE(motes_extract(world_, &camera, list.get()));
  const MotesDrawData data = motes_draw_list_data(list.get());
  ASSERT_EQ(data.batch_count, 3U);

  MotesGeometry geometry{};
  const auto kindOfBatch = [&](std::size_t batch) {
    return motes_draw_list_geometry(list.get(), data.batches[batch].material, &geometry) ? geometry.kind : -1;
  };
  EXPECT_EQ(kindOfBatch(0), MOTES_GEOMETRY_DECAL);
  EXPECT_EQ(geometry.decal.depth, 3);
  EXPECT_EQ(kindOfBatch(1), MOTES_GEOMETRY_LIQUID);
  EXPECT_EQ(geometry.liquid.clarity, 2);
  ASSERT_EQ(kindOfBatch(2), MOTES_GEOMETRY_RING);
  EXPECT_FALSE(motes_draw_list_geometry(list.get(), data.material_count, &geometry));

  const MotesRingShape& shape = motes_draw_list_ring_shapes(list.get())[data.batches[2].first];
  EXPECT_EQ(shape.radii[2], 0.5F);
  EXPECT_EQ(shape.fade_out, 0.25F);
  MotesMaterial material{};
  ASSERT_TRUE(motes_draw_list_material(list.get(), data.batches[2].material, &material));
  const Owned<const MotesMesh> mesh{motes_mesh_load(material.mesh, nullptr, nullptr), motes_mesh_free};
  ASSERT_TRUE(mesh);
  EXPECT_EQ(mesh->index_count, 5U * 12);
}

TEST_F(CApi, RestoresASnapshot) {
  const MotesHandle instance = play();
  motes_update(world_, 0.25);
  const std::uint64_t hash = motes_hash(world_, instance);
  std::vector<char> bytes(motes_snapshot(world_, instance, nullptr, 0));
  ASSERT_EQ(motes_snapshot(world_, instance, bytes.data(), bytes.size()), bytes.size());
  motes_update(world_, 0.25);

  MotesError* error = nullptr;
  EXPECT_FALSE(motes_restore(world_, instance, bytes.data(), bytes.size() / 2, &error));
  EXPECT_THAT(motes_error_message(error), HasSubstr("snapshot"));
  motes_error_free(error);
  EXPECT_NE(motes_hash(world_, instance), hash);
  EXPECT_TRUE(motes_restore(world_, instance, bytes.data(), bytes.size(), &error));
  EXPECT_EQ(error, nullptr);
  EXPECT_EQ(motes_hash(world_, instance), hash);
}

TEST_F(CApi, ListsEmittersAndParameters) {
  EXPECT_STREQ(motes_effect_path(effect_), "pop.json");
  EXPECT_EQ(motes_effect_step_rate(effect_), 60);
  EXPECT_FALSE(motes_effect_blends_in_gamma(effect_));
  EXPECT_STREQ(motes_effect_emitter_name(effect_, 0), "a");
  EXPECT_EQ(motes_effect_emitter_name(effect_, 1), nullptr);
  MotesParameter parameter{};
  ASSERT_TRUE(motes_effect_parameter(effect_, 1, &parameter));
  EXPECT_STREQ(parameter.name, "tint");
  EXPECT_EQ(parameter.type, MOTES_PARAMETER_COLOR);
  EXPECT_THAT(parameter.fallback, testing::Each(1));
  EXPECT_FALSE(motes_effect_parameter(effect_, 2, &parameter));
  EXPECT_FALSE(motes_effect_parameter(effect_, -1, &parameter));
}

TEST_F(CApi, ReadsParticlesAndCosts) {
  const MotesHandle instance = play();
  motes_set_color(world_, instance, 1, {0.25F, 0.5F, 0.75F, 1});
  motes_update(world_, 0.5);
  MotesParticle particles[3]{};
  EXPECT_EQ(motes_read_particles(world_, instance, 0, nullptr, 0), 3U);
  ASSERT_EQ(motes_read_particles(world_, instance, 0, particles, 2), 3U);
  EXPECT_NE(particles[0].id, particles[1].id);
  EXPECT_NEAR(particles[1].age, 0.5, 1e-4);
  EXPECT_EQ(particles[1].lifetime, 1);
  EXPECT_NEAR(particles[1].position.y, 0.5, 1e-4);
  EXPECT_NEAR(particles[1].velocity.y, 1, 1e-4);
  EXPECT_EQ(particles[1].color.b, 0.75F);
  EXPECT_EQ(particles[2].size, 0) << "it writes no more than fit";
  EXPECT_EQ(motes_read_particles(world_, instance, 1, particles, 3), 0U);

  const MotesEmitterStats emitter = motes_emitter_stats(world_, instance, 0);
  EXPECT_EQ(emitter.alive, 3U);
  EXPECT_EQ(emitter.spawned, 3U);
  EXPECT_GT(emitter.bytes, 0U);
  EXPECT_EQ(motes_world_stats(world_).instances, 1U);
  EXPECT_EQ(motes_world_stats(world_).particles, 3U);
  ASSERT_TRUE(motes_reserve(world_, 8 << 20));
  EXPECT_GE(motes_world_stats(world_).pool_bytes, 8U << 20U);
  ASSERT_TRUE(motes_trim(world_));
  EXPECT_LT(motes_world_stats(world_).pool_bytes, 8U << 20U);
  EXPECT_EQ(motes_world_stats(nullptr).instances, 0U);
}

TEST_F(CApi, RollsAWholeWorldBack) {
  const MotesHandle first = play();
  motes_update(world_, 0.25);
  const std::uint64_t hash = motes_hash(world_, first);
  std::vector<char> bytes(motes_world_snapshot(world_, nullptr, 0));
  ASSERT_EQ(motes_world_snapshot(world_, bytes.data(), bytes.size()), bytes.size());
  const MotesHandle second = play();
  motes_kill(world_, first);

  MotesError* error = nullptr;
  EXPECT_FALSE(motes_world_restore(world_, bytes.data(), bytes.size(), nullptr, 0, &error));
  EXPECT_NE(error, nullptr);
  motes_error_free(error);
  EXPECT_TRUE(motes_is_alive(world_, second));
  ASSERT_TRUE(motes_world_restore(world_, bytes.data(), bytes.size(), &effect_, 1, nullptr));
  EXPECT_EQ(motes_hash(world_, first), hash);
  EXPECT_FALSE(motes_is_alive(world_, second));
}

TEST_F(CApi, RestoresWhatFitsAndListsTheRest) {
  const MotesHandle instance = play();
  std::vector<char> one(motes_snapshot(world_, instance, nullptr, 0)), all(motes_world_snapshot(world_, nullptr, 0));
  motes_snapshot(world_, instance, one.data(), one.size());
  motes_world_snapshot(world_, all.data(), all.size());
  MotesError* error = nullptr;
  EXPECT_TRUE(motes_restore_what_fits(world_, instance, one.data(), one.size(), &error));
  EXPECT_EQ(error, nullptr);
  EXPECT_TRUE(motes_world_restore_what_fits(world_, all.data(), all.size(), nullptr, 0, &error));
  EXPECT_THAT(motes_error_message(error), HasSubstr("\"Pop\" is not among those given"));
  motes_error_free(error);
  EXPECT_FALSE(motes_is_alive(world_, instance));
}

TEST_F(CApi, CountsDroppedSignals) {
  const std::string text = R"({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 65540}],
      "events": [{"on": "birth", "signal": "pop"}]}]})";
  const Owned<MotesEffect> effect{motes_effect_load_from_memory(text.data(), text.size(), "a.json", nullptr, nullptr),
                                  motes_effect_free};
  motes_play(world_, effect.get(), nullptr);
  motes_update(world_, 0);
  MotesEvent event;
  ASSERT_TRUE(motes_event(world_, 65536, &event));
  EXPECT_EQ(event.type, MOTES_EVENT_SIGNALS_DROPPED);
  EXPECT_EQ(event.count, 4U);
}

TEST_F(CApi, StepsWhatIsOutOfViewOnlyIfAskedTo) {
  const Owned<MotesEffect> rain{motes_effect_load("effects/rain.json", nullptr, nullptr), motes_effect_free};
  const Owned<MotesDrawList> list{motes_draw_list_create(nullptr), motes_draw_list_free};
  const MotesCamera away = motes_camera_perspective({0, 0, 100}, {0, 0, 200}, 45, 1);
  const auto splashes = [&](bool staysAwake) {
    MotesWorldOptions options = motes_world_options();
    options.stay_awake = staysAwake;
    const Owned<MotesWorld> world{motes_world_create(&options), motes_world_free};
    const MotesHandle instance = motes_play(world.get(), rain.get(), nullptr);
    for (int frame = 0; frame < 300; ++frame) {
      motes_update(world.get(), 0.1);
      motes_extract(world.get(), &away, list.get());
    }
    return motes_emitter_stats(world.get(), instance, 1).spawned;
  };
  EXPECT_LT(2 * splashes(false), splashes(true));
}

TEST_F(CApi, MakesAnOrthographicCamera) {
  const MotesCamera camera = motes_camera_orthographic({0, 0, 10}, {0, 0, 0}, 4, 2);
  EXPECT_FLOAT_EQ(camera.projection[0], 0.25F);
  EXPECT_FLOAT_EQ(camera.projection[5], 0.5F);
  EXPECT_FLOAT_EQ(motes_camera_depth_of(&camera, {5, 5, 3}), 7);
}

TEST_F(CApi, RefusesWhatIsNullStaleOrOutOfRange) {
  const MotesHandle instance = play();
  EXPECT_EQ(motes_effect_load(nullptr, nullptr, nullptr), nullptr);
  EXPECT_EQ(motes_play(world_, nullptr, nullptr).generation, 0U);
  EXPECT_FALSE(motes_update(nullptr, 1));
  EXPECT_FALSE(motes_update(world_, -1));
  EXPECT_FALSE(motes_move(world_, instance, nullptr));
  EXPECT_FALSE(motes_set_float(world_, instance, -1, 0));
  EXPECT_FALSE(motes_set_float(world_, instance, 2, 0));
  const MotesCollider collider{.shape = 7};
  EXPECT_FALSE(motes_set_colliders(world_, instance, &collider, 1));
  EXPECT_TRUE(motes_kill(world_, instance));
  EXPECT_FALSE(motes_kill(world_, instance));
}

TEST_F(CApi, NoExceptionEscapes) {
  // Making room for this many throws, before any is read.
  const MotesCollider collider{};
  EXPECT_FALSE(motes_set_colliders(world_, play(), &collider, SIZE_MAX / 4));
}

}  // namespace
