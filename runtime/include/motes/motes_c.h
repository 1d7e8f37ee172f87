// The runtime for C, and for binding to other languages. Each function is the one of the same name in the C++
// headers, whose comments give its units and rules.
//
// Text is UTF-8. No function throws. One that returns bool gives false, and one that returns a pointer gives null,
// when it is refused, when memory runs out, or when a pointer that it needs is null.
//
// A later release moves no field and resizes no struct: a new field takes its place from `reserved`, and means what it
// did before when it is 0. So start a struct from its function of defaults, or from zeros, and leave `reserved` alone.
// Expect values of an enum that you don't know.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "motes/version.h"

#if !defined(MOTES_C_EXPORTS)
#define MOTES_API
#elif defined(_WIN32)
#define MOTES_API __declspec(dllexport)
#else
#define MOTES_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The library's release, such as "1.2.0". Valid for ever.
MOTES_API const char* motes_version(void);

typedef struct MotesVec2 {
  float x, y;
} MotesVec2;

typedef struct MotesVec3 {
  float x, y, z;
} MotesVec3;

/// Linear light, not premultiplied.
typedef struct MotesColor {
  float r, g, b, a;
} MotesColor;

typedef struct MotesBounds {
  MotesVec3 min, max;
} MotesBounds;

/// No rotation is {0, 0, 0, 1}.
typedef struct MotesQuat {
  float x, y, z, w;
} MotesQuat;

typedef struct MotesTransform {
  MotesVec3 position;
  MotesQuat rotation;
  MotesVec3 scale;
} MotesTransform;

/// A refused play gives generation 0.
typedef struct MotesHandle {
  uint32_t index, generation;
} MotesHandle;

// What a game may take over. Each hook is given its struct's `user`, and must return: it may not throw or jump out.
// A struct is copied, and one that is all zeros leaves the default in place.

/// Collects one file. It is valid only during `read`.
typedef struct MotesFileContents MotesFileContents;

/// Adds bytes to the end of the file. False if that makes it too large.
MOTES_API bool motes_file_append(MotesFileContents* contents, const void* bytes, size_t size);
/// Adds a file from the disk, for a hook that serves only some files itself.
MOTES_API bool motes_file_append_from_disk(MotesFileContents* contents, const char* path);

typedef struct MotesFiles {
  void* user;
  /// Appends the file, or gives false if there is none. It is called on the thread that loads, during that call.
  bool (*read)(void* user, const char* path, MotesFileContents* contents);
} MotesFiles;

typedef struct MotesJobs {
  void* user;
  /// Calls `job(context, i)` once for each i below `count`, on any threads and in any order, and returns when all have.
  void (*run)(void* user, int32_t count, void (*job)(void* context, int32_t index), void* context);
} MotesJobs;

/// Give both functions or neither. One world or draw list makes one call at a time, from any thread that works for it.
typedef struct MotesMemory {
  void* user;
  /// `alignment` is a power of two. Null means that memory has run out.
  void* (*allocate)(void* user, size_t size, size_t alignment);
  void (*deallocate)(void* user, void* block, size_t size, size_t alignment);
} MotesMemory;

typedef struct MotesRay {
  MotesVec3 from, to;
  MotesHandle instance;
  uint64_t user_data;  ///< The instance's.
  int32_t layer;
} MotesRay;

typedef struct MotesRayHit {
  float fraction;  ///< From 0 to 1 along the ray. Leave it at 1 for a miss.
  MotesVec3 normal;
} MotesRayHit;

typedef struct MotesRays {
  void* user;
  /// Fills one hit for each ray, on the thread that called into the world.
  void (*cast)(void* user, const MotesRay* rays, MotesRayHit* hits, size_t count);
} MotesRays;

typedef struct MotesObjects {
  void* user;
  /// Says where one of the game's objects is now, or gives false if it is gone. It must not call into the world.
  /// `transform` comes with no rotation and a scale of 1.
  bool (*locate)(void* user, uint64_t object, MotesTransform* transform);
} MotesObjects;

// Loading. Effects may be loaded, shared and freed on any thread.

typedef struct MotesEffect MotesEffect;
/// A list of diagnostics, which may be only warnings.
typedef struct MotesError MotesError;
/// See motes_c_module.h.
typedef struct MotesRegistry MotesRegistry;

enum { MOTES_SEVERITY_WARNING, MOTES_SEVERITY_ERROR };

/// Its texts are valid as long as what it came from.
typedef struct MotesDiagnostic {
  const char *file, *pointer, *cause;
  int32_t severity;  ///< MOTES_SEVERITY_*
  int32_t line, column;
  uint64_t reserved[4];
} MotesDiagnostic;

