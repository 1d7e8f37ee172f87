// The plain values, errors and hooks that all the C headers share. motes_c.h includes this, and gives its rules.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

typedef struct MotesEffect MotesEffect;
typedef struct MotesWorld MotesWorld;

// Errors. Wherever a function has `error`, it may be null. If it isn't, it is set to null or to an error that you free.

/// A list of diagnostics, which may be only warnings.
typedef struct MotesError MotesError;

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

#ifdef __cplusplus
}
#endif
