// What a game tells a World to do.
#include <algorithm>
#include <cmath>

#include "base/hashing.h"
#include "base/internal.h"
#include "device/link.h"
#include "world/world_state.h"

namespace motes {
namespace {

constexpr std::uint64_t kHandSpawnIds = hashText("spawned by hand");
constexpr double kLargestTimeScale = 1e9;

bool isTime(double seconds) { return seconds >= 0 && seconds <= kMaxSeconds / 2; }
bool isTimeScale(double scale) { return scale >= 0 && scale <= kLargestTimeScale; }

/// Carries over what the game has set, by name, and plays the new effect to the same time.
void switchEffect(WorldState& world, Instance& instance, const Effect& old, const Effect& effect) {
  Instance next(&world.memory);
  next.handle = instance.handle;
  if (!next.attach(world.pool, *Internal::compiled(effect), world.space)) return world.destroy(instance);
  for (std::size_t i = 0; i < old.parameters().size(); ++i) {
    const ParameterInfo& was = old.parameters()[i];
    ParameterValue value = was.fallback;
    std::ranges::copy(instance.parameters().subspan(4 * i, 4), value.values);
    // One that the game never set follows the file's new default.
    const std::optional<ParameterId> id = effect.findParameter(was.name);
    if (id && !std::ranges::equal(value.values, was.fallback.values)) next.setParameter(*id, value);
  }
  for (std::size_t i = 0; i < old.emitterNames().size(); ++i) {
    if (const std::optional<int> same = effect.findEmitter(old.emitterNames()[i]))
      next.emitters[*same].muted = instance.emitters[i].muted;
  }

  const Ticks played = instance.now - instance.prewarm, stopTime = instance.stopTime;
  const bool started = instance.step >= 0, reported = instance.finishReported;
  if (instance.prewarm == instance.effect->prewarm) instance.prewarm = next.effect->prewarm;
  instance.detach(world.pool);
  instance.adoptBlock(next);
  instance.rewind(world.pool, world.space);
  if (!DeviceLink::connect(world, instance, Internal::compiled(effect))) return world.destroy(instance);
  instance.stopTime = stopTime;
  if (started) world.seek(instance, instance.prewarm + played);
  instance.finishReported = reported && instance.finished;
}

}  // namespace

World::World(const WorldOptions& options) : state_(std::make_unique<WorldState>(options)) {}
World::~World() = default;
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;

Handle World::play(const Effect& effect, const PlayOptions& options) {
  const FloatMode mode;
  const std::optional<Pose> pose = state_->space.poseIn({options.position, options.rotation, options.scale});
  if (!pose || !Internal::compiled(effect) || !isTimeScale(options.timeScale) || !isTime(options.prewarm.value_or(0)))
    return {};
  Instance* instance = state_->create(Internal::compiled(effect));
  if (!instance) return {};
  Group& group = state_->groups[options.group];
  instance->seed =
      options.seed.value_or(static_cast<std::uint32_t>(combine(combine(group.seed, options.group), group.plays)));
  ++group.plays;
  instance->timeScale = options.timeScale;
  instance->prewarm = options.prewarm ? toTicks(*options.prewarm) : instance->effect->prewarm;
  instance->group = options.group;
  instance->priority = options.priority;
  instance->keep = options.keep;
  instance->path.target = *pose;
  instance->backend = options.backend;
  instance->rewind(state_->pool, state_->space);
  if (DeviceLink::connect(*state_, *instance, Internal::compiled(effect))) return instance->handle;
  state_->destroy(*instance);
  return {};
}

bool World::move(Handle instance, const Transform& transform) {
  const FloatMode mode;
  Instance* found = state_->findToChange(instance);
  const std::optional<Pose> pose = state_->space.poseIn(transform);
  if (!found || !pose) return false;
  if (found->resumed) {
    found->jump(*pose);
  } else if (*pose != found->path.target) {
    found->path.target = *pose;
    found->moving = true;
  }
  return true;
}

bool World::teleport(Handle instance, const Transform& transform) {
  const FloatMode mode;
  Instance* found = state_->findToChange(instance);
  const std::optional<Pose> pose = state_->space.poseIn(transform);
  if (found && pose) found->jump(*pose);
  return found && pose;
}

bool World::setPaused(Handle instance, bool paused) {
  Instance* found = state_->find(instance);
  if (found) found->paused = paused;
  return found != nullptr;
}

bool World::setTimeScale(Handle instance, double scale) {
  Instance* found = state_->find(instance);
  if (!found || !isTimeScale(scale)) return false;
  found->timeScale = scale;
  return true;
}

bool World::stop(Handle instance) {
  Instance* found = state_->findToChange(instance);
  if (found && found->stopTime == kNever) {
    found->stopTime = found->now;
    found->path.atStop = found->path.frameStart;
  }
  return found != nullptr;
}

bool World::resume(Handle instance) {
  const FloatMode mode;
  Instance* found = state_->findToChange(instance);
  if (found && found->stopTime != kNever) {
    found->stopTime = kNever;
    found->resumed = true;
    found->jump(Pose(found->path.target));
    if (found->endOfLastStep() < found->effect->end) found->revive();
  }
  return found != nullptr;
}

bool World::restart(Handle instance, std::optional<std::uint32_t> seed) {
  const FloatMode mode;
  Instance* found = state_->findToChange(instance);
  if (!found) return false;
  found->seed = seed.value_or(found->seed);
  found->rewind(state_->pool, state_->space);
  return true;
}

bool World::kill(Handle instance) {
  Instance* found = state_->find(instance);
  if (found) state_->destroy(*found);
  return found != nullptr;
}

bool World::seek(Handle instance, double seconds) {
  const FloatMode mode;
  Instance* found = state_->findToChange(instance);
  if (!found || !isTime(seconds)) return false;
  const Ticks time = found->prewarm + toTicks(seconds);
  if (time < found->now) {
    const Ticks stopTime = found->stopTime;
    found->rewind(state_->pool, state_->space);
    if (stopTime <= time) found->stopTime = stopTime;
  }
  state_->seek(*found, time);
  return true;
}

bool World::setParameter(Handle instance, ParameterId parameter, const ParameterValue& value) {
  Instance* found = state_->findToChange(instance);
  return found && found->setParameter(parameter, value);
}

bool World::setParameter(Handle instance, std::string_view name, const ParameterValue& value) {
  const Instance* found = state_->find(instance);
  const std::optional<ParameterId> id = found ? found->effect->findParameter(name) : std::nullopt;
  return id && setParameter(instance, *id, value);
}

bool World::spawn(Handle instance, int emitter, std::uint32_t count, const SpawnOptions& options) {
  const FloatMode mode;
  Instance* found = state_->findToChange(instance);
  if (!found || !found->hasEmitter(emitter) || !isFinite(options.position.value_or(Vec3{})) ||
      !isFinite(options.velocity))
    return false;
  if (count == 0) return true;
  const WorldSpace& space = state_->space;
  found->handSpawns.push_back({.emitter = emitter,
                               .count = count,
                               .firstId = kHandSpawnIds + found->spawnedByHand,
                               .time = found->now,
                               .position = options.position
                                               ? space.placeIn(*options.position)
                                               : found->path.target.place(found->effect->emitters[emitter].position),
                               .velocity = space.vectorIn(options.velocity),
                               .atEmitter = !options.position});
  found->spawnedByHand += count;
  found->revive();
  return true;
}

bool World::setMuted(Handle instance, int emitter, bool muted) {
  const Instance* found = state_->find(instance);
  if (!found || !found->hasEmitter(emitter)) return false;
  found->emitters[emitter].muted = muted;
  return true;
}

bool World::setColliders(Handle instance, std::span<const Collider> colliders) {
  const FloatMode mode;
  Instance* found = state_->findToChange(instance);
  if (!found || !std::ranges::all_of(colliders, [](const Collider& each) { return normalized(each).has_value(); }))
    return false;
  noteColliderChanges(*found, colliders);
  found->colliders.clear();
  for (const Collider& collider : colliders) found->colliders.push_back(*normalized(collider));
  return true;
}

bool World::setGroupTimeScale(std::uint8_t group, double scale) {
  if (isTimeScale(scale)) state_->groups[group].timeScale = scale;
  return isTimeScale(scale);
}

void World::setGroupSeed(std::uint8_t group, std::uint32_t seed) {
  state_->groups[group].seed = seed;
  state_->groups[group].plays = 0;
}

bool World::shiftOrigin(Vec3 offset) {
  if (!state_->space.poseIn({.position = offset})) return false;
  state_->space.shift = state_->space.shift + state_->space.vectorIn(offset);
  for (Instance& instance : state_->instances) {
    if (!instance.effect) continue;
    instance.writeAnchor(state_->space);
    for (Collider& collider : instance.colliders) collider.position = collider.position + offset;
  }
  return true;
}

bool World::setViewers(std::span<const Vec3> places) {
  if (!std::ranges::all_of(places, [](Vec3 place) { return isFinite(place); })) return false;
  state_->viewers.clear();
  for (const Vec3 place : places) state_->viewers.push_back(state_->space.placeIn(place));
  return true;
}

void World::setBudget(const Budget& budget) {
  state_->budget = budget;
  state_->budget.stepsPerUpdate = std::max<std::size_t>(budget.stepsPerUpdate, 1);
  state_->pool.setLimit(budget.bytes);
}

void World::reserve(std::size_t bytes) { state_->pool.reserve(bytes); }

void World::trim() { state_->pool.trim(); }

Result<Effect> World::reload(const Effect& effect, const LoadOptions& options) {
  Result<Effect> loaded = loadEffect(effect.path(), options);
  if (!loaded) return loaded;
  const FloatMode mode;
  const auto old = std::ranges::find(state_->cohorts, Internal::compiled(effect), &Cohort::effect);
  if (old == state_->cohorts.end()) return loaded;
  // The old cohort stays until the next update, because this frame's events point into its effect.
  const std::vector<Handle> members(old->members.begin(), old->members.end());
  old->members.clear();
  state_->cohortsNeedTidying = true;
  for (const Handle member : members) {
    Instance* instance = state_->find(member);
    if (!instance) continue;
    switchEffect(*state_, *instance, effect, *loaded);
    state_->join(Internal::compiled(*loaded), member);
  }
  return loaded;
}

}  // namespace motes
