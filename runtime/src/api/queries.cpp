// What a game asks a World.
#include <bit>

#include "base/hashing.h"
#include "base/internal.h"
#include "draw/extract.h"
#include "world/batches.h"
#include "world/device_link.h"

namespace motes {
namespace {

std::uint32_t bitsOf(const StateField& field, const ParticleStore& store, std::uint32_t particle) {
  const std::uint32_t bits =
      field.stream ? std::bit_cast<std::uint32_t>(store.at(particle, *field.stream)) : field.constant;
  // -0 is 0, so that the compiler is free to drop an added zero.
  return !field.isWord && bits == 0x80000000U ? 0 : bits;
}

/// A sum, so that neither the order of particles nor that of their fields counts.
std::uint64_t digestOf(const CompiledEmitter& emitter, const ParticleStore& store) {
  std::vector<std::pair<const StateField*, std::uint64_t>> keys;
  for (const StateField& field : emitter.fields) {
    if (!field.name.starts_with(kDrawnPrefix)) keys.emplace_back(&field, hashText(field.name));
  }
  std::uint64_t all = 0;
  for (std::uint32_t particle = 0; particle < store.size(); ++particle) {
    std::uint64_t one = 0;
    for (const auto& [field, key] : keys) {
      const std::uint32_t bits = bitsOf(*field, store, particle);
      if (bits != 0 || !field->isCoarse) one += mix64(key + bits);
    }
    all += combine(emitter.key, one);
  }
  return all;
}

std::uint64_t digestOf(WorldState& world, Instance& instance) {
  const ReadBack readBack(world, instance);
  std::uint64_t particles = 0;
  for (std::size_t i = 0; i < instance.effect->emitters.size(); ++i)
    particles += digestOf(instance.effect->emitters[i], instance.emitters[i].live);
  if (instance.grids) particles += digestOfGrids(instance);
  return combine(static_cast<std::uint64_t>(instance.clock.step), particles);
}

void addParticles(WorldState& world, Instance& instance, std::size_t emitter, std::vector<Particle>& particles) {
  Interpreter& interpreter = world.dispatcher.interpreter(0);
  const ChunkRange all = wholeStore(instance, instance.emitters[emitter].live);
  forEachBatch(interpreter, instance.effect->emitters[emitter].inspect, {&all, 1}, [&](const SourcedBatch& batch) {
    const int count = (batch.size - 1) * kChunkLanes + batch.counts[batch.size - 1];
    for (int i = 0; i < count; ++i) {
      const auto word = [&](std::size_t output) {
        return std::uint64_t{std::bit_cast<std::uint32_t>(interpreter.output(output, i))};
      };
      const Vec3 tint = interpreter.outputVector(inspected::kColor, i);
      particles.push_back({.id = word(inspected::kIdHigh) << 32U | word(inspected::kIdLow),
                           .age = interpreter.output(inspected::kAge, i),
                           .lifetime = interpreter.output(inspected::kLifetime, i),
                           .position = interpreter.outputVector(inspected::kPosition, i),
                           .velocity = interpreter.outputVector(inspected::kVelocity, i),
                           .size = interpreter.output(inspected::kSize, i),
                           .color = {tint.x, tint.y, tint.z, interpreter.output(inspected::kColor + 3, i)}});
    }
  });
}

void inspect(WorldState& world, Instance& instance, int emitter, std::vector<Particle>& particles) {
  const ReadBack readBack(world, instance);
  instance.showLastStep();
  particles.clear();
  for (std::size_t i = 0; i < instance.effect->emitters.size(); ++i) {
    const CompiledEmitter& part = instance.effect->emitters[i];
    if (part.owner == emitter && part.role == CompiledEmitter::Role::Particles)
      addParticles(world, instance, i, particles);
  }
}

}  // namespace

bool World::isAlive(Handle instance) const { return state_->instances.find(instance) != nullptr; }

double World::time(Handle instance) const {
  const Instance* found = state_->instances.find(instance);
  return found ? found->clock.playedSeconds(found->clock.now) : 0;
}

std::size_t World::particleCount() const {
  state_->sleep.catchUpAll();
  std::size_t count = 0;
  for (const Instance& instance : state_->instances.slots())
    count += instance.effect && !instance.life.suspended ? instance.visibleParticles() : 0;
  return count;
}

WorldStats World::stats() const {
  return {.instances = state_->instances.count(),
          .particles = particleCount(),
          .poolBytes = state_->pool.heldBytes(),
          .usedBytes = state_->pool.usedBytes(),
          .birthsOverBudget = state_->birthsOverBudget,
          .bytes = state_->memory.heldBytes(),
          .failedAllocations = state_->memory.failures(),
          .sleeping = state_->sleep.count()};
}

EmitterStats World::stats(Handle instance, int emitter) const {
  const Instance* found = state_->findAwake(instance);
  if (!found || !found->hasEmitter(emitter)) return {};
  EmitterStats stats;
  if (found->emitters[emitter].onDevice) stats.backend = Backend::Gpu;
  for (std::size_t i = 0; i < found->effect->emitters.size(); ++i) {
    const CompiledEmitter& part = found->effect->emitters[i];
    if (part.owner != emitter) continue;
    const EmitterState& state = found->emitters[i];
    // A run that had no room to start counts as a dropped birth.
    if (part.role != CompiledEmitter::Role::TrailPoints) stats.dropped += state.counters.dropped;
    if (part.role == CompiledEmitter::Role::Particles) {
      stats.alive += state.alive();
      stats.spawned += state.counters.spawned;
      stats.nonFinite += state.counters.nonFinite;
    }
    stats.bytes += state.live.bytes() + state.preview.bytes();
    if (state.onDevice) stats.bytes += found->device->part().bytes(i);
    stats.seconds += state.seconds;
  }
  return stats;
}

bool World::readParticles(Handle instance, int emitter, std::vector<Particle>& particles) {
  Instance* found = state_->findAwake(instance);
  if (!found || !found->hasEmitter(emitter)) return false;
  const FloatMode mode;
  return fitsInMemory([&] { inspect(*state_, *found, emitter, particles); });
}

std::uint64_t World::hash(Handle instance) {
  Instance* found = state_->findAwake(instance);
  std::uint64_t digest = 0;
  if (found) fitsInMemory([&] { digest = digestOf(*state_, *found); });
  return digest;
}

bool World::extract(const Camera& camera, DrawList& list) {
  const FloatMode mode;
  return extractWorld(*state_, camera, std::nullopt, Internal::data(list));
}

bool World::extract(const Camera& camera, DrawList& list, std::span<const Handle> instances) {
  const FloatMode mode;
  return extractWorld(*state_, camera, instances, Internal::data(list));
}

std::optional<Bounds> World::bounds(Handle instance) {
  Instance* found = state_->findAwake(instance);
  const FloatMode mode;
  std::optional<Bounds> bounds;
  if (found) fitsInMemory([&] { bounds = boundsOfInstance(*state_, *found); });
  return bounds;
}

}  // namespace motes
