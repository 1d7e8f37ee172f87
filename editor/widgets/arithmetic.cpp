#include "widgets/arithmetic.h"

#include <QRegularExpression>
#include <cmath>
#include <limits>
#include <numbers>

namespace motes::editor {
namespace {

constexpr double kInvalid = std::numeric_limits<double>::quiet_NaN();
/// Bounds the depth of recursion.
constexpr int kMostCharacters = 200;

double apply(QChar operation, double a, double b) {
  if (operation == '+' || operation == '-') return operation == '+' ? a + b : a - b;
  return operation == '*' ? a * b : (b == 0 ? kInvalid : a / b);
}

/// A mistake gives kInvalid, which then spreads to the result.
class Calculator {
 public:
  Calculator(QString text, const std::function<std::optional<double>(const QString&)>& readNumber)
      : rest_(std::move(text)), readNumber_(readNumber) {}

  double whole() {
    const double result = sum();
    return rest_.trimmed().isEmpty() ? result : kInvalid;
  }

 private:
  /// Null unless one of these is next.
  QChar take(QStringView symbols) {
    rest_ = rest_.trimmed();
    if (rest_.isEmpty() || !symbols.contains(rest_.at(0))) return {};
    const QChar symbol = rest_.at(0);
    rest_.remove(0, 1);
    return symbol;
  }

  double sum() {
    double result = product();
    for (QChar sign; !(sign = take(u"+-")).isNull();) result = apply(sign, result, product());
    return result;
  }

  double product() {
    double result = power();
    for (QChar sign; !(sign = take(u"*/")).isNull();) result = apply(sign, result, power());
    return result;
  }

  double power() {
    if (const QChar sign = take(u"+-"); !sign.isNull()) return apply(sign, 0, power());
    const double base = operand();
    if (take(u"^").isNull()) return base;
    const double exponent = power();
    return std::isnan(base + exponent) ? kInvalid : std::pow(base, exponent);
  }

  double operand() {
    if (!take(u"(").isNull()) {
      const double inner = sum();
      return take(u")").isNull() ? kInvalid : inner;
    }
    static const QRegularExpression kWord(R"(^(pi|[\d.,]+([eE][-+]?\d+)?))");
    const QString word = kWord.match(rest_).captured();
    rest_.remove(0, word.size());
    return word == "pi" ? std::numbers::pi : readNumber_(word).value_or(kInvalid);
  }

  QString rest_;
  const std::function<std::optional<double>(const QString&)>& readNumber_;
};

}  // namespace

std::optional<double> calculate(const QString& text, double present,
                                const std::function<std::optional<double>(const QString&)>& readNumber) {
  if (text.size() > kMostCharacters) return std::nullopt;
  const QString plain = text.trimmed().replace(u'−', u'-').replace(u'×', u'*').replace(u'÷', u'/');
  const bool isRelative = plain.size() > 1 && plain[1] == '=' && QStringView(u"+-*/").contains(plain[0]);
  double result = Calculator(plain.mid(isRelative ? 2 : 0), readNumber).whole();
  if (isRelative) result = apply(plain[0], present, result);
  if (!std::isfinite(result)) return std::nullopt;
  // So that 0.1 * 3 is 0.3 in the file.
  return QString::number(result, 'g', 14).toDouble() + 0.0;
}

}  // namespace motes::editor
