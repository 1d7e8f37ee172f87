// The graph's named groups and collapsed nodes. They are saved under "editor", where the runtime keeps them unread.
#pragma once

#include <QJsonObject>
#include <QString>
#include <set>
#include <string>
#include <vector>

#include "document/blocks.h"

namespace motes::editor {

struct NodeName {
  enum class Kind { Emitter, Link, Grid, Parameter, Value };

  Kind kind = Kind::Emitter;
  std::string name;
  friend auto operator<=>(const NodeName&, const NodeName&) = default;
};

struct NodeGroup {
  QString name;
  std::set<NodeName> members{};
  bool isCollapsed = false;
  QJsonObject unknown{};  ///< Kept, so that a save loses nothing.
};

std::vector<NodeGroup> groupsOf(const EditorDesc& editor);
/// A group with no members is left out.
void setGroups(EditorDesc& editor, const std::vector<NodeGroup>& groups);
/// Takes the nodes out of any groups that they are in, and makes one of them under a free name.
void addGroup(EditorDesc& editor, const std::set<NodeName>& members);
void removeFromGroups(EditorDesc& editor, const std::set<NodeName>& members);

std::set<NodeName> collapsedNodes(const EditorDesc& editor);
void setCollapsedNodes(EditorDesc& editor, const std::set<NodeName>& nodes);

/// Makes both follow the nodes that an edit has renamed, and forget those that it has removed.
void followNodes(const EffectDesc& before, EffectDesc& after);

}  // namespace motes::editor
