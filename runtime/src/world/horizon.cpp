#include "world/horizon.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace motes {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();
/// Ages round, and a death is found at the end of its step, so each lifetime gets this many steps more.
constexpr double kMarginSteps = 2;

double upperBound(Interval interval) { return std::max<double>(interval.high, 0); }

std::int64_t toSteps(double seconds, int rate) {
  return static_cast<std::int64_t>(std::min(seconds * 1.000001, kMaxSeconds) * rate + kMarginSteps);
}

/// The fastest that an emitter travels during this update, in the effect's own metres.
double speedBound(const Instance& instance) {
  if (!instance.moving) return 0;
  const Path& path = instance.path;
  const bool straight = path.frameStart.rotation == path.target.rotation && path.frameStart.scale == path.target.scale;
  const double scale = std::max(path.target.meanScale(), std::numeric_limits<float>::min());
  const Ticks frame = instance.now - path.frameStartTime;
  return straight && frame > 0
             ? 1.01 * length(path.target.position - path.frameStart.position) / scale / toSeconds(frame)
             : kUnbounded;
}

/// A child's index counts every birth before it, and skipping doesn't find those. Its turn among a shape's places
/// doesn't depend on them if each occurrence takes whole rounds.
bool countsSiblings(const CompiledEmitter& target, Interval children) {
  if (!target.readsIndex) return false;
  const bool wholeRounds = children.isExact() && std::fmod(children.low, static_cast<float>(target.turnPeriod)) == 0;
  return !wholeRounds || std::ranges::binary_search(target.spawn.streamsUsed, births::kIndex);
}

}  // namespace

HorizonFinder::HorizonFinder(std::pmr::memory_resource* memory)
    : scratch_(memory), lifetimes_(memory), generation_(memory), children_(memory), mostAlive_(memory) {}

Interval HorizonFinder::bound(const Estimate& estimate, const Instance& instance) {
  return estimate.within(instance.parameters(), uniforms::kParameters, scratch_);
}

HorizonFinder::Generation HorizonFinder::fromSpawners(const CompiledEmitter& emitter, const Instance& instance) {
  // Any emitter can be spawned into by hand, so each starts a chain.
  Generation roots{.exists = true};
  for (const CompiledSpawner& spawner : emitter.spawners) {
    const double most = upperBound(bound(spawner.amountEstimate, instance)) * 1.000001;
    if (spawner.kind != CompiledSpawner::Kind::Burst) {
      roots.atOnce += 1;
      roots.perSecond += spawner.kind == CompiledSpawner::Kind::Rate ? most : most * speedBound(instance);
      continue;
    }
    const double cycles = static_cast<double>(spawner.cycles);
    const double loopsPerSecond = emitter.loop ? 1 / toSeconds(emitter.duration) : 0;
    // A long train of bursts is bounded best by its pace, and a short one by its length.
    const bool paced = spawner.cycles > 16;
    roots.atOnce += most * (paced ? 2 : cycles);
    roots.perSecond += most * (paced ? 1 / toSeconds(spawner.interval) + loopsPerSecond : cycles * loopsPerSecond);
  }
  return roots;
}

void HorizonFinder::addChildren(const CompiledEmitter& emitter, const Generation& parents, Interval lifetime, int depth,
                                const Instance& instance) {
  const CompiledEffect& effect = *instance.effect;
  const double longest = upperBound(lifetime) + kMarginSteps / effect.stepRate;
  const double steps = longest * effect.stepRate;
  for (const CompiledEvent& event : emitter.events) {
    if (event.target < 0 || depth >= event.maxDepth) continue;
    double occurrences = 1, latest = longest, earliest = 0;
    switch (event.trigger) {
      case Trigger::Birth: latest = 0; break;
      case Trigger::Death: earliest = emitter.mayDieEarly ? 0 : std::max(lifetime.low, 0.F); break;
      case Trigger::Collision: occurrences = emitter.diesOnAnyContact ? 1 : steps; break;
      case Trigger::Time: occurrences = longest / bound(event.interval, instance).low + 1; break;
      case Trigger::Distance: occurrences = steps * kMaxOccurrences; break;
    }
    const double each = occurrences * upperBound(bound(event.children, instance));
    Generation& children = children_[event.target];
    children.exists = true;
    children.latestBirth = std::max(children.latestBirth, parents.latestBirth + latest);
    children.atOnce += each * (parents.atOnce + parents.perSecond * (latest - earliest));
    children.perSecond += each * parents.perSecond;
  }
}

std::optional<Horizon> HorizonFinder::find(const Instance& instance) {
  const CompiledEffect& effect = *instance.effect;
  if (effect.hasSolvers || effect.castsRays || instance.grids) return std::nullopt;
  lifetimes_.clear();
  generation_.clear();
  for (const CompiledEmitter& emitter : effect.emitters) {
    lifetimes_.push_back(bound(emitter.lifetime, instance));
    generation_.push_back(fromSpawners(emitter, instance));
    for (const CompiledEvent& event : emitter.events) {
      if (event.target >= 0 && countsSiblings(effect.emitters[event.target], bound(event.children, instance)))
        return std::nullopt;
    }
  }

  const std::size_t count = effect.emitters.size();
  mostAlive_.assign(count, 0);
  double horizon = 0;
  bool mayFill = false;
  for (int depth = 0; std::ranges::any_of(generation_, &Generation::exists); ++depth) {
    children_.assign(count, {});
    for (std::size_t i = 0; i < count; ++i) {
      const Generation& born = generation_[i];
      if (!born.exists || !effect.emitters[i].enabled) continue;
      const double longest = upperBound(lifetimes_[i]) + kMarginSteps / effect.stepRate;
      horizon = std::max(horizon, born.latestBirth + longest);
      mostAlive_[i] += born.atOnce + born.perSecond * longest;
      mayFill = mayFill || !(mostAlive_[i] <= effect.emitters[i].capacity);
      if (horizon > kMaxSeconds) return std::nullopt;
      addChildren(effect.emitters[i], born, lifetimes_[i], depth, instance);
    }
    generation_.swap(children_);
  }
  return Horizon{toSteps(horizon, effect.stepRate), mayFill};
}

std::int64_t longestLifetime(const Instance& instance) {
  float longest = 0;
  for (std::size_t i = 0; i < instance.effect->emitters.size(); ++i) {
    const ParticleStore& store = instance.emitters[i].live;
    const StateField& field = *instance.effect->emitters[i].findField("lifetime");
    for (std::uint32_t particle = 0; particle < store.size(); ++particle) {
      longest =
          std::max(longest, field.stream ? store.at(particle, *field.stream) : std::bit_cast<float>(field.constant));
    }
  }
  return toSteps(longest, instance.effect->stepRate);
}

}  // namespace motes
