// Play, pause and the rest, and the Playback menu that goes with them.
#pragma once

#include <QToolBar>
#include <memory>

class QComboBox;
class QDoubleSpinBox;
class QMenu;
class QProgressBar;

namespace motes::editor {

class Preview;
class SignalSounds;

class TransportBar : public QToolBar {
 public:
  TransportBar();

  void setPreview(Preview* preview);
  [[nodiscard]] QMenu& menu() const { return *menu_; }

 private:
  void addTransport();
  void addOptions();
  void addProgress();
  void showState();
  void showTime();

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;

  QMenu* menu_;
  SignalSounds* sounds_;
  QAction* play_ = nullptr;
  QAction* options_ = nullptr;
  QAction* loop_ = nullptr;
  QAction* seedLock_ = nullptr;
  QDoubleSpinBox* time_ = nullptr;
  QComboBox* speed_ = nullptr;
  QProgressBar* progress_ = nullptr;
  QList<QAction*> whileSeeking_;
};

}  // namespace motes::editor
