#include "graph/graph_clipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <algorithm>

#include "document/additions.h"
#include "document/assets.h"
#include "document/estimates.h"
#include "document/grids.h"
#include "document/group_copying.h"
#include "document/links.h"
#include "document/named_textures.h"
#include "document/operations.h"
#include "document/parts.h"
#include "document/peers.h"
#include "graph/diagram_layout.h"
#include "graph/grid_rows.h"
#include "graph/group_commands.h"

namespace motes::editor {
namespace {

/// These two formats mark a clip whose first emitter, or first grid, is only a container for copied rows.
constexpr const char* kRowsFormat = "application/x-motes-rows";
constexpr const char* kGridRowsFormat = "application/x-motes-grid-rows";
constexpr const char* kOriginsFormat = "application/x-motes-origins";
/// The name of an emitter that only carries the textures that copied values read.
constexpr const char* kTextureCarrier = "(textures of the values)";

/// What the user copied has a position in `effect.editor`. What came along as a dependency has none.
struct Clip {
  EffectDesc effect;
  bool isRows = false;
  QByteArrayList origins{};  ///< Of the emitters, links and grids.
  /// Set if the first grid carries rows: how many of its materials were chosen. It merely needs the rest.
  std::optional<int> chosenMaterials{};
};

/// Tells an emitter or a grid from any other of its name, here or in another document.
QByteArray originOf(const Document& document, const Block& settings) {
  return document.identity() + QByteArray::number(settings.tag);
}

/// The emitter, grid or node position of that name, or null.
template <class Named>
const Named* findNamed(const std::vector<Named>& list, std::string_view name) {
  const auto found = std::ranges::find(list, name, &Named::name);
  return found == list.end() ? nullptr : &*found;
}

/// Whether any of the blocks gives the property a name that isn't among those.
bool namesAnother(const std::vector<Block>& blocks, const char* property, const std::set<std::string>& names) {
  return std::ranges::any_of(blocks, [&](const Block& block) {
    return block.find(property) && !names.contains(std::string(givenText(block, property)));
  });
}

void addTextureCarrier(EffectDesc& clip, const EffectDesc& source) {
  Block textures;
  for (const std::string& name : sampledNames(clip)) {
    const Block* texture = findTexture(source, name);
    if (texture && !findTexture(clip, name)) textures.set({name, *texture});
  }
  if (textures.properties.empty()) return;
  clip.emitters.push_back({.settings = {.properties = {{"name", std::string(kTextureCarrier)}}},
                           .renderers = {{.type = "sprite", .properties = {{"textures", textures}}}}});
}

/// Removes the carrier, and gives its `textures`.
Block takeCarriedTextures(EffectDesc& clip) {
  const EmitterDesc* carrier = findNamed(clip.emitters, kTextureCarrier);
  const Property* given = carrier && !carrier->renderers.empty() ? carrier->renderers[0].find("textures") : nullptr;
  if (!given) return {};
  Block textures = std::get<Block>(given->data);
  std::erase_if(clip.emitters, [](const EmitterDesc& each) { return each.name() == kTextureCarrier; });
  return textures;
}

EmitterDesc carrierOfRows(const GraphModel& model) {
  const EffectDesc& source = model.document().effect();
  EmitterDesc carrier;
  carrier.settings.set({"name", uniqueEmitterName(source, "rows")});
  forEachBlock(source, [&](const Block& block, const BlockLocation& location) {
    if (!model.isSelected(Item::block(block.tag))) return;
    if (location.family == Family::Shape) carrier.shape = block;
    if (location.family == Family::Initial) carrier.initial = block;
    if (location.family == Family::Attribute) carrier.attributes.push_back({nameOfBlock(source, block.tag), block});
    if (std::vector<Block>* list = blockList(carrier, location.family)) list->push_back(block);
  });
  return carrier;
}

/// Keeps which of the nodes are collapsed, and the groups that they make up whole.
void copyWholeGroups(const GraphModel& model, const std::vector<Node>& nodes, EditorDesc& clip) {
  EditorDesc source = model.document().effect().editor;
  std::vector<NodeGroup> groups = groupsOf(source);
  for (const GroupFrame& frame : model.diagram().groups) {
    const auto isSelected = [&](const Item& item) { return model.isSelected(item); };
    if (!std::ranges::all_of(itemsOf(model.diagram(), frame), isSelected)) groups[frame.index].members.clear();
  }
  setGroups(source, groups);
  std::vector<NodeName> names(nodes.size());
  std::ranges::transform(nodes, names.begin(), &Node::key);
  copyGroups(source, names, clip);
}

Clip clipOf(const GraphModel& model) {
  const EffectDesc& source = model.document().effect();
  const std::vector<Node> nodes = model.selectedNodes();
  const GridDesc* home = nodes.empty() ? findGrid(source, model.document().current().tag) : nullptr;
  Clip clip{.isRows = nodes.empty() && !home};
  if (home) {
    GridRows rows = copyGridRows(*home, [&](Tag tag) { return model.isSelected(Item::block(tag)); });
    rows.carrier.settings.set({"name", uniqueGridName(source, "rows")});
    clip.effect.grids.push_back(std::move(rows.carrier));
    clip.chosenMaterials = rows.chosenMaterials;
  }
  if (clip.isRows) clip.effect.emitters.push_back(carrierOfRows(model));
  for (const Node& node : nodes) {
    switch (node.kind) {
      case Node::Kind::Emitter: clip.effect.emitters.push_back(*findEmitter(source, node.item.tag)); break;
      case Node::Kind::Link: clip.effect.links.push_back(*findLink(source, node.name)); break;
      case Node::Kind::Grid: clip.effect.grids.push_back(*findGrid(source, node.item.tag)); break;
      case Node::Kind::Parameter: clip.effect.parameters.push_back(*findParameter(source, node.name)); break;
      case Node::Kind::Value: clip.effect.values.push_back({node.name, *findValue(source, node.name)}); break;
      case Node::Kind::Note: clip.effect.editor.notes.push_back(source.editor.notes[node.item.index]); continue;
    }
    savePosition(clip.effect.editor, node, node.corner());
  }
  copyWholeGroups(model, nodes, clip.effect.editor);
  addEventTargets(clip.effect, source);
  addVariablesUsed(clip.effect, source);
  for (const EmitterDesc& emitter : clip.effect.emitters)
    clip.origins.append(originOf(model.document(), emitter.settings));
  for (const Block& link : clip.effect.links) clip.origins.append(originOf(model.document(), link));
  for (const GridDesc& grid : clip.effect.grids) clip.origins.append(originOf(model.document(), grid.settings));
  addTextureCarrier(clip.effect, source);
  forEachAsset(clip.effect,
               [&](std::string& path, const AssetLocation&) { path = model.document().assetFile(path).toStdString(); });
  return clip;
}

/// Drops what the clip merely needs and the document already has.
void dropShared(Clip& clip, const Document& document) {
  const EffectDesc& target = document.effect();
  const auto isOriginal = [&](const auto& node) { return clip.origins.contains(originOf(document, node.settings)); };
  EffectDesc& effect = clip.effect;
  const EditorDesc& editor = effect.editor;
  // A whole file's text, in which everything counts as chosen.
  const bool isWhole = !clip.isRows && !clip.chosenMaterials && editor.grids.empty() && editor.emitters.empty() &&
                       editor.links.empty() && editor.values.empty() && editor.parameters.empty();
  std::set<std::string> emitters, grids, variables;  // The first has the links too.
  for (const GridDesc& grid : effect.grids) {
    const GridDesc* present = findNamed(target.grids, grid.name());
    const bool isChosen =
        isWhole || findNamed(editor.grids, grid.name()) || (clip.chosenMaterials && &grid == effect.grids.data());
    if (!isChosen && present && (isOriginal(*present) || *present == grid)) grids.emplace(grid.name());
  }
  for (const EmitterDesc& emitter : effect.emitters) {
    const EmitterDesc* present = findNamed(target.emitters, emitter.name());
    const bool isChosen =
        isWhole || findNamed(editor.emitters, emitter.name()) || (clip.isRows && &emitter == effect.emitters.data());
    if (!isChosen && present && (isOriginal(*present) || *present == emitter)) emitters.emplace(emitter.name());
  }
  const auto isOriginalLink = [&](const Block& link) { return clip.origins.contains(originOf(document, link)); };
  for (const Block& link : effect.links) {
    const Block* present = findLink(target, linkName(link));
    const bool isChosen = isWhole || findNamed(editor.links, linkName(link));
    if (!isChosen && present && (isOriginalLink(*present) || *present == link)) emitters.emplace(linkName(link));
  }
  for (const NamedBlock& parameter : effect.parameters) {
    const NamedBlock* present = findParameter(target, parameter.name);
    if (!findNamed(editor.parameters, parameter.name) && present && present->block.type == parameter.block.type)
      variables.insert(parameter.name);
  }
  for (const NamedValue& named : effect.values) {
    const Value* present = findValue(target, named.name);
    if (!findNamed(editor.values, named.name) && present && *present == named.value) variables.insert(named.name);
  }

  // Equal text is not enough to share: two values "a * 2" differ if their "a"s do.
  const auto usesOwnVariable = [&](const Value& value) {
    return std::ranges::any_of(namesIn(value), [&](const std::string& name) {
      return (findValue(effect, name) || findParameter(effect, name)) && !variables.contains(name);
    });
  };
  const auto isUnlike = [&](const std::string& name) {
    const Block* link = findLink(effect, name);
    if (link ? isOriginalLink(*findLink(target, name)) : isOriginal(*findNamed(target.emitters, name))) return false;
    EffectDesc alone =
        link ? EffectDesc{.links = {*link}} : EffectDesc{.emitters = {*findNamed(effect.emitters, name)}};
    const std::vector<Block> events = link ? std::vector<Block>() : alone.emitters[0].events;
    bool differs = namesAnother(events, "emitter", emitters) || namesAnother(events, "play", emitters) ||
                   namesAnother(events, "grid", grids);
    forEachValue(alone, [&](const Value& value) { differs = differs || usesOwnVariable(value); });
    return differs;
  };
  for (bool isSettled = false; !isSettled;) {
    isSettled = true;
    for (const NamedValue& named : effect.values) {
      if (usesOwnVariable(named.value) && variables.erase(named.name) > 0) isSettled = false;
    }
    for (const GridDesc& grid : effect.grids) {
      const auto shared = grids.find(std::string(grid.name()));
      if (shared == grids.end() || isOriginal(*findNamed(target.grids, *shared)) ||
          !namesAnother(grid.reactions, "emitter", emitters))
        continue;
      grids.erase(shared);
      isSettled = false;
    }
    if (const auto unlike = std::ranges::find_if(emitters, isUnlike); unlike != emitters.end()) {
      emitters.erase(unlike);
      isSettled = false;
    }
  }
  std::erase_if(effect.emitters, [&](const EmitterDesc& each) { return emitters.contains(std::string(each.name())); });
  std::erase_if(effect.links, [&](const Block& each) { return emitters.contains(std::string(linkName(each))); });
  std::erase_if(effect.grids, [&](const GridDesc& each) { return grids.contains(std::string(each.name())); });
  std::erase_if(effect.parameters, [&](const NamedBlock& each) { return variables.contains(each.name); });
  std::erase_if(effect.values, [&](const NamedValue& each) { return variables.contains(each.name); });
}

void addRows(EffectDesc& effect, Tag emitter, EmitterDesc carrier) {
  EmitterDesc& target = *findEmitter(effect, emitter);
  if (carrier.shape) target.shape = carrier.shape;
  if (!carrier.initial.properties.empty()) target.initial.properties = carrier.initial.properties;
  for (NamedBlock& attribute : carrier.attributes) {
    if (std::ranges::count(target.attributes, attribute.name, &NamedBlock::name) > 0)
      attribute.name = uniqueVariableName(effect, attribute.name);
    target.attributes.push_back(attribute);
  }
  for (const Family family : {Family::Spawner, Family::Module, Family::Event, Family::Renderer}) {
    for (Block& block : *blockList(carrier, family)) {
      block.erase("id");
      clearTags(block);
      blockList(target, family)->push_back(block);
    }
  }
}

/// Moves the clip so that its top left corner is at `position`.
void moveTo(EditorDesc& editor, QPointF position) {
  const auto forEachPosition = [&](const auto& visit) {
    for (const auto list : kPositionLists) std::ranges::for_each(editor.*list, visit);
    std::ranges::for_each(editor.notes, visit);
  };
  QPolygonF corners;
  forEachPosition([&](const auto& each) { corners << QPointF(each.x, each.y); });
  const QPoint shift = (position - corners.boundingRect().topLeft()).toPoint();
  forEachPosition([&](auto& each) {
    each.x += shift.x();
    each.y += shift.y();
  });
}

void addClip(GraphModel& model, const QString& text, Clip clip, QPointF position) {
  Document& document = model.document();
  const bool isRows = clip.isRows || clip.chosenMaterials;
  std::vector<Tag> owners = selectedOwners(document);
  std::erase_if(owners, [&](Tag owner) { return (findGrid(document.effect(), owner) != nullptr) == clip.isRows; });
  if (isRows && owners.empty()) {
    return emit model.refused(clip.isRows ? QObject::tr("Select the emitter to paste these rows into.")
                                          : QObject::tr("Select the grid to paste these rows into."));
  }
  EffectDesc& source = clip.effect;
  forEachAsset(source, [&](std::string& path, const AssetLocation&) {
    path = document.assetPath(QString::fromStdString(path));
  });
  Block textures = takeCarriedTextures(source);
  dropShared(clip, document);
  std::erase_if(textures.properties,
                [read = sampledNames(source)](const Property& each) { return !read.contains(each.name); });
  if (!textures.properties.empty() && !canHoldTextures(document.effect()))
    return emit model.refused(QObject::tr("A texture is kept in a renderer, so add one first."));
  renameClashes(source, document.effect());
  moveTo(source.editor, position);
  const Diagram before = model.diagram();
  model.edit(text, [&](EffectDesc& effect) {
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    adoptTextures(effect, textures, source.values);
    append(effect.parameters, source.parameters);
    append(effect.values, source.values);
    for (const EmitterDesc& each : source.emitters) {
      if (clip.isRows && &each == source.emitters.data()) {
        for (const Tag owner : owners) addRows(effect, owner, each);
      } else {
        addEmitter(effect, each);
      }
    }
    for (const Block& each : source.links) addLink(effect, each);
    for (GridDesc& each : source.grids) {
      if (clip.chosenMaterials && &each == source.grids.data()) {
        for (const Tag owner : owners) pasteGridRows(*findGrid(effect, owner), {each, *clip.chosenMaterials});
      } else {
        moveClear(each, document.effect());
        addGrid(effect, each);
      }
    }
    for (const auto list : kPositionLists) {
      for (const NodePosition& each : source.editor.*list)
        savePosition(effect.editor.*list, each.name, {each.x, each.y});
    }
    append(effect.editor.notes, source.editor.notes);
    copyGroups(source.editor, nodeNames(source), effect.editor);
  });

  std::vector<Item> added;
  for (const Node& node : model.diagram().nodes) {
    if (!isRows && !before.find(node.item).node) added.push_back(node.item);
    for (const NodeRow& row : node.rows) {
      const bool isPasted = isRows && std::ranges::count(owners, node.item.tag) > 0 && row.kind == NodeRow::Kind::Block;
      if (isPasted && !before.find(row.item).node) added.push_back(row.item);
    }
  }
  if (!added.empty()) document.select(added);
}

std::optional<Clip> copiedClip(const Catalog& catalog) {
  const QMimeData* data = QGuiApplication::clipboard()->mimeData();
  if (!data) return std::nullopt;
  EffectFile file = readEffect(data->text().toStdString(), {}, catalog);
  if (!file.effect) return std::nullopt;
  const bool isRows = data->hasFormat(kRowsFormat) && !file.effect->emitters.empty();
  Clip clip{std::move(*file.effect), isRows, data->data(kOriginsFormat).split(' ')};
  if (data->hasFormat(kGridRowsFormat) && !clip.effect.grids.empty())
    clip.chosenMaterials = data->data(kGridRowsFormat).toInt();
  // An event of a whole file may mean its first grid, which won't be the first here.
  addEventTargets(clip.effect, EffectDesc(clip.effect));
  return clip;
}

}  // namespace

void copySelection(const GraphModel& model) {
  if (model.document().selection().empty()) return;
  const Clip clip = clipOf(model);
  auto* data = new QMimeData;
  data->setText(QString::fromStdString(writeEffect(clip.effect, model.document().catalog())));
  data->setData(kOriginsFormat, clip.origins.join(' '));
  if (clip.isRows) data->setData(kRowsFormat, "1");
  if (clip.chosenMaterials) data->setData(kGridRowsFormat, QByteArray::number(*clip.chosenMaterials));
  QGuiApplication::clipboard()->setMimeData(data);
}

bool canPaste(const Catalog& catalog) { return copiedClip(catalog).has_value(); }

void paste(GraphModel& model, QPointF position) {
  if (std::optional<Clip> clip = copiedClip(model.document().catalog()))
    return addClip(model, QObject::tr("Paste"), std::move(*clip), position);
  emit model.refused(QObject::tr("The clipboard holds no nodes or rows."));
}

EffectDesc copyOfSelection(const GraphModel& model) { return clipOf(model).effect; }

void addNodes(GraphModel& model, const QString& text, EffectDesc nodes, QPointF position) {
  addClip(model, text, {std::move(nodes)}, position);
}

void duplicateSelection(GraphModel& model, std::optional<QPointF> position) {
  Document& document = model.document();
  if (document.selection().empty()) return;
  QRectF chosen;
  for (const Node& node : model.selectedNodes()) chosen |= node.box;
  if (chosen.isNull() && selectedOwners(document).size() > 1) {
    // A clip would give every emitter the rows of them all.
    document.edit(QObject::tr("Duplicate"), [&](EffectDesc& effect) {
      for (const Item& item : document.selection()) duplicateBlock(effect, item.tag);
    });
    return;
  }
  const GroupFrame* group = selectedGroup(model);
  const QRectF room = group ? group->box : chosen;
  const QPointF beside = freePosition(model.diagram(), room) + (chosen.topLeft() - room.topLeft());
  addClip(model, QObject::tr("Duplicate"), clipOf(model), position.value_or(beside));
}

}  // namespace motes::editor
