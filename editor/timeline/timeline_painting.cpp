#include <QPainter>
#include <algorithm>
#include <cmath>

#include "document/document.h"
#include "theme/theme.h"
#include "timeline/timeline.h"
#include "widgets/number_text.h"
#include "widgets/quantities.h"

namespace motes::editor {
namespace {

void paintToggle(QPainter& painter, const QRectF& rect, const QString& letter, bool isOn, const QColor& color) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(isOn ? color : theme::kRaised);
  painter.drawRoundedRect(rect, 3, 3);
  painter.setPen(isOn ? theme::kWindow : theme::kDimText);
  painter.drawText(rect, Qt::AlignCenter, letter);
}

/// A link's are those of all its emitters.
std::vector<std::size_t> countsOf(const Track& track, const Survey& survey) {
  std::vector<std::size_t> sums;
  if (track.kind == Track::Kind::Source || track.tag == 0) return sums;
  const std::string own = track.name.toStdString(), prefix = own + '/';
  for (const auto& [name, counts] : track.kind == Track::Kind::Grid ? survey.awakeChunks : survey.emitterCounts) {
    if (track.kind == Track::Kind::Link ? !name.starts_with(prefix) : name != own) continue;
    sums.resize(std::max(sums.size(), counts.size()));
    for (std::size_t i = 0; i < counts.size(); ++i) sums[i] += counts[i];
  }
  return sums;
}

}  // namespace

void Timeline::paintEvent(QPaintEvent*) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), theme::kWindow);
  painter.fillRect(0, 0, kHeaderWidth, height(), theme::kPanel);
  if (!preview_) return;
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF lanes(kHeaderWidth, 0, width(), height());
  painter.setClipRect(lanes);
  paintRuler(painter);
  paintSignalsOnRuler(painter);
  for (int row = 0; row < std::ssize(tracks_); ++row) {
    if (!rowRect(row).intersects(rowsRect())) continue;
    painter.setClipRect(rowsRect());
    paintHeader(painter, row);
    painter.setClipRect(rowsRect() & lanes);
    tracks_[row].kind == Track::Kind::Signal ? paintSignal(painter, row) : paintTrack(painter, row);
    paintKeys(painter, row);
  }
  painter.setClipping(false);
  paintGraph(painter);
  painter.setClipRect(lanes);
  paintPlayhead(painter);
}

void Timeline::paintRuler(QPainter& painter) const {
  painter.fillRect(rulerRect(), theme::kPanel);
  if (const std::optional<TimeRange>& loop = preview_->playback().range) {
    const QColor color = preview_->playback().loops ? theme::kAccent : theme::kDisabledText;
    const QRectF band(xOf(loop->from), 0, xOf(loop->to) - xOf(loop->from), kRulerHeight);
    painter.fillRect(band.adjusted(0, 0, 0, height()), theme::faded(color, 0.07));
    painter.fillRect(band, theme::faded(color, 0.25));
    for (const double x : {band.left(), band.right()}) painter.fillRect(QRectF(x - 1.5, 0, 3, kRulerHeight), color);
  }
  const double step = gridStep((timeAt(1) - timeAt(0)) * 70);
  for (auto i = static_cast<std::int64_t>(range_.from / step) * 5; xOf(static_cast<double>(i) * step / 5) < width();
       ++i) {
    const double time = static_cast<double>(i) * step / 5;
    const double x = std::round(xOf(time));
    const bool isMajor = i % 5 == 0;
    painter.fillRect(QRectF(x, kRulerHeight - (isMajor ? 12 : 4), 1, isMajor ? 12 : 4), theme::kDisabledText);
    if (!isMajor) continue;
    painter.fillRect(QRectF(x, kRulerHeight, 1, height()), theme::kPanel);
    const QString label = QLocale().toString(time, 'g', 7) + " s";
    painter.setPen(theme::kDimText);
    if (x + 5 + fontMetrics().horizontalAdvance(label) < viewport()->width())
      painter.drawText(QPointF(x + 5, 15), label);
  }
}

