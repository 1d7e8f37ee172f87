#include "graph/graph_clipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <algorithm>

#include "document/additions.h"
#include "document/assets.h"
#include "document/estimates.h"
#include "document/operations.h"
#include "graph/diagram_layout.h"
#include "model/effect_file.h"
#include "modules/builtin.h"

namespace motes::editor {
namespace {

/// Marks a clip whose first emitter only carries rows.
constexpr const char* kRowsFormat = "application/x-motes-rows";
constexpr const char* kOriginsFormat = "application/x-motes-origins";

/// What was chosen has a place in the graph, and what it merely needs has none.
struct Clip {
  EffectDesc effect;
  bool isRows = false;
  QByteArrayList origins{};  ///< Of the emitters.
};

/// Tells an emitter from any other of its name, here or in another document.
QByteArray originOf(const Document& document, const EmitterDesc& emitter) {
  return document.identity() + QByteArray::number(emitter.settings.tag);
}

bool hasPlace(const std::vector<NodePlace>& places, std::string_view name) {
  return std::ranges::find(places, name, &NodePlace::name) != places.end();
}

const EmitterDesc* emitterNamed(const EffectDesc& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.emitters, name, &EmitterDesc::name);
  return found == effect.emitters.end() ? nullptr : &*found;
}

/// The names of the emitters that it spawns into.
std::vector<std::string> targetsOf(const EmitterDesc& emitter) {
  std::vector<std::string> names;
  for (const Block& event : emitter.events) {
    if (const Property* target = event.find("emitter")) names.push_back(std::get<std::string>(target->data));
  }
  return names;
}

void addNeeds(EffectDesc& clip, const EffectDesc& source) {
  for (std::size_t next = 0; next < clip.emitters.size(); ++next) {
    for (const std::string& name : targetsOf(clip.emitters[next])) {
      const EmitterDesc* target = emitterNamed(source, name);
      if (target && !emitterNamed(clip, name)) clip.emitters.push_back(*target);
    }
  }
  std::set<std::string> used;
  forEachValue(clip, [&](const Value& value) {
    for (const std::string& name : namesIn(value)) used.insert(name);
  });
  const auto isNeeded = [&](const std::string& name) {
    return !findValue(clip, name) && !findParameter(clip, name) &&
           std::ranges::any_of(used, [&](const std::string& user) { return dependsOn(source, user, name); });
  };
  for (const NamedBlock& parameter : source.parameters) {
    if (isNeeded(parameter.name)) clip.parameters.push_back(parameter);
  }
  for (const NamedValue& named : source.values) {
    if (isNeeded(named.name)) clip.values.push_back(named);
  }
}

EmitterDesc carrierOfRows(const GraphModel& model) {
  const EffectDesc& source = model.document().effect();
  EmitterDesc carrier;
  carrier.settings.set({"name", uniqueEmitterName(source, "rows")});
  forEachBlock(source, [&](const Block& block, const BlockPlace& place) {
    if (!model.isSelected(Item::block(block.tag))) return;
    if (place.family == Family::Shape) carrier.shape = block;
    if (place.family == Family::Initial) carrier.initial = block;
    if (place.family == Family::Attribute) carrier.attributes.push_back({nameOfBlock(source, block.tag), block});
    if (std::vector<Block>* list = blockList(carrier, place.family)) list->push_back(block);
  });
  return carrier;
}

Clip clipOf(const GraphModel& model) {
  const EffectDesc& source = model.document().effect();
  const std::vector<Node> nodes = model.selectedNodes();
  Clip clip{.isRows = nodes.empty()};
  if (clip.isRows) clip.effect.emitters.push_back(carrierOfRows(model));
  for (const Node& node : nodes) {
    switch (node.kind) {
      case Node::Kind::Emitter: clip.effect.emitters.push_back(*findEmitter(source, node.item.tag)); break;
      case Node::Kind::Parameter: clip.effect.parameters.push_back(*findParameter(source, node.name)); break;
      case Node::Kind::Value: clip.effect.values.push_back({node.name, *findValue(source, node.name)}); break;
      case Node::Kind::Note: clip.effect.editor.notes.push_back(source.editor.notes[node.item.index]); continue;
    }
    savePlace(clip.effect.editor, node, node.box.topLeft());
  }
  addNeeds(clip.effect, source);
  for (const EmitterDesc& emitter : clip.effect.emitters) clip.origins.append(originOf(model.document(), emitter));
  forEachAsset(clip.effect, [&](std::string& path, Tag) { path = model.document().assetFile(path).toStdString(); });
  return clip;
}

/// Drops what the clip merely needs and the document already has.
void dropShared(Clip& clip, const Document& document) {
  const EffectDesc& target = document.effect();
  const auto isOriginal = [&](const EmitterDesc& emitter) {
    return clip.origins.contains(originOf(document, emitter));
  };
  EffectDesc& effect = clip.effect;
  const EditorDesc& places = effect.editor;
  // A whole file's text, in which everything counts as chosen.
  const bool isWhole = !clip.isRows && places.emitters.empty() && places.values.empty() && places.parameters.empty();
  std::set<std::string> emitters, variables;
  for (const EmitterDesc& emitter : effect.emitters) {
    const EmitterDesc* present = emitterNamed(target, emitter.name());
    const bool isChosen =
        isWhole || hasPlace(places.emitters, emitter.name()) || (clip.isRows && &emitter == effect.emitters.data());
    if (!isChosen && present && (isOriginal(*present) || *present == emitter)) emitters.emplace(emitter.name());
  }
  for (const NamedBlock& parameter : effect.parameters) {
    const NamedBlock* present = findParameter(target, parameter.name);
    if (!hasPlace(places.parameters, parameter.name) && present && present->block.type == parameter.block.type)
      variables.insert(parameter.name);
  }
  for (const NamedValue& named : effect.values) {
    const Value* present = findValue(target, named.name);
    if (!hasPlace(places.values, named.name) && present && *present == named.value) variables.insert(named.name);
  }

  // What reads alike is still another thing if what it uses differs.
  const auto usesOwnVariable = [&](const Value& value) {
    return std::ranges::any_of(namesIn(value), [&](const std::string& name) {
      return (findValue(effect, name) || findParameter(effect, name)) && !variables.contains(name);
    });
  };
  const auto isUnlike = [&](const std::string& name) {
    if (isOriginal(*emitterNamed(target, name))) return false;
    EffectDesc alone{.emitters = {*emitterNamed(effect, name)}};
    bool differs = std::ranges::any_of(targetsOf(alone.emitters[0]),
                                       [&](const std::string& child) { return !emitters.contains(child); });
    forEachValue(alone, [&](const Value& value) { differs = differs || usesOwnVariable(value); });
    return differs;
  };
  for (bool isSettled = false; !isSettled;) {
    isSettled = true;
    for (const NamedValue& named : effect.values) {
      if (usesOwnVariable(named.value) && variables.erase(named.name) > 0) isSettled = false;
    }
    if (const auto unlike = std::ranges::find_if(emitters, isUnlike); unlike != emitters.end()) {
      emitters.erase(unlike);
      isSettled = false;
    }
  }
  std::erase_if(effect.emitters, [&](const EmitterDesc& each) { return emitters.contains(std::string(each.name())); });
  std::erase_if(effect.parameters, [&](const NamedBlock& each) { return variables.contains(each.name); });
  std::erase_if(effect.values, [&](const NamedValue& each) { return variables.contains(each.name); });
}

/// Gives all that the clip holds names that are free in both.
void renameClashes(EffectDesc& effect, const EffectDesc& target) {
  const auto rename = [&](const std::string& name) {
    std::string free = uniqueVariableName(target, name);
    while (free != name && !renameVariable(effect, name, free)) free = uniqueVariableName(target, free + "b");
  };
  for (const NamedBlock& parameter : effect.parameters) rename(std::string(parameter.name));
  for (const NamedValue& named : effect.values) rename(std::string(named.name));
  Tag tag = 0;
  forEachBlock(effect, [&](Block& block, const BlockPlace&) { block.tag = ++tag; });
  for (const EmitterDesc& emitter : effect.emitters) {
    const std::string name(emitter.name());
    std::string free = uniqueEmitterName(target, name);
    while (free != name && !renameEmitter(effect, emitter.settings.tag, free))
      free = uniqueEmitterName(target, free + "b");
  }
  forEachBlock(effect, [](Block& block, const BlockPlace&) { block.tag = 0; });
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
      blockList(target, family)->push_back(block);
    }
  }
}

