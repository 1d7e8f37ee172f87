// What the viewport shows while a picture takes long enough to notice.
#pragma once

#include <QWidget>
#include <functional>

class QLabel;
class QProgressBar;
class QPushButton;

namespace motes::editor {

/// It is hidden until one of its two states is shown. Its button calls `onClick`.
class SlowDrawBar : public QWidget {
 public:
  SlowDrawBar(QWidget* parent, const std::function<void()>& onClick);

  void showProgress(double share);
  void showStopped();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void showAs(const QString& text, const QString& verb, bool hasProgress);

  QLabel* text_;
  QProgressBar* progress_;
  QPushButton* button_;
};

}  // namespace motes::editor
