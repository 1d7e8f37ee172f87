// A material's textures, numbers and program, and the parameters that restyle it, through the C API.
#include <gmock/gmock.h>

#include <string>

#include "motes/motes_c.h"

namespace {

TEST(CMaterials, GiveTheirTexturesAndProgramAndFollowParameters) {
  const std::string text = R"({"motes": 1, "parameters": {"skin": {"type": "texture"}, "colors": {"type": "gradient"}},
      "emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 1}],
                    "renderers": [{"type": "sprite", "mask": {"param": "skin"}, "tint": {"param": "colors"}}]}]})";
  MotesEffect* effect = motes_effect_load_from_memory(text.data(), text.size(), "fx.json", nullptr, nullptr);
  ASSERT_NE(effect, nullptr);
  MotesWorld* world = motes_world_create(nullptr);
  const MotesHandle handle = motes_play(world, effect, nullptr);
  const MotesGradientKey key{0, {0, 0.5F, 0, 1}};
  EXPECT_TRUE(motes_set_texture(world, handle, 0, "builtin:star"));
  EXPECT_TRUE(motes_set_gradient(world, handle, 1, &key, 1));
  EXPECT_FALSE(motes_set_gradient(world, handle, 0, &key, 1));
  EXPECT_FALSE(motes_set_texture(world, handle, 0, nullptr));
  motes_update(world, 0.1);

  MotesDrawList* list = motes_draw_list_create(nullptr);
  const MotesCamera camera = motes_camera_perspective({0, 0, 5}, {0, 0, 0}, 45, 1);
  ASSERT_TRUE(motes_extract(world, &camera, list));
  EXPECT_EQ(motes_draw_list_data(list).sprites[0].color.g, 0.5F);
  MotesMaterial material;
  MotesMaterialTexture mask;
  ASSERT_TRUE(motes_draw_list_material(list, 0, &material));
  EXPECT_NE(material.program, 0U);
  EXPECT_FALSE(motes_draw_list_material_texture(list, 0, material.texture_count, &mask));
  ASSERT_TRUE(motes_draw_list_material_texture(list, 0, 1, &mask));
  EXPECT_STREQ(mask.path, "builtin:star");
  EXPECT_TRUE(mask.is_data);

  char start[11];
  EXPECT_GT(motes_draw_list_print_material(list, 0, MOTES_STAGE_PIXEL, "shade", start, sizeof start), 100U);
  EXPECT_STREQ(start, "void shade");
  EXPECT_EQ(motes_draw_list_print_material(list, 0, MOTES_STAGE_VERTEX, "move", nullptr, 0), 0U);
  EXPECT_THAT(motes_material_prelude(), testing::HasSubstr("struct PixelInputs"));
  motes_draw_list_free(list);
  motes_world_free(world);
  motes_effect_free(effect);
}

}  // namespace
