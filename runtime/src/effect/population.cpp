#include "effect/population.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace motes {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// What a likely forecast takes for things that have no useful bound.
constexpr double kLikelyLifetime = 10, kLikelyBounces = 4, kLikelySpeed = 10;

double upperBound(Interval interval) { return std::max<double>(interval.high, 0); }

/// A product in which 0 times infinity is 0, and not NaN.
double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

/// Whether a child depends on how many were born before it, which a skipped catch-up doesn't count. Reading `index`
/// does. An even shape doesn't if each occurrence fills it whole: 16 children on a ring of 8 positions.
bool countsSiblings(const CompiledEmitter& target, Interval children) {
  if (!target.readsIndex) return false;
  const bool wholeRounds = children.isExact() && std::fmod(children.low, static_cast<float>(target.turnPeriod)) == 0;
  return !wholeRounds || std::ranges::binary_search(target.spawn.streamsUsed, births::kIndex);
}

/// Whether one of its events can lead back to it for so many generations that any growth in each is explosive.
bool recursesDeeply(const CompiledEmitter& emitter) {
  constexpr int kMostShallowDepth = 8;
  return std::ranges::any_of(emitter.events, [](const CompiledEvent& event) {
    return event.isRecursive && event.maxDepth > kMostShallowDepth;
  });
}

/// How many particles each emitter is likely to get if the game spawns one into every emitter.
std::vector<double> familySizes(CompiledEffect effect) {
  for (CompiledEmitter& emitter : effect.emitters) {
    if (emitter.role == CompiledEmitter::Role::RunSources) continue;
    emitter.loop = false;
    emitter.spawners = {{.kind = CompiledSpawner::Kind::Burst, .amountEstimate = Expr(1)}};
  }
  // In a deep recursion a parameter could set off a chain reaction, so there it stands for all that it may be set to.
  const std::vector<float> known =
      std::ranges::any_of(effect.emitters, recursesDeeply) ? std::vector<float>() : effect.defaultParameters();
  PopulationForecast forecast(std::pmr::new_delete_resource());
  forecast.run(effect, known, kLikelySpeed, PopulationForecast::Mode::Likely);
  return {forecast.mostAlive().begin(), forecast.mostAlive().end()};
}

}  // namespace

PopulationForecast::PopulationForecast(std::pmr::memory_resource* memory)
    : scratch_(memory),
      lifetimes_(memory),
      generation_(memory),
      children_(memory),
      mostAlive_(memory),
      longest_(memory),
      reach_(memory) {}

Interval PopulationForecast::rangeOf(const Estimate& estimate) {
  return estimate.within(parameters_, uniforms::kParameters, scratch_);
}

void PopulationForecast::findLongestLives(const CompiledEffect& effect) {
  const double margin = kMarginSteps / effect.stepRate;
  longest_.assign(effect.emitters.size(), kUnbounded);
  for (const int index : effect.stepOrder) {
    const CompiledEmitter& emitter = effect.emitters[index];
    double ofHosts = emitter.hosts.empty() ? kUnbounded : 0;
    for (const int host : emitter.hosts)
      ofHosts = std::max(ofHosts, effect.emitters[host].lifespan.waits ? kUnbounded : longest_[host]);
    double longest = upperBound(lifetimes_[index]);
    if (emitter.lifespan.isForever) longest = std::max(longest, ofHosts);
    if (emitter.lifespan.endsWithHost) longest = std::min(longest, ofHosts);
    longest_[index] = longest + margin;
  }
  reach_.assign(effect.emitters.size(), -1);
  for (std::size_t index = 0; index < effect.emitters.size(); ++index) {
    if (effect.emitters[index].lifespan.waits) reachOf(effect, index);
  }
  for (double& longest : longest_) {
    if (!(longest < kMaxSeconds)) longest = mode_ == Mode::Certain ? kUnbounded : kLikelyLifetime + margin;
  }
}

// It also lengthens the life of one that waits, by the reach of the runs that it waits for.
double PopulationForecast::reachOf(const CompiledEffect& effect, std::size_t emitter) {
  if (reach_[emitter] >= 0) return reach_[emitter];
  reach_[emitter] = kUnbounded;  // For an event that leads back here.
  double waited = 0, descendants = 0;
  for (const CompiledEvent& event : effect.emitters[emitter].events) {
    if (event.target < 0) continue;
    const bool startsRun = effect.emitters[event.target].role == CompiledEmitter::Role::RunSources;
    if (startsRun && !event.waits) continue;
    double& reach = startsRun ? waited : descendants;
    reach = std::max(reach, reachOf(effect, event.target));
  }
  longest_[emitter] += waited;
  return reach_[emitter] = longest_[emitter] + descendants;
}

