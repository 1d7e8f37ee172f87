// The parts of a colour picker that are dragged in.
#pragma once

#include <QWidget>

namespace motes::editor {

class ColorArea : public QWidget {
  Q_OBJECT

 public:
  enum class Kind {
    Shade,  ///< Saturation across and value up.
    Hue,
    Opacity,
  };

  explicit ColorArea(Kind kind);

  /// From 0 to 1 on each axis, y up. A strip uses only x.
  [[nodiscard]] QPointF position() const { return position_; }
  void setPosition(QPointF position);
  /// The colour that it shows variations of.
  void setBase(const QColor& color);

 signals:
  void edited();
  void finished();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] QRectF area() const;

  Kind kind_;
  QPointF position_;
  QColor base_;
};

}  // namespace motes::editor
