// Grids with the game, with particles and in draw lists.
#include <filesystem>

#include "motes/motes_c_grid.h"
#include "runtime/grid/support.h"

namespace motes::test {
namespace {

TEST(Game, PaintsErasesAndReadsCells) {
  Played played(gridOf({40, 30, 1}, {region("stone", {}, {39, 0, 0})}), {.position = {10, 0, 0}, .scale = {2, 2, 2}});
  World& world = played.world;
  const Handle handle = played.handle;
  EXPECT_TRUE(world.paint(handle, 0, CellMaterial::Sand, {{20, 10, 0}, {20, 10, 0}, Brush::Shape::Stroke, 2}));
  EXPECT_EQ(countOf(played, "sand"), 21U);
  EXPECT_TRUE(
      world.paint(handle, 0, CellMaterial::Water, {.from = {100, 1, 5}, .to = {30, -100, -5}, .replaces = false}));
  EXPECT_EQ(countOf(played, "water"), 10U);
  EXPECT_TRUE(world.erase(handle, 0, {{}, {9, 0, 0}}));
  EXPECT_EQ(countOf(played, "stone"), 30U);

  EXPECT_EQ(world.cellAt(handle, 0, {10.1F, 2.1F, 50}), (CellIndex{20, 10, 0}));
  EXPECT_EQ(world.cellAt(handle, 0, {5.9F, 1, 0}), std::nullopt);
  EXPECT_EQ(world.cell(handle, 0, {20, 10, 0}), CellMaterial::Sand);
  EXPECT_EQ(world.cell(handle, 0, {40, 0, 0}), std::nullopt);
  EXPECT_TRUE(near(world.bounds(handle)->min, {6, 0, -0.1F}));
  EXPECT_TRUE(near(world.bounds(handle)->max, {14, 6, 0.1F}));

  std::vector<CellMaterial> cells;
  const std::uint64_t before = played.hash();
  EXPECT_FALSE(world.readCells(handle, 0, {}, {40, 0, 0}, cells));
  EXPECT_FALSE(world.paint(handle, 1, CellMaterial::Sand, {}));
  EXPECT_FALSE(world.paint(handle, 0, CellMaterial{7}, {}));
  EXPECT_FALSE(world.paint(handle, 0, CellMaterial::Sand, {.radius = NAN}));
  EXPECT_FALSE(world.paint({}, 0, CellMaterial::Sand, {}));
  EXPECT_EQ(played.hash(), before);
  world.restart(handle);
  EXPECT_EQ(countOf(played, "sand") + countOf(played, "stone"), 40U);
}

TEST(Game, AnInstanceFinishesOnceItIsStoppedAndEmpty) {
  World world;
  const Handle handle = world.play(effectOf(gridOf({8, 8, 1}, {region("steam", {}, {})})));
  const Handle idle = world.play(effectOf(gridOf({8, 8, 1}, {})));
  world.stop(handle);
  world.update(1);
  EXPECT_TRUE(world.isAlive(handle));
  world.update(3);
  EXPECT_FALSE(world.isAlive(handle));
  EXPECT_TRUE(world.isAlive(idle));
}

TEST(Game, ADistantGridSlowsIsDrawnCoarserAndThenLeftOut) {
  const Effect effect =
      effectOf(gridOf({32, 100, 32}, {region("sand", {8, 99, 8}, {23, 99, 23})}, R"(, "lod": [10, 50])"));
  for (const auto& [distance, cubeSize, fall] :
       {std::tuple(5.F, 1, 52.0), {20.F, 2, 39.0}, {40.F, 4, 13.0}, {60.F, 0, 0.0}}) {
    Played played(effect);
    played.world.setViewers(std::array{Vec3{0, 0, distance}});
    EXPECT_NEAR(99 - meanOf(cellsOf(played.run(1), "sand"), &CellIndex::y), fall, 3);
    DrawList list;
    played.world.extract({.culling = false}, list);
    EXPECT_EQ(list.grids().empty() ? 0 : list.grids()[0].cubeSize, cubeSize);
  }
}

TEST(Particles, AreBornWhereAReactionHappens) {
  const std::string reaction =
      R"(, "reactions": [{"material": "sand", "touching": "stone", "becomes": "empty", "emitter": "a", "count": 3, "signal": "hit"}])";
  Played played(
      emitters({R"("initial": {"lifetime": 9})"}) + ", " +
          gridOf({10, 10, 1}, {region("stone", {}, {9, 0, 0}), region("sand", {7, 9, 0}, {7, 9, 0})}, reaction),
      {.position = {0, 5, 0}});
  ASSERT_EQ(played.run(1).particles().size(), 3U);
  EXPECT_TRUE(near(played.particles()[0].position, {0.25F, 5.1F, 0}));
  ASSERT_EQ(played.events.size(), 1U);
  EXPECT_EQ(played.events[0].signal, "hit");
  EXPECT_TRUE(near(played.events[0].position, {0.25F, 5.1F, 0}));
}

TEST(Particles, ComeToRestOnCellsHoweverFastAndPassThroughGas) {
  for (const int depth : {1, 10}) {
    Played played(emitters({burst(1) + R"("position": [0, 30, 0], "initial": {"lifetime": 9, "velocity": [0, -300, 0]},
        "modules": [{"type": "gravity"}, {"type": "collide", "shape": {"type": "cells"}, "bounce": 0}])"}) +
                      ", " +
                      gridOf({10, 20, depth}, {region("stone", {0, 4, 0}, {9, 4, depth - 1}),
                                               region("smoke", {0, 9, 0}, {9, 12, depth - 1})}),
                  {.position = {3, 1, 0}});
    EXPECT_TRUE(near(played.run(2).only().position, {3, 1.5F, 0}, 0.005));
  }
}

TEST(Particles, MeetCellsThatArePaintedIntoAnEmptyGrid) {
  Played played(emitters({R"("spawners": [{"type": "rate", "rate": 1}], "position": [0, 3, 0],
      "initial": {"lifetime": 9, "velocity": [0, -9, 0]},
      "modules": [{"type": "collide", "shape": {"type": "cells"}, "bounce": 0}])"}) +
                ", " + gridOf({10, 20, 10}, {}));
  EXPECT_LT(played.run(1.5).only().position.y, -1);
  ASSERT_TRUE(played.world.paint(played.handle, 0, CellMaterial::Stone, {.from = {0, 4, 0}, .to = {9, 4, 9}}));
  EXPECT_NEAR(played.run(1).particles().back().position.y, 0.5, 0.005);
}

TEST(Particles, LeaveCellsWhereTheyDieOnAnyThreads) {
  const Effect effect =
      effectOf(emitters({burst(20000) + R"("position": [0, 5, 0], "shape": {"type": "box", "size": [9, 4, 9]},
      "initial": {"lifetime": 9, "velocity": [0, -3, 0]}, "modules": [{"type": "collide", "shape": {"type": "cells"}, "kill": true}],
      "events": [{"on": "death", "material": "sand"}])"}) +
               ", " + gridOf({100, 30, 100}, {region("stone", {}, {99, 0, 99})}));
  Played one(effect), four(effect, {.threads = 4});
  EXPECT_EQ(countOf(one.run(3), "sand"), 20000U);
  EXPECT_EQ(one.alive(), 0U);
  EXPECT_EQ(four.run(3, 45).hash(), one.hash());
}

std::size_t cubesIn(const DrawList& list, std::span<const Cube> GridChunk::* layer) {
  std::size_t count = 0;
  for (const GridChunk& chunk : list.grids()[0].chunks) count += (chunk.*layer).size();
  return count;
}

TEST(DrawLists, HoldOnlyExposedCellsOfChunksInView) {
  Played played(
      gridOf({64, 64, 64}, {region("stone", {10, 10, 10}, {29, 29, 29}), region("water", {40, 0, 40}, {49, 9, 49})}));
  DrawList list;
  played.world.extract({.culling = false}, list);
  EXPECT_EQ(cubesIn(list, &GridChunk::opaque), 20U * 20 * 20 - 18 * 18 * 18);
  EXPECT_EQ(cubesIn(list, &GridChunk::translucent), 10U * 10 * 10 - 8 * 8 * 8);
  played.world.extract(Camera::orthographic({.eye = {1.5F, 0.5F, 9}, .target = {1.5F, 0.5F, 0}}, 1, 1), list);
  EXPECT_EQ(cubesIn(list, &GridChunk::opaque), 0U);
  EXPECT_GT(cubesIn(list, &GridChunk::translucent), 0U);
  played.world.extract(Camera::perspective({.eye = {0, 0, 9}, .target = {0, 0, 20}}, 45, 1), list);
  EXPECT_TRUE(list.grids().empty());
}

TEST(DrawLists, AKeptListShowsWhatAFreshOneDoes) {
  for (const CellIndex size : {CellIndex{100, 70, 1}, {40, 35, 36}}) {
    Played played(busyGrid(size));
    DrawList kept;
    for (int frame = 0; frame < 30; ++frame) played.run(0.05).world.extract({.culling = false}, kept);
    Played fresh(played.effect);
    DrawList other;
    fresh.run(1.5).world.extract({.culling = false}, other);
    played.world.kill(played.handle);
    const auto same = [](const GridChunk& a, const GridChunk& b) {
      const auto equal = [](auto first, auto second) {
        return std::ranges::equal(std::as_bytes(first), std::as_bytes(second));
      };
      return a.digest == b.digest && equal(a.cells, b.cells) && equal(a.opaque, b.opaque) &&
             equal(a.translucent, b.translucent);
    };
    EXPECT_TRUE(std::ranges::equal(kept.grids()[0].chunks, other.grids()[0].chunks, same));
  }
}

TEST(DrawLists, ASteadyFrameAllocatesNothing) {
  struct Counting : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
      ++count;
      return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
      std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
    int count = 0;
  } memory;
  Played played(effectOf(busyGrid({100, 70, 1})), {.memory = &memory});
  DrawList list(&memory);
  int before = 0;
  for (int frame = 0; frame < 120; ++frame) {
    if (frame == 30) before = memory.count;
    played.run(1.0 / 60).world.extract({.culling = false}, list);
  }
  EXPECT_GT(before, 0);
  EXPECT_EQ(memory.count, before);
}

TEST(CApi, PaintsReadsAndDrawsCells) {
  const std::string text = R"({"motes": 1, )" + gridOf({8, 8, 8}, {}, kChemistry) + '}';
  MotesEffect* effect = motes_effect_load_from_memory(text.data(), text.size(), "c.json", nullptr, nullptr);
  MotesGridInfo info;
  ASSERT_TRUE(motes_effect_grid(effect, motes_effect_find_grid(effect, "g"), &info));
  EXPECT_EQ(info.material_count, 13);
  const int32_t wood = motes_effect_find_material(effect, 0, "wood");
  EXPECT_STREQ(motes_effect_material_name(effect, 0, wood), "wood");

  MotesWorld* world = motes_world_create(nullptr);
  const MotesHandle handle = motes_play(world, effect, nullptr);
  MotesBrush brush = motes_brush();
  brush.from = {1, 2, 3};
  brush.to = {2, 2, 3};
  EXPECT_TRUE(motes_paint(world, handle, 0, wood, &brush));
  EXPECT_FALSE(motes_paint(world, handle, 0, 256 + wood, &brush));
  EXPECT_EQ(motes_cell(world, handle, 0, {2, 2, 3}), wood);
  std::array<std::uint8_t, 3> cells{9, 9, 9};
  EXPECT_EQ(motes_read_cells(world, handle, 0, {0, 2, 3}, {7, 2, 3}, cells.data(), 2), 8U);
  EXPECT_EQ(cells, (std::array<std::uint8_t, 3>{0, 7, 9}));

  MotesDrawList* list = motes_draw_list_create(nullptr);
  const MotesCamera camera = motes_camera_perspective({0, 0, 5}, {0, 0, 0}, 45, 1);
  motes_extract(world, &camera, list);
  MotesGridChunk chunk;
  ASSERT_TRUE(motes_draw_list_chunk(list, 0, 0, &chunk));
  ASSERT_EQ(chunk.opaque_count, 2U);
  EXPECT_EQ(chunk.opaque[0].place, 0x321);
  EXPECT_EQ(chunk.opaque[0].neighbours, 3U << 13U);
  EXPECT_FALSE(motes_draw_list_chunk(list, 0, 1, &chunk));
  motes_draw_list_free(list);
  motes_world_free(world);
  motes_effect_free(effect);
}

TEST(Library, EveryGridIsStillMovingAfterSomeSecondsAndUsesItsEmitters) {
  int grids = 0;
  for (const auto& entry : std::filesystem::directory_iterator("effects")) {
    const Result<Effect> effect = loadEffect(entry.path().generic_string());
    if (!effect || effect->grids().empty()) continue;
    SCOPED_TRACE(entry.path());
    ++grids;
    Played played(*effect);
    EXPECT_GT(played.run(4).world.gridStats(played.handle, 0).awakeChunks, 0U);
    for (int emitter = 0; emitter < std::ssize(effect->emitterNames()); ++emitter) {
      EXPECT_GT(played.world.stats(played.handle, emitter).spawned, 0U);
    }
  }
  EXPECT_GE(grids, 4);
}

}  // namespace
}  // namespace motes::test
