// Live tuning for C, by the rules of motes_c.h. Each name is that of motes/watcher.h. Link Motes::c_full.
#pragma once

#include "motes/motes_c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MotesWatcher MotesWatcher;

typedef struct MotesWatchOptions {
  double interval;  ///< Seconds.
  void* user;
  /// Gives a number that changes whenever the file does, or false if there is no such file. May be null.
  bool (*stamp)(void* user, const char* path, uint64_t* stamp);
  uint64_t reserved[4];
} MotesWatchOptions;

/// How many of each one poll has found.
typedef struct MotesChanges {
  size_t effect_count, asset_count;
  uint64_t reserved[4];
} MotesChanges;

/// The defaults, to change what you need in. Null in place of options means these too.
MOTES_API MotesWatchOptions motes_watch_options(void);
MOTES_API MotesWatcher* motes_watcher_create(const MotesWatchOptions* options);
MOTES_API void motes_watcher_free(MotesWatcher* watcher);

/// Give the options that it was loaded with. Their registry and `user` must outlive the watching.
MOTES_API bool motes_watcher_watch(MotesWatcher* watcher, const MotesEffect* effect, const MotesLoadOptions* options);
MOTES_API bool motes_watcher_watch_texture(MotesWatcher* watcher, const char* path, const MotesFiles* files);
MOTES_API bool motes_watcher_unwatch(MotesWatcher* watcher, const MotesEffect* effect);
/// You free it.
MOTES_API MotesEffect* motes_watcher_latest(const MotesWatcher* watcher, const MotesEffect* effect);

/// Call these two once a frame, the second for each world. Then give each changed asset to the renderers' `reload`.
MOTES_API MotesChanges motes_watcher_poll(MotesWatcher* watcher);
MOTES_API bool motes_watcher_apply(MotesWatcher* watcher, MotesWorld* world);

/// These three give what the last poll found, or null past the end. A path is valid until the next poll, and you free
/// the other two.
MOTES_API const char* motes_watcher_asset(const MotesWatcher* watcher, size_t index);
MOTES_API MotesEffect* motes_watcher_effect(const MotesWatcher* watcher, size_t index);
MOTES_API MotesError* motes_watcher_diagnostics(const MotesWatcher* watcher);

#ifdef __cplusplus
}
#endif