void Timeline::paintHeader(QPainter& painter, int row) const {
  const Track& track = tracks_[row];
  const QRectF rect = rowRect(row);
  const Preview::Playback& playback = preview_->playback();
  if (isSelected(track)) painter.fillRect(rect, theme::faded(theme::kSelection, 0.45));
  const auto drawName = [&](const QRectF& box, const QColor& color) {
    painter.setPen(color);
    painter.drawText(box, Qt::AlignVCenter, fontMetrics().elidedText(track.name, Qt::ElideRight, qRound(box.width())));
  };
  if (track.tag == 0) {
    if (track.kind == Track::Kind::Signal) paintSignalHeader(painter, row);
    if (track.kind == Track::Kind::Animation)
      theme::icon("figure", track.color).paint(&painter, QRectF(7, rect.top(), 14, rect.height()).toRect());
    return drawName({26, rect.top(), muteRect(row).left() - 30, rect.height()}, theme::kDimText);
  }
  if (!track.canBeMuted()) {
    const bool isGrid = track.kind == Track::Kind::Grid;
    const QRectF name =
        rect.adjusted(isGrid ? 26 : 42, 0, 0, 0) & QRectF(0, rect.top(), kHeaderWidth - 4, rect.height());
    theme::icon(isGrid ? "sand" : "source", track.color)
        .paint(&painter, QRectF(name.left() - 19, rect.top(), 14, rect.height()).toRect());
    return drawName(name, isGrid ? theme::kText : theme::kDimText);
  }
  painter.setPen(Qt::NoPen);
  painter.setBrush(track.color);
  if (track.kind == Track::Kind::Link) {
    theme::icon("link", track.color).paint(&painter, QRectF(7, rect.top(), 14, rect.height()).toRect());
  } else {
    painter.drawEllipse(QPointF(14, rect.center().y()), 4, 4);
  }
  drawName({26, rect.top(), soloRect(row).left() - 30, rect.height()},
           track.isEnabled && playback.shows(track.tag) ? theme::kText : theme::kDisabledText);
  paintToggle(painter, soloRect(row), tr("S"), playback.soloed.contains(track.tag), theme::kWarning);
  paintToggle(painter, muteRect(row), tr("M"), playback.muted.contains(track.tag), theme::kError);
}

