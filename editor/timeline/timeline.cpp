#include "timeline/timeline.h"

#include <QScrollBar>
#include <algorithm>

#include "document/document.h"
#include "preview/previewed_effect.h"
#include "theme/theme.h"

namespace motes::editor {
namespace {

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

void Timeline::resizeEvent(QResizeEvent*) { readTracks(); }

}  // namespace motes::editor
