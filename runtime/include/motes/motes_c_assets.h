// Textures and meshes for C, as motes/assets.h gives them. motes_c.h includes this, and gives its rules. Every function
// is safe on any thread.
#pragma once

#include "motes/motes_c_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Red, green, blue and alpha, a byte each, top row first, not premultiplied.
typedef struct MotesImage {
  const uint8_t* pixels;
  int32_t width, height;
} MotesImage;

typedef struct MotesMeshVertex {
  MotesVec3 position, normal;
  MotesVec2 uv;
  MotesColor color;
} MotesMeshVertex;

/// Triangles, anticlockwise from the front. It owns all that it points to.
typedef struct MotesMesh {
  const MotesMeshVertex* vertices;
  const uint32_t* indices;
  size_t vertex_count, index_count;
  const MotesImage* base_color;  ///< Null if it has none.
  const char* warnings;          ///< One on each line.
  /// If `base_color` is an atlas, each vertex's coordinates for drawing with another texture. Otherwise null.
  const MotesVec2* original_uvs;
} MotesMesh;

typedef struct MotesBuiltinAsset {
  const char *path, *help;  ///< Valid for ever.
  int32_t columns, rows;
} MotesBuiltinAsset;

/// `path` is a file or a "builtin:" name. Null in place of `files` is the disk.
MOTES_API const MotesImage* motes_image_load(const char* path, const MotesFiles* files, MotesError** error);
MOTES_API const MotesMesh* motes_mesh_load(const char* path, const MotesFiles* files, MotesError** error);
/// It counts from 0, and gives false past the end.
MOTES_API bool motes_mesh_warning(const MotesMesh* mesh, size_t index, MotesDiagnostic* warning);
/// What to show for one that failed. You free these too.
MOTES_API const MotesImage* motes_image_placeholder(void);
MOTES_API const MotesMesh* motes_mesh_placeholder(void);
MOTES_API void motes_image_free(const MotesImage* image);
MOTES_API void motes_mesh_free(const MotesMesh* mesh);

enum { MOTES_ASSET_EFFECT, MOTES_ASSET_TEXTURE, MOTES_ASSET_MESH, MOTES_ASSET_MESH_PART, MOTES_ASSET_VECTOR_FIELD };

typedef struct MotesAsset {
  const char* path;  ///< Valid until its list is freed.
  int32_t kind;      ///< MOTES_ASSET_*
  bool is_builtin;
  uint64_t reserved[2];
} MotesAsset;

typedef struct MotesAssetList MotesAssetList;

/// All that an effect needs besides its own file, each once. It reads the meshes through `files`, to find their parts.
MOTES_API MotesAssetList* motes_effect_list_assets(const MotesEffect* effect, const MotesFiles* files);
/// It counts from 0, and gives false past the end.
MOTES_API bool motes_asset_list_get(const MotesAssetList* list, size_t index, MotesAsset* asset);
MOTES_API void motes_asset_list_free(MotesAssetList* list);

/// These two count from 0, and give false past the end.
MOTES_API bool motes_builtin_image(size_t index, MotesBuiltinAsset* asset);
MOTES_API bool motes_builtin_mesh(size_t index, MotesBuiltinAsset* asset);

#ifdef __cplusplus
}
#endif
