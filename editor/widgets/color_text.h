// Linear colours as the screen shows them and as hex.
#pragma once

#include <QColor>
#include <array>
#include <optional>

#include "authoring/model.h"

namespace motes::editor {

/// How many times brighter than white its brightest part is; at least 1.
double intensityOf(const std::array<double, 4>& linear);

/// In sRGB, with the intensity divided out, so that a bright orange stays orange.
QColor displayColor(const std::array<double, 4>& linear);

/// "#rrggbb", or "#rrggbbaa" if it isn't opaque.
QString hexText(const QColor& color);

/// Takes three, six or eight digits, with or without the '#'.
std::optional<QColor> parseHex(QString text);

/// Hex at an intensity of 1, and linear numbers above.
Constant colorConstant(const QColor& color, double intensity = 1);

}  // namespace motes::editor
