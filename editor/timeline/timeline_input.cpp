// The timeline's mouse and keyboard, with its menu and tooltips.
#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>
#include <algorithm>

#include "document/document.h"
#include "document/operations.h"
#include "document/whole_effect.h"
#include "theme/theme.h"
#include "timeline/timeline.h"
#include "widgets/number_text.h"

namespace motes::editor {
namespace {

constexpr double kGrip = 6;

}  // namespace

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
