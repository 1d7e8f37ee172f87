// A tick, and the sleeping that makes its cost follow what moves.
//
// A chunk skips a phase of a pass only if that phase last found that no random number could change a cell, and no cell
// that it reads has changed since. So sleeping never changes the result.
#include "sim/grid/grid.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace motes::grid {
namespace {

// A bit for each phase: two of reacting, four of moving, and a whole cycle of pressure.
constexpr std::uint64_t kFirstMovePhase = 0x4, kFirstPressurePhase = 0x40;
constexpr std::uint64_t kReactPhases = 0x3, kMovePhases = 0xf * kFirstMovePhase,
                        kPressurePhases = 0xffffffff * kFirstPressurePhase;
/// The pressure phases that work on the even layers.
constexpr std::uint64_t kEvenPressurePhases = 0x55555555 * kFirstPressurePhase;
/// Fewer chunks are done before another thread could wake.
constexpr std::size_t kWorthSharing = 24;
constexpr std::size_t kChunksInTask = 4;

/// How far past its own cells the drawing of a chunk reads.
CellIndex haloOf(const CompiledGrid& grid) {
  const int halo = grid.lattice.isFlat() ? 0 : grid.lod ? kLargestCube : 1;
  return {halo, halo, halo};
}

}  // namespace

Grid::Grid(const CompiledGrid& compiled, std::pmr::memory_resource* memory)
    : occurrences(memory),
      compiled_(&compiled),
      cells_(compiled.lattice.count(), kWallCell, memory),
      chunks_(compiled.lattice.chunkCount(), memory),
      digests_(chunks_.size(), memory) {
  occurrences.emplace_back(memory);
  awake_.reserve(chunks_.size());
  due_.reserve(chunks_.size());
  dirtyRegions_.reserve(chunks_.size());
  clear();
}

void Grid::clear() {
  const CellIndex size = lattice().size;
  Box{{}, {0, size.y - 1, size.z - 1}}.forEach(
      [&](CellIndex row) { std::fill_n(&cells_[lattice().indexOf(row)], size.x, 0); });
}

Tick Grid::nextTick() const {
  Tick tick{.number = static_cast<std::uint32_t>(clock.ticks),
            .seed = static_cast<std::uint32_t>(combine(clock.seed, clock.ticks))};
  for (std::size_t i = 0; i < compiled_->looks.size(); ++i) {
    const std::uint64_t pace = compiled_->lifespans[i].pace;
    tick.ageing[i] = static_cast<std::uint8_t>(((clock.ticks * pace & 0xffffffffU) + pace) >> 32U);
  }
  return tick;
}

void Grid::tick(const TickOptions& options) {
  const Tick tick = nextTick();
  if (device_) {
    pourings_.resize(options.pours ? compiled_->sources.size() : 0);
    for (std::size_t i = 0; i < pourings_.size(); ++i) pourings_[i] = pouring(tick, i);
    device_->queue(tick, pourings_);
    ++clock.ticks;
    return;
  }
  const Pass pass{*compiled_, tick, cells_.data()};
  const auto prepareWorkers = [&] {
    while (std::ssize(occurrences) < options.jobs->threads())
      occurrences.emplace_back(occurrences.get_allocator().resource());
  };
  const Jobs* jobs = options.jobs && fitsInMemory(prepareWorkers) ? options.jobs : nullptr;
  if (options.pours) pour(tick);
  // Every pair of neighbours meets before anything moves.
  for (const int offset : {tick.upOffset(), 1 - tick.upOffset()}) {
    runPass(1U << offset, jobs, [&](int worker, std::uint32_t chunk, DirtyRegion& dirty) {
      dirty = react(pass, chunk, offset, occurrences[worker]);
    });
  }
  const MovePass move = movePass(options.simd);
  runPass(kFirstMovePhase << (tick.number & 3U), jobs,
          [&](int, std::uint32_t chunk, DirtyRegion& dirty) { dirty = move(pass, chunk); });
  runPass(
      kFirstPressurePhase << (tick.number % kPhaseCycle), jobs,
      [&](int, std::uint32_t chunk, DirtyRegion& dirty) { dirty.uneven = unevenLayers(pass, chunk); },
      [&](int, std::uint32_t chunk, DirtyRegion& dirty) { dirty = runPressurePass(pass, chunk, dirty.uneven); });
  drain();

  std::erase_if(awake_, [&](std::uint32_t chunk) { return !(chunks_[chunk].isListed = chunks_[chunk].pending != 0); });
  // In the order of memory.
  if (!std::ranges::is_sorted(awake_)) std::ranges::sort(awake_);
  ++clock.ticks;
}

template <class Stage>
void Grid::runStage(const Jobs* jobs, Stage stage) {
  const auto runSome = [&](int worker, std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < std::min(first + count, due_.size()); ++i) stage(worker, due_[i], dirtyRegions_[i]);
  };
  if (jobs && due_.size() >= kWorthSharing) {
    // Neighbours share cache lines, so each thread takes long stretches.
    const std::size_t each = std::max(kChunksInTask, due_.size() / (8 * jobs->threads()));
    jobs->forEach((due_.size() + each - 1) / each,
                  [&](int worker, std::size_t task) { runSome(worker, task * each, each); });
  } else {
    runSome(0, 0, due_.size());
  }
}

