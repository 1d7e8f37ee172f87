#include "preview/preview.h"

#include <QGuiApplication>
#include <QScreen>
#include <QThread>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "base/internal.h"
#include "device/placement.h"
#include "document/document.h"
#include "preview/preview_gpu.h"

namespace motes::editor {
namespace {

using Clock = Simulation::Clock;

/// The longest that the other thread works before it looks for newer wishes.
constexpr std::chrono::milliseconds kSlice{35};
constexpr int kNoticeableMs = 250;
constexpr int kMsBetweenHitches = 1500;
constexpr int kHitchMs = 400;
/// A machine that can't keep up plays slowly, rather than falling ever further behind.
constexpr double kLongestFrame = 0.25;
constexpr double kRestBeforeLooping = 0.4;
constexpr double kMostCellsCounted = 5e5;

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

void gatherGrids(Simulation& simulation, Frame& frame, bool isPaused) {
  frame.grids.clear();
  std::vector<std::size_t> counts;
  for (const GridInfo& grid : simulation.effect().grids()) {
    const int index = static_cast<int>(frame.grids.size());
    Frame::Grid& sum = frame.grids.emplace_back(Frame::Grid{grid.name, {}});
    for (const Handle instance : simulation.instances()) {
      const GridStats stats = simulation.world().gridStats(instance, index);
      sum.stats.chunks += stats.chunks;
      sum.stats.awakeChunks += stats.awakeChunks;
      sum.stats.bytes += stats.bytes;
    }
    const bool isCounted = isPaused || 1.0 * grid.size.x * grid.size.y * grid.size.z <= kMostCellsCounted;
    if (isCounted && simulation.world().countCells(simulation.instances().front(), index, counts)) {
      sum.cells = std::accumulate(counts.begin() + 1, counts.end(), std::size_t{0});
    }
  }
}

std::shared_ptr<GridCells> cellsOf(Simulation& simulation, const std::string& name) {
  const std::optional<int> index = simulation.effect().findGrid(name);
  if (!index) return nullptr;
  auto read = std::make_shared<GridCells>(GridCells{simulation.effect().grids()[*index], {}});
  const auto [x, y, z] = read->grid.size;
  return simulation.world().readCells(simulation.instances().front(), *index, {}, {x - 1, y - 1, z - 1}, read->cells)
             ? read
             : nullptr;
}

void gatherStats(Simulation& simulation, Frame& frame) {
  const World& world = simulation.world();
  frame.effect = simulation.effect();
  frame.time = simulation.time();
  frame.stats = world.stats();
  frame.emitters.clear();
  for (const std::string& name : simulation.effect().emitterNames()) {
    EmitterStats sum;
    for (const Handle instance : simulation.instances()) {
      const EmitterStats stats = world.stats(instance, static_cast<int>(frame.emitters.size()));
      sum.alive += stats.alive;
      sum.spawned += stats.spawned;
      sum.dropped += stats.dropped;
      sum.nonFinite += stats.nonFinite;
      sum.bytes += stats.bytes;
      sum.seconds += stats.seconds;
      sum.backend = stats.backend;
    }
    frame.emitters.push_back({name, sum});
  }
}

}  // namespace

struct Preview::Request {
  std::optional<Scene> scene{};
  std::optional<std::map<std::string, ParameterValue>> parameters{};
  double time = 0;
  bool isOneUpdate = false;  ///< The way there is one frame of a game's, and mustn't be sliced.
  bool isSeek = false;
  bool showsTheWay = false;  ///< Fill the frame even if the time isn't reached.
  bool wantsBounds = false, wantsHash = false;
  std::vector<bool> muted{};
  Camera camera{};
  int seekNumber = 0;
  bool forgetsPaint = false;
  std::vector<Dab> dabs{};
  std::string wantedGrid{};
};

struct Preview::Reply {
  double time = 0;
  bool hasArrived = false, hasFrame = false, wasSeek = false;
  std::optional<double> finishedAt{};
  int seekNumber = 0;
  bool hasLookedForCells = false;
  std::shared_ptr<GridCells> cells{};
};

Preview::Preview(Document& document, QObject* parent)
    : QObject(parent),
      document_(document),
      camera_(Camera::perspective({}, 45, 1)),
      simulation_(std::clamp(QThread::idealThreadCount() - 1, 1, 8)),
      back_(std::make_shared<Frame>()),
      front_(std::make_shared<Frame>()) {
  const QScreen* screen = QGuiApplication::primaryScreen();
  ticker_.setTimerType(Qt::PreciseTimer);
  ticker_.setInterval(static_cast<int>(1000 / std::clamp(screen ? screen->refreshRate() : 60, 30.0, 240.0)));
  sinceHitch_.start();
  sinceSeek_.start();
  connect(&ticker_, &QTimer::timeout, this, &Preview::tick);
  connect(&document, &Document::compiledChanged, this, [this] {
    const auto prewarm = constantOf(document_.effect().settings, Family::Effect, "prewarm");
    prewarm_ = std::max(prewarm.value_or(std::array<double, 4>{})[0], 0.0);
    reloadScene();
  });
  connect(&document, &Document::previewParametersChanged, this, [this] {
    if (!isPlaying_) return reloadScene();
    areParametersStale_ = true;
    emit sceneChanged();
  });
  connect(&document, &Document::changed, this, [this] {
    // A removed emitter that stayed soloed would hide all the rest, with no button left to press.
    changePlayback(
        [&](Playback& playback) { std::erase_if(playback.soloed, [&](Tag tag) { return !document_.find(tag); }); });
  });
}

Preview::~Preview() {
  if (!gpu_) return;
  // What is on the GPU must go on the thread whose context holds it.
  background_.run([this](const Background::Job&) {
    simulation_.setDevice(nullptr);
    gpu_->stop();
  });
  background_.wait();
}

std::optional<Scene> Preview::scene() const {
  const std::optional<Effect>& effect = document_.compiled();
  if (!effect) return std::nullopt;
  return Scene{*effect, effect->seed() + seedOffset_, document_.previewParameters(), playback_.conditions,
               skipsPrewarm_ ? 0 : prewarm_};
}

void Preview::setActive(bool active) {
  isActive_ = active;
  setPlaying(isPlaying_);
}

void Preview::setCamera(const Camera& camera, bool wantsBounds) {
  camera_ = camera;
  wantsBounds_ = wantsBounds;
  isCameraStale_ = true;
  refresh();
}

void Preview::setPlaying(bool playing) {
  isPlaying_ = playing;
  secondsToPlay_ = 0;
  sinceTick_.start();
  if (isPlaying_ && isActive_) {
    ticker_.start();
  } else {
    ticker_.stop();
  }
  refresh();
  emit stateChanged();
}

void Preview::seek(double time) {
  time_ = std::clamp(time, 0.0, kMaxSeconds);
  secondsToPlay_ = 0;
  if (!std::exchange(isSeeking_, true)) sinceSeek_.start();
  ++seekNumber_;
  refresh();
  emit stateChanged();
}

void Preview::restart() {
  isPaintForgotten_ = std::exchange(hasLivePaint_, false) || isPaintForgotten_;
  dabs_.clear();
  startOver();
}

void Preview::paintLive(Dab dab) {
  dabs_.push_back(std::move(dab));
  hasLivePaint_ = true;
  // During play the next frame takes it.
  if (!isPlaying_) refresh();
}

void Preview::forgetLivePaint() {
  if (!std::exchange(hasLivePaint_, false)) return;
  isPaintForgotten_ = true;
  dabs_.clear();
  seek(isPlaying_ ? 0 : time_);
}

void Preview::setSkipsPrewarm(bool skips) {
  if (std::exchange(skipsPrewarm_, skips) != skips && prewarm_ > 0) reloadScene();
}

void Preview::readCells(std::string grid, std::function<void(const GridCells&)> deliver) {
  wantedGrid_ = std::move(grid);
  deliverCells_ = std::move(deliver);
  refresh();
}

void Preview::startOver() {
  if (!playback_.isSeedLocked) {
    // Far enough on that no copy gets a seed that another has just had.
    seedOffset_ += 100003;
    isSceneStale_ = true;
    emit sceneChanged();
  }
  seek(playback_.loops && playback_.range ? playback_.range->from : 0);
}

void Preview::step(int frames) {
  setPlaying(false);
  seek((std::round(time_ / kFrameSeconds) + frames) / std::round(1 / kFrameSeconds));
}

std::optional<double> Preview::seekProgress() const {
  if (!isSeeking_ || !document_.compiled() || sinceSeek_.elapsed() < kNoticeableMs) return std::nullopt;
  return reached_ < time_ ? reached_ / time_ : 0;
}

void Preview::cancelSeek() {
  if (!isSeeking_) return;
  // Shown as a frame of play, which stays wherever the work in hand ends.
  isSeeking_ = false;
  time_ = reached_;
  setPlaying(false);
}

void Preview::changePlayback(const std::function<void(Playback&)>& change) {
  const Playback old = playback_;
  change(playback_);
  if (playback_ == old) return;
  const bool isSeedBack = playback_.isSeedLocked && std::exchange(seedOffset_, 0) != 0;
  if (playback_.conditions != old.conditions) time_ = isPlaying_ ? 0 : time_;
  if (isSeedBack || playback_.conditions != old.conditions) reloadScene();
  refresh();
  emit stateChanged();
}

void Preview::tick() {
  if (isSeeking_ || !document_.compiled()) sinceTick_.start();
  if (isBusy_ || isSeeking_) return;
  const Conditions& conditions = playback_.conditions;
  const double elapsed = static_cast<double>(sinceTick_.nsecsElapsed()) * 1e-9;
  if (conditions.framesPerSecond > 0 && elapsed < 1.0 / conditions.framesPerSecond - kFrameSeconds / 2) return;
  if (conditions.hitches && sinceHitch_.elapsed() > kMsBetweenHitches) {
    if (elapsed * 1000 < kHitchMs) return;
    sinceHitch_.start();
  }
  sinceTick_.start();
  const double seconds =
      std::min(elapsed, kLongestFrame + (conditions.hitches ? kHitchMs / 1000.0 : 0)) * playback_.speed;

  const std::optional<TimeRange>& range = playback_.range;
  if (playback_.loops && range && (time_ + seconds > range->to || time_ < range->from)) return startOver();
  if (playback_.loops && !range && finishedAt_ && time_ > std::max(*finishedAt_ + kRestBeforeLooping, 1.0)) {
    return startOver();
  }
  secondsToPlay_ = seconds;
  refresh();
}

void Preview::reloadScene() {
  isSceneStale_ = true;
  finishedAt_.reset();
  seek(time_);
  emit sceneChanged();
}

void Preview::refresh() {
  isStale_ = true;
  if (isActive_ && !isBusy_ && document_.compiled()) send();
}

std::vector<bool> Preview::mutedEmitters() const {
  const Effect& effect = *document_.compiled();
  std::vector<bool> muted(effect.emitterNames().size());
  for (const EmitterDesc& emitter : document_.effect().emitters) {
    if (const auto index = effect.findEmitter(emitter.name())) muted[*index] = !playback_.shows(emitter.settings.tag);
  }
  return muted;
}

void Preview::send() {
  const Conditions& conditions = playback_.conditions;
  Request request{.time = time_ + secondsToPlay_,
                  .isOneUpdate = secondsToPlay_ > 0 && (conditions.hitches || conditions.framesPerSecond > 0),
                  .isSeek = isSeeking_,
                  .wantsBounds = wantsBounds_,
                  .wantsHash = !isPlaying_,
                  .muted = mutedEmitters(),
                  .camera = camera_,
                  .seekNumber = seekNumber_,
                  .forgetsPaint = std::exchange(isPaintForgotten_, false),
                  .dabs = std::exchange(dabs_, {}),
                  .wantedGrid = wantedGrid_};
  if (std::exchange(areParametersStale_, false)) request.parameters = document_.previewParameters();
  if (std::exchange(isSceneStale_, false)) request.scene = scene();
  if (request.scene && !gpu_ && asksForGpu(*Internal::compiled(request.scene->effect), {}))
    gpu_ = std::make_unique<PreviewGpu>();
  // An edit during play is seen at once, if need be at an earlier time, rather than after a wait.
  if (request.scene && isPlaying_ && !playback_.range) request.isSeek = false;
  request.showsTheWay = !request.isSeek || (isCameraStale_ && seekProgress());
  isStale_ = isCameraStale_ = false;
  secondsToPlay_ = 0;
  isBusy_ = true;
  if (back_.use_count() > 1) std::swap(back_, spare_);
  if (back_.use_count() != 1) back_ = std::make_shared<Frame>();
  background_.run([this, request](const Background::Job& job) {
    if (request.scene && gpu_) simulation_.setDevice(gpu_->device());
    job.post([this, reply = work(simulation_, request, *back_)] { receive(reply); });
  });
}

Preview::Reply Preview::work(Simulation& simulation, const Request& request, Frame& frame) {
  const auto start = Clock::now();
  if (request.forgetsPaint) simulation.forgetPaint();
  if (request.scene) {
    simulation.load(*request.scene);
  } else if (request.parameters) {
    simulation.changeParameters(*request.parameters);
  }
  if (request.isOneUpdate) simulation.playFrame(request.time - simulation.time());
  const bool hasArrived = request.isOneUpdate || simulation.approach(request.time, start + kSlice);
  for (const Dab& dab : request.dabs) simulation.paint(dab);
  Reply reply{simulation.time(),       hasArrived,        hasArrived || request.showsTheWay, request.isSeek,
              simulation.finishedAt(), request.seekNumber};
  reply.hasLookedForCells = hasArrived && !request.wantedGrid.empty();
  if (reply.hasLookedForCells) reply.cells = cellsOf(simulation, request.wantedGrid);
  if (!reply.hasFrame) return reply;
  frame.updateSeconds = secondsSince(start);

  World& world = simulation.world();
  for (const Handle instance : simulation.instances()) {
    for (int i = 0; i < std::ssize(request.muted); ++i) world.setMuted(instance, i, request.muted[i]);
  }
  if (request.wantsHash && simulation.usesGpu()) {
    // No later frame will bring the lights and bounds of this one.
    for (const Handle instance : simulation.instances()) std::ignore = world.bounds(instance);
    world.synchronize();
  }
  const auto extractStart = Clock::now();
  world.extract(request.camera, frame.list);
  frame.extractSeconds = secondsSince(extractStart);
  gatherStats(simulation, frame);
  frame.problems = simulation.problems();
  gatherGrids(simulation, frame, request.wantsHash);
  const Handle first = simulation.instances().front();
  frame.bounds = request.wantsBounds ? world.bounds(first) : std::nullopt;
  frame.hash = request.wantsHash ? world.hash(first) : 0;
  return reply;
}

void Preview::receive(const Reply& reply) {
  isBusy_ = false;
  reached_ = reply.time;
  if (!isSceneStale_) finishedAt_ = reply.finishedAt;
  if (reply.hasFrame) std::swap(front_, back_);
  const bool wasSeeking = isSeeking_;
  if (reply.seekNumber == seekNumber_ && (reply.hasArrived || !reply.wasSeek || !isSeeking_)) {
    isSeeking_ = false;
    time_ = reply.time;
  }
  if (reply.hasLookedForCells) wantedGrid_.clear();
  if (isSeeking_ || isStale_ || !wantedGrid_.empty()) refresh();
  if (reply.hasFrame) emit frameReady();
  if (wasSeeking) emit stateChanged();
  if (reply.cells) deliverCells_(*reply.cells);
}

}  // namespace motes::editor
