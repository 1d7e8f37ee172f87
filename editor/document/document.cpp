#include "document/document.h"

#include <QUndoStack>
#include <QUuid>
#include <set>

#include "document/additions.h"
#include "document/assets.h"
#include "document/compiler.h"
#include "document/custom_modules.h"
#include "document/links.h"
#include "document/named_textures.h"
#include "document/node_groups.h"
#include "document/properties.h"
#include "document/stage_settings.h"
#include "document/storage.h"

namespace motes::editor {
namespace {

/// Equal for two effects whose blocks, values and notes have the same pointers, types and names.
std::string outline(const EffectDesc& effect) {
  std::string text = std::to_string(effect.editor.notes.size());
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    text.append(location.pointer).append(" ").append(std::to_string(block.tag)).append(block.type);
  });
  for (const EmitterDesc& emitter : effect.emitters) text.append("\n").append(emitter.name());
  for (const Block& link : effect.links) text.append("\n").append(linkName(link));
  for (const GridDesc& grid : effect.grids) text.append("\n").append(grid.name());
  for (const NamedValue& named : effect.values) text.append("\n").append(named.name);
  return text;
}

Change compare(const EffectDesc& before, const EffectDesc& after) {
  Change change{.structure = outline(before) != outline(after),
                .layout = before.editor != after.editor,
                .playback = before.settings != after.settings || before.parameters != after.parameters ||
                            before.values != after.values || before.emitters != after.emitters ||
                            before.links != after.links || before.grids != after.grids};
  std::map<Tag, const Block*> old;
  forEachBlock(before, [&](const Block& block, const BlockLocation&) { old[block.tag] = &block; });
  forEachBlock(after, [&](const Block& block, const BlockLocation&) {
    if (!old[block.tag] || *old[block.tag] != block) change.blocks.push_back(block.tag);
  });
  for (const NamedValue& named : after.values) {
    if (std::ranges::find(before.values, named) == before.values.end()) change.values.push_back(named.name);
  }
  return change;
}

/// Takes a point parameter's bone off the stage when the parameter goes, or is no point any more.
void detachLostPoints(const EffectDesc& before, EffectDesc& after) {
  for (const NamedBlock& old : before.parameters) {
    const NamedBlock* present = findParameter(after, old.name);
    if (old.block.type != "point" || (present && present->block.type == "point")) continue;
    StageSettings stage = stageOf(after);
    stage.points.erase(old.name);
    setStage(after, stage);
  }
}

void dropMissing(const EffectDesc& effect, std::vector<Item>& items) {
  std::set<Tag> tags;
  if (!items.empty()) forEachBlock(effect, [&](const Block& block, const BlockLocation&) { tags.insert(block.tag); });
  std::erase_if(items, [&](const Item& item) {
    switch (item.kind) {
      case Item::Kind::Block: return !tags.contains(item.tag);
      case Item::Kind::Value: return !findValue(effect, item.name);
      case Item::Kind::Note: return item.index < 0 || item.index >= std::ssize(effect.editor.notes);
      default: return true;
    }
  });
}

}  // namespace

/// Holds the whole effect before and after, so that undoing is exact whatever the edit did.
class Document::EditCommand : public QUndoCommand {
 public:
  EditCommand(Document& document, const QString& text, QString mergeKey, State after)
      : QUndoCommand(text),
        document_(document),
        mergeKey_(std::move(mergeKey)),
        gesture_(document.gesture_),
        folder_(document.folder()),
        before_(document.effect_),
        after_(std::move(after)),
        selectionBefore_(document.selection_),
        selectionAfter_(document.selection_) {}

  void undo() override {
    selectionAfter_ = document_.selection_;
    document_.endGesture();
    document_.show(inPresentFolder(before_), selectionBefore_);
  }

  void redo() override { document_.show(inPresentFolder(after_), selectionAfter_); }

  [[nodiscard]] int id() const override { return mergeKey_.isEmpty() ? -1 : 0; }

