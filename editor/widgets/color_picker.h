// Choosing a colour that may be brighter than white.
#pragma once

#include <QAbstractButton>
#include <QPointer>

#include "authoring/model.h"
#include "widgets/vector_field.h"

namespace motes::editor {

class ColorArea;

/// Hue, saturation, value and opacity as the eye sees them, times an intensity in linear light. A colour that
/// eight bits can hold is given as hex, and any other as linear numbers.
class ColorPicker : public QWidget {
  Q_OBJECT

 public:
  ColorPicker();

  void setColor(const Parts& linear);

 signals:
  void edited(const motes::Constant& color);
  void finished();

 private:
  void takeAreas();
  void takeHex(const QString& text);
  void showColor();

  Parts linear_{-1, -1, -1, -1};
  ColorArea* shade_;
  ColorArea* hue_;
  ColorArea* opacity_;
  NumberField* intensity_;
  TextField* hex_;
  VectorField* numbers_;
};

/// A swatch that opens a ColorPicker.
class ColorButton : public QAbstractButton {
  Q_OBJECT

 public:
  ColorButton();

  void setColor(const Parts& linear);
  /// Says "Mixed" beside the swatch.
  void setMixed(bool isMixed);

 signals:
  void edited(const motes::Constant& color);
  void finished();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void openPicker();

  Parts linear_{1, 1, 1, 1};
  bool isMixed_ = false;
  QPointer<ColorPicker> picker_;
};

}  // namespace motes::editor
