#include <motes/motes_c_module.h>
#include <motes/motes_c_watcher.h>

#include "check.h"

#define EFFECT(name, more)                                                        \
  "{\"motes\": 1, \"name\": \"" name "\", \"emitters\": [{\"name\": \"a\", " more \
  "\"renderers\": [{\"type\": \"mesh\", \"mesh\": \"a.obj\"}]}]}"
#define TRIANGLE(top) "v 0 0 0\nv 1 0 0\nv 0 " top " 0\nf 1 2 3\n"

/// A file is read when two polls in a row find it the same.
static MotesChanges settled(MotesWatcher* watcher) {
  const MotesChanges first = motes_watcher_poll(watcher);
  CHECK(first.effect_count == 0 && first.asset_count == 0);
  return motes_watcher_poll(watcher);
}

static bool stamp_by_length(void* pack, const char* path, uint64_t* stamp) {
  const char* const* files = (const char* const*)pack;
  *stamp = strlen(is_same(path, files[0]) ? files[1] : files[3]);
  return true;
}

static void blunder(void* user, MotesModuleBuilder* module) {
  (void)user;
  motes_module_get(module, NULL);
}

int main(void) {
  const char* pack[] = {"a.json", EFFECT("Old", ""), "a.obj", TRIANGLE("1"), NULL};
  MotesRegistry* registry = motes_registry_create();
  CHECK(motes_registry_add(registry, &(MotesModule){.type = "faulty", .build = blunder}));
  const MotesLoadOptions loading = {.files = {(void*)pack, read_listed}, .registry = registry};
  MotesEffect* effect = motes_effect_load_with("a.json", &loading, NULL);
  MotesWorld* world = motes_world_create(NULL);
  const MotesHandle instance = motes_play(world, effect, NULL);
  MotesWatcher* watcher = motes_watcher_create(&(MotesWatchOptions){.user = (void*)pack, .stamp = stamp_by_length});
  CHECK(motes_watch_options().interval > 0 && !motes_watcher_effect(watcher, 0));
  CHECK(motes_watcher_watch(watcher, effect, &loading) && settled(watcher).effect_count == 0);

  pack[1] = "{";
  CHECK(settled(watcher).effect_count == 0 && takes(motes_watcher_diagnostics(watcher), MOTES_SEVERITY_ERROR, ""));
  pack[1] = EFFECT("Old", "\"modules\": [{\"type\": \"faulty\"}], ");
  CHECK(settled(watcher).effect_count == 0);
  CHECK(takes(motes_watcher_diagnostics(watcher), MOTES_SEVERITY_ERROR, "null name"));
  CHECK(settled(watcher).effect_count == 0 && !motes_watcher_diagnostics(watcher));

  pack[1] = EFFECT("Newer", "");
  CHECK(settled(watcher).effect_count == 1 && motes_watcher_apply(watcher, world) &&
        !motes_watcher_diagnostics(watcher));
  MotesEffect* versions[] = {motes_watcher_effect(watcher, 0), motes_watcher_latest(watcher, effect),
                             motes_instance_effect(world, instance)};
  for (int i = 0; i < 3; ++i) {
    CHECK(is_same(motes_effect_name(versions[i]), "Newer"));
    motes_effect_free(versions[i]);
  }

  pack[3] = TRIANGLE("2.5");
  CHECK(settled(watcher).asset_count == 1 && is_same(motes_watcher_asset(watcher, 0), "a.obj"));
  CHECK(!motes_watcher_asset(watcher, 1) && motes_watcher_watch_texture(watcher, "skin.png", &loading.files));
  CHECK(motes_watcher_unwatch(watcher, effect) && !motes_watcher_unwatch(watcher, effect));
  motes_watcher_free(watcher);
  motes_world_free(world);
  motes_effect_free(effect);
  motes_registry_free(registry);
}
