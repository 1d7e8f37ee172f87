// One extraction's plan, and the scratch in which it is carried out.
//
// What needs no sorting is written straight into the list. The rest is staged, sorted by small keys, and then copied
// once to its final spot in the list. How much a trail or ribbon writes is known only afterwards, so when tasks run at
// once, theirs is staged too.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <limits>
#include <vector>

#include "draw/depth_sort.h"
#include "draw/material_variants.h"
#include "draw/ribbon_builder.h"
#include "draw/scaled_lengths.h"
#include "world/batches.h"

namespace motes::draw {

/// Layers of transparent things come after these two.
inline constexpr int kOpaquePass = -1002, kDistortPass = -1001;
/// Between those and the layers come decals, in layers of their own round this pass, and then liquids.
inline constexpr int kDecalPass = -500, kLiquidPass = -300;

/// One renderer, for all the instances of its effect, or for those of one scale if it has lengths of its own.
struct Source {
  const CompiledRenderer* renderer;
  std::uint32_t material;
  int pass;
  std::size_t firstTask, endTask;
  float scale = 1;  ///< Multiplies those lengths.
  bool castsRays = false;
  bool isSorted = false;

  [[nodiscard]] bool isMesh() const { return renderer->kind == CompiledRenderer::Kind::Mesh; }
  [[nodiscard]] bool isRing() const { return renderer->material.geometry == Geometry::Ring; }
  [[nodiscard]] bool isStrip() const { return renderer->material.facing == Facing::Ribbon; }
};

/// A renderer's programs: for its particles at a step and between steps, and the same for a trail's points.
inline constexpr std::size_t kPrograms = 4;

/// A share of one source, for one thread.
struct Task {
  std::array<std::size_t, kPrograms> firstRange{}, endRange{};
  std::uint32_t particles = 0;

  const Source* source = nullptr;
  std::uint32_t firstRecord = 0, firstItem = 0, firstPoint = 0;

  // What running the task produced.
  std::uint32_t records = 0, items = 0, points = 0;
  DepthSpan depths{};
  DepthSpan ties{};                                           ///< Of the depths that one particle shares with the next.
  std::uint32_t firstPointInList = 0, firstRecordInList = 0;  ///< The latter only if it is not sorted.
};

struct Records {
  explicit Records(std::pmr::memory_resource* memory)
      : sprites(memory), details(memory), ribbonPoints(memory), meshes(memory), ringShapes(memory) {}

  Buffer<Sprite> sprites;
  Buffer<SpriteDetail> details;
  Buffer<RibbonPoint> ribbonPoints;
  Buffer<MeshInstance> meshes;
  Buffer<RingShape> ringShapes;
};

/// The last outputs of a sprite's or a mesh's draw program, which break ties in depth.
struct Birth {
  float rank;        ///< Its age or, unless the order is by depth, its order of birth.
  std::uint32_t id;  ///< The low word, which counts up through a burst.
  std::uint32_t instance;
  float material;
};

/// One thread's scratch. It is sized before the tasks start, so that they never allocate.
struct WorkerScratch {
  explicit WorkerScratch(std::pmr::memory_resource* memory) : grouping(memory), ribbonBuilder(memory), items(memory) {}

  Grouping grouping;
  RibbonBuilder ribbonBuilder;
  Buffer<SortItem> items;  ///< A copy of a task's, while they are put in order of age.
};

struct Work {
  using Ranges = Buffer<ChunkRange>;

  std::pmr::memory_resource* memory;
  const Kernels* kernels = nullptr;
  bool isShared = false;       ///< Whether tasks run at once. If not, each writes where the last one stopped.
  bool outgrowsCache = false;  ///< Of the sprites that are written straight into the list.
  std::pmr::vector<Instance*> instances{memory};
  ScaleClasses scales{memory};
  MaterialVariants variants{memory};
  std::array<Ranges, kPrograms> ranges{Ranges(memory), Ranges(memory), Ranges(memory), Ranges(memory)};
  std::pmr::vector<Source> sources{memory};
  std::pmr::vector<Task> tasks{memory};
  std::deque<WorkerScratch> workers{};

  Records staged{memory};
  /// Parallel to the staged records that are sorted.
  Buffer<Birth> spriteBirths{memory}, meshBirths{memory};
  /// Until they are gathered for sorting, each key holds the bits of a depth.
  Buffer<SortItem> items{memory};
  Buffer<SortItem> sortScratch{memory};
  /// The staged records, in the order in which they join the list.
  Buffer<std::uint32_t> spriteOrder{memory}, meshOrder{memory};

  [[nodiscard]] bool stages(const Source& source) const { return source.isSorted || (source.isStrip() && isShared); }
  [[nodiscard]] const Birth& birthOf(SortItem item) const {
    return ((item.record & kMeshBit) != 0 ? meshBirths : spriteBirths)[item.record & kIndexBits];
  }
  [[nodiscard]] std::span<Task> tasksOf(const Source& source) {
    return std::span(tasks).subspan(source.firstTask, source.endTask - source.firstTask);
  }
};

}  // namespace motes::draw
