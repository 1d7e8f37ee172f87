// Grids into a draw list. The list keeps a copy of each chunk that it has shown, and takes another when that changes.
#include <bit>
#include <cstring>

#include "draw/extent.h"
#include "draw/list_data.h"
#include "sim/grid/cubes.h"
#include "world/grid/grid_set.h"
#include "world/grid/placement.h"
#include "world/instance_table.h"
#include "world/world_context.h"

namespace motes {

struct GridDrawing {
  struct KeptChunk {
    std::uint64_t digest = 0;
    std::pmr::vector<Cell> cells;
    std::pmr::vector<Cube> cubes;  ///< The opaque ones first.
    std::uint32_t opaque = 0;
  };
  struct KeptGrid {
    std::uint64_t id = 0;
    bool isAlive = false;
    std::pmr::vector<KeptChunk> chunks;
    std::pmr::vector<GridChunk> shown;
  };

  explicit GridDrawing(std::pmr::memory_resource* resource) : memory(resource) {}

  std::pmr::memory_resource* memory;
  std::pmr::vector<KeptGrid> kept{memory};  ///< In order of id.
  std::pmr::vector<GridView> views{memory};
  std::pmr::vector<std::uint32_t> stale{memory};
  draw::Buffer<Cube> scratch{memory};
};

namespace {

using namespace grid;

/// Jobs may not use the list's memory, so they find the cubes of this many chunks at a time, in its scratch.
constexpr std::size_t kChunksInWave = 64;
constexpr std::size_t kWorthSharing = 8;

class Extractor {
 public:
  Extractor(WorldContext& world, const Camera& camera, GridDrawing& drawing)
      : world_(world), camera_(camera), frustum_(camera), drawing_(drawing) {}

  /// One that is not shown keeps its chunks, since the same list may show it next.
  void add(const Instance& instance, std::size_t index, bool isShown) {
    Grid& grid = instance.grids->all[index];
    const CompiledGrid& compiled = grid.compiled();
    GridView view = placedView(world_, instance, compiled.info);
    view.id = combine(combine(instance.handle.index, instance.handle.generation), index);
    GridDrawing::KeptGrid& kept = keep(view.id);
    const float detail = detailOf(world_, instance, compiled);
    if (!isShown || detail == 0 || !sees(view, grid.lattice().whole())) return;
    grid.fetch(false);
    view.cubeSize = detail == 1 || grid.lattice().isFlat() ? 1 : detail > 0.5F ? 2 : kLargestCube;
    view.chunkCount = grid.lattice().chunkCount();
    view.looks = compiled.looks;

    while (kept.chunks.size() < view.chunkCount) {
      kept.chunks.push_back({0, std::pmr::vector<Cell>(drawing_.memory), std::pmr::vector<Cube>(drawing_.memory)});
    }
    findChunks(grid, view, kept);
    refresh(grid, view, combine(combine(instance.effect->fingerprint, index), view.cubeSize), kept);
    show(view, kept);
  }

  [[nodiscard]] float depthOf(const GridView& view, const Box& cells) const {
    return camera_.depthOf(draw::Hull{boundsOf(view, cells)}.extent().middle);
  }

 private:
  GridDrawing::KeptGrid& keep(std::uint64_t id) {
    auto found = std::ranges::lower_bound(drawing_.kept, id, {}, &GridDrawing::KeptGrid::id);
    if (found == drawing_.kept.end() || found->id != id) {
      found = drawing_.kept.insert(found, {id, false, std::pmr::vector<GridDrawing::KeptChunk>(drawing_.memory),
                                           std::pmr::vector<GridChunk>(drawing_.memory)});
    }
    found->isAlive = true;
    return *found;
  }

  [[nodiscard]] bool sees(const GridView& view, const Box& cells) const {
    return frustum_.sees(draw::Hull{boundsOf(view, cells)}.extent());
  }

  template <class Job>
  void share(std::size_t count, Job job) const {
    if (count >= kWorthSharing) return world_.jobs.forEach(count, [&](int, std::size_t i) { job(i); });
    for (std::size_t i = 0; i < count; ++i) job(i);
  }

  void findChunks(Grid& grid, const GridView& view, GridDrawing::KeptGrid& kept) {
    kept.shown.clear();
    drawing_.stale.clear();
    for (std::uint32_t chunk = 0; chunk < view.chunkCount; ++chunk) {
      const Box box = grid.lattice().boxOf(chunk).within(grid.lattice().whole());
      // A cell may be drawn over its neighbours.
      if (box.isEmpty() || !sees(view, box.grown({1, 1, 1}))) continue;
      kept.shown.push_back({.first = box.low, .size = box.size(), .index = chunk});
      if (!grid.hasDigest(chunk)) drawing_.stale.push_back(chunk);
    }
    share(drawing_.stale.size(), [&](std::size_t i) { static_cast<void>(grid.digestOf(drawing_.stale[i])); });
  }

  /// `style` is a hash of all else that decides how cells are kept: the effect, the grid and the cube size.
  void refresh(Grid& grid, const GridView& view, std::uint64_t style, GridDrawing::KeptGrid& kept) {
    drawing_.stale.clear();
    for (GridChunk& chunk : kept.shown) {
      chunk.digest = combine(style, grid.digestOf(chunk.index)) | 1U;
      GridDrawing::KeptChunk& copy = kept.chunks[chunk.index];
      if (copy.digest == chunk.digest) continue;
      if (grid.lattice().isFlat()) {
        copyCells(grid, chunk, copy);
      } else {
        drawing_.stale.push_back(chunk.index);
      }
    }
    for (std::span left(drawing_.stale); !left.empty();) {
      const std::span wave = left.first(std::min(left.size(), kChunksInWave));
      copyCubes(grid, view.cubeSize, wave, kept);
      left = left.subspan(wave.size());
    }
    // The digests are set last, so that the chunks still count as stale if copying runs out of memory.
    for (const GridChunk& chunk : kept.shown) kept.chunks[chunk.index].digest = chunk.digest;
  }

