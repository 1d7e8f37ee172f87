// What a curve, a gradient or noise can run along where it stands.
#pragma once

#include "inspector/value_editor.h"
#include "widgets/curve_presets.h"

namespace motes::editor {

struct OverChoice {
  Over over;
  QString word, help;
};

/// For the editor's value, which runs over `present`: only those that would make it change.
std::vector<OverChoice> overChoices(const ValueEditor& editor, Over present);
CurveOptions curveOptions(const ValueEditor& editor, Over present);

}  // namespace motes::editor
