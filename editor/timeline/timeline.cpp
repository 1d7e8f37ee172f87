#include "timeline/timeline.h"

#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>
#include <algorithm>

#include "document/document.h"
#include "document/operations.h"
#include "document/whole_effect.h"
#include "preview/previewed_effect.h"
#include "theme/theme.h"
#include "widgets/number_text.h"

namespace motes::editor {
namespace {

constexpr double kGrip = 6;
constexpr double kInset = 10;
constexpr double kUsualSeconds = 10;
constexpr int kSurveySamples = 200;

}  // namespace

Timeline::Timeline() {
  setFrameShape(QFrame::NoFrame);
  setMinimumHeight(kRulerHeight + kGraphHeight + theme::kRowHeight);
  viewport()->setMouseTracking(true);
  surveyTimer_.setSingleShot(true);
  surveyTimer_.setInterval(150);
  connect(&surveyTimer_, &QTimer::timeout, this, &Timeline::startSurvey);
}

void Timeline::setPreview(Preview* preview) {
  preview_ = preview;
  connections_ = std::make_unique<QObject>();
  drag_.reset();
  survey_ = {};
  surveyor_.cancel();
  readTracks();
  if (!preview) return;
  const Document* document = &preview->document();
  connect(document, &Document::changed, connections_.get(), [this] { readTracks(); });
  connect(document, &Document::previewParametersChanged, connections_.get(), [this] { readTracks(); });
  const auto animationLength = [preview] {
    return preview->stage().scenery() ? preview->stage().scenery()->model->duration() : 0;
  };
  connect(&preview->stage(), &StageLoader::changed, connections_.get(),
          [this, animationLength, old = animationLength()]() mutable {
            readTracks();
            if (std::exchange(old, animationLength()) != animationLength()) fit();
          });
  connect(document, &Document::selectionChanged, connections_.get(), [this] {
    viewport()->update();
    const auto selected = [this](const Track& track) { return isSelected(track); };
    if (std::ranges::count_if(tracks_, selected) != 1) return;
    // In a short panel, the row of a new emitter would be out of sight.
    const int top = static_cast<int>(std::ranges::find_if(tracks_, selected) - tracks_.begin()) * theme::kRowHeight;
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(std::min(std::max(bar.value(), top + theme::kRowHeight - bar.pageStep()), top));
  });
  connect(preview, &Preview::frameReady, connections_.get(), [this] { followPlayhead(); });
  connect(preview, &Preview::stateChanged, connections_.get(), [this] {
    followPlayhead();
    viewport()->update();
  });
  connect(preview, &Preview::sceneChanged, connections_.get(), [this] {
    surveyor_.cancel();
    surveyTimer_.start();
  });
  fit();
}

void Timeline::fit() {
  showRange({0, kUsualSeconds});
  wantsFit_ = true;
}

void Timeline::readTracks() {
  tracks_.clear();
  if (preview_) {
    tracks_ = tracksOf(preview_->document().catalog(), previewedEffect(preview_->document()));
    addStageTracks();
  }
  const int shown = static_cast<int>(rowsRect().height());
  verticalScrollBar()->setRange(0, std::max(static_cast<int>(tracks_.size()) * theme::kRowHeight - shown, 0));
  verticalScrollBar()->setPageStep(shown);
  verticalScrollBar()->setSingleStep(theme::kRowHeight / 3);
  viewport()->update();
}

void Timeline::showRange(TimeRange range) {
  const double length = std::clamp(range.to - range.from, 0.1, 3600.0);
  range_.from = std::max(range.from, 0.0);
  range_.to = range_.from + length;
  wantsFit_ = false;
  surveyTimer_.start();
  viewport()->update();
}

void Timeline::followPlayhead() {
  const double time = preview_->time();
  const double length = range_.to - range_.from;
  const double x = xOf(time);
  if (x == playheadX_) return;
  if (!drag_ && (time < range_.from || time > range_.to)) {
    const double page = std::floor(time / length) * length;
    return showRange({page, page + length});
  }
  // Only the two strips that change, since this runs for every frame.
  for (const double each : {std::exchange(playheadX_, x), x}) viewport()->update(qRound(each) - 8, 0, 16, height());
}

void Timeline::startSurvey() {
  const std::optional<Scene> scene = preview_ ? preview_->scene() : std::nullopt;
  if (!scene) return;
  // The picture comes first, and has all the cores.
  if (!preview_->isPlaying() && !preview_->isSettled()) return surveyTimer_.start();
  surveyor_.run([this, scene, range = range_](const Background::Job& job) {
    job.post(
        [this, survey = surveyCounts(*scene, range.from, range.to, kSurveySamples, [&] { return job.isCancelled(); })] {
          survey_ = survey;
          readTracks();
          if (preview_->stage().isLoading() || !std::exchange(wantsFit_, false)) return;
          const std::optional<stage::Scenery>& scenery = preview_->stage().scenery();
          const double end = std::max(survey.finishedAt ? *survey.finishedAt + 0.6 : 0, scenery ? scenery->end() : 0);
          if (end > 0) showRange({0, std::ceil(end)});
        });
  });
}

double Timeline::xOf(double time) const {
  const QRectF area = rulerRect().adjusted(kInset, 0, -kInset, 0);
  return area.left() + (time - range_.from) / (range_.to - range_.from) * std::max(area.width(), 1.0);
}

double Timeline::timeAt(double x) const {
  const QRectF area = rulerRect().adjusted(kInset, 0, -kInset, 0);
  return range_.from + (x - area.left()) / std::max(area.width(), 1.0) * (range_.to - range_.from);
}

QRectF Timeline::rulerRect() const {
  return QRect(kHeaderWidth, 0, std::max(viewport()->width() - kHeaderWidth, 0), kRulerHeight);
}

QRectF Timeline::rowsRect() const { return viewport()->rect().adjusted(0, kRulerHeight, 0, -kGraphHeight); }

QRectF Timeline::graphRect() const {
  return {QPointF(kHeaderWidth, rowsRect().bottom()), QSizeF(rulerRect().width(), kGraphHeight)};
}

QRectF Timeline::rowRect(int row) const {
  return QRect(0, kRulerHeight + row * theme::kRowHeight - verticalScrollBar()->value(), viewport()->width(),
               theme::kRowHeight);
}

QRectF Timeline::soloRect(int row) const { return {kHeaderWidth - 48, rowRect(row).top() + 3, 20, 18}; }

QRectF Timeline::muteRect(int row) const { return soloRect(row).translated(22, 0); }

QRectF Timeline::barRect(int row) const {
  const Track& track = tracks_[row];
  QRectF bar = rowRect(row).adjusted(0, 4, 0, -4);
  bar.setLeft(xOf(track.delay));
  // An endless bar ends at the edge, where it can be taken hold of and given an end.
  bar.setRight(std::max(track.duration ? xOf(track.delay + *track.duration) : xOf(range_.to), bar.left() + 3));
  return bar;
}

void Timeline::forEachCycle(const Track& track, const Track::Burst& burst,
                            const std::function<void(int, double)>& visit) const {
  const bool repeats = burst.interval > 0 && xOf(burst.interval) - xOf(0) > 3;
  const double first = track.delay + burst.time;
  for (int cycle = repeats ? static_cast<int>(std::max((range_.from - first) / burst.interval, 0.0)) : 0;; ++cycle) {
    const double time = first + cycle * burst.interval;
    const bool isOver = !repeats || (burst.cycles > 0 && cycle >= burst.cycles) ||
                        (track.duration && time >= track.delay + *track.duration);
    if (time > range_.to || (cycle > 0 && isOver)) return;
    visit(cycle, time);
  }
}

Timeline::Hit Timeline::hitAt(QPointF point) const {
  if (!preview_) return {};
  const auto isNear = [&](double x) { return std::abs(point.x() - x) <= kGrip; };
  if (!rowsRect().contains(point)) {
    const std::optional<TimeRange>& loop = preview_->playback().range;
    if (loop && rulerRect().contains(point) && isNear(xOf(loop->to))) return {Part::LoopEnd};
    if (loop && rulerRect().contains(point) && isNear(xOf(loop->from))) return {Part::LoopStart};
    return {point.x() >= kHeaderWidth ? Part::Scrub : Part::None};
  }
  const int row = static_cast<int>((point.y() - rowRect(0).top()) / theme::kRowHeight);
  if (row >= std::ssize(tracks_)) return {point.x() >= kHeaderWidth ? Part::Scrub : Part::None};
  if (tracks_[row].canBeMuted() && soloRect(row).contains(point)) return {Part::Solo, row};
  if (tracks_[row].canBeMuted() && muteRect(row).contains(point)) return {Part::Mute, row};
  if (tracks_[row].kind == Track::Kind::Signal && muteRect(row).contains(point)) return {Part::Sound, row};
  if (point.x() < kHeaderWidth) return {Part::Name, row};

  if (const std::optional<Hit> key = keyAt(point, row)) return *key;
  const Track& track = tracks_[row];
  Hit hit{Part::Scrub, row};
  if (!track.hasSpawners) return hit;
  const QRectF bar = barRect(row);
  if (point.x() > bar.left() && point.x() < bar.right()) hit.part = track.isDelayFixed ? Part::Bar : Part::VaryingBar;
  if (track.kind == Track::Kind::Animation) return hit;
  if (isNear(bar.left()) && track.isDelayFixed) hit.part = Part::BarStart;
  if (isNear(bar.right()) && track.kind != Track::Kind::Link) hit.part = Part::BarEnd;
  for (const Track::Burst& burst : track.bursts) {
    forEachCycle(track, burst, [&](int cycle, double time) {
      // Only the diamond itself, so that the end of a bar can be reached above and below a burst that sits on it.
      if ((point - QPointF(xOf(time), bar.center().y())).manhattanLength() > kGrip + 1) return;
      hit = {cycle == 0 ? Part::Burst : Part::Repeat, row, burst, cycle};
    });
  }
  return hit;
}

bool Timeline::isSelected(const Track& track) const {
  const Document& document = preview_->document();
  return track.tag != 0 && std::ranges::any_of(document.selection(), [&](const Item& item) {
           if (item.tag == track.tag) return true;
           const EmitterDesc* emitter =
               track.kind == Track::Kind::Emitter ? findEmitter(document.effect(), item.tag) : nullptr;
           const GridDesc* grid = track.kind == Track::Kind::Grid ? findGrid(document.effect(), item.tag) : nullptr;
           return (emitter && emitter->settings.tag == track.tag) || (grid && grid->settings.tag == track.tag);
         });
}

std::vector<Track> Timeline::tracksWith(const Track& track) const {
  if (!isSelected(track)) return {track};
  std::vector<Track> selected;
  std::ranges::copy_if(tracks_, std::back_inserter(selected), [&](const Track& each) { return isSelected(each); });
  return selected;
}

void Timeline::select(const Hit& hit, Qt::KeyboardModifiers modifiers) {
  Document& document = preview_->document();
  const Tag tag = tracks_[hit.row].tag, own = hit.key.tag != 0 ? hit.key.module : hit.burst.tag;
  if (tag == 0) return;
  if (!(modifiers & (Qt::ControlModifier | Qt::ShiftModifier)))
    return document.select(Item::block(own != 0 ? own : tag));
  // Ctrl adds or removes a row, and Shift adds all from the nearest that is selected.
  int from = hit.row;
  for (int row = 0; row < std::ssize(tracks_) && (modifiers & Qt::ShiftModifier); ++row) {
    if (isSelected(tracks_[row]) && (from == hit.row || std::abs(row - hit.row) < std::abs(from - hit.row))) from = row;
  }
  std::vector<Item> items;
  for (int row = 0; row < std::ssize(tracks_); ++row) {
    const bool isBetween = row >= std::min(from, hit.row) && row <= std::max(from, hit.row);
    if (row != hit.row && (isBetween || isSelected(tracks_[row]))) items.push_back(Item::block(tracks_[row].tag));
  }
  if ((modifiers & Qt::ShiftModifier) || !isSelected(tracks_[hit.row])) items.push_back(Item::block(tag));
  document.select(std::move(items));
}

void Timeline::mousePressEvent(QMouseEvent* event) {
  if (!preview_ || event->button() == Qt::RightButton) return;
  const double x = event->position().x();
  Hit hit = event->button() == Qt::MiddleButton ? Hit{Part::Pan} : hitAt(event->position());
  const Track track = hit.row >= 0 ? tracks_[hit.row] : Track{};
  if (hit.part == Part::Solo || hit.part == Part::Mute) {
    return preview_->changePlayback([&](Preview::Playback& playback) {
      std::set<Tag>& tags = hit.part == Part::Solo ? playback.soloed : playback.muted;
      const bool wasOn = tags.contains(track.tag);
      for (const Track& each : tracksWith(track)) {
        if (wasOn) tags.erase(each.tag);
        if (!wasOn && each.canBeMuted()) tags.insert(each.tag);
      }
    });
  }
  if (hit.part == Part::Sound) return chooseSound(track);
  if (hit.part == Part::Name) return select(hit, event->modifiers());
  if (hit.part == Part::Scrub && (event->modifiers() & Qt::ShiftModifier)) {
    const double start = toMillisecond(std::max(timeAt(x), 0.0));
    preview_->changePlayback([&](Preview::Playback& playback) {
      playback.range = {start, start + 0.1};
      playback.loops = true;
    });
    hit.part = Part::LoopEnd;
  }
  // One of several keeps the others selected, unless the press turns out to be a click.
  const std::vector<Track> tracks = hit.key.tag != 0 ? std::vector{track} : tracksWith(track);
  if (hit.row >= 0 && hit.part != Part::Scrub && tracks.size() == 1) select(hit, {});
  drag_ = Drag{hit, track, x, timeAt(x), tracks};
  if (hit.part != Part::Scrub) return;
  preview_->setPlaying(false);
  dragTo(x, false);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
  const double x = event->position().x();
  if (drag_) {
    drag_->hasMoved = drag_->hasMoved || std::abs(x - drag_->x) > 2;
    if (drag_->hasMoved) dragTo(x, event->modifiers() & Qt::ControlModifier);
    return;
  }
  switch (hitAt(event->position()).part) {
    case Part::LoopStart:
    case Part::LoopEnd:
    case Part::BarStart:
    case Part::KeyEnd:
    case Part::BarEnd: return viewport()->setCursor(Qt::SplitHCursor);
    case Part::Bar: return viewport()->setCursor(Qt::OpenHandCursor);
    case Part::Burst:
    case Part::Key:
    case Part::Repeat: return viewport()->setCursor(Qt::SizeHorCursor);
    default: return viewport()->unsetCursor();
  }
}

void Timeline::mouseReleaseEvent(QMouseEvent*) {
  const bool isClickOnOneOfSeveral =
      drag_ && !drag_->hasMoved && drag_->tracks.size() > 1 && drag_->hit.part != Part::Scrub;
  if (isClickOnOneOfSeveral && drag_->hit.row < std::ssize(tracks_)) select(drag_->hit, {});
  drag_.reset();
  if (preview_) preview_->document().endGesture();
}

void Timeline::dragTo(double x, bool snaps) {
  // As fine as a pixel can tell apart, or with Ctrl as coarse as the ruler's small marks.
  const double step = std::max(gridStep((timeAt(1) - timeAt(0)) * (snaps ? 12 : 0.7)), 0.001);
  const auto stepped = [&](double seconds) { return toMillisecond(std::round(seconds / step) * step); };
  const double time = std::max(stepped(timeAt(x)), 0.0);
  const double shift = timeAt(x) - drag_->time;
  switch (drag_->hit.part) {
    case Part::Scrub: return preview_->seek(std::round(std::min(timeAt(x), range_.to) * 60) / 60);
    case Part::Pan: return showRange({range_.from - shift, range_.to - shift});
    case Part::LoopStart:
    case Part::LoopEnd:
      return preview_->changePlayback([&](Preview::Playback& playback) {
        if (!playback.range) return;
        TimeRange& loop = *playback.range;
        if (drag_->hit.part == Part::LoopStart) loop.from = std::max(std::min(time, loop.to - 0.05), 0.0);
        if (drag_->hit.part == Part::LoopEnd) loop.to = std::max(time, loop.from + 0.05);
      });
    case Part::Key:
    case Part::KeyEnd: return dragKey(time);
    default: return dragBars(time, stepped(shift));
  }
}

void Timeline::contextMenuEvent(QContextMenuEvent* event) {
  if (!preview_) return;
  const Hit hit = hitAt(event->pos());
  Document* document = &preview_->document();
  QMenu menu(this);
  if (hit.row >= 0 && tracks_[hit.row].kind == Track::Kind::Emitter) {
    const Track& track = tracks_[hit.row];
    const double played = std::max(timeAt(event->pos().x()) - track.delay, 0.0);
    const double time = std::round(played * timeScaleOf(document->effect()) * 100) / 100;
    menu.addAction(tr("Add Burst Here"), [document, time, emitter = track.tag] {
      Block burst = makeBlock(Family::Spawner, "burst");
      burst.tag = document->newTag();
      burst.set({"count", numberValue(30)});
      if (time > 0) burst.set({"time", numberValue(time)});
      document->edit(tr("Add burst"), [&](EffectDesc& effect) {
        if (EmitterDesc* found = findEmitter(effect, emitter)) found->spawners.push_back(burst);
      });
      document->select(Item::block(burst.tag));
    });
    const auto remove = [document, tag = hit.burst.tag] {
      document->edit(tr("Remove burst"), [&](EffectDesc& effect) { removeBlock(document->catalog(), effect, tag); });
    };
    menu.addAction(tr("Remove Burst"), remove)->setEnabled(hit.burst.tag != 0);
    addKeyActions(menu, hit, time);
  }
  const auto canEnd = [](const Track& track) {
    return track.kind == Track::Kind::Emitter || track.kind == Track::Kind::Source;
  };
  if (hit.row >= 0 && canEnd(tracks_[hit.row])) {
    std::vector<Track> ending = tracksWith(tracks_[hit.row]);
    std::erase_if(ending, [&](const Track& track) { return !canEnd(track) || !track.duration; });
    const auto runForEver = [document, ending] {
      document->edit(tr("Run for ever"), [&](EffectDesc& effect) {
        for (const Track& track : ending) {
          if (Block* block = findBlock(effect, track.tag)) block->erase("duration");
        }
      });
    };
    menu.addAction(tr("Run for Ever"), runForEver)->setEnabled(!ending.empty());
    menu.addSeparator();
  }
  if (hit.row >= 0 && tracks_[hit.row].kind == Track::Kind::Signal) addSoundActions(menu, tracks_[hit.row]);
  menu.addAction(tr("Clear Loop Range"),
                 [this] { preview_->changePlayback([](Preview::Playback& playback) { playback.range.reset(); }); })
      ->setEnabled(preview_->playback().range.has_value());
  menu.addAction(tr("Fit to the Effect"), [this] { fit(); });
  menu.exec(event->globalPos());
}

void Timeline::wheelEvent(QWheelEvent* event) {
  const bool scrolls = verticalScrollBar()->maximum() > 0 && rowsRect().contains(event->position());
  if (scrolls && event->modifiers() == Qt::NoModifier && event->angleDelta().x() == 0) {
    return QAbstractScrollArea::wheelEvent(event);
  }
  const bool pans = event->modifiers() & Qt::ShiftModifier;
  const double shift =
      -(event->angleDelta().x() + (pans ? event->angleDelta().y() : 0)) / 1200.0 * (range_.to - range_.from);
  const double scale = pans ? 1 : std::pow(0.8, event->angleDelta().y() / 120.0);
  const double about = std::max(timeAt(event->position().x()), range_.from);
  showRange({about + (range_.from - about) * scale + shift, about + (range_.to - about) * scale + shift});
  playheadX_ = preview_ ? xOf(preview_->time()) : 0;
}

void Timeline::keyPressEvent(QKeyEvent* event) {
  if (!preview_) return;
  switch (event->key()) {
    case Qt::Key_Space: return preview_->setPlaying(!preview_->isPlaying());
    case Qt::Key_Left: return preview_->step(-1);
    case Qt::Key_Right: return preview_->step(1);
    case Qt::Key_F: return fit();
    default: return QAbstractScrollArea::keyPressEvent(event);
  }
}

void Timeline::resizeEvent(QResizeEvent*) { readTracks(); }

bool Timeline::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
  static const std::map<Part, const char*> kHelp = {
      {Part::Scrub, QT_TR_NOOP("Drag to scrub, or with Shift to set a loop range")},
      {Part::Solo, QT_TR_NOOP("Solo: draw only this")},
      {Part::Mute, QT_TR_NOOP("Mute: don't draw this. Its events still fire")},
      {Part::Sound, QT_TR_NOOP("Choose a sound for the preview to play at this signal")},
      {Part::Bar, QT_TR_NOOP("Drag to change the delay")},
      {Part::VaryingBar, QT_TR_NOOP("Its delay varies. Change that in the inspector")},
      {Part::BarStart, QT_TR_NOOP("Drag to change when it starts")},
      {Part::BarEnd, QT_TR_NOOP("Drag to change the duration")},
      {Part::Burst, QT_TR_NOOP("Drag to move the burst")},
      {Part::Key, QT_TR_NOOP("Drag to change when the particles form this shape")},
      {Part::KeyEnd, QT_TR_NOOP("Drag to change how long they hold it")},
      {Part::Repeat, QT_TR_NOOP("Drag to change the time between bursts")}};
  const auto* help = static_cast<QHelpEvent*>(event);
  const auto found = kHelp.find(hitAt(help->pos()).part);
  QToolTip::showText(help->globalPos(), found == kHelp.end() ? QString() : tr(found->second), this);
  return true;
}

}  // namespace motes::editor
