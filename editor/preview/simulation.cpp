#include "preview/simulation.h"

#include <algorithm>
#include <cmath>

#include "base/internal.h"
#include "device/placement.h"
#include "effect/state_hash.h"
#include "model/diagnostics.h"

namespace motes::editor {
namespace {

using namespace std::chrono_literals;

constexpr double kPathRadius = 3;
constexpr double kSecondsBetweenTeleports = 1;
constexpr std::size_t kMaxCheckpoints = 128;
constexpr std::size_t kMaxCheckpointBytes = std::size_t{256} << 20U;
/// Keeps a slip of the hand on a rate from taking all of the machine's memory, and the unsaved work with it.
constexpr std::size_t kMaxPoolBytes = std::size_t{2} << 30U;
/// The most that a leap should take if the world turns out to skip none of it.
constexpr double kLeapBudget = 0.25;
/// A leap that is shorter than most effects' lifetimes would skip nothing.
constexpr double kShortestLeap = 4;
/// Less than one of the world's ticks.
constexpr double kNoTime = 1e-10;

}  // namespace

Vec3 Conditions::placeOf(int copy, double time) const {
  const int side = static_cast<int>(std::ceil(std::sqrt(copies)));
  const int rows = (copies + side - 1) / side;
  const int row = copy / side;
  double x = (copy % side - (side - 1) / 2.0) * spacing;
  double z = (row - (rows - 1) / 2.0) * spacing;
  if (motion != Motion::Still) {
    // The golden angle never lands twice in one place.
    const double angle =
        motion == Motion::Circle ? time * speed / kPathRadius : std::floor(time / kSecondsBetweenTeleports) * 2.39996;
    x += kPathRadius * std::cos(angle);
    z += kPathRadius * std::sin(angle);
  }
  return {static_cast<float>(x), 0, static_cast<float>(z)};
}

Simulation::Simulation(int threads, Clock::duration checkpointCost)
    : options_{.threads = threads, .profile = true}, world_(options_), checkpointCost_(checkpointCost) {}

void Simulation::setDevice(Device* device) {
  if (std::exchange(options_.device, device) == device) return;
  instances_.clear();
  world_ = World(options_);
}

bool Simulation::usesGpu() const { return options_.device && asksForGpu(*Internal::compiled(scene_->effect), {}); }

const std::vector<Diagnostic>& Simulation::problems() {
  for (Diagnostic& problem : world_.takeDiagnostics()) addOnce(std::move(problem), problems_);
  return problems_;
}

bool Simulation::holdsStateOf(const Scene& scene, std::uint64_t stateHash) const {
  const auto areSame = [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.type == b.second.type && std::ranges::equal(a.second.values, b.second.values);
  };
  return stateHash == stateHash_ && scene.seed == scene_->seed &&
         std::ranges::equal(scene.parameters, scene_->parameters, areSame) && scene.conditions == scene_->conditions &&
         scene.prewarm == scene_->prewarm;
}

void Simulation::load(Scene scene) {
  const std::uint64_t stateHash = stateHashOf(*Internal::compiled(scene.effect));
  // A GPU is quicker played again than read back, and its diagnostics come only with a play.
  const bool goesOn =
      !instances_.empty() && isRepeatable_ && holdsStateOf(scene, stateHash) && !usesGpu() && problems().empty();
  problems();
  problems_.clear();
  scene_ = std::move(scene);
  stateHash_ = stateHash;
  if (goesOn && world_.restore(world_.snapshot(), std::span(&scene_->effect, 1))) return;
  checkpoints_.clear();
  stepsPerSlice_ = 1;
  cost_ = 1;
  prewarm_ = scene_->prewarm.value_or(0);
  finishedAt_.reset();
  restart();
}

void Simulation::restart() {
  for (const Handle instance : instances_) world_.kill(instance);
  instances_.clear();
  const Conditions& conditions = scene_->conditions;
  world_.setBudget({.bytes = kMaxPoolBytes, .quality = conditions.quality});
  for (int copy = 0; copy < conditions.copies; ++copy) {
    instances_.push_back(world_.play(scene_->effect, {.position = conditions.placeOf(copy, 0),
                                                      .seed = scene_->seed + static_cast<unsigned>(copy),
                                                      .prewarm = scene_->prewarm ? std::optional(0.0) : std::nullopt,
                                                      .keep = true}));
  }
  applyParameters();
  time_ = -prewarm_;
  workSinceCheckpoint_ = {};
  isRepeatable_ = true;
  for (const Handle instance : instances_) world_.seek(instance, 0);
  nextDab_ = 0;
  applyDueDabs();
}

void Simulation::paint(Dab dab) {
  dabs_.resize(nextDab_);
  checkpoints_.erase(checkpoints_.upper_bound(time_), checkpoints_.end());
  dabs_.emplace_back(time_, std::move(dab));
  applyDueDabs();
}

void Simulation::forgetPaint() {
  if (dabs_.empty()) return;
  dabs_.clear();
  checkpoints_.clear();
  restart();
}

void Simulation::applyDueDabs() {
  for (; nextDab_ < dabs_.size() && dabs_[nextDab_].first <= time_ + kNoTime; ++nextDab_) {
    const Dab& dab = dabs_[nextDab_].second;
    const std::optional<int> grid = scene_->effect.findGrid(dab.grid);
    const auto material = grid ? scene_->effect.grids()[*grid].findMaterial(dab.material) : std::nullopt;
    if (!material) continue;
    for (const Handle instance : instances_) {
      material == CellMaterial::Empty ? world_.erase(instance, *grid, dab.brush)
                                      : world_.paint(instance, *grid, *material, dab.brush);
    }
  }
}

void Simulation::applyParameters() {
  for (const ParameterInfo& parameter : scene_->effect.parameters()) {
    const auto given = scene_->parameters.find(parameter.name);
    const bool isGiven = given != scene_->parameters.end() && given->second.type == parameter.fallback.type;
    for (const Handle instance : instances_) {
      world_.setParameter(instance, parameter.name, isGiven ? given->second : parameter.fallback);
    }
  }
}

void Simulation::changeParameters(std::map<std::string, ParameterValue> parameters) {
  scene_->parameters = std::move(parameters);
  applyParameters();
  checkpoints_.clear();
  finishedAt_.reset();
  isRepeatable_ = false;
}

bool Simulation::approach(double time, Clock::time_point deadline) {
  goToCheckpointBefore(time);
  const bool isStill = scene_->conditions.motion == Conditions::Motion::Still;
  const double step = 1.0 / scene_->effect.stepRate();
  while (time - time_ > kNoTime) {
    const double left = (nextDab_ < dabs_.size() ? std::min(time, dabs_[nextDab_].first) : time) - time_;
    const double slice = isStill ? static_cast<double>(stepsPerSlice_) * step : 1.0 / 60;
    // The world can often skip most of a long update, but one that has begun can't be stopped. So leaps grow with
    // what has been seen of the effect's cost, and what the world knows that it can't skip is cut short at a slice.
    const double leap = std::min({left, 32 * (time_ + prewarm_), kLeapBudget / std::max(cost_, 1e-12)});
    world_.setBudget({.bytes = kMaxPoolBytes,
                      .stepsPerUpdate = static_cast<std::size_t>(slice / step) + 2,
                      .quality = scene_->conditions.quality});
    const double before = time_;
    const auto start = Clock::now();
    playFrame(isStill && leap > kShortestLeap ? leap : std::min(left, slice));
    const auto end = Clock::now();
    cost_ = std::chrono::duration<double>(end - start).count() / std::max(time_ - before, step);
    if (end - start < 2ms && left > slice) stepsPerSlice_ = std::min<std::size_t>(stepsPerSlice_ * 2, 128);
    if (end - start > 10ms) stepsPerSlice_ = std::max<std::size_t>(stepsPerSlice_ / 2, 1);
    if (end >= deadline) break;
  }
  world_.setBudget({.bytes = kMaxPoolBytes, .quality = scene_->conditions.quality});
  if (time - time_ > kNoTime) return false;
  time_ = time;
  return true;
}

void Simulation::playFrame(double seconds) {
  const auto start = Clock::now();
  const Conditions& conditions = scene_->conditions;
  for (int copy = 0; conditions.motion != Conditions::Motion::Still && copy < conditions.copies; ++copy) {
    const Transform transform{.position = conditions.placeOf(copy, std::max(time_ + seconds, 0.0))};
    if (conditions.motion == Conditions::Motion::Circle) {
      world_.move(instances_[copy], transform);
    } else {
      world_.teleport(instances_[copy], transform);
    }
  }
  world_.update(seconds);
  time_ += seconds;
  // Slices are cut by the clock, which must see the GPU's share of the work.
  world_.synchronize();
  const double played = world_.time(instances_.front()) - prewarm_;
  if (played < time_ - 1e-6 && world_.isAlive(instances_.front())) time_ = played;
  for (const Event& event : world_.events()) {
    if (event.instance != instances_.front()) continue;
    if (event.type == Event::Type::Finished && !finishedAt_) finishedAt_ = event.seconds - prewarm_;
  }
  applyDueDabs();
  workSinceCheckpoint_ += Clock::now() - start;
  // Reading a GPU back takes longer than playing it again.
  if (isRepeatable_ && !usesGpu() && workSinceCheckpoint_ >= checkpointCost_) keepCheckpoint();
}

void Simulation::keepCheckpoint() {
  workSinceCheckpoint_ = {};
  if (!checkpoints_.empty() && checkpoints_.rbegin()->first >= time_) return;
  const auto start = Clock::now();
  checkpoints_[time_] = {world_.snapshot(), instances_, nextDab_};
  // Keeping them must stay a small part of the work.
  if (checkpointCost_ > Clock::duration::zero()) workSinceCheckpoint_ = -4 * (Clock::now() - start);

  std::size_t bytes = 0;
  for (const auto& [time, checkpoint] : checkpoints_) bytes += checkpoint.bytes.size();
  if (bytes <= kMaxCheckpointBytes && checkpoints_.size() <= kMaxCheckpoints) return;
  for (auto each = checkpoints_.begin(); each != checkpoints_.end();) {
    each = checkpoints_.erase(each);
    if (each != checkpoints_.end()) ++each;
  }
}

void Simulation::goToCheckpointBefore(double time) {
  const bool isBack = time < time_ - kNoTime;
  auto checkpoint = checkpoints_.upper_bound(time);
  if (checkpoint == checkpoints_.begin()) {
    if (isBack) restart();
    return;
  }
  --checkpoint;
  // A short way forward is quicker played than restored.
  if (!isBack && checkpoint->first < time_ + 0.5) return;
  if (world_.restore(checkpoint->second.bytes, std::span(&scene_->effect, 1))) {
    time_ = checkpoint->first;
    instances_ = checkpoint->second.instances;
    workSinceCheckpoint_ = {};
    nextDab_ = checkpoint->second.nextDab;
    applyDueDabs();
  } else {
    checkpoints_.clear();
    restart();
  }
}

}  // namespace motes::editor
