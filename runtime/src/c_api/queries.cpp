// Reading a world, and saving and restoring it.
#include <algorithm>

#include "c_api/bridge.h"

using namespace motes;
using namespace motes::c_api;

namespace {

std::size_t handOver(const std::vector<std::byte>& snapshot, void* bytes, std::size_t capacity) {
  if (bytes && snapshot.size() <= capacity) std::ranges::copy(snapshot, static_cast<std::byte*>(bytes));
  return snapshot.size();
}

bool succeededWithLosses(const Result<Restored>& restored, MotesError** error) {
  if (restored && error) *error = listOf(restored->losses);
  return succeeded(restored, error);
}

/// Calls `restore(effects)` unless one of them is null.
template <class Restore>
bool withEffects(MotesEffect* const* effects, std::size_t count, Restore restore) {
  if (!effects && count > 0) return false;
  std::vector<Effect> known;
  known.reserve(count);
  for (const MotesEffect* effect : std::span(effects, count)) {
    if (!effect) return false;
    known.push_back(effect->effect);
  }
  return restore(known);
}

}  // namespace

bool motes_is_alive(const MotesWorld* world, MotesHandle instance) {
  return world && world->world.isAlive(fromC(instance));
}

double motes_time(const MotesWorld* world, MotesHandle instance) {
  return world ? world->world.time(fromC(instance)) : 0;
}

size_t motes_particle_count(const MotesWorld* world) { return world ? world->world.particleCount() : 0; }

MotesWorldStats motes_world_stats(const MotesWorld* world) {
  const WorldStats stats = guarded([&] { return world->world.stats(); }, world);
  return {.instances = stats.instances,
          .particles = stats.particles,
          .pool_bytes = stats.poolBytes,
          .used_bytes = stats.usedBytes,
          .births_over_budget = stats.birthsOverBudget,
          .failed_allocations = stats.failedAllocations,
          .bytes = stats.bytes,
          .sleeping = stats.sleeping};
}

MotesEmitterStats motes_emitter_stats(const MotesWorld* world, MotesHandle instance, int32_t emitter) {
  const EmitterStats stats = guarded([&] { return world->world.stats(fromC(instance), emitter); }, world);
  return {.spawned = stats.spawned,
          .dropped = stats.dropped,
          .non_finite = stats.nonFinite,
          .seconds = stats.seconds,
          .alive = stats.alive,
          .bytes = stats.bytes,
          .backend = toC(stats.backend)};
}

size_t motes_read_particles(MotesWorld* world, MotesHandle instance, int32_t emitter, MotesParticle* particles,
                            size_t capacity) {
  if (!guarded([&] { return world->world.readParticles(fromC(instance), emitter, world->particles); }, world)) return 0;
  const std::span<const Particle> all = world->particles;
  for (size_t i = 0; particles && i < std::min(all.size(), capacity); ++i) {
    const auto& [id, age, lifetime, position, velocity, size, color] = all[i];
    particles[i] = {id, age, lifetime, toC(position), toC(velocity), size, std::bit_cast<MotesColor>(color)};
  }
  return all.size();
}

bool motes_bounds(MotesWorld* world, MotesHandle instance, MotesVec3* min, MotesVec3* max) {
  const auto bounds = guarded([&] { return world->world.bounds(fromC(instance)); }, world, min, max);
  if (!bounds) return false;
  *min = toC(bounds->min);
  *max = toC(bounds->max);
  return true;
}

uint64_t motes_hash(MotesWorld* world, MotesHandle instance) {
  return guarded([&] { return world->world.hash(fromC(instance)); }, world);
}

size_t motes_snapshot(MotesWorld* world, MotesHandle instance, void* bytes, size_t capacity) {
  return handOver(guarded([&] { return world->world.snapshot(fromC(instance)); }, world), bytes, capacity);
}

bool motes_restore(MotesWorld* world, MotesHandle instance, const void* bytes, size_t size, MotesError** error) {
  clear(error);
  const auto* first = static_cast<const std::byte*>(bytes);
  return guarded([&] { return succeeded(world->world.restore(fromC(instance), {first, size}), error); }, world, first);
}

size_t motes_world_snapshot(MotesWorld* world, void* bytes, size_t capacity) {
  return handOver(guarded([&] { return world->world.snapshot(); }, world), bytes, capacity);
}

bool motes_world_restore(MotesWorld* world, const void* bytes, size_t size, MotesEffect* const* effects,
                         size_t effect_count, MotesError** error) {
  clear(error);
  const auto* first = static_cast<const std::byte*>(bytes);
  const auto restore = [&](std::span<const Effect> known) {
    return succeeded(world->world.restore({first, size}, known), error);
  };
  return guarded([&] { return withEffects(effects, effect_count, restore); }, world, first);
}

bool motes_restore_what_fits(MotesWorld* world, MotesHandle instance, const void* bytes, size_t size,
                             MotesError** error) {
  clear(error);
  const auto* first = static_cast<const std::byte*>(bytes);
  return guarded(
      [&] { return succeededWithLosses(world->world.restoreWhatFits(fromC(instance), {first, size}), error); }, world,
      first);
}

bool motes_world_restore_what_fits(MotesWorld* world, const void* bytes, size_t size, MotesEffect* const* effects,
                                   size_t effect_count, MotesError** error) {
  clear(error);
  const auto* first = static_cast<const std::byte*>(bytes);
  const auto restore = [&](std::span<const Effect> known) {
    return succeededWithLosses(world->world.restoreWhatFits({first, size}, known), error);
  };
  return guarded([&] { return withEffects(effects, effect_count, restore); }, world, first);
}