/// Every diagnostic, one on each line. Valid until the error is freed.
MOTES_API const char* motes_error_message(const MotesError* error);
/// It counts from 0, and gives false past the end.
MOTES_API bool motes_error_diagnostic(const MotesError* error, size_t index, MotesDiagnostic* diagnostic);
MOTES_API void motes_error_free(MotesError* error);

/// Wherever a function has `error`, it may be null. If it isn't, it is set to null or to an error that you free.
/// The effect and the assets of its shapes are read through `files`. Null is the disk.
MOTES_API MotesEffect* motes_effect_load(const char* path, const MotesFiles* files, MotesError** error);
MOTES_API MotesEffect* motes_effect_load_from_memory(const void* bytes, size_t size, const char* path,
                                                     const MotesFiles* files, MotesError** error);

/// All zeros is the default.
typedef struct MotesLoadOptions {
  MotesFiles files;
  const MotesRegistry* registry;
  bool no_machine_code;  ///< Leaves its programs to the interpreter, which needs no executable memory.
  uint64_t reserved[4];
} MotesLoadOptions;

MOTES_API MotesEffect* motes_effect_load_with(const char* path, const MotesLoadOptions* options, MotesError** error);
MOTES_API MotesEffect* motes_effect_load_from_memory_with(const void* bytes, size_t size, const char* path,
                                                          const MotesLoadOptions* options, MotesError** error);
/// Another reference to the same effect, which you free too.
MOTES_API MotesEffect* motes_effect_copy(const MotesEffect* effect);
/// Copies are equal. Two loads of one file are not.
MOTES_API bool motes_effect_equal(const MotesEffect* a, const MotesEffect* b);
/// Decodes each texture and mesh that it names. False if one fails; `error` is set for a warning too.
MOTES_API bool motes_effect_check_assets(const MotesEffect* effect, const MotesFiles* files, MotesError** error);
/// Its instances play on.
MOTES_API void motes_effect_free(MotesEffect* effect);
/// An effect's texts are valid until it is freed. Warnings are one on each line.
MOTES_API const char* motes_effect_name(const MotesEffect* effect);
MOTES_API const char* motes_effect_path(const MotesEffect* effect);
MOTES_API const char* motes_effect_warnings(const MotesEffect* effect);
MOTES_API uint32_t motes_effect_seed(const MotesEffect* effect);
MOTES_API int32_t motes_effect_step_rate(const MotesEffect* effect);
MOTES_API float motes_effect_scale(const MotesEffect* effect);
MOTES_API double motes_effect_time_scale(const MotesEffect* effect);
MOTES_API bool motes_effect_blends_in_gamma(const MotesEffect* effect);
/// These two give -1 for an unknown name.
MOTES_API int32_t motes_effect_find_emitter(const MotesEffect* effect, const char* name);
MOTES_API int32_t motes_effect_find_parameter(const MotesEffect* effect, const char* name);

enum {
  MOTES_PARAMETER_FLOAT,
  MOTES_PARAMETER_VEC3,
  MOTES_PARAMETER_COLOR,
  MOTES_PARAMETER_POINT,
  MOTES_PARAMETER_GRADIENT,
  MOTES_PARAMETER_TEXTURE
};

typedef struct MotesGradientKey {
  float x;
  MotesColor color;
} MotesGradientKey;

typedef struct MotesParameter {
  const char* name;
  int32_t type;       ///< MOTES_PARAMETER_*
  float fallback[4];  ///< The file's default.
  /// The default of a gradient, and of a texture.
  const MotesGradientKey* keys;
  size_t key_count;
  const char* texture;
  uint64_t reserved[4];
} MotesParameter;

/// These four count from 0, and give null or false past the end.
MOTES_API const char* motes_effect_emitter_name(const MotesEffect* effect, int32_t emitter);
MOTES_API bool motes_effect_parameter(const MotesEffect* effect, int32_t index, MotesParameter* parameter);
MOTES_API const char* motes_effect_linked_file(const MotesEffect* effect, size_t index);
MOTES_API bool motes_effect_warning(const MotesEffect* effect, size_t index, MotesDiagnostic* warning);

// Playing. One thread at a time may call into a world.

typedef struct MotesWorld MotesWorld;
/// See motes_gl_compute_device.
typedef struct MotesDevice MotesDevice;

