// Snapshots of an instance and of a world. Each is read whole into spare memory before anything is replaced.
//
// Version 2 starts with a table that describes each effect, and an instance names its row and its own
// length. In version 1 an instance has only its effect's fingerprint and name, and its lists are as long as that
// effect's.
#include <algorithm>
#include <cmath>
#include <deque>

#include "base/internal.h"
#include "world/device_link.h"
#include "world/instance_archive.h"
#include "world/world_state.h"

namespace motes {
namespace {

Error restoreError(std::string cause) { return {{{.cause = std::move(cause)}}}; }

/// Writes the table of the instances' effects, and then each instance as it is asked to.
class InstanceWriter {
 public:
  InstanceWriter(ArchiveWriter& out, WorldContext& world, std::span<const Instance> instances)
      : out_(out), world_(world) {
    for (const Instance& instance : instances) {
      if (instance.effect && std::ranges::find(effects_, instance.effect) == effects_.end())
        effects_.push_back(instance.effect);
    }
    out.list(effects_, [&](const CompiledEffect* effect) { writeSavedEffect(out, describe(*effect)); });
  }

  void write(Instance& instance) {
    out_(static_cast<std::uint32_t>(std::ranges::find(effects_, instance.effect) - effects_.begin()));
    out_.section([&] { writeInstance(out_, instance, world_); });
  }

 private:
  ArchiveWriter& out_;
  WorldContext& world_;
  std::vector<const CompiledEffect*> effects_;
};

/// Finds each saved effect among the candidates, and reads instances into them.
class InstanceReader {
 public:
  /// With `isLenient`, what doesn't fit is left out and listed, and otherwise the snapshot is refused for it.
  InstanceReader(ArchiveReader& in, WorldContext& world, std::span<const Effect> candidates, bool isLenient)
      : in_(in), world_(world), candidates_(candidates), isLenient_(isLenient) {}

  void readTable() {
    if (in_.version() == 1) return;
    for (std::uint32_t left = in_.count(1); left > 0 && !in_.problem(); --left) addRow(readSavedEffect(in_));
  }

  /// Returns the effect that the instance now has, or null if it is left out.
  std::shared_ptr<const CompiledEffect> read(Instance& instance, const WorldSpace& space) {
    const std::size_t index = in_.version() == 1 ? readRowOfVersion1() : in_.read<std::uint32_t>();
    if (!in_.require(index < rows_.size())) return nullptr;
    const std::optional<EffectMapping>& mapping = rows_[index].mapping;
    const auto readBody = [&] {
      const std::uint64_t dropped = mapping ? readInstance(in_, instance, *mapping, world_, space) : 0;
      if (dropped > 0)
        lose(mapping->saved, std::to_string(dropped) + " particles of an instance have no room in a smaller capacity");
    };
    if (in_.version() == 1) {
      readBody();
    } else {
      in_.section(readBody);
    }
    return mapping && !in_.problem() ? mapping->effect : nullptr;
  }

  std::vector<Diagnostic> losses;
  /// For the snapshot of one instance, whose effect the game has chosen.
  bool takesAnyEffect = false;

 private:
  struct Row {
    std::uint64_t fingerprint;
    std::string name;
    std::optional<EffectMapping> mapping;
  };

  std::size_t readRowOfVersion1() {
    SavedEffect saved;
    in_(saved.fingerprint, saved.name);
    const auto isIt = [&](const Row& row) { return row.fingerprint == saved.fingerprint && row.name == saved.name; };
    const auto index = static_cast<std::size_t>(std::ranges::find_if(rows_, isIt) - rows_.begin());
    if (index == rows_.size() && !in_.problem()) addRow(std::move(saved));
    return index;
  }

