// All the properties of one block.
#pragma once

#include <set>

#include "inspector/property_row.h"

class QToolButton;

namespace motes::editor {

/// A row for each declared property that matters now. Rows are made when they first do, and kept until the block
/// changes its type. A long form has named groups, and a folded group shows only what the file sets.
class BlockForm : public QWidget {
 public:
  /// `openGroups` has the titles of the unfolded groups. Forms that share it remember them from page to page.
  BlockForm(Document& document, int depth, std::shared_ptr<std::set<QString>> openGroups = {});

  void refresh(const Block& block, Family family, BlockAddress address, const Peers& peers = {});
  void showAll();
  /// Whatever group it is in.
  void showProperty(const std::string& name);
  [[nodiscard]] bool isEmpty() const { return sections_.empty() || declaration_->properties.empty(); }

 private:
  struct Entry {
    const PropertyDecl* property;
    PropertyRow* row = nullptr;
    bool isKept = false;  ///< Once in sight in a folded group, it doesn't vanish when it is reset.
  };
  struct Section {
    QString title;
    QToolButton* heading = nullptr;
    std::vector<Entry> entries{};
  };

  void rebuild();
  void refreshAgain();
  void toggle(Section& section);
  [[nodiscard]] bool isOffered(const Block& block, Family family, const PropertyDecl& property, bool hasPeers) const;

  Document& document_;
  int depth_;
  BlockAddress address_;
  const BlockDecl* declaration_ = nullptr;
  std::vector<Section> sections_;
  std::shared_ptr<std::set<QString>> openGroups_;
  ProblemLabel* problems_;
  bool isShowingAll_ = false;
};

}  // namespace motes::editor
