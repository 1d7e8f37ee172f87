// Common repeating curves, ready-made round the number that a property has.
#pragma once

#include <QString>
#include <vector>

#include "authoring/model.h"

namespace motes::editor {

struct ValuePattern {
  QString title, help;
  Curve curve;  ///< Round 1.

  [[nodiscard]] Value around(double number, const PropertyDecl& property) const;
};

/// Those that go by a particle's place in the order of births need `hasParticle`.
std::vector<ValuePattern> valuePatterns(bool hasParticle);

}  // namespace motes::editor
