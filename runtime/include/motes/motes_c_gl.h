// OpenGL for C, by the rules of motes_c.h. Each name is that of motes/gl.h, motes/gl_assets.h or motes/gl_compute.h.
// Link Motes::c_full. Make, use and free these objects with their context current.
#pragma once

#include "motes/motes_c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*MotesGlProc)(void);
/// glfwGetProcAddress and eglGetProcAddress are such. Cast SDL_GL_GetProcAddress to it.
typedef MotesGlProc (*MotesGlLoader)(const char* name);

// The renderer.

typedef struct MotesGlRenderer MotesGlRenderer;

enum { MOTES_GL_TARGET_GAMMA, MOTES_GL_TARGET_LINEAR };
enum { MOTES_GL_LOOK_FULL, MOTES_GL_LOOK_DIRECT, MOTES_GL_LOOK_MINIMAL };
enum { MOTES_GL_DEBUG_OFF, MOTES_GL_DEBUG_WIREFRAME, MOTES_GL_DEBUG_OVERDRAW };
enum { MOTES_GL_DEFAULT_SAMPLES = 4, MOTES_GL_FIRST_SHADING_TEXTURE_UNIT = 24 };

typedef struct MotesGlPostOptions {
  float bloom, bloom_threshold, exposure;
  bool tone_mapping;
  uint64_t reserved[4];
} MotesGlPostOptions;

typedef struct MotesGlFog {
  MotesColor color;
  float start, end, density, squared_density;
  bool is_radial;
  uint64_t reserved[4];
} MotesGlFog;

typedef struct MotesGlShading {
  const char* glsl;  ///< Null: none.
  void* user;
  void (*set_uniforms)(void* user, uint32_t program);
} MotesGlShading;

typedef struct MotesGlPace {
  void* user;
  /// Answers how many more sprites and meshes to draw; 0 ends the draw. Null: each batch is drawn whole.
  size_t (*next)(void* user, size_t drawn);
} MotesGlPace;

typedef struct MotesGlDrawOptions {
  int32_t target;      ///< MOTES_GL_TARGET_*
  int32_t look;        ///< MOTES_GL_LOOK_*
  int32_t debug_view;  ///< MOTES_GL_DEBUG_*
  int32_t samples;
  uint32_t scene_depth, scene_color;  ///< Textures, or 0.
  uint32_t slice;                     ///< Only with `has_slice`.
  bool has_slice;
  MotesLighting lighting;
  MotesGlPostOptions post;
  MotesGlFog fog;
  MotesGlShading shading;
  MotesGlPace pace;
  uint64_t reserved[16];
} MotesGlDrawOptions;

typedef struct MotesGlDrawStats {
  size_t draw_calls, quads, meshes;
  uint64_t reserved[4];
} MotesGlDrawStats;

/// The defaults, to change what you need in. Null in place of options means these too.
MOTES_API MotesGlDrawOptions motes_gl_draw_options(void);

/// Null if the context is older than OpenGL 3.3 or ES 3.0. The `user` of `files` must outlive the renderer.
MOTES_API MotesGlRenderer* motes_gl_renderer_create(MotesGlLoader loader, const MotesFiles* files, MotesError** error);
MOTES_API void motes_gl_renderer_free(MotesGlRenderer* renderer);
/// For these two, `stats` may be null.
MOTES_API bool motes_gl_draw(MotesGlRenderer* renderer, MotesWorld* world, const MotesCamera* camera,
                             const MotesGlDrawOptions* options, MotesGlDrawStats* stats);
MOTES_API bool motes_gl_draw_list(MotesGlRenderer* renderer, const MotesDrawList* list,
                                  const MotesGlDrawOptions* options, MotesGlDrawStats* stats);
MOTES_API bool motes_gl_prepare(MotesGlRenderer* renderer, const MotesEffect* effect,
                                const MotesGlDrawOptions* options);
/// Null if there are none. You free it.
MOTES_API MotesError* motes_gl_diagnostics(const MotesGlRenderer* renderer);

