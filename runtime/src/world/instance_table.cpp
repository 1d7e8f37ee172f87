#include "world/instance_table.h"

#include <algorithm>

#include "base/hashing.h"
#include "base/out_of_memory.h"

namespace motes {

EffectBatch* InstanceTable::findBatch(const CompiledEffect* effect) {
  const auto found = std::ranges::find(batches_, effect, [](const EffectBatch& each) { return each.effect.get(); });
  return found == batches_.end() ? nullptr : &*found;
}

EffectBatch& InstanceTable::reserveBatch(const std::shared_ptr<const CompiledEffect>& effect, std::size_t newMembers) {
  EffectBatch* batch = findBatch(effect.get());
  if (!batch) {
    batch = findBatch(nullptr);
    if (!batch) batch = &batches_.emplace_back(EffectBatch{nullptr, std::pmr::vector<Handle>(&memory_)});
    batch->effect = effect;
    needsTidying_ = true;  // In case nothing joins it.
  }
  reserveAmply(batch->members, batch->members.size() + newMembers);
  return *batch;
}

Instance* InstanceTable::create(EffectBatch& batch, std::uint64_t identity, const WorldSpace& space) {
  if (freeSlots_.empty() && !fitsInMemory([&] { reserveAmply(slots_, slots_.size() + 1); })) return nullptr;
  const auto slot = freeSlots_.empty() ? static_cast<std::uint32_t>(slots_.size()) : freeSlots_.back();
  // A digest and not a count. After a rollback, the same play gets the same handle again, while another play in the
  // same slot gets another, so that a handle from the abandoned future stays stale.
  const std::uint32_t last = freeSlots_.empty() ? 0 : slots_[slot].handle.generation;
  auto generation = static_cast<std::uint32_t>(combine(combine(identity, plays_), last));
  while (generation == 0 || generation == last) ++generation;

  Instance fresh(&memory_);
  fresh.handle = {slot, generation};
  fresh.playOrder = plays_;
  if (!fresh.attach(memory_.pool(), *batch.effect, space)) return nullptr;
  if (freeSlots_.empty()) {
    slots_.push_back(std::move(fresh));
  } else {
    // Nothing of the slot's last tenant is kept but its vectors' memory.
    fresh.spawnRequests.swap(slots_[slot].spawnRequests);
    fresh.colliders.swap(slots_[slot].colliders);
    slots_[slot] = std::move(fresh);
    freeSlots_.pop_back();
  }
  ++plays_;
  batch.members.push_back(slots_[slot].handle);
  return &slots_[slot];
}

void InstanceTable::destroy(Instance& instance) {
  instance.detach(memory_.pool());
  instance.spawnRequests.clear();
  instance.colliders.clear();
  freeSlots_.push_back(instance.handle.index);
  needsTidying_ = true;
}

void InstanceTable::tidyBatches() {
  if (!needsTidying_) return;
  needsTidying_ = false;
  for (EffectBatch& batch : batches_) {
    std::erase_if(batch.members, [&](Handle member) { return !find(member); });
    if (batch.members.empty()) batch.effect = nullptr;
  }
}

void InstanceTable::replaceEffect(const CompiledEffect* old, std::span<Instance> successors) {
  if (!successors.empty()) {
    // The new effect may be playing already.
    std::pmr::vector<Handle>& members = findBatch(successors[0].effect)->members;
    std::erase_if(members, [&](Handle member) { return !find(member); });
    for (Instance& successor : successors) {
      members.push_back(successor.handle);
      std::swap(slots_[successor.handle.index], successor);
    }
    std::ranges::sort(members, {}, [&](Handle member) { return slots_[member.index].playOrder; });
  }
  // The old batch stays until the next update, since this frame's events point into its effect.
  findBatch(old)->members.clear();
  needsTidying_ = true;
}

void InstanceTable::replaceAll(std::pmr::vector<Instance>& slots, std::span<const std::uint32_t> living,
                               std::span<const std::uint32_t> freeSlots, std::uint64_t plays) {
  slots_.swap(slots);
  freeSlots_.assign(freeSlots.begin(), freeSlots.end());
  plays_ = plays;
  for (EffectBatch& batch : batches_) batch.members.clear();
  for (const std::uint32_t slot : living) findBatch(slots_[slot].effect)->members.push_back(slots_[slot].handle);
  needsTidying_ = true;
}

}  // namespace motes
