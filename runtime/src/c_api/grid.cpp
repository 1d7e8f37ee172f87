#include <algorithm>
#include <cstddef>

#include "c_api/bridge.h"
#include "motes/motes_c_grid.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(CellMaterial::Steam) == MOTES_CELL_STEAM);
static_assert(static_cast<int>(CellMotion::Static) == MOTES_MOTION_STATIC);
static_assert(static_cast<int>(Brush::Shape::Stroke) == MOTES_BRUSH_STROKE);
static_assert(sizeof(MotesCell) == sizeof(Cell) && sizeof(MotesCube) == sizeof(Cube));
static_assert(sizeof(MotesCellLook) == sizeof(CellLook) &&
              offsetof(MotesCellLook, motion) == offsetof(CellLook, motion));

namespace {

CellIndex indexFromC(MotesCellIndex index) { return std::bit_cast<CellIndex>(index); }
MotesCellIndex indexToC(CellIndex index) { return std::bit_cast<MotesCellIndex>(index); }

const GridInfo* findGrid(const MotesEffect* effect, int32_t grid) {
  return effect && grid >= 0 && grid < std::ssize(effect->effect.grids()) ? &effect->effect.grids()[grid] : nullptr;
}

/// Copies as many as fit, and gives how many there are.
template <class From, class To>
size_t copyOut(const std::vector<From>& all, To* to, size_t capacity) {
  for (size_t i = 0; to && i < std::min(all.size(), capacity); ++i) to[i] = static_cast<To>(all[i]);
  return all.size();
}

}  // namespace

int32_t motes_effect_find_grid(const MotesEffect* effect, const char* name) {
  return effect && name ? effect->effect.findGrid(name).value_or(-1) : -1;
}

bool motes_effect_grid(const MotesEffect* effect, int32_t grid, MotesGridInfo* info) {
  const GridInfo* found = findGrid(effect, grid);
  if (!found || !info) return false;
  *info = {found->name.c_str(), indexToC(found->size), found->cellSize, toC(found->position),
           static_cast<int32_t>(found->materials.size())};
  return true;
}

int32_t motes_effect_find_material(const MotesEffect* effect, int32_t grid, const char* name) {
  const GridInfo* found = findGrid(effect, grid);
  const std::optional<CellMaterial> material = found && name ? found->findMaterial(name) : std::nullopt;
  return material ? static_cast<int32_t>(*material) : -1;
}

const char* motes_effect_material_name(const MotesEffect* effect, int32_t grid, int32_t material) {
  const GridInfo* found = findGrid(effect, grid);
  return found && material >= 0 && material < std::ssize(found->materials) ? found->materials[material].c_str()
                                                                           : nullptr;
}

MotesBrush motes_brush() {
  const Brush brush;
  return {indexToC(brush.from), indexToC(brush.to), static_cast<int32_t>(brush.shape),
          brush.radius,         brush.density,      brush.replaces};
}

bool motes_paint(MotesWorld* world, MotesHandle instance, int32_t grid, int32_t material, const MotesBrush* brush) {
  const auto paint = [&] {
    if (material < 0 || material > UINT8_MAX || brush->shape < 0 || brush->shape > MOTES_BRUSH_STROKE) return false;
    return world->world.paint(fromC(instance), grid, static_cast<CellMaterial>(material),
                              {indexFromC(brush->from), indexFromC(brush->to), static_cast<Brush::Shape>(brush->shape),
                               brush->radius, brush->density, brush->replaces});
  };
  return guarded(paint, world, brush);
}

bool motes_erase(MotesWorld* world, MotesHandle instance, int32_t grid, const MotesBrush* brush) {
  return motes_paint(world, instance, grid, MOTES_CELL_EMPTY, brush);
}

size_t motes_read_cells(MotesWorld* world, MotesHandle instance, int32_t grid, MotesCellIndex from, MotesCellIndex to,
                        uint8_t* cells, size_t capacity) {
  const auto read = [&] {
    std::vector<CellMaterial> all;
    world->world.readCells(fromC(instance), grid, indexFromC(from), indexFromC(to), all);
    return copyOut(all, cells, capacity);
  };
  return guarded(read, world);
}

size_t motes_count_cells(MotesWorld* world, MotesHandle instance, int32_t grid, size_t* counts, size_t capacity) {
  const auto count = [&] {
    std::vector<size_t> all;
    world->world.countCells(fromC(instance), grid, all);
    return copyOut(all, counts, capacity);
  };
  return guarded(count, world);
}

int32_t motes_cell(MotesWorld* world, MotesHandle instance, int32_t grid, MotesCellIndex index) {
  const auto material = guarded([&] { return world->world.cell(fromC(instance), grid, indexFromC(index)); }, world);
  return material ? static_cast<int32_t>(*material) : -1;
}

bool motes_cell_at(const MotesWorld* world, MotesHandle instance, int32_t grid, MotesVec3 position,
                   MotesCellIndex* index) {
  const auto found = guarded([&] { return world->world.cellAt(fromC(instance), grid, fromC(position)); }, world, index);
  if (found) *index = indexToC(*found);
  return found.has_value();
}

MotesGridStats motes_grid_stats(const MotesWorld* world, MotesHandle instance, int32_t grid) {
  const GridStats stats = guarded([&] { return world->world.gridStats(fromC(instance), grid); }, world);
  return {stats.chunks, stats.awakeChunks, stats.bytes, toC(stats.backend)};
}

bool motes_draw_list_grid(const MotesDrawList* list, size_t index, MotesGridView* view) {
  if (!list || !view || index >= list->list.grids().size()) return false;
  const GridView& found = list->list.grids()[index];
  *view = {.id = found.id,
           .size = indexToC(found.size),
           .origin = toC(found.origin),
           .x = toC(found.x),
           .y = toC(found.y),
           .z = toC(found.z),
           .cube_size = found.cubeSize,
           .chunk_count = found.chunkCount,
           .looks = reinterpret_cast<const MotesCellLook*>(found.looks.data()),
           .look_count = found.looks.size(),
           .chunks_in_view = found.chunks.size()};
  return true;
}

bool motes_draw_list_chunk(const MotesDrawList* list, size_t grid, size_t index, MotesGridChunk* chunk) {
  if (!list || !chunk || grid >= list->list.grids().size() || index >= list->list.grids()[grid].chunks.size())
    return false;
  const GridChunk& found = list->list.grids()[grid].chunks[index];
  *chunk = {.first = indexToC(found.first),
            .size = indexToC(found.size),
            .index = found.index,
            .digest = found.digest,
            .cells = reinterpret_cast<const MotesCell*>(found.cells.data()),
            .opaque = reinterpret_cast<const MotesCube*>(found.opaque.data()),
            .translucent = reinterpret_cast<const MotesCube*>(found.translucent.data()),
            .cell_count = found.cells.size(),
            .opaque_count = found.opaque.size(),
            .translucent_count = found.translucent.size()};
  return true;
}
