#include "world/instance_archive.h"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/words.h"
#include "effect/gradient_parameter.h"
#include "world/carry_over.h"
#include "world/casting.h"
#include "world/device_link.h"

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
  archive(instance.seed, instance.clock.now, instance.clock.carry, instance.clock.timeScale, instance.clock.step,
          instance.clock.prewarm, instance.clock.silentUntil, instance.clock.stopTime, instance.clock.paused,
          instance.path.moving, instance.path.resumed, instance.life.finishReported, instance.life.keep, instance.group,
          instance.priority, instance.playOrder, instance.requestedParticles, instance.path.frameStartTime,
          instance.path.jumps);
  transferVectors(archive, instance.path.anchor, instance.path.velocity);
  for (auto* pose : {&instance.path.target, &instance.path.frameStart, &instance.path.atStep, &instance.path.atStop})
    transferPose(archive, *pose);
}

template <class Archive, class State>
void transferSpawner(Archive& archive, State& state) {
  archive(state.base, state.rate, state.ticks);
}

template <class Archive, class State>
void transferCounters(Archive& archive, State& state) {
  archive(state.counters.scheduled, state.counters.spawned, state.counters.dropped, state.counters.nonFinite,
          state.muted);
}

template <class Archive, class Request>
void transferSpawnRequest(Archive& archive, Request& request) {
  archive(request.emitter, request.count, request.firstId, request.time, request.atEmitter);
  transferVectors(archive, request.position, request.velocity);
}

template <class Archive>
void transferCollider(Archive& archive, Collider& collider, WorldPosition& position) {
  archive(collider.shape, collider.radius, collider.rotation.w);
  transferVectors(archive, position, collider.normal, collider.size, collider.rotation);
}

/// What a gradient or a texture that the game has set adds to a parameter's four numbers.
template <class Archive>
void transferLook(Archive& archive, ParameterValue::Type type, ParameterValue& value) {
  if (type == ParameterValue::Type::Texture) archive(value.texture);
  if (type != ParameterValue::Type::Gradient) return;
  value.gradient.keys.resize(kMaxGradientKeys);
  for (auto& [x, color] : value.gradient.keys) archive(x, color.r, color.g, color.b, color.a);
}

bool isTime(Ticks time) { return time >= 0 && toSeconds(time) <= kMaxSeconds + 1; }

bool isPose(const Pose& pose) {
  const Quat& q = pose.rotation;
  const Vec3 s = pose.scale;
  return isWithinWorld(pose.position) && std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.01F &&
         std::abs(s.x) + std::abs(s.y) + std::abs(s.z) <= 4 * kMaxScale;
}

// A checksum catches accidents. These checks keep even bytes that pass it from doing harm.

bool isSpawner(const SpawnerState& state) {
  return state.base >= 0 && state.base < 1e30 && state.rate >= 0 && state.rate <= 1e9 && isTime(state.ticks);
}

bool hasSoundClocks(const Instance& instance, int stepRate) {
  const Path& path = instance.path;
  const InstanceClock& clock = instance.clock;
  return isTime(clock.now) && isTime(clock.prewarm) && isTime(path.frameStartTime) && std::abs(clock.carry) <= 1 &&
         (clock.step == -1 ? clock.now == clock.prewarm
                           : clock.step >= 0 && clock.step <= lastStepBy(clock.now, stepRate)) &&
         clock.silentUntil <= clock.now &&
         (clock.stopTime == kNever || clock.stopTime == InstanceClock::kBeforeStart || isTime(clock.stopTime)) &&
         clock.timeScale >= 0 && std::isfinite(clock.timeScale) && isWithinWorld(path.anchor) &&
         isFinite(path.velocity) && isPose(path.target) && isPose(path.frameStart) && isPose(path.atStep) &&
         isPose(path.atStop);
}

/// Calls `visit(values, first, count)` for each stretch of particles within which a stream is contiguous. For a page or
/// a full chunk the count is a constant, so that copies and checks become a few vector instructions.
template <class Visit>
void forEachStretch(const ParticleStore& store, std::uint32_t stream, Visit visit) {
  const std::uint32_t size = store.size(), paged = std::min(size, store.pagedChunks() * kChunkLanes);
  std::uint32_t first = 0;
  for (; first + kPageLanes <= paged; first += kPageLanes)
    visit(&store.at(first, stream), first, std::integral_constant<std::uint32_t, kPageLanes>());
  if (first < paged) return visit(&store.at(first, stream), first, paged - first);
  float* const* chunk = store.looseFrom(store.pagedChunks());
  for (; first + kChunkLanes <= size; first += kChunkLanes)
    visit(*chunk++ + stream * kChunkLanes, first, std::integral_constant<std::uint32_t, kChunkLanes>());
  if (first < size) visit(*chunk + stream * kChunkLanes, first, size - first);
}