/// What each `user` points to must outlive the world.
typedef struct MotesWorldOptions {
  int32_t threads;  ///< The caller's included; 0 is one for each core.
  MotesJobs jobs;   ///< It is used when `threads` isn't 1.
  MotesMemory memory;
  MotesRays rays;
  bool z_up;
  bool profile;           ///< Times each emitter's steps, for MotesEmitterStats::seconds.
  bool stay_awake;        ///< Steps the instances that are out of view too: see docs/time.md.
  bool y_down;            ///< As on a screen. A world is refused if it has `z_up` too.
  bool no_simd;           ///< Runs the scalar kernels, which give the same bits.
  float units_per_metre;  ///< 0 is 1.
  MotesDevice* device;    ///< Null: everything plays on the CPU.
  MotesObjects objects;
  uint64_t reserved[8];
} MotesWorldOptions;

enum { MOTES_QUALITY_LOW, MOTES_QUALITY_MEDIUM, MOTES_QUALITY_HIGH };

/// SIZE_MAX is no limit, and a `steps_per_update` of 0 limits catching up by its work.
typedef struct MotesBudget {
  size_t particles, bytes, steps_per_update;
  int32_t quality;  ///< MOTES_QUALITY_*
  uint64_t reserved[4];
} MotesBudget;

/// AS_FILE is only for asking: each emitter and grid then has the file's `backend`.
enum { MOTES_BACKEND_AS_FILE, MOTES_BACKEND_CPU, MOTES_BACKEND_GPU };

typedef struct MotesPlayOptions {
  MotesTransform transform;
  double time_scale;
  double prewarm;  ///< Only with `has_prewarm`.
  uint32_t seed;   ///< Only with `has_seed`.
  int32_t priority;
  uint8_t group;
  bool has_prewarm, has_seed, keep;
  int32_t backend;  ///< MOTES_BACKEND_*
  uint64_t user_data;
  bool stopped;
  uint64_t reserved[7];
} MotesPlayOptions;

enum { MOTES_ORPHAN_STOP, MOTES_ORPHAN_KILL, MOTES_ORPHAN_PLAY_ON };

typedef struct MotesAttachOptions {
  MotesTransform offset;
  int32_t orphan;  ///< MOTES_ORPHAN_*
  bool position_only;
  uint64_t reserved[2];
} MotesAttachOptions;

/// With a `parent` of generation 0, it follows `object`.
typedef struct MotesAttachment {
  MotesHandle parent;
  uint64_t object;
  MotesAttachOptions options;
} MotesAttachment;

enum { MOTES_COLLIDER_PLANE, MOTES_COLLIDER_SPHERE, MOTES_COLLIDER_BOX };

typedef struct MotesCollider {
  int32_t shape;  ///< MOTES_COLLIDER_*
  MotesVec3 position;
  MotesVec3 normal;  ///< Of a plane.
  float radius;      ///< Of a sphere.
  MotesVec3 size;    ///< Of a box, as is `rotation`.
  MotesQuat rotation;
  uint64_t reserved[2];
} MotesCollider;

enum {
  MOTES_EVENT_SIGNAL,
  MOTES_EVENT_FINISHED,
  MOTES_EVENT_OVER_BUDGET,
  MOTES_EVENT_TIME_DROPPED,
  MOTES_EVENT_SUSPENDED,
  MOTES_EVENT_RESUMED,
  MOTES_EVENT_SIGNALS_DROPPED,
};

typedef struct MotesEvent {
  int32_t type;  ///< MOTES_EVENT_*
  MotesHandle instance;
  const char* signal;  ///< `signal_length` bytes, with no zero after them. Valid until the next update.
  size_t signal_length;
  MotesVec3 position, velocity, normal;
  double seconds;
  uint64_t count;  ///< Of MOTES_EVENT_SIGNALS_DROPPED.
  uint64_t user_data;
  /// What raised a signal: an emitter's particle, or a grid. The other index is -1.
  int32_t emitter, grid;
  uint64_t particle;
  const char* source;  ///< Its name, in `source_length` bytes. It lasts as `signal` does.
  size_t source_length;
  uint64_t reserved[8];
} MotesEvent;

typedef struct MotesParticle {
  uint64_t id;
  float age, lifetime;
  MotesVec3 position, velocity;
  float size;
  MotesColor color;
  uint64_t reserved[2];
} MotesParticle;

typedef struct MotesEmitterStats {
  uint64_t spawned, dropped, non_finite;
  double seconds;
  size_t alive, bytes;
  int32_t backend;  ///< MOTES_BACKEND_*
  uint64_t reserved[4];
} MotesEmitterStats;

typedef struct MotesWorldStats {
  size_t instances, particles, pool_bytes, used_bytes;
  uint64_t births_over_budget;
  uint64_t failed_allocations;
  size_t bytes, sleeping;
  uint64_t reserved[4];
} MotesWorldStats;

