// A line for each kind of machine, which turns red when the effect costs more than it may there.
#pragma once

#include <QWidget>
#include <memory>

#include "preview/cost_table.h"

class QToolButton;

namespace motes::editor {

/// A click on a line shows its limits, which are saved with the effect.
class BudgetList : public QWidget {
 public:
  BudgetList();

  void setPreview(Preview* preview);
  void showCosts(const Costs& costs);

 private:
  [[nodiscard]] CostLimits limitsOf(std::size_t target) const;
  void refresh();
  void showLimits(std::size_t target);

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;
  Costs costs_;
  std::vector<QToolButton*> lines_;
};

}  // namespace motes::editor
