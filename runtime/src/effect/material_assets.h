// The assets that materials name.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "motes/draw_list.h"
#include "motes/effect.h"

namespace motes::draw {

/// Valid as long as the effect is.
std::vector<const Material*> materialsOf(const Effect& effect);

/// Adds what is wrong with an asset to `report`, pointing at the property that names it.
void reportAssetProblems(const Material& material, std::string_view property, std::span<const Diagnostic> problems,
                         std::vector<Diagnostic>& report);

}  // namespace motes::draw
