// Cameras and draw lists for C. motes_c.h includes this, and gives its rules. The records are those of motes/camera.h
// and motes/draw_list.h, which explain their fields.
#pragma once

#include "motes/motes_c_types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MotesDrawList MotesDrawList;

enum {
  MOTES_DEPTH_MINUS_ONE_TO_ONE,
  MOTES_DEPTH_ZERO_TO_ONE,
  MOTES_DEPTH_ONE_TO_MINUS_ONE,
  MOTES_DEPTH_ONE_TO_ZERO,
};

typedef struct MotesCamera {
  float view[16], projection[16];  ///< Column-major.
  int32_t depth_range;             ///< MOTES_DEPTH_*
  bool culling;
  uint64_t reserved[2];
} MotesCamera;

enum {
  MOTES_BLEND_ALPHA,
  MOTES_BLEND_ADDITIVE,
  MOTES_BLEND_MIXED,
  MOTES_BLEND_SUBTRACT,
  MOTES_BLEND_MULTIPLY,
  MOTES_BLEND_OPAQUE,
  MOTES_BLEND_DISTORT,
};

enum {
  MOTES_FACING_CAMERA,
  MOTES_FACING_AXIS,
  MOTES_FACING_PLANE,
  MOTES_FACING_VELOCITY,
  MOTES_FACING_RIBBON,
  MOTES_FACING_EYE,
};

enum { MOTES_GEOMETRY_PLAIN, MOTES_GEOMETRY_RING, MOTES_GEOMETRY_DECAL, MOTES_GEOMETRY_LIQUID };

typedef struct MotesDecalSettings {
  float depth, fade_start, fade_end;
} MotesDecalSettings;

typedef struct MotesLiquidSettings {
  float smoothing, clarity, cloudiness, highlight, roughness, reflection, lighting;
} MotesLiquidSettings;

typedef struct MotesGeometry {
  int32_t kind;  ///< MOTES_GEOMETRY_*
  MotesDecalSettings decal;
  MotesLiquidSettings liquid;
  uint64_t reserved[8];
} MotesGeometry;

/// A mask, a rim and the other slots have no fields here: each adds textures and numbers, which the program reads.
typedef struct MotesMaterial {
  const char *mesh, *texture, *shader;
  /// The same for materials that can share a shader. With 0, a pixel is the texture times the colour.
  uint64_t program;
  const float* numbers;
  size_t number_count, texture_count;
  int32_t blend;   ///< MOTES_BLEND_*
  int32_t facing;  ///< MOTES_FACING_*
  int32_t columns, rows, frames;
  MotesVec2 uv_scale, pivot;
  float camera_offset, min_pixels, vertex_offset, soft_distance, distortion, lighting;
  bool has_detail, depth_test, double_sided, pixelated, repeats, blend_frames, blends_in_gamma;
  bool draws_opaque_first;
  MotesBounds mesh_bounds;
  const char *file, *pointer;
  uint64_t reserved[8];
} MotesMaterial;

typedef struct MotesMaterialTexture {
  const char* path;
  int32_t columns, rows, frames;
  bool is_data, repeats, pixelated, is_polar, blend_frames;
  const char* pointer;
  uint64_t reserved[4];
} MotesMaterialTexture;

enum { MOTES_STAGE_PIXEL, MOTES_STAGE_VERTEX };

typedef struct MotesSprite {
  MotesVec3 position;
  float material, width, height, rotation, frame;
  MotesColor color;
} MotesSprite;

typedef struct MotesSurface {
  MotesVec2 uv_offset;
  float life, age, custom[4];
} MotesSurface;

typedef struct MotesSpriteDetail {
  MotesVec3 up;
  float erosion;
  MotesVec3 right;
  float additive;
  MotesSurface surface;
} MotesSpriteDetail;

typedef struct MotesRibbonPoint {
  MotesVec3 position;
  float along;
  MotesVec3 side;
  float erosion;
  MotesColor color;
  MotesSurface surface;
  float frame, additive, unused[2];
} MotesRibbonPoint;

typedef struct MotesMeshInstance {
  MotesVec3 position;
  float material;
  MotesVec3 x;
  float erosion;
  MotesVec3 y;
  float additive;
  MotesVec3 z;
  float frame;
  MotesColor color;
  MotesSurface surface;
} MotesMeshInstance;

typedef struct MotesRingShape {
  float radii[3], start, heights[3], sweep;
  MotesColor colors[3];
  float fade_in, fade_out, unused[2];
} MotesRingShape;

typedef struct MotesLight {
  MotesVec3 position;
  float radius;
  MotesColor color;
} MotesLight;

