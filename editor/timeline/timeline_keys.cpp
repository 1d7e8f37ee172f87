// The keys of targets modules on the timeline: a disc at each one's time, and a band for as long as it holds.
#include <QMenu>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "document/document.h"
#include "document/operations.h"
#include "document/whole_effect.h"
#include "theme/theme.h"
#include "timeline/timeline.h"

namespace motes::editor {
namespace {

constexpr double kRadius = 6;
/// The end of a hold is drawn at least this far from its key, so that a hold of nothing can be pulled out.
constexpr double kLeastBand = 12;
/// Keys keep this many seconds apart.
constexpr double kLeastGap = 0.02;

}  // namespace

std::optional<Timeline::Hit> Timeline::keyAt(QPointF point, int row) const {
  const Track& track = tracks_[row];
  if (std::abs(point.y() - rowRect(row).center().y()) > kRadius + 1) return std::nullopt;
  std::optional<Hit> hit;
  for (const Track::Key& key : track.keys) {
    const double x = xOf(track.delay + key.time);
    const double end = std::max(xOf(track.delay + key.time + key.hold), x + kLeastBand);
    if (std::abs(point.x() - x) <= kRadius + 1) return Hit{.part = Part::Key, .row = row, .key = key};
    if (std::abs(point.x() - end) <= kRadius - 1) hit = Hit{.part = Part::KeyEnd, .row = row, .key = key};
  }
  return hit;
}

void Timeline::dragKey(double time) {
  const Track& track = drag_->track;
  const Track::Key& key = drag_->hit.key;
  const bool isHold = drag_->hit.part == Part::KeyEnd;
  double seconds = std::max(time - track.delay - (isHold ? key.time : 0), 0.0);
  for (const Track::Key& other : track.keys) {
    if (other.tag == key.tag) continue;
    if (isHold && other.time > key.time) seconds = std::min(seconds, std::max(other.time - key.time - kLeastGap, 0.0));
    if (!isHold && std::abs(other.time - seconds) < kLeastGap) seconds = other.time + kLeastGap;
  }
  const char* property = isHold ? "hold" : "time";
  preview_->document().edit(isHold ? tr("Change hold") : tr("Move key"), "timeline", [&](EffectDesc& effect) {
    Block* block = findBlock(effect, key.tag);
    if (!block) return;
    const double value = toMillisecond(seconds * timeScaleOf(effect));
    block->set({property, numberValue(value)});
    if (isHold && value == 0) block->erase(property);
  });
}

void Timeline::addKeyActions(QMenu& menu, const Hit& hit, double time) const {
  const std::vector<Track::Key>& keys = tracks_[hit.row].keys;
  if (keys.empty()) return;
  Document* document = &preview_->document();
  menu.addAction(tr("Add Key Here"), [document, time, module = keys[0].module] {
    document->edit(tr("Add key"), [&](EffectDesc& effect) {
      Block* block = findBlock(effect, module);
      if (!block) return;
      std::get<std::vector<Block>>(block->find("keys")->data).push_back({.properties = {{"time", numberValue(time)}}});
    });
    document->select(Item::block(module));
  });
  const auto remove = [document, tag = hit.key.tag] {
    document->edit(tr("Remove key"), [&](EffectDesc& effect) { removeBlock(document->catalog(), effect, tag); });
  };
  menu.addAction(tr("Remove Key"), remove)->setEnabled(hit.key.tag != 0 && keys.size() > 1);
}

void Timeline::paintKeys(QPainter& painter, int row) const {
  const Track& track = tracks_[row];
  const double y = rowRect(row).center().y();
  for (const Track::Key& key : track.keys) {
    const double x = xOf(track.delay + key.time);
    // Cut to the view, since a hold may be millions of pixels long.
    const double end = std::min(std::max(xOf(track.delay + key.time + key.hold), x + kLeastBand), width() + kRadius);
    if (x > width() + kRadius || end < 0) continue;
    const QColor color = preview_->document().current().tag == key.module ? theme::kAccent : theme::kText;
    if (key.hold > 0) painter.fillRect(QRectF(QPointF(std::max(x, 0.0), y - 2), QPointF(end, y + 2)), color);
    painter.fillRect(QRectF(end - 1, y - 5, 2, 10), key.hold > 0 ? color : theme::kDimText);
    painter.setPen(theme::kWindow);
    painter.setBrush(color);
    painter.drawEllipse(QPointF(x, y), kRadius, kRadius);
    painter.setBrush(theme::kWindow);
    painter.drawEllipse(QPointF(x, y), 1.5, 1.5);
  }
}

}  // namespace motes::editor
