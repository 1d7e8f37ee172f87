#include "world/horizon.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/out_of_memory.h"

namespace motes {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

std::int64_t toSteps(double seconds, int rate) {
  return static_cast<std::int64_t>(std::min(seconds * 1.000001, kMaxSeconds) * rate + kMarginSteps);
}

/// The fastest that an emitter travels during this update, in the effect's own metres.
double speedBound(const Instance& instance) {
  if (!instance.path.moving) return 0;
  const Path& path = instance.path;
  const bool straight = path.frameStart.rotation == path.target.rotation && path.frameStart.scale == path.target.scale;
  const double scale = std::max(path.target.meanScale(), std::numeric_limits<float>::min());
  const Ticks frame = instance.clock.now - path.frameStartTime;
  return straight && frame > 0
             ? 1.01 * length(path.target.position - path.frameStart.position) / scale / toSeconds(frame)
             : kUnbounded;
}

}  // namespace

std::optional<Horizon> findHorizon(const Instance& instance, PopulationForecast& forecast) {
  const CompiledEffect& effect = *instance.effect;
  double seconds = kUnbounded;
  fitsInMemory([&] { seconds = forecast.findHorizon(effect, instance.parameters(), speedBound(instance)); });
  if (seconds > kMaxSeconds) return std::nullopt;
  bool mayFill = false;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const CompiledEmitter& emitter = effect.emitters[i];
    const std::uint32_t room = instance.emitters[i].onDevice ? emitter.reservation : emitter.capacity;
    mayFill = mayFill || !(forecast.mostAlive()[i] <= room);
  }
  return Horizon{toSteps(seconds, effect.stepRate), mayFill};
}

std::int64_t longestLifetime(const Instance& instance) {
  float longest = 0;
  for (std::size_t i = 0; i < instance.effect->emitters.size(); ++i) {
    const ParticleStore& store = instance.emitters[i].live;
    const CompiledEmitter& emitter = instance.effect->emitters[i];
    // Its host's lifetime stands for its own, which may be endless.
    if (emitter.lifespan.endsWithHost) continue;
    const StateField& field = *emitter.findField("lifetime");
    for (std::uint32_t particle = 0; particle < store.size(); ++particle) {
      const float lifetime = field.stream ? store.at(particle, *field.stream) : std::bit_cast<float>(field.constant);
      longest = std::max(longest, lifetime / emitter.timeScale);
    }
  }
  return toSteps(longest, instance.effect->stepRate);
}

}  // namespace motes