template <class... Stage>
void Grid::runPass(Phases phase, const Jobs* jobs, Stage... stages) {
  due_.clear();
  for (const std::uint32_t chunk : awake_) {
    if ((chunks_[chunk].pending & phase) != 0) due_.push_back(chunk);
  }
  dirtyRegions_.resize(due_.size());
  (runStage(jobs, stages), ...);

  // All fall asleep before any is woken.
  for (std::size_t i = 0; i < due_.size(); ++i) {
    Chunk& chunk = chunks_[due_[i]];
    if (!dirtyRegions_[i].couldChange) chunk.pending &= ~phase;
    if (dirtyRegions_[i].uneven == 0)
      chunk.pending &= ~((phase & kEvenPressurePhases) != 0 ? kEvenPressurePhases : kEvenPressurePhases << 1U);
    if (!dirtyRegions_[i].seen.agents) chunk.relevant &= ~(phase & kReactPhases);
  }
  for (const DirtyRegion& dirty : dirtyRegions_) wake(dirty.changed, dirty.seen);
}

template <class Visit>
void Grid::forEachChunk(const Box& cells, Visit visit) {
  const CellIndex counts = lattice().chunks();
  const int shift = lattice().chunkShift();
  const Box chunks{{cells.low.x >> shift, cells.low.y >> shift, cells.low.z >> shift},
                   {cells.high.x >> shift, cells.high.y >> shift, cells.high.z >> shift}};
  chunks.within({{}, {counts.x - 1, counts.y - 1, counts.z - 1}}).forEach([&](CellIndex chunk) {
    visit(static_cast<std::uint32_t>(chunk.x + counts.x * (chunk.y + counts.y * chunk.z)));
  });
}

void Grid::wakeChunk(std::uint32_t chunk, Phases relevant, Phases among) {
  Chunk& woken = chunks_[chunk];
  woken.relevant |= relevant;
  woken.pending |= woken.relevant & among;
  if (woken.isListed || woken.pending == 0) return;
  woken.isListed = true;
  awake_.push_back(chunk);
}

void Grid::wake(const Box& changed, Contents contents) {
  if (changed.isEmpty()) return;
  used_.add(changed.low);
  used_.add(changed.high);
  // A chunk's offset blocks start one cell below its own.
  const Box blocks{changed.low, {changed.high.x + 1, changed.high.y + 1, changed.high.z + 1}};
  forEachChunk(blocks, [&](std::uint32_t chunk) {
    wakeChunk(chunk, kMovePhases | (contents.agents ? kReactPhases : 0), kMovePhases | kReactPhases);
  });
  forEachChunk(changed.grown(haloOf(*compiled_)), [&](std::uint32_t chunk) { digests_[chunk] = 0; });
  hasHeldLoads_ = hasHeldLoads_ || contents.loads;
  if (!hasHeldLoads_) return;
  const int reach = pressureReach(lattice().isFlat());
  forEachChunk(blocks.grown({reach - 1, 0, reach - 1}),
               [&](std::uint32_t chunk) { wakeChunk(chunk, contents.loads ? kPressurePhases : 0, kPressurePhases); });
}

void Grid::wakeAll() {
  std::ranges::fill(chunks_, Chunk{});
  std::ranges::fill(digests_, 0);
  awake_.clear();
  hasHeldLoads_ = false;
  used_ = {};
  for (std::uint32_t chunk = 0; chunk < chunks_.size(); ++chunk) {
    const Box box = lattice().boxOf(chunk).within(lattice().whole());
    Contents contents;
    CellBits any = 0;
    Box{box.low, {box.low.x, box.high.y, box.high.z}}.forEach([&](CellIndex row) {
      for (const CellBits cell : cells().subspan(lattice().indexOf(row), std::max(box.size().x, 0))) {
        contents.add(compiled_->traitsOf(cell) | cell);
        any |= cell;
      }
    });
    // Nothing happens among empty cells, and any others wake their neighbours.
    if (any == 0) continue;
    wake(box, contents);
  }
}

Pouring Grid::pouring(const Tick& tick, std::size_t source) const {
  const Source& each = compiled_->sources[source];
  const auto pouredBy = [&](std::uint64_t ticks) {
    const double seconds =
        std::clamp(static_cast<double>(ticks) / compiled_->tickRate - each.delay, 0.0, each.duration);
    // A whole number of cells must not round down to one less.
    return std::floor(each.rate * seconds + 1e-6);
  };
  const CellIndex size = each.box.size();
  const double count = std::min<double>(pouredBy(clock.ticks + 1) - pouredBy(clock.ticks), size.x * size.y * size.z);
  return {static_cast<std::uint32_t>(count), tick.key(Draw::Source, static_cast<std::uint32_t>(source))};
}

