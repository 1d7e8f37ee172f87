// The inside of a DrawList, and the steps that fill it.
#pragma once

#include <memory>
#include <vector>

#include "draw/device_drawing.h"
#include "draw/grid/extract.h"
#include "draw/work.h"

namespace motes {

struct DrawListData : draw::Records {
  explicit DrawListData(std::pmr::memory_resource* resource) : Records(resource), memory(resource) {}

  draw::Records& recordsOf(const draw::Source& source) { return work.stages(source) ? work.staged : *this; }
  draw::Buffer<RibbonPoint>& pointsOfTasks() { return work.isShared ? work.staged.ribbonPoints : ribbonPoints; }

  std::pmr::memory_resource* memory;
  Camera camera;
  UpAxis up = UpAxis::Y;                                                   ///< Of the world.
  std::pmr::vector<float> dividers{memory};                                ///< The farthest first.
  std::pmr::vector<std::shared_ptr<const CompiledEffect>> owners{memory};  ///< Of the materials.
  std::pmr::vector<const Material*> materials{memory};
  draw::ScaledMaterials scaledMaterials{memory};
  std::pmr::vector<DrawBatch> batches{memory};
  draw::Buffer<Light> lights{memory};
  draw::Work work{memory};
  DeviceBatcher device{memory};
  std::unique_ptr<GridDrawing, DeleteGridDrawing> gridDrawing{};  ///< Owns the views.
  std::span<const GridView> grids{};
};

namespace draw {

/// Adds the materials, sources and tasks of `work.instances`, which all play this effect.
void planEffect(const CompiledEffect& effect, DrawListData& list);
/// Puts the sources in order, decides which need sorting, and gives each task its room.
void layOut(DrawListData& list);
/// Gives a task its room at the end of the records that it writes.
void takeRoom(Task& task, DrawListData& list);
/// After the task that last took room has run, frees what it didn't use.
void returnRoom(const Task& task, DrawListData& list);
/// Runs a task's programs, culls, and finds depths. Tasks may run at once.
void runTask(Task& task, Interpreter& interpreter, WorkerScratch& scratch, DrawListData& list);
/// Among sorted items, puts the younger of one material's in front where their keys are equal. Otherwise they would
/// come in their order in memory, which changes whenever a particle dies.
void orderTies(std::span<SortItem> items, Work& work);
/// Moves the unsorted records, other than those of trails and ribbons, down over the room that culling left.
void closeGaps(DrawListData& list);
/// Sorts, makes the batches, and says in which order the staged records are to be copied.
void assemble(DrawListData& list);

}  // namespace draw
}  // namespace motes