bool areFinite(std::span<const std::byte> floats) {
  constexpr std::uint32_t kExponent = 0x7f800000, kExponentOne = 0x00800000;
  // Only an exponent of all ones carries into the sign.
  std::array<std::uint32_t, 8> carries{};
  const auto check = [&](std::size_t lane) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &floats[lane * sizeof bits], sizeof bits);
    carries[lane] |= (bits & kExponent) + kExponentOne;
  };
  for (; floats.size() >= sizeof carries; floats = floats.subspan(sizeof carries)) {
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < carries.size(); ++lane) check(lane);
  }
  std::uint32_t all = std::reduce(carries.begin(), carries.end(), 0U, std::bit_or());
  for (; !floats.empty(); floats = floats.subspan(sizeof(float))) {
    check(0);
    all |= carries[0];
  }
  return all >> 31U == 0;
}

void writeParticles(ArchiveWriter& out, const CompiledEmitter& emitter, const ParticleStore& store) {
  out(store.size());
  if (store.size() == 0) return;
  for (const StateField& field : emitter.fields) {
    if (!field.stream) continue;
    std::byte* bytes = out.extend(store.size() * sizeof(float));
    forEachStretch(store, *field.stream, [bytes](const float* values, std::uint32_t first, auto count) {
      std::memcpy(bytes + first * sizeof(float), values, count * sizeof(float));
    });
  }
}

std::string_view wholeNameOf(std::string_view coarse) { return coarse.substr(0, coarse.size() - kCoarseSuffix.size()); }

/// The parts of one instance, in the order in which writeInstance gives them.
class InstanceFiller {
 public:
  InstanceFiller(ArchiveReader& in, Instance& instance, const EffectMapping& mapping, WorldContext& world)
      : in_(in), instance_(instance), mapping_(mapping), effect_(*mapping.effect), world_(world) {}

  void readClocks() {
    transferClocks(in_, instance_);
    instance_.clock.hasOwnPrewarm = instance_.clock.prewarm != effect_.prewarm;
    if (in_.version() > 1) in_(instance_.clock.hasOwnPrewarm, instance_.life.suspended);
    if (!in_.require(hasSoundClocks(instance_, mapping_.saved.stepRate))) return;
    if (mapping_.saved.scale != effect_.scale) {
      Path& path = instance_.path;
      for (Pose* pose : {&path.target, &path.frameStart, &path.atStep, &path.atStop})
        *pose = scaled(*pose, effect_.scale / mapping_.saved.scale);
    }
    savedStep_ = instance_.clock.step;
    instance_.clock.targetStep = instance_.clock.lastOwedStep = lastStepBy(instance_.clock.now, effect_.stepRate);
    instance_.clock.needsCatchUpPlan = true;
    if (savedStep_ < 0 || mapping_.saved.stepRate == effect_.stepRate) return;
    const bool wasBehind = savedStep_ < lastStepBy(instance_.clock.now, mapping_.saved.stepRate);
    instance_.clock.step = wasBehind ? lastStepBy(endOfStep(savedStep_, mapping_.saved.stepRate), effect_.stepRate)
                                     : instance_.clock.targetStep;
  }

  void readParameters() {
    const bool isMoving = instance_.path.moving;
    for (std::size_t saved = 0; saved < mapping_.parameters.size(); ++saved) {
      const EffectMapping::Index index = mapping_.parameters[saved];
      const ParameterValue usual = index ? effect_.parameters[*index].fallback : ParameterValue();
      ParameterValue value = usual;
      for (float& part : value.values) in_(part);
      const bool isSet = in_.version() > 1 ? in_.read<bool>() : !std::ranges::equal(value.values, usual.values);
      if (isSet) transferLook(in_, mapping_.saved.parameters[saved].type, value);
      if (index && isSet) in_.require(instance_.setParameter(ParameterId{*index}, value, world_.space));
    }
    readPoints(in_, instance_, mapping_);
    // Restoring a parameter isn't a move, so a solid that depends on it must not sweep to its new position.
    settleSolids(instance_);
    instance_.path.moving = isMoving;
  }

  void readSpawnersAndCounters() {
    for (const EffectMapping::Emitter& emitter : mapping_.emitters) {
      for (const EffectMapping::Index index : emitter.spawners) {
        SpawnerState state;
        transferSpawner(in_, state);
        if (in_.require(isSpawner(state)) && index) instance_.spawners[*index] = state;
      }
    }
    for (const EffectMapping::Emitter& emitter : mapping_.emitters) {
      EmitterState gone;
      transferCounters(in_, emitter.index ? instance_.emitters[*emitter.index] : gone);
    }
  }

