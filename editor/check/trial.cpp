#include "check/trial.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "document/blocks.h"

namespace motes::check {
namespace {

/// The most that one step may cost, for all the emitters together and for all the grids.
constexpr double kLongestStep = 0.1;
constexpr std::uint32_t kMostParticles = 65536;
constexpr std::size_t kMostBytes = std::size_t{256} << 20U;
constexpr std::uint32_t kSpawnedByHand = 64;
constexpr double kUsualAwakeShare = 0.05;
constexpr double kCostOfReading = 3e-8;
constexpr double kSpeedOfLight = 3e8;
constexpr double kForever = 1e9;

void empty(GridDesc& grid) {
  grid.settings.set({"size", editor::vectorValue({1, 1, 1})});
  for (const char* start : {"image", "painted"}) grid.settings.erase(start);
  grid.fills = grid.sources = grid.drains = {};
}

void note(EmitterRecord& record, Fault fault, double time) {
  if (!record.first(fault)) record.firstFault[static_cast<std::size_t>(fault)] = time;
}

}  // namespace

bool Allowance::isSpent() const {
  return cost <= 0 || std::chrono::steady_clock::now() > deadline || (isCancelled && isCancelled());
}

Trial::Trial(Scenario scenario, const Effect& real)
    : real_(&real),
      summary_(authoring::summarize(real)),
      moves_(scenario.moves),
      samplings_(real.emitterNames().size()),
      emitters_(real.emitterNames().size()) {
  for (int i = 0; i < std::ssize(emitters_); ++i) {
    const Sources::Origin& origin = scenario.sources.origin(i);
    emitters_[i].isChild = origin.isSpawnedInto || origin.isPlayed;
    emitters_[i].isPlayed = origin.isPlayed;
    emitters_[i].livesForever =
        *editor::propertyOf(scenario.sources.emitter(i).initial, Family::Initial, "forever") == PropertyData(true);
  }
  shrink(scenario.sources, scenario.share);
  const Result<Effect> copy = scenario.sources.compile(*scenario.catalog);
  if (!copy) return;
  world_.setBudget({.bytes = kMostBytes});
  instance_ = world_.play(*copy, {.seed = real.seed(), .prewarm = 0, .keep = true});
  // Away from the origin, where a formula may well divide by 0 without that ever mattering.
  for (const int emitter : scenario.spawnedByRequest)
    world_.spawn(instance_, emitter, kSpawnedByHand, {.position = Vec3{0.03F, 0.07F, 0.02F}, .velocity = {0, 1, 0}});
}

void Trial::shrink(Sources& sources, double shareOfBirths) {
  for (Sources::File& file : sources.files) file.desc.editor = {};
  std::map<const EmitterDesc*, std::uint32_t> limits;
  for (int i = 0; i < sources.emitterCount(); ++i) {
    const double share = kLongestStep / sources.emitterCount();
    // Fewer particles vary more by chance, which must not pass for a lack of room.
    const double scaled = summary_.emitters[i].capacity * shareOfBirths,
                 margin = 0.02 * scaled + 4 * std::sqrt(scaled) + 16;
    capacities_.push_back(static_cast<std::uint32_t>(std::min<double>(summary_.emitters[i].capacity, scaled + margin)));
    // Links to one file share one limit.
    std::uint32_t& limit = limits[&sources.emitter(i)];
    limit = std::max(limit,
                     std::min({capacities_.back(), kMostParticles, authoring::mostParticlesWithin(share, *real_, i)}));
  }
  for (int i = 0; i < sources.emitterCount(); ++i) {
    emitters_[i].limit = limits[&sources.emitter(i)];
    sources.emitter(i).settings.set({"capacity", std::int64_t{emitters_[i].limit}});
    sources.emitter(i).renderers.clear();
  }
  std::vector<GridDesc>& ownGrids = sources.files[0].desc.grids;
  double room = kLongestStep;
  for (std::size_t i = 0; i < real_->grids().size(); ++i) {
    const CellIndex size = real_->grids()[i].size;
    // Filling it at the start costs about as much as a few ticks.
    const double cost = std::max(authoring::costOfGridStep(*real_, i, 1), 5e-9 * size.x * size.y * size.z);
    const bool fits = cost <= room;
    awakeSums_.push_back(fits ? std::optional(0.0) : std::nullopt);
    room -= fits ? cost : 0;
    if (fits) continue;
    if (i < ownGrids.size()) {
      empty(ownGrids[i]);
      continue;
    }
    for (Sources::File& file : std::span(sources.files).subspan(1)) std::ranges::for_each(file.desc.grids, empty);
  }
}

bool Trial::play(Allowance& allowance, const std::function<bool()>& isDone) {
  while (!hasFinished_ && (steps_ == 0 || !isDone())) {
    if (!world_.isAlive(instance_) || allowance.isSpent()) return false;
    allowance.cost -= step();
  }
  return true;
}

double Trial::step() {
  const double seconds = steps_++ == 0 ? 0 : 1.0 / real_->stepRate();
  if (moves_) world_.move(instance_, {.position = {static_cast<float>(time()), 0, 0}});
  world_.update(seconds);
  // From here on, births would be dropped that the real effect has room for.
  if (world_.stats().birthsOverBudget > 0) {
    world_.kill(instance_);
    return 0;
  }
  hasFinished_ = std::ranges::count(world_.events(), Event::Type::Finished, &Event::type) > 0;
  if (std::ranges::count(world_.events(), Event::Type::SignalsDropped, &Event::type) > 0) dropsSignals_ = true;
  double cost = 2e-7 + 1e-7 * static_cast<double>(world_.events().size());
  for (int emitter = 0; emitter < std::ssize(emitters_); ++emitter) cost += observe(emitter);
  for (int grid = 0; grid < std::ssize(awakeSums_); ++grid) {
    if (!awakeSums_[grid]) continue;
    const GridStats stats = world_.gridStats(instance_, grid);
    const double share =
        static_cast<double>(stats.awakeChunks) / static_cast<double>(std::max<std::size_t>(stats.chunks, 1));
    *awakeSums_[grid] += share;
    cost += authoring::costOfGridStep(*real_, grid, share);
  }
  return cost;
}

double Trial::observe(int emitter) {
  EmitterRecord& record = emitters_[emitter];
  const EmitterStats before = std::exchange(record.stats, world_.stats(instance_, emitter));
  const EmitterStats& stats = record.stats;
  const auto alive = static_cast<double>(stats.alive);
  double cost = authoring::costOfStep(*real_, emitter, alive, static_cast<double>(stats.spawned - before.spawned));
  // Each dropped child may have been an event to work out.
  if (record.isChild)
    cost += std::min(authoring::kCostOfOccurrence * static_cast<double>(stats.dropped - before.dropped), kLongestStep);
  if (stats.alive > 0 && steps_ >= samplings_[emitter].nextStep) cost += sample(emitter);
  if (stats.nonFinite > 0) note(record, Fault::NonFinite, time());

  if (stats.dropped > before.dropped) noteDrops(emitter, before);
  const std::uint32_t capacity = capacities_[emitter];
  record.isLimited = record.crowdedOut > 0 && record.limit < capacity;
  record.births.push_back(static_cast<double>(stats.spawned + record.crowdedOut));
  double wanted = alive;
  if (record.isLimited) {
    // The real effect has all that were to be born in the last lifetime.
    const double lived = std::max(std::floor(record.lifetime * real_->stepRate()), 1.0);
    const double gone = static_cast<double>(record.births.size()) - 1 - lived;
    wanted = std::max(alive, record.births.back() - (gone < 0 ? 0 : record.births[static_cast<std::size_t>(gone)]));
  }
  record.alive.push_back(std::min<double>(wanted, capacity));
  if (!record.firstDrop && (record.isLimited ? wanted > capacity : record.crowdedOut > 0)) record.firstDrop = time();
  return cost;
}

void Trial::noteDrops(int emitter, const EmitterStats& before) {
  EmitterRecord& record = emitters_[emitter];
  const std::uint64_t born = record.stats.spawned - before.spawned;
  if (record.stats.alive < record.limit && born >= summary_.emitters[emitter].mostShortLived) {
    record.firstShortLivedDrop = record.firstShortLivedDrop.value_or(time());
  } else if (record.isChild && before.alive + born < record.limit) {
    // It can't have been full at any moment of the step.
    record.firstOccurrenceDrop = record.firstOccurrenceDrop.value_or(time());
  } else {
    record.crowdedOut += record.stats.dropped - before.dropped;
  }
}

double Trial::sample(int emitter) {
  EmitterRecord& record = emitters_[emitter];
  Sampling& sampling = samplings_[emitter];
  if (!std::exchange(record.hasLived, true)) sampling.firstStep = steps_;
  world_.readParticles(instance_, emitter, particles_);
  double ages = 0, deathRates = 0;
  for (const Particle& particle : particles_) {
    const Vec3& velocity = particle.velocity;
    if (std::abs(velocity.x) + std::abs(velocity.y) + std::abs(velocity.z) > kSpeedOfLight)
      note(record, Fault::Runaway, time());
    record.hasShown = record.hasShown || (particle.size != 0 && particle.color.a > 0);
    record.longestLifetime = std::max<double>(record.longestLifetime, particle.lifetime);
    ages += particle.age;
    deathRates += 1 / std::max<double>(particle.lifetime, 1e-9);
  }
  // The harmonic mean, since the long-lived are over-represented among the living. Where something else may kill them,
  // only their ages can be relied on.
  const auto count = static_cast<double>(particles_.size());
  const authoring::EmitterSummary& emitterSummary = summary_.emitters[emitter];
  record.lifetime = emitterSummary.mayDieEarly ? std::min(count / deathRates, ages / count) : count / deathRates;
  // In a run, one that lives for ever may yet end with the run's parent.
  if (record.livesForever) record.lifetime = record.isPlayed || emitterSummary.mayDieEarly ? ages / count : kForever;
  // A flash may last a single step.
  const bool awaitsShowing = !record.hasShown && emitterSummary.hasRenderers;
  sampling.nextStep = steps_ + 1 + (awaitsShowing ? 0 : (steps_ - sampling.firstStep) / 4);
  return kCostOfReading * (count + 64);
}

double Trial::awakeShare(std::size_t grid) const {
  return awakeSums_[grid] ? *awakeSums_[grid] / static_cast<double>(std::max<std::int64_t>(steps_, 1))
                          : kUsualAwakeShare;
}

}  // namespace motes::check
