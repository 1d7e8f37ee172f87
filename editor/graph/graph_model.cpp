#include "graph/graph_model.h"

#include <algorithm>

#include "document/links.h"
#include "graph/diagram_layout.h"
#include "graph/sockets.h"
#include "graph/swatches.h"
#include "library/thumbnails.h"

namespace motes::editor {

GraphModel::GraphModel(Document& document)
    : document_(document), swatches_(std::make_unique<Swatches>(document, [this] { emit changed(); })) {
  connect(&document, &Document::changed, this, [this](const Change& change) {
    if (change.playback) swatches_->update();
  });
  connect(&document, &Document::assetsChanged, this, [this] { swatches_->reload(); });
  connect(&document, &Document::changed, this, &GraphModel::rebuild);
  connect(&document, &Document::problemsChanged, this, &GraphModel::rebuild);
  connect(&document, &Document::assetsChanged, this, &GraphModel::rebuild);
  connect(&document, &Document::selectionChanged, this, &GraphModel::changed);
  connect(&document, &Document::refused, this, &GraphModel::refused);
  rebuild();
  swatches_->update();
}

GraphModel::~GraphModel() = default;

bool GraphModel::isSelected(const Item& item) const { return std::ranges::count(document_.selection(), item) > 0; }

std::vector<Node> GraphModel::selectedNodes() const {
  std::vector<Node> nodes;
  std::ranges::copy_if(diagram_.nodes, std::back_inserter(nodes),
                       [&](const Node& node) { return isSelected(node.item); });
  return nodes;
}

void GraphModel::toggleRow(Tag tag) {
  if (openRows_.erase(tag) == 0) openRows_.insert(tag);
  rebuild();
}

void GraphModel::setDragging(bool isDragging) {
  isDragging_ = isDragging;
  if (!isDragging) rebuild();
}

bool GraphModel::edit(const QString& text, const std::function<void(EffectDesc&)>& change, const QString& mergeKey) {
  return document_.edit(text, mergeKey, [&](EffectDesc& effect) {
    const EditorDesc before = effect.editor;
    pinNodes(effect);
    const EffectDesc pinned = effect;
    change(effect);
    if (effect == pinned) effect.editor = before;
  });
}

void GraphModel::pinNodes(EffectDesc& effect) const {
  for (const Node& node : diagram_.nodes) savePosition(effect.editor, node, node.box.topLeft());
}

QImage GraphModel::thumbnail(const QString& file) const {
  const auto found = pictures_.find(file);
  return found == pictures_.end() ? QImage() : found->second;
}

QImage GraphModel::swatch(const std::string& name) const { return swatches_->of(name); }

void GraphModel::requestThumbnails() {
  decltype(pictured_) files;
  for (const Block& link : document_.effect().links) files.insert(document_.linkedFile(link));
  if (files == pictured_) return;
  pictured_ = files;
  QList<LibraryEntry> entries;
  for (const auto& file : files) {
    if (file->effect) entries.append({file->path, {}, file->bytes, &document_.catalog()});
  }
  if (!thumbnails_) thumbnails_ = std::make_unique<Thumbnails>();
  thumbnails_->request(entries, [this](const QString& file, const QImage& picture) {
    pictures_[file] = picture;
    emit changed();
  });
}

void GraphModel::disconnectWire(const Socket& end) {
  edit(tr("Disconnect"), [&](EffectDesc& effect) { disconnectSocket(document_, effect, end); });
}

void GraphModel::rebuild() {
  diagram_ = buildDiagram(document_, openRows_);
  positionNodes(diagram_, document_.effect().editor);
  if (!isDragging_) makeRoom(diagram_);
  requestThumbnails();
  emit changed();
}

}  // namespace motes::editor
