// Sleeping chunks, threads and SIMD never change a cell.
#include <rapidcheck.h>

#include "base/internal.h"
#include "base/jobs.h"
#include "effect/compiled_effect.h"
#include "runtime/grid/support.h"
#include "sim/grid/grid.h"

namespace motes::test {
namespace {

int between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

/// Small, and often on the edge of a chunk, where a missed wake would show.
Brush anyBrush(CellIndex size) {
  const auto along = [](int cells) {
    return std::min(between(0, 1) == 0 ? between(0, cells) : 16 * between(0, cells / 16) + between(0, 2), cells) - 1;
  };
  const CellIndex from{std::max(along(size.x), 0), std::max(along(size.y), 0), std::max(along(size.z), 0)};
  const int side = between(0, 2) == 0 ? 0 : 14;
  return {.from = from,
          .to = {from.x + between(-side, side), from.y + between(-side, side), from.z + between(-side, side)},
          .density = between(0, 2) == 0 ? 0.3F : 1};
}

TEST(Sleeping, NeverChangesTheResult) {
  const Jobs jobs(3, {});
  std::size_t asleep = 0, chunks = 0;
  EXPECT_TRUE(rc::check("a grid that sleeps has the cells of one that is kept awake", [&] {
    const bool isFlat = between(0, 2) > 0;
    const CellIndex size = isFlat ? CellIndex{between(1, 200), between(1, 130), 1}
                                  : CellIndex{between(1, 50), between(1, 40), between(2, 40)};
    const CellIndex last{size.x - 1, size.y - 1, size.z - 1};
    std::string more = kChemistry;
    if (between(0, 2) == 0) more += R"(, "sources": [)" + region("water", last, last, R"(, "rate": 9)") + ']';
    const std::string drains =
        between(0, 2) == 0 ? R"(, "drains": [)" + region("", {}, {last.x / 2, 0, last.z}) + ']' : "";
    const Effect effect = effectOf(gridOf(size, {}, more + drains));
    const CompiledGrid& compiled = *Internal::compiled(effect)->grids[0];
    grid::Grid sleeper(compiled, std::pmr::new_delete_resource()), waker(compiled, std::pmr::new_delete_resource());
    const auto seed = static_cast<std::uint32_t>(between(0, 1000));
    sleeper.start(seed);
    waker.start(seed);
    // With few materials, more comes to rest.
    const int materials = between(3, static_cast<int>(compiled.looks.size()) - 1);
    for (int round = between(2, 7); round > 0; --round) {
      for (int strokes = between(1, 4); strokes > 0; --strokes) {
        const Brush brush = anyBrush(size);
        const auto material = static_cast<CellMaterial>(between(0, materials));
        sleeper.paint(brush, material);
        waker.paint(brush, material);
      }
      for (int ticks = between(1, 120); ticks > 0; --ticks) {
        sleeper.tick({.jobs = &jobs});
        waker.wake(compiled.lattice.whole(), {.agents = true, .loads = true});
        waker.tick({});
        chunks += sleeper.stats().chunks;
        asleep += sleeper.stats().chunks - sleeper.stats().awakeChunks;
      }
      RC_ASSERT(std::ranges::equal(sleeper.cells(), waker.cells()));
    }
  }));
  EXPECT_GT(asleep, chunks / 2) << "too little slept for this to show anything";
}

TEST(Sleeping, WhatRestsSleepsAndATouchWakesOnlyItsNeighbours) {
  Played played(gridOf({256, 256, 1}, {region("sand", {}, {255, 99, 0}), region("water", {0, 100, 0}, {255, 139, 0})}));
  const auto awake = [&] { return played.world.gridStats(played.handle, 0).awakeChunks; };
  played.run(0.2);
  EXPECT_EQ(awake(), 0U);
  played.world.paint(played.handle, 0, CellMaterial::Sand, {{80, 240, 0}, {80, 240, 0}});
  EXPECT_EQ(awake(), 1U);
  EXPECT_LT(played.world.gridStats(played.handle, 0).bytes, 256 * 256 * 2.2);
}

TEST(Determinism, ThreadsSimdFramesAndSeeksGiveTheGoldenHash) {
  for (const auto& [size, golden] :
       {std::pair<CellIndex, std::uint64_t>{{301, 170, 1}, 0x1002710e9deb92f9}, {{70, 45, 37}, 0x8db62d5076cc1226}}) {
    const Effect effect = effectOf(busyGrid(size));
    EXPECT_EQ(Played(effect).run(2).hash(), golden);
    EXPECT_EQ(Played(effect, {.threads = 5}).run(2, 17).hash(), golden);
    EXPECT_EQ(Played(effect, {.simd = false}).run(2, 1).hash(), golden);
    EXPECT_NE(Played(effect, {}, {.seed = 1}).run(2).hash(), golden);
    Played sought(effect);
    for (const double time : {2.5, 0.3, 2.0}) sought.world.seek(sought.handle, time);
    EXPECT_EQ(sought.hash(), golden);
  }
}

TEST(Determinism, UnusedMaterialsChangeNothing) {
  const auto hashWith = [](int count) {
    std::string materials = R"(, "materials": [{"name": "oil", "motion": "liquid", "density": 800})";
    for (int i = 0; i < count; ++i)
      materials += R"(, {"name": "m)" + std::to_string(i) + R"(", "density": )" + std::to_string(40 * i) + '}';
    const std::vector<std::string> fills = {region("oil", {}, {9, 9, 0}), region("sand", {3, 12, 0}, {30, 19, 0}),
                                            region("water", {5, 22, 0}, {20, 29, 0})};
    return Played(gridOf({41, 30, 1}, fills, materials + ']')).run(1).hash();
  };
  for (const int count : {7, 8, 55}) EXPECT_EQ(hashWith(count), hashWith(0)) << count;
}

TEST(Determinism, ASnapshotPlaysOnAsTheOriginalDoes) {
  for (const CellIndex size : {CellIndex{90, 70, 1}, {30, 25, 20}}) {
    Played original(busyGrid(size));
    const Brush spray{.to = size, .density = 0.05F};
    original.run(0.71).world.paint(original.handle, 0, CellMaterial::Sand, spray);
    std::vector<std::byte> snapshot = original.world.snapshot(original.handle);
    EXPECT_LT(snapshot.size(), 2U * size.x * size.y * size.z + 1000);
    Played copy(original.effect, {}, {.seed = 9});
    ASSERT_TRUE(copy.world.restore(copy.handle, snapshot));
    for (Played* each : {&original, &copy}) each->run(0.5).world.paint(each->handle, 0, CellMaterial::Water, spray);
    EXPECT_EQ(copy.run(1).hash(), original.run(1).hash());

    snapshot.resize(snapshot.size() - 20);
    EXPECT_FALSE(copy.world.restore(copy.handle, snapshot));
    Played other(busyGrid(size, R"(, "tickRate": 61)"));
    EXPECT_FALSE(other.world.restore(other.handle, original.world.snapshot(original.handle)));
    EXPECT_EQ(copy.hash(), original.hash());
  }
}

}  // namespace
}  // namespace motes::test
