// The cells of one grid of one instance, and which of its chunks are awake.
#pragma once

#include <optional>
#include <span>

#include "base/jobs.h"
#include "base/segment.h"
#include "motes/host.h"
#include "sim/grid/device_grid.h"
#include "sim/grid/passes.h"

namespace motes::grid {

/// What a tick may use.
struct TickOptions {
  const Jobs* jobs = nullptr;  ///< Null: only the calling thread.
  bool simd = true;
  bool pours = true;  ///< Whether the sources run.
};

class Grid {
 public:
  /// It is empty until `start`.
  Grid(const CompiledGrid& compiled, std::pmr::memory_resource* memory);

  /// Sets the cells from the fills, the image and the painting.
  void start(std::uint32_t instanceSeed);
  void tick(const TickOptions& options);

  /// Moves the cells to a device, which must outlive it. Ticks and brushes then go there, and the cells here are a
  /// copy.
  void upload(DeviceGrid& device);
  /// Takes the changes that have come from the device, if it has one. With `wait`, the copy is then exact.
  void fetch(bool wait);

  [[nodiscard]] const CompiledGrid& compiled() const { return *compiled_; }
  [[nodiscard]] const Lattice& lattice() const { return compiled_->lattice; }
  [[nodiscard]] CellBits at(CellIndex cell) const { return cells_[lattice().indexOf(cell)]; }
  /// By Lattice::indexOf. After writing to them, call `wake` or `wakeAll`.
  [[nodiscard]] std::span<CellBits> cells() { return cells_; }
  [[nodiscard]] std::span<const CellBits> cells() const { return cells_; }
  void set(CellIndex cell, CellMaterial material, std::uint32_t random);
  /// The brush must be valid.
  void paint(const Brush& brush, CellMaterial material);

  /// Wakes each chunk whose passes read one of these cells. `contents` is at least what they now hold.
  void wake(const Box& changed, Contents contents);
  /// The same for the whole grid, by what each chunk holds.
  void wakeAll();
  [[nodiscard]] GridStats stats() const;
  [[nodiscard]] bool holdsCells();
  /// All cells outside it are empty. It only grows, until `wakeAll`.
  [[nodiscard]] const Box& used() const { return used_; }
  /// Of all that drawing a chunk reads, and never 0. It is kept until that changes. Chunks may be asked for at once.
  [[nodiscard]] std::uint64_t digestOf(std::uint32_t chunk);
  [[nodiscard]] bool hasDigest(std::uint32_t chunk) const { return digests_[chunk] != 0; }

  /// With the cells, the whole state.
  struct Clock {
    std::uint32_t seed = 0;
    std::uint64_t ticks = 0;
    std::uint32_t strokes = 0;  ///< Of the game's brushes, each of which draws its own random numbers.
    float credit = 0;           ///< The part of a tick that a distant grid is owed.
  } clock;
  /// For each worker, the reactions that have raised events. The caller empties them.
  std::pmr::vector<FallibleList<Occurrence>> occurrences;

 private:
  /// A bit for each way in which a pass can divide the grid.
  using Phases = std::uint64_t;
  struct Chunk {
    Phases pending = 0;   ///< Those that might change something. With none it is asleep.
    Phases relevant = 0;  ///< Those for which it may have the materials.
    bool isListed = false;
  };

  [[nodiscard]] Tick nextTick() const;
  [[nodiscard]] Pouring pouring(const Tick& tick, std::size_t source) const;
  /// Takes all the chunks that are due through each stage in turn: `stage(worker, chunk, dirty)`.
  template <class... Stage>
  void runPass(Phases phase, const Jobs* jobs, Stage... stages);
  template <class Stage>
  void runStage(const Jobs* jobs, Stage stage);
  template <class Visit>
  void forEachChunk(const Box& cells, Visit visit);
  void wakeChunk(std::uint32_t chunk, Phases relevant, Phases among);
  void pour(const Tick& tick);
  void drain();
  void clear();

  const CompiledGrid* compiled_;
  std::pmr::vector<CellBits> cells_;
  std::pmr::vector<Chunk> chunks_;
  std::pmr::vector<std::uint64_t> digests_;
  std::pmr::vector<std::uint32_t> awake_{cells_.get_allocator()}, due_{cells_.get_allocator()};
  std::pmr::vector<DirtyRegion> dirtyRegions_{cells_.get_allocator()};  ///< Parallel to `due_`.
  DeviceGrid* device_ = nullptr;
  std::pmr::vector<Pouring> pourings_{cells_.get_allocator()};
  std::pmr::vector<PaintedCell> stroke_{cells_.get_allocator()};
  std::size_t chunksFetched_ = 0;
  Box used_;
  bool hasHeldLoads_ = false;
  std::uint32_t lastFound_ = 0;  ///< Where `holdsCells` looks first.
};

/// The first cell that is more than a gas, along a ray in the effect's space.
RayHit cast(const Grid& grid, const Segment& ray);
/// In the effect's space, a box outside which every ray misses. With none, they all do.
std::optional<Bounds> boundsOfCells(const Grid& grid);

/// The most cells that a Cube stands for along a side.
inline constexpr int kLargestCube = 4;

}  // namespace motes::grid
