// The values that a link gives to its file's parameters.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "inspector/property_row.h"

namespace motes::editor {

/// A row for each parameter, which shows the file's default until the link overrides it; and one to remove each binding
/// that the file has no use for.
class BindingsForm : public QWidget {
 public:
  /// `address` is the link, and its property that holds the bindings.
  BindingsForm(Document& document, BlockAddress address, int depth);

  void refresh();

 private:
  void rebuild();

  Document& document_;
  BlockAddress address_;
  int depth_;
  std::shared_ptr<const LinkedFile> file_;
  std::vector<std::string> unfit_;  ///< The bindings that name no parameter, or are of the wrong kind.
  QWidget* page_ = nullptr;
  std::vector<PropertyRow*> rows_;
};

}  // namespace motes::editor
