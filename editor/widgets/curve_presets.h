// Curves and gradients to start from.
#pragma once

#include <QString>
#include <vector>

#include "authoring/model.h"

namespace motes::editor {

/// What a curve may be where it stands.
struct CurveOptions {
  std::vector<Over> overs{};  ///< What it can run over. With none, only what it does now.
  bool mayRepeat = true, mayEase = true;
};

struct CurvePreset {
  QString name;
  Curve curve;
  /// With none, it is only a shape, whose x is from 0 to 1. Otherwise it brings its own x and repetition, and is meant
  /// to run over one of these.
  std::vector<Over> overs{};
  QString help{};

  [[nodiscard]] bool suits(const CurveOptions& options) const;
  /// What takes the place of `present`. It must suit the options.
  [[nodiscard]] Curve appliedTo(const Curve& present, const CurveOptions& options) const;
};

/// Each runs between 0 and `height`.
std::vector<CurvePreset> curvePresets(double height);
std::vector<CurvePreset> gradientPresets();

}  // namespace motes::editor
