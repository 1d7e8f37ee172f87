// Grids on the GPU against the CPU's.
#include "gl/compute/both.h"
#include "runtime/grid/support.h"

namespace motes::test {
namespace {

TEST_F(Gpu, GridsHaveTheCpusCellsBitForBit) {
  for (const CellIndex size : {CellIndex{131, 70, 1}, {37, 33, 20}}) {
    Both both(busyGrid(size, R"(, "tickRate": 100)"));
    const std::uint64_t dispatches = compute().stats().dispatches, waits = compute().stats().waits;
    both.run(0.6);
    ASSERT_EQ(both.gpu.world.gridStats(both.gpu.handle, 0).backend, Backend::Gpu);
    EXPECT_GT(compute().stats().dispatches, dispatches + 4 * 60);
    EXPECT_EQ(compute().stats().waits, waits);
    EXPECT_EQ(both.gpu.hash(), both.cpu.hash());

    both.each([&](Played& played) {
      played.world.paint(played.handle, 0, CellMaterial::Sand, {.to = size, .density = 0.1F, .replaces = false});
      played.world.erase(played.handle, 0, {{9, 9, 0}, {20, 3, size.z}, Brush::Shape::Stroke, 3});
    });
    both.run(0.6);
    EXPECT_EQ(both.gpu.hash(), both.cpu.hash());

    const std::vector<std::byte> snapshot = both.gpu.world.snapshot(both.gpu.handle);
    both.each([](Played& played) { played.world.seek(played.handle, 0.2); });
    EXPECT_EQ(both.gpu.hash(), both.cpu.hash());
    both.each([&](Played& played) { ASSERT_TRUE(played.world.restore(played.handle, snapshot)); });
    both.run(0.3);
    EXPECT_EQ(both.gpu.hash(), both.cpu.hash());
    const Shot shot = shootSettled(both.gpu);
    EXPECT_GT(shot.litPixels(), 100);
    EXPECT_EQ(shot.differences(shoot(both.cpu.world), 0), 0);
  }
}

TEST_F(Gpu, AGridThatHasFallenAsleepWakes) {
  Both both(gridOf({131, 70, 1}, {region("sand", {}, {62, 9, 0}), region("stone", {63, 0, 0}, {64, 20, 0})}));
  both.run(0.5).each([](Played& played) { played.world.erase(played.handle, 0, {{63, 0, 0}, {64, 20, 0}}); });
  both.run(1);
  EXPECT_EQ(both.gpu.hash(), both.cpu.hash());
  EXPECT_GT(std::ranges::max(cellsOf(both.gpu, "sand"), {}, &CellIndex::x).x, 64);
}

TEST_F(Gpu, ReactionsRaiseTheSameParticlesAndSignalsAndTheyBounceOffCells) {
  const std::string reaction =
      R"(, "reactions": [{"material": "sand", "touching": "stone", "becomes": "empty", "emitter": "a", "count": 3, "signal": "hit", "probability": 0.5}])";
  Both both(
      emitters(
          {R"("initial": {"lifetime": 9, "speed": 2, "spread": 40}, "modules": [{"type": "gravity"}, {"type": "collide", "shape": {"type": "cells"}}])"}) +
          ", " +
          gridOf({60, 20, 1}, {region("stone", {}, {59, 0, 0}), region("sand", {10, 15, 0}, {49, 15, 0})}, reaction),
      {.position = {1, 2, 3}});
  EXPECT_TRUE(both.run(1).agree(0.1));
  both.gpu.world.synchronize();
  both.run(0.02);
  ASSERT_GT(both.cpu.events.size(), 10U);
  ASSERT_EQ(both.gpu.events.size(), both.cpu.events.size());
  EXPECT_EQ(both.gpu.events[0].signal, "hit");
  for (const Event& event : {both.gpu.events[0], both.cpu.events[0]})
    EXPECT_EQ(std::tie(event.emitter, event.grid, event.source), std::tuple(-1, 0, both.cpu.effect.grids()[0].name));
  EXPECT_TRUE(near(both.gpu.events[0].position, both.cpu.events[0].position));
}

TEST_F(Gpu, ParticlesLeaveTheSameCells) {
  Both both(emitters({rate(600) + R"("capacity": 2000, "position": [0.05, 1.55, 0.05], "initial": {"lifetime": 0.11},
      "shape": {"type": "points", "points": [[0, 0, 0], [0.5, 0, 0], [0, 0, -0.5]]},
      "events": [{"on": "death", "material": "sand"}, {"on": "birth", "material": "water", "probability": 0.2}])"}) +
            ", " + gridOf({20, 30, 20}, {}));
  EXPECT_GT(countOf(both.run(1).gpu, "sand"), 60U);
  for (const char* material : {"sand", "water"}) EXPECT_EQ(cellsOf(both.gpu, material), cellsOf(both.cpu, material));
}

}  // namespace
}  // namespace motes::test
