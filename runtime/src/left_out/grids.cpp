// Stands in for every folder named grid when MOTES_GRIDS is off. No effect then has a grid, so only the first does
// anything.
#include "world/grid/grids.h"
#include "compile/grid/compile.h"
#include "draw/grid/extract.h"
#include "motes/world.h"

namespace motes {

void compileGrids(EffectContext& context) {
  if (context.desc.grids.empty()) return;
  context.report(Severity::Error, "/grids", "this build of Motes leaves grids out; build it with MOTES_GRIDS=ON");
}

void DeleteGrids::operator()(GridSet*) const {}
void DeleteGridDrawing::operator()(GridDrawing*) const {}
std::unique_ptr<GridSet, DeleteGrids> makeGrids(const CompiledEffect&, std::pmr::memory_resource*) { return {}; }
void rewindGrids(Instance&) {}
void uploadGrids(Instance&) {}
void awaitGrids(Instance&) {}
void stepGrids(WorldContext&, Instance&, bool, StepOutput&) {}
void leaveCells(StepOutput&) {}
double workOfGrids(const Instance&) { return 0; }
bool holdsCells(Instance&) { return false; }
RayHit castAtCells(const Instance&, const Segment&) { return {}; }
std::optional<Bounds> boundsOfCells(const Instance&) { return {}; }
std::uint64_t digestOfGrids(const Instance&) { return 0; }
void writeGrids(ArchiveWriter&, const Instance&) {}
void readGrids(ArchiveReader&, Instance&, const EffectMapping&) {}
std::optional<Bounds> boundsOfGrids(const WorldContext&, const Instance&) { return {}; }
void extractGrids(WorldContext&, InstanceTable&, std::optional<std::span<const Handle>>, DrawListData&) {}

bool World::paint(Handle, int, CellMaterial, const Brush&) { return false; }
bool World::erase(Handle, int, const Brush&) { return false; }
bool World::readCells(Handle, int, CellIndex, CellIndex, std::vector<CellMaterial>&) { return false; }
bool World::countCells(Handle, int, std::vector<std::size_t>&) { return false; }
std::optional<CellMaterial> World::cell(Handle, int, CellIndex) { return {}; }
std::optional<CellIndex> World::cellAt(Handle, int, Vec3) const { return {}; }
GridStats World::gridStats(Handle, int) const { return {}; }

}  // namespace motes