  static void copyCells(const Grid& grid, const GridChunk& chunk, GridDrawing::KeptChunk& copy) {
    const auto width = static_cast<std::size_t>(chunk.size.x);
    copy.cubes.clear();
    copy.opaque = 0;
    copy.cells.resize(width * chunk.size.y);
    for (int y = 0; y < chunk.size.y; ++y) {
      std::memcpy(&copy.cells[y * width], &grid.cells()[grid.lattice().indexOf({chunk.first.x, chunk.first.y + y})],
                  width * sizeof(Cell));
    }
  }

  void copyCubes(const Grid& grid, int cubeSize, std::span<const std::uint32_t> wave, GridDrawing::KeptGrid& kept) {
    drawing_.scratch.resize(wave.size() * kMostCubesInChunk);
    const auto roomOf = [&](std::size_t i) {
      return drawing_.scratch.span().subspan(i * kMostCubesInChunk).first<kMostCubesInChunk>();
    };
    std::array<CubeCounts, kChunksInWave> counts;
    share(wave.size(), [&](std::size_t i) { counts[i] = findCubes(grid, wave[i], cubeSize, roomOf(i)); });
    for (std::size_t i = 0; i < wave.size(); ++i) {
      GridDrawing::KeptChunk& copy = kept.chunks[wave[i]];
      copy.cells.clear();
      copy.opaque = counts[i].opaque;
      copy.cubes.clear();
      // Growing by powers of two, a chunk allocates only a few times in all.
      if (const std::size_t count = counts[i].opaque + counts[i].translucent; count > 0)
        copy.cubes.reserve(std::bit_ceil(count));
      copy.cubes.assign(roomOf(i).begin(), roomOf(i).begin() + counts[i].opaque);
      copy.cubes.insert(copy.cubes.end(), roomOf(i).end() - counts[i].translucent, roomOf(i).end());
    }
  }

  void show(GridView view, GridDrawing::KeptGrid& kept) {
    for (GridChunk& chunk : kept.shown) {
      const GridDrawing::KeptChunk& copy = kept.chunks[chunk.index];
      chunk.cells = copy.cells;
      chunk.opaque = std::span(copy.cubes).first(copy.opaque);
      chunk.translucent = std::span(copy.cubes).subspan(copy.opaque);
    }
    std::erase_if(kept.shown, [](const GridChunk& chunk) {
      return chunk.cells.empty() && chunk.opaque.empty() && chunk.translucent.empty();
    });
    const Vec3 forward = camera_.forward();
    const Vec3 deeper{dot(view.x, forward), dot(view.y, forward), dot(view.z, forward)};
    std::ranges::sort(kept.shown, std::greater{}, [&](const GridChunk& chunk) {
      const auto [x, y, z] = chunk.first;
      const float depth = dot(deeper, {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
      return std::pair(std::isnan(depth) ? 0 : depth, chunk.index);
    });
    view.chunks = kept.shown;
    if (!view.chunks.empty()) drawing_.views.push_back(view);
  }

  WorldContext& world_;
  const Camera& camera_;
  draw::Frustum frustum_;
  GridDrawing& drawing_;
};

}  // namespace

void DeleteGridDrawing::operator()(GridDrawing* drawing) const {
  std::pmr::polymorphic_allocator<>(drawing->memory).delete_object(drawing);
}

std::optional<Bounds> boundsOfGrids(const WorldContext& world, const Instance& instance) {
  draw::Hull hull;
  for (const auto& each : instance.effect->grids) {
    if (grid::detailOf(world, instance, *each) == 0) continue;
    hull.add(draw::Hull{boundsOf(placedView(world, instance, each->info), each->lattice.whole())}.extent());
  }
  return hull.isEmpty() ? std::nullopt : std::optional(hull.bounds);
}

void extractGrids(WorldContext& world, InstanceTable& instances, std::optional<std::span<const Handle>> only,
                  DrawListData& list) {
  const auto hasGrids = [](const EffectBatch& batch) { return batch.effect && !batch.effect->grids.empty(); };
  if (std::ranges::none_of(instances.batches(), hasGrids)) return list.gridDrawing.reset();
  if (!list.gridDrawing)
    list.gridDrawing.reset(std::pmr::polymorphic_allocator<>(list.memory).new_object<GridDrawing>(list.memory));
  GridDrawing& drawing = *list.gridDrawing;
  drawing.views.clear();
  for (GridDrawing::KeptGrid& kept : drawing.kept) kept.isAlive = false;

  Extractor extractor(world, list.camera, drawing);
  for (const EffectBatch& batch : instances.batches()) {
    for (const Handle member : hasGrids(batch) ? std::span(batch.members) : std::span<const Handle>()) {
      const Instance* instance = instances.find(member);
      const bool isShown = !only || std::ranges::count(*only, member) > 0;
      for (std::size_t i = 0; instance && i < instance->grids->all.size(); ++i) extractor.add(*instance, i, isShown);
    }
  }
  std::erase_if(drawing.kept, [](const GridDrawing::KeptGrid& kept) { return !kept.isAlive; });
  std::ranges::sort(drawing.views, std::greater{}, [&](const GridView& view) {
    const float depth = extractor.depthOf(view, Lattice{view.size}.whole());
    return std::pair(std::isnan(depth) ? 0 : depth, view.id);
  });
  list.grids = drawing.views;
}

}  // namespace motes
