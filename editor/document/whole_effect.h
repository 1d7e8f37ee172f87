// The two settings that stand between a file's metres and seconds and those of the preview.
#pragma once

#include "document/blocks.h"

namespace motes::editor {

double scaleOf(const EffectDesc& effect);
double timeScaleOf(const EffectDesc& effect);

}  // namespace motes::editor
