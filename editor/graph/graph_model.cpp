#include "graph/graph_model.h"

#include <algorithm>

#include "document/links.h"
#include "graph/diagram_folding.h"
#include "graph/diagram_layout.h"
#include "graph/sockets.h"
#include "graph/swatches.h"
#include "library/emitter_pictures.h"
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
  afterEdits_.setSingleShot(true);
  afterEdits_.setInterval(400);
  connect(&document, &Document::compiledChanged, &afterEdits_, qOverload<>(&QTimer::start));
  connect(&afterEdits_, &QTimer::timeout, this, [this] {
    areEmitterPicturesStale_ = true;
    emit changed();
  });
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
  for (const Node& node : diagram_.nodes) savePosition(effect.editor, node, node.corner());
}

QImage GraphModel::thumbnail(const QString& file) const {
  const auto found = pictures_.find(file);
  return found == pictures_.end() ? QImage() : found->second;
}

QImage GraphModel::swatch(const std::string& name) const { return swatches_->of(name); }

QImage GraphModel::emitterPicture(const std::string& name) const {
  const auto found = emitterPictures_.find(name);
  return found == emitterPictures_.end() ? QImage() : found->second;
}

void GraphModel::wantEmitterPictures() {
  if (!document_.compiled() || afterEdits_.isActive() || !std::exchange(areEmitterPicturesStale_, false)) return;
  if (!emitterPainter_) emitterPainter_ = std::make_unique<EmitterPictures>();
  std::erase_if(emitterPictures_, [&](const auto& known) { return !document_.compiled()->findEmitter(known.first); });
  emitterPainter_->request(*document_.compiled(), [this](const std::string& name, const QImage& picture) {
    emitterPictures_[name] = picture;
    emit changed();
  });
}

void GraphModel::arrange() {
  placements_.clear();
  document_.edit(tr("Arrange nodes"), [](EffectDesc& effect) {
    for (const auto list : kPositionLists) (effect.editor.*list).clear();
  });
  rebuild();
}

void GraphModel::placeNodes() {
  const EffectDesc& effect = document_.effect();
  std::vector<std::string> valueNames;
  std::ranges::transform(effect.values, std::back_inserter(valueNames), &NamedValue::name);
  // A value has no tag, so a renamed one is known by its place in the list.
  for (std::size_t i = 0; i < valueNames.size() && valueNames.size() == valueNames_.size(); ++i) {
    const auto old = std::ranges::find(placements_, Item::value(valueNames_[i]), &Placement::item);
    if (old != placements_.end() && std::ranges::count(valueNames, valueNames_[i]) == 0)
      old->item = Item::value(valueNames[i]);
  }
  valueNames_ = std::move(valueNames);

  EditorDesc known = effect.editor;
  std::vector<Placement> kept;
  std::vector<const Node*> fresh;
  for (const Node& node : diagram_.nodes) {
    auto old = std::ranges::find(placements_, node.item, &Placement::item);
    // A reload gives every block a new tag.
    if (old == placements_.end()) old = std::ranges::find(placements_, node.key(), &Placement::name);
    const bool isSaved = hasPosition(effect.editor, node);
    if (old != placements_.end()) kept.push_back({node.item, node.key(), old->corner});
    if (!isSaved) old != placements_.end() ? savePosition(known, node, old->corner) : fresh.push_back(&node);
  }
  positionNodes(diagram_, known);
  for (const Node* node : fresh) kept.push_back({node->item, node->key(), node->corner()});
  placements_ = std::move(kept);
}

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
  applyFolds(diagram_, document_.effect().editor);
  placeNodes();
  closeGroups(diagram_);
  if (!isDragging_) makeRoom(diagram_);
  fitFrames(diagram_);
  requestThumbnails();
  emit changed();
}

}  // namespace motes::editor
