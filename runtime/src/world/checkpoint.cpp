#include "world/checkpoint.h"

#include <algorithm>
#include <utility>

namespace motes {

void Checkpoint::take(Instance& instance) {
  const std::span<EmitterState> states = instance.emitterStates();
  emitters_.assign(states.begin(), states.end());
  spawners_.assign(instance.spawners, instance.spawners + instance.effect->spawnerCount);
  uniforms_.assign(instance.uniforms, instance.uniforms + instance.effect->uniformCount);
  // The instance gives up its particles only after the copies above, which can run out of memory.
  for (EmitterState& state : states) state.live = state.preview = {};
  step_ = instance.clock.step;
  particles_ = std::exchange(instance.particles, 0);
  finished_ = instance.life.finished;
  path_ = instance.path;
}

void Checkpoint::returnTo(Instance& instance, Pool& pool) const {
  instance.removeParticles(pool);
  std::ranges::copy(emitters_, instance.emitters);
  std::ranges::copy(spawners_, instance.spawners);
  std::ranges::copy(uniforms_, instance.uniforms);
  instance.clock.step = step_;
  instance.particles = particles_;
  instance.life.finished = finished_;
  instance.path = path_;
}

void Checkpoint::discard(Pool& pool) {
  for (EmitterState& state : emitters_) {
    state.live.release(pool);
    state.preview.release(pool);
  }
}

}  // namespace motes