// Its textures and meshes.

/// All zeros is the default.
typedef struct MotesGlAssetOptions {
  void* user;
  /// Has `job(context)` called exactly once, on another thread, and returns without waiting.
  void (*run_job)(void* user, void (*job)(void* context), void* context);
  size_t spare_bytes;
  uint64_t reserved[4];
} MotesGlAssetOptions;

typedef struct MotesGlTexture {
  uint32_t name;
  int32_t width, height;
  int32_t levels;  ///< 0 is 1.
  bool reads_linear, is_premultiplied, is_bottom_up;
  uint64_t reserved[2];
} MotesGlTexture;

typedef struct MotesGlAssetStats {
  uint64_t uploaded_bytes;
  size_t resident_bytes, pending;
  uint64_t reserved[4];
} MotesGlAssetStats;

/// A `run_job` for a game with no job system.
MOTES_API void motes_gl_run_on_new_thread(void* user, void (*job)(void* context), void* context);
MOTES_API bool motes_gl_set_asset_options(MotesGlRenderer* renderer, const MotesGlAssetOptions* options);
/// A null texture goes back to the file.
MOTES_API bool motes_gl_set_texture(MotesGlRenderer* renderer, const char* path, const MotesGlTexture* texture);
/// A null path means all textures and meshes.
MOTES_API bool motes_gl_reload(MotesGlRenderer* renderer, const char* path);
MOTES_API MotesGlAssetStats motes_gl_asset_stats(const MotesGlRenderer* renderer);

// A high-range buffer for the whole frame.

typedef struct MotesGlHdrFrame MotesGlHdrFrame;

MOTES_API MotesGlHdrFrame* motes_gl_hdr_frame_create(MotesGlLoader loader);
MOTES_API void motes_gl_hdr_frame_free(MotesGlHdrFrame* frame);
/// `target` is usually MOTES_GL_TARGET_LINEAR, and `samples` MOTES_GL_DEFAULT_SAMPLES.
MOTES_API bool motes_gl_hdr_frame_begin(MotesGlHdrFrame* frame, MotesColor background, const MotesCamera* camera,
                                        int32_t target, int32_t samples);
MOTES_API MotesGlDrawOptions motes_gl_hdr_frame_capture_scene(MotesGlHdrFrame* frame);
MOTES_API bool motes_gl_hdr_frame_end(MotesGlHdrFrame* frame, const MotesGlPostOptions* options);

// The GPU back end.

typedef struct MotesGlCompute MotesGlCompute;

typedef struct MotesGlComputeOptions {
  size_t bytes;  ///< SIZE_MAX is no limit.
  uint64_t reserved[4];
} MotesGlComputeOptions;

typedef struct MotesGlComputeStats {
  uint64_t shaders_compiled, dispatches, waits;
  size_t bytes;
  uint64_t reserved[4];
} MotesGlComputeStats;

/// The defaults, to change what you need in. Null in place of options means these too.
MOTES_API MotesGlComputeOptions motes_gl_compute_options(void);
/// It is made even where the context has no compute shaders. Its worlds then play on the CPU, with warnings.
MOTES_API MotesGlCompute* motes_gl_compute_create(MotesGlLoader loader, const MotesGlComputeOptions* options);
/// Free its worlds first.
MOTES_API void motes_gl_compute_free(MotesGlCompute* compute);
MOTES_API bool motes_gl_compute_is_available(const MotesGlCompute* compute);
/// For MotesWorldOptions::device.
MOTES_API MotesDevice* motes_gl_compute_device(const MotesGlCompute* compute);
/// `backend` is a MOTES_BACKEND_*. False if playing it would be refused; `error` is set for a warning too.
MOTES_API bool motes_gl_compute_prepare(MotesGlCompute* compute, const MotesEffect* effect, int32_t backend,
                                        MotesError** error);
MOTES_API MotesGlComputeStats motes_gl_compute_stats(const MotesGlCompute* compute);

#ifdef __cplusplus
}
#endif