  void readSpawnRequests() {
    for (std::uint32_t left = in_.count(kLeastItemBytes); left > 0; --left) {
      SpawnRequest request;
      transferSpawnRequest(in_, request);
      const auto emitter = static_cast<std::size_t>(request.emitter);
      if (!in_.require(emitter < mapping_.emitters.size() && !mapping_.saved.emitters[emitter].isTrail &&
                       request.time <= instance_.clock.now &&
                       request.time >= endOfStep(savedStep_, mapping_.saved.stepRate) &&
                       isWithinWorld(request.position) && isFinite(request.velocity))) {
        return;
      }
      if (!mapping_.emitters[emitter].index) continue;
      request.emitter = static_cast<int>(*mapping_.emitters[emitter].index);
      request.time = std::max(request.time, instance_.clock.endOfLastStep());
      instance_.spawnRequests.push_back(request);
    }
  }

  void readColliders(const WorldSpace& space) {
    instance_.colliders.resize(in_.count(kLeastItemBytes));
    for (Collider& collider : instance_.colliders) {
      WorldPosition position;
      transferCollider(in_, collider, position);
      if (!in_.require(isWithinWorld(position))) return;
      collider.position = space.positionOut(position);
      in_.require(normalized(collider).has_value());
    }
  }

  /// Returns how many had no room.
  std::uint32_t readParticles(std::size_t saved) {
    const std::uint32_t count = in_.count(sizeof(float));
    if (count == 0) return 0;
    const EffectMapping::Emitter& mapped = mapping_.emitters[saved];
    const CompiledEmitter* emitter = mapped.index ? &effect_.emitters[*mapped.index] : nullptr;
    ParticleStore gone;
    ParticleStore& store = emitter ? instance_.emitters[*mapped.index].live : gone;
    const std::uint32_t kept = emitter ? std::min(count, emitter->capacity) : 0;
    if (kept > 0 && store.grow(world_.pool, emitter->streamCount, kept) < kept) throw std::bad_alloc();
    isFilled_.assign(emitter ? emitter->streamCount : 0, false);
    if (in_.version() > 1) {
      for (std::size_t i = 0; i < mapped.fields.size(); ++i)
        readField(mapping_.saved.emitters[saved].fields[i], emitter, mapped.fields[i], count, store);
    } else {
      for (std::uint32_t left = in_.count(1); left > 0 && !in_.problem(); --left) {
        SavedField field;
        in_(field.name, field.varies);
        if (!field.varies) in_(field.constant);
        readField(field, emitter, emitter->findField(field.name), count, store);
      }
    }
    if (kept > 0 && !in_.problem()) adapt(mapping_.saved.emitters[saved], static_cast<int>(*mapped.index));
    instance_.particles += kept;
    return emitter ? count - kept : 0;
  }

 private:
  static constexpr std::size_t kLeastItemBytes = 48;

  /// A field that the effect now has as a constant takes that, so an edit to it shows on the living particles.
  void readField(const SavedField& saved, const CompiledEmitter* emitter, const StateField* field,
                 std::uint32_t savedCount, const ParticleStore& store) {
    const std::span<const std::byte> bytes = in_.take(saved.varies ? std::uint64_t{savedCount} * sizeof(float) : 0);
    if (emitter && !field && !bytes.empty() && saved.name.ends_with(kCoarseSuffix))
      addCoarsePart(bytes, emitter->findField(wholeNameOf(saved.name)), store);
    if (!field || !field->stream || in_.problem()) return;
    if (saved.varies) {
      forEachStretch(store, *field->stream, [from = bytes.data()](float* values, std::uint32_t first, auto count) {
        std::memcpy(values, from + first * sizeof(float), count * sizeof(float));
      });
    } else {
      for (std::uint32_t particle = 0; particle < store.size(); ++particle)
        storeWord(saved.constant, store.at(particle, *field->stream));
    }
    in_.require(field->isWord || areFinite(saved.varies ? bytes : std::as_bytes(std::span(&saved.constant, 1))));
    isFilled_[*field->stream] = true;
  }

  /// For a number that the effect now keeps in one part. Its fine part has been read, since that sorts first.
  void addCoarsePart(std::span<const std::byte> bytes, const StateField* whole, const ParticleStore& store) {
    if (!whole || !whole->stream || !isFilled_[*whole->stream]) return;
    ArchiveReader parts(bytes);
    for (std::uint32_t particle = 0; particle < store.size(); ++particle)
      in_.require(std::isfinite(store.at(particle, *whole->stream) += parts.read<float>()));
  }

