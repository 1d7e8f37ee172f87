// Snapshots of an instance and of a world. Each is read whole into spare memory before anything is replaced.
#include <algorithm>
#include <cmath>

#include "base/internal.h"
#include "device/link.h"
#include "world/instance_archive.h"
#include "world/world_state.h"

namespace motes {
namespace {

Error refusal(std::string cause) { return {{{.cause = std::move(cause)}}}; }

void readUpAxis(ArchiveReader& in, const WorldSpace& space) {
  if (in.read<UpAxis>() != space.up) in.refuse("the snapshot is of a world with another up axis");
}

void writeEffectAndInstance(ArchiveWriter& out, Instance& instance, WorldState& world) {
  const ReadBack readBack(world, instance);
  out(instance.effect->fingerprint);
  out.text(instance.effect->name);
  writeInstance(out, instance, world.space);
}

/// Returns the effect that it found among the candidates, if it got that far.
std::shared_ptr<const CompiledEffect> readEffectAndInstance(ArchiveReader& in, Instance& instance,
                                                            std::span<const Effect> candidates, Pool& pool,
                                                            const WorldSpace& space) {
  const auto fingerprint = in.read<std::uint64_t>();
  const std::string name = in.text();
  const auto effect = std::ranges::find_if(candidates, [&](const Effect& each) {
    return Internal::compiled(each) && Internal::compiled(each)->fingerprint == fingerprint;
  });
  if (effect == candidates.end())
    in.refuse("the snapshot is of another effect, \"" + name + "\", or that effect has changed since");
  if (in.problem()) return nullptr;
  if (instance.attach(pool, *Internal::compiled(*effect), space)) {
    readInstance(in, instance, pool, space);
  } else {
    in.refuse("there is no memory for the snapshot");
  }
  return Internal::compiled(*effect);
}

template <class Archive, class Groups>
void transferGroups(Archive& archive, Groups& groups) {
  for (auto& group : groups) {
    bool isUsed = group.timeScale != 1 || group.seed != 0 || group.plays != 0;
    archive(isUsed);
    if (isUsed) archive(group.timeScale, group.seed, group.plays);
  }
}

/// The game's choices of a back end. They come last, and only if there is one.
template <class Archive>
void transferBackends(Archive& archive, std::span<Instance> instances) {
  for (Instance& instance : instances) {
    bool isChosen = instance.backend.has_value(), isGpu = instance.backend == Backend::Gpu;
    archive(isChosen, isGpu);
    if (isChosen) instance.backend = isGpu ? Backend::Gpu : Backend::Cpu;
  }
}

/// The instance in the same slot, if a restored one can take its room on the device over.
Instance* donorFor(WorldState& world, const Instance& restored) {
  Instance* old = restored.handle.index < world.instances.size() ? &world.instances[restored.handle.index] : nullptr;
  return old && old->device && old->effect == restored.effect && old->backend == restored.backend ? old : nullptr;
}

void takeDeviceOver(WorldState& world, Instance& restored) {
  Instance* donor = restored.effect ? donorFor(world, restored) : nullptr;
  if (!donor) return;
  restored.device = std::move(donor->device);
  restored.device->upload(restored);
}

}  // namespace

std::vector<std::byte> World::snapshot(Handle instance) {
  Instance* found = state_->find(instance);
  if (!found) return {};
  const FloatMode mode;
  ArchiveWriter out(SnapshotKind::Instance);
  out(state_->space.up);
  writeEffectAndInstance(out, *found, *state_);
  return std::move(out).finish();
}

Result<Handle> World::restore(Handle instance, std::span<const std::byte> snapshot) {
  Instance* found = state_->find(instance);
  if (!found) return refusal("the handle is stale: play the effect, and restore into that instance");
  const FloatMode mode;
  const auto cohort =
      std::ranges::find(state_->cohorts, found->effect, [](const Cohort& each) { return each.effect.get(); });
  const Effect effect = Internal::effect(cohort->effect);
  ArchiveReader in(snapshot, SnapshotKind::Instance);
  readUpAxis(in, state_->space);
  Instance restored(&state_->memory);
  restored.handle = instance;
  readEffectAndInstance(in, restored, {&effect, 1}, state_->pool, state_->space);
  if (!in.require(in.atEnd())) {
    if (restored.effect) restored.detach(state_->pool);
    return refusal(*in.problem());
  }
  restored.playOrder = found->playOrder;
  restored.backend = found->backend;
  takeDeviceOver(*state_, restored);
  found->detach(state_->pool);
  *found = std::move(restored);
  return instance;
}

std::vector<std::byte> World::snapshot() {
  WorldState& world = *state_;
  const FloatMode mode;
  ArchiveWriter out(SnapshotKind::World);
  out(world.space.up, world.space.shift.x, world.space.shift.y, world.space.shift.z, world.plays);
  transferGroups(out, world.groups);
  out(static_cast<std::uint32_t>(world.instances.size()));
  for (Instance& instance : world.instances) {
    out(instance.handle.generation, instance.effect != nullptr);
    if (instance.effect) writeEffectAndInstance(out, instance, world);
  }
  // In their order, so that a replay gets the same handles.
  for (const std::uint32_t slot : world.freeSlots) out(slot);
  if (std::ranges::any_of(world.instances, [](const Instance& each) { return each.effect && each.backend; }))
    transferBackends(out, world.instances);
  return std::move(out).finish();
}

Result<std::size_t> World::restore(std::span<const std::byte> snapshot, std::span<const Effect> effects) {
  WorldState& world = *state_;
  const FloatMode mode;
  ArchiveReader in(snapshot, SnapshotKind::World);
  readUpAxis(in, world.space);
  WorldSpace space{.up = world.space.up};
  std::uint64_t plays = 0;
  decltype(world.groups) groups{};
  in(space.shift.x, space.shift.y, space.shift.z, plays);
  transferGroups(in, groups);
  in.require(std::abs(space.shift.x) + std::abs(space.shift.y) + std::abs(space.shift.z) < 1e17 &&
             std::ranges::all_of(
                 groups, [](const Group& group) { return group.timeScale >= 0 && std::isfinite(group.timeScale); }));

  std::pmr::vector<Instance> instances(&world.memory);
  std::vector<std::pair<std::shared_ptr<const CompiledEffect>, Handle>> living;
  std::vector<bool> isTaken;
  for (std::uint32_t slot = 0, slots = in.count(sizeof(std::uint32_t)); slot < slots && !in.problem(); ++slot) {
    Instance& instance = instances.emplace_back(&world.memory);
    instance.handle = {slot, in.read<std::uint32_t>()};
    isTaken.push_back(in.read<bool>());
    if (isTaken.back())
      living.emplace_back(readEffectAndInstance(in, instance, effects, world.pool, space), instance.handle);
  }
  std::vector<std::uint32_t> freeSlots(instances.size() - living.size());
  for (std::uint32_t& slot : freeSlots) {
    in(slot);
    if (in.require(slot < isTaken.size() && !isTaken[slot])) isTaken[slot] = true;
  }

  if (!in.problem() && !in.atEnd()) transferBackends(in, instances);
  in.require(in.atEnd());
  for (const auto& [effect, handle] : living) {
    Instance& instance = instances[handle.index];
    if (!in.problem() && !donorFor(world, instance) && !DeviceLink::connect(world, instance, effect))
      in.refuse("the GPU refuses \"" + effect->name + "\"; World::takeDiagnostics says why");
  }
  const bool isWhole = !in.problem();
  if (isWhole) {
    for (Instance& instance : instances) takeDeviceOver(world, instance);
    world.instances.swap(instances);
  }
  for (Instance& discarded : instances) {
    if (discarded.effect) discarded.detach(world.pool);
  }
  if (!isWhole) return refusal(*in.problem());

  world.space = space;
  world.plays = plays;
  world.groups = groups;
  world.freeSlots.assign(freeSlots.begin(), freeSlots.end());
  for (Stepper& stepper : world.steppers) stepper.events.clear();
  for (Cohort& cohort : world.cohorts) cohort.members.clear();
  world.cohortsNeedTidying = true;
  std::ranges::sort(living, {}, [&](const auto& each) { return world.instances[each.second.index].playOrder; });
  for (const auto& [effect, handle] : living) world.join(effect, handle);
  return living.size();
}

}  // namespace motes
