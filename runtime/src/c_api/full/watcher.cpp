#include "motes/watcher.h"

#include "c_api/bridge.h"
#include "motes/motes_c_watcher.h"

using namespace motes;
using namespace motes::c_api;

struct MotesWatcher {
  Watcher watcher;
  const Changes* changes = nullptr;  ///< Of the last poll.
};

namespace {

const Changes* changesOf(const MotesWatcher* watcher) { return watcher ? watcher->changes : nullptr; }

}  // namespace

MotesWatchOptions motes_watch_options() { return {.interval = WatchOptions{}.interval}; }

MotesWatcher* motes_watcher_create(const MotesWatchOptions* options) {
  const MotesWatchOptions given = options ? *options : motes_watch_options();
  return guarded([&] {
    WatchOptions converted{.interval = given.interval};
    if (given.stamp) {
      converted.stamps = [given](const std::string& path) {
        std::uint64_t stamp = 0;
        return given.stamp(given.user, path.c_str(), &stamp) ? std::optional(stamp) : std::nullopt;
      };
    }
    return new MotesWatcher{Watcher(std::move(converted))};
  });
}

void motes_watcher_free(MotesWatcher* watcher) { delete watcher; }

bool motes_watcher_watch(MotesWatcher* watcher, const MotesEffect* effect, const MotesLoadOptions* options) {
  return guarded([&] { return watcher->watcher.watch(effect->effect, loadOptionsFromC(options)); }, watcher, effect);
}

bool motes_watcher_watch_texture(MotesWatcher* watcher, const char* path, const MotesFiles* files) {
  return guarded([&] { return watcher->watcher.watchTexture(path, readerOf(files)); }, watcher, path);
}

bool motes_watcher_unwatch(MotesWatcher* watcher, const MotesEffect* effect) {
  return guarded([&] { return watcher->watcher.unwatch(effect->effect); }, watcher, effect);
}

MotesEffect* motes_watcher_latest(const MotesWatcher* watcher, const MotesEffect* effect) {
  return guarded([&] { return wrap(watcher->watcher.latest(effect->effect)); }, watcher, effect);
}

MotesChanges motes_watcher_poll(MotesWatcher* watcher) {
  const auto poll = [&] {
    watcher->changes = &watcher->watcher.poll();
    return MotesChanges{watcher->changes->effects.size(), watcher->changes->assets.size()};
  };
  return guarded(poll, watcher);
}

bool motes_watcher_apply(MotesWatcher* watcher, MotesWorld* world) {
  return completes([&] { watcher->watcher.apply(world->world); }, watcher, world);
}

const char* motes_watcher_asset(const MotesWatcher* watcher, size_t index) {
  const Changes* changes = changesOf(watcher);
  return changes && index < changes->assets.size() ? changes->assets[index].c_str() : nullptr;
}

MotesEffect* motes_watcher_effect(const MotesWatcher* watcher, size_t index) {
  const Changes* changes = changesOf(watcher);
  return guarded([&] { return index < changes->effects.size() ? wrap(changes->effects[index]) : nullptr; }, changes);
}

MotesError* motes_watcher_diagnostics(const MotesWatcher* watcher) {
  const Changes* changes = changesOf(watcher);
  return guarded([&] { return listOf(changes->diagnostics); }, changes);
}