/// The defaults, to change what you need in. Null in place of options means these too.
MOTES_API MotesWorldOptions motes_world_options(void);
MOTES_API MotesPlayOptions motes_play_options(void);
MOTES_API MotesAttachOptions motes_attach_options(void);
MOTES_API MotesBudget motes_budget(void);
/// For a 2D game: a world in pixels, with X to the right and Y down.
MOTES_API MotesWorldOptions motes_screen_world(float pixels_per_metre);
/// Clockwise on the screen.
MOTES_API MotesQuat motes_screen_rotation(float degrees);

MOTES_API MotesWorld* motes_world_create(const MotesWorldOptions* options);
MOTES_API void motes_world_free(MotesWorld* world);
MOTES_API MotesHandle motes_play(MotesWorld* world, const MotesEffect* effect, const MotesPlayOptions* options);
MOTES_API bool motes_update(MotesWorld* world, double seconds);
/// Gives the last update's events, from index 0, and false past their end.
MOTES_API bool motes_event(const MotesWorld* world, size_t index, MotesEvent* event);
/// Null if there are none. You free it.
MOTES_API MotesError* motes_take_diagnostics(MotesWorld* world);
MOTES_API bool motes_synchronize(MotesWorld* world);

MOTES_API bool motes_move(MotesWorld* world, MotesHandle instance, const MotesTransform* transform);
MOTES_API bool motes_teleport(MotesWorld* world, MotesHandle instance, const MotesTransform* transform);
MOTES_API bool motes_attach(MotesWorld* world, MotesHandle instance, MotesHandle parent,
                            const MotesAttachOptions* options);
/// To one that MotesWorldOptions::objects finds.
MOTES_API bool motes_attach_to_object(MotesWorld* world, MotesHandle instance, uint64_t object,
                                      const MotesAttachOptions* options);
MOTES_API bool motes_detach(MotesWorld* world, MotesHandle instance);
MOTES_API bool motes_set_user_data(MotesWorld* world, MotesHandle instance, uint64_t user_data);
MOTES_API bool motes_set_paused(MotesWorld* world, MotesHandle instance, bool paused);
MOTES_API bool motes_set_time_scale(MotesWorld* world, MotesHandle instance, double scale);
MOTES_API bool motes_stop(MotesWorld* world, MotesHandle instance);
MOTES_API bool motes_resume(MotesWorld* world, MotesHandle instance);
/// A null seed keeps the present one.
MOTES_API bool motes_restart(MotesWorld* world, MotesHandle instance, const uint32_t* seed);
MOTES_API bool motes_kill(MotesWorld* world, MotesHandle instance);
MOTES_API bool motes_seek(MotesWorld* world, MotesHandle instance, double seconds);
MOTES_API bool motes_set_float(MotesWorld* world, MotesHandle instance, int32_t parameter, float value);
/// Also sets a point.
MOTES_API bool motes_set_vec3(MotesWorld* world, MotesHandle instance, int32_t parameter, MotesVec3 value);
MOTES_API bool motes_set_color(MotesWorld* world, MotesHandle instance, int32_t parameter, MotesColor value);
/// From 1 to 8 keys, in order of x. They are copied, as a texture's path is.
MOTES_API bool motes_set_gradient(MotesWorld* world, MotesHandle instance, int32_t parameter,
                                  const MotesGradientKey* keys, size_t count);
MOTES_API bool motes_set_texture(MotesWorld* world, MotesHandle instance, int32_t parameter, const char* path);
/// A null position is where the emitter is, and a null velocity adds none.
MOTES_API bool motes_spawn(MotesWorld* world, MotesHandle instance, int32_t emitter, uint32_t count,
                           const MotesVec3* position, const MotesVec3* velocity);
MOTES_API bool motes_set_muted(MotesWorld* world, MotesHandle instance, int32_t emitter, bool muted);
MOTES_API bool motes_set_colliders(MotesWorld* world, MotesHandle instance, const MotesCollider* colliders,
                                   size_t count);

MOTES_API bool motes_set_group_time_scale(MotesWorld* world, uint8_t group, double scale);
MOTES_API bool motes_set_group_seed(MotesWorld* world, uint8_t group, uint32_t seed);
/// These two return how many instances the group had.
MOTES_API size_t motes_stop_group(MotesWorld* world, uint8_t group);
MOTES_API size_t motes_kill_group(MotesWorld* world, uint8_t group);
MOTES_API bool motes_shift_origin(MotesWorld* world, MotesVec3 offset);
MOTES_API bool motes_set_viewers(MotesWorld* world, const MotesVec3* positions, size_t count);
MOTES_API bool motes_set_budget(MotesWorld* world, const MotesBudget* budget);
MOTES_API bool motes_reserve(MotesWorld* world, size_t bytes);
MOTES_API bool motes_trim(MotesWorld* world);
/// Gives the new effect. You free both it and the old one.
MOTES_API MotesEffect* motes_reload(MotesWorld* world, const MotesEffect* effect, const MotesFiles* files,
                                    MotesError** error);
