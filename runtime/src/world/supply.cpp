#include "world/supply.h"

#include <algorithm>

#include "world/world_context.h"

namespace motes {

const Supply* findSupply(const WorldContext& world, const Instance& instance, const CompiledSupply& wanted) {
  for (const Supplies* supplies : {&instance.supplies, &world.sharedSupplies}) {
    for (const Supply& supply : *supplies) {
      if (supply.name == wanted.name && supply.kind == wanted.kind) return &supply;
    }
  }
  return nullptr;
}

void writeSupplyFlags(const WorldContext& world, const Instance& instance) {
  for (const CompiledSupply& wanted : instance.effect->supplies) {
    const Supply* found = findSupply(world, instance, wanted);
    float* flags = instance.uniforms + wanted.firstFlag;
    flags[supply_flags::kIsGiven] = found ? 1 : 0;
    flags[supply_flags::kIsStandIn] = 1 - flags[supply_flags::kIsGiven];
    flags[supply_flags::kIsInWorld] = found && found->isInWorld ? 1 : 0;
    flags[supply_flags::kIsInEffect] = 1 - flags[supply_flags::kIsInWorld];
  }
}

void passSuppliesOn(const WorldContext& world, Instance& from, Instance& to) {
  to.supplies.swap(from.supplies);
  std::erase_if(to.supplies, [&](const Supply& supply) {
    return std::ranges::none_of(to.effect->supplies, [&](const CompiledSupply& wanted) {
      return supply.name == wanted.name && supply.kind == wanted.kind;
    });
  });
  writeSupplyFlags(world, to);
}

void settleSupplies(Instance& instance) {
  for (Supply& supply : instance.supplies) supply.surface.settle();
}

void timeSupplies(Instance& instance, bool isClockStopped) {
  for (Supply& supply : instance.supplies) {
    SuppliedSurface& surface = supply.surface;
    surface.jumps = false;
    if (surface.arrival != kNever) continue;
    // With the clock stopped there is no time to travel in.
    if (isClockStopped) surface.travels = false;
    if (instance.clock.now > surface.departure) surface.arrival = instance.clock.now;
  }
}

}  // namespace motes