  void addRow(SavedEffect saved) {
    if (in_.problem()) return;
    std::shared_ptr<const CompiledEffect> effect = world_.formOf(
        takesAnyEffect ? Internal::compiled(candidates_[0]) : findSuccessor(saved, candidates_, isLenient_));
    Row& row = rows_.emplace_back(Row{saved.fingerprint, saved.name, std::nullopt});
    // Version 1 stores no length for an instance, so without its effect the reader can't even skip it.
    if (!effect && (!isLenient_ || in_.version() == 1)) {
      return in_.refuse("the snapshot is of another effect, \"" + (saved.name.empty() ? saved.path : saved.name) +
                        "\", or that effect has changed since in more than its appearance");
    }
    if (!effect)
      return lose(saved, "the effect \"" + saved.name + "\" is not among those given, so its instances are left out");
    if (!hasSameSimulation(saved, *effect))
      lose(saved, "the effect \"" + saved.name + "\" has changed, so it won't play on just as it would have");
    row.mapping.emplace(in_.version() == 1 ? describe(*effect) : std::move(saved), effect);
    if (hasSameSimulation(row.mapping->saved, *effect)) return;
    for (std::string& cause : row.mapping->losses()) lose(row.mapping->saved, std::move(cause));
  }

  void lose(const SavedEffect& saved, std::string cause) {
    losses.push_back({.severity = Severity::Warning, .file = saved.path, .cause = std::move(cause)});
  }

  ArchiveReader& in_;
  WorldContext& world_;
  std::span<const Effect> candidates_;
  bool isLenient_;
  std::deque<Row> rows_;
};

/// In the up axis's word: the world's units aren't metres, and how many make one follows.
constexpr std::uint32_t kHasUnits = 0x80;

void writeSpace(ArchiveWriter& out, const WorldSpace& space) {
  const bool hasUnits = space.unitsPerMetre != 1;
  out(static_cast<std::uint32_t>(space.up) | (hasUnits ? kHasUnits : 0));
  if (hasUnits) out(space.unitsPerMetre);
}

void checkSpace(ArchiveReader& in, const WorldSpace& space) {
  const auto axis = in.read<std::uint32_t>();
  const float unitsPerMetre = (axis & kHasUnits) != 0 ? in.read<float>() : 1;
  if ((axis & ~kHasUnits) != static_cast<std::uint32_t>(space.up)) {
    in.refuse("the snapshot is of a world with another up axis");
  } else if (unitsPerMetre != space.unitsPerMetre) {
    in.refuse("the snapshot is of a world with other units for a metre");
  }
}

template <class Archive, class Groups>
void transferGroups(Archive& archive, Groups& groups) {
  for (auto& group : groups) {
    bool isUsed = group.timeScale != 1 || group.seed != 0 || group.plays != 0;
    archive(isUsed);
    if (isUsed) archive(group.timeScale, group.seed, group.plays);
  }
}

// A world's snapshot ends with the game's choices of a back end, and then its user data and attachments. What it has
// none of is left off the end.

template <class Archive>
void transferBackends(Archive& archive, std::span<Instance> instances) {
  for (Instance& instance : instances) {
    bool isChosen = instance.backend.has_value(), isGpu = instance.backend == Backend::Gpu;
    archive(isChosen, isGpu);
    if (isChosen) instance.backend = isGpu ? Backend::Gpu : Backend::Cpu;
  }
}

template <class Archive>
void transferUserData(Archive& archive, std::span<Instance> instances) {
  for (Instance& instance : instances) {
    std::uint64_t userData = instance.effect ? instance.userData : 0;
    archive(userData);
    instance.userData = userData;
  }
}

void writeEnding(ArchiveWriter& out, WorldState& world) {
  const std::span<Instance> slots = world.instances.slots();
  const bool hasTies = !world.hierarchy.isEmpty() || std::ranges::any_of(slots, [](const Instance& each) {
    return each.effect && each.userData != 0;
  });
  if (hasTies || std::ranges::any_of(slots, [](const Instance& each) { return each.effect && each.backend; }))
    transferBackends(out, slots);
  if (!hasTies) return;
  transferUserData(out, slots);
  world.hierarchy.write(out);
}

/// The instance in the same slot, if a restored one can take its room on the device over.
Instance* donorFor(WorldState& world, const Instance& restored) {
  const std::span<Instance> slots = world.instances.slots();
  Instance* old = restored.handle.index < slots.size() ? &slots[restored.handle.index] : nullptr;
  return old && old->device && old->effect == restored.effect && old->backend == restored.backend ? old : nullptr;
}

/// This runs after the last chance to refuse a snapshot, so without the memory to upload the particles, they are lost.
void takeDeviceOver(WorldState& world, Instance& restored) {
  Instance* donor = restored.effect ? donorFor(world, restored) : nullptr;
  if (!donor) return;
  restored.device = std::move(donor->device);
  if (!fitsInMemory([&] { restored.device->upload(restored); })) restored.removeParticles(world.pool);
}

/// A snapshot holds nothing that the game supplies, so a restored instance keeps what its handle has now.
void takeSuppliesOver(WorldState& world, Instance& restored) {
  if (!restored.effect) return;
  Instance* old = world.instances.find(restored.handle);
  if (!old) return writeSupplyFlags(world, restored);
  passSuppliesOn(world, *old, restored);
  settleSupplies(restored);
}

Result<Restored> restoreInstance(WorldState& world, Handle handle, std::span<const std::byte> snapshot,
                                 bool isLenient) {
  Instance* found = world.instances.find(handle);
  if (!found) return restoreError("the handle is stale: play the effect, and restore into that instance");
  const FloatMode mode;
  const Effect effect = Internal::effect(world.instances.findBatch(found->effect)->effect);
  ArchiveReader in(snapshot, SnapshotKind::Instance);
  checkSpace(in, world.space);
  InstanceReader reader(in, world, {&effect, 1}, isLenient);
  reader.takesAnyEffect = isLenient;
  reader.readTable();
  LooseInstances loose(world);
  Instance& restored = loose.add(handle);
  reader.read(restored, world.space);
  if (!in.require(in.atEnd())) return restoreError(*in.problem());

  restored.playOrder = found->playOrder;
  restored.backend = found->backend;
  restored.userData = found->userData;
  takeDeviceOver(world, restored);
  takeSuppliesOver(world, restored);
  std::swap(*found, restored);
  world.particleBudget.adopt(*found);
  return Restored{1, std::move(reader.losses)};
}

/// All that a world's snapshot holds, read but not yet in place.
struct SavedWorld {
  explicit SavedWorld(WorldState& world)
      : space{.up = world.space.up, .unitsPerMetre = world.space.unitsPerMetre},
        instances(world),
        links(world.hierarchy.noLinks()) {}

