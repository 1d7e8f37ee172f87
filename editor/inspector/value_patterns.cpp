#include "inspector/value_patterns.h"

#include <QObject>
#include <algorithm>

#include "widgets/number_text.h"

namespace motes::editor {

Value ValuePattern::around(double number, const PropertyDecl& property) const {
  Curve scaled = curve;
  for (Key& key : scaled.keys) {
    double& y = std::get<Constant>(key.y.form).parts[0];
    // Round 0 there would be nothing to see.
    y = std::clamp(roundToStep(y * (number == 0 ? 1 : number), property.isWhole ? 1 : 1e-9), property.min,
                   property.max);
  }
  return {scaled};
}

std::vector<ValuePattern> valuePatterns(bool hasParticle) {
  const auto key = [](double x, double y, Ease ease = Ease::Linear) { return Key{x, {Constant{{y}}}, ease}; };
  const auto cycle = [](Over over, std::initializer_list<Key> keys) {
    return Curve{.keys = keys, .over = over, .repeats = true};
  };
  using enum Ease;
  std::vector<ValuePattern> patterns{
      {QObject::tr("Pulse"), QObject::tr("Swells and shrinks by a quarter, twice a second."),
       cycle(Over::Time, {key(0, 1, SineOut), key(0.125, 1.25, SineInOut), key(0.375, 0.75, SineIn), key(0.5, 1)})},
      {QObject::tr("Blink"), QObject::tr("On and off, four times a second."),
       cycle(Over::Time, {key(0, 1, Step), key(0.125, 0), key(0.25, 0)})}};
  if (!hasParticle) return patterns;
  patterns.push_back({QObject::tr("Alternate"), QObject::tr("Every other particle has less, as a star's rays do."),
                      cycle(Over::Index, {key(0, 1, Step), key(1, 0.6), key(2, 0.6)})});
  patterns.push_back({QObject::tr("Step down"),
                      QObject::tr("Each of four particles in turn has less than the one before."),
                      cycle(Over::Index, {key(0, 1), key(3, 0.25), key(4, 0.25)})});
  return patterns;
}

}  // namespace motes::editor