double PopulationForecast::birthsOfSource(const CompiledEmitter& emitter, const CompiledSpawner& spawner,
                                          double longest) {
  const double most = upperBound(rangeOf(spawner.amountEstimate)) * 1.001;
  const double seconds = emitter.loop ? longest : std::min(longest, toSeconds(emitter.duration));
  if (spawner.kind == CompiledSpawner::Kind::Burst) {
    const double loops = emitter.loop ? longest / toSeconds(emitter.duration) + 1 : 1;
    const double fitting = spawner.interval > 0 ? seconds * emitter.timeScale / toSeconds(spawner.interval) + 1 : 1;
    return times(most, loops * std::min(static_cast<double>(spawner.cycles), fitting));
  }
  const double speed = mode_ == Mode::Certain ? kUnbounded : kLikelySpeed;
  return 1 + times(most, times(seconds, spawner.kind == CompiledSpawner::Kind::Rate ? emitter.timeScale : speed));
}

PopulationForecast::Generation PopulationForecast::fromSpawners(const CompiledEmitter& emitter, double speed) {
  // Any emitter can be spawned into by hand, so each starts a chain.
  Generation roots{.exists = emitter.role != CompiledEmitter::Role::RunSources || !emitter.spawners.empty()};
  const double duration = emitter.loop ? kUnbounded : toSeconds(emitter.duration);
  for (const CompiledSpawner& spawner : emitter.spawners) {
    const double most = upperBound(rangeOf(spawner.amountEstimate)) * 1.000001;
    if (spawner.kind != CompiledSpawner::Kind::Burst) {
      const double rate = spawner.kind == CompiledSpawner::Kind::Rate ? most : times(most, speed);
      roots.atOnce += 1;
      roots.perSecond += rate;
      roots.ever += 1 + times(rate, duration);
      continue;
    }
    const auto cycles = static_cast<double>(spawner.cycles);
    const double loopsPerSecond = emitter.loop ? 1 / toSeconds(emitter.duration) : 0;
    // A long train of bursts is bounded best by its pace, and a short one by its length.
    const bool paced = spawner.cycles > 16;
    roots.atOnce += times(most, paced ? 2 : cycles);
    roots.perSecond += times(most, paced ? 1 / toSeconds(spawner.interval) + loopsPerSecond : cycles * loopsPerSecond);
    roots.ever += times(most, emitter.loop ? kUnbounded : cycles);
  }
  return roots;
}

void PopulationForecast::addChildren(const CompiledEffect& effect, std::size_t emitter, int depth) {
  const CompiledEmitter& parent = effect.emitters[emitter];
  const Generation& parents = generation_[emitter];
  const double longest = longest_[emitter], steps = longest * effect.stepRate;
  const bool isCertain = mode_ == Mode::Certain;
  for (const CompiledEvent& event : parent.events) {
    if (event.target < 0 || depth >= event.maxDepth) continue;
    if (event.isRecursive && mode_ == Mode::LikelyWithoutRecursion) continue;
    double occurrences = 1, latest = longest, earliest = 0;
    switch (event.trigger) {
      case Trigger::Birth: latest = 0; break;
      case Trigger::Death:
      case Trigger::Arrive:
        earliest = parent.mayDieEarly ? 0 : std::clamp<double>(lifetimes_[emitter].low, 0, longest);
        break;
      case Trigger::Collision: occurrences = parent.diesOnAnyContact ? 1 : isCertain ? steps : kLikelyBounces; break;
      case Trigger::Time: occurrences = longest / rangeOf(event.interval).low + 1; break;
      case Trigger::Distance:
        occurrences = steps * kMaxOccurrences;
        if (!isCertain) occurrences = std::min(occurrences, longest * kLikelySpeed / rangeOf(event.spacing).low);
        break;
    }
    if (event.spawner) earliest = 0;
    if (!isCertain) occurrences = times(occurrences, std::min(upperBound(rangeOf(event.probability)), 1.0));
    const double each = event.spawner ? birthsOfSource(effect.emitters[event.target], *event.spawner, longest)
                                      : times(occurrences, upperBound(rangeOf(event.children)));
    // What a source gives has the source's depth, and a linked file counts depths from 0.
    const bool startsOver = event.spawner || effect.emitters[event.target].fileIndex != parent.fileIndex;
    Generation& children = (startsOver ? generation_ : children_)[event.target];
    children.exists = true;
    children.latestBirth = std::max(children.latestBirth, parents.latestBirth + latest);
    children.atOnce += times(each, parents.atOnce + times(parents.perSecond, latest - earliest));
    children.perSecond += times(each, parents.perSecond);
    children.ever += times(each, parents.ever);
  }
}

