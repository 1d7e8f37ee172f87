#include "world/instance_archive.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "world/casting.h"

namespace motes {
namespace {

// Each `transfer` serves both directions, so that the two can't drift apart. Their order is the format.

template <class Archive, class... Vectors>
void transferVectors(Archive& archive, Vectors&... vectors) {
  (archive(vectors.x, vectors.y, vectors.z), ...);
}

template <class Archive, class Placed>
void transferPose(Archive& archive, Placed& pose) {
  transferVectors(archive, pose.position, pose.rotation, pose.scale);
  archive(pose.rotation.w);
}

template <class Archive, class Played>
void transferClocks(Archive& archive, Played& instance) {
  archive(instance.seed, instance.now, instance.carry, instance.timeScale, instance.step, instance.prewarm,
          instance.silentUntil, instance.stopTime, instance.paused, instance.moving, instance.resumed,
          instance.finishReported, instance.keep, instance.group, instance.priority, instance.playOrder,
          instance.spawnedByHand, instance.path.frameStartTime, instance.jumps);
  transferVectors(archive, instance.anchor, instance.path.velocity);
  for (auto* pose : {&instance.path.target, &instance.path.frameStart, &instance.path.atStep, &instance.path.atStop})
    transferPose(archive, *pose);
  for (float& value : instance.parameters()) archive(value);
  for (SpawnerState& state : std::span(instance.spawners, instance.effect->spawnerCount))
    archive(state.base, state.rate, state.ticks);
  for (EmitterState& state : instance.emitterStates()) {
    archive(state.counters.scheduled, state.counters.spawned, state.counters.dropped, state.counters.nonFinite,
            state.muted);
  }
}

template <class Archive, class Request>
void transferHandSpawn(Archive& archive, Request& request) {
  archive(request.emitter, request.count, request.firstId, request.time, request.atEmitter);
  transferVectors(archive, request.position, request.velocity);
}

template <class Archive>
void transferCollider(Archive& archive, Collider& collider, Place& place) {
  archive(collider.shape, collider.radius, collider.rotation.w);
  transferVectors(archive, place, collider.normal, collider.size, collider.rotation);
}

bool isTime(Ticks time) { return time >= 0 && toSeconds(time) <= kMaxSeconds + 1; }
bool isPlace(const Place& place) { return std::abs(place.x) + std::abs(place.y) + std::abs(place.z) < 1e17; }

bool isPose(const Pose& pose) {
  const Quat& q = pose.rotation;
  const Vec3 s = pose.scale;
  return isPlace(pose.position) && std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.01F &&
         std::abs(s.x) + std::abs(s.y) + std::abs(s.z) <= 4 * kMaxScale;
}

/// A checksum catches accidents. This keeps even bytes that pass it from doing harm.
bool isConsistent(const Instance& instance) {
  const Path& path = instance.path;
  const auto isSpawner = [&](const SpawnerState& state) {
    return state.base >= 0 && state.base < 1e30 && state.rate >= 0 && state.rate <= 1e9 && isTime(state.ticks);
  };
  const auto isRequest = [&](const HandSpawn& request) {
    return instance.hasEmitter(request.emitter) && request.time <= instance.now &&
           request.time >= instance.endOfLastStep() && isPlace(request.position) && isFinite(request.velocity);
  };
  return isTime(instance.now) && isTime(instance.prewarm) && isTime(path.frameStartTime) &&
         std::abs(instance.carry) <= 1 &&
         (instance.step == -1 ? instance.now == instance.prewarm
                              : instance.step == lastStepBy(instance.now, instance.effect->stepRate)) &&
         instance.silentUntil <= instance.now && (instance.stopTime == kNever || isTime(instance.stopTime)) &&
         instance.timeScale >= 0 && std::isfinite(instance.timeScale) && isPlace(instance.anchor) &&
         isFinite(path.velocity) && isPose(path.target) && isPose(path.frameStart) && isPose(path.atStep) &&
         isPose(path.atStop) &&
         std::ranges::all_of(instance.parameters(), [](float value) { return std::abs(value) <= kMaxParameter; }) &&
         std::all_of(instance.spawners, instance.spawners + instance.effect->spawnerCount, isSpawner) &&
         std::ranges::all_of(instance.handSpawns, isRequest);
}

void writeParticles(ArchiveWriter& out, const CompiledEmitter& emitter, const ParticleStore& store) {
  out(store.size());
  if (store.size() == 0) return;
  out(static_cast<std::uint32_t>(emitter.fields.size()));
  for (const StateField& field : emitter.fields) {
    out.text(field.name);
    out(field.stream.has_value());
    if (!field.stream) out(field.constant);
    for (std::uint32_t particle = 0; field.stream && particle < store.size(); ++particle)
      out(store.at(particle, *field.stream));
  }
}

void readParticles(ArchiveReader& in, const CompiledEmitter& emitter, ParticleStore& store, Pool& pool) {
  const std::uint32_t count = in.count(sizeof(float));
  if (count == 0 || !in.require(count <= emitter.capacity)) return;
  if (store.grow(pool, emitter.streamCount, count) < count)
    return in.refuse("the snapshot's particles don't fit in the world's budget of bytes");
  std::vector<bool> filled(emitter.streamCount);
  for (std::uint32_t fields = in.count(1); fields > 0 && !in.problem(); --fields) {
    const StateField* field = emitter.findField(in.text());
    const bool varies = in.read<bool>();
    float value = varies ? 0 : in.read<float>();
    for (std::uint32_t particle = 0; particle < count; ++particle) {
      if (varies) value = in.read<float>();
      if (!field || !field->stream) continue;
      store.at(particle, *field->stream) = value;
      filled[*field->stream] = true;
      in.require(field->isWord || std::isfinite(value));
    }
  }
  in.require(std::ranges::find(filled, false) == filled.end());
}

}  // namespace

void writeInstance(ArchiveWriter& out, const Instance& instance, const WorldSpace& space) {
  transferClocks(out, instance);
  out(static_cast<std::uint32_t>(instance.handSpawns.size()));
  for (const HandSpawn& request : instance.handSpawns) transferHandSpawn(out, request);
  out(static_cast<std::uint32_t>(instance.colliders.size()));
  for (Collider collider : instance.colliders) {
    Place place = space.placeIn(collider.position);
    transferCollider(out, collider, place);
  }
  writeSolidMotion(out, instance);
  for (std::size_t i = 0; i < instance.effect->emitters.size(); ++i)
    writeParticles(out, instance.effect->emitters[i], instance.emitters[i].live);
  if (instance.grids) writeGrids(out, instance);
}

void readInstance(ArchiveReader& in, Instance& instance, Pool& pool, const WorldSpace& space) {
  constexpr std::size_t kLeastItemBytes = 48;
  transferClocks(in, instance);
  instance.handSpawns.resize(in.count(kLeastItemBytes));
  for (HandSpawn& request : instance.handSpawns) transferHandSpawn(in, request);
  instance.colliders.resize(in.count(kLeastItemBytes));
  for (Collider& collider : instance.colliders) {
    Place place;
    transferCollider(in, collider, place);
    if (!in.require(isPlace(place))) return;
    collider.position = space.placeOut(place);
    in.require(normalized(collider).has_value());
  }
  readSolidMotion(in, instance);
  if (!in.require(isConsistent(instance))) return;

  for (std::size_t i = 0; i < instance.effect->emitters.size(); ++i) {
    readParticles(in, instance.effect->emitters[i], instance.emitters[i].live, pool);
    instance.particles += instance.emitters[i].live.size();
  }
  if (instance.grids) readGrids(in, instance);
  // A finish that the game has yet to hear of is found again by the next step.
  instance.finished = instance.finishReported;
  instance.targetStep = instance.step;
  instance.writeAnchor(space);
  instance.writeSeed();
  instance.showLastStep();
}

}  // namespace motes
