// Plays the frames of a bake over a backdrop, as an engine would show them.
#pragma once

#include <QElapsedTimer>
#include <QImage>
#include <QTimer>
#include <QWidget>
#include <map>

#include "bake/plan.h"

namespace motes::editor {

class BakePreview : public QWidget {
  Q_OBJECT

 public:
  enum class Backdrop { Checks, Black, Grey, White };

  explicit BakePreview(QWidget* parent = nullptr);

  /// The old picture stays until the first new frame comes.
  void start(const bake::Plan& plan);
  /// Each is shown as it comes.
  void addFrame(int frame, const stage::Picture& picture);
  /// Plays the frames round and round, at their own rate.
  void play();
  void clear();
  void setBackdrop(Backdrop backdrop);

  [[nodiscard]] bool isPlaying() const { return ticker_.isActive(); }
  /// What it shows now, before it is scaled to fit.
  [[nodiscard]] const QImage& picture() const { return shown_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void showFrame(int frame);

  bake::Timing timing_;
  bake::Alpha alpha_ = bake::Alpha::Straight;
  bake::Space space_ = bake::Space::Gamma;
  Backdrop backdrop_ = Backdrop::Checks;
  std::map<int, stage::Picture> frames_;
  int current_ = 0;
  QImage shown_;
  QTimer ticker_;
  QElapsedTimer sinceStart_;
};

}  // namespace motes::editor
