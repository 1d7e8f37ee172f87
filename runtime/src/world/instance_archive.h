// An instance within a snapshot. Particles are saved by the names of their fields, never by their layout in memory.
#pragma once

#include "world/saved_effect.h"
#include "world/world_context.h"

namespace motes {

/// It waits for the GPU, if the instance is there.
void writeInstance(ArchiveWriter& out, Instance& instance, WorldContext& world);

/// Attaches a fresh instance, which has its handle, to the mapping's effect and fills it. `space` is that of the world
/// which it is for. The caller must detach it if it has an effect and isn't used, also after a problem or an exception.
/// Returns how many particles had no room in a smaller capacity.
std::uint64_t readInstance(ArchiveReader& in, Instance& instance, const EffectMapping& mapping, WorldContext& world,
                           const WorldSpace& space);

/// Instances that are not yet, or no longer, a world's own. It gives their memory back.
class LooseInstances {
 public:
  explicit LooseInstances(WorldContext& world) : all(&world.memory), pool_(world.pool) {}
  ~LooseInstances();
  LooseInstances(const LooseInstances&) = delete;
  LooseInstances& operator=(const LooseInstances&) = delete;

  Instance& add(Handle handle);

  std::pmr::vector<Instance> all;

 private:
  Pool& pool_;
};

}  // namespace motes
