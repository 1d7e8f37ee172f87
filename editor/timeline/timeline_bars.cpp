// Dragging bars, their ends and their bursts. All the selected tracks change by as much, so they keep their rhythm.
#include <algorithm>

#include "document/document.h"
#include "document/whole_effect.h"
#include "timeline/timeline.h"

namespace motes::editor {
namespace {

constexpr double kShortest = 0.01;

}  // namespace

void Timeline::dragBars(double time, double shift) {
  Document& document = preview_->document();
  const Track& held = drag_->track;
  const Hit& hit = drag_->hit;
  if (held.kind == Track::Kind::Animation) {
    const auto move = [&](StageSettings& stage) { stage.start = toMillisecond(held.delay + shift); };
    return editStage(document, tr("Move the animation"), move, "timeline");
  }
  std::vector<Track> tracks = drag_->tracks;
  const bool movesStart = hit.part == Part::Bar || hit.part == Part::BarStart;
  std::erase_if(tracks, [](const Track& track) { return !track.hasSpawners; });
  if (movesStart && std::erase_if(tracks, [](const Track& track) { return !track.isDelayFixed; }) > 0)
    emit document.refused(tr("A bar whose delay varies stays where it is. Change that in the inspector."));
  const auto burstsOf = [&](const Track& track) {
    return drag_->tracks.size() == 1 ? std::vector{hit.burst} : track.bursts;
  };

  // An end or a burst goes to where the mouse is, and the rest as far.
  if (hit.part == Part::BarStart) shift = time - held.delay;
  if (hit.part == Part::BarEnd) shift = time - held.delay - held.duration.value_or(0);
  if (hit.part == Part::Burst) shift = time - held.delay - hit.burst.time;
  if (hit.part == Part::Repeat) shift = (time - held.delay - hit.burst.time) / hit.cycle - hit.burst.interval;
  for (const Track& track : tracks) {
    if (hit.part == Part::BarStart && track.duration) shift = std::min(shift, *track.duration - kShortest);
    if (movesStart) shift = std::max(shift, -track.delay);
    if (hit.part != Part::Burst) continue;
    for (const Track::Burst& burst : burstsOf(track)) shift = std::max(shift, -burst.time);
  }

  document.edit(hit.burst.tag != 0 ? tr("Move burst") : tr("Change timing"), "timeline", [&](EffectDesc& effect) {
    const auto set = [&](Tag tag, const char* name, std::optional<double> seconds, double least) {
      Block* block = findBlock(effect, tag);
      if (!block) return;
      const double value = seconds ? toMillisecond(std::max(*seconds * timeScaleOf(effect), least)) : 0;
      value == 0 ? block->erase(name) : block->set({name, numberValue(value)});
    };
    for (const Track& track : tracks) {
      if (movesStart) set(track.tag, "delay", track.delay + shift, 0);
      if (hit.part == Part::BarStart && track.duration) set(track.tag, "duration", *track.duration - shift, kShortest);
      if (hit.part == Part::BarEnd && track.kind != Track::Kind::Link) {
        // An endless bar gets an end where the mouse is, unless that is back at the edge.
        std::optional<double> duration = track.duration && held.duration ? *track.duration + shift : time - track.delay;
        if (!held.duration && time >= range_.to) duration = track.duration;
        set(track.tag, "duration", duration, kShortest);
      }
      for (const Track::Burst& burst : burstsOf(track)) {
        if (hit.part == Part::Burst) set(burst.tag, "time", burst.time + shift, 0);
        if (hit.part == Part::Repeat && burst.interval > 0)
          set(burst.tag, "interval", burst.interval + shift, kShortest);
      }
    }
  });
}

}  // namespace motes::editor
