// All the properties of one block.
#pragma once

#include "inspector/property_row.h"

class QToolButton;

namespace motes::editor {

/// A row for each declared property that matters now. Rows are made when they first do, and kept until the block
/// changes its type. A long form shows its first rows and those that the file sets, with a button for the rest.
class BlockForm : public QWidget {
 public:
  BlockForm(Document& document, int depth);

  void refresh(const Block& block, Family family, BlockAddress address);
  void showAll();
  [[nodiscard]] bool isEmpty() const { return rows_.empty(); }

 private:
  Document& document_;
  int depth_;
  BlockAddress address_;
  const BlockDecl* declaration_ = nullptr;
  std::vector<PropertyRow*> rows_;  ///< One for each declared property, or null.
  ProblemLabel* problems_;
  QToolButton* more_;
  bool isShowingAll_ = false;
};

}  // namespace motes::editor
