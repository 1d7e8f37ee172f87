#include "document/parts.h"

#include <algorithm>
#include <set>

#include "document/additions.h"
#include "document/estimates.h"
#include "document/events.h"
#include "document/grids.h"
#include "document/group_copying.h"
#include "document/links.h"
#include "document/operations.h"

namespace motes::editor {

void addEventTargets(EffectDesc& part, const EffectDesc& whole) {
  const auto addTargetOf = [&](const Block& block) {
    if (const Block* link = findLink(whole, targetOf(block)); link && !findLink(part, linkName(*link)))
      part.links.push_back(*link);
    const auto target = std::ranges::find(whole.emitters, targetOf(block), &EmitterDesc::name);
    if (target != whole.emitters.end() && std::ranges::count(part.emitters, target->name(), &EmitterDesc::name) == 0)
      part.emitters.push_back(*target);
  };
  for (std::size_t emitter = 0, grid = 0; emitter < part.emitters.size() || grid < part.grids.size();) {
    if (emitter == part.emitters.size()) {
      std::ranges::for_each(part.grids[grid++].reactions, addTargetOf);
      continue;
    }
    // By index, since the list of emitters grows meanwhile.
    for (std::size_t i = 0; i < part.emitters[emitter].events.size(); ++i) {
      addTargetOf(part.emitters[emitter].events[i]);
      Block& event = part.emitters[emitter].events[i];
      const GridDesc* target = event.find("material") ? gridOfEvent(whole, event) : nullptr;
      if (!target) continue;
      event.set({"grid", std::string(target->name())});  // Elsewhere it may not be the first.
      if (std::ranges::count(part.grids, target->name(), &GridDesc::name) == 0) part.grids.push_back(*target);
    }
    ++emitter;
  }
}

void addVariablesUsed(EffectDesc& part, const EffectDesc& whole) {
  std::set<std::string> used;
  std::vector<std::string> pending;
  const auto note = [&](const Value& value) {
    for (const std::string& name : namesIn(value)) {
      if (used.insert(name).second) pending.push_back(name);
    }
  };
  forEachValue(part, note);
  while (!pending.empty()) {
    const Value* value = findValue(whole, pending.back());
    pending.pop_back();
    if (value) note(*value);
  }
  for (const NamedBlock& parameter : whole.parameters) {
    if (used.contains(parameter.name) && !findParameter(part, parameter.name)) part.parameters.push_back(parameter);
  }
  for (const NamedValue& named : whole.values) {
    if (used.contains(named.name) && !findValue(part, named.name)) part.values.push_back(named);
  }
}

bool usesVariable(EffectDesc& effect, const std::string& name) {
  bool isUsed = false;
  forEachValue(effect, [&](const Value& value) { isUsed = isUsed || std::ranges::count(namesIn(value), name) > 0; });
  return isUsed;
}

void renameClashes(EffectDesc& guest, const EffectDesc& host) {
  const std::vector<NodeName> oldNames = nodeNames(guest);
  const auto both = [&] {
    EffectDesc joined = host;
    joined.parameters.insert(joined.parameters.end(), guest.parameters.begin(), guest.parameters.end());
    joined.values.insert(joined.values.end(), guest.values.begin(), guest.values.end());
    joined.emitters.insert(joined.emitters.end(), guest.emitters.begin(), guest.emitters.end());
    joined.links.insert(joined.links.end(), guest.links.begin(), guest.links.end());
    joined.grids.insert(joined.grids.end(), guest.grids.begin(), guest.grids.end());
    return joined;
  };
  const auto renameIfTaken = [&](const std::string& name) {
    if (!whyNotVariableName(host, name).empty()) renameVariable(guest, name, uniqueVariableName(both(), name));
  };
  for (const NamedBlock& parameter : guest.parameters) renameIfTaken(parameter.name);
  for (const NamedValue& value : guest.values) renameIfTaken(value.name);

  // An event that names no grid means the first. Name that grid, since it may not be the first in the host.
  addEventTargets(guest, EffectDesc(guest));
  Tag tag = 0;
  forEachBlock(guest, [&](Block& block, const BlockLocation&) { block.tag = ++tag; });
  for (GridDesc& grid : guest.grids) {
    const std::string name(grid.name());
    if (uniqueGridName(host, name) != name) renameInGrid(guest, grid.settings.tag, uniqueGridName(both(), name));
  }
  for (EmitterDesc& emitter : guest.emitters) {
    const std::string name(emitter.name());
    if (uniqueEmitterName(host, name) != name)
      renameEmitter(guest, emitter.settings.tag, uniqueEmitterName(both(), name));
  }
  for (Block& link : guest.links) {
    const std::string name(linkName(link));
    if (uniqueEmitterName(host, name) != name) renameLink(guest, link.tag, uniqueEmitterName(both(), name));
  }
  forEachBlock(guest, [](Block& block, const BlockLocation&) { block.tag = 0; });
  renameInGroups(guest, oldNames);
}

void addParts(EffectDesc& host, const EffectDesc& guest) {
  host.parameters.insert(host.parameters.end(), guest.parameters.begin(), guest.parameters.end());
  host.values.insert(host.values.end(), guest.values.begin(), guest.values.end());
  for (const EmitterDesc& emitter : guest.emitters) addEmitter(host, emitter);
  for (const Block& link : guest.links) addLink(host, link);
  for (const GridDesc& grid : guest.grids) addGrid(host, grid);
  copyGroups(guest.editor, nodeNames(guest), host.editor);
}

}  // namespace motes::editor
