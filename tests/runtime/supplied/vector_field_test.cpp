// Vector fields and flow maps from files.
#include <gmock/gmock.h>

#include "runtime/assets/fixtures.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

Effect effectWith(const std::string& module, const std::string& file, const std::string& place = "[0, 0, 0]") {
  return effectOf(emitters({burst(1) + R"("initial": {"lifetime": 9, "offset": )" + place +
                            R"(}, "modules": [{"type": )" + module + "}]"}),
                  {fixtures::filesOf({{"field", file}})});
}

/// Where the particle is born, before it has moved.
Vec3 flowAt(const std::string& module, const std::string& file, const std::string& place) {
  Played played(effectWith(module, file, place));
  EXPECT_TRUE(played.effect.warnings().empty());
  played.world.update(0);
  return played.only().velocity;
}

const std::string kField = R"("vectorField", "file": "field")", kYUp = kField + R"(, "axes": "yUp")";
/// Two cells along the file's y.
const std::string kTwoCells = "1,2,1,\n-100,-100,-100,\n100,100,100,\n1,2,3,\n5,6,7,\n";

TEST(VectorField, BlendsBetweenTheMiddlesOfCellsAndHeedsItsSides) {
  EXPECT_TRUE(near(flowAt(kYUp, kTwoCells, "[0, -1, 0]"), {1, 2, 3}));
  EXPECT_TRUE(near(flowAt(kYUp, kTwoCells, "[1.9, 0.5, 0]"), {4, 5, 6}));
  EXPECT_TRUE(near(flowAt(kYUp, kTwoCells, "[2.1, 0.5, 0]"), {}));
  EXPECT_TRUE(near(flowAt(kYUp + R"(, "outside": "edge")", kTwoCells, "[0, 50, 0]"), {5, 6, 7}));
  EXPECT_TRUE(near(flowAt(kYUp + R"(, "outside": "repeat")", kTwoCells, "[0, 6.5, 0]"), {2, 3, 4}));
  EXPECT_TRUE(
      near(flowAt(kYUp + R"(, "position": [9, 0, 0], "rotation": [0, 0, 90], "strength": 2)", kTwoCells, "[8, 0, 0]"),
           {-12, 10, 14}));
}

TEST(VectorField, AFileWithZUpIsStoodUpright) {
  EXPECT_TRUE(near(flowAt(kField, kTwoCells, "[0, 0, 1]"), {5, 7, 6}));
  EXPECT_TRUE(near(flowAt(kField + R"(, "axes": "zUp")", kTwoCells, "[0, 0, -1]"), {5, 7, -6}));
}

TEST(VectorField, ActsAsAForceOrAWind) {
  const std::string steady = "1,1,1,0,0,0,1,1,1,2,0,0";
  EXPECT_TRUE(near(Played(effectWith(kField + R"(, "as": "force")", steady)).run(0.5).only().velocity, {1, 0, 0}));
  EXPECT_TRUE(near(Played(effectWith(kField + R"(, "as": "wind", "rate": 2)", steady)).run(0.5).only().velocity,
                   {2 - 2 * std::exp(-1.F), 0, 0}));
}

TEST(VectorField, AFileAsToolsSaveItReadsAsACleanOne) {
  std::string wide = "\xFF\xFE";
  for (const char c : kTwoCells) wide += {c, '\0'};
  for (const std::string& file : {std::string("\xEF\xBB\xBF"
                                              "1.000000, 2.0, 1,\r\n0,0,0,\r\n1,1,1,\r\n1,2,3,\r\n+5.0,\t6e0,7"),
                                  wide})
    EXPECT_TRUE(near(flowAt(kYUp, file, "[0, 1, 0]"), {5, 6, 7}));
}

TEST(VectorField, ABadFileIsAWarningAtItsPlaceAndAnErrorWhenChecked) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "first nine numbers"},
      {"1,2,1,0,0,0,1,1,1,1,2,3", "only 1 of the 2 vectors"},
      {kTwoCells + "8", "more than the 2 vectors"},
      {"1,1,1,\n0,0,0,1,1,1,\n1,nan,3", R"(line 3, "nan")"},
      {"1,0.5,1,0,0,0,1,1,1", "counts of cells"},
      {"9999,9999,9999,0,0,0,1,1,1", "limit of 2097152 cells"},
      {"\x89PNG\r\n\x1A\n", "PNG"},
      {fixtures::kLfsPointer, "LFS"}};
  for (const auto& [file, cause] : cases) {
    const Effect effect = effectWith(kField, file);
    ASSERT_EQ(effect.warnings().size(), 1U) << cause;
    EXPECT_EQ(effect.warnings()[0].pointer, "/emitters/0/modules/0/file");
    const Diagnostic problem = checkAssets(effect, fixtures::filesOf({{"field", file}})).at(0);
    EXPECT_EQ(problem.severity, Severity::Error);
    EXPECT_THAT(problem.cause, HasSubstr(cause));
    EXPECT_TRUE(near(Played(effect).run(0.1).only().position, {}));
  }
}

TEST(FlowMap, RedFlowsRightAndGreenUpAtAnyDepth) {
  const std::string map = R"("flowMap", "image": "field")";
  const std::string image = fixtures::rowTga({{255, 128, 0, 255}, {127, 255, 0, 51}});
  EXPECT_TRUE(near(flowAt(map, image, "[-1, 0, 40]"), {1, 0, 0}));
  EXPECT_TRUE(near(flowAt(map, image, "[1, 1, 0]"), {0, 0.2F, 0}));
  EXPECT_TRUE(near(flowAt(map + R"(, "green": "down")", image, "[1, 1, 0]"), {0, -0.2F, 0}));
  const std::string redAbove = fixtures::tga(1, 2, fixtures::bytesOf<std::uint8_t>({0, 128, 0, 255, 0, 128, 255, 255}));
  EXPECT_TRUE(near(flowAt(map, redAbove, "[0, 1, 0]"), {1, 0, 0}));
}

}  // namespace
}  // namespace motes::test