  void adapt(const SavedEmitter& saved, int index) {
    const CompiledEmitter& emitter = effect_.emitters[index];
    std::vector<std::uint32_t> missing;
    for (const StateField& field : emitter.fields) {
      if (!field.stream || isFilled_[*field.stream]) continue;
      if (field.isCoarse && isFilled_[*emitter.findField(wholeNameOf(field.name))->stream]) {
        // The number was saved in one part.
        const ParticleStore& store = instance_.emitters[index].live;
        for (std::uint32_t particle = 0; particle < store.size(); ++particle) store.at(particle, *field.stream) = 0;
        continue;
      }
      // The others are worked out from these.
      if (!in_.require(!field.name.starts_with("id.") && !field.name.starts_with("birth"))) return;
      missing.push_back(*field.stream);
    }
    if (mapping_.saved.stepRate != effect_.stepRate) recountAges(instance_, index, savedStep_, mapping_.saved.stepRate);
    if (!missing.empty()) fillMissingStreams(world_, instance_, index, missing);
    if (saved.isLocal != emitter.local) changeSpace(instance_, index);
  }

  ArchiveReader& in_;
  Instance& instance_;
  const EffectMapping& mapping_;
  const CompiledEffect& effect_;
  WorldContext& world_;
  std::int64_t savedStep_ = -1;
  std::vector<bool> isFilled_;  ///< For each stream of the emitter that is being read.
};

}  // namespace

void writeInstance(ArchiveWriter& out, Instance& instance, WorldContext& world) {
  const ReadBack readBack(world, instance);
  const CompiledEffect& effect = *instance.effect;
  transferClocks(out, instance);
  out(instance.clock.hasOwnPrewarm, instance.life.suspended);
  for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
    for (const float part : instance.parameters().subspan(4 * i, 4)) out(part);
    out(instance.parametersSet()[i]);
    if (!instance.parametersSet()[i]) continue;
    const ParameterValue::Type type = effect.parameters[i].fallback.type;
    ParameterValue look = TexturePath{std::string(instance.texture(i))};
    if (type == ParameterValue::Type::Gradient) look = readGradient(instance.uniforms + effect.gradientSlots[i]);
    transferLook(out, type, look);
  }
  writePoints(out, instance);
  for (const SpawnerState& state : std::span(instance.spawners, effect.spawnerCount)) transferSpawner(out, state);
  for (const EmitterState& state : instance.emitterStates()) transferCounters(out, state);
  out(static_cast<std::uint32_t>(instance.spawnRequests.size()));
  for (const SpawnRequest& request : instance.spawnRequests) transferSpawnRequest(out, request);
  out(static_cast<std::uint32_t>(instance.colliders.size()));
  for (Collider collider : instance.colliders) {
    WorldPosition position = world.space.positionIn(collider.position);
    transferCollider(out, collider, position);
  }
  writeSolidMotion(out, instance);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i)
    writeParticles(out, effect.emitters[i], instance.emitters[i].live);
  if (instance.grids) writeGrids(out, instance);
}

std::uint64_t readInstance(ArchiveReader& in, Instance& instance, const EffectMapping& mapping, WorldContext& world,
                           const WorldSpace& space) {
  if (!instance.attach(world.pool, *mapping.effect, space)) throw std::bad_alloc();
  InstanceFiller filler(in, instance, mapping, world);
  filler.readClocks();
  filler.readParameters();
  filler.readSpawnersAndCounters();
  filler.readSpawnRequests();
  filler.readColliders(space);
  if (in.version() > 1) readSolidMotion(in, instance);
  if (in.problem()) return 0;
  instance.writeAnchor(space);
  instance.writeSeed();
  instance.showLastStep();

  std::uint64_t dropped = 0;
  for (std::size_t i = 0; i < mapping.emitters.size(); ++i) dropped += filler.readParticles(i);
  if (instance.grids) readGrids(in, instance, mapping);
  // A finish that the game has yet to hear of is found again by the next step.
  instance.life.finished = instance.life.finishReported;
  if (instance.clock.endOfLastStep() < std::min(instance.effect->end, instance.clock.stopTime)) instance.life.revive();
  return dropped;
}

LooseInstances::~LooseInstances() {
  for (Instance& instance : all) {
    if (instance.effect) instance.detach(pool_);
  }
}

Instance& LooseInstances::add(Handle handle) {
  Instance& instance = all.emplace_back(all.get_allocator().resource());
  instance.handle = handle;
  return instance;
}

}  // namespace motes
