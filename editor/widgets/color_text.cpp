#include "widgets/color_text.h"

#include <algorithm>
#include <cmath>

#include "widgets/number_text.h"

namespace motes::editor {
namespace {

int toByte(double share) { return static_cast<int>(std::lround(std::clamp(share, 0.0, 1.0) * 255)); }

int toSrgb(double linear) { return toByte(srgbFromLinear(std::max(linear, 0.0))); }

}  // namespace

double intensityOf(const std::array<double, 4>& linear) { return std::max({1.0, linear[0], linear[1], linear[2]}); }

QColor displayColor(const std::array<double, 4>& linear) {
  const double intensity = intensityOf(linear);
  return {toSrgb(linear[0] / intensity), toSrgb(linear[1] / intensity), toSrgb(linear[2] / intensity),
          toByte(linear[3])};
}

QString hexText(const QColor& color) {
  return color.alpha() == 255 ? color.name() : color.name() + QString("%1").arg(color.alpha(), 2, 16, QChar('0'));
}

std::optional<QColor> parseHex(QString text) {
  text = text.trimmed();
  if (text.startsWith('#')) text.remove(0, 1);
  if (text.size() != 3 && text.size() != 6 && text.size() != 8) return std::nullopt;
  const QColor color('#' + text.mid(6) + text.left(6));  // Qt puts the opacity first.
  return color.isValid() ? std::optional(color) : std::nullopt;
}

Constant colorConstant(const QColor& color, double intensity) {
  Constant constant{.parts = *colorFromHex(hexText(color).toStdString()), .width = 4, .hex = intensity == 1};
  if (constant.hex) return constant;
  for (int part = 0; part < 4; ++part) {
    constant.parts[part] = roundToStep(constant.parts[part] * (part < 3 ? intensity : 1), 0.001);
  }
  return constant;
}

}  // namespace motes::editor
