#include "document/group_copying.h"

#include <algorithm>

#include "document/links.h"
#include "document/operations.h"

namespace motes::editor {

std::vector<NodeName> nodeNames(const EffectDesc& effect) {
  using enum NodeName::Kind;
  std::vector<NodeName> names;
  names.reserve(effect.emitters.size());
  for (const EmitterDesc& each : effect.emitters) names.push_back({Emitter, std::string(each.name())});
  for (const Block& each : effect.links) names.push_back({Link, std::string(linkName(each))});
  for (const GridDesc& each : effect.grids) names.push_back({Grid, std::string(each.name())});
  for (const NamedBlock& each : effect.parameters) names.push_back({Parameter, each.name});
  for (const NamedValue& each : effect.values) names.push_back({Value, each.name});
  return names;
}

void copyGroups(const EditorDesc& from, const std::vector<NodeName>& nodes, EditorDesc& to) {
  const std::set<NodeName> copied(nodes.begin(), nodes.end());
  const auto isLeftOut = [&](const NodeName& name) { return !copied.contains(name); };
  for (NodeGroup group : groupsOf(from)) {
    // One node that is taken out of a larger group is no group.
    if (std::erase_if(group.members, isLeftOut) > 0 && group.members.size() < 2) continue;
    removeFromGroups(to, group.members);
    std::vector<NodeGroup> groups = groupsOf(to);
    group.name = QString::fromStdString(firstFree(group.name.toStdString(), [&](const std::string& wanted) {
      return std::ranges::count(groups, QString::fromStdString(wanted), &NodeGroup::name) > 0;
    }));
    groups.push_back(std::move(group));
    setGroups(to, groups);
  }
  std::set<NodeName> collapsed = collapsedNodes(from);
  std::erase_if(collapsed, isLeftOut);
  collapsed.merge(collapsedNodes(to));
  setCollapsedNodes(to, collapsed);
}

void renameInGroups(EffectDesc& effect, const std::vector<NodeName>& oldNames) {
  const std::vector<NodeName> newNames = nodeNames(effect);
  const auto renamed = [&](const std::set<NodeName>& names) {
    std::set<NodeName> result;
    for (std::size_t i = 0; i < oldNames.size(); ++i) {
      if (names.contains(oldNames[i])) result.insert(newNames[i]);
    }
    return result;
  };
  std::vector<NodeGroup> groups = groupsOf(effect.editor);
  for (NodeGroup& group : groups) group.members = renamed(group.members);
  setGroups(effect.editor, groups);
  setCollapsedNodes(effect.editor, renamed(collapsedNodes(effect.editor)));
}

}  // namespace motes::editor
