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

  Owned<MotesEffect> ownedEffect_{motes_effect_load_from_memory(kEffect.data(), kEffect.size(), "pop.json", nullptr),
                                  motes_effect_free};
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
  EXPECT_EQ(motes_effect_load("absent.json", &error), nullptr);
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
  const Owned<MotesDrawList> list{motes_draw_list_create(), motes_draw_list_free};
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

TEST_F(CApi, RefusesWhatIsNullStaleOrOutOfRange) {
  const MotesHandle instance = play();
  EXPECT_EQ(motes_effect_load(nullptr, nullptr), nullptr);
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
