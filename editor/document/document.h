// One open effect: its data, selection, undo history and problems. Views listen to it and don't know one another.
#pragma once

#include <QObject>
#include <QString>
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "document/blocks.h"
#include "motes/effect.h"

class QUndoStack;

namespace motes::editor {

class Compiler;
struct LinkedFile;

/// Something that can be selected, or have a problem.
struct Item {
  enum class Kind { None, Block, Value, Note };

  static Item block(Tag tag) { return {.kind = Kind::Block, .tag = tag}; }
  static Item value(std::string name) { return {.kind = Kind::Value, .name = std::move(name)}; }
  static Item note(int index) { return {.kind = Kind::Note, .index = index}; }

  Kind kind = Kind::None;
  Tag tag = 0;         ///< Of a block: an emitter, one of its rows, a link, a parameter, or the effect's settings.
  std::string name{};  ///< Of a named value.
  int index = 0;       ///< Of a note.
  friend bool operator==(const Item&, const Item&) = default;
};

/// What an edit, an undo or a reload did.
struct Change {
  /// Blocks, values or notes were added, removed, moved, renamed or given another type.
  bool structure = false;
  /// Node positions or notes differ.
  bool layout = false;
  /// Something that the runtime reads differs.
  bool playback = false;
  std::vector<Tag> blocks{};          ///< Those that are new, or whose properties differ.
  std::vector<std::string> values{};  ///< The named values that are new or differ.
};

struct Problem {
  Diagnostic diagnostic;
  Item item{};             ///< The innermost block or the named value that it is in; or the link to its file.
  Tag emitter = 0;         ///< The emitter that it is in, if any.
  std::string property{};  ///< The block's property that it is in, if any.
  friend bool operator==(const Problem&, const Problem&) = default;
};

class Document : public QObject {
  Q_OBJECT

 public:
  /// `path` is empty for an effect that has never been saved. The catalog must outlive the document and its views.
  explicit Document(EffectDesc effect, QString path = {}, const Catalog& catalog = builtinCatalog(),
                    QObject* parent = nullptr);
  ~Document() override;

  /// What the effect may be made of: the built-in blocks and, from `catalogOf(registry)`, a game's own modules.
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  /// References into it last until the next `changed`. Keep tags instead.
  [[nodiscard]] const EffectDesc& effect() const { return *effect_; }
  [[nodiscard]] const Block* find(Tag tag, BlockLocation* location = nullptr) const;
  /// The canonical text, as a save writes it.
  [[nodiscard]] std::string text() const;

  /// Applies `change` to the effect as one undo step called `text`. Blocks that it adds get tags. One that changes
  /// nothing leaves no step. One that would give a file that can't be opened again is refused, and gives false.
  bool edit(const QString& text, const std::function<void(EffectDesc&)>& change) { return edit(text, {}, change); }
  /// Edits in a row that have the same `mergeKey` become one step, until `endGesture`.
  bool edit(const QString& text, const QString& mergeKey, const std::function<void(EffectDesc&)>& change);
  void endGesture();
  /// An edit that sets one property or, with none, resets it. A new name, or a grid's new size, carries what depends on
  /// it along.
  void setProperty(Tag block, const std::string& name, const std::optional<PropertyData>& data,
                   const QString& mergeKey = {});
  /// Likewise for one of the bindings that the block's `property` holds.
  void setBinding(Tag block, const std::string& property, const std::string& name,
                  const std::optional<PropertyData>& data, const QString& mergeKey = {});
  /// For an edit to give a new block, so that the caller can select it afterwards.
  [[nodiscard]] Tag newTag() { return ++lastTag_; }
  [[nodiscard]] QUndoStack* undoStack() const { return undoStack_; }

  /// The inspector shows the last item. An item that an edit removes is deselected, and undo selects it again.
  [[nodiscard]] const std::vector<Item>& selection() const { return selection_; }
  [[nodiscard]] Item current() const { return selection_.empty() ? Item{} : selection_.back(); }
  /// The emitter that is, or holds, the current item; or 0.
  [[nodiscard]] Tag currentEmitter() const;
  [[nodiscard]] Tag currentGrid() const;
  /// Whichever of those two there is.
  [[nodiscard]] Tag currentOwner() const { return std::max(currentEmitter(), currentGrid()); }
  void select(std::vector<Item> items);
  void select(const Item& item) { select(std::vector{item}); }
  /// Selects the item, and asks views to bring it and the property into sight.
  void reveal(const Item& item, const std::string& property = {});

  /// Compiling runs on another thread, so these two follow an edit by a moment.
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  /// The last effect that had no errors.
  [[nodiscard]] const std::optional<Effect>& compiled() const { return compiled_; }
  /// Whether the effect as it is now failed to compile, so that `compiled` is an older one.
  [[nodiscard]] bool isBroken() const { return isBroken_; }
  /// Blocks until `problems` and `compiled` are up to date.
  void waitUntilCompiled();
  /// Compiles again, for when a texture, a mesh or a linked file has changed on disk.
  void reloadAssets();
  /// The same object until `assetsChanged`, while any link names the file.
  [[nodiscard]] const std::shared_ptr<const LinkedFile>& linkedFile(const Block& link) const;

  /// What the preview plays with in place of the parameters' defaults. They are neither saved nor undone.
  [[nodiscard]] const std::map<std::string, ParameterValue>& previewParameters() const { return previewParameters_; }
  /// With none, the default again.
  void setPreviewParameter(const std::string& name, const std::optional<ParameterValue>& value);

  /// Distinguishes this document from every other, in any window.
  [[nodiscard]] const QByteArray& identity() const { return identity_; }
  [[nodiscard]] const QString& path() const { return path_; }
  /// The absolute folder that asset paths start from, even before the first save.
  [[nodiscard]] QString folder() const;
  /// What a property should hold to name that file, and the other way round. "builtin:" names pass unchanged.
  [[nodiscard]] std::string assetPath(const QString& file) const;
  [[nodiscard]] QString assetFile(const std::string& asset) const;
  /// Moves the document, and rewrites the asset paths in it and in its history so that they name the same files.
  void setPath(const QString& path);

 signals:
  void changed(const motes::editor::Change& change);
  void refused(const QString& reason);
  void selectionChanged();
  void revealRequested(const motes::editor::Item& item, const std::string& property);
  void problemsChanged();
  void compiledChanged();
  void assetsChanged();
  void previewParametersChanged();
  void pathChanged();
  /// A view asks for a linked file to be shown in a tab of its own.
  void openRequested(const QString& path);

 private:
  class EditCommand;
  using State = std::shared_ptr<const EffectDesc>;

  void giveTags(EffectDesc& effect);
  void show(State effect, std::vector<Item> selection);
  void compile();
  [[nodiscard]] bool exists(const Item& item) const;

  const Catalog& catalog_;
  State effect_;
  QString path_;
  QByteArray identity_;
  Tag lastTag_ = 0;
  int gesture_ = 0;
  QString checkedGesture_;  ///< The merge key of the gesture in hand, once its first edit has been checked.
  QUndoStack* undoStack_;
  std::vector<Item> selection_;
  std::vector<Problem> problems_;
  std::optional<Effect> compiled_;
  bool isBroken_ = false;
  std::map<std::string, ParameterValue> previewParameters_;
  mutable std::map<QString, std::shared_ptr<const LinkedFile>> linkedFiles_;
  std::unique_ptr<Compiler> compiler_;
};

}  // namespace motes::editor