void Grid::pour(const Tick& tick) {
  for (std::size_t source = 0; source < compiled_->sources.size(); ++source) {
    const auto [count, key] = pouring(tick, source);
    const Source& each = compiled_->sources[source];
    const CellIndex size = each.box.size(), low = each.box.low;
    const std::uint32_t volume = size.x * size.y * size.z;
    for (std::uint32_t i = 0; i < count; ++i) {
      // Each new cell has its own stretch of the box, so no two that are poured in one tick coincide.
      const std::uint32_t stretch = volume / count, random = mix32(key + 1 + i);
      const auto within = static_cast<int>((key % volume + i * stretch + random % stretch) % volume);
      const CellIndex cell{low.x + within % size.x, low.y + within / size.x % size.y, low.z + within / size.x / size.y};
      if (isGas(compiled_->traitsOf(at(cell)))) set(cell, each.material, mix32(random));
    }
  }
}

void Grid::drain() {
  for (const Drain& each : compiled_->drains) {
    Box changed;
    forEachChunk(each.box, [&](std::uint32_t chunk) {
      // Nothing has entered a chunk that sleeps.
      if (chunks_[chunk].pending == 0) return;
      lattice().boxOf(chunk).within(each.box).forEach([&](CellIndex index) {
        CellBits& cell = cells_[lattice().indexOf(index)];
        const bool goes = each.material ? materialOf(cell) == static_cast<std::uint32_t>(*each.material)
                                        : !isStatic(compiled_->traitsOf(cell));
        if (cell == 0 || !goes) return;
        cell = 0;
        changed.add(index);
      });
    });
    wake(changed, {});
  }
}

void Grid::set(CellIndex cell, CellMaterial material, std::uint32_t random) {
  Contents contents;
  contents.add(compiled_->traits[static_cast<std::size_t>(material)] | kFallingBit);
  cells_[lattice().indexOf(cell)] = compiled_->newCell(static_cast<std::uint32_t>(material), random);
  wake({cell, cell}, contents);
}

void Grid::upload(DeviceGrid& device) {
  device_ = &device;
  chunksFetched_ = awake_.size();
  device.upload(cells_, clock.seed, static_cast<std::uint32_t>(clock.ticks));
}

void Grid::fetch(bool wait) {
  if (!device_) return;
  chunksFetched_ = 0;
  device_->receive(wait, [this](std::uint32_t chunk, std::span<const CellBits> cells) {
    const Box box = lattice().boxOf(chunk).within(lattice().whole());
    const int shift = lattice().chunkShift();
    Box{box.low, {box.low.x, box.high.y, box.high.z}}.forEach([&](CellIndex row) {
      const int first = (((row.z - box.low.z) << shift) + row.y - box.low.y) << shift;
      std::copy_n(&cells[first], box.size().x, &cells_[lattice().indexOf(row)]);
    });
    forEachChunk(box.grown(haloOf(*compiled_)), [this](std::uint32_t near) { digests_[near] = 0; });
    used_.add(box.low);
    used_.add(box.high);
    ++chunksFetched_;
  });
}

GridStats Grid::stats() const {
  return {.chunks = chunks_.size(),
          .awakeChunks = device_ ? std::min(chunksFetched_, chunks_.size()) : awake_.size(),
          .bytes = cells_.size() * sizeof(CellBits) +
                   chunks_.size() * (sizeof(Chunk) + sizeof(digests_[0]) + 2 * sizeof(awake_[0]) + sizeof(DirtyRegion)),
          .backend = device_ ? Backend::Gpu : Backend::Cpu};
}

bool Grid::holdsCells() {
  const auto isCell = [](CellBits cell) { return cell != 0 && cell != kWallCell; };
  fetch(false);
  if (isCell(cells_[lastFound_])) return true;
  auto found = std::ranges::find_if(cells_, isCell);
  if (found == cells_.end() && device_) {
    fetch(true);
    found = std::ranges::find_if(cells_, isCell);
  }
  if (found != cells_.end()) lastFound_ = static_cast<std::uint32_t>(found - cells_.begin());
  return found != cells_.end();
}

std::uint64_t Grid::digestOf(std::uint32_t chunk) {
  if (digests_[chunk] != 0) return digests_[chunk];
  const Box box = lattice().boxOf(chunk).grown(haloOf(*compiled_)).within(lattice().whole());
  std::uint64_t digest = 0;
  Box{box.low, {box.low.x, box.high.y, box.high.z}}.forEach([&](CellIndex row) {
    const CellBits* cells = &cells_[lattice().indexOf(row)];
    // Rows are independent until their ends, so the processor overlaps them.
    std::uint64_t sum = 0;
    int x = 0;
    for (std::uint64_t four = 0; x + 4 <= box.size().x; x += 4) {
      std::memcpy(&four, cells + x, sizeof(four));
      sum = std::rotl((sum + four) * 0x9e3779b97f4a7c15U, 29);
    }
    for (; x < box.size().x; ++x) sum = combine(sum, cells[x]);
    digest = combine(digest, sum);
  });
  return digests_[chunk] = digest | 1U;
}

}  // namespace motes::grid
