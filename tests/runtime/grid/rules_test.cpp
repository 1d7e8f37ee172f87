// How materials behave.
#include <set>

#include "runtime/grid/support.h"

namespace motes::test {
namespace {

TEST(Sand, AFreeGrainFallsStraightAndAtLeast45CellsASecondAtAnyStepRate) {
  for (const int stepRate : {7, 60, 1000}) {
    Played played(R"("stepRate": )" + std::to_string(stepRate) + ", " +
                  gridOf({300, 100, 1}, {region("sand", {0, 99, 0}, {299, 99, 0})}));
    const std::vector<CellIndex> grains = cellsOf(played.run(1), "sand");
    std::set<int> columns, rows;
    for (const CellIndex& grain : grains) {
      columns.insert(grain.x);
      rows.insert(grain.y);
    }
    EXPECT_EQ(columns.size(), 300U);
    EXPECT_LE(*rows.rbegin(), 99 - 43);
    EXPECT_GE(*rows.begin(), 99 - 60);
    EXPECT_GT(rows.size(), 3U) << "the sheet falls as one";
  }
}

TEST(Sand, AFallingBlockKeepsItsWidth) {
  Played played(gridOf({60, 200, 1}, {region("sand", {20, 150, 0}, {39, 179, 0})}));
  for (const CellIndex& grain : cellsOf(played.run(1.5), "sand"))
    EXPECT_TRUE(grain.x >= 20 && grain.x <= 39) << grain.x;
}

TEST(Sand, PilesHaveNoLeanWhereverTheyStandAmongTheChunks) {
  for (const int middle : {31, 32, 40, 47}) {
    for (const bool isFlat : {true, false}) {
      const int z = isFlat ? 0 : middle - 16;
      double leanX = 0, leanZ = 0;
      for (std::uint32_t seed = 0; seed < 16; ++seed) {
        Played played(
            gridOf({80, 30, isFlat ? 1 : 48}, {},
                   R"(, "sources": [)" +
                       region("sand", {middle, 29, z}, {middle, 29, z}, R"(, "rate": 20, "duration": 15)") + ']'),
            {.seed = seed});
        const std::vector<CellIndex> pile = cellsOf(played.run(18, 1), "sand");
        ASSERT_GT(pile.size(), 260U);
        leanX += (meanOf(pile, &CellIndex::x) - middle) / 16;
        leanZ += (meanOf(pile, &CellIndex::z) - z) / 16;
        EXPECT_NEAR(topOf(pile), isFlat ? 16 : 6, 2);
        EXPECT_EQ(played.world.gridStats(played.handle, 0).awakeChunks, 0U);
      }
      EXPECT_NEAR(leanX, 0, 0.4) << middle;
      EXPECT_NEAR(leanZ, 0, 0.4) << middle;
    }
  }
}

TEST(Sand, ATowerSlumpsInSecondsToTheSlopeOfAPile) {
  Played played(gridOf({200, 100, 1}, {region("sand", {85, 0, 0}, {114, 99, 0})}));
  EXPECT_LT(topOf(cellsOf(played.run(30, 1), "sand")), 60);
  EXPECT_NEAR(topOf(cellsOf(played.run(200, 1), "sand")), std::sqrt(3000), 3);
}

TEST(Sand, GrainsOnLikePinsGoBothWays) {
  for (const int height : {4, 5, 20}) {
    std::vector<std::string> fills;
    for (int x = 4; x < 3200; x += 8) {
      fills.push_back(region("stone", {x, 0, 0}, {x, 3, 0}));
      fills.push_back(region("sand", {x, height, 0}, {x, height, 0}));
    }
    Played played(gridOf({3200, 21, 1}, fills));
    EXPECT_NEAR(std::ranges::count_if(cellsOf(played.run(3), "sand"), [](CellIndex grain) { return grain.x % 8 < 4; }),
                200, 45)
        << height;
  }
}

TEST(Sand, GrainsOnLikePinsGoEveryWayIn3D) {
  for (const int height : {4, 8}) {
    std::vector<std::string> fills;
    for (int pin = 0; pin < 24 * 24; ++pin) {
      const int x = 2 + 4 * (pin % 24), z = 2 + 4 * (pin / 24);
      fills.push_back(region("stone", {x, 0, z}, {x, 3, z}));
      fills.push_back(region("sand", {x, height, z}, {x, height, z}));
    }
    Played played(gridOf({100, 11, 100}, fills));
    const std::vector<CellIndex> grains = cellsOf(played.run(1), "sand");
    // The pins' own mean is 48, and a grain moves by one cell.
    for (const auto axis : {&CellIndex::x, &CellIndex::z}) EXPECT_NEAR(meanOf(grains, axis), 48, 0.12) << height;
  }
}

TEST(Water, FindsItsLevelAcrossAWideBasin) {
  Played flat(gridOf({400, 100, 1}, {region("water", {}, {79, 99, 0})}));
  EXPECT_LE(topOf(cellsOf(flat.run(200, 1), "water")), 20);
  Played deep(gridOf({64, 64, 48}, {region("water", {}, {15, 59, 15})}));
  EXPECT_LE(topOf(cellsOf(deep.run(30, 1), "water")), 5);
  EXPECT_EQ(countOf(flat, "water"), 8000U);
  EXPECT_EQ(countOf(deep, "water"), 15360U);
}

TEST(Water, StaysBehindAWallOneCellThickEvenIfItSlants) {
  std::vector<std::string> fills = {region("water", {0, 20, 0}, {9, 39, 0})};
  for (int i = 0; i < 40; ++i) fills.push_back(region("stone", {10 + i, i, 0}, {10 + i, i, 0}));
  Played played(gridOf({70, 40, 1}, fills));
  for (const CellIndex& cell : cellsOf(played.run(10, 1), "water")) EXPECT_LT(cell.x, 10 + cell.y);
}

TEST(Materials, SortThemselvesByDensityAndKeepTheirCounts) {
  // One powder at a time, since neither passes through the other.
  for (const std::vector<std::string>& fromTheBottom :
       {std::vector<std::string>{"sand", "water", "oil", "fumes"}, {"lava", "water", "sawdust", "fumes"}}) {
    for (const int depth : {1, 7}) {
      std::vector<std::string> fills(4);
      for (int i = 0; i < 4; ++i) fills[i] = region(fromTheBottom[i], {0, 24 - 8 * i, 0}, {32, 29 - 8 * i, depth - 1});
      const std::string withNoReactions = kChemistry.substr(0, kChemistry.rfind("],") + 1);
      Played played(gridOf({33, 40, depth}, fills, withNoReactions));
      played.run(25, 1);
      for (int i = 0; i < 4; ++i) {
        const std::vector<CellIndex> cells = cellsOf(played, fromTheBottom[i]);
        EXPECT_EQ(std::ssize(cells), 33 * depth * 6) << fromTheBottom[i];
        EXPECT_NEAR(meanOf(cells, &CellIndex::y), 2.5 + 6 * i, 0.6) << fromTheBottom[i];
      }
    }
  }
}

TEST(Gases, RiseAndLastAsLongAsTheirLifetimes) {
  for (const auto& [gas, shortest, longest] :
       {std::tuple("fire", 0.55, 1.0), {"smoke", 1.5, 4.0}, {"steam", 1.2, 3.0}}) {
    Played played(gridOf({60, 300, 1}, {region(gas, {20, 0, 0}, {39, 9, 0})}));
    const std::vector<CellIndex> young = cellsOf(played.run(shortest - 0.03), gas);
    EXPECT_EQ(young.size(), 200U) << gas;
    EXPECT_GT(meanOf(young, &CellIndex::y), 8) << gas;
    EXPECT_NEAR(countOf(played.run(0.03 + (longest - shortest) / 2), gas), 100, 30) << gas;
    EXPECT_EQ(countOf(played.run(0.03 + (longest - shortest) / 2), gas), 0U) << gas;
    EXPECT_EQ(countOf(played, "smoke"), std::string(gas) == "fire" ? 200U : 0U);
  }
}

TEST(Reactions, FireAndWaterBecomeSteamInOneTickAcrossEveryFace) {
  for (const CellIndex way : {CellIndex{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
    for (const int at : {8, 15, 16}) {
      const CellIndex fire{at, at, at}, water{at + way.x, at + way.y, at + way.z};
      Played played(gridOf({20, 20, 20}, {region("fire", fire, fire), region("water", water, water)}));
      EXPECT_EQ(countOf(played.run(1.0 / 60), "steam"), 2U);
    }
  }
}

TEST(Reactions, HappenAtTheirChancesAndReplaceTheBuiltInOne) {
  const std::string own =
      R"(, "materials": [{"name": "fire", "motion": "static"}, {"name": "water", "motion": "static"}],
      "reactions": [{"material": "water", "touching": "fire", "becomes": "stone", "chance": 0.1},
                    {"material": "fire", "touching": "water", "otherBecomes": "sand", "chance": 0.3}])";
  Played played(
      gridOf({4000, 2, 1}, {region("water", {}, {3999, 0, 0}), region("fire", {0, 1, 0}, {3999, 1, 0})}, own));
  played.run(1.0 / 60);
  EXPECT_NEAR(countOf(played, "stone"), 400, 70);
  EXPECT_NEAR(countOf(played, "sand"), 1200, 110);
  EXPECT_EQ(countOf(played, "fire"), 4000U);
  EXPECT_EQ(countOf(played, "steam"), 0U);
}

TEST(Sources, KeepTheirRateTheirTimesAndStop) {
  const auto source = [](const std::string& more) {
    return gridOf({500, 200, 1}, {}, R"(, "sources": [)" + region("sand", {0, 199, 0}, {499, 199, 0}, more) + ']');
  };
  Played timed(source(R"(, "rate": 7, "delay": 1, "duration": 2)"));
  EXPECT_EQ(countOf(timed.run(1), "sand"), 0U);
  EXPECT_EQ(countOf(timed.run(1), "sand"), 7U);
  EXPECT_EQ(countOf(timed.run(3), "sand"), 14U);

  Played endless(source(R"(, "rate": 300)"));
  const std::size_t poured = countOf(endless.run(2), "sand");
  EXPECT_NEAR(poured, 598, 4);
  endless.world.stop(endless.handle);
  EXPECT_EQ(countOf(endless.run(1), "sand"), poured);
}

TEST(Drains, TakeWhatMovesOrTheirOwnMaterial) {
  const auto drained = [](const std::string& material) {
    return gridOf({40, 60, 1},
                  {region("stone", {}, {4, 0, 0}), region("water", {10, 40, 0}, {19, 49, 0}),
                   region("sand", {30, 58, 0}, {39, 58, 0})},
                  R"(, "drains": [)" + region(material, {}, {39, 1, 0}) + ']');
  };
  Played all(drained("")), some(drained("water"));
  EXPECT_EQ(countOf(all.run(4), "water") + countOf(all, "sand") + countOf(some.run(4), "water"), 0U);
  EXPECT_EQ(countOf(all, "stone"), 5U);
  EXPECT_EQ(countOf(some, "sand"), 10U);
}

}  // namespace
}  // namespace motes::test
