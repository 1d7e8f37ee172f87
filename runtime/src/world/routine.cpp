#include "world/routine.h"

#include <algorithm>
#include <numeric>

#include "base/out_of_memory.h"
#include "effect/work.h"
#include "world/horizon.h"

namespace motes {
namespace {

/// The most work (see effect/work.h) in waking one instance by itself. It must all be done in one frame.
constexpr double kMostWorkToWake = 8e6;

/// A step numbers only the births that `lod` and `quality` leave, where a jump numbers them all.
bool numbersThinnedBirths(const CompiledEmitter& emitter) {
  return emitter.readsIndex && (emitter.lod || emitter.quality > Quality::Low);
}

}  // namespace

bool isLeftAlone(const Instance& instance) {
  const CompiledEffect& effect = *instance.effect;
  return effect.end == kNever && effect.spawnerCount > 0 && !effect.raisesSignals && !effect.castsRays &&
         !effect.hasSolvers && effect.grids.empty() && effect.supplies.empty() && !instance.path.moving &&
         instance.clock.stopTime == kNever && !instance.device && instance.requestedParticles == 0 &&
         instance.spawnRequests.empty();
}

std::optional<Routine> findRoutine(const Instance& instance, PopulationForecast& forecast) {
  if (std::ranges::any_of(instance.effect->emitters, numbersThinnedBirths)) return std::nullopt;
  const std::optional<Horizon> horizon = isLeftAlone(instance) ? findHorizon(instance, forecast) : std::nullopt;
  if (!horizon || horizon->mayFill) return std::nullopt;
  const double mostParticles = std::accumulate(forecast.mostAlive().begin(), forecast.mostAlive().end(), 0.0);
  const CompiledEffect& effect = *instance.effect;
  if (!fitsInMemory([&] { forecast.run(effect, instance.parameters(), 0, PopulationForecast::Mode::Likely); }))
    return std::nullopt;
  const auto workOfStep = [&](double batchShare) {
    double work = 0;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
      const double alive = forecast.mostAlive()[i];
      work += workOfEmitter(effect.emitters[i], {alive, kUsualTurnover * alive, 1, batchShare});
    }
    return work;
  };
  const double own = workOfStep(0), alone = workOfStep(1);
  if (!(alone * static_cast<double>(horizon->steps) <= kMostWorkToWake)) return std::nullopt;
  return Routine{horizon->steps, mostParticles, static_cast<float>(own), static_cast<float>(alone - own)};
}

bool keepsTo(const Routine& routine, const Instance& instance) {
  return static_cast<double>(instance.particles) <= routine.mostParticles &&
         longestLifetime(instance) <= routine.horizon;
}

}  // namespace motes
