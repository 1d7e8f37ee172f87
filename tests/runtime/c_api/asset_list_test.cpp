#include <gtest/gtest.h>

#include <string_view>

#include "motes/motes_c.h"

namespace {

TEST(CAssetList, NamesWhatAnEffectNeeds) {
  constexpr std::string_view kText = R"({"motes": 1, "emitters": [{"name": "e", "renderers": [
      {"type": "mesh", "mesh": "builtin:rock"}, {"type": "sprite", "texture": "../art/a.png"}]}]})";
  MotesEffect* effect = motes_effect_load_from_memory(kText.data(), kText.size(), "fx/a.json", nullptr, nullptr);
  MotesAssetList* list = motes_effect_list_assets(effect, nullptr);
  motes_effect_free(effect);
  MotesAsset mesh{}, texture{};
  ASSERT_TRUE(motes_asset_list_get(list, 0, &mesh) && motes_asset_list_get(list, 1, &texture));
  EXPECT_TRUE(mesh.kind == MOTES_ASSET_MESH && mesh.is_builtin);
  EXPECT_TRUE(texture.kind == MOTES_ASSET_TEXTURE && !texture.is_builtin);
  EXPECT_STREQ(texture.path, "art/a.png");
  EXPECT_FALSE(motes_asset_list_get(list, 2, &mesh));
  motes_asset_list_free(list);
  EXPECT_EQ(motes_effect_list_assets(nullptr, nullptr), nullptr);
}

TEST(CAssetList, TellsAVectorFieldFromATexture) {
  constexpr std::string_view kText = R"({"motes": 1, "emitters": [{"name": "e", "renderers": [],
      "modules": [{"type": "vectorField", "file": "wind.fga"}]}]})";
  MotesEffect* effect = motes_effect_load_from_memory(kText.data(), kText.size(), "a.json", nullptr, nullptr);
  MotesAssetList* list = motes_effect_list_assets(effect, nullptr);
  motes_effect_free(effect);
  MotesAsset field{};
  ASSERT_TRUE(motes_asset_list_get(list, 0, &field));
  EXPECT_EQ(field.kind, MOTES_ASSET_VECTOR_FIELD);
  EXPECT_STREQ(field.path, "wind.fga");
  motes_asset_list_free(list);
}

}  // namespace
