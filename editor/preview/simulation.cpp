#include "preview/simulation.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "authoring/summary.h"
#include "authoring/text.h"

namespace motes::editor {
namespace {

using namespace std::chrono_literals;

constexpr double kPathRadius = 3;
constexpr double kSecondsBetweenTeleports = 1;
constexpr std::size_t kMaxCheckpoints = 128;
constexpr std::size_t kMaxCheckpointBytes = std::size_t{256} << 20U;
/// Keeps a slip of the hand on a rate from taking all of the machine's memory, and the unsaved work with it.
constexpr std::size_t kMaxPoolBytes = std::size_t{2} << 30U;
/// A leap is one long update. This is the most seconds of work for one, if the world turns out to skip none of it.
constexpr double kLeapBudget = 0.25;
/// A leap that is shorter than most effects' lifetimes would skip nothing.
constexpr double kShortestLeap = 4;
/// Less than one of the world's ticks.
constexpr double kNoTime = 1e-10;

}  // namespace

Vec3 Conditions::positionOf(int copy, double time) const {
  const int side = static_cast<int>(std::ceil(std::sqrt(copies)));
  const int rows = (copies + side - 1) / side;
  const int row = copy / side;
  double x = (copy % side - (side - 1) / 2.0) * spacing;
  double z = (row - (rows - 1) / 2.0) * spacing;
  if (motion != Motion::Still) {
    // The golden angle never lands twice in one position.
    const double angle =
        motion == Motion::Circle ? time * speed / kPathRadius : std::floor(time / kSecondsBetweenTeleports) * 2.39996;
    x += kPathRadius * std::cos(angle);
    z += kPathRadius * std::sin(angle);
  }
  return {static_cast<float>(x), 0, static_cast<float>(z)};
}

Simulation::Simulation(int threads, Clock::duration checkpointCost)
    : options_{.threads = threads, .profile = true}, playback_(options_), checkpointCost_(checkpointCost) {}

void Simulation::setDevice(Device* device) {
  if (std::exchange(options_.device, device) == device) return;
  playback_ = stage::Playback(options_);
}

bool Simulation::usesGpu() const { return options_.device && authoring::asksForGpu(scene_->effect); }

const std::vector<Diagnostic>& Simulation::problems() {
  for (Diagnostic& problem : world().takeDiagnostics()) addOnce(std::move(problem), problems_);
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

void Simulation::setScenery(const std::optional<stage::Scenery>& scenery) {
  sceneryPlayer_ = scenery ? std::make_shared<stage::SceneryPlayer>(*scenery) : nullptr;
  options_.rayCaster = scenery ? std::bind_front(&stage::SceneryPlayer::cast, sceneryPlayer_) : RayCaster();
  playback_ = stage::Playback(options_);
  beforeLoad_.reset();
}

void Simulation::load(Scene scene) {
  if (scene.scenery != (scene_ ? scene_->scenery : std::nullopt)) setScenery(scene.scenery);
  const std::uint64_t stateHash = authoring::stateHash(scene.effect);
  // A GPU is quicker played again than read back, and its diagnostics come only with a play.
  const bool goesOn =
      !instances().empty() && isRepeatable_ && holdsStateOf(scene, stateHash) && !usesGpu() && problems().empty();
  if (std::exchange(hasArrived_, false) && !instances().empty() && !usesGpu()) beforeLoad_ = playback_.save();
  problems();
  problems_.clear();
  scene_ = std::move(scene);
  stateHash_ = stateHash;
  if (goesOn && playback_.restore(playback_.save(), scene_->effect)) return;
  checkpoints_.clear();
  stepsPerSlice_ = 1;
  cost_ = 1;
  playback_.forgetFinish();
  restart();
}

std::optional<Simulation> Simulation::standIn(double time) const {
  if (!beforeLoad_ || std::abs(beforeLoad_->time - time) > kNoTime || usesGpu()) return std::nullopt;
  Simulation carried;
  carried.scene_ = scene_;
  carried.options_.rayCaster = options_.rayCaster;
  carried.playback_ = stage::Playback(carried.options_);
  carried.world().setBudget({.bytes = kMaxPoolBytes, .quality = scene_->conditions.quality});
  if (!carried.playback_.restoreWhatFits(*beforeLoad_, scene_->effect)) return std::nullopt;
  carried.playback_.setParameters(allParameters());
  for (const Handle instance : carried.instances()) {
    for (const auto& [name, bone] : scenery() ? scenery()->pointBones : std::map<std::string, int>())
      carried.world().setParameter(instance, name, toMotes(scenery()->positionOfBone(bone, time)));
  }
  return carried;
}

void Simulation::restart() {
  const Conditions conditions = scene_->conditions;
  stage::Playback::Setup setup{.parameters = allParameters(),
                               .prewarm = scene_->prewarm,
                               .teleports = conditions.motion == Conditions::Motion::Teleport,
                               .keepsSignals = true};
  for (int copy = 0; copy < conditions.copies; ++copy)
    setup.instances.push_back({scene_->seed + static_cast<unsigned>(copy), conditions.positionOf(copy, 0)});
  if (sceneryPlayer_) {
    using Cue = stage::Playback::Cue;
    setup.direct = [conditions, player = sceneryPlayer_](World& world, int copy, Handle instance, double time,
                                                         Cue cue) {
      player->setTime(time);
      player->supply(world, instance, cue != Cue::Frame);
      // A checkpoint holds where the instance and its points were, but no mesh.
      if (cue == Cue::Restored) return;
      const bool jumps = cue == Cue::Start || conditions.motion == Conditions::Motion::Teleport;
      player->place(world, instance, conditions.positionOf(copy, time), jumps);
    };
  } else if (conditions.motion != Conditions::Motion::Still) {
    setup.path = [conditions](int copy, double time) { return conditions.positionOf(copy, time); };
  }
  world().setBudget({.bytes = kMaxPoolBytes, .quality = conditions.quality});
  playback_.start(scene_->effect, std::move(setup));
  workSinceCheckpoint_ = {};
  isRepeatable_ = true;
  // A frame of no time raises the signals of the very start, which the seek would pass by.
  if (scene_->prewarm) playback_.advance(0);
  for (const Handle instance : instances()) world().seek(instance, 0);
  nextStamp_ = 0;
  applyDueStamps();
}

void Simulation::paint(BrushStamp stamp) {
  stamps_.resize(nextStamp_);
  checkpoints_.erase(checkpoints_.upper_bound(playback_.time()), checkpoints_.end());
  stamps_.emplace_back(playback_.time(), std::move(stamp));
  applyDueStamps();
}

void Simulation::mute(const std::vector<bool>& muted) {
  for (const Handle instance : instances()) {
    for (int i = 0; i < std::ssize(muted); ++i) world().setMuted(instance, i, muted[i]);
  }
}

void Simulation::forgetPaint() {
  if (stamps_.empty()) return;
  stamps_.clear();
  checkpoints_.clear();
  restart();
}

void Simulation::applyDueStamps() {
  for (; nextStamp_ < stamps_.size() && stamps_[nextStamp_].first <= playback_.time() + kNoTime; ++nextStamp_) {
    const BrushStamp& stamp = stamps_[nextStamp_].second;
    const std::optional<int> grid = scene_->effect.findGrid(stamp.grid);
    const auto material = grid ? scene_->effect.grids()[*grid].findMaterial(stamp.material) : std::nullopt;
    if (!material) continue;
    for (const Handle instance : instances()) {
      material == CellMaterial::Empty ? world().erase(instance, *grid, stamp.brush)
                                      : world().paint(instance, *grid, *material, stamp.brush);
    }
  }
}

stage::Parameters Simulation::allParameters() const {
  stage::Parameters all;
  for (const ParameterInfo& parameter : scene_->effect.parameters()) {
    const auto given = scene_->parameters.find(parameter.name);
    using Type = ParameterValue::Type;
    const Type type = parameter.fallback.type == Type::Point ? Type::Vec3 : parameter.fallback.type;
    const bool isGiven = given != scene_->parameters.end() && given->second.type == type;
    all[parameter.name] = isGiven ? given->second : parameter.fallback;
  }
  return all;
}

void Simulation::changeParameters(std::map<std::string, ParameterValue> parameters) {
  scene_->parameters = std::move(parameters);
  playback_.setParameters(allParameters());
  checkpoints_.clear();
  playback_.forgetFinish();
  isRepeatable_ = false;
}

bool Simulation::approach(double time, Clock::time_point deadline) {
  goToCheckpointBefore(time);
  const bool isStill =
      scene_->conditions.motion == Conditions::Motion::Still && !(scenery() && scenery()->model->duration() > 0);
  const double step = 1.0 / (scene_->effect.stepRate() * scene_->effect.timeScale());
  while (time - playback_.time() > kNoTime) {
    const double left =
        (nextStamp_ < stamps_.size() ? std::min(time, stamps_[nextStamp_].first) : time) - playback_.time();
    // What moves is sampled at each 60th of a second, however the time is reached, so that a seek shows what play did.
    const double slice = isStill ? static_cast<double>(stepsPerSlice_) * step
                                 : (std::floor(playback_.time() * 60 + 1e-6) + 1) / 60 - playback_.time();
    // The world can often skip most of a long update, but one that has begun can't be stopped. So leaps grow with
    // what has been seen of the effect's cost, and what the world knows that it can't skip is cut short at a slice.
    const double leap =
        std::min({left, 32 * (playback_.time() + scene_->prewarm.value_or(0)), kLeapBudget / std::max(cost_, 1e-12)});
    world().setBudget({.bytes = kMaxPoolBytes,
                       .stepsPerUpdate = static_cast<std::size_t>(slice / step) + 2,
                       .quality = scene_->conditions.quality});
    const double before = playback_.time();
    const auto start = Clock::now();
    playFrame(isStill && leap > kShortestLeap ? leap : std::min(left, slice));
    const auto end = Clock::now();
    cost_ = std::chrono::duration<double>(end - start).count() / std::max(playback_.time() - before, step);
    if (end - start < 2ms && left > slice) stepsPerSlice_ = std::min<std::size_t>(stepsPerSlice_ * 2, 128);
    if (end - start > 10ms) stepsPerSlice_ = std::max<std::size_t>(stepsPerSlice_ / 2, 1);
    if (end >= deadline) break;
  }
  world().setBudget({.bytes = kMaxPoolBytes, .quality = scene_->conditions.quality});
  hasArrived_ = time - playback_.time() <= kNoTime;
  if (!hasArrived_) return false;
  beforeLoad_.reset();
  playback_.setTime(time);
  return true;
}

void Simulation::playFrame(double seconds) {
  const auto start = Clock::now();
  playback_.advance(seconds);
  // Slices are cut by the clock, which must see the GPU's share of the work.
  world().synchronize();
  const double played = world().time(instances().front()) - scene_->prewarm.value_or(0);
  if (played < playback_.time() - 1e-6 && world().isAlive(instances().front())) playback_.setTime(played);
  applyDueStamps();
  workSinceCheckpoint_ += Clock::now() - start;
  // Reading a GPU back takes longer than playing it again.
  if (isRepeatable_ && !usesGpu() && workSinceCheckpoint_ >= checkpointCost_) keepCheckpoint();
}

void Simulation::keepCheckpoint() {
  workSinceCheckpoint_ = {};
  if (!checkpoints_.empty() && checkpoints_.rbegin()->first >= playback_.time()) return;
  const auto start = Clock::now();
  checkpoints_[playback_.time()] = {playback_.save(), nextStamp_};
  // Keeping them must stay a small part of the work.
  if (checkpointCost_ > Clock::duration::zero()) workSinceCheckpoint_ = -4 * (Clock::now() - start);

  std::size_t bytes = 0;
  for (const auto& [time, checkpoint] : checkpoints_) bytes += checkpoint.playback.bytes.size();
  if (bytes <= kMaxCheckpointBytes && checkpoints_.size() <= kMaxCheckpoints) return;
  for (auto each = checkpoints_.begin(); each != checkpoints_.end();) {
    each = checkpoints_.erase(each);
    if (each != checkpoints_.end()) ++each;
  }
}

void Simulation::goToCheckpointBefore(double time) {
  const bool isBack = time < playback_.time() - kNoTime;
  auto checkpoint = checkpoints_.upper_bound(time);
  if (checkpoint == checkpoints_.begin()) {
    if (isBack) restart();
    return;
  }
  --checkpoint;
  // A short way forward is quicker played than restored.
  if (!isBack && checkpoint->first < playback_.time() + 0.5) return;
  if (playback_.restore(checkpoint->second.playback, scene_->effect)) {
    workSinceCheckpoint_ = {};
    nextStamp_ = checkpoint->second.nextStamp;
    applyDueStamps();
  } else {
    checkpoints_.clear();
    restart();
  }
}

}  // namespace motes::editor