MOTES_API MotesEffect* motes_reload_with(MotesWorld* world, const MotesEffect* effect, const MotesLoadOptions* options,
                                         MotesError** error);
/// The same with an effect that is already loaded. `count`, which may be null, is how many instances went over.
MOTES_API bool motes_replace(MotesWorld* world, const MotesEffect* effect, const MotesEffect* successor, size_t* count,
                             MotesError** error);

/// Returns how many instances there are, and writes as many handles as fit, the oldest first. A null group is all.
MOTES_API size_t motes_list_instances(MotesWorld* world, const uint8_t* group, MotesHandle* instances, size_t capacity);
/// You free it.
MOTES_API MotesEffect* motes_instance_effect(const MotesWorld* world, MotesHandle instance);
MOTES_API bool motes_transform(const MotesWorld* world, MotesHandle instance, MotesTransform* transform);
/// Its `fallback`, `keys` or `texture` is the present value. What it points to is valid until the next such call.
MOTES_API bool motes_parameter(MotesWorld* world, MotesHandle instance, int32_t index, MotesParameter* parameter);
MOTES_API bool motes_is_paused(const MotesWorld* world, MotesHandle instance);
MOTES_API bool motes_is_stopped(const MotesWorld* world, MotesHandle instance);
MOTES_API double motes_time_scale(const MotesWorld* world, MotesHandle instance);
/// -1 for a stale handle.
MOTES_API int32_t motes_group(const MotesWorld* world, MotesHandle instance);
MOTES_API uint64_t motes_user_data(const MotesWorld* world, MotesHandle instance);
/// False if it isn't attached.
MOTES_API bool motes_attachment(const MotesWorld* world, MotesHandle instance, MotesAttachment* attachment);

MOTES_API bool motes_is_alive(const MotesWorld* world, MotesHandle instance);
MOTES_API double motes_time(const MotesWorld* world, MotesHandle instance);
MOTES_API size_t motes_particle_count(const MotesWorld* world);
MOTES_API MotesWorldStats motes_world_stats(const MotesWorld* world);
MOTES_API MotesEmitterStats motes_emitter_stats(const MotesWorld* world, MotesHandle instance, int32_t emitter);
/// Returns how many particles the emitter has, and writes as many of them as fit.
MOTES_API size_t motes_read_particles(MotesWorld* world, MotesHandle instance, int32_t emitter,
                                      MotesParticle* particles, size_t capacity);
MOTES_API bool motes_bounds(MotesWorld* world, MotesHandle instance, MotesVec3* min, MotesVec3* max);
MOTES_API uint64_t motes_hash(MotesWorld* world, MotesHandle instance);
/// Returns the snapshot's size, or 0 on failure. It writes the bytes only if they fit.
MOTES_API size_t motes_snapshot(MotesWorld* world, MotesHandle instance, void* bytes, size_t capacity);
MOTES_API bool motes_restore(MotesWorld* world, MotesHandle instance, const void* bytes, size_t size,
                             MotesError** error);
/// Likewise for every instance, with their handles and the groups. `effects` must hold each one that was playing.
MOTES_API size_t motes_world_snapshot(MotesWorld* world, void* bytes, size_t capacity);
MOTES_API bool motes_world_restore(MotesWorld* world, const void* bytes, size_t size, MotesEffect* const* effects,
                                   size_t effect_count, MotesError** error);
/// These two take effects that have changed or are missing. If one succeeds and leaves something out, `error` lists
/// that.
MOTES_API bool motes_restore_what_fits(MotesWorld* world, MotesHandle instance, const void* bytes, size_t size,
                                       MotesError** error);
MOTES_API bool motes_world_restore_what_fits(MotesWorld* world, const void* bytes, size_t size,
                                             MotesEffect* const* effects, size_t effect_count, MotesError** error);

// Drawing. These are the records of motes/draw_list.h, which explains their fields.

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

/// No slot has a field here. Each adds to the material's textures and numbers, and its program reads those.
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

// The textures and meshes that materials name, as motes/assets.h gives them. These are safe on any thread.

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
  int32_t kind;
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
