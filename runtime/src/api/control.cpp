// What a game tells a World to do.
#include <algorithm>
#include <bit>
#include <utility>

#include "base/hashing.h"
#include "base/internal.h"
#include "world/device_link.h"
#include "world/world_state.h"

namespace motes {
namespace {

constexpr std::uint64_t kSpawnRequestIds = hashText("spawned by hand");
constexpr double kLargestTimeScale = 1e9;

bool isTime(double seconds) { return seconds >= 0 && seconds <= kMaxSeconds / 2; }
bool isTimeScale(double scale) { return scale >= 0 && scale <= kLargestTimeScale; }

/// Tells one play from another that might take its place after a rollback.
std::uint64_t identityOfPlay(const CompiledEffect& effect, const PlayOptions& options, std::uint32_t seed) {
  std::uint64_t identity = combine(combine(effect.simulationHash, hashText(effect.name)), seed);
  const auto& [position, rotation, scale] = std::tie(options.position, options.rotation, options.scale);
  for (const float part :
       {position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w, scale.x, scale.y, scale.z,
        static_cast<float>(options.timeScale), static_cast<float>(options.prewarm.value_or(-1))}) {
    identity = combine(identity, std::bit_cast<std::uint32_t>(part + 0.F));
  }
  return combine(combine(identity, static_cast<std::uint32_t>(options.priority)),
                 options.stopped * 512U + options.group * 2U + options.keep);
}

bool place(WorldState& world, Handle instance, const Transform& transform, Hierarchy::Arrival arrival) {
  const FloatMode mode;
  Instance* found = world.instances.find(instance);
  const std::optional<Pose> pose = world.space.poseIn(transform);
  if (!found || !pose || world.hierarchy.find(instance)) return false;
  world.hierarchy.place(*found, *pose, arrival);
  return true;
}

bool attachTo(WorldState& world, Handle instance, const Attachment& attachment) {
  const FloatMode mode;
  Instance* found = world.instances.find(instance);
  return found && world.hierarchy.attach(*found, attachment);
}

/// Returns how many there were.
template <class Visit>
std::size_t forEachInGroup(WorldState& world, std::uint8_t group, Visit visit) {
  std::size_t count = 0;
  for (Instance& instance : world.instances.slots()) {
    if (!instance.effect || instance.group != group) continue;
    visit(instance);
    ++count;
  }
  return count;
}

}  // namespace

World::World(const WorldOptions& options) : state_(std::make_unique<WorldState>(options)) {}
World::~World() = default;
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;

Handle World::play(const Effect& effect, const PlayOptions& options) {
  const FloatMode mode;
  const std::optional<Pose> pose = state_->space.poseIn({options.position, options.rotation, options.scale});
  const std::shared_ptr<const CompiledEffect> compiled =
      state_->formOf(state_->successors.latestOf(Internal::compiled(effect)));
  if (!pose || !effect || !isTimeScale(options.timeScale) || !isTime(options.prewarm.value_or(0))) return {};
  if (const float units = state_->space.unitsPerMetre; !(units > 0 && std::isfinite(units))) return {};
  Group& group = state_->groups[options.group];
  const std::uint32_t seed =
      options.seed.value_or(static_cast<std::uint32_t>(combine(combine(group.seed, options.group), group.plays)));
  Instance* instance = state_->create(compiled, identityOfPlay(*compiled, options, seed));
  if (!instance) return {};
  ++group.plays;
  instance->seed = seed;
  instance->clock.timeScale = options.timeScale;
  instance->clock.hasOwnPrewarm = options.prewarm.has_value();
  instance->clock.prewarm = instance->clock.ticksOf(options.prewarm.value_or(0));
  instance->group = options.group;
  instance->priority = options.priority;
  instance->userData = options.userData;
  instance->life.keep = options.keep;
  instance->path.target = scaled(*pose, compiled->scale * state_->space.unitsPerMetre);
  instance->backend = options.backend;
  bool isPlaying = false;
  fitsInMemory([&] {
    instance->rewind(state_->pool, state_->space);
    if (options.stopped) instance->clock.stopTime = InstanceClock::kBeforeStart;
    isPlaying = DeviceLink::connect(*state_, *instance, compiled);
  });
  if (isPlaying) return instance->handle;
  state_->instances.destroy(*instance);
  return {};
}

bool World::move(Handle instance, const Transform& transform) {
  return place(*state_, instance, transform, Hierarchy::Arrival::Travels);
}

bool World::teleport(Handle instance, const Transform& transform) {
  return place(*state_, instance, transform, Hierarchy::Arrival::Jumps);
}

bool World::attach(Handle instance, Handle parent, const AttachOptions& options) {
  return parent && attachTo(*state_, instance, {.parent = parent, .options = options});
}

bool World::attach(Handle instance, ObjectId object, const AttachOptions& options) {
  return attachTo(*state_, instance, {.object = object, .options = options});
}

bool World::detach(Handle instance) { return state_->hierarchy.detach(instance); }

bool World::setUserData(Handle instance, std::uint64_t userData) {
  Instance* found = state_->instances.findToChange(instance);
  if (found) found->userData = userData;
  return found != nullptr;
}

bool World::setPaused(Handle instance, bool paused) {
  Instance* found = state_->instances.find(instance);
  if (found) found->clock.paused = paused;
  return found != nullptr;
}

bool World::setTimeScale(Handle instance, double scale) {
  Instance* found = state_->instances.find(instance);
  if (!found || !isTimeScale(scale)) return false;
  found->clock.timeScale = scale;
  return true;
}

bool World::stop(Handle instance) {
  Instance* found = state_->findToDisturb(instance);
  if (found) found->stop(state_->pool);
  return found != nullptr;
}

bool World::resume(Handle instance) {
  const FloatMode mode;
  Instance* found = state_->instances.findToChange(instance);
  if (found && found->clock.stopTime != kNever) {
    state_->sleep.disturb(*found);
    found->clock.stopTime = kNever;
    found->path.resumed = true;
    found->jump(found->path.target);
    if (found->clock.endOfLastStep() < found->effect->end) found->life.revive();
  }
  return found != nullptr;
}

bool World::restart(Handle instance, std::optional<std::uint32_t> seed) {
  const FloatMode mode;
  Instance* found = state_->findToDisturb(instance);
  if (!found) return false;
  found->seed = seed.value_or(found->seed);
  return fitsInMemory([&] { found->rewind(state_->pool, state_->space); });
}

bool World::kill(Handle instance) {
  Instance* found = state_->instances.find(instance);
  if (!found) return false;
  state_->instances.destroy(*found);
  if (state_->hierarchy.hasChildren(instance)) state_->hierarchy.releaseOrphans();
  return true;
}

bool World::seek(Handle instance, double seconds) {
  const FloatMode mode;
  Instance* found = state_->findToDisturb(instance);
  if (!found || !isTime(seconds)) return false;
  const Ticks played = found->clock.ticksOf(seconds);
  // The target is worked out again after a rewind, which takes up the prewarm of a reloaded effect.
  if (found->clock.prewarm + played < found->clock.now) {
    const Ticks stopTime = found->clock.stopTime;
    if (!fitsInMemory([&] { found->rewind(state_->pool, state_->space); })) return false;
    if (stopTime <= found->clock.prewarm + played) found->clock.stopTime = stopTime;
  }
  settleSupplies(*found);
  state_->dispatcher.seek(*found, found->clock.prewarm + played);
  return true;
}

bool World::setParameter(Handle instance, ParameterId parameter, const ParameterValue& value) {
  Instance* found = state_->instances.findToChange(instance);
  if (found && !found->wouldPlayAlike(parameter, value, state_->space)) state_->sleep.disturb(*found);
  return found && found->setParameter(parameter, value, state_->space);
}

bool World::setParameter(Handle instance, std::string_view name, const ParameterValue& value) {
  const Instance* found = state_->instances.find(instance);
  const std::optional<ParameterId> id = found ? found->effect->findParameter(name) : std::nullopt;
  return id && setParameter(instance, *id, value);
}

bool World::spawn(Handle instance, int emitter, std::uint32_t count, const SpawnOptions& options) {
  const FloatMode mode;
  Instance* found = state_->instances.findToChange(instance);
  if (!found || !found->hasEmitter(emitter) || !isFinite(options.position.value_or(Vec3{})) ||
      !isFinite(options.velocity))
    return false;
  if (count == 0) return true;
  state_->sleep.disturb(*found);
  if (found->life.suspended ||
      !fitsInMemory([&] { reserveAmply(found->spawnRequests, found->spawnRequests.size() + 1); }))
    return false;
  const WorldSpace& space = state_->space;
  found->spawnRequests.push_back(
      {.emitter = emitter,
       .count = count,
       .firstId = kSpawnRequestIds + found->requestedParticles,
       .time = found->clock.now,
       .position = options.position ? space.positionIn(*options.position)
                                    : found->path.target.positionOf(found->effect->emitters[emitter].position),
       .velocity = space.vectorIn(options.velocity),
       .atEmitter = !options.position});
  found->requestedParticles += count;
  found->life.revive();
  return true;
}

bool World::setMuted(Handle instance, int emitter, bool muted) {
  const Instance* found = state_->instances.find(instance);
  if (!found || !found->hasEmitter(emitter)) return false;
  for (std::size_t i = 0; i < found->effect->emitters.size(); ++i) {
    if (found->effect->emitters[i].owner == emitter) found->emitters[i].muted = muted;
  }
  return true;
}

bool World::setColliders(Handle instance, std::span<const Collider> colliders) {
  const FloatMode mode;
  Instance* found = state_->instances.findToChange(instance);
  if (!found || !std::ranges::all_of(colliders, [](const Collider& each) { return normalized(each).has_value(); }))
    return false;
  if (!fitsInMemory([&] { found->colliders.reserve(colliders.size()); })) return false;
  const auto isSame = [](const Collider& old, const Collider& given) { return areAlike(old, *normalized(given)); };
  if (!std::ranges::equal(found->colliders, colliders, isSame)) state_->sleep.disturb(*found);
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

std::size_t World::stopGroup(std::uint8_t group) {
  return forEachInGroup(*state_, group, [this](const Instance& instance) { stop(instance.handle); });
}

std::size_t World::killGroup(std::uint8_t group) {
  const std::size_t count =
      forEachInGroup(*state_, group, [this](Instance& instance) { state_->instances.destroy(instance); });
  state_->hierarchy.releaseOrphans();
  return count;
}

bool World::shiftOrigin(Vec3 offset) {
  if (!state_->space.poseIn({.position = offset})) return false;
  state_->space.shift = state_->space.shift + state_->space.vectorIn(offset);
  for (Instance& instance : state_->instances.slots()) {
    if (!instance.effect) continue;
    instance.writeAnchor(state_->space);
    for (Collider& collider : instance.colliders) collider.position = collider.position + offset;
  }
  state_->sleep.followOrigin();
  return true;
}

bool World::setViewers(std::span<const Vec3> positions) {
  if (!std::ranges::all_of(positions, [](Vec3 position) { return isFinite(position); })) return false;
  if (!fitsInMemory([&] { state_->viewers.reserve(positions.size()); })) return false;
  state_->sleep.prepareFor(positions);
  state_->viewers.clear();
  for (const Vec3 position : positions) state_->viewers.push_back(state_->space.positionIn(position));
  return true;
}

void World::setBudget(const Budget& budget) {
  state_->sleep.prepareFor(budget);
  state_->budget = budget;
  state_->memory.setLimit(budget.bytes);
  if (state_->memory.heldBytes() > budget.bytes) trim();
}

void World::reserve(std::size_t bytes) { state_->pool.reserve(bytes); }

void World::trim() {
  state_->releaseScratch();
  state_->pool.trim();
}

}  // namespace motes
