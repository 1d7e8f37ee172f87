// Plays the effect as a game might, and shows what each emitter costs.
#pragma once

#include <QTimer>
#include <QWidget>
#include <memory>
#include <vector>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QPushButton;
class QTreeWidget;

namespace motes::editor {

class Preview;

class ConditionsPanel : public QWidget {
 public:
  explicit ConditionsPanel(QWidget* parent = nullptr);

  void setPreview(Preview* preview);

 private:
  QWidget* makeControls();
  void apply();
  void showConditions();
  void addFrame();
  void showCosts();

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;
  QComboBox *frameRate_ = nullptr, *motion_ = nullptr, *copies_ = nullptr, *quality_ = nullptr;
  QCheckBox* hitches_ = nullptr;
  QDoubleSpinBox *speed_ = nullptr, *spacing_ = nullptr;
  QPushButton* reset_ = nullptr;
  QTreeWidget* costs_;
  int emitterRows_ = 0;
  /// Each emitter's time for a frame, and last the time to fill the draw list, smoothed over the latest frames.
  std::vector<double> seconds_;
  double lastTime_ = 0;
  QTimer refresh_;
};

}  // namespace motes::editor
