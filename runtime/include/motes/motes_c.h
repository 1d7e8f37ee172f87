// The runtime for C, and for binding to other languages. Each function is the one of the same name in the C++
// headers, whose comments give its units and rules. This header loads and plays effects, and includes those for
// drawing and for assets.
//
// Text is UTF-8. No function throws. One that returns bool gives false, and one that returns a pointer gives null,
// when it is refused, when memory runs out, or when a pointer that it needs is null.
//
// A later release moves no field and resizes no struct: a new field takes its place from `reserved`, and means what it
// did before when it is 0. So start a struct from its function of defaults, or from zeros, and leave `reserved` alone.
// Expect values of an enum that you don't know.
#pragma once

#include "motes/motes_c_assets.h"
#include "motes/motes_c_draw.h"
#include "motes/motes_c_types.h"
#include "motes/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The library's release, such as "1.2.0". Valid for ever.
MOTES_API const char* motes_version(void);

// Loading. Effects may be loaded, shared and freed on any thread.

/// See motes_c_module.h.
typedef struct MotesRegistry MotesRegistry;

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
  double prewarm;  ///< Seconds. Only with `has_prewarm`.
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
/// To one of the game's objects, which MotesWorldOptions::objects finds.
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
/// These two read the effect's file again, and give the new effect. You free both it and the old one.
MOTES_API MotesEffect* motes_reload(MotesWorld* world, const MotesEffect* effect, const MotesFiles* files,
                                    MotesError** error);
MOTES_API MotesEffect* motes_reload_with(MotesWorld* world, const MotesEffect* effect, const MotesLoadOptions* options,
                                         MotesError** error);
/// The same with an effect that is already loaded. `count`, which may be null, is how many instances went over.
MOTES_API bool motes_replace(MotesWorld* world, const MotesEffect* effect, const MotesEffect* successor, size_t* count,
                             MotesError** error);

/// Returns how many instances there are, and writes as many handles as fit, the oldest first. A null group is all.
MOTES_API size_t motes_list_instances(MotesWorld* world, const uint8_t* group, MotesHandle* instances, size_t capacity);
/// Another reference to the effect that it plays, which you free.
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

#ifdef __cplusplus
}
#endif
