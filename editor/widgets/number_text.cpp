#include "widgets/number_text.h"

#include <QLocale>
#include <algorithm>
#include <cmath>

namespace motes::editor {

std::optional<double> parseNumber(QString text, const QString& unit) {
  text = text.trimmed();
  if (!unit.isEmpty() && text.endsWith(unit)) text.chop(unit.size());
  text.replace(u',', u'.').replace(u'−', u'-');
  bool isNumber = false;
  const double number = text.trimmed().toDouble(&isNumber);
  if (!isNumber || !std::isfinite(number)) return std::nullopt;
  return number + 0.0;  // Adding zero turns -0 into 0.
}

QString exactNumber(double number) {
  const bool isPlain = number == 0 || (std::abs(number) >= 1e-6 && std::abs(number) < 1e15);
  return QString::number(number + 0.0, isPlain ? 'f' : 'g', QLocale::FloatingPointShortest);
}

QString shortNumber(double number, int digits) {
  if (number == 0 || !std::isfinite(number)) return exactNumber(number);
  return exactNumber(roundToStep(number, std::min(1.0, neatStep(std::abs(number)) / std::pow(10.0, digits - 1))));
}

double neatStep(double size) { return std::pow(10.0, std::floor(std::log10(std::max(size, 1e-30)) + 1e-9)); }

double roundToStep(double number, double step) {
  if (step >= 1) return std::round(number / step) * step + 0.0;
  const double steps = std::round(1 / step);
  return std::round(number * steps) / steps + 0.0;
}

}  // namespace motes::editor