/// Moves the clip so that its top left corner is at `place`.
void moveTo(EditorDesc& editor, QPointF place) {
  const auto forEachPlace = [&](const auto& visit) {
    for (auto* places : {&editor.emitters, &editor.values, &editor.parameters}) std::ranges::for_each(*places, visit);
    std::ranges::for_each(editor.notes, visit);
  };
  QPolygonF corners;
  forEachPlace([&](const auto& each) { corners << QPointF(each.x, each.y); });
  const QPoint shift = (place - corners.boundingRect().topLeft()).toPoint();
  forEachPlace([&](auto& each) {
    each.x += shift.x();
    each.y += shift.y();
  });
}

void addClip(GraphModel& model, const QString& text, Clip clip, QPointF place) {
  Document& document = model.document();
  const Tag emitter = document.currentEmitter();
  if (clip.isRows && emitter == 0) {
    emit model.refused(QObject::tr("Select the emitter to paste these rows into."));
    return;
  }
  EffectDesc& source = clip.effect;
  forEachAsset(source, [&](std::string& path, Tag) { path = document.assetPath(QString::fromStdString(path)); });
  dropShared(clip, document);
  renameClashes(source, document.effect());
  moveTo(source.editor, place);
  const Diagram before = model.diagram();
  model.edit(text, [&](EffectDesc& effect) {
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    append(effect.parameters, source.parameters);
    append(effect.values, source.values);
    for (const EmitterDesc& each : source.emitters) {
      if (clip.isRows && &each == source.emitters.data()) {
        addRows(effect, emitter, each);
      } else {
        addEmitter(effect, each);
      }
    }
    for (const auto list : {&EditorDesc::emitters, &EditorDesc::values, &EditorDesc::parameters}) {
      for (const NodePlace& each : source.editor.*list) savePlace(effect.editor.*list, each.name, {each.x, each.y});
    }
    append(effect.editor.notes, source.editor.notes);
  });

  std::vector<Item> added;
  for (const Node& node : model.diagram().nodes) {
    if (!clip.isRows && !before.find(node.item).node) added.push_back(node.item);
    for (const NodeRow& row : node.rows) {
      const bool isPasted = clip.isRows && node.item.tag == emitter && row.kind == NodeRow::Kind::Block;
      if (isPasted && !before.find(row.item).node) added.push_back(row.item);
    }
  }
  if (!added.empty()) document.select(added);
}

