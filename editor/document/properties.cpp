#include "document/properties.h"

#include <QObject>
#include <algorithm>
#include <set>

#include "document/additions.h"
#include "document/events.h"
#include "document/grids.h"
#include "document/operations.h"
#include "document/stage_settings.h"
#include "document/targets.h"
#include "document/titles.h"

namespace motes::editor {
namespace {

Tag tagOf(const Block& block) { return block.tag; }
Tag tagOf(const EmitterDesc& emitter) { return emitter.settings.tag; }
Tag tagOf(const GridDesc& grid) { return grid.settings.tag; }

template <class Member>
void shiftWithin(std::vector<Member>& list, const std::set<Tag>& chosen, Shift shift) {
  const auto isChosen = [&](const Member& member) { return chosen.contains(tagOf(member)); };
  if (std::ranges::none_of(list, isChosen)) return;
  const bool isToEnd = shift == Shift::Later || shift == Shift::Last;
  if (isToEnd) std::ranges::reverse(list);
  if (shift == Shift::First || shift == Shift::Last) std::ranges::stable_partition(list, isChosen);
  for (std::size_t i = 1; i < list.size(); ++i) {
    if (isChosen(list[i]) && !isChosen(list[i - 1])) std::swap(list[i], list[i - 1]);
  }
  if (isToEnd) std::ranges::reverse(list);
}

/// Once nothing raises a signal, its sound goes to the name that took its place, unless that has one.
void followSignal(EffectDesc& effect, const std::string& from, const std::string& to) {
  StageSettings stage = stageOf(effect);
  if (to.empty() || !stage.sounds.contains(from) || stage.sounds.contains(to)) return;
  bool isRaised = false;
  forEachBlock(effect, [&](const Block& block, const BlockLocation&) {
    isRaised = isRaised || givenText(block, "signal") == from;
  });
  if (isRaised) return;
  stage.sounds[to] = stage.sounds.extract(from).mapped();
  setStage(effect, stage);
}

}  // namespace

void assignProperty(EffectDesc& effect, Block& block, const BlockLocation& location, const std::string& name,
                    const std::optional<PropertyData>& data) {
  const std::string oldSignal(givenText(block, "signal"));
  if (location.emitter >= 0) keepBeamsWhole(effect.emitters[location.emitter], block, name, data);
  if (location.family == Family::Emitter && name == "name") {
    if (data) renameEmitter(effect, block.tag, std::get<std::string>(*data));
  } else if (location.family == Family::Link && name == "name") {
    if (data) renameLink(effect, block.tag, std::get<std::string>(*data));
  } else if (location.family == Family::Event) {
    setEventProperty(block, name, data);
  } else if (location.grid >= 0 && name == "name") {
    if (data) renameInGrid(effect, block.tag, std::get<std::string>(*data));
  } else if (location.family == Family::Grid && name == "size" && data) {
    resizeGrid(effect.grids[location.grid], std::get<Value>(*data));
  } else if (data) {
    block.set({name, *data});
  } else {
    block.erase(name);
  }
  if (name == "signal") followSignal(effect, oldSignal, std::string(givenText(block, "signal")));
}

QString describeChange(const EffectDesc& effect, Tag block, std::string_view property, bool isReset) {
  BlockLocation location;
  const Block* found = findBlock(effect, block, &location);
  // Size, Colour and Alpha each have just a "value".
  QString what = midSentence(titleOf(found && property == "value" ? std::string_view(found->type) : property));
  const std::string owner =
      nameOfBlock(effect, location.emitter < 0 ? block : tagOf(effect.emitters[location.emitter]));
  if (!owner.empty()) what = QObject::tr("%1 of %2").arg(what, QString::fromStdString(owner));
  return (isReset ? QObject::tr("Reset %1") : QObject::tr("Change %1")).arg(what);
}

void shiftBlocks(EffectDesc& effect, std::span<const Tag> tags, Shift shift) {
  const std::set<Tag> chosen(tags.begin(), tags.end());
  shiftWithin(effect.emitters, chosen, shift);
  shiftWithin(effect.links, chosen, shift);
  shiftWithin(effect.grids, chosen, shift);
  for (EmitterDesc& emitter : effect.emitters) {
    for (auto* list : {&emitter.spawners, &emitter.modules, &emitter.events, &emitter.renderers})
      shiftWithin(*list, chosen, shift);
  }
  for (GridDesc& grid : effect.grids) {
    for (const GridList& list : kGridLists) shiftWithin(grid.*list.blocks, chosen, shift);
  }
}

}  // namespace motes::editor
