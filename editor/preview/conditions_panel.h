// Plays the effect as a game might, and shows what each emitter costs.
#pragma once

#include <QWidget>
#include <memory>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QPushButton;

namespace motes::editor {

class BudgetList;
class CostTable;
class Preview;

class ConditionsPanel : public QWidget {
 public:
  explicit ConditionsPanel(QWidget* parent = nullptr);

  void setPreview(Preview* preview);

 private:
  QWidget* makeControls();
  void apply();
  void showConditions();

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;
  QComboBox *frameRate_ = nullptr, *motion_ = nullptr, *copies_ = nullptr, *quality_ = nullptr;
  QCheckBox* hitches_ = nullptr;
  QDoubleSpinBox *speed_ = nullptr, *spacing_ = nullptr;
  QPushButton* reset_ = nullptr;
  CostTable* costs_;
  BudgetList* budgets_;
};

}  // namespace motes::editor