  WorldSpace space;
  std::uint64_t plays = 0;
  decltype(WorldContext::groups) groups{};
  LooseInstances instances;
  Hierarchy::Links links;
  std::vector<std::shared_ptr<const CompiledEffect>> effects;  ///< For each slot; null for a free one.
  std::vector<std::uint32_t> freeSlots;
};

void readWorld(ArchiveReader& in, InstanceReader& reader, const Hierarchy& hierarchy, SavedWorld& saved) {
  checkSpace(in, saved.space);
  WorldPosition& shift = saved.space.shift;
  in(shift.x, shift.y, shift.z, saved.plays);
  transferGroups(in, saved.groups);
  const auto isGroup = [](const Group& group) { return group.timeScale >= 0 && std::isfinite(group.timeScale); };
  in.require(std::abs(shift.x) + std::abs(shift.y) + std::abs(shift.z) < 1e17 &&
             std::ranges::all_of(saved.groups, isGroup));
  reader.readTable();

  std::vector<bool> isTaken;
  const std::uint32_t slots = in.count(sizeof(std::uint32_t));
  for (std::uint32_t slot = 0; slot < slots && !in.problem(); ++slot) {
    Instance& instance = saved.instances.add({slot, in.read<std::uint32_t>()});
    isTaken.push_back(in.read<bool>());
    saved.effects.push_back(isTaken.back() ? reader.read(instance, saved.space) : nullptr);
    if (isTaken.back() && !saved.effects.back()) saved.freeSlots.push_back(slot);
  }
  for (auto left = std::ranges::count(isTaken, false); left > 0; --left) {
    const std::uint32_t slot = saved.freeSlots.emplace_back(in.read<std::uint32_t>());
    if (in.require(slot < isTaken.size() && !isTaken[slot])) isTaken[slot] = true;
  }
  if (!in.problem() && !in.atEnd()) transferBackends(in, saved.instances.all);
  if (!in.problem() && !in.atEnd()) {
    transferUserData(in, saved.instances.all);
    saved.links = hierarchy.read(in, saved.instances.all);
  }
  in.require(in.atEnd());
}

Result<Restored> restoreWorld(WorldState& world, std::span<const std::byte> snapshot, std::span<const Effect> effects,
                              bool isLenient) {
  const FloatMode mode;
  ArchiveReader in(snapshot, SnapshotKind::World);
  InstanceReader reader(in, world, effects, isLenient);
  SavedWorld saved(world);
  readWorld(in, reader, world.hierarchy, saved);
  if (in.problem()) return restoreError(*in.problem());

  std::pmr::vector<Instance>& instances = saved.instances.all;
  std::vector<std::uint32_t> living;
  world.reserveSlots(instances.size());
  for (std::uint32_t slot = 0; slot < instances.size(); ++slot) {
    const std::shared_ptr<const CompiledEffect>& effect = saved.effects[slot];
    if (!effect) continue;
    living.push_back(slot);
    if (!donorFor(world, instances[slot]) && !DeviceLink::connect(world, instances[slot], effect))
      return restoreError("the GPU refuses \"" + effect->name + "\"; World::takeDiagnostics says why");
  }
  for (const Effect& effect : effects) {
    const std::shared_ptr<const CompiledEffect> form = world.formOf(Internal::compiled(effect));
    const auto members = static_cast<std::size_t>(std::ranges::count(saved.effects, form));
    if (members > 0) world.reserveBatch(form, members);
  }

  // Nothing below can fail.
  for (Instance& instance : instances) takeDeviceOver(world, instance);
  for (Instance& instance : instances) takeSuppliesOver(world, instance);
  for (const Instance& instance : instances) world.particleBudget.adopt(instance);
  std::ranges::sort(living, {}, [&](std::uint32_t slot) { return instances[slot].playOrder; });
  world.instances.replaceAll(instances, living, saved.freeSlots, saved.plays);
  world.space = saved.space;
  world.groups = saved.groups;
  world.hierarchy.adopt(saved.links);
  return Restored{world.instances.count(), std::move(reader.losses)};
}

}  // namespace

std::vector<std::byte> World::snapshot(Handle instance) {
  Instance* found = state_->findAwake(instance);
  std::vector<std::byte> bytes;
  const auto write = [&] {
    const FloatMode mode;
    ArchiveWriter out(SnapshotKind::Instance);
    writeSpace(out, state_->space);
    InstanceWriter(out, *state_, {found, 1}).write(*found);
    bytes = std::move(out).finish();
  };
  if (found) fitsInMemory(write);
  return bytes;
}

std::vector<std::byte> World::snapshot() {
  WorldState& world = *state_;
  world.sleep.catchUpAll();
  std::vector<std::byte> bytes;
  fitsInMemory([&] {
    const FloatMode mode;
    ArchiveWriter out(SnapshotKind::World);
    out.reserve(world.pool.usedBytes());
    writeSpace(out, world.space);
    out(world.space.shift.x, world.space.shift.y, world.space.shift.z, world.instances.plays());
    transferGroups(out, world.groups);
    InstanceWriter writer(out, world, world.instances.slots());
    out(static_cast<std::uint32_t>(world.instances.slots().size()));
    for (Instance& instance : world.instances.slots()) {
      out(instance.handle.generation, instance.effect != nullptr);
      if (instance.effect) writer.write(instance);
    }
    // In their order, so that a replay gets the same handles.
    for (const std::uint32_t slot : world.instances.freeSlots()) out(slot);
    writeEnding(out, world);
    bytes = std::move(out).finish();
  });
  return bytes;
}

Result<Handle> World::restore(Handle instance, std::span<const std::byte> snapshot) {
  return resultIfItFits([&]() -> Result<Handle> {
    const Result<Restored> restored = restoreInstance(*state_, instance, snapshot, false);
    return restored ? Result<Handle>(instance) : restored.error();
  });
}

Result<std::size_t> World::restore(std::span<const std::byte> snapshot, std::span<const Effect> effects) {
  return resultIfItFits([&]() -> Result<std::size_t> {
    const Result<Restored> restored = restoreWorld(*state_, snapshot, effects, false);
    return restored ? Result<std::size_t>(restored->instances) : restored.error();
  });
}

Result<Restored> World::restoreWhatFits(Handle instance, std::span<const std::byte> snapshot) {
  return resultIfItFits([&] { return restoreInstance(*state_, instance, snapshot, true); });
}

Result<Restored> World::restoreWhatFits(std::span<const std::byte> snapshot, std::span<const Effect> effects) {
  return resultIfItFits([&] { return restoreWorld(*state_, snapshot, effects, true); });
}

}  // namespace motes