/// What lit particles receive, besides a draw list's own lights.
typedef struct MotesLighting {
  MotesVec3 to_sun;
  MotesColor sun, ambient;
  const MotesLight* lights;
  size_t light_count;
  uint64_t reserved[4];
} MotesLighting;

enum { MOTES_BATCH_SPRITES, MOTES_BATCH_MESHES };

typedef struct MotesBatch {
  uint8_t kind;  ///< MOTES_BATCH_*
  bool has_detail;
  uint32_t material, first, count, slice;
} MotesBatch;

typedef struct MotesDrawData {
  const MotesBatch* batches;
  const MotesSprite* sprites;
  const MotesSpriteDetail* details;
  const MotesRibbonPoint* ribbon_points;
  const MotesMeshInstance* meshes;
  const MotesLight* lights;
  size_t batch_count, sprite_count, detail_count, ribbon_point_count, mesh_count, light_count, material_count;
  uint64_t reserved[8];
} MotesDrawData;

/// With Y up. `degrees` is the vertical field of view, and `aspect` is width over height.
MOTES_API MotesCamera motes_camera_perspective(MotesVec3 eye, MotesVec3 target, float degrees, float aspect);
/// With Y up. `height` is how many metres the view spans from bottom to top.
MOTES_API MotesCamera motes_camera_orthographic(MotesVec3 eye, MotesVec3 target, float height, float aspect);

typedef struct MotesViewpoint {
  MotesVec3 eye, target, up;
  float near_plane, far_plane;
  int32_t depth_range;  ///< MOTES_DEPTH_*
} MotesViewpoint;

/// The default, to change what you need in.
MOTES_API MotesViewpoint motes_viewpoint(void);
MOTES_API MotesCamera motes_camera_perspective_from(const MotesViewpoint* viewpoint, float degrees, float aspect);
MOTES_API MotesCamera motes_camera_orthographic_from(const MotesViewpoint* viewpoint, float height, float aspect);
/// Sees `size` of the pixels of a motes_screen_world, whose top left one is `scroll`.
MOTES_API MotesCamera motes_screen_camera(MotesVec2 size, MotesVec2 scroll);
MOTES_API MotesVec3 motes_camera_position(const MotesCamera* camera);
MOTES_API MotesVec3 motes_camera_forward(const MotesCamera* camera);
MOTES_API bool motes_camera_is_left_handed(const MotesCamera* camera);
/// How many metres in front of the camera a position is, for a draw list's dividers.
MOTES_API float motes_camera_depth_of(const MotesCamera* camera, MotesVec3 position);

/// Null is the default heap.
MOTES_API MotesDrawList* motes_draw_list_create(const MotesMemory* memory);
MOTES_API void motes_draw_list_free(MotesDrawList* list);
MOTES_API bool motes_draw_list_set_dividers(MotesDrawList* list, const float* depths, size_t count);
MOTES_API bool motes_extract(MotesWorld* world, const MotesCamera* camera, MotesDrawList* list);
/// The same for only some instances, so that a game can draw each among its own sprites.
MOTES_API bool motes_extract_instances(MotesWorld* world, const MotesCamera* camera, MotesDrawList* list,
                                       const MotesHandle* instances, size_t count);
MOTES_API MotesCamera motes_draw_list_camera(const MotesDrawList* list);
/// What these three point to is valid until the list is next filled, or freed.
MOTES_API MotesDrawData motes_draw_list_data(const MotesDrawList* list);
MOTES_API bool motes_draw_list_material(const MotesDrawList* list, size_t index, MotesMaterial* material);
MOTES_API bool motes_draw_list_material_texture(const MotesDrawList* list, size_t material, size_t index,
                                                MotesMaterialTexture* texture);
/// What printed programs need before them: see motes/material.h.
MOTES_API const char* motes_material_prelude(void);
/// Prints a stage of a material's program as the GLSL function `name`. As snprintf does, it writes what fits and
/// returns the whole length, which is 0 if the stage has no program.
MOTES_API size_t motes_draw_list_print_material(const MotesDrawList* list, size_t material, int32_t stage,
                                                const char* name, char* text, size_t capacity);
/// What the records of the material at that index stand for.
MOTES_API bool motes_draw_list_geometry(const MotesDrawList* list, size_t index, MotesGeometry* geometry);
/// Parallel to the list's meshes, and valid as long. Null if none is a ring.
MOTES_API const MotesRingShape* motes_draw_list_ring_shapes(const MotesDrawList* list);

#ifdef __cplusplus
}
#endif
