// The model on the stage, its animation, and what follows its bones.
#pragma once

#include <QScrollArea>
#include <memory>

#include "document/stage_settings.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;

namespace motes::editor {

class Document;
class NumberField;
class Preview;
class VectorField;

class StagePanel : public QScrollArea {
 public:
  StagePanel();

  void setPreview(Preview* preview);
  /// Each is one undo step.
  void useMannequin();
  void chooseModel();

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void addAnimationRows();
  void addPlacementRows();
  void addAttachmentRows();
  NumberField* addNumber(const char* name, const QString& title, double StageSettings::* member);
  QCheckBox* addSwitch(const char* name, const QString& title, bool StageSettings::* member);
  void addSection(const QString& title);
  /// `file` is absolute, or empty for none.
  void useModel(const QString& file);
  void edit(const QString& text, const std::function<void(StageSettings&)>& change, const QString& mergeKey = {});
  void refresh();
  void refreshPoints(const QStringList& bones);

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;
  QComboBox *model_, *animation_ = nullptr, *bone_ = nullptr;
  QLabel* status_;
  QWidget* details_;  ///< Hidden until there is a model.
  QFormLayout* form_;
  NumberField *start_ = nullptr, *turn_ = nullptr, *scale_ = nullptr;
  VectorField* position_ = nullptr;
  QCheckBox *loops_ = nullptr, *turnsWithBone_ = nullptr;
  std::vector<std::pair<std::string, QComboBox*>> points_;
};

}  // namespace motes::editor
