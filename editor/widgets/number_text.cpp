#include "widgets/number_text.h"

#include <QLocale>
#include <QRegularExpression>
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

std::optional<double> parseThousands(QString text, const QString& unit) {
  static const QRegularExpression kGrouped(R"(^[-+−]?[1-9]\d{0,2}([,.'’\h])\d{3}(\1\d{3})*$)");
  text = text.trimmed();
  if (!unit.isEmpty() && text.endsWith(unit)) text.chop(unit.size());
  const QRegularExpressionMatch match = kGrouped.match(text.trimmed());
  return match.hasMatch() ? parseNumber(text.remove(match.captured(1))) : std::nullopt;
}

bool isAmbiguous(const QString& text, const QString& unit) {
  const std::optional<double> thousands = parseThousands(text, unit);
  if (!thousands || !parseNumber(text, unit) || text.contains(QLocale().decimalPoint())) return false;
  // Fields show a point in every locale, but never a zero at the end.
  return text.contains(u',') || std::fmod(*thousands, 10) == 0;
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

double gridStep(double least) {
  const double power = neatStep(least);
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (power * factor >= least) return power * factor;
  }
  return power * 10;
}

double roundToStep(double number, double step) {
  if (step >= 1) return std::round(number / step) * step + 0.0;
  const double steps = std::round(1 / step);
  return std::round(number * steps) / steps + 0.0;
}

}  // namespace motes::editor