  bool mergeWith(const QUndoCommand* command) override {
    const auto& next = *static_cast<const EditCommand*>(command);
    if (next.mergeKey_ != mergeKey_ || next.gesture_ != gesture_) return false;
    after_ = next.after_;
    setObsolete(*before_ == *after_);
    return true;
  }

 private:
  /// Save As may have moved the document since this edit.
  [[nodiscard]] State inPresentFolder(const State& state) const {
    if (folder_ == document_.folder()) return state;
    auto moved = std::make_shared<EffectDesc>(*state);
    moveAssetPaths(*moved, folder_, document_.folder());
    return moved;
  }

  Document& document_;
  QString mergeKey_;
  int gesture_;
  QString folder_;
  State before_, after_;
  std::vector<Item> selectionBefore_, selectionAfter_;
};

Document::Document(EffectDesc effect, QString path, const Catalog& catalog, QObject* parent)
    : QObject(parent),
      catalog_(catalog),
      path_(std::move(path)),
      identity_(QUuid::createUuid().toByteArray()),
      undoStack_(new QUndoStack(this)) {
  forEachBlock(effect, [&](Block& block, const BlockLocation&) { block.tag = newTag(); });
  effect_ = std::make_shared<const EffectDesc>(std::move(effect));
  compiler_ = std::make_unique<Compiler>(catalog, [this](Compiler::Outcome outcome) {
    const bool wasBroken = std::exchange(isBroken_, !outcome.effect);
    if (outcome.effect && outcome.isNew) {
      compiled_ = std::move(outcome.effect);
      emit compiledChanged();
    }
    if (problems_ == outcome.problems && wasBroken == isBroken_) return;
    problems_ = std::move(outcome.problems);
    emit problemsChanged();
  });
  compile();
}

Document::~Document() {
  // A dying stack announces that it is clean, to listeners who would ask this half-destroyed document about it.
  undoStack_->blockSignals(true);
}

const Block* Document::find(Tag tag, BlockLocation* location) const { return findBlock(*effect_, tag, location); }

std::string Document::text() const { return writeEffect(*effect_, catalog_); }

bool Document::edit(const QString& text, const QString& mergeKey, const std::function<void(EffectDesc&)>& change) {
  auto edited = std::make_shared<EffectDesc>(*effect_);
  change(*edited);
  if (*edited == *effect_) return true;
  shareTextures(*edited);
  // The later edits of a drag only change its numbers, and reading a huge effect back for each would make it lag.
  if (mergeKey.isEmpty() || mergeKey != checkedGesture_) {
    const QString fault = whyUnreadable(catalog_, QByteArray::fromStdString(writeEffect(*edited, catalog_)));
    if (!fault.isEmpty() && whyUnreadable(catalog_, QByteArray::fromStdString(this->text())).isEmpty()) {
      emit refused(tr("“%1” can't be done: %2.").arg(text, fault));
      return false;
    }
  }
  checkedGesture_ = mergeKey;
  giveTags(*edited);
  followNodes(*effect_, *edited);
  detachLostPoints(*effect_, *edited);
  undoStack_->push(new EditCommand(*this, text, mergeKey, std::move(edited)));
  return true;
}

void Document::endGesture() {
  ++gesture_;
  checkedGesture_.clear();
}

void Document::setProperty(Tag block, const std::string& name, const std::optional<PropertyData>& data,
                           const QString& mergeKey) {
  edit(describeChange(*effect_, block, name, !data), mergeKey, [&](EffectDesc& effect) {
    BlockLocation location;
    if (Block* found = findBlock(effect, block, &location)) assignProperty(effect, *found, location, name, data);
  });
}

void Document::setBinding(Tag block, const std::string& property, const std::string& name,
                          const std::optional<PropertyData>& data, const QString& mergeKey) {
  edit(describeChange(*effect_, block, name, !data), mergeKey, [&](EffectDesc& effect) {
    if (Block* found = findBlock(effect, block)) editor::setBinding(*found, property, name, data);
  });
}

