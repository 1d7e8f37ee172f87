// Falling sand for C, by the rules of motes_c.h. Each name is that of motes/grid.h, motes/grid_view.h or World.
#pragma once

#include "motes/motes_c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MotesCellIndex {
  int32_t x, y, z;
} MotesCellIndex;

/// The materials of every grid. A file's own follow them.
enum {
  MOTES_CELL_EMPTY,
  MOTES_CELL_SAND,
  MOTES_CELL_WATER,
  MOTES_CELL_STONE,
  MOTES_CELL_FIRE,
  MOTES_CELL_SMOKE,
  MOTES_CELL_STEAM
};

typedef struct MotesGridInfo {
  const char* name;  ///< Valid until the effect is freed.
  MotesCellIndex size;
  float cell_size;  ///< Metres.
  MotesVec3 position;
  int32_t material_count;
  uint64_t reserved[4];
} MotesGridInfo;

/// These two give -1 for an unknown name.
MOTES_API int32_t motes_effect_find_grid(const MotesEffect* effect, const char* name);
MOTES_API int32_t motes_effect_find_material(const MotesEffect* effect, int32_t grid, const char* name);
/// False past the last grid.
MOTES_API bool motes_effect_grid(const MotesEffect* effect, int32_t grid, MotesGridInfo* info);
/// Valid until the effect is freed.
MOTES_API const char* motes_effect_material_name(const MotesEffect* effect, int32_t grid, int32_t material);

enum { MOTES_BRUSH_BOX, MOTES_BRUSH_STROKE };

typedef struct MotesBrush {
  MotesCellIndex from, to;
  int32_t shape;  ///< MOTES_BRUSH_*
  float radius;   ///< In cells.
  float density;  ///< 1 paints every cell.
  bool replaces;
  uint64_t reserved[2];
} MotesBrush;

typedef struct MotesGridStats {
  size_t chunks, awake_chunks, bytes;
  int32_t backend;  ///< MOTES_BACKEND_*
  uint64_t reserved[4];
} MotesGridStats;

/// The default brush, to change what you need in.
MOTES_API MotesBrush motes_brush(void);
MOTES_API bool motes_paint(MotesWorld* world, MotesHandle instance, int32_t grid, int32_t material,
                           const MotesBrush* brush);
MOTES_API bool motes_erase(MotesWorld* world, MotesHandle instance, int32_t grid, const MotesBrush* brush);
/// These two write at most `capacity` items, and return how many there are: 0 if they are refused.
MOTES_API size_t motes_read_cells(MotesWorld* world, MotesHandle instance, int32_t grid, MotesCellIndex from,
                                  MotesCellIndex to, uint8_t* cells, size_t capacity);
MOTES_API size_t motes_count_cells(MotesWorld* world, MotesHandle instance, int32_t grid, size_t* counts,
                                   size_t capacity);
/// Its material, or -1 outside the grid.
MOTES_API int32_t motes_cell(MotesWorld* world, MotesHandle instance, int32_t grid, MotesCellIndex index);
MOTES_API bool motes_cell_at(const MotesWorld* world, MotesHandle instance, int32_t grid, MotesVec3 position,
                             MotesCellIndex* index);
MOTES_API MotesGridStats motes_grid_stats(const MotesWorld* world, MotesHandle instance, int32_t grid);

// Drawing. What these point to is valid until the list is next filled, or freed.

enum { MOTES_MOTION_GAS, MOTES_MOTION_LIQUID, MOTES_MOTION_POWDER, MOTES_MOTION_STATIC };

typedef struct MotesCell {
  uint8_t shade, material;
} MotesCell;

typedef struct MotesCellLook {
  MotesColor shades[128];
  float glow;
  uint8_t motion;  ///< MOTES_MOTION_*
  bool is_translucent;
} MotesCellLook;

typedef struct MotesCube {
  uint16_t place;
  MotesCell cell;
  uint32_t neighbours;
} MotesCube;

typedef struct MotesGridChunk {
  MotesCellIndex first, size;
  uint32_t index;
  uint64_t digest;
  const MotesCell* cells;
  const MotesCube *opaque, *translucent;
  size_t cell_count, opaque_count, translucent_count;
  uint64_t reserved[2];
} MotesGridChunk;

typedef struct MotesGridView {
  uint64_t id;
  MotesCellIndex size;
  MotesVec3 origin, x, y, z;
  int32_t cube_size;
  uint32_t chunk_count;
  const MotesCellLook* looks;
  size_t look_count, chunks_in_view;
  uint64_t reserved[4];
} MotesGridView;

/// Each gives false past the last.
MOTES_API bool motes_draw_list_grid(const MotesDrawList* list, size_t index, MotesGridView* view);
MOTES_API bool motes_draw_list_chunk(const MotesDrawList* list, size_t grid, size_t index, MotesGridChunk* chunk);

#ifdef __cplusplus
}
#endif
