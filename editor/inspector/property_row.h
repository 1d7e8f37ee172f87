// One property of a block, edited as its declaration says.
#pragma once

#include <QPointer>
#include <QWidget>

#include "document/document.h"

namespace motes::editor {

class FormRow;
class ProblemLabel;

/// A block or, with `nested`, the block that one of its properties holds. A nested block that the file leaves to
/// its default has no tag, and is first written when it is edited.
struct BlockAddress {
  Tag tag = 0;
  const PropertyDecl* nested = nullptr;
  friend bool operator==(const BlockAddress&, const BlockAddress&) = default;
};

/// The row's object name is the property's name.
class PropertyRow : public QWidget {
  Q_OBJECT

 public:
  PropertyRow(Document& document, BlockAddress address, const PropertyDecl& property, int depth);

  /// The tag of the block that the row last showed or, for a binding, of the block that has it.
  [[nodiscard]] Tag block() const { return isBinding() ? address_.tag : block_; }
  /// Shows the property as `block`, of that family, has it.
  void refresh(const Block& block, Family family);
  void focusField();

 private:
  /// Each build function makes the widgets for one kind of property, and returns what puts new data into them.
  using Updater = std::function<void(const PropertyData*)>;

  void build(bool isSet);
  Updater buildValue();
  Updater buildFlag();
  Updater buildInteger();
  Updater buildList();
  Updater buildText();
  Updater buildPainting();
  Updater buildCode();
  Updater buildAsset();
  Updater buildFile();
  Updater buildLinkBindings();
  Updater buildPoints();
  Updater buildNested();
  Updater buildBlocks();
  Updater buildUnset();

  void change(const std::optional<PropertyData>& held);
  void replace(const std::optional<PropertyData>& held);
  /// Emptying an optional text takes it out of the file.
  void replaceText(const std::string& text);
  void reset();
  [[nodiscard]] QString mergeKey() const;
  [[nodiscard]] bool isOptional() const { return !property_.defaultValue; }
  [[nodiscard]] bool namesAttribute() const;
  [[nodiscard]] bool isBinding() const { return address_.nested && address_.nested->kind == PropertyKind::Bindings; }

  QPointer<Document> document_;
  BlockAddress address_;
  Tag block_ = 0;
  const PropertyDecl& property_;
  int depth_;
  bool isSet_ = true;
  bool canReset_ = false;
  FormRow* row_ = nullptr;
  ProblemLabel* problems_;
  Updater update_;
};

}  // namespace motes::editor