void Document::giveTags(EffectDesc& effect) {
  std::set<Tag> seen;
  forEachBlock(effect, [&](Block& block, const BlockLocation&) {
    // A copy of a block, from this document or another, comes with a tag that isn't its own.
    if (block.tag == 0 || block.tag > lastTag_ || seen.contains(block.tag)) block.tag = newTag();
    seen.insert(block.tag);
  });
}

void Document::show(State effect, std::vector<Item> selection) {
  // The old effect outlives the signals, for a caller that still holds a reference into it.
  const State before = std::exchange(effect_, std::move(effect));
  const Change change = compare(*before, *effect_);
  // A renamed value stays selected.
  for (Item& item : selection) {
    if (item.kind != Item::Kind::Value || exists(item) || before->values.size() != effect_->values.size()) continue;
    const auto old = std::ranges::find(before->values, item.name, &NamedValue::name);
    if (old != before->values.end()) item.name = effect_->values[old - before->values.begin()].name;
  }
  dropMissing(*effect_, selection);
  const bool isSelectionNew = std::exchange(selection_, selection) != selection;
  // A file that no link or module names isn't watched, so what is known of it would go stale.
  std::erase_if(linkedFiles_, [&](const auto& known) {
    return std::ranges::none_of(blocksWithFiles(*effect_), [&](const Block* user) {
      return assetFile(std::string(givenText(*user, "file"))) == known.first;
    });
  });
  if (change.playback) compile();
  emit changed(change);
  if (isSelectionNew) emit selectionChanged();
}

bool Document::exists(const Item& item) const {
  std::vector items{item};
  dropMissing(*effect_, items);
  return !items.empty();
}

Tag Document::currentEmitter() const {
  const EmitterDesc* emitter = findEmitter(*effect_, current().tag);
  return emitter ? emitter->settings.tag : 0;
}

Tag Document::currentGrid() const {
  const GridDesc* grid = findGrid(*effect_, current().tag);
  return grid ? grid->settings.tag : 0;
}

void Document::select(std::vector<Item> items) {
  dropMissing(*effect_, items);
  if (items == selection_) return;
  selection_ = std::move(items);
  emit selectionChanged();
}

void Document::reveal(const Item& item, const std::string& property) {
  select(item);
  emit revealRequested(item, property);
}

void Document::compile() { compiler_->request(effect_, path_); }

void Document::waitUntilCompiled() { compiler_->wait(); }

void Document::reloadAssets() {
  compiler_->forgetAssets();
  linkedFiles_.clear();
  compile();
  emit assetsChanged();
}

const std::shared_ptr<const LinkedFile>& Document::linkedFile(const Block& link) const {
  const QString file = assetFile(std::string(givenText(link, "file")));
  std::shared_ptr<const LinkedFile>& known = linkedFiles_[file];
  if (!known) known = std::make_shared<const LinkedFile>(readLinkedFile(catalog_, file));
  return known;
}

void Document::setPreviewParameter(const std::string& name, const std::optional<ParameterValue>& value) {
  if (value) {
    previewParameters_[name] = *value;
  } else if (previewParameters_.erase(name) == 0) {
    return;
  }
  emit previewParametersChanged();
}

QString Document::folder() const { return effectFolder(path_); }

std::string Document::assetPath(const QString& file) const { return relativeAsset(file, folder()); }

QString Document::assetFile(const std::string& asset) const { return resolveAsset(asset, folder()); }

void Document::setPath(const QString& path) {
  if (path == path_) return;
  auto moved = std::make_shared<EffectDesc>(*effect_);
  moveAssetPaths(*moved, folder(), effectFolder(path));
  path_ = path;
  endGesture();
  show(std::move(moved), selection_);
  compile();
  emit pathChanged();
}

}  // namespace motes::editor
