// A property that is a list of blocks, such as a module's keys.
#pragma once

#include "inspector/property_row.h"

class QToolButton;

namespace motes::editor {

class BlockForm;

/// A form for each block under a heading that can remove it, and a button that adds one.
class BlockList : public QWidget {
  Q_OBJECT

 public:
  /// A change that suits any list, so that it can be made to those of other selected things too.
  using Edit = std::function<void(std::vector<Block>&)>;

  BlockList(Document& document, const PropertyDecl& property, int depth);

  void refresh(const std::vector<Block>& blocks, const PropertyTarget& target);

 signals:
  void edited(const motes::editor::BlockList::Edit& edit);

 private:
  struct Entry {
    QWidget *frame, *remove;
    BlockForm* form;
  };

  void addEntry();
  void appendTo(std::vector<Block>& blocks) const;

  Document& document_;
  const PropertyDecl& property_;
  int depth_;
  std::vector<Entry> entries_;
  QToolButton* add_;
};

}  // namespace motes::editor
