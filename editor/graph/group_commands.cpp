#include "graph/group_commands.h"

#include <QLineEdit>
#include <algorithm>

#include "graph/diagram_layout.h"
#include "widgets/controls.h"

namespace motes::editor {
namespace {

constexpr const char* kMergeKey = "group nodes";

std::set<NodeName> selectedNames(const GraphModel& model) {
  std::set<NodeName> names;
  for (const Node& node : model.selectedNodes()) {
    if (node.kind != Node::Kind::Note) names.insert(node.key());
  }
  return names;
}

/// Makes a change to the group at that index of the file's and then, in the same step, gives its frame room.
void changeAndMakeRoom(GraphModel& model, const QString& text, const std::function<int(EditorDesc&)>& change,
                       bool mayGather) {
  int index = 0;
  model.edit(text, [&](EffectDesc& effect) { index = change(effect.editor); }, kMergeKey);
  Diagram diagram = model.diagram();
  const auto group = std::ranges::find(diagram.groups, index, &GroupFrame::index);
  if (group != diagram.groups.end() && !group->isCollapsed) {
    clearFrame(diagram, static_cast<int>(group - diagram.groups.begin()), mayGather);
    const auto pin = [&](EffectDesc& effect) {
      for (const Node& node : diagram.nodes) savePosition(effect.editor, node, node.corner());
    };
    model.edit(text, pin, kMergeKey);
  }
  model.document().endGesture();
}

void setCollapsed(GraphModel& model, const std::set<NodeName>& names, bool isCollapsed) {
  model.edit(isCollapsed ? QObject::tr("Collapse") : QObject::tr("Expand"), [&](EffectDesc& effect) {
    std::set<NodeName> collapsed = collapsedNodes(effect.editor);
    std::erase_if(collapsed, [&](const NodeName& name) { return names.contains(name); });
    if (isCollapsed) collapsed.insert(names.begin(), names.end());
    setCollapsedNodes(effect.editor, collapsed);
  });
}

}  // namespace

std::vector<Item> itemsOf(const Diagram& diagram, const GroupFrame& group) {
  std::vector<Item> items;
  items.reserve(group.members.size());
  for (const int member : group.members) items.push_back(diagram.nodes[member].item);
  return items;
}

const GroupFrame* selectedGroup(const GraphModel& model) {
  for (const GroupFrame& group : model.diagram().groups) {
    if (std::ranges::is_permutation(itemsOf(model.diagram(), group), model.document().selection())) return &group;
  }
  return nullptr;
}

bool groupSelection(GraphModel& model) {
  const std::set<NodeName> names = selectedNames(model);
  if (names.empty()) {
    emit model.refused(QObject::tr("Select the nodes to group."));
    return false;
  }
  if (selectedGroup(model)) return true;
  const auto add = [&](EditorDesc& editor) {
    addGroup(editor, names);
    return static_cast<int>(groupsOf(editor).size()) - 1;
  };
  changeAndMakeRoom(model, QObject::tr("Group"), add, true);
  return true;
}

void ungroupSelection(GraphModel& model) {
  model.edit(QObject::tr("Ungroup"),
             [&](EffectDesc& effect) { removeFromGroups(effect.editor, selectedNames(model)); });
}

void toggleSelection(GraphModel& model) {
  if (const GroupFrame* group = selectedGroup(model)) return toggleGroup(model, *group);
  setCollapsed(model, selectedNames(model), !std::ranges::all_of(model.selectedNodes(), &Node::isCollapsed));
}

void toggleNode(GraphModel& model, const Node& node) {
  setCollapsed(model, model.isSelected(node.item) ? selectedNames(model) : std::set{node.key()}, !node.isCollapsed);
}

void toggleGroup(GraphModel& model, const GroupFrame& group) {
  const auto toggle = [index = group.index](EditorDesc& editor) {
    std::vector<NodeGroup> groups = groupsOf(editor);
    groups[index].isCollapsed = !groups[index].isCollapsed;
    setGroups(editor, groups);
    return index;
  };
  changeAndMakeRoom(model, group.isCollapsed ? QObject::tr("Expand") : QObject::tr("Collapse"), toggle, false);
}

void askGroupName(const Spot& spot, const GroupFrame& group) {
  auto* field = new QLineEdit(group.name);
  field->setFixedWidth(220);
  field->setPlaceholderText(QObject::tr("The group's name"));
  QObject::connect(field, &QLineEdit::returnPressed, spot.model, [field, model = spot.model, index = group.index] {
    const QString name = field->text().simplified();
    field->window()->close();
    model->document().edit(QObject::tr("Rename group"), [&](EffectDesc& effect) {
      std::vector<NodeGroup> groups = groupsOf(effect.editor);
      if (name.isEmpty() || index >= std::ssize(groups)) return;
      groups[index].name = name;
      setGroups(effect.editor, groups);
    });
  });
  showPopup(field, spot.view, spot.screen);
}

void joinGroupsUnder(const Diagram& diagram, const std::vector<Node>& dragged, EditorDesc& editor) {
  std::vector<NodeGroup> groups = groupsOf(editor);
  bool hasJoined = false;
  for (const Node& each : dragged) {
    const Node* node = diagram.find(each.item).node;
    // One group that is dragged over another stays apart from it.
    if (!node || node->kind == Node::Kind::Note || node->isHidden || (node->group >= 0 && dragged.size() > 1)) continue;
    for (int index = 0; index < std::ssize(diagram.groups); ++index) {
      const GroupFrame& frame = diagram.groups[index];
      if (index == node->group || frame.isCollapsed || !frame.box.contains(node->box.center())) continue;
      for (NodeGroup& group : groups) group.members.erase(node->key());
      groups[frame.index].members.insert(node->key());
      hasJoined = true;
    }
  }
  if (hasJoined) setGroups(editor, groups);
}

}  // namespace motes::editor
