// The grids of an instance through a step, and what passes between them and its particles.
#include "world/grid/grids.h"

#include "effect/work.h"
#include "world/device_link.h"
#include "world/grid/grid_set.h"
#include "world/grid/placement.h"
#include "world/world_context.h"

namespace motes {
namespace {

using namespace grid;

/// Ticks are spread evenly over the steps, whatever the two rates.
std::int64_t ticksBy(std::int64_t step, int stepRate, int tickRate) {
  return step <= 0 ? 0 : step / stepRate * tickRate + step % stepRate * tickRate / stepRate;
}

void raise(const Grid& grid, const Occurrence& occurrence, Instance& instance, const WorldSpace& space,
           StepOutput& output) {
  const CompiledGrid& compiled = grid.compiled();
  const Raiser& raiser = compiled.raisers[occurrence.raiser];
  const CellIndex cell = compiled.lattice.cellAt(occurrence.index);
  const auto along = [&](int index, std::uint32_t axis) {
    return static_cast<float>(index) + (axis == occurrence.axis ? 1 : 0.5F);
  };
  const Vec3 face =
      cornerOf(compiled.info) + Vec3{along(cell.x, 0), along(cell.y, 1), along(cell.z, 2)} * compiled.info.cellSize;
  const WorldPosition position = instance.poseBefore(0).positionOf(face);
  const std::uint64_t id = combine(combine(combine(compiled.key, occurrence.tick), occurrence.index), occurrence.axis);

  if (!raiser.signal.empty() && instance.clock.raisesSignals()) {
    const auto& grids = instance.effect->grids;
    const auto index = std::ranges::find(grids, &compiled, [](const auto& each) { return each.get(); }) - grids.begin();
    output.addSignal(instance, {{.type = Event::Type::Signal,
                                 .instance = instance.handle,
                                 .signal = raiser.signal,
                                 .position = space.positionOut(position),
                                 .seconds = instance.clock.playedSeconds(instance.clock.window.end),
                                 .userData = instance.userData,
                                 .grid = static_cast<int>(index),
                                 .source = compiled.info.name},
                                id});
  }
  if (raiser.emitter < 0 || raiser.count == 0) return;
  output.addBirths(
      {.instance = &instance,
       .emitter = raiser.emitter,
       .source = BirthRun::Source::Event,
       .firstId = id,
       .end = raiser.count,
       .origin = instance.effect->emitters[raiser.emitter].local ? face : position - instance.path.anchor});
}

void raiseAll(Grid& grid, Instance& instance, const WorldSpace& space, StepOutput& output) {
  FallibleList<Occurrence>& all = grid.occurrences[0];
  for (FallibleList<Occurrence>& more : std::span(grid.occurrences).subspan(1)) {
    for (const Occurrence& occurrence : more.items()) static_cast<void>(all.add(occurrence));
    more.clear();
  }
  std::ranges::sort(all.items());
  for (const Occurrence& occurrence : all.items()) raise(grid, occurrence, instance, space, output);
  all.clear();
}

}  // namespace

std::unique_ptr<GridSet, DeleteGrids> makeGrids(const CompiledEffect& effect, std::pmr::memory_resource* memory) {
  try {
    std::pmr::vector<Grid> all(memory);
    all.reserve(effect.grids.size());
    for (const auto& compiled : effect.grids) all.emplace_back(*compiled, memory);
    return std::unique_ptr<GridSet, DeleteGrids>(
        std::pmr::polymorphic_allocator<>(memory).new_object<GridSet>(GridSet{std::move(all)}));
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void DeleteGrids::operator()(GridSet* grids) const {
  std::pmr::polymorphic_allocator<>(grids->all.get_allocator()).delete_object(grids);
}

void rewindGrids(Instance& instance) {
  for (Grid& grid : instance.grids->all) grid.start(instance.seed);
}

void uploadGrids(Instance& instance) {
  std::size_t index = 0;
  for (Grid& grid : instance.grids->all) grid.upload(instance.device->part().grid(index++));
}

void awaitGrids(Instance& instance) {
  for (Grid& grid : instance.grids->all) grid.fetch(true);
}

void stepGrids(WorldContext& world, Instance& instance, bool spread, StepOutput& output) {
  const TickOptions options{.jobs = spread && world.jobs.threads() > 1 ? &world.jobs : nullptr,
                            .simd = &world.kernels == &bestKernels(),
                            .pours = instance.clock.window.end <= instance.clock.stopTime};
  for (Grid& grid : instance.grids->all) {
    const int stepRate = instance.effect->stepRate, tickRate = grid.compiled().tickRate;
    const std::int64_t due =
        ticksBy(instance.clock.step, stepRate, tickRate) - ticksBy(instance.clock.step - 1, stepRate, tickRate);
    float& credit = grid.clock.credit;
    credit += static_cast<float>(due) * detailOf(world, instance, grid.compiled());
    const auto ticks = static_cast<int>(credit);
    credit -= static_cast<float>(ticks);
    for (int tick = 0; tick < ticks; ++tick) grid.tick(options);
    raiseAll(grid, instance, world.space, output);
  }
}

void leaveCells(StepOutput& output) {
  output.orderCells();
  for (const LeftCell& left : output.cells.items()) {
    Grid& grid = left.instance->grids->all[left.grid];
    std::optional<CellIndex> cell = cellAt(grid.compiled().info, left.position);
    if (!cell) continue;
    const auto isTaken = [&] { return !isGas(grid.compiled().traitsOf(grid.at(*cell))); };
    // "empty" digs instead: at the position or, for a particle that lies on a cell, just below it.
    if (left.material == CellMaterial::Empty) {
      if (!isTaken() && cell->y > 0) --cell->y;
      if (materialOf(grid.at(*cell)) != static_cast<std::uint32_t>(CellMaterial::Stone))
        grid.set(*cell, left.material, 0);
      continue;
    }
    const int highest = std::min(cell->y + kLongestClimb, grid.lattice().size.y - 1);
    while (isTaken() && cell->y < highest) ++cell->y;
    if (!isTaken()) grid.set(*cell, left.material, static_cast<std::uint32_t>(combine(left.order, grid.clock.seed)));
  }
  output.cells.clear();
  output.cellsKept = 0;
}

double workOfGrids(const Instance& instance) {
  double work = 0;
  std::size_t index = 0;
  for (const Grid& grid : instance.grids->all)
    work += workOfGrid(*instance.effect, index++, static_cast<double>(grid.stats().awakeChunks));
  return work;
}

bool holdsCells(Instance& instance) { return std::ranges::any_of(instance.grids->all, &Grid::holdsCells); }

std::optional<Bounds> boundsOfCells(const Instance& instance) {
  std::optional<Bounds> all;
  for (const grid::Grid& each : instance.grids->all) {
    if (const std::optional<Bounds> own = grid::boundsOfCells(each))
      all = all ? Bounds{lowest(all->min, own->min), highest(all->max, own->max)} : own;
  }
  return all;
}

RayHit castAtCells(const Instance& instance, const Segment& ray) {
  RayHit first;
  for (const grid::Grid& each : instance.grids->all) {
    if (const RayHit hit = grid::cast(each, ray); hit.fraction < first.fraction) first = hit;
  }
  return first;
}

}  // namespace motes