void Timeline::paintTrack(QPainter& painter, int row) const {
  const Track& track = tracks_[row];
  const bool isShown = track.isEnabled && preview_->playback().shows(track.tag);
  const QColor color = isShown || !track.canBeMuted() ? track.color : theme::kDisabledText;
  paintCounts(painter, countsOf(track, survey_), rowRect(row).adjusted(0, 5, 0, -4),
              theme::faded(color, track.hasSpawners ? 1 : 0.5));
  if (!track.hasSpawners) {
    painter.setPen(theme::kDimText);
    const QString origin = track.parents.isEmpty() ? tr("No spawner") : tr("from %1").arg(track.parents);
    painter.drawText(rowRect(row).adjusted(xOf(range_.from) + 6, 0, 0, 0), Qt::AlignVCenter,
                     track.kind == Track::Kind::Grid ? tr("awake chunks") : origin);
    return;
  }
  const QRectF bar = barRect(row);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::faded(color, 0.16));
  if (track.loops && track.duration && bar.width() > 4) {
    const int first = std::max(static_cast<int>((kHeaderWidth - bar.left()) / bar.width()), 1);
    for (int turn = first; bar.left() + turn * bar.width() < width(); ++turn) {
      painter.drawRoundedRect(bar.translated(turn * bar.width(), 0).adjusted(2, 0, 0, 0), 3, 3);
    }
  }
  // Between its bursts nothing is born, so a bar that has no end to show is only hinted at.
  const bool isFaint = (track.isOnlyBursts || track.kind == Track::Kind::Link) && !track.duration;
  // A dashed one is on the clock of each run, and not the ruler's.
  const bool isRun = !track.players.isEmpty();
  painter.setPen(QPen(theme::faded(color, isFaint ? 0.3 : 0.9), 1, isRun ? Qt::DashLine : Qt::SolidLine));
  painter.setBrush(theme::faded(color, isFaint || isRun ? 0.05 : 0.3));
  // Cut to the view, since a bar may be millions of pixels long.
  painter.drawRoundedRect(bar.adjusted(0.5, 0.5, track.duration ? 0 : 40, -0.5) & rowRect(row).adjusted(0, 0, 20, 0), 3,
                          3);
  if (!track.duration)
    theme::icon("chevron-right", color.lighter())
        .paint(&painter, QRectF(bar.topRight() - QPointF(8, 0), QSizeF(16, 16)).toRect());
  if (isRun) {
    const QString text = tr("played by %1").arg(track.players);
    QRectF label = rowRect(row).adjusted(0, 5, -24, -5);
    label.setLeft(label.right() - fontMetrics().horizontalAdvance(text) - 10);
    painter.fillRect(label, theme::faded(theme::kWindow, 0.8));
    painter.setPen(theme::kDimText);
    painter.drawText(label, Qt::AlignCenter | Qt::TextDontClip, text);
  }

  for (const Track::Burst& burst : track.bursts) {
    const bool isCurrent = preview_->document().current().tag == burst.tag;
    forEachCycle(track, burst, [&](int cycle, double time) {
      const double size = cycle == 0 ? 6.5 : 4.5;
      painter.setPen(theme::kWindow);
      painter.setBrush(isCurrent ? theme::kAccent : (cycle == 0 ? theme::kText : theme::kDimText));
      painter.drawPolygon(
          QPolygonF({{-size, 0}, {0, -size}, {size, 0}, {0, size}}).translated(xOf(time), bar.center().y()));
    });
  }
}

void Timeline::paintGraph(QPainter& painter) const {
  const QRectF area = graphRect();
  const std::size_t peak = survey_.counts.empty() ? 0 : std::ranges::max(survey_.counts);
  painter.fillRect(QRectF(0, area.top(), width(), 1), theme::kBorder);
  painter.setPen(theme::kDimText);
  const QRectF label(10, area.top(), kHeaderWidth - 16, area.height());
  painter.drawText(label, Qt::AlignVCenter, tr("Particles"));
  if (peak == 0) return;
  painter.drawText(label, Qt::AlignVCenter | Qt::AlignRight, tr("peak %1").arg(formatCount(peak)));

  painter.setClipRect(area);
  paintCounts(painter, survey_.counts, area.adjusted(0, 6, 0, -2), theme::kAccent);
}

void Timeline::paintCounts(QPainter& painter, const std::vector<std::size_t>& counts, const QRectF& area,
                           const QColor& color) const {
  const auto peak = static_cast<double>(counts.empty() ? 0 : std::ranges::max(counts));
  if (peak == 0) return;
  QPolygonF line;
  for (const std::size_t count : counts) {
    line.append({xOf(survey_.from + static_cast<double>(line.size()) * survey_.interval),
                 area.bottom() - static_cast<double>(count) / peak * area.height()});
  }
  line << QPointF(line.last().x(), area.bottom()) << QPointF(line.first().x(), area.bottom());
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::faded(color, 0.45 * color.alphaF()));
  painter.drawPolygon(line);
}

void Timeline::paintPlayhead(QPainter& painter) const {
  const double x = std::round(xOf(preview_->time())) + 0.5;
  painter.setPen(QPen(theme::kText, 1));
  painter.setBrush(theme::kText);
  painter.drawLine(QLineF(x, 0, x, height()));
  painter.drawPolygon(QPolygonF({{x - 4, 1}, {x + 4, 1}, {x + 4, 6}, {x, 10}, {x - 4, 6}}));
}

}  // namespace motes::editor
