// What a game calls once a frame.
#include <cmath>
#include <utility>

#include "world/device_link.h"
#include "world/world_state.h"

namespace motes {

bool World::update(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) return false;
  const FloatMode mode;
  state_->update(seconds);
  return true;
}

std::span<const Event> World::events() const { return state_->events.published(); }

std::vector<Diagnostic> World::takeDiagnostics() { return std::exchange(state_->diagnostics, {}); }

void World::synchronize() {
  state_->forEachOnDevice([](Instance& instance) {
    fitsInMemory([&] {
      instance.device->receive(instance, true);
      if (instance.device->placement().grids) awaitGrids(instance);
    });
  });
}

}  // namespace motes
