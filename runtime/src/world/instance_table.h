// A world's instances: by handle, and by the effect that they play.
#pragma once

#include "world/instance.h"
#include "world/memory.h"

namespace motes {

/// The instances of one effect, which are stepped and drawn together.
struct EffectBatch {
  std::shared_ptr<const CompiledEffect> effect;  ///< Null while the batch is spare.
  /// In the order of their plays. Until `tidyBatches`, it may still name some that have ended.
  std::pmr::vector<Handle> members;
};

/// Each slot is either free or a member of its effect's batch.
class InstanceTable {
 public:
  explicit InstanceTable(WorldMemory& memory)
      : memory_(memory), slots_(&memory), freeSlots_(&memory), batches_(&memory) {}

  /// Null for a stale handle.
  [[nodiscard]] Instance* find(Handle handle) {
    Instance* instance = handle.index < slots_.size() ? &slots_[handle.index] : nullptr;
    return instance && instance->effect && instance->handle == handle ? instance : nullptr;
  }
  /// The same, for a change that the next drawing must show.
  [[nodiscard]] Instance* findToChange(Handle handle) {
    Instance* instance = find(handle);
    if (instance) instance->previewIsCurrent = false;
    return instance;
  }
  /// By Handle::index. A free one has no effect.
  [[nodiscard]] std::span<Instance> slots() { return slots_; }
  /// The last is the next to be used.
  [[nodiscard]] std::span<const std::uint32_t> freeSlots() const { return freeSlots_; }
  [[nodiscard]] std::size_t count() const { return slots_.size() - freeSlots_.size(); }
  [[nodiscard]] std::uint64_t plays() const { return plays_; }
  [[nodiscard]] std::span<const EffectBatch> batches() const { return batches_; }
  /// Null if the effect has none.
  [[nodiscard]] EffectBatch* findBatch(const CompiledEffect* effect);

  // These two may throw, so that what follows them needn't.
  /// Makes room to destroy that many instances.
  void reserve(std::size_t count) { freeSlots_.reserve(count); }
  /// Gives the effect a batch with room for that many more members.
  EffectBatch& reserveBatch(const std::shared_ptr<const CompiledEffect>& effect, std::size_t newMembers);

  /// A fresh instance that has yet to be rewound. Null if there is no memory. `identity` is a digest of what is played.
  Instance* create(EffectBatch& batch, std::uint64_t identity, const WorldSpace& space);
  void destroy(Instance& instance);
  /// Forgets ended instances, and lets go of effects that nothing plays.
  void tidyBatches();

  // For these two, the new instances' batches must have been reserved. The caller gets the old instances in exchange.
  /// Replaces all of an effect's instances with `successors`, which have the same handles.
  void replaceEffect(const CompiledEffect* old, std::span<Instance> successors);
  /// Replaces every slot. `living` lists those that have an effect, in the order of their plays.
  void replaceAll(std::pmr::vector<Instance>& slots, std::span<const std::uint32_t> living,
                  std::span<const std::uint32_t> freeSlots, std::uint64_t plays);

 private:
  WorldMemory& memory_;
  std::pmr::vector<Instance> slots_;
  std::pmr::vector<std::uint32_t> freeSlots_;
  std::pmr::vector<EffectBatch> batches_;
  std::uint64_t plays_ = 0;
  bool needsTidying_ = false;
};

}  // namespace motes
