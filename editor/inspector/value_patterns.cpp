#include "inspector/value_patterns.h"

#include <QObject>

#include "widgets/number_text.h"

namespace motes::editor {

Value ValuePattern::around(double number) const {
  // Round 0 there would be nothing to see.
  return {Formula{formula.arg(shortNumber(number == 0 ? 1 : number)).toStdString()}};
}

std::vector<ValuePattern> valuePatterns(bool hasParticle) {
  const auto tr = [](const char* text) { return QObject::tr(text); };
  std::vector<ValuePattern> patterns{
      {tr("Pulse"), tr("Swells and shrinks by a quarter, twice a second."), "%1 * (1 + 0.25 * sin(time * 2 * 2 * pi))"},
      {tr("Blink"), tr("On and off, four times a second."), "fract(time * 4) < 0.5 ? %1 : 0"}};
  if (!hasParticle) return patterns;
  patterns.push_back({tr("Alternate"), tr("Every other particle has less, as a star's rays do."),
                      "%1 * (mod(index, 2) < 1 ? 1 : 0.6)"});
  patterns.push_back({tr("Step down"), tr("Each of four particles in turn has less than the one before."),
                      "%1 * (1 - mod(index, 4) / 4)"});
  return patterns;
}

}  // namespace motes::editor
