// What a game supplies, for C, by the rules of motes_c.h. Each name is that of motes/supplied.h or World.
#pragma once

#include "motes/motes_c.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MOTES_SPACE_WORLD, MOTES_SPACE_INSTANCE };

/// Vectors or colours. A null `first` is none, and a `stride` of 0 means that they are packed.
typedef struct MotesStrided {
  const float* first;
  size_t stride;  ///< In bytes.
} MotesStrided;

/// Points, or the vertices of a mesh.
typedef struct MotesSuppliedPoints {
  size_t count;
  MotesStrided positions, normals, velocities, colors;
  int32_t space;  ///< MOTES_SPACE_*
  uint64_t reserved[4];
} MotesSuppliedPoints;

typedef struct MotesSuppliedMesh {
  MotesSuppliedPoints vertices;
  const uint32_t* indices;
  const uint16_t* short_indices;  ///< Read if `indices` is null.
  size_t index_count;             ///< 0 for a new pose of the last mesh.
} MotesSuppliedMesh;

typedef struct MotesHeightField {
  const float* heights;
  int32_t columns, rows;
  float column_spacing, row_spacing;
  const MotesTransform* transform;  ///< May be null.
  int32_t space;                    ///< MOTES_SPACE_*
  uint64_t reserved[2];
} MotesHeightField;

typedef struct MotesDistanceField {
  const float* distances;
  int32_t columns, rows, layers;
  float spacing;
  const MotesTransform* transform;  ///< May be null.
  int32_t space;                    ///< MOTES_SPACE_*
  uint64_t reserved[2];
} MotesDistanceField;

MOTES_API bool motes_set_mesh(MotesWorld* world, MotesHandle instance, const char* name, const MotesSuppliedMesh* mesh);
MOTES_API bool motes_set_points(MotesWorld* world, MotesHandle instance, const char* name,
                                const MotesSuppliedPoints* points);
/// For these three, a null `instance` means what all instances share.
MOTES_API bool motes_set_height_field(MotesWorld* world, const MotesHandle* instance, const char* name,
                                      const MotesHeightField* field);
MOTES_API bool motes_set_distance_field(MotesWorld* world, const MotesHandle* instance, const char* name,
                                        const MotesDistanceField* field);
MOTES_API bool motes_clear_supplied(MotesWorld* world, const MotesHandle* instance, const char* name);

#ifdef __cplusplus
}
#endif
