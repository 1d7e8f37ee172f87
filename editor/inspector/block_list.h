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
  BlockList(Document& document, const PropertyDecl& property, int depth);

  void refresh(const std::vector<Block>& blocks, const PropertyTarget& target);

 signals:
  void replaced(const std::vector<Block>& blocks);

 private:
  struct Entry {
    QWidget *frame, *remove;
    BlockForm* form;
  };

  void addEntry();
  void append();

  Document& document_;
  const PropertyDecl& property_;
  int depth_;
  std::vector<Block> blocks_;
  std::vector<Entry> entries_;
  QToolButton* add_;
};

}  // namespace motes::editor
