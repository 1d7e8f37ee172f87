// A curve's x axis, which depends on what the curve runs over.
#pragma once

#include <QString>

#include "authoring/model.h"

namespace motes::editor {

struct AxisRange {
  double from = 0, to = 1;
};

/// Whether x runs from 0 to 1.
bool isNormalized(Over over);
/// Empty for a share or a count.
QString unitOf(Over over);

/// Whether it repeats, and has some length to repeat.
bool hasPeriod(const Curve& curve);
/// What the curve's shape spans: one period, or else all from 0 to its end.
AxisRange shapeRange(const Curve& curve);
/// What a picture of it shows, with at least one repetition.
AxisRange shownRange(const Curve& curve);

}  // namespace motes::editor
