// One property of a block, edited as its declaration says.
#pragma once

#include <QPointer>
#include <QWidget>

#include "inspector/property_target.h"

class QMenu;

namespace motes::editor {

class FormRow;
class ProblemLabel;

/// The row's object name is the property's name.
class PropertyRow : public QWidget {
  Q_OBJECT

 public:
  PropertyRow(Document& document, BlockAddress address, const PropertyDecl& property, int depth);

  /// The tag of the block that the row last showed or, for a binding, of the block that has it.
  [[nodiscard]] Tag block() const { return isBinding() ? address_.tag : block_; }
  /// Shows the property as `block`, of that family, has it. An edit goes to the peers too.
  void refresh(const Block& block, Family family, const Peers& peers = {});
  void focusField();

 private:
  /// Each build function makes the widgets for one kind of property, and returns what puts new data into them.
  using Updater = std::function<void(const PropertyData*)>;

  void build(bool isSet);
  Updater buildValue();
  Updater buildFlag();
  Updater buildInteger();
  Updater buildChoice();
  Updater buildText();
  Updater buildPainting();
  Updater buildCode();
  Updater buildAsset();
  Updater buildFile();
  Updater buildLinkBindings();
  Updater buildPoints();
  Updater buildNested();
  Updater buildSlot();
  Updater buildNamedTextures();
  Updater buildBlocks();
  Updater buildUnset();

  void replaceEach(const PropertyTarget::NewData& newData);
  void replace(const std::optional<PropertyData>& held);
  /// Emptying an optional text takes it out of the file.
  void replaceText(const std::string& text);
  void reset();
  [[nodiscard]] QString mergeKey() const;
  [[nodiscard]] bool isOptional() const { return !property_.defaultValue; }
  [[nodiscard]] bool namesAttribute() const;
  [[nodiscard]] bool isBinding() const { return address_.isOfBindings(); }
  void addTextureParameters(QMenu& menu);

  QPointer<Document> document_;
  BlockAddress address_;
  Tag block_ = 0;
  const PropertyDecl& property_;
  PropertyTarget target_;
  int depth_;
  bool isSet_ = true;
  bool canReset_ = false;
  bool takesTextureParameter_ = false;
  std::string texture_;  ///< The path that an asset's row shows.
  FormRow* row_ = nullptr;
  ProblemLabel* problems_;
  Updater update_;
};

}  // namespace motes::editor
