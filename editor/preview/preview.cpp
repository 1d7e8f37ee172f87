#include "preview/preview.h"

#include <QGuiApplication>
#include <QScreen>
#include <algorithm>
#include <cmath>

#include "authoring/summary.h"
#include "document/compiler.h"

namespace motes::editor {
namespace {

constexpr double kRestBeforeLooping = 0.4;
/// A signal comes with the step that it falls in, so it may be this many seconds old.
constexpr double kLatestSignal = 0.25;
constexpr int kMsBetweenMeasurements = 200;

}  // namespace

Preview::Preview(Document& document, QObject* parent) : QObject(parent), document_(document), stage_(document) {
  connect(this, &Preview::sceneChanged, this, [this] { ++sceneNumber_; });
  const QScreen* screen = QGuiApplication::primaryScreen();
  ticker_.setTimerType(Qt::PreciseTimer);
  ticker_.setInterval(static_cast<int>(1000 / std::clamp(screen ? screen->refreshRate() : 60, 30.0, 240.0)));
  connect(&ticker_, &QTimer::timeout, this, &Preview::tick);
  connect(&document, &Document::compiledChanged, this, [this] {
    // Not the document's own setting, since a variant takes it from the file that it links.
    if (const std::optional<Effect>& effect = document_.compiled())
      prewarm_ = authoring::summarizeAsPlayed(*effect).prewarm;
    reloadScene();
  });
  connect(&document, &Document::problemsChanged, this, &Preview::problemsChanged);
  connect(&stage_, &StageLoader::changed, this, [this] {
    if (std::exchange(scenery_, stage_.scenery()) != stage_.scenery()) reloadScene();
    emit problemsChanged();
  });
  connect(&document, &Document::previewParametersChanged, this, [this] {
    if (!isPlaying()) return reloadScene();
    pending_.reload = std::max(pending_.reload, Reload::Parameters);
    emit sceneChanged();
  });
  connect(&document, &Document::changed, this, [this] {
    // A removed emitter that stayed soloed would hide all the rest, with no button left to press.
    changePlayback(
        [&](Playback& playback) { std::erase_if(playback.soloed, [&](Tag tag) { return !document_.find(tag); }); });
  });
}

std::optional<Scene> Preview::scene() const {
  const std::optional<Effect>& effect = document_.compiled();
  return effect ? std::optional(sceneOf(*effect, prewarm_)) : std::nullopt;
}

Scene Preview::sceneOf(const Effect& effect, std::optional<double> prewarm) const {
  return {effect,
          effect.seed() + seedOffset_,
          document_.previewParameters(),
          playback_.conditions,
          skipsPrewarm_ ? 0 : prewarm,
          scenery_};
}

void Preview::compareWith(std::optional<Version> version) {
  other_ = std::move(version);
  reloadScene();
  emit comparisonChanged();
}

void Preview::setMeasuresDrawing(bool measures) {
  if (!std::exchange(measuresDrawing_, measures) && measures) refresh();
}

void Preview::reportDrawCost(const DrawCost& cost) {
  nextMeasurement_.setRemainingTime(kMsBetweenMeasurements);
  emit drawCostMeasured(cost);
}

void Preview::reportProblems(Reporter reporter, std::vector<Diagnostic> found) {
  if (reported_[reporter] == found) return;
  reported_[reporter] = std::move(found);
  emit problemsChanged();
}

std::vector<Problem> Preview::problems() const {
  std::vector<Diagnostic> all = stage_.problems();
  for (const auto& [reporter, found] : reported_) all.insert(all.end(), found.begin(), found.end());
  std::vector<Problem> problems;
  for (const Diagnostic& diagnostic : all) {
    const auto saysAsMuch = [&](const Problem& known) {
      return known.diagnostic.pointer == diagnostic.pointer && known.diagnostic.severity >= diagnostic.severity;
    };
    if (!diagnostic.pointer.empty() && std::ranges::any_of(document_.problems(), saysAsMuch)) continue;
    // A pointer into a linked file would lead to the wrong block of this one.
    const bool isOwn = document_.compiled() && diagnostic.file == document_.compiled()->path();
    problems.push_back(isOwn ? locateProblem(document_.effect(), diagnostic) : Problem{diagnostic});
  }
  return problems;
}

void Preview::setActive(bool active) {
  isActive_ = active;
  setPlaying(isPlaying());
}

void Preview::setCamera(const Camera& camera, bool wantsBounds) {
  view_ = {camera, wantsBounds};
  refresh(Redraw::View);
}

void Preview::setPlaying(bool playing) {
  playhead_.setPlaying(playing);
  pending_.secondsToPlay = 0;
  pacer_.restart();
  if (isPlaying() && isActive_) {
    ticker_.start();
  } else {
    ticker_.stop();
  }
  refresh();
  emit stateChanged();
}

void Preview::seek(double time) {
  playhead_.seek(std::clamp(time, 0.0, kMaxSeconds));
  pending_.secondsToPlay = 0;
  refresh();
  emit stateChanged();
}

void Preview::restart() {
  paint_.clear();
  startOver();
}

void Preview::paintLive(BrushStamp stamp) {
  paint_.add(std::move(stamp));
  // During play the next frame takes it.
  if (!isPlaying()) refresh();
}

void Preview::forgetLivePaint() {
  if (paint_.isEmpty()) return;
  paint_.clear();
  seek(isPlaying() ? 0 : playhead_.time());
}

void Preview::setSkipsPrewarm(bool skips) {
  if (std::exchange(skipsPrewarm_, skips) != skips && prewarm_ > 0) reloadScene();
}

void Preview::readCells(std::string grid, std::function<void(const GridCells&)> deliver) {
  cellQuery_ = {std::move(grid), std::move(deliver)};
  refresh();
}

void Preview::startOver() {
  if (!playback_.isSeedLocked) {
    // Far enough on that no copy gets a seed that another has just had.
    seedOffset_ += 100003;
    pending_.reload = Reload::Scene;
    emit sceneChanged();
  }
  seek(playback_.loops && playback_.range ? playback_.range->from : 0);
}

void Preview::step(int frames) {
  setPlaying(false);
  seek((std::round(playhead_.time() / kFrameSeconds) + frames) / std::round(1 / kFrameSeconds));
}

std::optional<double> Preview::seekProgress() const {
  return document_.compiled() ? playhead_.seekProgress() : std::nullopt;
}

void Preview::cancelSeek() {
  if (!playhead_.isSeeking()) return;
  // Shown as a frame of play, which stays wherever the work in hand ends.
  playhead_.cancelSeek();
  setPlaying(false);
}

void Preview::changePlayback(const std::function<void(Playback&)>& change) {
  const Playback old = playback_;
  change(playback_);
  if (playback_ == old) return;
  const bool isSeedBack = playback_.isSeedLocked && std::exchange(seedOffset_, 0) != 0;
  if (playback_.conditions != old.conditions && isPlaying()) playhead_.seek(0);
  if (isSeedBack || playback_.conditions != old.conditions) reloadScene();
  refresh();
  emit stateChanged();
}

void Preview::tick() {
  if (playhead_.isSeeking() || !document_.compiled()) pacer_.restart();
  if (worker_.isBusy() || playhead_.isSeeking()) return;
  const std::optional<double> frame = pacer_.takeFrame(playback_.conditions);
  if (!frame) return;
  const double seconds = *frame * playback_.speed;

  const std::optional<TimeRange>& range = playback_.range;
  if (playback_.loops && range && (playhead_.time() + seconds > range->to || playhead_.time() < range->from))
    return startOver();
  const double earliestEnd = std::max(scenery_ ? scenery_->end() : 0, 1.0);
  if (playback_.loops && !range && finishedAt_ &&
      playhead_.time() > std::max(*finishedAt_ + kRestBeforeLooping, earliestEnd)) {
    return startOver();
  }
  pending_.secondsToPlay = seconds;
  refresh();
}

void Preview::reloadScene() {
  pending_.reload = Reload::Scene;
  finishedAt_.reset();
  emit sceneChanged();
  seek(playhead_.time());
}

void Preview::refresh(Redraw redraw) {
  pending_.redraw = std::max(pending_.redraw, redraw);
  if (isActive_ && !worker_.isBusy() && document_.compiled()) send();
}

std::vector<bool> Preview::mutedEmitters() const {
  const Effect& effect = *document_.compiled();
  std::vector<bool> muted(effect.emitterNames().size());
  for (const EmitterDesc& emitter : document_.effect().emitters) {
    if (const auto index = effect.findEmitter(emitter.name())) muted[*index] = !playback_.shows(emitter.settings.tag);
  }
  for (const Block& link : document_.effect().links) {
    const std::string prefix = std::string(givenText(link, "name")) + '/';
    for (std::size_t i = 0; i < muted.size(); ++i) {
      if (effect.emitterNames()[i].starts_with(prefix)) muted[i] = !playback_.shows(link.tag);
    }
  }
  return muted;
}

void Preview::send() {
  using Kind = PreviewWorker::Kind;
  const Pending pending = std::exchange(pending_, {});
  const Conditions& conditions = playback_.conditions;
  // An edit during play is seen at once, if need be at an earlier time, rather than after a wait.
  const bool isLiveEdit = pending.reload == Reload::Scene && isPlaying() && !playback_.range;
  Kind kind = playhead_.isSeeking() && !isLiveEdit ? Kind::Seek : Kind::Play;
  if (pending.secondsToPlay > 0 && (conditions.hitches || conditions.framesPerSecond > 0)) kind = Kind::GameFrame;
  PreviewWorker::Request request{.kind = kind,
                                 .time = time() + pending.secondsToPlay,
                                 .seekNumber = playhead_.seekNumber(),
                                 .view = view_,
                                 .isPaused = !isPlaying(),
                                 .showsTheWay = kind != Kind::Seek || playhead_.takeGlimpse() ||
                                                (pending.redraw == Redraw::View && seekProgress()),
                                 .muted = mutedEmitters(),
                                 .paint = paint_.takeChanges(),
                                 .wantedGrid = cellQuery_.grid,
                                 .sceneNumber = sceneNumber_,
                                 .compares = other_.has_value(),
                                 .wantsParts = measuresDrawing_ && (!isPlaying() || nextMeasurement_.hasExpired())};
  if (pending.reload == Reload::Parameters) request.parameters = document_.previewParameters();
  if (pending.reload == Reload::Scene) request.scene = scene();
  if (request.scene && other_)
    request.otherScene = sceneOf(other_->effect, authoring::summarizeAsPlayed(other_->effect).prewarm);
  worker_.send(request, [this](const PreviewWorker::Reply& reply) { receive(reply); });
}

void Preview::receive(const PreviewWorker::Reply& reply) {
  if (pending_.reload != Reload::Scene) finishedAt_ = reply.finishedAt;
  const bool wasSeeking = playhead_.isSeeking();
  const double before = playhead_.time();
  playhead_.follow(reply);
  if (wasSeeking) waitingSignals_ = reply.raisedAtTime;
  if (!wasSeeking && isPlaying() && reply.time > before) {
    for (const std::string& name : std::exchange(waitingSignals_, {})) emit signalRaised(name);
    for (const stage::Signal& signal : reply.raised) {
      // Not those of a replay, as when the version that it is compared with has held it back.
      if (signal.time > before - kLatestSignal) emit signalRaised(signal.name);
    }
  }
  if (reply.hasLookedForCells) cellQuery_.grid.clear();
  if (playhead_.isSeeking() || pending_.redraw != Redraw::Nothing || !cellQuery_.grid.empty()) refresh();
  if (reply.hasFrame) emit frameReady();
  if (wasSeeking) emit stateChanged();
  if (reply.cells) cellQuery_.deliver(*reply.cells);
}

}  // namespace motes::editor
