#include "document/node_groups.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <algorithm>
#include <map>

#include "document/operations.h"

namespace motes::editor {
namespace {

constexpr const char *kGroupsKey = "groups", *kCollapsedKey = "collapsed";
/// In the order of NodeName::Kind.
constexpr const char* kListKeys[] = {"emitters", "links", "grids", "parameters", "values"};

QJsonValue readKey(const EditorDesc& editor, const char* key) {
  const auto found = std::ranges::find(editor.unknown, key, &UnknownKey::name);
  if (found == editor.unknown.end()) return {};
  return QJsonDocument::fromJson('[' + QByteArray::fromStdString(found->json) + ']').array().at(0);
}

void writeKey(EditorDesc& editor, const char* key, const QJsonDocument& json) {
  auto found = std::ranges::find(editor.unknown, key, &UnknownKey::name);
  if (found == editor.unknown.end()) found = editor.unknown.insert(found, {key, {}});
  found->json = json.toJson(QJsonDocument::Compact).toStdString();
  if (json.array().isEmpty() && json.object().isEmpty()) editor.unknown.erase(found);
}

/// Leaves the object's other keys in it.
std::set<NodeName> takeNames(QJsonObject& json) {
  std::set<NodeName> names;
  for (int kind = 0; kind < std::ssize(kListKeys); ++kind) {
    if (!json.value(kListKeys[kind]).isArray()) continue;
    const QJsonArray list = json.take(kListKeys[kind]).toArray();
    for (const auto& name : list) {
      if (name.isString()) names.insert({static_cast<NodeName::Kind>(kind), name.toString().toStdString()});
    }
  }
  return names;
}

void addNames(QJsonObject& json, const std::set<NodeName>& names) {
  for (const auto& [kind, name] : names) {
    const char* key = kListKeys[static_cast<int>(kind)];
    json.insert(key, json.value(key).toArray() << QString::fromStdString(name));
  }
}

bool isGroup(const QJsonValue& json) { return json["name"].isString(); }

/// Each node, with what tells it from the others of its kind through a rename: a tag or, for a value, its index.
std::map<NodeName, Tag> nodesOf(const EffectDesc& effect) {
  using enum NodeName::Kind;
  std::map<NodeName, Tag> nodes;
  for (const EmitterDesc& each : effect.emitters) nodes[{Emitter, std::string(each.name())}] = each.settings.tag;
  for (const Block& each : effect.links) nodes[{Link, std::string(givenText(each, "name"))}] = each.tag;
  for (const GridDesc& each : effect.grids) nodes[{Grid, std::string(each.name())}] = each.settings.tag;
  for (const NamedBlock& each : effect.parameters) nodes[{Parameter, each.name}] = each.block.tag;
  for (Tag index = 0; const NamedValue& each : effect.values) nodes[{Value, each.name}] = index++;
  return nodes;
}

}  // namespace

std::vector<NodeGroup> groupsOf(const EditorDesc& editor) {
  std::vector<NodeGroup> groups;
  const QJsonArray list = readKey(editor, kGroupsKey).toArray();
  for (const auto& each : list) {
    if (!isGroup(each)) continue;
    QJsonObject json = each.toObject();
    NodeGroup group{json.take("name").toString(), takeNames(json), json.take(kCollapsedKey).toBool()};
    group.unknown = json;
    groups.push_back(std::move(group));
  }
  return groups;
}

void setGroups(EditorDesc& editor, const std::vector<NodeGroup>& groups) {
  QJsonArray list;
  for (const NodeGroup& group : groups) {
    QJsonObject json = group.unknown;
    json.insert("name", group.name);
    if (group.isCollapsed) json.insert(kCollapsedKey, true);
    addNames(json, group.members);
    if (!group.members.empty()) list.append(json);
  }
  const QJsonValue old = readKey(editor, kGroupsKey);
  const QJsonArray oldItems = old.isArray() || old.isNull() ? old.toArray() : QJsonArray{old};
  for (const auto& each : oldItems) {
    if (!isGroup(each)) list.append(each);
  }
  if (list != oldItems) writeKey(editor, kGroupsKey, QJsonDocument(list));
}

void removeFromGroups(EditorDesc& editor, const std::set<NodeName>& members) {
  std::vector<NodeGroup> groups = groupsOf(editor);
  for (NodeGroup& group : groups)
    std::erase_if(group.members, [&](const NodeName& each) { return members.contains(each); });
  setGroups(editor, groups);
}

void addGroup(EditorDesc& editor, const std::set<NodeName>& members) {
  removeFromGroups(editor, members);
  std::vector<NodeGroup> groups = groupsOf(editor);
  const std::string name = firstFree("Group", [&](const std::string& wanted) {
    return std::ranges::count(groups, QString::fromStdString(wanted), &NodeGroup::name) > 0;
  });
  groups.push_back({QString::fromStdString(name), members});
  setGroups(editor, groups);
}

std::set<NodeName> collapsedNodes(const EditorDesc& editor) {
  QJsonObject json = readKey(editor, kCollapsedKey).toObject();
  return takeNames(json);
}

void setCollapsedNodes(EditorDesc& editor, const std::set<NodeName>& nodes) {
  QJsonObject json = readKey(editor, kCollapsedKey).toObject();
  if (takeNames(json) == nodes) return;
  addNames(json, nodes);
  writeKey(editor, kCollapsedKey, QJsonDocument(json));
}

void followNodes(const EffectDesc& before, EffectDesc& after) {
  if (after.editor.unknown.empty()) return;
  const std::map<NodeName, Tag> old = nodesOf(before), present = nodesOf(after);
  const auto follow = [&](std::set<NodeName>& names) {
    bool hasChanged = false;
    for (const auto& [name, identity] : old) {
      if (present.contains(name) || names.erase(name) == 0) continue;
      hasChanged = true;
      if (name.kind == NodeName::Kind::Value && before.values.size() != after.values.size()) continue;
      for (const auto& [other, otherIdentity] : present) {
        if (other.kind == name.kind && otherIdentity == identity && !old.contains(other)) names.insert(other);
      }
    }
    return hasChanged;
  };
  std::vector<NodeGroup> groups = groupsOf(after.editor);
  if (std::ranges::count_if(groups, follow, &NodeGroup::members) > 0) setGroups(after.editor, groups);
  if (std::set<NodeName> collapsed = collapsedNodes(after.editor); follow(collapsed))
    setCollapsedNodes(after.editor, collapsed);
}

}  // namespace motes::editor
