// Grids in files.
#include <gmock/gmock.h>

#include "model/effect_file.h"
#include "model/painting.h"
#include "modules/builtin.h"
#include "runtime/grid/support.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

TEST(GridFile, EachMistakeNamesItsPlaceAndCause) {
  const auto with = [](const std::string& more) { return gridOf({8, 8, 1}, {}, ", " + more); };
  std::string many = R"("materials": [{"name": "m"})";
  for (int i = 0; i < 56; ++i) many += R"(, {"name": "m)" + std::to_string(i) + "\"}";
  const std::array<std::string, 3> cases[] = {
      {gridOf({4096, 4096, 4096}, {}), "/grids/0/size", "134217728"},
      {gridOf({8, 0, 1}, {}), "/grids/0/size/1", "the least is 1"},
      {gridOf({8, 8, 1}, {region("snad", {}, {})}), "/grids/0/fills/0/material", R"(did you mean "sand")"},
      {gridOf({8, 8, 1}, {region("sand", {}, {0, 8, 0})}), "/grids/0/fills/0/to", "the limit is 7"},
      {with(R"("materials": [{"name": "mud"}, {"name": "Mud"}])"), "/grids/0/materials/1/name", "already"},
      {with(R"("materials": [{"name": "empty"}])"), "/grids/0/materials/0/name", "no material"},
      {with(R"("materials": [{"name": "mud", "color": {"expr": "1"}}])"), "/grids/0/materials/0/color", "constant"},
      {with(R"("materials": [{"name": "mud", "lifetime": {"min": 0, "max": 1}}])"), "/grids/0/materials/0/lifetime/min",
       "range"},
      {with(many + ']'), "/grids/0/materials", "56"},
      {with(R"("reactions": [{"material": "fire", "touching": "Stone", "otherBecomes": "sand"}])"),
       "/grids/0/reactions/0/otherBecomes", "can't be destroyed"},
      {with(R"("reactions": [{"material": "fire", "touching": "sand", "emitter": "x"}])"),
       "/grids/0/reactions/0/emitter", "unknown emitter"},
      {with(R"("painted": "8 8 1;sand;99a")"), "/grids/0/painted", "damaged"},
      {with(R"("painted": "8 8 1;mud;9a")"), "/grids/0/painted", R"(unknown material "mud")"},
      {R"("grids": [{"size": 1}, {"size": 1}])", "/grids/1/name", "already"},
      {emitters({R"("events": [{"on": "death", "material": "sand"}])"}), "/emitters/0/events/0/material", "no grid"},
      {emitters({R"("events": [{"on": "death", "material": "sand", "grid": "h"}])"}) + ", " + gridOf({8, 8, 1}, {}),
       "/emitters/0/events/0/grid", R"(unknown grid "h")"},
  };
  for (const auto& [keys, pointer, cause] : cases) {
    const Result<Effect> effect = tryEffect(keys);
    ASSERT_FALSE(effect) << keys;
    EXPECT_EQ(effect.error().diagnostics[0].pointer, pointer);
    EXPECT_THAT(effect.error().diagnostics[0].cause, HasSubstr(cause));
  }
}

TEST(GridFile, IsWrittenWholeAndWithMaterialsSpeltAsDeclared) {
  const std::string keys = gridOf({8, 8, 1}, {region("SAND", {}, {1, 1, 0}, R"(, "note": 7)")}, kChemistry);
  const EffectFile file = readEffect(R"({"motes": 1, )" + keys + '}', "a.json", builtinCatalog());
  const std::string text = writeEffect(file.effect.value(), builtinCatalog());
  EXPECT_THAT(text, testing::AllOf(HasSubstr(R"("material": "sand")"), HasSubstr(R"("note": 7)")));
  EXPECT_EQ(readEffect(text, "a.json", builtinCatalog()).effect, file.effect);
}

TEST(Paintings, KeepEveryCellInLittleText) {
  Painting painting{{800, 600, 1}, {"stone", "empty"}, std::vector<std::uint8_t>(std::size_t{800} * 600)};
  EXPECT_EQ(encodePainting(painting), "");
  const auto paint = [&](const Brush& brush, std::uint8_t value) {
    forEachCell(brush, painting.size, 0, [&](CellIndex cell) { painting.cells[cell.x + 800 * cell.y] = value; });
  };
  paint({{100, 100, 0}, {700, 500, 0}, Brush::Shape::Stroke, 20}, 1);
  paint({{0, 590, 0}, {799, 599, 0}}, 2);
  const std::string text = encodePainting(painting);
  EXPECT_LT(text.size(), 4000U);
  EXPECT_EQ(decodePainting(text), painting);
  EXPECT_EQ(encodePainting({{3, 2, 1}, {"unused", "sand"}, {0, 2, 2, 0, 2, 0}}), "3 2 1;sand;.2a2^");
  for (const char* damaged :
       {"3 2;sand;a", "3 2 1;sand;b", "3 2 1;sand;^", "3 2 1;sand;0a", "3 2 1;sand;a5", "9999 9999 9999;sand;a"}) {
    EXPECT_EQ(decodePainting(damaged), std::nullopt) << damaged;
  }
}

TEST(StartState, IsTheFillsThenTheImageThenThePainting) {
  // A TGA of 2 x 2 pixels, top row first: transparent and blue, then black and yellow.
  const std::string image(
      "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x20\x28"
      "\0\0\0\0\xff\x60\0\xff\0\0\0\xff\x70\xc0\xe0\xff",
      34);
  const FileReader files = [&](const std::string&, std::size_t) { return Result<std::string>(image); };
  Played played(effectOf(gridOf({8, 6, 2}, {region("stone", {}, {7, 5, 1})},
                                R"(, "image": "a.tga", "painted": "20 1 1;fire,empty;a6.13b")"),
                         {.files = files}));
  EXPECT_EQ(countOf(played, "stone"), 24U);
  EXPECT_EQ(countOf(played, "water"), 24U);
  EXPECT_EQ(countOf(played, "sand"), 23U);
  EXPECT_EQ(played.world.cell(played.handle, 0, {7, 5, 1}), CellMaterial::Water);
  EXPECT_EQ(played.world.cell(played.handle, 0, {}), CellMaterial::Fire);

  const Effect missing = effectOf(gridOf({8, 6, 2}, {}, R"(, "image": "no such.png")"));
  EXPECT_EQ(missing.warnings()[0].pointer, "/grids/0/image");
  EXPECT_EQ(checkAssets(missing).size(), 1U);
}

}  // namespace
}  // namespace motes::test
