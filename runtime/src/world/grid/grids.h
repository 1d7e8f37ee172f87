// All that the world asks of grids. In a build without them, left_out/grids.cpp answers.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>

#include "base/segment.h"
#include "motes/host.h"

namespace motes {

class ArchiveReader;
class ArchiveWriter;
struct CompiledEffect;
struct EffectMapping;
struct StepOutput;
struct Instance;
struct WorldContext;

/// The cells of all the grids of one instance.
struct GridSet;

struct DeleteGrids {
  void operator()(GridSet* grids) const;
};

/// Null if the host has no memory.
std::unique_ptr<GridSet, DeleteGrids> makeGrids(const CompiledEffect& effect, std::pmr::memory_resource* memory);

// The instance must have grids for each of these.

/// Puts the grids back to their start state.
void rewindGrids(Instance& instance);
/// Moves the grids' cells to the instance's device.
void uploadGrids(Instance& instance);
/// Waits until the CPU's copies of the cells are exact.
void awaitGrids(Instance& instance);
/// Takes the grids through the instance's present step. What their reactions raise goes into the output.
void stepGrids(WorldContext& world, Instance& instance, bool spread, StepOutput& output);
/// Adds the cells that the output's particles have left, whichever instances they belong to.
void leaveCells(StepOutput& output);
/// Of one step, in the units of effect/work.h.
[[nodiscard]] double workOfGrids(const Instance& instance);
[[nodiscard]] bool holdsCells(Instance& instance);
/// The first cell that is more than a gas, along a ray in the effect's space.
[[nodiscard]] RayHit castAtCells(const Instance& instance, const Segment& ray);
/// A box in the effect's space that holds every cell. With none, there are no cells.
[[nodiscard]] std::optional<Bounds> boundsOfCells(const Instance& instance);
[[nodiscard]] std::uint64_t digestOfGrids(const Instance& instance);
void writeGrids(ArchiveWriter& out, const Instance& instance);
/// Grids that the snapshot doesn't have get their start state.
void readGrids(ArchiveReader& in, Instance& instance, const EffectMapping& mapping);

}  // namespace motes
