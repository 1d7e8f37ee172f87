// Plain triangles for C, by the rules of motes_c.h. Each name is that of motes/triangles.h. Link Motes::c_full.
#pragma once

#include "motes/motes_c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MotesTriangleBuilder MotesTriangleBuilder;

/// sRGB-encoded.
typedef struct MotesRgba8 {
  uint8_t r, g, b, a;
} MotesRgba8;

/// It is laid out as an SDL_Vertex is.
typedef struct MotesTriangleVertex {
  MotesVec2 position;  ///< Pixels from the viewport's top left corner.
  MotesRgba8 color;
  MotesVec2 uv;
} MotesTriangleVertex;

enum {
  MOTES_TRIANGLES_PREMULTIPLIED,
  MOTES_TRIANGLES_MULTIPLY,
  MOTES_TRIANGLES_SUBTRACT,
  MOTES_TRIANGLES_ALPHA,
  MOTES_TRIANGLES_ADD,
};

typedef struct MotesTriangleBatch {
  uint8_t blend;  ///< MOTES_TRIANGLES_*
  uint32_t first_index, index_count;
} MotesTriangleBatch;

typedef struct MotesAtlasUpdate {
  int32_t x, y, width, height;
  const MotesRgba8* texels;  ///< Its top left one. Rows are the atlas's side apart.
} MotesAtlasUpdate;

/// Upload the updates, and then draw the batches in order. It is valid until the builder's next call.
typedef struct MotesTriangles {
  const MotesAtlasUpdate* updates;
  const MotesTriangleVertex* vertices;
  const uint32_t* indices;
  const MotesTriangleBatch* batches;
  size_t update_count, vertex_count, index_count, batch_count;
  uint64_t reserved[4];
} MotesTriangles;

typedef struct MotesTriangleOptions {
  int32_t atlas_side;
  bool premultiplied;
  MotesFiles files;  ///< It is called while building and preparing, so its `user` must outlive the builder.
  uint64_t reserved[4];
} MotesTriangleOptions;

typedef struct MotesTriangleScene {
  MotesColor background;
  MotesLighting lighting;
  uint64_t reserved[8];
} MotesTriangleScene;

/// The defaults, to change what you need in. Null in place of either means these too.
MOTES_API MotesTriangleOptions motes_triangle_options(void);
MOTES_API MotesTriangleScene motes_triangle_scene(void);

MOTES_API MotesTriangleBuilder* motes_triangle_builder_create(const MotesTriangleOptions* options);
MOTES_API void motes_triangle_builder_free(MotesTriangleBuilder* builder);
/// For a viewport of that size in pixels.
MOTES_API MotesTriangles motes_triangles_build(MotesTriangleBuilder* builder, const MotesDrawList* list,
                                               MotesVec2 viewport, const MotesTriangleScene* scene);
MOTES_API int32_t motes_triangles_atlas_side(const MotesTriangleBuilder* builder);
MOTES_API bool motes_triangles_prepare(MotesTriangleBuilder* builder, const MotesEffect* effect);
/// A null path means all textures and meshes.
MOTES_API bool motes_triangles_reload(MotesTriangleBuilder* builder, const char* path);
MOTES_API bool motes_triangles_reset_atlas(MotesTriangleBuilder* builder);
/// These two give null if there are none. You free what they give.
MOTES_API MotesError* motes_triangles_diagnostics(const MotesTriangleBuilder* builder);
MOTES_API MotesError* motes_effect_losses_as_triangles(const MotesEffect* effect);

#ifdef __cplusplus
}
#endif
