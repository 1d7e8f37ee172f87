// Curves and gradients to start from.
#pragma once

#include <QString>
#include <vector>

#include "authoring/model.h"

namespace motes::editor {

struct CurvePreset {
  QString name;
  Curve curve;  ///< With x from 0 to 1.
};

/// Each runs between 0 and `height`.
std::vector<CurvePreset> curvePresets(double height);
std::vector<CurvePreset> gradientPresets();

}  // namespace motes::editor