void PopulationForecast::run(const CompiledEffect& effect, std::span<const float> parameters, double speed, Mode mode) {
  parameters_ = parameters;
  mode_ = mode;
  lifetimes_.clear();
  generation_.clear();
  for (const CompiledEmitter& emitter : effect.emitters) {
    lifetimes_.push_back(rangeOf(emitter.lifetime));
    generation_.push_back(fromSpawners(emitter, speed));
  }

  findLongestLives(effect);
  mostAlive_.assign(effect.emitters.size(), 0);
  children_.assign(effect.emitters.size(), {});
  horizon_ = 0;
  // Events lead only to their own file and to later ones.
  for (std::uint32_t file = 0; std::ranges::any_of(generation_, &Generation::exists); ++file) followFile(effect, file);
}

void PopulationForecast::followFile(const CompiledEffect& effect, std::uint32_t file) {
  bool any = true;
  for (int depth = 0; std::exchange(any, false); ++depth) {
    for (const bool ofSources : {true, false}) {
      for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const CompiledEmitter& emitter = effect.emitters[i];
        const Generation& born = generation_[i];
        if (!born.exists || !emitter.enabled || emitter.fileIndex != file ||
            ofSources != (emitter.role == CompiledEmitter::Role::RunSources))
          continue;
        horizon_ = std::max(horizon_, born.latestBirth + longest_[i]);
        mostAlive_[i] += std::min(born.ever, born.atOnce + times(born.perSecond, longest_[i]));
        addChildren(effect, i, depth);
      }
    }
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
      if (effect.emitters[i].fileIndex != file) continue;
      generation_[i] = std::exchange(children_[i], {});
      any = any || generation_[i].exists;
    }
  }
}

double PopulationForecast::findHorizon(const CompiledEffect& effect, std::span<const float> parameters, double speed) {
  if (effect.hasSolvers || effect.castsRays || !effect.grids.empty()) return kUnbounded;
  run(effect, parameters, speed, Mode::Certain);
  for (const CompiledEmitter& emitter : effect.emitters) {
    for (const CompiledEvent& event : emitter.events) {
      if (event.target >= 0 && !effect.emitters[event.target].countsByRun &&
          countsSiblings(effect.emitters[event.target], rangeOf(event.children)))
        return kUnbounded;
    }
  }
  return horizon_;
}

void settleCapacities(CompiledEffect& effect) {
  // Room for what the game spawns by hand, and for the parameters that it raises.
  constexpr double kLeastRoom = 100000, kMargin = 1.5;
  // A chain of particles that die at once could otherwise go on within one step until its depth ran out.
  constexpr std::uint32_t kMostShortLived = 1U << 20U, kMostShortLivedInChain = 1U << 14U;

  const std::vector<float> defaults = effect.defaultParameters();
  PopulationForecast whole(std::pmr::new_delete_resource()), finite(std::pmr::new_delete_resource());
  whole.run(effect, defaults, kLikelySpeed, PopulationForecast::Mode::Likely);
  finite.run(effect, defaults, kLikelySpeed, PopulationForecast::Mode::LikelyWithoutRecursion);

  // A GPU takes all of its room at once, and runs bring many small emitters. So they and their hosts share theirs.
  constexpr double kSharedRoom = 4 * kLeastRoom, kLeastShare = 2048;
  const auto sharesRoom = [](const CompiledEmitter& emitter) { return emitter.isInRun || !emitter.postings.empty(); };
  const auto sharers = static_cast<double>(std::ranges::count_if(effect.emitters, sharesRoom));
  const double share = std::clamp(kSharedRoom / std::max(sharers, 1.0), kLeastShare, kLeastRoom);

  std::vector<double> families;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    CompiledEmitter& emitter = effect.emitters[i];
    const bool isRecursive = std::ranges::any_of(emitter.events, &CompiledEvent::isRecursive);
    if (isRecursive && families.empty()) families = familySizes(effect);
    // Where each birth leads to a modest number of others, the particles are as many as were asked for.
    const bool isChainReaction = isRecursive && !(families[i] <= kLeastRoom && whole.mostAlive()[i] <= kMaxCapacity);
    emitter.mostShortLived = isChainReaction || recursesDeeply(emitter) ? kMostShortLivedInChain : kMostShortLived;
    emitter.reservation = emitter.capacity;
    if (emitter.hasCapacity) continue;
    // A chain reaction would fill any room, so it gets only what the emitter would need without it.
    const double asked = whole.mostAlive()[i] <= kMaxCapacity ? whole.mostAlive()[i] : finite.mostAlive()[i];
    const double least = sharesRoom(emitter) && !isChainReaction ? share : kLeastRoom;
    emitter.reservation = static_cast<std::uint32_t>(std::fmin(std::fmax(kMargin * asked, least), kMaxCapacity));
    if (isChainReaction) emitter.capacity = emitter.reservation;
  }
}

}  // namespace motes