std::optional<Clip> copiedClip() {
  const QMimeData* data = QGuiApplication::clipboard()->mimeData();
  if (!data) return std::nullopt;
  EffectFile file = readEffect(data->text().toStdString(), {}, builtinCatalog());
  if (!file.effect) return std::nullopt;
  const bool isRows = data->hasFormat(kRowsFormat) && !file.effect->emitters.empty();
  return Clip{std::move(*file.effect), isRows, data->data(kOriginsFormat).split(' ')};
}

}  // namespace

void copySelection(const GraphModel& model) {
  if (model.document().selection().empty()) return;
  const Clip clip = clipOf(model);
  auto* data = new QMimeData;
  data->setText(QString::fromStdString(writeEffect(clip.effect, builtinCatalog())));
  data->setData(kOriginsFormat, clip.origins.join(' '));
  if (clip.isRows) data->setData(kRowsFormat, "1");
  QGuiApplication::clipboard()->setMimeData(data);
}

bool canPaste() { return copiedClip().has_value(); }

void paste(GraphModel& model, QPointF place) {
  if (std::optional<Clip> clip = copiedClip()) return addClip(model, QObject::tr("Paste"), std::move(*clip), place);
  emit model.refused(QObject::tr("The clipboard holds no nodes or rows."));
}

void duplicateSelection(GraphModel& model) {
  if (model.document().selection().empty()) return;
  QRectF chosen;
  for (const Node& node : model.selectedNodes()) chosen |= node.box;
  addClip(model, QObject::tr("Duplicate"), clipOf(model), freePlace(model.diagram(), chosen));
}

}  // namespace motes::editor
