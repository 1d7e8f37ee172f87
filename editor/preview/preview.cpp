#include "preview/preview.h"

#include <QGuiApplication>
#include <QScreen>
#include <algorithm>
#include <cmath>

#include "authoring/summary.h"
#include "document/document.h"

namespace motes::editor {
namespace {

constexpr double kRestBeforeLooping = 0.4;

}  // namespace

Preview::Preview(Document& document, QObject* parent) : QObject(parent), document_(document) {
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
  if (!effect) return std::nullopt;
  return Scene{*effect, effect->seed() + seedOffset_, document_.previewParameters(), playback_.conditions,
               skipsPrewarm_ ? 0 : prewarm_};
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
  if (playback_.loops && !range && finishedAt_ && playhead_.time() > std::max(*finishedAt_ + kRestBeforeLooping, 1.0)) {
    return startOver();
  }
  pending_.secondsToPlay = seconds;
  refresh();
}

void Preview::reloadScene() {
  pending_.reload = Reload::Scene;
  finishedAt_.reset();
  seek(playhead_.time());
  emit sceneChanged();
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
                                 .wantedGrid = cellQuery_.grid};
  if (pending.reload == Reload::Parameters) request.parameters = document_.previewParameters();
  if (pending.reload == Reload::Scene) request.scene = scene();
  worker_.send(request, [this](const PreviewWorker::Reply& reply) { receive(reply); });
}

void Preview::receive(const PreviewWorker::Reply& reply) {
  if (pending_.reload != Reload::Scene) finishedAt_ = reply.finishedAt;
  const bool wasSeeking = playhead_.isSeeking();
  playhead_.follow(reply);
  if (reply.hasLookedForCells) cellQuery_.grid.clear();
  if (playhead_.isSeeking() || pending_.redraw != Redraw::Nothing || !cellQuery_.grid.empty()) refresh();
  if (reply.hasFrame) emit frameReady();
  if (wasSeeking) emit stateChanged();
  if (reply.cells) cellQuery_.deliver(*reply.cells);
}

}  // namespace motes::editor
