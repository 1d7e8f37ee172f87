#include "graph/link_commands.h"

#include <QDir>
#include <QFileInfo>
#include <algorithm>

#include "document/assets.h"
#include "document/extraction.h"
#include "document/links.h"
#include "document/storage.h"
#include "document/unlinking.h"
#include "graph/diagram_layout.h"
#include "graph/wiring.h"
#include "library/linking.h"
#include "widgets/replace_prompt.h"
#include "widgets/value_words.h"

namespace motes::editor {

void addLinkAt(const Spot& spot, const QString& file, const OnLinked& onLinked) {
  linkFile(spot.document(), file, [&](EffectDesc& effect, const std::string& name) {
    spot.model->pinNodes(effect);
    savePosition(effect.editor.links, name,
                 freePosition(spot.model->diagram(), {spot.position, QSizeF(Node::kEmitterWidth, 150)}));
    if (onLinked) onLinked(effect, name);
  });
}

PaletteEntry linkEntry(const Spot& spot, const OnLinked& onLinked) {
  return linkEntry(spot.document(), spot.view, spot.screen,
                   [=](const QString& file) { addLinkAt(spot, file, onLinked); });
}

void extractSelection(GraphModel& model, QWidget& parent) {
  Document& document = model.document();
  std::vector<Node> nodes = model.selectedNodes();
  std::erase_if(nodes,
                [](const Node& node) { return node.kind != Node::Kind::Emitter && node.kind != Node::Kind::Link; });
  if (nodes.empty()) return emit model.refused(QObject::tr("Select the emitters to extract."));
  std::set<std::string> names;
  for (const Node& node : nodes) names.insert(node.name);
  const auto extractTo = [&](const QString& file) {
    EffectDesc pinned = document.effect();
    model.pinNodes(pinned);
    return extractParts(document.catalog(), pinned, names, makeLink(document.assetPath(file)));
  };

  const QString suggested = QDir(document.folder()).filePath(toQt(nodes[0].name).replace('/', '-') + ".json");
  if (const QString reason = extractTo(suggested).refusal; !reason.isEmpty()) return emit model.refused(reason);
  const QString file = askForNewEffect(parent, QObject::tr("Extract to a File"), suggested);
  if (file.isEmpty()) return;
  // Again, since the document may have been reloaded under the dialog.
  Extraction extraction = extractTo(file);
  if (!extraction.refusal.isEmpty()) return emit model.refused(extraction.refusal);
  if (std::ssize(extraction.rest.links) > kMaxLinks)
    return emit model.refused(QObject::tr("The effect has too many links."));
  moveAssetPaths(extraction.file, document.folder(), effectFolder(file));
  if (const QString error = writeNewEffect(document.catalog(), extraction.file, file); !error.isEmpty())
    return emit model.refused(error);
  Block& link = extraction.rest.links.back();
  const Tag tag = link.tag = document.newTag();
  savePosition(extraction.rest.editor.links, std::string(linkName(link)), nodes[0].corner());
  document.edit(QObject::tr("Extract to a file"), [&](EffectDesc& effect) { effect = extraction.rest; });
  document.select(Item::block(tag));
}

void unlinkNode(GraphModel& model, Tag link) {
  Document& document = model.document();
  const Block* block = document.find(link);
  if (!block) return;
  const auto refuse = [&](const QString& reason) {
    emit model.refused(QObject::tr("“%1” can't be unlinked. %2").arg(toQt(linkName(*block)), reason));
  };
  const LinkedFile file = readLinkedFile(document.catalog(), document.linkedFile(*block)->path);
  if (!file.effect) return refuse(file.error);
  EffectDesc linked = *file.effect, result = document.effect();
  moveAssetPaths(linked, effectFolder(file.path), document.folder());
  model.pinNodes(result);
  QString reason = unlinkInto(document.catalog(), result, link, std::move(linked));
  if (reason.isEmpty()) reason = whyItWouldBreak(document, [&](EffectDesc& effect) { effect = result; });
  if (!reason.isEmpty()) return refuse(reason);

  const Diagram before = model.diagram();
  if (!document.edit(QObject::tr("Unlink"), [&](EffectDesc& effect) { effect = result; })) return;
  std::vector<Item> added;
  for (const Node& node : model.diagram().nodes) {
    if (node.takesEvents() && !before.find(node.item).node) added.push_back(node.item);
  }
  document.select(added);
}

}  // namespace motes::editor
