// A block under a header that folds it away.
#pragma once

#include <QPointer>
#include <QWidget>
#include <set>

#include "document/document.h"

class QCheckBox;
class QLabel;

namespace motes::editor {

class BlockForm;
class CardHeader;
class FormRow;
class TextField;

/// A row that renames a parameter, an attribute or a named value. `rename` runs within an edit.
FormRow* makeNameRow(Document& document, TextField* field,
                     std::function<void(EffectDesc&, const std::string& name)> rename);

class BlockCard : public QWidget {
  Q_OBJECT

 public:
  /// `isAlone` is for the only card of a page, which shows its help too.
  BlockCard(Document& document, Tag tag, bool isOpen, bool isAlone, std::shared_ptr<std::set<QString>> openGroups);

  [[nodiscard]] Tag tag() const { return tag_; }
  void refresh();
  void setOpen(bool isOpen);
  /// Brings a row out of a folded group.
  void showProperty(const std::string& name);

 signals:
  void toggled(bool isOpen);

 private:
  QPointer<Document> document_;
  Tag tag_;
  CardHeader* header_;
  QCheckBox* switch_;
  QWidget* body_;
  QLabel* help_ = nullptr;
  TextField* name_ = nullptr;
  BlockForm* form_;
};

}  // namespace motes::editor
